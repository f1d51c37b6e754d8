"""The prediction of one entry of a probability table."""

from collections.abc import Iterator

from sympy import Symbol, gammasimp

from .beta_bernoulli import Step, alpha0, beta0, expectation, f, n1

ns = Symbol("ns", integer=True, nonnegative=True)


def predictive() -> Iterator[Step]:
    """The probability of a 1 in one parent state."""
    likelihood = f**n1 * (1 - f) ** (ns - n1)
    yield "Only the rows in this state involve its parameter f. They give this factor.", likelihood
    yield "It adds the counts to the prior's powers. Average f over that posterior.", f
    value = yield from expectation(f, alpha0 + n1, beta0 + ns - n1)
    yield "The recurrence cancels the Gamma functions.", gammasimp(value)
