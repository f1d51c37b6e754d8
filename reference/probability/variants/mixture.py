"""Other answers to the problem on mixtures."""

from statistics import NormalDist

import numpy as np
from matplotlib.figure import Figure
from numpy import ndarray as Array

from grader import equivalent, right, wrong

from ..mixture import density

CASES = [(0.5, 3, 3), (0.5, 2, 2), (0.5, 2, 1), (0.1, 2, 2)]


def _case(xs: Array, alpha: float, first: float, second: float) -> Array:
    return density(xs, np.array([alpha, 1 - alpha]), np.array([0, 5]), np.array([first, second]))


def tabulated_density(alpha: float, first: float, second: float) -> tuple[Array, Array]:
    """Points and p(x), so close that interpolation errs by less than 0.03% of p(x)."""
    xs = np.linspace(-5, 10, 1501)
    return xs, _case(xs, alpha, first, second)


wrong("valid_because", "a", "A narrow density rises above 1, and a uniform one has jumps.")
wrong("valid_because", "c", "A mixture often has several modes, and is a density all the same.")
wrong("valid_because", "d", "Twice a density has both of these properties.")

right("mass", "1 - Sum(alpha[j]*(1 - c[j]), (j, 1, K))")
wrong("mass", "Sum(c[k], (k, 1, K))/K", "The components need not be equally likely.")
wrong("mass", "1", "That is the integral over the whole line. This one is over an interval.")
wrong("mass", "Sum(c[k], (k, 1, K))", "This can exceed 1. How much of p is each component?")

right("mean", "mu[1] + Sum(alpha[j]*(mu[j] - mu[1]), (j, 1, K))")
wrong("mean", "Sum(mu[k], (k, 1, K))/K", "The components need not be equally likely.")
wrong("mean", "Sum(alpha[k]*mu[k], (k, 1, K))/K", "The weights add up to 1 already.")

right(
    "variance",
    "Sum(alpha[k]*(sigma[k]^2 + (mu[k] - Sum(alpha[j]*mu[j], (j, 1, K)))^2), (k, 1, K))",
)
right(
    "variance",
    "Sum(alpha[k]*sigma[k]^2, (k, 1, K))"
    " + Sum(Sum(alpha[i]*alpha[j]*(mu[i] - mu[j])^2, (i, 1, K)), (j, 1, K))/2",
)
wrong(
    "variance",
    "Sum(alpha[k]*sigma[k]**2, (k, 1, K))",
    "This is the spread within the components. Imagine two narrow ones that lie far apart.",
)
wrong(
    "variance",
    "Sum(alpha[k]**2*sigma[k]**2, (k, 1, K))",
    "This is for a weighted sum of independent variables. A mixture picks one of them at random.",
)
wrong(
    "variance",
    "Sum(alpha[k]*(sigma[k]**2 + mu[k]**2), (k, 1, K))",
    "This is E[X²]: a variance is taken about the mean.",
)
wrong(
    "variance",
    "Sum(alpha[k]*(sigma[k] + mu[k]**2), (k, 1, K)) - Sum(alpha[k]*mu[k], (k, 1, K))**2",
    "sigma[k] is a standard deviation, not a variance.",
)


@right("density")
def point_by_point(xs: Array, weights: Array, means: Array, sds: Array) -> list[float]:
    return [sum(w * NormalDist(m, s).pdf(x) for w, m, s in zip(weights, means, sds)) for x in xs]


@wrong("density")
def sds_as_variances(xs: Array, weights: Array, means: Array, sds: Array) -> Array:
    """`sds` holds standard deviations, and you use them as variances."""
    return density(xs, weights, means, np.sqrt(sds))


@wrong("density")
def equal_weights(xs: Array, weights: Array, means: Array, sds: Array) -> Array:
    """The components need not be equally likely."""
    return density(xs, np.ones(len(means)) / len(means), means, sds)


@wrong("density")
def same_height_for_any_width(xs: Array, weights: Array, means: Array, sds: Array) -> Array:
    """A wider Gaussian must be lower, or its integral would not be 1."""
    return density(xs, weights * sds, means, sds)


@right("plot_cases")
def four_filled_panels() -> Figure:
    figure, xs = Figure(), np.arange(-5, 10, 0.1)
    for axes, case in zip(figure.subplots(2, 2).flat, reversed(CASES)):
        axes.fill_between(xs, _case(xs, *case))
        axes.plot(xs, case[0] * _case(xs, 1, *case[1:]), "--")
    return figure


def _curves(xs: Array, cases: list[tuple[float, int, int]]) -> Figure:
    figure = Figure()
    figure.subplots().plot(xs, np.transpose([_case(xs, *case) for case in cases]))
    return figure


@right("plot_cases")
def one_call_for_all() -> Figure:
    return _curves(np.linspace(-5, 10, 100), CASES)


@wrong("plot_cases")
def weights_swapped() -> Figure:
    """alpha_1 is the weight of the component with mean 0."""
    return _curves(np.linspace(-5, 10, 100), [(1 - a, s, t) for a, s, t in CASES])


@wrong("plot_cases")
def too_few_points() -> Figure:
    """Unless it is told otherwise, `np.linspace` gives 50 points."""
    return _curves(np.linspace(-5, 10), CASES)


@wrong("plot_cases")
def short_range() -> Figure:
    """The curves stop at the second mean, and should go on to x = 10."""
    return _curves(np.linspace(-5, 5, 100), CASES)


SYMMETRIC = "A Gaussian density depends only on the distance between x and the mean."
equivalent("_normal", "x - mu", "mu - x", SYMMETRIC)
equivalent("density", "xs[:, None], means", "means, xs[:, None]", SYMMETRIC)
equivalent("plot_cases", "_normal(x, 0,", "_normal(0, x,", SYMMETRIC)
equivalent("plot_cases", "_normal(x, 5,", "_normal(5, x,", SYMMETRIC)
equivalent("plot_cases", "-5, 10", "10, -5", "The same curves are drawn from right to left.")
equivalent("plot_cases", "301", "302", "Any number of points from 100 up is right.")
