"""Checks of the problem on density estimation."""

import numpy as np
from hypothesis import example, given

from grader import assert_close, choice, derivation, formula, part, text
from grader.strategies import seeded

COUNT = "integer [1, oo)"
test_hoeffding_bound = formula(
    "hoeffding_bound", {"n": COUNT, "d": COUNT, "h": "positive", "eps": "positive", "B": "positive"}
)
test_hoeffding_rate = formula("hoeffding_rate", {"s": "positive", "d": COUNT})
test_why_bernstein = choice("why_bernstein")


def scattered(rng):
    """The bandwidth has one more digit than the points, so no two of them are h apart."""
    x = rng.uniform(-2, 2, rng.integers(2, 8)).round(2)
    return x, round(rng.integers(5, 200) / 100 + 0.003, 3)


def on_a_grid(rng):
    """Quarters are exact in binary, so a distance of h does not depend on rounding."""
    return rng.integers(-4, 5, rng.integers(2, 8)) / 4, float(rng.integers(1, 5) / 4)


@part("boxcar_cv", cases=25)
@given(sample=seeded(scattered))
@example(sample=(np.array([0.3, -0.4]), 0.1))
@example(sample=(np.array([0.3, -0.4, 0.9]), 25.0))
@example(sample=(np.array([5.0, 0.00013, 0.0, 0.00031]), 0.000173))
@example(sample=(np.random.default_rng(0).normal(size=200).round(3), 0.2137))
def test_score(answer, reference, sample):
    """The score is exact, for points in any order and any bandwidth."""
    assert_close(answer(*sample), reference(*sample))


@part("boxcar_cv", cases=25)
@given(sample=seeded(on_a_grid))
@example(sample=(np.array([0.0, 0.5]), 0.5))
@example(sample=(np.array([1.0, 1.0]), 0.25))
@example(sample=(np.array([0.7, 0.2, 0.7, 0.7]), 0.00001))
def test_ties_and_ends(answer, reference, sample):
    """The score is right when points are tied, or exactly h apart."""
    assert_close(answer(*sample), reference(*sample))


test_cv_limit = formula("cv_limit", {"n": "integer [2, oo)", "t": "integer [0, n*(n-1)]"})
test_fix = text("fix")

COUNTS = {"n": "integer [2, oo)", "D": COUNT, "c": "counts D summing to n"}
test_square_integral = formula("square_integral", COUNTS)
test_loo_sum = formula("loo_sum", COUNTS)


def inside_bins(rng):
    D, n = int(rng.integers(1, 8)), rng.integers(2, 11)
    return ((rng.integers(0, D, n) + rng.uniform(0.02, 0.98, n)) / D).round(3), D


def on_edges(rng):
    """With a power of 2 for D, the edges are exact in binary."""
    D = int(2 ** rng.integers(0, 4))
    return rng.integers(0, 2 * D + 1, rng.integers(2, 11)) / (2 * D), D


@part("loo_densities", cases=25)
@given(sample=seeded(inside_bins))
@example(sample=(np.array([0.9, 0.2]), 1))
@example(sample=(np.array([0.312, 0.055, 0.318, 0.312]), 100))
@example(sample=(np.array([0.499999, 0.2, 0.500001, 0.1]), 2))
def test_left_out(answer, reference, sample):
    """Each point gets the height, at that point, of the histogram of the other points."""
    assert_close(answer(*sample), reference(*sample))


@part("loo_densities", cases=25)
@given(sample=seeded(on_edges))
@example(sample=(np.array([1.0, 0.8, 0.0]), 2))
@example(sample=(np.array([0.5, 0.25, 0.0, 0.75, 0.625]), 2))
def test_edges(answer, reference, sample):
    """A bin includes its left end, and the last bin also includes 1."""
    assert_close(answer(*sample), reference(*sample))


test_closed_form = derivation(
    "closed_form",
    "J - 2/n*S",
    "2*D/(n-1) - D*(n+1)/(n-1)*Sum((c[j]/n)**2, (j, 1, D))",
    {**COUNTS, "J": "= square_integral", "S": "= loo_sum"},
    uses=["square_integral", "loo_sum"],
)
