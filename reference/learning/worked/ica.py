"""Covariances under linear maps."""

from collections.abc import Iterator

from sympy import Basic, Identity, MatrixExpr, MatrixSymbol, Symbol

Steps = Iterator[tuple[str, Basic]]

D = Symbol("D", integer=True, positive=True)
V, A, C = (MatrixSymbol(name, D, D) for name in "VAC")
x, h = MatrixSymbol("x", D, 1), MatrixSymbol("h", D, 1)


def _covariance(matrix: MatrixExpr, vector: MatrixExpr, of_vector: MatrixExpr) -> Steps:
    outer = (matrix * vector) * (matrix * vector).T
    yield "For a centred vector, the covariance is the expectation of the outer product.", outer
    expected = outer.subs(vector * vector.T, of_vector).doit()
    yield "The matrices are constant, so the expectation acts only on the middle.", expected


def transformed_cov() -> Steps:
    """The covariance of V x. A shift changes no covariance, so take x to be centred."""
    yield from _covariance(V, x, C)


def visible_cov() -> Steps:
    """The covariance of A h. Independent sources of variance 1 have the identity as theirs."""
    yield from _covariance(A, h, Identity(D))


def new_mixing() -> Steps:
    """The mixing matrix of the whitened data."""
    z = V * (A * h)
    yield "Put v = A h into z = V v.", z
    yield "The mixing matrix is what multiplies h.", z.func(*z.args[:-1])
