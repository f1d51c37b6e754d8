"""Other answers to the problem on density estimation."""

from itertools import pairwise

import numpy as np

from grader import equivalent, right, wrong

from .. import density as model

right("hoeffding_bound", "2/exp(2*(n*eps)**2/(n*(B/h**d)**2))")
wrong(
    "hoeffding_bound",
    "exp(-2*n*h**(2*d)*eps**2/B**2)",
    "This bounds a deviation to one side. The estimate can be too high or too low.",
)
wrong(
    "hoeffding_bound",
    "2*exp(-2*n*h**d*eps**2/B**2)",
    "Hoeffding's inequality uses the whole length of a term's range. Follow h through it.",
)
wrong(
    "hoeffding_bound",
    "2*exp(-n*h**(2*d)*eps**2/(2*B**2))",
    "This is the bound for terms of either sign. These are never negative, so their range is less.",
)
wrong(
    "hoeffding_bound",
    "2*exp(-2*h**(2*d)*eps**2/(n*B**2))",
    "This is the bound for the sum of the terms. The estimate is their average.",
)

right("hoeffding_rate", "1/2 - d/(2*(s + d))")
wrong("hoeffding_rate", "s/(2*s + d)", "This is the rate from Bernstein's inequality.")
wrong("hoeffding_rate", "1/(2*s + 2*d)", "This is the rate of the best h. What is the error there?")
wrong("hoeffding_rate", "s/(s + d)", "This is the rate of the squared error.")

wrong("why_bernstein", "b", "Both inequalities are about sums of independent terms.")
wrong("why_bernstein", "c", "Both compare the estimate with its own mean, not with the truth.")
wrong("why_bernstein", "d", "Hoeffding's inequality is for bounded terms. Are Gaussians bounded?")


def _height(points: list[float], at: float, h: float) -> float:
    return sum(abs(point - at) <= h for point in points) / (2 * len(points) * h)


def _square_integral(x: np.ndarray, h: float) -> float:
    """The estimate is constant between the ends of its boxes."""
    points, ends = x.tolist(), sorted([*(x - h), *(x + h)])
    return sum((b - a) * _height(points, (a + b) / 2, h) ** 2 for a, b in pairwise(ends))


@right("boxcar_cv")
def piece_by_piece(x: np.ndarray, h: float) -> float:
    left_out = [_height(np.delete(x, i).tolist(), x[i], h) for i in range(len(x))]
    return _square_integral(x, h) - 2 * sum(left_out) / len(x)


def _score(x: np.ndarray, h: float, pairs: int, divisor: int) -> float:
    return _square_integral(x, h) - pairs / (len(x) * divisor * h)


@wrong("boxcar_cv")
def leaves_nothing_out(x: np.ndarray, h: float) -> float:
    """Each point counts as its own neighbour here. The estimate at point i is made without it."""
    return _score(x, h, np.sum(abs(x[:, None] - x) <= h), len(x))


@wrong("boxcar_cv")
def divides_by_n(x: np.ndarray, h: float) -> float:
    """A leave-one-out estimate is a density too. From how many points is it made?"""
    return _score(x, h, np.sum(abs(x[:, None] - x) <= h) - len(x), len(x))


@wrong("boxcar_cv")
def open_box(x: np.ndarray, h: float) -> float:
    """The box includes its ends, so a point exactly h away counts."""
    return _score(x, h, np.sum(abs(x[:, None] - x) < h) - len(x), len(x) - 1)


@wrong("boxcar_cv")
def leaves_out_copies(x: np.ndarray, h: float) -> float:
    """Only point i is left out. Other points with the same value stay in."""
    distances = abs(x[:, None] - x)
    return _score(x, h, np.sum((distances > 0) & (distances <= h)), len(x) - 1)


equivalent("boxcar_cv", "axis=1", "axis=0", "The matrix of distances is symmetric.")

right("cv_limit", "1/(2*n) - t*(n + 1)/(2*n**2*(n - 1))")
wrong(
    "cv_limit",
    "1/(2*n) - t/(n*(n-1))",
    "Ties change the integral too: the boxes of tied points overlap, however small h is.",
)
wrong(
    "cv_limit",
    "(n + 2*t)/(2*n**2) - 2*t/(n*(n-1))",
    "t counts ordered pairs, so it holds both (i, j) and (j, i) already.",
)
wrong(
    "cv_limit",
    "(n + t)/(2*n**2) - t/n**2",
    "From how many points is a leave-one-out estimate made?",
)

