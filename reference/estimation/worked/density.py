"""Hoeffding's rate, the limit of cross-validation with ties, and the score of a histogram."""

from collections.abc import Iterator

from sympy import (
    Add,
    Basic,
    Eq,
    Expr,
    IndexedBase,
    Integral,
    Limit,
    Poly,
    Sum,
    Symbol,
    exp,
    factor,
    factor_terms,
    log,
    simplify,
    solve,
    symbols,
)

n, d, D, i, j = symbols("n d D i j", integer=True, positive=True)
h, eps, B, s = symbols("h eps B s", positive=True)
t, x = Symbol("t", integer=True, nonnegative=True), Symbol("x", real=True)
c = IndexedBase("c", integer=True, nonnegative=True)
BINS = (j, 1, D)

Steps = Iterator[tuple[str, Basic]]


def _result(steps: Steps) -> Expr:
    *_, (_, last) = steps
    return last.rhs if isinstance(last, Eq) else last


def hoeffding_bound() -> Steps:
    """Hoeffding's bound for a kernel estimate."""
    u = Symbol("u", positive=True)
    moment = exp((u / n) ** 2 * (B / h**d) ** 2 / 8)
    yield (
        "A term lies in a range of length $B/h^d$, and enters the average divided by n. By "
        "Hoeffding's lemma, the moment generating function of its deviation is at most",
        moment,
    )
    chernoff = exp(-u * eps) * moment**n
    yield "The terms are independent, so Markov's inequality bounds one tail by", chernoff
    [best] = solve(log(chernoff).expand().diff(u), u)
    yield "This holds for each u > 0, and is least at", Eq(u, best)
    yield "The other tail has the same bound. Add the two.", 2 * simplify(chernoff.subs(u, best))


def hoeffding_rate() -> Steps:
    """The rate of convergence that Hoeffding's bound gives."""
    level = Eq(_result(hoeffding_bound()), 2 * exp(-2))
    yield "Hold the bound at any fixed level, since the level changes only a constant.", level
    [deviation] = solve(level, eps)
    yield "This gives the size of the random error.", Eq(eps, deviation)
    balance = Eq(h**s, deviation.subs(B, 1))
    yield (
        "It grows as h falls, while the bias shrinks. The best h makes their orders equal.",
        balance,
    )
    [log_h] = solve((log(balance.lhs) - log(balance.rhs)).expand(), log(h))
    yield "Solve for h.", Eq(h, exp(log_h))
    yield "The error is then of the order of $h^s$.", Eq(Symbol("r"), factor(-s * log_h / log(n)))


def cv_limit() -> Steps:
    """Cross-validation at a small bandwidth."""
    square = (n + t) * Integral((1 / (2 * n * h)) ** 2, (x, -h, h))
    yield (
        "The square of the estimate is a sum over ordered pairs of boxes. For small h, a box meets "
        "only itself and those of its copies, which makes n + t pairs.",
        Eq(square, square.doit(), evaluate=False),
    )
    left_out = t / (2 * (n - 1) * h)
    yield "A left-out point sees only its copies, so the estimates there add up to", left_out
    limit = Limit(h * (square.doit() - 2 / n * left_out), h, 0)
    yield (
        "Combine the two. The limit is negative exactly when t >= n - 1, and the score then falls "
        "without bound.",
        Eq(limit, factor(limit.doit()), evaluate=False),
    )


def _height(count: Expr, points: Expr) -> Expr:
    """The histogram of so many points, over a bin that holds `count` of them."""
    return D * count / points


def square_integral() -> Steps:
    """The integral of the squared histogram."""
    one_bin = Integral(_height(c[j], n) ** 2, (x, (j - 1) / D, j / D))
    yield "The histogram is constant on each bin, so integrate bin by bin.", Sum(one_bin, BINS)
    yield "Each bin has the width 1/D.", factor_terms(Sum(simplify(one_bin.doit()), BINS))


def loo_sum() -> Steps:
    """The sum of the leave-one-out estimates."""
    one_bin = Sum(_height(c[j] - 1, n - 1), (i, 1, c[j]))
    yield (
        "Without a point of bin j, that bin holds $c_j - 1$ of the n - 1 points. Group the points "
        "by their bins.",
        Sum(one_bin, BINS),
    )
    yield "The terms of one bin are all equal.", factor_terms(Sum(factor(one_bin.doit()), BINS))


def closed_form() -> Steps:
    """The leave-one-out score of a histogram, in closed form."""
    score = _result(square_integral()) - 2 / n * _result(loo_sum())
    yield "Put the results of the two earlier parts into the definition of the score.", score
    term = score.replace(Sum, lambda summand, _: summand)
    yield "Both sums run over the bins, so merge them.", Sum(term, BINS)
    powers = Poly(term, c[j]).terms()
    by_power = Add(*(factor(weight) * Sum(c[j] ** power, BINS) for (power,), weight in powers))
    yield "Sort the terms by the power of the count.", by_power
    with_total = by_power.subs(Sum(c[j], BINS), n)
    yield "The counts add up to n.", with_total
    shares = with_total.subs(Sum(c[j] ** 2, BINS), n**2 * Sum((c[j] / n) ** 2, BINS))
    yield "Write the counts as shares of n. The score needs no refitting, only the counts.", shares
