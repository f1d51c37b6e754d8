"""Covariance matrices for the problems on factor analysis and whitening."""

import numpy as np
from hypothesis import strategies as st

from grader.strategies import covariances, seeded

ordinary = st.integers(1, 5).flatmap(covariances)


def with_eigenvalues(*spectra):
    """A symmetric matrix in a random orientation, for each list of eigenvalues."""

    def make(rng, eigenvalues):
        Q, _ = np.linalg.qr(rng.normal(size=(len(eigenvalues),) * 2))
        C = Q * eigenvalues @ Q.T
        return (C + C.T) / 2

    return seeded(lambda rng: [make(rng, eigenvalues) for eigenvalues in spectra])


def _repeated(rng):
    """A multiple of the identity plus a term of rank 1 or 2."""
    size = rng.integers(3, 7)
    return rng.integers(1, 5) * np.eye(size) + _low_rank(rng, size, min(size - 2, 2))


def _singular(rng):
    """With one zero eigenvalue. With two, rounding decides whether scipy's `sqrtm` is right."""
    size = rng.integers(2, 6)
    while np.linalg.matrix_rank(C := _low_rank(rng, size, size - 1)) < size - 1:
        pass
    return C


def _low_rank(rng, size, rank):
    """The entries are whole numbers, so that no rounding changes the rank."""
    B = rng.choice([-3.0, -2.0, -1.0, 1.0, 2.0, 3.0], (size, rank))
    return B @ B.T


repeated, singular = seeded(_repeated), seeded(_singular)

SCALES = [2.0**-46, 2.0**-20, 2.0**30]
"""Powers of two, by which a matrix is multiplied without rounding."""
