"""Samplers."""

import numpy as np


def waits(n: int, rng: np.random.Generator) -> np.ndarray:
    """n independent exponential draws of mean 1."""
    return rng.exponential(size=n)
