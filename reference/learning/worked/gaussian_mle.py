"""The Gaussian likelihood and its derivatives."""

from collections.abc import Iterator

from sympy import Basic, Expr, IndexedBase, Product, Sum, Symbol, exp, expand_log, log, pi, sqrt

Steps = Iterator[tuple[str, Basic]]

i, n = Symbol("i", integer=True), Symbol("n", integer=True, positive=True)
x, mu, sigma = IndexedBase("x", real=True), Symbol("mu", real=True), Symbol("sigma", positive=True)


def _density() -> Expr:
    return exp(-((x[i] - mu) ** 2) / (2 * sigma**2)) / sqrt(2 * pi * sigma**2)


def _log_density() -> Expr:
    return expand_log(log(_density()), force=True)


def _over_the_data(term: Expr) -> Expr:
    """The sum over i, with whatever does not depend on the data taken outside."""
    constant, varying = term.as_independent(x[i], as_Add=True)
    factor, varying = varying.as_independent(x[i], as_Add=False)
    return n * constant + factor * Sum(varying, (i, 1, n))


def likelihood() -> Steps:
    """The likelihood of independent Gaussian observations."""
    yield "One observation has this density.", _density()
    yield "The densities of independent observations multiply.", Product(_density(), (i, 1, n))


def log_likelihood() -> Steps:
    """The Gaussian log-likelihood."""
    yield "The logarithm turns the product into a sum.", Sum(log(_density()), (i, 1, n))
    yield "Expand the logarithm of each density.", Sum(_log_density(), (i, 1, n))
    yield "The terms without data occur n times.", _over_the_data(_log_density())


def _score(parameter: Symbol) -> Steps:
    yield "The log-likelihood has one term for each observation.", Sum(_log_density(), (i, 1, n))
    slope = _log_density().diff(parameter)
    yield "Differentiate each term.", Sum(slope, (i, 1, n))
    yield "Take outside what does not depend on the data.", _over_the_data(slope)


def score_mu() -> Steps:
    """The derivative in mu. It is 0 at the sample mean."""
    yield from _score(mu)


def score_sigma() -> Steps:
    """The derivative in sigma. It is 0 where sigma squared is the mean squared deviation."""
    yield from _score(sigma)
