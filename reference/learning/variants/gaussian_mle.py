"""Other answers on maximum likelihood for a Gaussian."""

import math

import numpy as np

from grader import right, wrong

right("likelihood", "(2 pi sigma^2)^(-n/2) * exp(-Sum((x[k] - mu)^2, (k, 1, n))/(2 sigma^2))")
right("likelihood", "Product(exp(-((x[j] - mu)/sigma)**2/2), (j, 1, n))/(sigma*sqrt(2*pi))**n")
wrong(
    "likelihood",
    "Sum(exp(-(x[i] - mu)**2/(2*sigma**2))/sqrt(2*pi*sigma**2), (i, 1, n))",
    "You add the densities. How do those of independent observations combine?",
)
wrong(
    "likelihood",
    "exp(-Sum((x[i] - mu)**2, (i, 1, n))/(2*sigma**2))/sqrt(2*pi*sigma**2)",
    "The normalising constant appears only once, but each observation brings its own.",
)
wrong(
    "likelihood",
    "Product(exp(-(x[i] - mu)**2/(2*sigma**2))/sigma, (i, 1, n))",
    "This is proportional to the likelihood. The question asks for the constant factors too.",
)

right("log_likelihood", "Sum(-log(sigma) - log(2*pi)/2 - ((x[i] - mu)/sigma)**2/2, (i, 1, n))")
right(
    "log_likelihood",
    "-n ln(sigma sqrt(2 pi)) - (Sum(x[k]^2 - 2 mu x[k], (k, 1, n)) + n mu^2)/(2 sigma^2)",
)
wrong(
    "log_likelihood",
    "-n*log(sigma) - Sum((x[i] - mu)**2, (i, 1, n))/(2*sigma**2)",
    "A constant term is missing. It does not move the maximum, but the question asks for it.",
)
wrong(
    "log_likelihood",
    "-log(2*pi*sigma**2)/2 - Sum((x[i] - mu)**2, (i, 1, n))/(2*sigma**2)",
    "The normalising constant appears only once, but each observation brings its own.",
)
wrong(
    "log_likelihood",
    "-n/2*log(2*pi*sigma) - Sum((x[i] - mu)**2, (i, 1, n))/(2*sigma**2)",
    "Look again at what stands under the root in the density: sigma is not the variance.",
)

right("score_mu", "(Sum(x[k], (k, 1, n)) - n*mu)/sigma^2")
wrong(
    "score_mu",
    "Sum(mu - x[i], (i, 1, n))/sigma**2",
    "Check the sign. If all the data lie above mu, should raising mu raise the likelihood?",
)
wrong(
    "score_mu",
    "Sum(x[i] - mu, (i, 1, n))/(2*sigma**2)",
    "Differentiating a square brings down a factor.",
)
wrong(
    "score_mu",
    "(Sum(x[i], (i, 1, n)) - mu)/sigma**2",
    "mu occurs in every term of the sum. Count it as often when you take it outside.",
)

right("score_sigma", "Sum(((x[i] - mu)/sigma)^2 - 1, (i, 1, n))/sigma")
wrong(
    "score_sigma",
    "-n/(2*sigma**2) + Sum((x[i] - mu)**2, (i, 1, n))/(2*sigma**4)",
    "This is the derivative with respect to the variance. The question asks for that in sigma.",
)
wrong(
    "score_sigma",
    "-n/sigma - Sum((x[i] - mu)**2, (i, 1, n))/sigma**3",
    "Yours is always negative, so it has no zero. Check the sign when you differentiate 1/sigma^2.",
)
wrong(
    "score_sigma",
    "Sum((x[i] - mu)**2, (i, 1, n))/sigma**3",
    "The normalising constant depends on sigma too.",
)


@right("fit")
def running_moments(x: np.ndarray) -> list[float]:
    mean = squares = 0.0
    for seen, value in enumerate(x.tolist(), 1):
        step = value - mean
        mean += step / seen
        squares += step * (value - mean)
    return [mean, math.sqrt(squares / len(x))]


@right("fit")
def from_differences(x: np.ndarray) -> np.ndarray:
    return np.array([math.fsum(x), np.linalg.norm(x[:, None] - x) / math.sqrt(2)]) / len(x)


@wrong("fit")
def unbiased(x: np.ndarray) -> tuple[float, float]:
    """This rests on the unbiased estimate of the variance. Set your `score_sigma` to zero and see
    which divisor maximises the likelihood.
    """
    return x.mean(), x.std(ddof=1)


@wrong("fit")
def variance(x: np.ndarray) -> tuple[float, float]:
    """Your second value is a variance, but sigma is a standard deviation."""
    return x.mean(), x.var()


@wrong("fit", fails="test_large_mean")
def one_pass(x: np.ndarray) -> tuple[float, float]:
    """The difference of two huge and nearly equal numbers has no correct digits left. Can you
    subtract while the numbers are still small?
    """
    return x.mean(), np.sqrt(np.mean(x**2) - x.mean() ** 2)


@wrong("fit", fails="test_tiny_spread")
def floored(x: np.ndarray) -> tuple[float, float]:
    """Do you keep sigma above some small number? The data are not all equal, so it is never 0."""
    return x.mean(), max(x.std(), 1e-6)
