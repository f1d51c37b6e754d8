"""Whitening and independent component analysis."""

import numpy as np
from hypothesis import example, given

from grader import assert_close, derivation, formula, part
from grader.strategies import covariances

from .matrices import SCALES, ordinary, repeated, with_eigenvalues

SQUARE = "matrix D x D"

test_transformed_cov = formula("transformed_cov", {"V": SQUARE, "C": "spd D"})
test_visible_cov = formula("visible_cov", {"A": SQUARE})
test_new_mixing = formula("new_mixing", {"V": SQUARE, "A": SQUARE})
test_orthonormal_steps = derivation(
    "orthonormal_steps",
    "At*At.T",
    "I",
    {"A": "matrix 3x3", "V": "matrix 3x3", "C": "= visible_cov", "At": "= new_mixing"},
    givens={"V": "transformed_cov = I"},
    uses=["transformed_cov", "visible_cov", "new_mixing"],
)


def assert_whitens(answer, reference, C):
    """Many matrices whiten, so only the effect of V is judged, and never its entries."""
    z = answer(C) @ reference.points_with_covariance(C)
    whitened = np.atleast_2d(np.cov(z, bias=True))
    assert_close(whitened, np.eye(len(C)), 0, 1e-6, "the covariance of V x")


@part("whitening_matrix", cases=12)
@given(C=ordinary)
@example(C=np.array([[4.0]]))
@example(C=np.diag([4.0, 9.0, 1.0]))
@example(C=np.array([[6.0, -2.0, 1.0], [-2.0, 3.0, 0.0], [1.0, 0.0, 2.0]]))
def test_whitens(answer, reference, C):
    """The covariance of V x is the identity."""
    assert_whitens(answer, reference, C)


@part("whitening_matrix", cases=12)
@given(C=repeated)
@example(C=np.eye(3))
def test_repeated_eigenvalues(answer, reference, C):
    """V whitens when an eigenvalue of C is repeated."""
    assert_whitens(answer, reference, C)


@part("whitening_matrix", cases=2)
@given(C=covariances(3), uneven=with_eigenvalues([2, 1e-3, 1], [0.9, 1e-6, 0.02, 0.3]))
def test_any_scale(answer, reference, C, uneven):
    """V whitens at any scale, and with a condition number of up to 1e6."""
    for matrix in [*uneven, *(scale * C for scale in SCALES)]:
        assert_whitens(answer, reference, matrix)
