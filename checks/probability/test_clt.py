from functools import partial

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader import assert_close, assert_distribution, assert_independent, choice, formula, part
from grader.strategies import seeded

SIZES = [(1, 5000), (2, 40_000), (3, 5000), (12, 2000), (100, 2003), (12_345, 101)]
"""Pairs (n, reps). Only small n tells real averages from values that merely look like them."""


def averages(rng, n, size):
    """Made-up values of Y, which lie closer together the larger n is."""
    return 0.5 + rng.uniform(-0.4, 0.4, size) / n**0.5


def assert_averages(draws, table):
    """The draws are separate values with the distribution function that the table gives."""
    assert 0 <= draws.min() <= draws.max() <= 1, "An average of these draws cannot leave [0, 1]."
    cdf = partial(np.interp, xp=table[0], fp=table[1])
    assert_distribution(draws, cdf, "averages")
    # Folding the interval in two doubles the gap that a wrong shape or spread leaves.
    assert_distribution(
        abs(draws - 0.5), lambda d: cdf(0.5 + d) - cdf(0.5 - d), "distances from 0.5"
    )
    assert len(np.unique(draws)) > 0.9 * len(draws), "The same values come back again and again."


def shows_histogram(bars, values):
    """Whether each bar stands within its bin and over its middle, at the count or the density."""
    counts, edges = np.histogram(values, 30)
    width = edges[1] - edges[0]
    return (
        len(bars.height) == 30
        and (bars.left > edges[:-1] - width / 100).all()
        and (bars.right < edges[1:] + width / 100).all()
        and (abs(bars.centre - edges[:-1] - width / 2) < (bars.right - bars.left) * 0.51).all()
        and any(
            np.allclose(bars.height, counts / scale, rtol=1e-6)
            for scale in (1, len(values) * width)
        )
    )


@st.composite
def tables(draw):
    sizes = st.sampled_from([2, 1, 30, 5, 100, 1000, 10_000, 100_000])
    ns = draw(st.lists(sizes, min_size=1, max_size=6, unique=True))
    return draw(seeded(lambda rng: {n: averages(rng, n, rng.integers(3, 7)).round(6) for n in ns}))


test_standardised = formula(
    "standardised", {"Y": "real", "mu": "real", "sigma": "positive", "n": "integer [1, oo)"}
)
test_statement = choice("statement")


@part("sample_means", seconds=20)
@given(n=st.sampled_from([3, 1]), reps=st.sampled_from([5, 1]))
@example(n=150_000, reps=2)
def test_shape(answer, n, reps):
    """There is one average for each repetition."""
    assert answer(n, reps).shape == (reps,), f"The shape should be ({reps},)."


@part("sample_means", seconds=20)
@given(size=st.sampled_from(SIZES))
def test_distribution(answer, reference, size):
    """The values are distributed as averages of n uniform draws, for small n too."""
    n, reps = size
    assert_averages(answer(n, reps), reference.distribution_function(n))


@part("sample_means", seconds=20)
@given(n=st.sampled_from([2, 25]))
def test_independence(answer, n):
    """The values are independent of each other, and of those from another generator."""
    draws = answer(n, 4000)
    assert_independent(draws[0::2], draws[1::2], "neighbouring values")
    assert_independent(draws[:2000], draws[2000:], "the two halves of the result")
    assert_independent(draws, answer(n, 4000), "the results of two calls")


@part("sample_means", share=0.5, megabytes=200, seconds=300)
def test_memory(answer, reference):
    """A thousand averages of 100000 draws each need less than 200 MB."""
    assert_averages(answer(100_000, 1000), reference.distribution_function(100_000))


@part("histograms")
@given(ns=st.sampled_from([(1000, 100_000, 100, 10_000), (30, 101, 100, 2)]))
def test_histograms(answer, ns):
    """Four axes show the four histograms in increasing order of n, with 30 bins each."""
    rng = np.random.default_rng(0)
    samples = {n: averages(rng, n, size) for n, size in zip(ns, (50, 60, 70, 80))}
    panels = answer(samples).panels
    assert len(panels) == 4, f"There are data on {len(panels)} axes, not on 4."
    for place, (panel, n) in enumerate(zip(panels, sorted(samples)), start=1):
        assert any(shows_histogram(bars, samples[n]) for bars in panel.bars), (
            f"Axes {place} of 4 should show the values for n = {n} in 30 equal bins from the "
            "smallest to the largest, as counts or as a density."
        )


UNIFORM_TERMS = {"a": "real", "b": "(a, oo)", "n": "integer [1, oo)"}
test_mean_y = formula("mean_y", UNIFORM_TERMS)
test_variance_y = formula("variance_y", UNIFORM_TERMS)


@part("comparison", cases=20)
@given(samples=tables())
@example(samples={100_000: np.array([0.4991, 0.5013, 0.5002]), 20: np.array([0.41, 0.56])})
def test_comparison(answer, reference, samples):
    """The rows are in increasing order of n, and every entry is right, however small."""
    rows = answer(samples)
    assert_close([row[0] for row in rows], sorted(samples), what="the first column")
    assert_close(rows, reference(samples), atol=0)
