"""Choosing the value of a name so that an equation holds."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from grader.maths.arithmetic import Real, mp
from grader.maths.declarations import Point
from grader.maths.evaluator import Evaluator
from grader.maths.faults import Unsettled
from grader.maths.matrices import Matrix, Value
from grader.maths.tree import Name, Node

_MOST_ROUNDS = 60
_NUDGE = 2.0**-50


class Given(NamedTuple):
    name: str
    gap: Node
    """The left side of the equation minus its right side."""


def solved(given: Given, point: Point, evaluator_at: Callable[[Point], Evaluator]) -> Point:
    """The point with the name moved to a nearby solution, by the Gauss-Newton method."""
    drawn = evaluator_at(point).value(Name(given.name))

    def moved(entries: list[Real]) -> Point:
        rest = iter(entries)
        value = drawn.map(lambda _: next(rest)) if isinstance(drawn, Matrix) else entries[0]
        return point | {given.name: value}

    def gap(entries: list[Real]) -> list[Real]:
        evaluator = evaluator_at(moved(entries))
        evaluator.snaps = False
        return _entries(evaluator.value(given.gap))

    x, last = [mp.mpf(entry) for entry in _entries(drawn)], 0.0
    for _ in range(_MOST_ROUNDS):
        gaps = gap(x)
        if not np.isfinite(worst := float(max(map(abs, gaps)))):
            break
        if worst < 2.0 ** (-0.85 * mp.prec):
            return moved(x)
        if worst > last / 30:  # The slopes are dear, and serve for as long as the gap falls fast.
            nudged = (gap([*x[:k], x[k] + _NUDGE, *x[k + 1 :]]) for k in range(len(x)))
            slopes = [[float(y - old) / _NUDGE for y, old in zip(row, gaps)] for row in nudged]
            inverse = np.linalg.pinv(np.transpose(slopes), rcond=1e-9)
        steps = inverse @ np.array(gaps, dtype=float)
        x, last = [entry - float(step) for entry, step in zip(x, steps)], worst
    raise Unsettled(f"no value of {given.name} was found that satisfies what is given")


def _entries(value: Value) -> list[Real]:
    return list(value.entries()) if isinstance(value, Matrix) else [value]
