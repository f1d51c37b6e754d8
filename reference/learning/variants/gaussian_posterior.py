"""Other answers on the posterior of a Gaussian's mean."""

import numpy as np

from grader import right, wrong

right("mean", "(n xbar/sigma^2 + mu0/sigma0^2)/(n/sigma^2 + 1/sigma0^2)")
right("mean", "mu0 + sigma0**2/(sigma0**2 + sigma**2/n)*(xbar - mu0)")
wrong(
    "mean",
    "(sigma0**2*xbar + sigma**2*mu0)/(sigma0**2 + sigma**2)",
    "This treats the sample mean as a single observation. How precise is a mean of n?",
)
wrong(
    "mean",
    "(sigma**2*xbar + n*sigma0**2*mu0)/(n*sigma0**2 + sigma**2)",
    "The weights are the wrong way round. Where should the mean go as n grows?",
)
wrong(
    "mean",
    "n*sigma0**2*xbar/(n*sigma0**2 + sigma**2)",
    "This holds only for a prior that is centred on 0.",
)
wrong(
    "mean",
    "(n*sigma0*xbar + sigma*mu0)/(n*sigma0 + sigma)",
    "sigma and sigma0 are standard deviations, not variances.",
)

right("variance", "1/(n/sigma^2 + 1/sigma0^2)")
right("variance", "sigma0**2*(1 - sigma0**2/(sigma0**2 + sigma**2/n))")
wrong(
    "variance",
    "n/sigma**2 + 1/sigma0**2",
    "This is a precision. More data should make a variance smaller.",
)
wrong(
    "variance",
    "sigma**2*sigma0**2/(sigma0**2 + sigma**2)",
    "This is the variance after a single observation.",
)
wrong(
    "variance",
    "sigma**2*sigma0**2/(sigma0**2 + n*sigma**2)",
    "n is on the wrong term. With a very wide prior, the data alone should set the variance.",
)


@right("posterior")
def one_at_a_time(x: np.ndarray, sigma: float, mu0: float, sigma0: float) -> list[float]:
    mean, variance = mu0, sigma0**2
    for value in x:
        gain = variance / (variance + sigma**2)
        mean, variance = mean + gain * (value - mean), (1 - gain) * variance
    return [mean, variance]


@wrong("posterior")
def deviation(x: np.ndarray, sigma: float, mu0: float, sigma0: float) -> tuple[float, float]:
    """Your second value is a standard deviation. The question asks for the variance."""
    mean, variance = one_at_a_time(x, sigma, mu0, sigma0)
    return mean, variance**0.5


@wrong("posterior")
def as_variances(x: np.ndarray, sigma: float, mu0: float, sigma0: float) -> list[float]:
    """sigma and sigma0 are standard deviations, and you use them as variances."""
    return one_at_a_time(x, sigma**0.5, mu0, sigma0**0.5)


@wrong("posterior")
def mean_of_nothing(x: np.ndarray, sigma: float, mu0: float, sigma0: float) -> tuple[float, float]:
    """An empty sample has no mean, and 0 times NaN is NaN. What do you know before any data?"""
    precision = len(x) / sigma**2 + 1 / sigma0**2
    return (len(x) * np.mean(x) / sigma**2 + mu0 / sigma0**2) / precision, 1 / precision


@wrong("posterior")
def next_observation(x: np.ndarray, sigma: float, mu0: float, sigma0: float) -> tuple[float, float]:
    """This is the variance of the next observation. The question is about mu itself."""
    mean, variance = one_at_a_time(x, sigma, mu0, sigma0)
    return mean, variance + sigma**2


@wrong("posterior", fails="test_narrow_densities")
def padded(x: np.ndarray, sigma: float, mu0: float, sigma0: float) -> list[float]:
    """Do you add a little to a variance, or keep it above some small number? Both standard
    deviations are positive, so no division needs protection.
    """
    return one_at_a_time(x, np.hypot(sigma, 1e-6), mu0, np.hypot(sigma0, 1e-6))
