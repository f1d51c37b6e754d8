"""Integrals against a Beta density."""

from collections.abc import Generator, Iterator
from functools import cache

from sympy import Basic, Expr, Integral, factor, gammasimp, hyperexpand, integrate, powsimp, symbols

Step = tuple[str, Basic]

f, r, alpha, beta, alpha0, beta0 = symbols("f r alpha beta alpha0 beta0", positive=True)
n1, n0 = symbols("n1 n0", integer=True, nonnegative=True)


def _kernel(a: Expr, b: Expr) -> Expr:
    return f ** (a - 1) * (1 - f) ** (b - 1)


@cache
def _beta_integral() -> Expr:
    return hyperexpand(integrate(_kernel(alpha, beta), (f, 0, 1), meijerg=True))


def _area(integrand: Expr) -> Expr:
    """The integral over (0, 1) of a power of f times a power of 1 - f."""
    powers = integrand.as_powers_dict()
    shapes = {alpha: powers[f] + 1, beta: powers[1 - f] + 1}
    return _beta_integral().subs(shapes, simultaneous=True)


def expectation(of: Expr, a: Expr, b: Expr) -> Generator[Step, None, Expr]:
    """The steps to the expectation of a function of f, when f is Beta(a, b)."""
    weighted, kernel = powsimp(of * _kernel(a, b)), _kernel(a, b)
    ratio = Integral(weighted, (f, 0, 1)) / Integral(kernel, (f, 0, 1))
    yield "Integrate against the density, whose normaliser is an integral too.", ratio
    value = _area(weighted) / _area(kernel)
    yield "Both are Beta integrals.", value
    return value


def evidence() -> Iterator[Step]:
    """The probability of the observed sequence."""
    likelihood = f**n1 * (1 - f) ** n0
    yield "Average the likelihood over the prior. Here f stands for theta.", likelihood
    yield from expectation(likelihood, alpha0, beta0)


def beta_moment() -> Iterator[Step]:
    """The moments of a Beta variable."""
    yield from expectation(f**r, alpha, beta)


def beta_mean() -> Iterator[Step]:
    """The mean of a Beta variable."""
    value = yield from expectation(f, alpha, beta)
    yield "The recurrence cancels the Gamma functions.", gammasimp(value)


def next_two_ones() -> Iterator[Step]:
    """The probability that the next two bits are 1."""
    posterior = powsimp(f**n1 * (1 - f) ** n0 * _kernel(alpha0, beta0))
    yield "Likelihood times prior is a Beta density again. Here f stands for theta.", posterior
    yield "Average the probability of two ones over that posterior.", f**2
    value = yield from expectation(f**2, alpha0 + n1, beta0 + n0)
    yield "The recurrence cancels the Gamma functions.", factor(gammasimp(value))