right("square_integral", "Sum((D*c[k]/n)**2/D, (k, 1, D))")
right("square_integral", "D*Sum(c[j]**2, (j, 1, D))/Sum(c[j], (j, 1, D))**2")
wrong(
    "square_integral",
    "D**2/n**2*Sum(c[j]**2, (j, 1, D))",
    "This adds up the squared heights. An integral also takes in the width of each bin.",
)
wrong(
    "square_integral",
    "Sum(c[j]**2, (j, 1, D))/(D*n**2)",
    "The height of a bin is not its share of the points: the histogram integrates to 1.",
)

right("loo_sum", "D*(Sum(c[k]**2, (k, 1, D)) - n)/(n - 1)")
wrong(
    "loo_sum",
    "D/n*Sum(c[j]*(c[j]-1), (j, 1, D))",
    "From how many points is a leave-one-out estimate made?",
)
wrong(
    "loo_sum",
    "D/(n-1)*Sum(c[j]**2, (j, 1, D))",
    "What happens to the count of a bin when one of its points is left out?",
)
wrong(
    "loo_sum",
    "D/(n-1)*Sum(c[j]-1, (j, 1, D))",
    "This has one term for each bin. The sum has one for each point.",
)


@right("loo_densities")
def refitted(x: np.ndarray, D: int) -> list[float]:
    heights = []
    for i in range(len(x)):
        rest, _ = np.histogram(np.delete(x, i), D, (0, 1), density=True)
        own_bin, _ = np.histogram(x[i], D, (0, 1))
        heights.append(rest @ own_bin)
    return heights


def _others_in(bins: np.ndarray) -> np.ndarray:
    return (bins[:, None] == bins).sum(axis=1) - 1


@wrong("loo_densities")
def over_n(x: np.ndarray, D: int) -> np.ndarray:
    """A leave-one-out estimate is a density too. From how many points is it made?"""
    return model.loo_densities(x, D) * (len(x) - 1) / len(x)


@wrong("loo_densities")
def full_histogram(x: np.ndarray, D: int) -> np.ndarray:
    """This is the histogram of all the points. Each point must be left out of its own estimate."""
    return (model.loo_densities(x, D) * (len(x) - 1) + D) / len(x)


@wrong("loo_densities")
def one_in_a_bin_of_its_own(x: np.ndarray, D: int) -> np.ndarray:
    """Which bin do you give to a point at exactly 1?"""
    return D * _others_in(np.floor(x * D)) / (len(x) - 1)


@wrong("loo_densities")
def closed_on_the_right(x: np.ndarray, D: int) -> np.ndarray:
    """A point on the edge between two bins belongs to the bin on its right."""
    return D * _others_in(np.maximum(np.ceil(x * D), 1)) / (len(x) - 1)


START = "J - 2/n*S"
END = "2*D/(n-1) - D*(n+1)/(n-1)*Sum((c[j]/n)**2, (j, 1, D))"
right(
    "closed_form",
    f"""
    {START}
    = D*Sum((c[j]/n)**2, (j, 1, D)) - 2/n*S
    = D*Sum((c[j]/n)**2, (j, 1, D)) - 2*D/(n*(n-1))*Sum(c[j]**2 - c[j], (j, 1, D))
    = Sum(D*c[j]**2/n**2 - 2*D*(c[j]**2 - c[j])/(n*(n-1)), (j, 1, D))
    = Sum(2*D*c[j]/(n*(n-1)) - D*(n+1)/(n-1)*(c[j]/n)**2, (j, 1, D))
    = 2*D/(n*(n-1))*Sum(c[j], (j, 1, D)) - D*(n+1)/(n-1)*Sum((c[j]/n)**2, (j, 1, D))
    = {END}
    """,
)
right(
    "closed_form",
    f"""
    {START}
    = J - 2*D/(n*(n-1))*Sum(c[k]*(c[k]-1), (k, 1, D))
    = J - 2*D/(n*(n-1))*Sum(c[k]**2, (k, 1, D)) + 2*D/(n*(n-1))*Sum(c[k], (k, 1, D))
    = J - 2*D/(n*(n-1))*Sum(c[k]**2, (k, 1, D)) + 2*D/(n-1)
    = J - 2*n/(n-1)*J + 2*D/(n-1)
    = 2*D/(n-1) - (n+1)/(n-1)*J
    = {END}
    """,
)
wrong(
    "closed_form",
    model.closed_form.replace("(j, 1, D)) - n)", "(j, 1, D)) - 1)"),
    "The counts add up to n, and their shares to 1.",
)
wrong("closed_form", f"{START}\n= {END}", "This restates the claim. Write out J and S first.")
wrong(
    "closed_form",
    f"{START}\n= {START} + 0\n= 2*({END})/2\n= {END}",
    "These lines only repeat the start and the end. Write out J and S first.",
)
