"""The posterior of a Gaussian's mean."""

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader import assert_close, formula, part
from grader.strategies import reals

MODEL = {
    "xbar": "real",
    "n": "integer [1, oo)",
    "mu0": "real",
    "sigma": "positive",
    "sigma0": "positive",
}

test_mean = formula("mean", MODEL, without=["Integral"])
test_variance = formula("variance", MODEL, without=["Integral"])

samples = st.integers(1, 7).flatmap(lambda n: reals(-9, 9, n))
means, deviations = reals(-9, 9), reals(0.2, 4)


@part("posterior", cases=20)
@given(x=samples, sigma=deviations, mu0=means, sigma0=deviations)
@example(x=np.array([2.0, -2.0]), sigma=2.0, mu0=3.0, sigma0=0.5)
@example(x=np.array([0.0, 0.0, 0.0]), sigma=3.0, mu0=-1.0, sigma0=3.0)
@example(x=np.array([0.31, 0.35, 0.31]), sigma=0.002, mu0=0.0, sigma0=0.003)
@example(x=np.array([480.0, 350.0, 910.0]), sigma=200.0, mu0=-70.0, sigma0=1000.0)
@example(x=np.linspace(-1, 6, 800), sigma=2.5, mu0=-4.0, sigma0=0.3)
def test_values(answer, reference, x, sigma, mu0, sigma0):
    """The mean and the variance are those of likelihood times prior, normalised."""
    assert_close(answer(x, sigma, mu0, sigma0), reference(x, sigma, mu0, sigma0))


@part("posterior", cases=4)
@given(sigma=deviations, mu0=means, sigma0=deviations)
def test_no_data(answer, sigma, mu0, sigma0):
    """With no observations, the posterior is the prior."""
    assert_close(answer(np.empty(0), sigma, mu0, sigma0), (mu0, sigma0**2))


@part("posterior", cases=3)
@given(x=samples, sigma=deviations, mu0=means, sigma0=deviations)
def test_narrow_densities(answer, reference, x, sigma, mu0, sigma0):
    """The posterior is right when both standard deviations are very small."""
    case = x, 1e-5 * sigma, mu0, 1e-5 * sigma0
    assert_close(answer(*case), reference(*case))


@part("posterior", cases=4)
@given(first=samples, second=samples, sigma=deviations, mu0=means, sigma0=deviations)
def test_two_batches(answer, reference, first, second, sigma, mu0, sigma0):
    """With the posterior after one batch as the prior for the next, both batches count in full."""
    mean, variance = reference(first, sigma, mu0, sigma0)
    both = np.concatenate([first, second])
    at_once = answer(both, sigma, mu0, sigma0)
    assert_close(answer(second, sigma, mean, variance**0.5), at_once, rtol=2e-6, atol=2e-9)
