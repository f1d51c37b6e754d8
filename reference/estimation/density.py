r"""Density estimation.

Concentration. (This setting is reconstructed: the sheet cites a theorem of the class notes.) A
kernel estimate with bandwidth h, at one point in d dimensions, is the average of n independent
terms. Each term lies in [0, B/h**d] and has a variance of at most V/h**d. By Bernstein's
inequality, the chance that the estimate is more than eps from its mean is of order
exp(-c*n*h**d*eps**2). The bias of the estimate is of order h**s.

Cross-validation. From the points $x_1, ..., x_n$ on the line we estimate a density f. Its score is

    (integral of f(x)**2 over x) - 2/n * (sum over i of f_i(x_i)),

where the leave-one-out estimate f_i is made in the same way as f, from the n - 1 points other than
point i. A lower score is better. We score two estimates.

- The boxcar kernel is 1/2 on [-1, 1], both ends included. So f(x) is the number of points at a
  distance of at most h from x, divided by 2*n*h. We call its score CV(h).
- A histogram splits [0, 1] into D bins of equal width. Each bin includes its left end, and the
  last includes 1 as well. f(x) is D/n times the number of points in the bin of x.
"""

import numpy as np

hoeffding_bound = "2*exp(-2*n*h**(2*d)*eps**2/B**2)"
"""(1 point) Bound the chance that the kernel estimate is more than eps from its mean.

Give the two-sided bound of Hoeffding's inequality as it comes, without capping it at 1. A formula
in the integers `n` >= 1 and `d` >= 1, and in `h`, `eps` and `B`, all positive.
"""

hoeffding_rate = "s/(2*s + 2*d)"
"""(1 point) With the best h, that bound and the bias give an error of order n**(-r). What is r?

Ignore logarithmic factors. A formula in `s` > 0 and the integer `d` >= 1.
"""

why_bernstein = "a"
"""(1 point) Why does Bernstein's inequality give a better rate than Hoeffding's?

(a) It uses a term's variance, of order h**(-d), instead of its squared range, of order h**(-2*d).
(b) It does not need the terms to be independent.
(c) It bounds the bias as well.
(d) Hoeffding's inequality holds only for Gaussian terms.
"""


def boxcar_cv(x: np.ndarray, h: float) -> float:
    """(1.5 points) The score CV(h) of the boxcar estimate, exactly: do not integrate on a grid.

    `x` has shape `(n,)` with 2 <= n <= 200. Its points come in any order and may be tied. h > 0.
    """
    n = len(x)
    distances = np.abs(x[:, None] - x)
    # f is a sum of boxes, so the integral of its square adds up the overlaps of all pairs of them.
    overlaps = np.maximum(2 * h - distances, 0)
    integral = overlaps.sum() / (2 * n * h) ** 2
    neighbours = (distances <= h).sum(axis=1) - 1
    left_out = neighbours / (2 * (n - 1) * h)
    return float(integral - 2 * left_out.mean())


cv_limit = "(n + t)/(2*n**2) - t/(n*(n-1))"
"""(1.5 points) The limit of h*CV(h) as h falls to 0.

Where it is negative, ties make cross-validation choose h = 0. A formula in the integer `n` >= 2
and in `t`, the number of ordered pairs (i, j) of different indices with x_i = x_j. Two equal
points make two such pairs.
"""

fix = """
The score falls without bound because a point that is left out is still predicted by its copies, on
which the estimate puts a spike of height proportional to 1/h. So leave out all copies of a point
together: h*CV(h) then has a positive limit, and CV(h) grows as h falls to 0. If the ties come from
rounding, one can instead add noise as wide as the rounding, or keep h above that width.
"""
"""(0.5 points) In a few sentences, suggest a way to keep ties from driving h to 0."""

square_integral = "D/n**2*Sum(c[j]**2, (j, 1, D))"
"""(1 point) The integral over [0, 1] of the square of the histogram.

A formula in `D`, `n` >= 2 and the counts `c[j]` of the bins j = 1..D, which add up to n.
"""

loo_sum = "D/(n-1)*Sum(c[j]*(c[j]-1), (j, 1, D))"
"""(1 point) For the histogram, the sum of f_i(x_i) over all n points.

A formula in `D`, `n` >= 2 and the counts `c[j]` of the bins j = 1..D, which add up to n.
"""


def loo_densities(x: np.ndarray, D: int) -> np.ndarray:
    """(1 point) For the histogram, f_i(x_i) at each point in the order given, with shape `(n,)`.

    `x` has shape `(n,)` with n >= 2, and lies in [0, 1], both ends included. There are D >= 1 bins.
    """
    bins = np.minimum((x * D).astype(int), D - 1)
    others = np.bincount(bins)[bins] - 1
    return D * others / (len(x) - 1)


closed_form = """
J - 2/n*S
= D/n**2*Sum(c[j]**2, (j, 1, D)) - 2/n*D/(n-1)*Sum(c[j]*(c[j]-1), (j, 1, D))
= D/n**2*Sum(c[j]**2, (j, 1, D)) - 2*D/(n*(n-1))*(Sum(c[j]**2, (j, 1, D)) - Sum(c[j], (j, 1, D)))
= D/n**2*Sum(c[j]**2, (j, 1, D)) - 2*D/(n*(n-1))*(Sum(c[j]**2, (j, 1, D)) - n)
= 2*D/(n-1) - D*(n+1)/(n**2*(n-1))*Sum(c[j]**2, (j, 1, D))
= 2*D/(n-1) - D*(n+1)/(n-1)*Sum((c[j]/n)**2, (j, 1, D))
"""
"""(0.5 points) Derive a closed form for the score of the histogram, one step a line.

    Start: J - 2/n*S
    End:   2*D/(n-1) - D*(n+1)/(n-1)*Sum((c[j]/n)**2, (j, 1, D))

`J` stands for the integral in `square_integral` and `S` for the sum in `loo_sum`: write them out
in the counts. The variables are `D`, `n` >= 2 and the counts `c[j]` for j = 1..D, which add up
to n.
"""
