"""The partition function of the Ising model, and the estimate for the three observations."""

from collections.abc import Iterator
from itertools import product

from sympy import Add, Basic, Eq, Expr, Symbol, exp, log, solve

Steps = Iterator[tuple[str, Basic]]

theta = Symbol("theta", real=True)
OBSERVED = [(-1, -1), (-1, 1), (1, -1)]


def _exponent(x1: int, x2: int) -> Expr:
    return theta * x1 * x2 + x1 + x2


def _weights() -> list[Expr]:
    return [exp(_exponent(*state)) for state in product((-1, 1), repeat=2)]


def _log_likelihood(log_Z: Expr) -> Expr:
    return Add(*(_exponent(*state) - log_Z for state in OBSERVED))


def partition() -> Steps:
    """The partition function."""
    yield "Add the weights of the four states.", Add(*_weights(), evaluate=False)
    yield "The two states with unequal values weigh the same.", Add(*_weights())


def slope_at_mle() -> Steps:
    """The slope of log Z at the estimate."""
    log_Z, slope = log(Add(*_weights())), Symbol("f")
    yield "Add up the log-probabilities of the observations.", _log_likelihood(log_Z)
    flat = Eq(Add(*(_exponent(*state).diff(theta) - slope for state in OBSERVED)), 0)
    yield "At the maximum its derivative is 0. Write f for the slope of log Z.", flat
    yield "Solve for f.", solve(flat, slope)[0]


def mle() -> Steps:
    """The maximum likelihood estimate."""
    flat = Eq(_log_likelihood(log(Add(*_weights()))).diff(theta), 0)
    yield "log Z is convex, so the one point where the log-likelihood is flat is its peak.", flat
    (estimate,) = solve(flat, theta)
    yield "Solve for theta.", estimate
    yield "As a number:", estimate.evalf(6)
