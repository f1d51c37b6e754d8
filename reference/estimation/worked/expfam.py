"""The distribution of maximum entropy, by Lagrange multipliers."""

from collections.abc import Iterator

from sympy import Basic, Eq, Expr, IndexedBase, Sum, Symbol, log, solve, symbols

j, k, r, d, m = symbols("j k r d m", integer=True, positive=True)
p = IndexedBase("p", positive=True)
phi, lam, mu = (IndexedBase(name, real=True) for name in ("phi", "lam", "mu"))
nu = Symbol("nu", real=True)


def lagrangian() -> Iterator[tuple[str, Basic]]:
    """The Lagrangian of the maximum entropy problem."""
    entropy = -Sum(p[j] * log(p[j]), (j, 1, m))
    yield "The objective is the entropy.", entropy
    total = Eq(Sum(p[j], (j, 1, m)), 1)
    yield r"The constraint on the total gets the multiplier $\nu$.", total
    mean = Eq(Sum(p[j] * phi[k, j], (j, 1, m)), mu[k])
    yield "The constraint on feature k gets the multiplier `lam[k]`.", mean
    means = Sum(lam[k] * (mean.lhs - mean.rhs), (k, 1, d))
    yield "Add them to the objective.", entropy + nu * (total.lhs - total.rhs) + means


def solution() -> Iterator[tuple[str, Basic]]:
    """The stationary point of the Lagrangian."""
    *_, (_, L) = lagrangian()
    slope = _partial(L)
    yield "At a stationary point, the derivative by each $p_j$ vanishes.", Eq(slope, 0)
    score, stand_in = Sum(lam[k] * phi[k, j], (k, 1, d)), Symbol("score", real=True)
    [root] = solve(slope.subs(score, stand_in), p[j])
    yield "Solve for $p_j$.", Eq(p[j], root.subs(stand_in, score))
    constant, weight = root.expand().as_independent(stand_in)
    weight = weight.subs(stand_in, score)
    total = constant * Sum(weight.subs(j, r), (r, 1, m))
    yield r"The constraint on the total fixes $\nu$.", Eq(total, 1)
    yield (
        "Divide by it. This is an exponential family, with the features as T and the multipliers "
        "as eta. It is positive, so the constraints that were left out hold.",
        Eq(p[j], constant * weight / total),
    )


def _partial(L: Expr) -> Expr:
    """The derivative by p[j]. Of each sum over the states, only term j depends on it."""
    over_states = [each for each in L.atoms(Sum) if each.variables == [j]]
    return L.xreplace({each: each.function for each in over_states}).diff(p[j])
