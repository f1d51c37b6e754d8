"""Averages."""

import numpy as np

half = 0.5
"""(2 points) The mean of 0 and 1."""


def mean(xs: np.ndarray) -> float:
    """(3 points) The mean of the values."""
    return xs.mean()


def centred(xs: np.ndarray) -> np.ndarray:
    """(4 points) The values less their mean."""
    return xs - xs.mean()
