"""Recording a formula that has a value, and finding a point at which an answer has another."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from grader.maths.arithmetic import mp, precision
from grader.maths.branches import is_smooth, without_idle_switches
from grader.maths.declarations import Point
from grader.maths.domain import Domain
from grader.maths.evaluator import Budget
from grader.maths.faults import NoValue, Undefined, Unsettled
from grader.maths.keys import VERSION, Key, Sample
from grader.maths.matrices import Matrix, Value, describe, is_zero
from grader.maths.tree import Node, is_switch, walk
from grader.maths.values import (
    APPROXIMATE,
    EXACT,
    FINE,
    accuracy_of,
    agree,
    evaluate,
    packed,
    seal,
    show,
    show_apart,
    show_point,
    unpacked,
)

FEWEST_POINTS = 3
_TAME = ("simple", "moderate", "lowest", "highest")
"""The styles of point at which every sensible formula can be worked out."""
_AT_ENDS = ("lowest", "highest", "edge", "corner")
_STEPS_WHERE_TAME, _STEPS_ELSEWHERE, _STEPS_IN_ALL = 150_000, 3_000, 400_000
_ENOUGH = [(16, 200), (13, 800), (8, 4_000), (5, 30_000), (FEWEST_POINTS, 100_000)]
"""A costly formula is tried at fewer points: so many, once it has taken so many steps."""
_MOST_MOVES = 24
"""The further points that are tried around switches."""
_ZERO = seal(0, FINE.agreeing)


class Result(NamedTuple):
    value: Value
    """Or the NoValue that says why there is none."""
    sound: bool
    """False if so many digits cancelled that more of them might give another result."""


class _Trial:
    """One formula, evaluated at one point after another within one limit of work."""

    def __init__(self, domain: Domain, tree: Node) -> None:
        self.domain = domain
        self.tree = tree
        self.accuracy = accuracy_of(tree)
        self.steps = 0
        self.elsewhere = _STEPS_ELSEWHERE
        """A formula that is costly at every point must still be tried at the far ones."""

    def suits(self, style: str) -> bool:
        return self.accuracy is EXACT or style in (*_TAME, "wide")

    def has_done_enough(self, points: int) -> bool:
        for count, steps in _ENOUGH:
            if self.steps <= steps or points >= count:
                return self.steps > steps
        return False

    def at(self, style: str, point: Point, enough: Callable[[Value], bool] | None = None) -> Result:
        """With more digits if too many cancel, unless a value is good `enough`."""
        for digits in self.accuracy.digits:
            value, reliable = self.once(style, point, digits)
            sound = reliable >= self.accuracy.agreeing
            if sound or isinstance(value, Unsettled) or (enough and enough(value)):
                break
        return Result(value, sound)

    def once(self, style: str, point: Point, digits: int) -> tuple[Value, float]:
        """The value, and how many of its digits are right."""
        price = 1 + digits // 150  # Of one step with numbers of this length.
        allowed = _STEPS_WHERE_TAME if style in _TAME else self.elsewhere * price
        budget = Budget(allowed := min(allowed, _STEPS_IN_ALL - self.steps) // price)
        outcome = evaluate(self.domain, self.tree, point, digits, budget)
        spent = allowed - max(budget.left, 0)
        self.steps += spent * price
        if style in _TAME and 2 * spent > self.elsewhere:
            self.elsewhere = 2 * spent
        return outcome

    def finely(self, point: Point) -> tuple[bytes | None, float]:
        """The seal of a number at FINE accuracy, and how many of its digits are right."""
        if self.accuracy is not EXACT:
            return None, 0
        with precision(FINE.digits[0]):
            value, reliable = self.once("spread", point, FINE.digits[0])
            return None if isinstance(value, NoValue | Matrix) else seal(
                value, FINE.agreeing
            ), reliable

    def moves(self, samples: list[Sample]) -> Iterator[Point]:
        """Points on all sides of the formula's switches."""
        start = next((s for s in reversed(samples) if s.style == "moderate"), samples[0])
        return islice(self.domain.around_switches(self.tree, start.point), _MOST_MOVES)


def record(domain: Domain, tree: Node, seed: int) -> Key:
    """Raises the formula's first NoValue if too few points are left."""
    trial = _Trial(domain, tree)
    found: list[Sample] = []
    faults = []

    def attempt(style: str, point: Point) -> None:
        if trial.suits(style):
            value, sound = trial.at(style, point)
            if isinstance(value, NoValue):
                faults.append(value)
            elif sound or style in _TAME:
                found.append(Sample(style, point, value))

    with precision(EXACT.digits[0]):
        for style, point in domain.points(seed):
            attempt(style, point)
            if trial.has_done_enough(len(found)):
                break
        if faults and len(found) < FEWEST_POINTS:
            raise faults[0]
        for point in trial.moves(found):
            attempt("spread", point)

        key = Key(VERSION, found, approximate=trial.accuracy is APPROXIMATE)
        key.smooth = is_smooth(domain, tree)
        first = found[0].value
        fine, reliable = trial.finely(found[0].point)
        key.fine = fine if reliable >= FINE.agreeing or (fine == _ZERO and not first) else None
        if not isinstance(first, Matrix) and all(
            agree(first, sample.value, trial.accuracy.agreeing) for sample in found
        ):
            key.seals = {a.agreeing: seal(first, a.agreeing) for a in (EXACT, APPROXIMATE)}
        for sample in found:
            sample.value = None if key.seals else packed(sample.value)
    return key


