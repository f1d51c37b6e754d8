"""Ten functions."""

import numpy as np


def geometric_pmf(k, p):
    """The probability that the first head comes at toss k."""
    return p * (1 - p) ** (k - 1)


def mixture_mean(w, mu):
    """The mean of a mixture with these weights and means."""
    return np.dot(w, mu)


def mixture_var(w, mu, var):
    """The variance of a mixture with these weights, means and variances."""
    spread = mu - np.dot(w, mu)
    return np.dot(w, var + spread**2)


def logistic_posterior(X, w, b):
    """The probability of class 1 for each row of X."""
    scores = X @ w + b
    return 1 / (1 + np.exp(-scores))


def markov(p0, P, k):
    """The distribution after k steps."""
    return np.dot(p0, np.linalg.matrix_power(P, k))


def responsibilities(X, w, theta):
    """For each row of bits, the posterior over the components of a Bernoulli mixture."""
    log_likelihood = X @ np.log(theta.T) + (1 - X) @ np.log1p(-theta.T)
    weighted = np.exp(log_likelihood) * w
    return weighted / weighted.sum(1, keepdims=True)


def m_step(X, R):
    """Each component's mean of the rows of X, weighted by its responsibilities."""
    return (X.T @ R / R.sum(0)).T


def loo_score(x, bins):
    """The leave-one-out score of a histogram on [0, 1]."""
    n = len(x)
    counts, _ = np.histogram(x, bins, (0, 1))
    return (2 - (n + 1) * np.dot(counts, counts) / n**2) * bins / (n - 1)


def whitening(C):
    """The symmetric inverse square root of C."""
    variances, axes = np.linalg.eigh(C)
    return (axes * variances**-0.5) @ axes.T


def beta_mean(a, b, flips):
    """The posterior mean of a coin's bias under a Beta(a, b) prior."""
    return (np.sum(flips) + a) / (len(flips) + a + b)
