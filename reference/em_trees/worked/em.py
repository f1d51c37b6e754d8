"""The formulas of `em`, derived from the model."""

from collections.abc import Iterator

import sympy
from sympy import Eq, Function, IndexedBase, Product, Sum, Symbol, log, symbols

Steps = Iterator[tuple[str, sympy.Basic]]

alpha, c1, c2 = symbols("alpha c1 c2", positive=True)
i, j, m, n, z = symbols("i j m n z", integer=True)
x, f = IndexedBase("x"), IndexedBase("f")
p, q = symbols("p q", positive=True)


def _result(steps: Steps) -> sympy.Expr:
    return list(steps)[-1][1]


def _bit(value: sympy.Expr, chance: sympy.Expr) -> sympy.Expr:
    """The probability of this value of a bit that is 1 with this chance."""
    return chance**value * (1 - chance) ** (1 - value)


def _given_class(name: str) -> sympy.Expr:
    return Product(_bit(x[i], IndexedBase(name)[i]), (i, 0, n))


def total_probability() -> Steps:
    """The probability of an example, from its conditional probabilities."""
    prior, c = Function("P"), Function("c")
    total = Sum(prior(z) * c(z), (z, 1, 2))
    yield "Sum over the hidden class. P(z) is Pr(Z=z), and c(z) is Pr(x | Z=z).", total
    known = {prior(1): alpha, prior(2): 1 - alpha, c(1): c1, c(2): c2}
    yield "Put in the two classes.", total.doit().subs(known)


def point_probability() -> Steps:
    """The probability of an example, from the parameters."""
    yield (
        "Given Z = 1 the bits are independent, so their probabilities multiply.",
        Eq(c1, _given_class("p")),
    )
    yield "The same holds given Z = 2.", Eq(c2, _given_class("q"))
    total = _result(total_probability()).subs({c1: _given_class("p"), c2: _given_class("q")})
    yield "Put both into the sum over the classes.", total


def posterior_one() -> Steps:
    """The probability of the first class, given an example."""
    evidence = Function("Pr")(Symbol("x"))
    bayes = alpha * c1 / evidence
    yield "By Bayes' rule, divide Pr(Z=1 and x) by Pr(x).", bayes
    yield "Take Pr(x) from part (a).", bayes.subs(evidence, _result(total_probability()))


def expected_ll_term() -> Steps:
    """One example's share of the expected log-likelihood."""
    share = Symbol("f")
    one, two = log(alpha * _given_class("p")), log((1 - alpha) * _given_class("q"))
    yield "Weigh log Pr(x, Z) by the probability of each class.", share * one + (1 - share) * two
    one, two = (sympy.expand_log(term, force=True) for term in (one, two))
    yield (
        "Every factor is positive, so the logarithms turn products into sums.",
        share * one + (1 - share) * two,
    )


def _maximise(term: sympy.Expr, parameter: Symbol) -> Steps:
    """Maximise the sum of `term` over the examples, for a parameter in (0, 1)."""
    examples = (j, 1, m)
    yield f"Keep the terms of the expectation that hold `{parameter}`.", Sum(term, examples)
    slope = term.diff(parameter)
    yield "They are concave in it, so set the derivative to zero.", Eq(Sum(slope, examples), 0)
    cleared = sympy.factor(slope * parameter * (1 - parameter))
    yield "Clear the denominators.", Eq(Sum(cleared, examples), 0)
    rate, constant = (sympy.expand(c) for c in sympy.Poly(cleared, parameter).all_coeffs())
    weights, ones = Sum(-rate, examples).doit(), Sum(constant.collect(x[j]), examples)
    yield "Collect the terms of this linear equation.", Eq(parameter * weights, ones)
    yield "Solve it.", Eq(parameter, ones / weights)


def alpha_update() -> Steps:
    """The new probability of the first class."""
    yield from _maximise(f[j] * log(alpha) + (1 - f[j]) * log(1 - alpha), alpha)


def p_update() -> Steps:
    """The new probability of one bit in the first class."""
    yield from _maximise(f[j] * sympy.expand_log(log(_bit(x[j], p)), force=True), p)


def q_update() -> Steps:
    """The new probability of one bit in the second class."""
    yield from _maximise((1 - f[j]) * sympy.expand_log(log(_bit(x[j], q)), force=True), q)


def weight() -> Steps:
    """One bit's coefficient in the log-odds of the class."""
    bit = Symbol("x")
    term = log(_bit(bit, p)) - log(_bit(bit, q))
    yield "By Bayes' rule, each bit x adds this to the log-odds of Z = 1.", term
    linear = sympy.expand_log(term, force=True).expand().collect(bit)
    yield "Expand the logarithms: the term is linear in x.", linear
    yield "Read off the coefficient.", sympy.logcombine(linear.coeff(bit), force=True)
