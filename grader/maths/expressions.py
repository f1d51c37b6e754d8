"""Recording a formula that has a value, and finding a point at which an answer has another."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from grader.maths.arithmetic import mp, precision
from grader.maths.declarations import Point
from grader.maths.domain import Domain
from grader.maths.evaluator import Budget
from grader.maths.faults import NoValue, Undefined, Unsettled
from grader.maths.keys import VERSION, Key, Sample
from grader.maths.matrices import Matrix, Value, describe
from grader.maths.tree import Node
from grader.maths.values import (
    APPROXIMATE,
    EXACT,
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
_STEPS_WHERE_TAME, _STEPS_ELSEWHERE, _STEPS_IN_ALL = 200_000, 3_000, 600_000
_ENOUGH = [(15, 200), (12, 800), (8, 2_000), (5, 20_000), (FEWEST_POINTS, 100_000)]
"""A costly formula is tried at fewer points: so many, once it has taken so many steps."""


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
        return style in _TAME or self.accuracy == EXACT

    def at(
        self, style: str, point: Point, enough: Callable[[Value], bool] = lambda _: False
    ) -> Result:
        """With more digits if too many cancel, unless the first value is good `enough`."""
        for digits in self.accuracy.digits:
            allowed = _STEPS_WHERE_TAME if style in _TAME else self.elsewhere
            budget = Budget(allowed := min(allowed, _STEPS_IN_ALL - self.steps))
            value, reliable = evaluate(self.domain, self.tree, point, digits, budget)
            sound = reliable >= self.accuracy.agreeing
            self.steps += (spent := allowed - budget.left)
            if style in _TAME:
                self.elsewhere = max(self.elsewhere, 2 * spent)
            if sound or isinstance(value, Unsettled) or enough(value):
                break
        return Result(value, sound)


def _points(domain: Domain, tree: Node, seed: int) -> Iterator[tuple[str, Point]]:
    for place, (style, point) in enumerate(domain.points(seed)):
        yield style, point
        if place == 5:
            yield from (("spread", moved) for moved in domain.between_switches(tree, point))


def record(domain: Domain, tree: Node, seed: int) -> Key:
    """Raises the formula's first NoValue if too few points are left."""
    trial = _Trial(domain, tree)
    found: list[tuple[str, Point, Value]] = []
    faults = []
    with precision(EXACT.digits[0]):
        for style, point in _points(domain, tree, seed):
            if any(len(found) >= count and trial.steps > steps for count, steps in _ENOUGH):
                break
            if not trial.suits(style):
                continue
            value, sound = trial.at(style, point)
            if isinstance(value, NoValue):
                faults.append(value)
            elif sound or style in _TAME:
                found.append(
                    (style, point, value.map(lambda x: +x) if isinstance(value, Matrix) else +value)
                )
        if faults and len(found) < FEWEST_POINTS:
            raise faults[0]

        key = Key(VERSION, [], approximate=trial.accuracy == APPROXIMATE)
        first = found[0][2]
        if not isinstance(first, Matrix) and all(
            agree(first, x, trial.accuracy.agreeing) for *_, x in found
        ):
            key.seals = {a.agreeing: seal(first, a.agreeing) for a in (EXACT, APPROXIMATE)}
        key.samples = [
            Sample(style, point, None if key.seals else packed(x)) for style, point, x in found
        ]
    return key


class Comparison(_Trial):
    """An answer against a key. Use it inside `precision`."""

    def __init__(self, domain: Domain, tree: Node, key: Key) -> None:
        super().__init__(domain, tree)
        self.key = key
        self.digits = (APPROXIMATE if key.approximate else self.accuracy).agreeing

    def difference(self) -> str | None:
        """A counterexample in words, or None. Raises NoValue if too few points can be tried."""
        samples = [sample for sample in self.key.samples if self.suits(sample.style)]
        agreed, faults = 0, []
        for place, sample in enumerate(samples):
            if self.accuracy == APPROXIMATE and any(
                agreed >= n and self.steps > s for n, s in _ENOUGH
            ):
                break
            value, sound = self.at(sample.style, sample.point, lambda x, s=sample: self._fits(x, s))  # type: ignore[misc]
            if self._fits(value, sample):
                agreed += 1
            elif isinstance(value, NoValue) and not isinstance(value, Undefined):
                faults.append(value)
            elif (sound or sample.style in _TAME) and not self._is_gap(value, sample):
                return self._simplest(samples[place + 1 :] + samples[:place], sample, value)
        if agreed < min(FEWEST_POINTS, len(samples)) or not agreed:
            raise (
                faults[0] if faults else Unsettled("it has a value at too few of the points tried")
            )
        return None

    def behaviour(self) -> str:
        """Its values at the first points, which answers that are equal have in common."""
        values = (self.at(s.style, s.point).value for s in self.key.samples[:3] if s.style in _TAME)
        return "; ".join("none" if isinstance(x, NoValue) else show(x, 12) for x in values)

    def _fits(self, value: Value, sample: Sample) -> bool:
        if not self.key.seals:
            return agree(unpacked(sample.value), value, self.digits)
        return (
            not isinstance(value, NoValue | Matrix)
            and seal(value, self.digits) == self.key.seals[self.digits]
        )

    def _is_gap(self, value: Value, sample: Sample) -> bool:
        """Whether the answer lacks a value only by a coincidence, as (a^2 - b^2)/(a - b) can.

        Which coincidences are met depends on the seed, and a verdict must not.
        """
        if not isinstance(value, Undefined) or sample.style in ("lowest", "highest", "edge"):
            return False
        moved = {
            name: _nudged(x, place) if name in self.domain.declared else x
            for place, (name, x) in enumerate(sample.point.items())
        }
        return moved != sample.point and not isinstance(self.at(sample.style, moved).value, NoValue)

    def _simplest(self, others: list[Sample], sample: Sample, value: Value) -> str:
        for simple in others if sample.style != "simple" else []:
            if simple.style == "simple":
                other = self.at(simple.style, simple.point).value
                if not isinstance(other, NoValue) and not self._fits(other, simple):
                    return self._in_words(simple, other)
        return self._in_words(sample, value)

    def _in_words(self, sample: Sample, value: Value) -> str:
        point = show_point(self.domain, sample.point)
        yours = f"At {point} yours" if point else "Yours"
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
