"""The covariance of an autoregressive process that starts at 0."""

from collections.abc import Iterator

from sympy import Basic, Eq, IndexedBase, Sum, exp, limit, log, oo, powsimp, simplify, symbols

a, sigma = symbols("a sigma", positive=True)
s, t, k = symbols("s t k", integer=True, positive=True)
lag = symbols("lag", integer=True, nonnegative=True)


def exact_cov() -> Iterator[tuple[str, Basic]]:
    """The covariance at two finite times."""
    X, noise = IndexedBase("X"), IndexedBase("epsilon")
    weight = a ** (t - k)
    yield (
        "Unroll the recursion down to $X_0 = 0$. The noise of step k is multiplied by a at each "
        "later step.",
        Eq(X[t], Sum(weight * noise[k], (k, 1, t))),
    )
    series = Sum(powsimp(weight.subs(t, s) * weight) * sigma**2, (k, 1, s))
    yield "Different noise terms are independent, so only the s shared ones contribute.", series
    # sympy gives the case a = 1 first, and then the case that the question asks for.
    geometric = series.doit().replace(lambda each: each.is_Piecewise, lambda each: each.args[-1][0])
    yield "Sum the geometric series, whose ratio is not 1.", simplify(geometric)


def stationary_cov() -> Iterator[tuple[str, Basic]]:
    """The covariance once the start is forgotten."""
    *_, (_, exact) = exact_cov()
    lagged = simplify(exact.subs(t, s + lag))
    yield "Take the exact covariance at the times s and s + lag.", lagged
    rate = symbols("rate", positive=True)  # a = exp(-rate) tells sympy that a < 1.
    settled = limit(lagged.subs(a, exp(-rate)), s, oo).subs(rate, -log(a))
    yield "Since a < 1, the power $a^{2s}$ vanishes as s grows.", simplify(settled)
