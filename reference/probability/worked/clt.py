"""The moments of an average."""

from sympy import Eq, Integral, Sum, factor, solve, symbols

from ._steps import Steps, result

a, b, x, Y, mu = symbols("a b x Y mu", real=True)
sigma, scale = symbols("sigma c", positive=True)
i, n = symbols("i n", integer=True, positive=True)


def standardised() -> Steps:
    """Shift the average to mean 0, and scale it to variance 1."""
    spread = Sum(sigma**2 / n**2, (i, 1, n))
    yield (
        "The variances of the n independent terms $X_i/n$ add up.",
        Eq(spread, spread.doit(), evaluate=False),
    )
    condition = Eq(scale**2 * spread.doit(), 1)
    yield "So $c (Y - \\mu)$ has mean 0, and it has variance 1 if:", condition
    (positive_root,) = solve(condition, scale)
    yield "An increasing function needs the positive root.", positive_root * (Y - mu)


def mean_y() -> Steps:
    """The mean of an average of uniform terms."""
    one_term = Integral(x / (b - a), (x, a, b))
    value = factor(one_term.doit())
    yield "One term has the density 1/(b - a), and so this mean.", Eq(one_term, value)
    average = Sum(value / n, (i, 1, n))
    yield "The mean of a sum is the sum of the means.", average
    yield "The n terms are equal.", factor(average.doit())


def variance_y() -> Steps:
    """The variance of an average of uniform terms."""
    one_term = Integral((x - result(mean_y())) ** 2 / (b - a), (x, a, b))
    value = factor(one_term.doit())
    yield "Find the variance of one term.", Eq(one_term, value)
    average = Sum(value / n**2, (i, 1, n))
    yield "Dividing by n divides it by $n^2$, and independent variances add up.", average
    yield "The n terms are equal.", factor(average.doit())
