"""Factor analysis with correlated latents."""

import numpy as np
from hypothesis import example, given

from grader import assert_close, derivation, formula, part
from grader.strategies import covariances, reals

from .matrices import SCALES, ordinary, repeated, singular, with_eigenvalues

MODEL = {"F": "matrix V x H", "C": "spd H", "Psi": "spd V", "c": "column V"}

test_mean = formula("mean", MODEL)
test_covariance = formula("covariance", MODEL)
test_root_steps = derivation(
    "root_steps",
    "(E*R*E.T)*(E*R*E.T)",
    "E*Lam*E.T",
    {"E": "orthogonal 3", "R": "diagonal 3", "Lam": "= R*R", "C": "= E*Lam*E.T"},
)
test_same_covariance = derivation(
    "same_covariance",
    "(F*M)*(F*M).T + Psi",
    "covariance",
    {"F": "matrix 4x3", "M": "symmetric 3", "C": "= M*M", "Psi": "spd 4", "c": "column 4"},
    uses=["covariance"],
)


def assert_root(answer, reference, C):
    """The question's tolerance on an entry of M sets those on its symmetry and on its square."""
    M, size = answer(C), np.linalg.norm(C, 2) ** 0.5
    slack = max(1e-6 * size, 1e-14)
    assert_close(M @ M, C, 0, 3 * len(C) * slack * max(size, slack), "the product M M")
    assert np.all(abs(M - M.T) <= 2 * slack), "The result is not symmetric."
    assert_close(M, reference(C), 0, slack)


@part("square_root", cases=12)
@given(C=ordinary)
@example(C=np.array([[5.0, 4.0], [4.0, 5.0]]))
@example(C=np.diag([4.0, 9.0, 1.0]))
@example(C=np.array([[6.0, -2.0, 1.0], [-2.0, 3.0, 0.0], [1.0, 0.0, 2.0]]))
def test_root(answer, reference, C):
    """M is symmetric and positive semi-definite, and M M = C."""
    assert_root(answer, reference, C)


@part("square_root", cases=12)
@given(C=repeated)
@example(C=np.eye(3))
def test_repeated_eigenvalues(answer, reference, C):
    """The root is right when an eigenvalue is repeated."""
    assert_root(answer, reference, C)


@part("square_root")
@given(C=singular)
@example(C=np.zeros((2, 2)))
@example(C=np.diag([4.0, 0.0, 1.0]))
@example(C=np.diag([0.0, 9.0, 0.0]))
def test_singular(answer, reference, C):
    """The root is real and right when C is singular."""
    assert_root(answer, reference, C)


@part("square_root", cases=2)
@given(C=covariances(3), flat=singular, uneven=with_eigenvalues([2, 1e-4, 1], [3, 1.5e-10, 1]))
def test_any_scale(answer, reference, C, flat, uneven):
    """The root is right when some or all eigenvalues are very small or very large."""
    for matrix in [*uneven, *(scale * base for scale in SCALES for base in (C, flat))]:
        assert_root(answer, reference, matrix)


@part("standard_latents", cases=12)
@given(C=ordinary, h=reals(-5, 5, 6))
@example(C=np.array([[5.0, 4.0], [4.0, 5.0]]), h=np.array([1.0, -4.0]))
@example(C=np.array([[4.0]]), h=np.array([-3.0]))
@example(C=np.diag([4.0, 9.0, 1.0]), h=np.array([1.0, 0.0, -2.0]))
def test_latents(answer, reference, C, h):
    """C^(1/2) g = h, so that both models give v the same mean for every F."""
    assert_close(answer(C, h[: len(C)]), reference(C, h[: len(C)]))


@part("standard_latents", cases=10)
@given(C=repeated, h=reals(-5, 5, 6))
def test_latents_with_repeated_eigenvalues(answer, reference, C, h):
    """The latents are right when an eigenvalue of C is repeated."""
    assert_close(answer(C, h[: len(C)]), reference(C, h[: len(C)]))


@part("standard_latents", cases=2)
@given(C=covariances(3), uneven=with_eigenvalues([2, 1e-4, 1]), h=reals(-5, 5, 3))
def test_latents_at_any_scale(answer, reference, C, uneven, h):
    """The latents are right when some or all eigenvalues are small or large."""
    thin = np.diag([4, 1e-8, 1])  # Diagonal, so that rounding cannot blur the small eigenvalue.
    for case in [(*uneven, h), (thin, h), *((scale * C, scale**0.5 * h) for scale in SCALES)]:
        assert_close(answer(*case), reference(*case))
