"""The posterior of a Gaussian's mean, read off the exponent of likelihood times prior."""

from collections.abc import Generator, Iterator

from sympy import Basic, Eq, Expr, Symbol, expand, factor, solve, symbols

Step = tuple[str, Basic]

mu, mu0, xbar = symbols("mu mu0 xbar", real=True)
sigma, sigma0, Q = symbols("sigma sigma0 Q", positive=True)
n = Symbol("n", integer=True, positive=True)


def _exponent() -> Generator[Step, None, Expr]:
    squares = Q - 2 * mu * n * xbar + n * mu**2
    yield "Expand the sum of the squared deviations from mu. Q is the sum of the squares.", squares
    exponent = -squares / (2 * sigma**2) - (mu - mu0) ** 2 / (2 * sigma0**2)
    yield "Likelihood times prior has this exponent.", exponent
    _, quadratic = expand(exponent).as_independent(mu)
    yield "Terms without mu only normalise. A quadratic in mu is left.", quadratic.collect(mu)
    return quadratic


def mean() -> Iterator[Step]:
    """The posterior mean."""
    exponent = yield from _exponent()
    peak = Eq(exponent.diff(mu).collect(mu), 0)
    yield "A normal density peaks at its mean, so the exponent is flat there.", peak
    yield "Solve for mu.", solve(peak, mu)[0]


def variance() -> Iterator[Step]:
    """The posterior variance."""
    exponent = yield from _exponent()
    precision = -exponent.diff(mu, 2)
    yield "Minus the second derivative of a normal exponent is the precision.", precision
    yield "The variance is its inverse.", factor(1 / precision)
