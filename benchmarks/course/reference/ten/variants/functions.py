"""How the benchmark's students write it: with other roundings than the reference's."""

import math

import numpy as np

from grader import right, wrong


@right("geometric_pmf")
def through_logs(k, p):
    return math.exp((k - 1) * math.log1p(-p)) * p


@wrong("geometric_pmf")
def counts_tails(k, p):
    """The toss that shows the head counts too."""
    return p * (1 - p) ** k


@right("mixture_mean")
def weighted_average(w, mu):
    return (w * mu).sum() / w.sum()


@wrong("mixture_mean")
def unweighted(w, mu):
    """Components differ in weight."""
    return mu.mean()


@right("mixture_var")
def by_second_moment(w, mu, var):
    return w @ (var + mu * mu) - (w @ mu) ** 2


@wrong("mixture_var")
def within_only(w, mu, var):
    """The means spread too."""
    return w @ var


@right("logistic_posterior")
def from_odds(X, w, b):
    odds = np.exp(b + X.dot(w))
    return odds / (odds + 1)


@wrong("logistic_posterior")
def other_class(X, w, b):
    """This is the probability of class 0."""
    return 1 / (1 + np.exp(X @ w + b))


@right("markov")
def step_by_step(p0, P, k):
    for _ in range(k):
        p0 = p0 @ P
    return p0


@wrong("markov")
def transposed(p0, P, k):
    """A row of P says where the chain goes."""
    return np.linalg.matrix_power(P, k) @ p0


@right("responsibilities")
def by_products(X, w, theta):
    joint = w * np.where(X[:, None] == 1, theta, 1 - theta).prod(2)
    return joint / joint.sum(1)[:, None]


@right("m_step")
def normalised_first(X, R):
    return (R / R.sum(0)).T @ X


@wrong("m_step")
def divides_by_all(X, R):
    """Each component has its own total weight."""
    return R.T @ X / len(X)


@right("loo_score")
def by_shares(x, bins):
    n, h = len(x), 1 / bins
    p = np.histogram(x, bins=bins, range=(0, 1))[0] / n
    return 2 / (h * (n - 1)) - (n + 1) / (h * (n - 1)) * (p**2).sum()


@right("whitening")
def by_singular_values(C):
    U, s, _ = np.linalg.svd(C)
    return U / np.sqrt(s) @ U.T


@right("beta_mean")
def by_counts(a, b, flips):
    heads = flips.sum()
    return 1 / (1 + (b + len(flips) - heads) / (a + heads))
