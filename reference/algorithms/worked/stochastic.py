"""The noise distribution of `stochastic`."""

from collections.abc import Iterator

from sympy import (
    Abs,
    Add,
    Basic,
    Eq,
    Expr,
    Rational,
    Sum,
    Symbol,
    cancel,
    oo,
    piecewise_fold,
    simplify,
)

alpha = Symbol("alpha", positive=True)
k = Symbol("k", integer=True)
w = Symbol("w", integer=True, nonnegative=True)
factor = (1 - alpha) / (1 + alpha)


def _summed(series: Sum) -> Expr:
    """Sympy splits a geometric sum into cases by its ratio. Keep the one for 0 < alpha < 1."""
    cases = piecewise_fold(series.doit()).args
    return next(value for value, condition in cases if condition.subs(alpha, Rational(1, 2)))


def _mass_within(reach: Expr) -> Iterator[tuple[str, Basic]]:
    yield (
        "Add up the probabilities, with k = z - f(B).",
        (factor * Sum(alpha ** Abs(k), (k, -reach, reach))),
    )
    side = Sum(alpha**k, (k, 1, reach))
    yield "The two sides are equal, and the centre counts once.", factor * (1 + 2 * side)
    yield "Each side is geometric.", Eq(side, _summed(side))
    yield "Put that in and simplify.", simplify(cancel(factor * (1 + 2 * _summed(side))))


def window_mass() -> Iterator[tuple[str, Basic]]:
    """The probability that Z is within w of f(B)."""
    yield from _mass_within(w)


def normalised() -> Iterator[tuple[str, Basic]]:
    """The probabilities of all values of Z add up to 1."""
    yield from _mass_within(oo)


def p_bit6() -> Iterator[tuple[str, Basic]]:
    """The exact posterior, to which the estimates converge."""
    weights = [Rational(15, 100) ** abs(32 - spelt) for spelt in range(2**10)]
    total = Add(*weights)
    with_bit = Add(*(weight for spelt, weight in enumerate(weights) if spelt & 32))
    yield (
        "The prior and the constant factor cancel in Bayes' rule, which leaves each number the "
        "weight alpha^|32 - f(B)|. Add the weights of all 1024 numbers.",
        total.evalf(8),
    )
    yield "Add those of the numbers with B_6 = 1: 32 to 63, 96 to 127, ...", with_bit.evalf(8)
    yield "The posterior is their share.", (with_bit / total).evalf(8)
