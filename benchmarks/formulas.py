"""How long formulas take to record and to judge, beside sympy's `simplify` on the same machine."""

import argparse
import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

sys.path.insert(0, str(Path(__file__).parents[1]))

from grader.commands.compare import compare
from grader.maths.formula import Formula
from tests.maths.pairs import pairs


def timed(function: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    start = time.process_time()
    return function(*arguments), 1000 * (time.process_time() - start)


def measure(pair: dict[str, Any]) -> tuple[bool, float]:
    """Whether `grader compare` gives the label, and the time that it takes."""
    result, time_taken = timed(compare, json.dumps(pair))
    return result["same"] == pair["same"], time_taken


def judging(pair: dict[str, Any]) -> float:
    """The time to mark one more answer, once the key is recorded."""
    formula = Formula(pair["domain"])
    key = formula.record(pair["expected"], {}, 1, False)
    return timed(formula.judge, pair["answer"], {}, key)[1]


def yardstick() -> float:
    """The time of one small comparison by `simplify`, once sympy is warm."""
    import sympy

    times = []
    for t in sympy.symbols("t:9"):
        times.append(timed(sympy.simplify, (2 - t) / t**2 - 1 / t**2 - (1 - t) / t**2)[1])
    return median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", type=Path, nargs="?", help="labelled pairs; the tests' by default")
    path = parser.parse_args().pairs
    labelled = list(map(json.loads, path.read_text("utf-8").splitlines()) if path else pairs())
    correct, whole = zip(*map(measure, labelled))
    alone = tuple(map(judging, labelled))
    simplifying = yardstick()
    print(f"{sum(correct)} of {len(correct)} verdicts match their labels")
    for label, times in [("a whole pair", whole), ("judging alone", alone)]:
        middle = median(times)
        print(
            f"{label}: median {middle:.1f} ms of CPU ({middle / simplifying:.2f} of one small "
            f"simplify), slowest {max(times):.0f} ms"
        )


if __name__ == "__main__":
    main()
