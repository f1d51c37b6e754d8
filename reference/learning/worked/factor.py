"""The moments of the visibles in factor analysis."""

from collections.abc import Iterator

from sympy import Basic, MatrixExpr, MatrixSymbol, ZeroMatrix, symbols

Steps = Iterator[tuple[str, Basic]]

V, H = symbols("V H", integer=True, positive=True)
F, C, Psi = MatrixSymbol("F", V, H), MatrixSymbol("C", H, H), MatrixSymbol("Psi", V, V)
c, h, noise = MatrixSymbol("c", V, 1), MatrixSymbol("h", H, 1), MatrixSymbol("epsilon", V, 1)


def _visible() -> MatrixExpr:
    return F * h + c + noise


def _mean() -> MatrixExpr:
    return _visible().subs({h: ZeroMatrix(H, 1), noise: ZeroMatrix(V, 1)}).doit()


def mean() -> Steps:
    """The mean of the visibles."""
    yield "Write v with noise that is N(0, Psi) and independent of h.", _visible()
    yield "Expectation is linear, and both h and the noise have mean 0.", _mean()


def covariance() -> Steps:
    """The covariance of the visibles."""
    deviation = (_visible() - _mean()).doit()
    yield "With noise that is N(0, Psi) and independent of h, v minus its mean is this.", deviation
    outer = (deviation * deviation.T).expand()
    yield "The covariance is the expectation of its outer product.", outer
    moments = {
        h * h.T: C,
        noise * noise.T: Psi,
        h * noise.T: ZeroMatrix(H, V),
        noise * h.T: ZeroMatrix(V, H),
    }
    yield "Take expectations. By independence the cross terms vanish.", outer.subs(moments).doit()
