"""The moments of a mixture of any K densities, from those of its components."""

from sympy import (
    Add,
    Dummy,
    Eq,
    Expr,
    Function,
    IndexedBase,
    Integral,
    Poly,
    Sum,
    Symbol,
    expand,
    factor_terms,
    oo,
    symbols,
)

from ._steps import Steps, result

x, m = symbols("x m", real=True)
k, K = Symbol("k", integer=True), Symbol("K", integer=True, positive=True)
alpha, mu, sigma = map(IndexedBase, ("alpha", "mu", "sigma"))
component = Function("p")(k, x)


def _weighted(term: Expr) -> Expr:
    return Sum(alpha[k] * term, (k, 1, K))


def _in_component(polynomial: Expr) -> Expr:
    """Its integral against component k, of which only three central moments are known."""
    central_moments, offset = [1, 0, sigma[k] ** 2], Dummy()
    about_the_mean = Poly(polynomial.subs(x, mu[k] + offset), offset)
    return Add(*(factor * central_moments[power] for (power,), factor in about_the_mean.terms()))


def _expectation(polynomial: Expr) -> Steps:
    yield (
        "Start from the definition, with p(k, x) for the density of component k.",
        Integral(polynomial * _weighted(component), (x, -oo, oo)),
    )
    yield (
        "The sum is finite, so it may be taken outside the integral.",
        _weighted(Integral(polynomial * component, (x, -oo, oo))),
    )
    yield (
        "Expand about $\\mu_k$. Component k has integral 1, mean $\\mu_k$ and variance "
        "$\\sigma_k^2$.",
        _weighted(_in_component(polynomial)),
    )


def mean() -> Steps:
    """The mean of a mixture."""
    yield from _expectation(x)


def variance() -> Steps:
    """The variance of a mixture."""
    first = result(mean())
    yield "Write m for the mean.", Eq(m, first)
    steps = list(_expectation((x - m) ** 2))
    yield from steps
    split = Add(*map(factor_terms, expand(steps[-1][1]).args))
    yield "Split the sum, and take the constants out.", split
    collected = split.subs({_weighted(1): 1, first: m})
    yield "The weights add up to 1, and the weighted means to m.", collected
    yield "Put the mean back in.", collected.subs(m, first)
