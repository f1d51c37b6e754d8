"""Other answers to the problem on exponential families."""

import math
from statistics import NormalDist
from typing import Any

import numpy as np

from grader import equivalent, right, wrong

from .. import expfam as model
from ..expfam import Form

wrong("uniform", "a", "Where would the condition x <= p go? It involves the point and p at once.")
wrong("uniform", "c", "A form may well be flat in x. Look at where the density is 0.")
wrong("uniform", "d", "Put these into the form. Is the result flat, and is it 0 beyond p?")


def lognormal_log_density(y: float, sigma: float) -> float:
    return math.log(NormalDist(0, sigma).pdf(math.log(y)) / y)


def beta_log_density(x: float, a: float, b: float) -> float:
    constant = math.gamma(a + b) / math.gamma(a) / math.gamma(b)
    return math.log(constant * x ** (a - 1) * (1 - x) ** (b - 1))


@right("lognormal_form")
def two_statistics(y: float, sigma: float) -> Any:
    eta, T = np.array([sigma**-2, -1]), np.array([-(np.log(y) ** 2) / 2, np.log(y)])
    return [1, eta, T, np.log(2 * np.pi * sigma**2) / 2]


@right("lognormal_form")
def about_the_standard_member(y: float, sigma: float) -> Any:
    h = math.exp(lognormal_log_density(y, 1))
    return h, (1 - sigma**-2,), (math.log(y) ** 2 / 2,), math.log(sigma)


@wrong("lognormal_form")
def no_jacobian(y: float, sigma: float) -> Form:
    """This is the density of X at log y. A change of variable also brings a derivative."""
    return 1 / math.sqrt(2 * math.pi), [-0.5 / sigma**2], [math.log(y) ** 2], math.log(sigma)


@wrong("lognormal_form")
def sigma_as_variance(y: float, sigma: float) -> Form | None:
    """`sigma` is the standard deviation of X, not its variance."""
    return model.lognormal_form(y, math.sqrt(sigma))


@wrong("lognormal_form", fails="test_lognormal_pieces")
def sigma_in_h(y: float, sigma: float) -> Form:
    """The density is right. Now move each factor to a piece that is allowed to depend on it."""
    return 1 / (y * sigma * math.sqrt(2 * math.pi)), [-0.5 / sigma**2], [math.log(y) ** 2], 0


@wrong("lognormal_form")
def no_form(y: float, sigma: float) -> Form | None:
    """A form exists. T may be any function of y: write out the log of the density."""
    return None


@right("beta_form")
def parameters_as_eta(x: float, a: float, b: float) -> Any:
    A = math.log(math.gamma(a) * math.gamma(b) / math.gamma(a + b))
    return 1 / (x * (1 - x)), np.array([a, b]), np.log([x, 1 - x]), A


@right("beta_form")
def normaliser_as_a_statistic(x: float, a: float, b: float) -> Any:
    constant = math.lgamma(a + b) - math.lgamma(a) - math.lgamma(b)
    return 1, (a - 1, a + b - 2, constant), (math.log(x / (1 - x)), math.log(1 - x), 1), 0


@wrong("beta_form")
def sign_of_A(x: float, a: float, b: float) -> Form:
    """Check the sign of A: the form subtracts it."""
    A = math.lgamma(a + b) - math.lgamma(a) - math.lgamma(b)
    return 1, [a - 1, b - 1], [math.log(x), math.log(1 - x)], A


@wrong("beta_form")
def powers_too_high(x: float, a: float, b: float) -> Form:
    """Multiply your form out, and compare its powers of x and 1 - x with those of the density."""
    A = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    return 1, [a, b], [math.log(x), math.log(1 - x)], A


@wrong("beta_form", fails="test_beta_pieces")
def all_in_h(x: float, a: float, b: float) -> Form:
    """The density is right. Now move each factor to a piece that is allowed to depend on it."""
    return math.exp(beta_log_density(x, a, b)), [0], [0], 0


@wrong("beta_form")
def no_beta_form(x: float, a: float, b: float) -> Form | None:
    """A form exists. eta and T may have several entries: write out the log of the density."""
    return None


ENTROPY = "-Sum(p[j]*log(p[j]), (j, 1, m))"
TOTAL = "nu*(Sum(p[j], (j, 1, m)) - 1)"
MEANS = "Sum(lam[k]*(Sum(p[j]*phi[k,j], (j, 1, m)) - mu[k]), (k, 1, d))"
right(
    "lagrangian",
    "Sum(p[i]*(log(1/p[i]) + nu + Sum(lam[l]*phi[l,i], (l, 1, d))), (i, 1, m))"
    " - nu - Sum(lam[l]*mu[l], (l, 1, d))",
)
wrong(
    "lagrangian",
    f"{ENTROPY} - {TOTAL} - {MEANS}",
    "Some books use these signs, but the question adds multiplier * (left side - right side).",
)
wrong("lagrangian", f"{ENTROPY} + {MEANS}", "That the p[j] add up to 1 is a constraint too.")
wrong("lagrangian", f"-{ENTROPY} + {TOTAL} + {MEANS}", "Check the sign of the entropy.")
wrong(
    "lagrangian",
    f"{ENTROPY} + {TOTAL} + Sum(lam[k]*Sum(p[j]*(phi[k,j] - mu[k]), (j, 1, m)), (k, 1, d))",
    "Moving mu[k] into the sum over j assumes that the p[j] add up to 1, and here they need not.",
)

