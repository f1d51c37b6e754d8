"""Second moments, by multiplying out and using linearity."""

from sympy import Add, Expr, Function, Poly, collect, expand, factor, symbols

from ._steps import Steps

X, Y, a, b, c = symbols("X Y a b c", real=True)
m1, m2, mx, my, vx, vy, mxy = symbols("m1 m2 mx my vx vy mxy", real=True)
E = Function("E")


def _by_linearity(polynomial: Expr) -> Expr:
    terms = Poly(polynomial, X, Y).terms()
    return Add(*(weight * (E(X**i * Y**j) if i or j else 1) for (i, j), weight in terms))


def square_about() -> Steps:
    """The second moment about any constant."""
    square = expand((X - c) ** 2)
    yield "Multiply out the square.", E(square)
    linear = _by_linearity(square)
    yield "The expectation is linear, and leaves a constant as it is.", linear
    yield "Name the two moments.", linear.subs({E(X): m1, E(X**2): m2})


def general_variance() -> Steps:
    """The variance of a linear combination."""
    Z = a * X + b * Y
    yield "A variance is the second moment less the squared mean.", E(Z**2) - E(Z) ** 2
    linear = _by_linearity(Z**2) - _by_linearity(Z) ** 2
    yield "Multiply out, and use linearity.", linear
    named = linear.subs(
        {E(X): mx, E(Y): my, E(X**2): vx + mx**2, E(Y**2): vy + my**2, E(X * Y): mxy}
    )
    yield "Each second moment is a variance plus a squared mean.", named
    yield "The squared means cancel.", collect(expand(named), a * b, factor)
