"""Other answers to the problem on the central limit theorem."""

import statistics
from fractions import Fraction
from math import comb, factorial

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure
from numpy import ndarray as Array
from numpy.random import Generator

from grader import equivalent, right, wrong

Samples = dict[int, Array]
Table = list[tuple[float, ...]]


def distribution_function(n: int) -> tuple[Array, Array]:
    """Points y, and P(Y <= y) at each. Interpolation between them errs by less than 0.0005.

    Irwin and Hall's formula cancels badly for large n, where the normal limit is close enough.
    """
    limit = statistics.NormalDist(1 / 2, (12 * n) ** -0.5)
    y = np.linspace(max(0, 1 / 2 - 6 * limit.stdev), min(1, 1 / 2 + 6 * limit.stdev), 401)
    if n >= 100:
        return y, np.array([limit.cdf(point) for point in y])
    terms = ((-1) ** k * comb(n, k) * np.maximum(n * y - k, 0) ** n for k in range(n + 1))
    return y, np.sum(list(terms), axis=0) / factorial(n)


right("standardised", "(n*Y - n*mu)/sqrt(n*sigma^2)")
right("standardised", "(Y - mu)/(sigma/sqrt(n))")
wrong("standardised", "(Y - mu)/sigma", "sigma is the spread of one term. An average spreads less.")
wrong(
    "standardised",
    "(Y - mu)/(sigma**2/n)",
    "Dividing by a variance does not give variance 1. How does a factor change a variance?",
)
wrong(
    "standardised",
    "(Y - n*mu)/(sigma*sqrt(n))",
    "This would standardise the sum of the terms, but Y is their average.",
)

wrong("statement", "a", "The terms keep their distribution however many of them there are.")
wrong("statement", "b", "Along one sequence of draws, the standardised average never settles.")
wrong("statement", "d", "An average of bounded terms is bounded. Is a normal variable?")


@right("sample_means")
def one_row_at_a_time(n: int, reps: int, rng: Generator) -> list[float]:
    return [rng.uniform(0, 1, n).sum() / n for _ in range(reps)]


@right("sample_means")
def running_total(n: int, reps: int, rng: Generator) -> Array:
    total = np.zeros(reps)
    for _ in range(n):
        total += rng.random(reps, dtype=np.float32)
    return total / n


@wrong("sample_means", fails="test_distribution")
def from_the_limit(n: int, reps: int, rng: Generator) -> Array:
    """Average exactly n uniform draws for each value. The normal shape is only their limit."""
    return rng.normal(1 / 2, (12 * n) ** -0.5, reps)


@wrong("sample_means", fails="test_independence")
def fixed_seed(n: int, reps: int, rng: Generator) -> list[float]:
    """Each value needs fresh draws of its own, all taken from the `rng` that is passed in."""
    rng = np.random.default_rng(0)
    return [rng.random(n).mean() for _ in range(reps)]


@wrong("sample_means", fails="test_memory")
def all_at_once(n: int, reps: int, rng: Generator) -> Array:
    """All the draws together do not fit. How many of them do you need at any one time?"""
    return rng.random((reps, n)).mean(axis=1)


@right("histograms")
def densities_in_a_column(samples: Samples) -> Figure:
    figure = Figure()
    for axes, (_, values) in zip(figure.subplots(4), sorted(samples.items())):
        axes.hist(values, 30, density=True, rwidth=0.8)
        axes.axvline(0.5)
    return figure


@right("histograms")
def bars_in_a_row(samples: Samples) -> Figure:
    for place, n in enumerate(sorted(samples), start=1):
        counts, edges = np.histogram(samples[n], 30)
        plt.subplot(1, 4, place).bar(edges[:-1], counts, np.diff(edges), align="edge")
    return plt.gcf()


def _outlines(arrays: list[Array], bins: int | Array) -> Figure:
    figure = Figure()
    for axes, values in zip(figure.subplots(2, 2).flat, arrays):
        axes.hist(values, bins, histtype="step")
    return figure


