"""The names and facts of one claim, and the values of its lines in the real world and in others."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property, lru_cache, partial
from itertools import groupby
from typing import Any, NamedTuple

from msgspec.structs import replace

from grader.errors import CourseError
from grader.maths.declarations import Declaration, Point
from grader.maths.derivation.givens import Given, solved
from grader.maths.derivation.shapes import random_names, substituted, unfolded
from grader.maths.derivation.worlds import USUAL, Laws, Truth, World, fact
from grader.maths.domain import Domain
from grader.maths.drawing import Dice
from grader.maths.evaluator import Budget, Evaluator
from grader.maths.faults import NoValue, Unsettled
from grader.maths.matrices import Value, collapsed
from grader.maths.tokens import Symbol, tokenise
from grader.maths.tree import Binary, Compare, Name, Node

DIGITS = 32
_STEPS_A_LINE, _STEPS_A_CHAIN = 150_000, 1_000_000


class Outcome(NamedTuple):
    value: Any
    """Or the NoValue that says why there is none."""
    steps: int
    asked: Laws = frozenset()
    """The laws on which the value depends."""
    held: Laws = frozenset()
    """Those of them that were on."""


class _Roomy(Domain):
    """Lists are long enough to have a middle, and integers too large to agree by accident."""

    def _value(self, declaration: Declaration, dice: Dice, evaluator: Evaluator) -> Any:
        values = declaration.values
        if declaration.kind == "number" and values.integer and not declaration.hidden:
            low, high = (float(evaluator.limit(end)) for end in (values.lower, values.upper))
            if low < 4 and math.isinf(high):
                sizes = [name for name in self.declared if name in self.sizes]
                is_size = declaration.name in sizes
                return 5 - sizes.index(declaration.name) % 2 if is_size else 6 + dice.place % 4
        return super()._value(declaration, dice, evaluator)


def _spaced(text: str, names: Iterable[str]) -> str:
    """AB as A B, since a domain finds what a definition depends on by its words."""
    tokens = tokenise(text, dict.fromkeys(names, Symbol("matrix")))
    for (start, end), word in groupby(reversed(tokens), lambda token: (token.start, token.end)):
        parts = list(word)[::-1]
        if parts[1:] and all(part.type == "NAME" for part in parts):
            text = text[:start] + " ".join(part.text for part in parts) + text[end:]
    return text


class Setting:
    """`used` has the text of each other part's answer, for which that part's name stands."""

    def __init__(
        self, domain: Mapping[str, str], givens: Mapping[str, str], used: Mapping[str, str]
    ) -> None:
        texts = {**domain, **{name: f"= {_spaced(text, domain)}" for name, text in used.items()}}
        self.domain, self._roomy = Domain(texts), _Roomy(texts)
        self.names = {name: kind for name, kind in self.domain.names.items() if name not in used}
        self._used = {Name(n): self.domain.declared[n].definition or Name(n) for n in used}
        self.declared = {
            name: replace(known, definition=known.definition and self._plain(known.definition))
            for name, known in self.domain.declared.items()
        }
        self.givens = [self._given(name, text) for name, text in givens.items()]
        self.variables: dict[str, frozenset[str]] = {}
        """The random variables on which each name depends."""
        for name, known in self.declared.items():
            own = frozenset([name] if known.kind == "random" else [])
            self.variables[name] = (
                random_names(known.definition, self.variables) if known.definition else own
            )

    def parse(self, text: str) -> Node:
        """An author's text."""
        return substituted(self.domain.parse(text), self._used)  # type: ignore[arg-type]

    def is_random(self, node: Node) -> bool:
        return any(self.variables.values()) and bool(random_names(node, self.variables))

    def _plain(self, definition: Node) -> Node:
        return unfolded(substituted(definition, self._used), shortcut=False)  # type: ignore[arg-type]

    def _given(self, name: str, text: str) -> Given:
        match self.parse(text):
            case Compare(("=",), (left, right)) if name in self.names:
                if not self.declared[name].definition:
                    return Given(name, Binary("-", left, right))
        raise CourseError(
            f'a given is an equation under a name that is drawn, and {name}: "{text}" is not that'
        )

    @cached_property
    def generic(self) -> Point:
        """Where all worlds are evaluated. It has no seed, so no seed changes what one move is."""
        if (point := self._roomy.draw(0) or self.domain.draw(0)) is None:
            raise CourseError("no values could be found that meet the whole domain")
        return point


