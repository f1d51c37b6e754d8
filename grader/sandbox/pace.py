"""Time budgets in terms of this machine's speed, which is measured when a budget first matters."""

import time
from collections.abc import Callable
from functools import cache

STANDARD_LOOP_SECONDS = 0.007
"""What the loop below takes on the machine for which budgets in seconds are written."""


def _least_cpu(work: Callable[[], object]) -> float:
    """The best of three timings, each long enough for a coarse clock."""
    timings = []
    for _ in range(3):
        start, runs = time.thread_time(), 0
        while (spent := time.thread_time() - start) < 0.02:
            work()
            runs += 1
        timings.append(spent / runs)
    return min(timings)


@cache
def slowness() -> float:
    """By how much to stretch a budget in seconds. A fast machine never shortens one."""
    return max(
        1, _least_cpu(lambda: sum(i * i % 7 for i in range(100_000))) / STANDARD_LOOP_SECONDS
    )


@cache
def seconds_per_flop() -> float:
    """The cost of one operation within a dense matrix product."""
    import numpy as np

    size = 500
    matrix = np.full((size, size), 0.5)
    return _least_cpu(lambda: matrix @ matrix) / (2 * size**3)