@wrong("histograms")
def axes_in_given_order(samples: Samples) -> Figure:
    """A dict keeps the order in which it was filled, which need not be that of n."""
    return _outlines(list(samples.values()), 30)


@wrong("histograms")
def default_bins(samples: Samples) -> Figure:
    """Unless it is told otherwise, matplotlib uses 10 bins."""
    return _outlines([samples[n] for n in sorted(samples)], 10)


@wrong("histograms")
def shared_bins(samples: Samples) -> Figure:
    """Bins over all of [0, 1] hide the shape for large n. Let each array set its own range."""
    return _outlines([samples[n] for n in sorted(samples)], np.linspace(0, 1, 31))


right("mean_y", "a + 0.5(b - a)")
wrong("mean_y", "(b - a)/2", "This is half the width of the interval, wherever it lies.")
wrong("mean_y", "(a + b)/(2*n)", "You divide by n, but there are also n terms in the sum.")
wrong("mean_y", "1/2", "This holds for U(0, 1). The question is about any a and b.")

right("variance_y", "((a^2 + a b + b^2)/3 - (a + b)^2/4)/n")
wrong("variance_y", "(b - a)**2/12", "This is the variance of one term, not of the average.")
wrong(
    "variance_y",
    "(b - a)**2/(12*n**2)",
    "You have scaled the variance of one term. What is the variance of the sum of all n?",
)
wrong("variance_y", "(b - a)/sqrt(12*n)", "This is a standard deviation.")


@right("comparison")
def with_statistics(samples: Samples) -> list[list[float | Fraction]]:
    return [
        [n, statistics.fmean(y), statistics.pvariance(y), Fraction(1, 2), Fraction(1, 12 * n)]
        for n, y in sorted(samples.items())
    ]


@right("comparison")
def as_one_array(samples: Samples) -> Array:
    rows = [
        [n, y.mean(), (y**2).mean() - y.mean() ** 2, 0.5, 1 / 12 / n] for n, y in samples.items()
    ]
    return np.array(sorted(rows))


@wrong("comparison")
def unbiased_variance(samples: Samples) -> Table:
    """Here the sample variance divides by the number of values, not by one less."""
    return [(n, y.mean(), y.var(ddof=1), 0.5, 1 / (12 * n)) for n, y in sorted(samples.items())]


@wrong("comparison")
def rows_in_given_order(samples: Samples) -> Table:
    """A dict keeps the order in which it was filled, which need not be that of n."""
    return [(n, y.mean(), y.var(), 0.5, 1 / (12 * n)) for n, y in samples.items()]


@wrong("comparison")
def variance_of_one_term(samples: Samples) -> Table:
    """The last column is about the average Y, whose spread depends on n."""
    return [(n, y.mean(), y.var(), 0.5, 1 / 12) for n, y in sorted(samples.items())]


@wrong("comparison")
def reps_for_n(samples: Samples) -> Table:
    """The length of an array is the number of repetitions. The number of terms is its key."""
    return [(n, y.mean(), y.var(), 0.5, 1 / (12 * len(y))) for n, y in sorted(samples.items())]


BLOCKS = "The size of a block changes no draw, and it still fits in memory."
equivalent("sample_means", "rows = 1 +", "rows = 2 +", BLOCKS)
equivalent("sample_means", "100_000", "100001", BLOCKS)
STYLE = "The same four histograms are drawn in the same order."
equivalent("histograms", "subplots(2, 2", "subplots(3, 2", STYLE)
equivalent("histograms", "subplots(2, 2", "subplots(2, 3", STYLE)
equivalent("histograms", "0.35", "0.7", STYLE)
equivalent("histograms", "fill=True", "fill=False", STYLE)


@right("histograms")
def in_subfigures(samples: dict[int, np.ndarray]) -> Figure:
    figure = plt.figure()
    for subfigure, n in zip(np.asarray(figure.subfigures(2, 2)).flat, sorted(samples)):
        subfigure.subplots().hist(samples[n], 30)
    return figure
