"""The derivative of one term of a probability table's log-likelihood."""

from collections.abc import Iterator

from sympy import Basic, Symbol, expand_log, log, symbols

theta = Symbol("theta", positive=True)
n1, n0 = symbols("n1 n0", integer=True, nonnegative=True)


def score() -> Iterator[tuple[str, Basic]]:
    """The derivative of a Bernoulli log-likelihood. It is 0 at the fraction of ones."""
    factor = theta**n1 * (1 - theta) ** n0
    yield "Each 1 in the state contributes theta, and each 0 contributes 1 - theta.", factor
    term = expand_log(log(factor), force=True)
    yield "Take the logarithm.", term
    yield "Differentiate with respect to theta.", term.diff(theta)
