"""The declared names of a formula, and the seeded points at which it is tried."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import pairwise, product
from random import Random
from typing import Any

from grader.errors import CourseError
from grader.maths.arithmetic import mp, precision
from grader.maths.declarations import WEIGHTS, Declaration, Point, Range, declare
from grader.maths.drawing import Dice, Interval
from grader.maths.evaluator import Budget, Evaluator
from grader.maths.faults import NoValue
from grader.maths.parser import parse
from grader.maths.roots import corners
from grader.maths.tree import Compare, Logic, Name, Node, free_names, is_switch, walk

# In this order, so that a costly formula that gets only the first few still gets every style.
STYLES = [
    *["simple", "moderate", "moderate", "lowest", "highest", "wide", "extreme", "wide"],
    *["moderate", "corner", "corner", "extreme", "spread", "extreme", "moderate", "extreme"],
    *["simple", "edge", "spread", "moderate", "edge", "simple"],
]
_TURNS = [STYLES[:place].count(style) for place, style in enumerate(STYLES)]
LARGEST_SIZE = 12
_ATTEMPTS = 60


class Domain:
    def __init__(self, domain: Mapping[str, str]) -> None:
        if not isinstance(domain, Mapping):
            raise CourseError('a domain is a dict such as {"theta": "(0, 1)"}')
        self.declared, self.names = declare(domain)

    def parse(self, text: str, offset: int = 0) -> Node:
        return parse(text, self.names, offset)

    def points(self, seed: int) -> Iterator[tuple[str, Point]]:
        """Each point with its style. Points that would repeat are left out."""
        seen = []
        for style, turn in zip(STYLES, _TURNS):
            if style == "corner" and not self._with_ends[1:]:
                continue
            point = self.draw(seed, style, turn)
            if point is not None and point not in seen:
                seen.append(point)
                yield style, point
        if not seen:
            raise CourseError("no values could be found that meet the whole domain")

    def draw(self, seed: int, style: str = "moderate", turn: int = 0) -> Point | None:
        """One point of a style of `drawing.Dice`, if the constraints leave one to be found."""
        with precision(70):
            for attempt in range(_ATTEMPTS):
                try:
                    return self._attempt(Dice(seed, style, turn, attempt))
                except NoValue:
                    continue
        return None

    @cached_property
    def sizes(self) -> set[str]:
        """The names on which a length depends, which must stay small."""
        names = {n for d in self.declared.values() for _, last in d.axes for n in free_names(last)}
        for name, declaration in reversed(self.declared.items()):
            if name in names:
                parts = [declaration.definition or declaration.values.lower]
                names.update(*map(free_names, parts))
        return names

    @cached_property
    def running(self) -> list[str]:
        """The names that can run through a range while the rest of a point stays as it is."""
        return [
            name
            for name in self.names
            if (declared := self.declared[name]).kind == "number"
            and not declared.values.options
            and name not in self.sizes
        ]

    def limits(self, variable: str) -> Iterator[Node]:
        """The conditions of the domain in which the variable has a part."""
        for name, declared in self.declared.items():
            values = declared.values
            within = Compare(values.signs, (values.lower, Name(name), values.upper))
            for condition in (within if declared.kind == "number" else None, declared.where):
                if condition and variable in free_names(condition):
                    yield condition

    def around_switches(self, tree: Node, point: Point) -> Iterator[Point]:
        """The point, moved between and just beside the places where an Abs or the like switches."""
        if not any(map(is_switch, walk(tree))):
            return
        evaluator = Evaluator(self.declared, point, Budget(20_000))
        for name in self.running:
            inside = evaluator.varying(Logic("and", tuple(self.limits(name))), name)
            with suppress(NoValue):
                places = [float(x) for x in evaluator.places(corners(tree), name)]
                moves = [a + (b - a) * 0.625 for a, b in pairwise(places)]
                if self.declared[name].values.integer:
                    moves = [math.floor(x) + step for x in places for step in (-1, 0, 1)]
                else:
                    moves += [x + (abs(x) or 1) * step for x in places for step in (-1e-5, 1e-5)]
                yield from (point | {name: x} for x in dict.fromkeys(moves) if inside(mp.mpf(x)))

    @cached_property
    def _fixed(self) -> dict[str, Interval]:
        """The ranges that are the same at every point."""
        return {
            name: interval
            for name, declaration in self.declared.items()
            if (interval := _constant_interval(declaration.values))
        }

    @cached_property
    def _with_ends(self) -> list[str]:
        """The names that may lie at an end of their range."""
        return [name for name, known in self.declared.items() if "<=" in known.values.signs]

    def _attempt(self, dice: Dice) -> Point:
        point: Point = {}
        evaluator = Evaluator(self.declared, point)
        for name, declaration in self.declared.items():
            if declaration.kind not in ("defined", "random"):
                point[name] = self._value(declaration, dice.next_name(), evaluator)
            if dice.style == "corner" and name in self._with_ends and name not in self.sizes:
                dice.turn_corner()
            if (
                declaration.where
                and declaration.kind != "random"
                and not evaluator.value(declaration.where)
            ):
                raise NoValue
        variables = [d for d in self.declared.values() if d.kind == "random"]
        return point | _joint(variables, dice, evaluator) if variables else point

    def _value(self, declaration: Declaration, dice: Dice, evaluator: Evaluator) -> Any:
        kind = declaration.kind
        if kind in ("function", "density"):
            return [dice.rng.uniform(0.1, 0.9) for _ in range(5)]
        interval = self._fixed.get(declaration.name) or _interval(declaration.values, evaluator)
        if kind == "number":
            return dice.size(interval) if declaration.name in self.sizes else dice.number(interval)
        shape = [
            evaluator.integer(last) - evaluator.integer(first) + 1
            for first, last in declaration.axes
        ]
        if not all(0 <= side <= LARGEST_SIZE for side in shape) or (
            0 in shape and (shape[1:] or kind != "array")
        ):
            raise NoValue
        if kind == "counts" and declaration.total:
            return dice.counts(shape[0], evaluator.integer(declaration.total), int(interval.low))
        return dice.array(interval, shape) if kind == "array" else dice.structured(kind, shape)


@lru_cache(maxsize=256)
def _constant_interval(values: Range) -> Interval | None:
    if any(map(free_names, (values.lower, values.upper, *values.options))):
        return None
    return _interval(values, Evaluator({}, {}))


def _interval(values: Range, evaluator: Evaluator) -> Interval:
    if values.options:
        options = [evaluator.scalar(option) for option in values.options]
        return Interval(options=tuple(x if isinstance(x, int) else float(x) for x in options))
    lower, upper = evaluator.limit(values.lower), evaluator.limit(values.upper)
    low, high = float(lower), float(upper)
    # An end that a float cannot hold exactly is left out, as the float may lie outside.
    closed = values.signs[0] == "<=" and low == lower, values.signs[1] == "<=" and high == upper
    if values.integer:
        if math.isfinite(low):
            low = math.ceil(low) if closed[0] else math.floor(low) + 1
        if math.isfinite(high):
            high = math.floor(high) if closed[1] else math.ceil(high) - 1
        closed = True, True
    if low > high or (low == high and not (all(closed) and math.isfinite(low))):
        raise NoValue
    return Interval(low, high, closed, values.integer)


def _joint(variables: list[Declaration], dice: Dice, evaluator: Evaluator) -> Point:
    """A table over a few values of each variable. It is a product only where that is declared."""
    count = 4 if len(variables) < 3 else 3
    rng: Random = dice.rng
    outcomes = list(product(range(count), repeat=len(variables)))
    tied = [n for n, variable in enumerate(variables) if not variable.independent]
    groups = [tied, *([n] for n in range(len(variables)) if n not in tied)]
    weights = [1.0] * len(outcomes)
    for group in groups:
        cells = list(product(range(count), repeat=len(group)))
        table = dict(zip(cells, dice.shares(len(cells), bits=max(50 // len(groups), 8))))
        weights = [
            w * table[tuple(outcome[n] for n in group)] for w, outcome in zip(weights, outcomes)
        ]
    point: Point = {WEIGHTS: weights}
    for n, variable in enumerate(variables):
        values = dice.next_name().array(_interval(variable.values, evaluator), [count])
        rng.shuffle(values)
        point[variable.name] = [values[outcome[n]] for outcome in outcomes]
    return point
