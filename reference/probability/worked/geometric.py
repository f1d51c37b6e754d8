"""The geometric distribution, from its probabilities."""

from sympy import Derivative, Eq, Sum, Symbol, factor, oo, simplify

from ._steps import Steps, result, summed

theta, q = Symbol("theta", positive=True), Symbol("q", positive=True)
x, n = Symbol("x", integer=True), Symbol("n", integer=True, positive=True)
P = (1 - theta) ** (x - 1) * theta
SERIES = Sum(q**x, (x, 0, oo))


def partial_sum() -> Steps:
    """The first n probabilities."""
    total = Sum(P, (x, 1, n))
    yield "Add up the first n probabilities.", total
    yield "This is a finite geometric series with ratio $1 - \\theta$.", summed(total, theta)


def mean() -> Steps:
    """The mean, by differentiating the geometric series."""
    yield "Start from the definition.", Sum(x * P, (x, 1, oo))
    closed = summed(SERIES, q)
    yield "Let $q = 1 - \\theta$. It lies in (0, 1), so its series converges.", Eq(SERIES, closed)
    slope = Derivative(closed, q).doit()
    termwise = Sum(simplify(SERIES.function.diff(q)), (x, 1, oo))
    yield "A power series may be differentiated term by term.", Eq(termwise, slope)
    yield "The mean is $\\theta$ times this sum.", simplify(theta * slope.subs(q, 1 - theta))


def second_moment() -> Steps:
    """The second moment, by way of E[X(X - 1)]."""
    falling = Sum(x * (x - 1) * P, (x, 1, oo))
    yield "Since $X^2 = X(X - 1) + X$, first find the mean of X(X - 1).", falling
    curvature = factor(summed(SERIES, q).diff(q, 2))
    termwise = Sum(simplify(SERIES.function.diff(q, 2)), (x, 1, oo))
    yield (
        "With $q = 1 - \\theta$, differentiate the geometric series twice.",
        Eq(termwise, curvature),
    )
    value = simplify((theta * q * curvature).subs(q, 1 - theta))
    yield "Multiply by $\\theta q$.", Eq(falling, value)
    yield "Add the mean.", simplify(value + result(mean()))


def variance() -> Steps:
    """The variance, from the first two moments."""
    first, second = result(mean()), result(second_moment())
    yield "Start from the definition.", Sum((x - first) ** 2 * P, (x, 1, oo))
    difference = second - first**2
    yield "Multiplied out, this is the second moment less the squared mean.", difference
    yield "Put it over one denominator.", simplify(difference)
