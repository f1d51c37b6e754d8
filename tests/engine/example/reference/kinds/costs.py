"""Costs."""

import numpy as np


def repeats(xs: np.ndarray) -> int:
    """(4 points) How many values equal an earlier one. Take about linear time."""
    return len(xs) - len(np.unique(xs))


def sum_of_squares(n: int) -> float:
    """(2 points) The sum of the squares below n, in little memory."""
    return (n - 1) * n * (2 * n - 1) / 6


def sign(x: float) -> float:
    """-1, 0 or 1."""
    return np.sign(x)
