"""The odds of the logistic model, and its weights for Gaussian classes."""

from sympy import IndexedBase, MatrixSymbol, Sum, Symbol, exp, simplify, symbols

from ._steps import Steps

t, alpha0 = symbols("t alpha0", real=True)
k, d = Symbol("k", integer=True), Symbol("d", integer=True, positive=True)


def odds() -> Steps:
    """The odds, from the logistic function."""
    p = 1 / (1 + exp(-t))
    ratio = p / (1 - p)
    yield "The two probabilities add up to 1.", ratio
    yield "Clear the fractions.", simplify(ratio)
    affine = alpha0 + Sum(IndexedBase("alpha")[k] * IndexedBase("x")[k], (k, 1, d))
    yield "Write t out. The log odds are affine in x.", simplify(ratio).subs(t, affine)


def weights() -> Steps:
    """The weights are the gradient of the log odds."""
    x, mu0, mu1 = (MatrixSymbol(name, d, 1) for name in ("x", "mu0", "mu1"))
    precision = MatrixSymbol("Sigma", d, d).inv()
    exponent0, exponent1 = (-(x - mu).T * precision * (x - mu) / 2 for mu in (mu0, mu1))
    yield (
        "By Bayes' rule the log odds are a constant plus the difference of the two exponents.",
        exponent1 - exponent0,
    )
    linear = (exponent1 - exponent0).expand().doit()
    yield "Multiply out. The terms that are quadratic in x cancel.", linear
    gradient = linear.diff(x).doit()
    yield "What is left is affine, and alpha is its gradient.", gradient
    yield "The covariance is symmetric.", gradient.subs(precision.T, precision).doit()
