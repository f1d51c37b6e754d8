"""The length of a sequence in a symmetric chain."""

from sympy import Eq, Function, Rational, Sum, Tuple, oo, rsolve, simplify, symbols

from ._steps import Steps, result, summed

alpha, beta = symbols("alpha beta", positive=True)
j, K, L = symbols("j K L", integer=True, positive=True)


def survival() -> Steps:
    """The chance of going on is the same in every state."""
    onward = alpha + Sum((1 - alpha - beta) / (K - 2), (j, 1, K - 2))
    rate = simplify(onward.doit())
    yield (
        "In any state the chain goes on if it stays put or moves to one of K - 2 others.",
        Eq(onward, rate, evaluate=False),
    )
    S = Function("S")
    recurrence = Eq(S(L + 1), rate * S(L))
    yield "So S(L), the probability that the length exceeds L, obeys a recurrence.", recurrence
    yield "Every sequence has a first state, so S(0) = 1.", rsolve(recurrence, S(L), {S(0): 1})


def length_pmf() -> Steps:
    """The distribution of the length."""
    longer = result(survival())
    difference = longer.subs(L, L - 1) - longer
    yield "The length is L if it exceeds L - 1 but does not exceed L.", difference
    common = longer.subs(L, L - 1)
    yield (
        "Take out the common factor. The length is geometric.",
        common * simplify(difference / common),
    )


def theory_moments() -> Steps:
    """The mean and the variance in the example chain."""
    P = result(length_pmf())
    first, second = Sum(L * P, (L, 1, oo)), Sum(L**2 * P, (L, 1, oo))
    mean = summed(first, beta)
    yield "Sum the series for the mean.", Eq(first, mean)
    variance = simplify(summed(second, beta) - mean**2)
    yield "Do the same for the variance.", Eq(second - first**2, variance)
    yield "The example has $\\beta = 1/5$.", Tuple(mean, variance).subs(beta, Rational(1, 5))
