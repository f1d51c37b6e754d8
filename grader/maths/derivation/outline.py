"""Which lines are the chain itself, which are calculations on the side, and what the steps are."""

from itertools import pairwise
from typing import NamedTuple

from grader.maths.derivation.reading import Chain, Line
from grader.maths.derivation.setting import Values
from grader.maths.derivation.standard import close
from grader.maths.tree import Node

Run = list[Line]


class Step(NamedTuple):
    before: Line
    after: Line
    number: int

    def __str__(self) -> str:
        return f"Step {self.number} (line {self.after.row})"


class Outline(NamedTuple):
    main: list[Run]
    asides: list[Run]
    """They have other values than the start."""
    steps: list[Step]
    opens_with_equals: bool


def outlined(values: Values, start: Node, chain: Chain) -> Outline:
    def fits(line: Line) -> bool:
        return close(values.real(line.tree), values.real(start))

    main: list[Run] = []
    asides: list[Run] = []
    for place, run in enumerate(chain.runs):
        if (place == 0 and chain.opens_with_equals) or len(run) == 1 or fits(run[0]):
            main.append(run)
            continue
        # A row that opens with `=` may take the chain up again after a calculation on the side.
        rows = (n for n in range(2, len(run)) if run[n].row > run[n - 1].row and fits(run[n]))
        cut = next(rows, len(run)) if main else len(run)
        asides.append(run[:cut])
        if run[cut:]:
            main[-1] = main[-1] + run[cut:]
    if not main:
        main, asides = asides, []
    return Outline(main, asides, _steps(main, asides), chain.opens_with_equals)


def _steps(main: list[Run], asides: list[Run]) -> list[Step]:
    """In the order written. A run follows on from the one before, unless it repeats a line."""
    pairs = [pair for run in asides for pair in pairwise(run)]
    seen: set[Node] = set()
    for previous, run in zip([None, *main], main):
        if previous and run[0].tree not in seen:
            pairs.append((previous[-1], run[0]))
        pairs += pairwise(run)
        seen.update(line.tree for line in run)
    pairs.sort(key=lambda pair: pair[1].row)
    return [Step(*pair, number) for number, pair in enumerate(pairs, 1)]