def glance(domain: Domain, tree: Node, seed: int) -> Key:
    """A key of at most one cheap point, which can show only that an answer is wrong."""
    trial, (_, point) = _Trial(domain, tree), next(domain.points(seed))
    value, sound = trial.at("spread", point)
    known = sound and trial.accuracy is EXACT and not isinstance(value, NoValue)
    return Key(VERSION, [Sample("spread", point, packed(value))] if known else [])


class Comparison(_Trial):
    """An answer against a key. Use it inside `precision`."""

    def __init__(self, domain: Domain, tree: Node, key: Key) -> None:
        super().__init__(domain, tree)
        self.key = key
        self.digits = (APPROXIMATE if key.approximate else self.accuracy).agreeing

    def difference(self) -> str | None:
        """A counterexample in words, or None. Raises NoValue if too few points can be tried."""
        samples = [sample for sample in self.key.samples if self.suits(sample.style)]
        agreed: list[Sample] = []
        faults = []
        for sample in samples:
            if self.accuracy is APPROXIMATE and self.has_done_enough(len(agreed)):
                break
            value, sound = self.at(sample.style, sample.point, partial(self._fits, sample))
            if self._fits(sample, value) or (not sound and self._fits_at_last(sample, value)):
                agreed.append(sample)
            elif isinstance(value, NoValue) and not isinstance(value, Undefined):
                faults.append(value)
            elif (sound or sample.style in _TAME) and not self._is_gap(value, sample):
                return self._simplest(sample, value)
        if len(agreed) < min(FEWEST_POINTS, len(samples)) or not agreed:
            faults.append(Unsettled("it has a value at too few of the points tried"))
            raise faults[0]
        return self._slight_difference() or self._stray_switch(agreed)

    def behaviour(self) -> str:
        """Its values at the first points, which answers that are equal have in common."""
        values = (self.at(s.style, s.point).value for s in self.key.samples[:3] if s.style in _TAME)
        return "; ".join("none" if isinstance(x, NoValue) else show(x, 12) for x in values)

    def _fits(self, sample: Sample, value: Value) -> bool:
        if not self.key.seals:
            return agree(unpacked(sample.value), value, self.digits)
        if isinstance(value, NoValue) or (isinstance(value, Matrix) and not is_zero(value)):
            return False
        return seal(0 if is_zero(value) else value, self.digits) == self.key.seals[self.digits]

    def _fits_at_last(self, sample: Sample, value: Value) -> bool:
        """Before an ordinary point counts against a value that cancelled, it gets more digits."""
        if sample.style not in _TAME or isinstance(value, NoValue | Matrix):
            return False
        value, _ = self.once(sample.style, sample.point, 2 * self.accuracy.digits[-1])
        return self._fits(sample, value)

    def _slight_difference(self) -> str | None:
        if self.key.fine is None:
            return None
        fine, reliable = self.finely(point := self.key.samples[0].point)
        needed = 10 if self.key.fine == _ZERO else FINE.agreeing
        if fine in (None, self.key.fine) or reliable < needed:
            return None
        return f"{self._yours(point)} is extremely close to the right value, but not equal to it."

    def _stray_switch(self, agreed: list[Sample]) -> str | None:
        if not (
            self.key.smooth and self.accuracy is EXACT and any(map(is_switch, walk(self.tree)))
        ):
            return None
        plain = without_idle_switches(self.domain, self.tree, (s.point for s in agreed))
        if plain == self.tree:
            return None
        stand_in = _Trial(self.domain, plain)
        for point in self.moves(agreed):
            yours, wanted = self.at("spread", point), stand_in.at("spread", point)
            known = all(x.sound and not isinstance(x.value, NoValue) for x in (yours, wanted))
            if known and not agree(wanted.value, yours.value, self.digits):
                return self._in_words(Sample("spread", point, packed(wanted.value)), yours.value)
        return None

    def _is_gap(self, value: Value, sample: Sample) -> bool:
        """Whether the answer lacks a value only by a coincidence, as (a^2 - b^2)/(a - b) can.

        Which coincidences are met depends on the seed, and a verdict must not.
        """
        if not isinstance(value, Undefined) or sample.style in _AT_ENDS:
            return False
        moved = {
            name: _nudged(x, place) if name in self.domain.declared else x
            for place, (name, x) in enumerate(sample.point.items())
        }
        return moved != sample.point and not isinstance(self.at(sample.style, moved).value, NoValue)

    def _simplest(self, sample: Sample, value: Value) -> str:
        for simple in self.key.samples if sample.style != "simple" else []:
            if simple.style == "simple":
                other, sound = self.at(simple.style, simple.point)
                if sound and not isinstance(other, NoValue) and not self._fits(simple, other):
                    return self._in_words(simple, other)
        return self._in_words(sample, value)

    def _yours(self, point: Point) -> str:
        shown = show_point(self.domain, point)
        return f"At {shown} yours" if shown else "Yours"

    def _in_words(self, sample: Sample, value: Value) -> str:
        yours = self._yours(sample.point)
        if isinstance(value, NoValue):
            return f"{yours} has no value, because {value}."
        wanted = mp.zero if self.key.seals else unpacked(sample.value)
        stretches = any(isinstance(x, Matrix) and x.stretches for x in (value, wanted))
        if describe(value) != describe(wanted) and not stretches:
            return f"{yours} is {describe(value)}, not {describe(wanted)}."
        if self.key.seals:
            return f"{yours} is {show(value, 6)}, which is not the right value."
        return "{} is {}, not {}.".format(yours, *show_apart(value, wanted))


def _nudged(x: Any, place: int) -> Any:
    if isinstance(x, list):
        return [_nudged(entry, place + 7 * n) for n, entry in enumerate(x)]
    return x * (1 + 1e-13 * (2 + place) ** 0.5) if isinstance(x, float) else x