class Values:
    """Evaluation for one chain, within one limit of work. Use it inside `precision(DIGITS)`.

    Outcomes are kept from chain to chain. Each chain pays for those that it uses all the same, so
    that no verdict depends on what was marked before.
    """

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self._budget = Budget(_STEPS_A_CHAIN)
        self._paid: set[Hashable] = set()

    def real(self, node: Node, place: "Place | None" = None) -> Value:
        """The true value or a NoValue, at a place or else at the generic point."""
        outcome = _real(self.setting, node, place)
        self._pay((node, place), outcome)
        return outcome.value

    def within(self, node: Node, laws: Laws) -> Outcome:
        outcome = _within(self.setting, node, laws)
        self._pay((node, outcome.held), outcome)
        return outcome

    def _pay(self, key: Hashable, outcome: Outcome) -> None:
        if key not in self._paid:
            self._paid.add(key)
            self._budget.spend(outcome.steps)


class Place(NamedTuple):
    """The arguments of `Domain.draw`."""

    seed: int
    style: str
    turn: int


@lru_cache(maxsize=512)
def point_at(setting: Setting, place: Place | None) -> Point | None:
    """A point at which the givens hold, if one is found."""
    point = setting.domain.draw(*place) if place else setting.generic
    try:
        for given in setting.givens:
            point = (
                point if point is None else solved(given, point, partial(Truth, setting.declared))
            )
    except NoValue:
        return None
    return point


@lru_cache(maxsize=8192)
def _real(setting: Setting, node: Node, place: Place | None) -> Outcome:
    if (point := point_at(setting, place)) is None:
        return Outcome(Unsettled("no values were found that satisfy what is given"), 0)
    truth = Truth(setting.declared, point, Budget(_STEPS_A_LINE))

    def shared(part: Node) -> Value | None:
        if part == node or setting.is_random(part):
            return None
        return _taken(_real(setting, part, place), truth)

    truth.shared = shared
    return Outcome(_or_fault(lambda: truth.settled(node)), _STEPS_A_LINE - truth.budget.left)


def _within(setting: Setting, node: Node, laws: Laws, is_line: bool = True) -> Outcome:
    return _recalled(setting, (node, is_line), laws, lambda: _work(setting, node, laws, is_line))


def _work(setting: Setting, node: Node, laws: Laws, is_line: bool) -> Outcome:
    base = _recalled(setting, None, laws, partial(_point_within, setting, laws))
    if isinstance(base.value, NoValue):
        return base
    world = World(setting.declared, base.value, Budget(_STEPS_A_LINE), laws, setting.variables)

    def shared(part: Node) -> Value | None:
        if (part == node and not is_line) or setting.is_random(part):
            return None
        outcome = _within(setting, part, laws, is_line=False)
        world.asked |= outcome.asked
        return _taken(outcome, world)

    world.shared = shared
    value = _or_fault(lambda: collapsed(world.line(node) if is_line else world.value(node)))
    asked = base.asked | world.asked
    return Outcome(value, _STEPS_A_LINE - world.budget.left, asked, asked & laws)


def _point_within(setting: Setting, laws: Laws) -> Outcome:
    """The generic point, moved to where those givens hold that are among the laws."""
    asked = {fact(given.name) for given in setting.givens}
    every_fact = frozenset(map(fact, setting.names))
    facts = laws & every_fact

    def world_at(point: Point) -> World:
        world = World(setting.declared, point, Budget(), facts | USUAL, setting.variables)
        world.asked = asked
        return world

    def moved() -> Point:
        point = setting.generic
        for given in setting.givens:
            point = solved(given, point, world_at) if fact(given.name) in laws else point
        return point

    return Outcome(_or_fault(moved), 0, every_fact & asked, facts & asked)


def _recalled(
    setting: Setting, subject: Hashable, laws: Laws, work: Callable[[], Outcome]
) -> Outcome:
    """An outcome serves for every world that agrees with its own in the laws that it asked for."""
    known = _outcomes(setting, subject)
    for outcome in known:
        if outcome.asked & laws == outcome.held:
            return outcome
    known.append(work())
    return known[-1]


@lru_cache(maxsize=2048)
def _outcomes(setting: Setting, subject: Hashable) -> list[Outcome]:
    return []


def _taken(outcome: Outcome, evaluator: Evaluator) -> Value:
    """The outcome, as if the evaluator had worked it out."""
    evaluator.budget.spend(outcome.steps)
    if isinstance(outcome.value, NoValue):
        raise type(outcome.value)(*outcome.value.args)
    return outcome.value


def _or_fault(work: Callable[[], Value]) -> Value:
    try:
        return work()
    except NoValue as fault:
        return fault.with_traceback(None)