right("solution", "1/Sum(Product(exp(lam[k]*(phi[k,i] - phi[k,j])), (k, 1, d)), (i, 1, m))")
wrong(
    "solution",
    "exp(Sum(lam[k]*phi[k,j], (k, 1, d)) - 1)",
    "These do not add up to 1. Choose nu so that they do.",
)
wrong(
    "solution",
    "exp(-Sum(lam[k]*phi[k,j], (k, 1, d)))/Sum(exp(-Sum(lam[k]*phi[k,r], (k, 1, d))), (r, 1, m))",
    "Check the sign of the multipliers against the Lagrangian of the last part.",
)
wrong(
    "solution",
    "Sum(exp(lam[k]*phi[k,j]), (k, 1, d))/Sum(Sum(exp(lam[k]*phi[k,r]), (k, 1, d)), (r, 1, m))",
    "The exponential of a sum is not the sum of the exponentials.",
)


def _tilted(phi: np.ndarray, lam: np.ndarray) -> np.ndarray:
    scores = lam @ phi
    weights = np.exp(scores - scores.max())
    return weights / weights.sum()


@right("max_entropy")
def gradient_descent(phi: np.ndarray, mu: np.ndarray) -> list[float]:
    lam = np.zeros(len(mu))
    while abs(gap := mu - phi @ _tilted(phi, lam)).max() > 1e-7:
        lam += gap / (9 * len(mu))
    return list(_tilted(phi, lam))


def _primal(phi: np.ndarray, mu: np.ndarray, floor: float) -> np.ndarray:
    from scipy.optimize import minimize

    m = phi.shape[1]
    rows, targets = np.vstack([np.ones(m), phi]), np.append(1, mu)
    return minimize(
        lambda p: p @ np.log(p),
        np.full(m, 1 / m),
        method="SLSQP",
        bounds=[(floor, 1)] * m,
        constraints={"type": "eq", "fun": lambda p: rows @ p - targets},
        options={"ftol": 1e-13, "maxiter": 1000},
    ).x


@right("max_entropy")
def in_the_primal(phi: np.ndarray, mu: np.ndarray) -> np.ndarray:
    return _primal(phi, mu, 1e-12)


@wrong("max_entropy")
def never_below_a_hundredth(phi: np.ndarray, mu: np.ndarray) -> np.ndarray:
    """The 0.01 in the question is no constraint: the solution may have smaller probabilities."""
    return _primal(phi, mu, 0.01)


@wrong("max_entropy")
def shortest_solution(phi: np.ndarray, mu: np.ndarray) -> np.ndarray:
    """This meets the constraints with the least sum of squares, not with the most entropy."""
    return np.linalg.pinv(np.vstack([np.ones(phi.shape[1]), phi])) @ np.append(1, mu)


@wrong("max_entropy")
def targets_as_multipliers(phi: np.ndarray, mu: np.ndarray) -> np.ndarray:
    """The multipliers are not the targets. They must be solved for, so that the means come out."""
    return _tilted(phi, mu)


STEPS = """Far from the start, a long step can overshoot and a fixed number of short ones fall
short. Control the length of each step, and go on until the constraints hold."""


@wrong("max_entropy", hint=STEPS, fails="test_far_from_uniform")
def stops_early(phi: np.ndarray, mu: np.ndarray) -> np.ndarray:
    lam = np.zeros(len(mu))
    for _ in range(1000):
        lam += 0.05 * (mu - phi @ _tilted(phi, lam))
    return _tilted(phi, lam)


@wrong("max_entropy", hint=STEPS, fails="test_far_from_uniform")
def full_newton_steps(phi: np.ndarray, mu: np.ndarray) -> np.ndarray:
    lam = np.zeros(len(mu))
    for _ in range(50):
        p = _tilted(phi, lam)
        lam += np.linalg.pinv(np.atleast_2d(np.cov(phi, aweights=p, ddof=0))) @ (mu - phi @ p)
    return _tilted(phi, lam)


equivalent("max_entropy", "phi - mu[:, None]", "mu[:, None] - phi", "Only lam changes its sign.")
equivalent("max_entropy", "np.zeros", "np.ones", "The dual is convex, so any start will do.")
equivalent(
    "max_entropy",
    "- np.outer",
    "+ np.outer",
    "The steps only get shorter, by a factor that tends to 1 as the gradient vanishes.",
)
equivalent("max_entropy", "< 1e-8", "<= 1e-8", "Either way it stops far inside the tolerance.")
equivalent("max_entropy", "max(1,", "max(2,", "Half steps reach the same solution.")
