"""Maximum likelihood for a Gaussian."""

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader import assert_close, formula, part
from grader.strategies import reals

MODEL = {"n": "integer [1, oo)", "x": "real n", "mu": "real", "sigma": "positive"}

test_likelihood = formula("likelihood", MODEL)
test_log_likelihood = formula("log_likelihood", MODEL)
test_score_mu = formula("score_mu", MODEL, without=["Derivative"])
test_score_sigma = formula("score_sigma", MODEL, without=["Derivative"])

samples = st.integers(2, 8).flatmap(lambda n: reals(-9, 9, n)).filter(lambda x: np.ptp(x) > 0.5)


@part("fit", cases=20)
@given(x=samples)
@example(x=np.array([1.0, 4.0]))
@example(x=np.array([2.0, 0.0, 2.0, 2.0, -1.0]))
@example(x=np.array([-3.0, 3.0]))
@example(x=np.linspace(1, 3, 300) ** 2)
def test_estimates(answer, reference, x):
    """The estimates are the mean and the standard deviation under which the data are likeliest."""
    assert_close(answer(x), reference(x))


@part("fit", cases=5)
@given(x=samples)
def test_change_of_units(answer, x):
    """Multiplying the data by a constant multiplies mu by it, and sigma by its absolute value."""
    mu, sigma = answer(x)
    for factor in (-1e-5, 1e3):
        scaled = np.divide(answer(factor * x), (factor, abs(factor)))
        slack = 2e-9 / min(1, abs(factor))
        assert_close(scaled, (mu, sigma), 2e-6, slack, "the pair of estimates in the first units")


@part("fit", cases=3)
@given(x=samples)
def test_tiny_spread(answer, reference, x):
    """The estimates are right when the data lie very close together."""
    assert_close(answer(1e-8 * x), reference(1e-8 * x), atol=1e-9)


@part("fit", cases=8)
@given(x=samples, sign=st.sampled_from([1, -1]))
def test_large_mean(answer, reference, x, sign):
    """The estimates stay accurate when the mean is up to 1e8 times the spread."""
    far = x + sign * round(9e7 * np.std(x))
    assert_close(answer(far), reference(far))
