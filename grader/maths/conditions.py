"""Conditions such as 0 < x < 1/a, compared by where they hold along lines in the domain.

Random points never hit the end of a range, so each boundary is found as a root and tried itself.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from grader.maths.arithmetic import Real, from_float, mp, precision
from grader.maths.declarations import Point
from grader.maths.domain import Domain
from grader.maths.evaluator import Budget, Evaluator
from grader.maths.faults import TooLarge
from grader.maths.keys import VERSION, Key, Line, Sample
from grader.maths.roots import corners
from grader.maths.tree import Binary, Binder, Compare, Logic, Name, Node, children, free_names, walk
from grader.maths.values import EXACT, seal, show, show_point

BOUNDARY_DIGITS = 20
_SIMPLE = [1, 2, 0, -1, 3, -2, 5, 10, -10, 100, 0.5, -0.5, 1.5, 0.25, 0.75, 0.125, 0.0625]
_ALONG_SUBJECT = {"simple": 1, "moderate": 2, "lowest": 1, "highest": 1, "spread": 2}
_ALONG_OTHERS = {"simple": 1, "moderate": 1, "extreme": 4}
"""How many points of each style get a line through them."""


def record(domain: Domain, tree: Node, seed: int) -> Key:
    with precision(EXACT.digits[0]):
        budget = Budget()
        samples = [
            Sample(style, point, truth)
            for style, point in domain.points(seed)
            if (truth := _holds(domain, tree, point, budget)) is not None
        ]
        if not samples:
            raise TooLarge("a number in it is too large")
        variables = _variables(domain, tree)
        lines = [
            _Profile(domain, tree, point, variable, budget).line()
            for place, variable in enumerate(variables)
            for point in _crossings(samples, variable, _ALONG_OTHERS if place else _ALONG_SUBJECT)
        ]
    return Key(VERSION, samples, condition=True, subject=next(iter(variables), None), lines=lines)


def difference(domain: Domain, tree: Node, key: Key) -> str | None:
    """A counterexample in words, or None. Use it inside `precision`."""
    budget = Budget()
    vague = None
    for line in key.lines:
        profile = _Profile(domain, tree, line.point, line.variable, budget)
        if (found := profile.line()) == line:
            continue
        if example := profile.counterexample(found, line):
            return example
        vague = vague or profile.stray_boundary(line)
    for sample in key.samples:
        if _holds(domain, tree, sample.point, budget) == (not sample.value):
            return _in_words(show_point(domain, sample.point), not sample.value)
    return vague


def behaviour(domain: Domain, tree: Node, key: Key) -> str:
    profiles = (
        _Profile(domain, tree, line.point, line.variable, Budget()) for line in key.lines[:2]
    )
    return repr(
        [(p.at_first, [(show(x, 12), truths) for x, truths in p.boundaries]) for p in profiles]
    )


def _holds(domain: Domain, tree: Node, point: Point, budget: Budget) -> bool | None:
    """None where it cannot be told."""
    evaluator = Evaluator(domain.declared, point, budget)
    try:
        truth = evaluator.value(tree)
    except TooLarge:
        return None
    return truth if evaluator.lost_in_all < 100 else None  # The lines see to the boundaries.


def _variables(domain: Domain, tree: Node) -> list[str]:
    """Those that can run, with the one that most often stands alone on a side first."""
    alone = Counter(side for node in walk(tree) if isinstance(node, Compare) for side in node.sides)
    used = free_names(tree)
    return sorted(domain.running, key=lambda name: (-alone[Name(name)], name not in used))


def _crossings(samples: list[Sample], variable: str, counts: dict[str, int]) -> list[Point]:
    points: list[Point] = []
    taken: Counter[str] = Counter()
    for sample in samples:
        taken[sample.style] += 1
        point = sample.point | {variable: 0}
        if taken[sample.style] <= counts.get(sample.style, 0) and point not in points:
            points.append(point)
    return points


def _factors(node: Node) -> Iterator[Node]:
    if isinstance(node, Binary) and node.operator in "*/":
        yield from (node.left, node.right)
    for child in children(node):
        index = node.variable if isinstance(node, Binder) else None
        yield from (factor for factor in _factors(child) if index not in free_names(factor))


def _in_words(point: str, holds: bool) -> str:
    verdict = "holds, but it should not" if holds else "does not hold, but it should"
    return f"At {point} your condition {verdict}." if point else f"Your condition {verdict}."


class _Profile:
    """Where a condition holds, within the domain, along one line."""

    def __init__(
        self, domain: Domain, tree: Node, point: Point, variable: str, budget: Budget
    ) -> None:
        self.domain = domain
        self.point = point
        self.variable = variable
        self.integer = domain.declared[variable].values.integer
        self.simple = [x for x in _SIMPLE if isinstance(x, int) or not self.integer]
        condition = Logic("and", (*domain.limits(variable), tree))
        evaluator = Evaluator(domain.declared, point, budget)
        self._truth = evaluator.varying(condition, variable)
        places = evaluator.places([*corners(condition), *_factors(condition)], variable)
        if self.integer:
            near = {int(mp.floor(x)) + step for x in places for step in (-1, 0, 1, 2)}
            counts = sorted(near.union(range(-2, 25)))
            truths = [self._holds(n) for n in counts]
            self.at_first = truths[0]
            around = [(n, (below, at, at)) for n, (below, at) in zip(counts[1:], pairwise(truths))]
        else:
            first, last = (places[0], places[-1]) if places else (1, 1)
            ends = [first - min(1, abs(first) or 1), *places, last + min(1, abs(last) or 1)]
            between = [self._holds(a + (b - a) * 0.4375) for a, b in pairwise(ends)]
            self.at_first = between[0]
            around = [
                (x, (below, self._holds(x), above))
                for x, (below, above) in zip(places, pairwise(between))
            ]
        self.boundaries = [(x, truths) for x, truths in around if len(set(truths)) > 1]

    def _holds(self, x: Real) -> bool:
        try:
            return bool(self._truth(from_float(x) if isinstance(x, float) else x))
        except TooLarge:
            return False

    def _looked_up(self, x: float) -> bool:
        truth = self.at_first
        for place, (_, at, above) in self.boundaries:
            if abs(gap := float(place - x)) <= abs(x) * 1e-22:
                return at
            truth = above if gap < 0 else truth
        return truth

    def line(self) -> Line:
        sealed = {seal(x, BOUNDARY_DIGITS): truths for x, truths in self.boundaries}
        return Line(self.point, self.variable, list(map(self._looked_up, self.simple)), sealed)

    def counterexample(self, found: Line, wanted: Line) -> str | None:
        candidates: list[tuple[Real, bool, bool]] = list(
            zip(self.simple, found.truths, wanted.truths)
        )
        for x, truths in self.boundaries:
            candidates.append(
                (x, truths[1], wanted.boundaries.get(seal(x, BOUNDARY_DIGITS), truths)[1])
            )
        for x, holds, should in candidates:
            if holds != should:
                point = self.point | {self.variable: x}
                return _in_words(show_point(self.domain, point), holds)
        return None

    def stray_boundary(self, wanted: Line) -> str:
        """For a difference too thin to hold a simple value. The key does not say where."""
        others = show_point(self.domain, self.point, leave_out=self.variable)
        yours = f"At {others} your condition" if others else "Your condition"
        for x, truths in self.boundaries:
            if wanted.boundaries.get(seal(x, BOUNDARY_DIGITS)) != truths:
                return f"{yours} is wrong just beside {self.variable} = {show(x, 12)}."
        return f"{yours} lacks a boundary or a single value of {self.variable}."
