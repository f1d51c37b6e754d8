"""Hypothesis strategies for numerical inputs that expose faults.

Left to itself hypothesis favours zeros and equal entries, behind which a transposed matrix or a
swapped argument can hide. These draw generic values instead, short enough to read in a report.
Add edges and ties on purpose, with `@example` or `st.one_of`.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from hypothesis import strategies as st

T = TypeVar("T")

# All draws of a case share one generator, so that two arrays of one case never come out equal.
_GENERATOR = st.shared(
    st.binary(min_size=8, max_size=8).map(lambda seed: np.random.default_rng(list(seed))),
    key="grader.strategies",
)


def seeded(make: Callable[[np.random.Generator], T]) -> st.SearchStrategy[T]:
    """Whatever `make(rng)` builds from a numpy generator: the quickest way to a whole case."""
    return _GENERATOR.map(make)


def reals(low: float, high: float, *shape: int) -> st.SearchStrategy[Any]:
    """A float, or an array of this shape, spread evenly over [low, high]."""
    digits = 3 - int(np.floor(np.log10(high - low)))

    def make(rng: np.random.Generator) -> Any:
        values = rng.uniform(low, high, shape).round(digits).clip(low, high)
        return values if shape else float(values)

    return seeded(make)


def integers(low: int, high: int, *shape: int) -> st.SearchStrategy[Any]:
    """An int, or an array of this shape, spread evenly over low..high, both included."""
    return seeded(lambda rng: rng.integers(low, high + 1, shape or None))


def distributions(*shape: int) -> st.SearchStrategy[np.ndarray]:
    """Positive probabilities that add up to 1 along the last axis."""
    return seeded(lambda rng: random_distribution(rng, *shape))


def covariances(size: int) -> st.SearchStrategy[np.ndarray]:
    """A symmetric positive definite matrix, well conditioned and not diagonal."""
    return seeded(lambda rng: random_covariance(rng, size))


def random_distribution(rng: np.random.Generator, *shape: int) -> np.ndarray:
    """What `distributions` draws, for use inside `seeded`."""
    units = 10 ** max(3, len(str(shape[-1])) + 2)
    weights = rng.dirichlet(np.ones(shape[-1]), shape[:-1])
    return (1 + rng.multinomial(units - shape[-1], weights)) / units


def random_covariance(rng: np.random.Generator, size: int) -> np.ndarray:
    """What `covariances` draws, for use inside `seeded`."""
    root = rng.uniform(-2, 2, (size, size)).round(1)
    return (root @ root.T + np.diag(rng.uniform(0.3, 1.5, size).round(2))).round(2)
