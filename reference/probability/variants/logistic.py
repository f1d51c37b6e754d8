"""Other answers to the problem on the logistic function."""

import math

import numpy as np
from numpy import ndarray as Array
from numpy.linalg import inv

from grader import equivalent, right, wrong

from ..logistic import parameters

Parameters = tuple[float, Array]


def _gaussian(x: Array, mu: Array, Sigma: Array) -> float:
    return np.exp(-(x - mu) @ inv(Sigma) @ (x - mu) / 2) / np.linalg.det(2 * np.pi * Sigma) ** 0.5


def log_odds(x: Array, mu0: Array, mu1: Array, Sigma: Array, prior1: float) -> float:
    """By Bayes' rule on the two densities, for a point at which neither underflows."""
    return np.log(prior1 * _gaussian(x, mu1, Sigma) / ((1 - prior1) * _gaussian(x, mu0, Sigma)))


right("odds", "exp(alpha0)*Product(exp(x[j]*alpha[j]), (j, 1, d))")
right("odds", "1/exp(-alpha0 - Sum(alpha[k] x[k], (k, 1, d)))")
wrong("odds", "alpha0 + Sum(alpha[k]*x[k], (k, 1, d))", "These are the log odds, not the odds.")
wrong(
    "odds",
    "exp(-alpha0 - Sum(alpha[k]*x[k], (k, 1, d)))",
    "These are the odds of class 0 against class 1.",
)
wrong("odds", "exp(Sum(alpha[k]*x[k], (k, 1, d)))", "The odds at x = 0 need not be even.")

right(
    "converse",
    """
    1/(1 + exp(-t))
    = exp(t)/(exp(t) + 1)
    = (p/(1 - p))/(p/(1 - p) + 1)
    = p/(p + 1 - p)
    = p
    """,
)
right(
    "converse",
    """
    1/(1 + exp(-t))
    = 1/(1 + (1 - p)/p)
    = p/(p + (1 - p))
    = p
    """,
)
wrong(
    "converse",
    """
    1/(1 + exp(-t))
    = 1/(1 + exp(-log(p/(1 - p))))
    = 1/(1 - p/(1 - p))
    = p
    """,
    "A minus sign in an exponent does not come out in front.",
)
wrong(
    "converse", "1/(1 + exp(-t)) = p", "This is the claim itself. Show the steps that lead to it."
)
wrong(
    "converse",
    """
    1/(1 + exp(-t))
    = 1/(exp(-t) + 1)
    = p + 0
    = p
    """,
    "These lines rewrite the two ends, and none of them uses what t stands for.",
)

right("weights", "((mu1 - mu0).T*inv(Sigma)).T")
right("weights", "inv(Sigma)*mu1 - inv(Sigma)*mu0")
wrong("weights", "inv(Sigma)*(mu0 - mu1)", "A step towards mu1 should make class 1 more likely.")
wrong("weights", "Sigma*(mu1 - mu0)", "Look again at how Sigma enters the Gaussian density.")
wrong(
    "weights",
    "inv(Sigma)*(mu1 - mu0)/2",
    "How often does the term that is linear in x occur when you multiply out the exponent?",
)


@right("parameters")
def from_the_log_odds(mu0: Array, mu1: Array, Sigma: Array, prior1: float) -> list[object]:
    """An affine function is fixed by its values at the origin and one step along each axis."""
    steps = np.sqrt(np.diag(Sigma))
    points = np.vstack([np.zeros(len(mu0)), np.diag(steps)])
    origin, *others = (log_odds(x, mu0, mu1, Sigma, prior1) for x in points)
    return [origin, [(value - origin) / step for value, step in zip(others, steps)]]


@wrong("parameters")
def without_the_prior(mu0: Array, mu1: Array, Sigma: Array, prior1: float) -> Parameters:
    """This holds for classes that are equally common. Bayes' rule also weighs in the priors."""
    return parameters(mu0, mu1, Sigma, 0.5)


@wrong("parameters")
def classes_swapped(mu0: Array, mu1: Array, Sigma: Array, prior1: float) -> Parameters:
    """These parameters give P(Y = 0 | x). Check which class is on top in your odds."""
    return parameters(mu1, mu0, Sigma, 1 - prior1)


@wrong("parameters")
def diagonal_only(mu0: Array, mu1: Array, Sigma: Array, prior1: float) -> Parameters:
    """The entries of x are correlated, so the diagonal of Sigma is not enough."""
    return parameters(mu0, mu1, np.diag(np.diag(Sigma)), prior1)


@wrong("parameters")
def square_of_the_difference(mu0: Array, mu1: Array, Sigma: Array, prior1: float) -> Parameters:
    """In alpha0, a difference of two quadratic forms is not the form of the difference."""
    alpha = inv(Sigma) @ (mu1 - mu0)
    return math.log(prior1 / (1 - prior1)) - alpha @ (mu1 - mu0) / 2, alpha


@wrong("parameters")
def padded_diagonal(mu0: Array, mu1: Array, Sigma: Array, prior1: float) -> Parameters:
    """Sigma has an inverse as it is. What you add to it is not small if x is in small units."""
    return parameters(mu0, mu1, Sigma + 1e-9 * np.eye(len(mu0)), prior1)


@right("posterior")
def through_tanh(x: Array, mu0: Array, mu1: Array, Sigma: Array, prior1: float) -> float:
    alpha0, alpha = parameters(mu0, mu1, Sigma, prior1)
    return (1 + math.tanh((alpha0 + alpha @ x) / 2)) / 2


@right("posterior")
def overflow_to_infinity(x: Array, mu0: Array, mu1: Array, Sigma: Array, prior1: float) -> float:
    """numpy only warns, and 1/inf is the right limit."""
    distance0, distance1 = ((x - mu) @ inv(Sigma) @ (x - mu) for mu in (mu0, mu1))
    return 1 / (1 + (1 - prior1) / prior1 * np.exp((distance1 - distance0) / 2))


@wrong("posterior")
def equal_priors(x: Array, mu0: Array, mu1: Array, Sigma: Array, prior1: float) -> float:
    """This holds for classes that are equally common. Bayes' rule also weighs in the priors."""
    return through_tanh(x, mu0, mu1, Sigma, 0.5)


@wrong("posterior")
def of_the_other_class(x: Array, mu0: Array, mu1: Array, Sigma: Array, prior1: float) -> float:
    """This is P(Y = 0 | x). Check the sign in your exponent."""
    return 1 - through_tanh(x, mu0, mu1, Sigma, prior1)


@wrong("posterior", fails="test_far_from_the_means")
def ratio_of_densities(x: Array, mu0: Array, mu1: Array, Sigma: Array, prior1: float) -> float:
    """Far from the means a density rounds to 0, and exp of a large number overflows. Work with
    logarithms for as long as you can.
    """
    class0, class1 = (1 - prior1) * _gaussian(x, mu0, Sigma), prior1 * _gaussian(x, mu1, Sigma)
    return class1 / (class0 + class1)


equivalent(
    "parameters", "alpha @ (mu0 + mu1)", "(mu0 + mu1) @ alpha", "A dot product is symmetric."
)
equivalent(
    "posterior",
    "(x - mu) @ np.linalg.solve(Sigma, x - mu)",
    "np.linalg.solve(Sigma, x - mu) @ (x - mu)",
    "A dot product is symmetric.",
)
