"""Checks of the problem on estimating a covariance matrix."""

import math

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader import (
    assert_close,
    assert_distribution,
    assert_independent,
    assert_mean,
    formula,
    large,
    part,
    text,
)
from grader.strategies import random_covariance, reals, seeded


def normal(sigma):
    """The distribution function, from a table that is right to 1e-5."""
    z = np.linspace(-6, 6, 1201)
    table = [math.erfc(-value / math.sqrt(2)) / 2 for value in z]
    return lambda x: np.interp(x / sigma, z, table)


def noise_in(X, a):
    return X - a * np.column_stack([np.zeros(len(X)), X[:, :-1]])


@part("simulate")
@given(process=st.sampled_from([(0.0, 2.0), (0.5, 0.1), (0.95, 0.1), (1.0, 0.6)]))
def test_steps(answer, process):
    """From X_0 = 0, each step multiplies by `a` and adds fresh normal noise."""
    a, sigma = process
    X = answer(a, sigma, 8000, 3)
    noise = noise_in(X, a)
    for t, column in enumerate(noise.T):
        what = f"values of X_{t + 1} - a * X_{t}"
        assert_distribution(column, normal(sigma), what=what)
        if t:
            assert_independent(X[:, t - 1], column, what=f"the values of X_{t} and the {what}")
    assert_independent(noise[0::2], noise[1::2], what="neighbouring trajectories")
    # Normal noise fails this with probability 2 * (1 - 0.0013)**24000 < 1e-13.
    assert min(noise.max(), -noise.min()) > 3.001 * sigma, "The tails of the noise are cut off."


@part("simulate")
@given(setting=st.sampled_from([(0.95, 200, 100), (0.1, 100, 100), (1.0, 2, 300)]))
def test_long_trajectories(answer, setting):
    """The noise is normal and independent across all steps of all trajectories."""
    a, n, T = setting
    noise = noise_in(answer(a, 0.1, n, T), a)
    assert_distribution(noise, normal(0.1), what="noise terms")
    tail = 2 * normal(1)(-2)
    assert_mean(abs(noise) > 0.2, tail, 0, 1, what="indicators of noise beyond 2 * sigma")
    for axis, what in enumerate(["sums of one step's noise", "sums of one trajectory's noise"]):
        assert_distribution(noise.sum(axis), normal(0.1 * math.sqrt(noise.shape[axis])), what=what)
    assert len(np.unique(abs(noise).round(12))) > 0.9 * noise.size, "The noise repeats itself."


@part("simulate")
@given(shape=st.sampled_from([(1, 1), (1, 4), (3, 1)]))
def test_fresh_draws(answer, shape):
    """Another generator gives other trajectories, however few and short they are."""
    first, second = answer(0.5, 1.0, *shape), answer(0.5, 1.0, *shape)
    assert (first != second).all(), "Two calls with different generators gave the same values."


def data(rng, n, T, scale=1):
    """Rows whose columns have different means and variances, and correlations of both signs."""
    X = rng.normal(size=(n, T)) @ rng.uniform(-1, 1, (T, T)) + rng.uniform(-2, 2, T)
    return (scale * X.round(2)).round(4)


def lasso_problem(rng):
    """Data, and `lam` as a share of their mean variance."""
    T = rng.integers(2, 7)
    X = data(rng, rng.integers(3, 12), T, rng.choice([0.1, 1, 3]))
    return X, float(rng.choice([0.02, 0.1, 0.3]))


def assert_optimal(answer, S, lam):
    W, T = answer(S, lam), len(S)
    assert np.isfinite(W).all(), "W holds NaN or infinity."
    assert abs(W - W.T).max() <= 1e-6 * abs(W).max(), "W is not symmetric."
    assert np.linalg.eigvalsh(W).min() > 0, "W is not positive definite."
    distance = abs(W - S).max() / lam
    assert distance <= 1.01, f"An entry of W - S has {distance:.4g} times the size of lam."
    P = np.linalg.inv(W)
    total = np.sum(S * P + lam * abs(P))
    assert_close(total, T, rtol=0.001, what="the value of trace(S @ P) + penalty")


PAIR = np.array([[2.0, -1.0], [-1.0, 3.0]])
TRIPLE = np.array([[2.0, 1.4, 0.9], [1.4, 1.5, 1.3], [0.9, 1.3, 1.8]])


@part("glasso")
@given(problem=st.sampled_from([(PAIR, 0.4), (TRIPLE, 0.25), (TRIPLE, 3.0)]))
def test_small_matrices(answer, problem):
    """W meets the conditions for a minimum, with the diagonal penalised like the rest."""
    assert_optimal(answer, *problem)


@part("glasso", cases=10, seconds=20)
@given(problem=seeded(lasso_problem))
@example(problem=(data(np.random.default_rng(0), 3, 6), 0.0101))
@example(problem=(data(np.random.default_rng(1), 10, 20, 0.1), 0.05))
def test_any_matrix(answer, reference, problem):
    """W meets the conditions on any scale, and when S is singular."""
    assert_optimal(answer, *reference.lasso_arguments(*problem))


@part("glasso", seconds=90)
def test_size_of_the_experiment(answer, reference):
    """W meets the conditions at T = 100, for the strongly correlated process with a = 0.95."""
    assert_optimal(answer, *reference.experiment_arguments(0.95, 0.0101))


def data_and_M(rng):
    return data(rng, rng.integers(2, 10), rng.integers(2, 7)), round(rng.uniform(0.1, 2), 2)


@part("threshold", cases=60)
@given(sample=seeded(data_and_M))
@example(sample=(np.array([[1.0, 2.0], [1.1, -1.0]]), 0.0))
@example(sample=(np.array([[1.0, 2.0], [1.5, -1.0], [0.2, 0.4]]), 10.0))
@example(sample=(data(np.random.default_rng(0), 60, 25, 0.1), 0.05))
def test_threshold(answer, reference, sample):
    """Small entries off the diagonal become 0, and the rest is the sample covariance."""
    assert_close(answer(*sample), reference(*sample))


def gaussian(rng, negative=0):
    """Arguments in which so many eigenvalues of `Sigma` are negative."""
    T = rng.integers(1 + negative, 6)
    Sigma = random_covariance(rng, T)
    if negative:
        values, vectors = np.linalg.eigh(Sigma)
        values[:negative] = rng.uniform(-0.5, -0.1, negative)
        Sigma = (vectors * values) @ vectors.T
        Sigma = ((Sigma + Sigma.T) / 2).round(2)
    return Sigma, rng.uniform(-2, 2, T).round(1), data(rng, rng.integers(1, 6), T)


ROWS = np.array([[1.0, 0.5], [-2.0, 1.5]])
# As thresholding leaves it: the determinant is positive, and no correlation exceeds 1.
BAND = np.eye(6) + 0.9 * np.eye(6, k=1) + 0.9 * np.eye(6, k=-1)


@part("heldout_loglik", cases=25)
@given(arguments=seeded(gaussian))
@example(arguments=(PAIR, np.array([0.5, -1.0]), ROWS[:1]))
@example(arguments=(PAIR, np.array([0.5, -1.0]), 100 * ROWS))
@example(arguments=(PAIR / 1e7, np.array([0.0005, -0.001]), ROWS / 1000))
def test_log_likelihood(answer, reference, arguments):
    """The result is the total log-density, even where a density is too small for a float."""
    assert_close(answer(*arguments), reference(*arguments))


@part("heldout_loglik", cases=12)
@given(arguments=seeded(lambda rng: gaussian(rng, rng.integers(1, 3))))
@example(arguments=(-PAIR, np.zeros(2), ROWS))
@example(arguments=(np.diag([1.0, 0.0]), np.zeros(2), ROWS))
@example(arguments=(np.array([[0.01, 0.010001], [0.010001, 0.01]]), np.zeros(2), ROWS))
@example(arguments=(np.array([[1.0, 2, 2], [2, 1, 2], [2, 2, 1]]), np.zeros(3), np.ones((2, 3))))
@example(arguments=(BAND, np.zeros(6), np.ones((1, 6))))
def test_not_positive_definite(answer, arguments):
    """A matrix that is not positive definite scores minus infinity."""
    assert_close(answer(*arguments), -math.inf)


def banded(T, variance):
    return variance * (np.eye(T) + 0.3 * np.eye(T, k=1) + 0.3 * np.eye(T, k=-1))


def scatter(shape, variance):
    return np.random.default_rng(0).normal(0, variance**0.5, shape)


@part("heldout_loglik")
@given(variance=st.sampled_from([0.01, 100.0]))
def test_many_dimensions(answer, reference, variance):
    """The result is right at T = 200, where a determinant underflows or overflows."""
    Sigma = large(banded, 200, variance)
    mean, X = large(scatter, 200, variance), large(scatter, (3, 200), 2 * variance)
    assert_close(answer(Sigma, mean, X), reference(Sigma, mean, X))


def split(rng, values):
    """Few training rows, test rows from the same distribution, and a grid in any order."""
    T = rng.integers(2, 5)
    n, scale = T + rng.integers(1, 4), rng.choice([0.1, 1])
    X = data(rng, n + rng.integers(2, 7), T, scale)
    return X[:n], X[n:], (scale**2 * rng.choice(values, 4, replace=False)).round(6).tolist()


def written_out(train, test, grid):
    return np.array(train, dtype=float), np.array(test, dtype=float), list(map(float, grid))


def assert_winner(answer, reference, method, train, test, grid):
    if reference.has_clear_winner(method, train, test, grid):
        assert_close(answer(method, train, test, grid), reference(method, train, test, grid))


@part("tune", cases=30)
@given(case=seeded(lambda rng: split(rng, [0, 0.1, 0.2, 0.4, 0.7, 1, 1.5, 2.5, 20])))
@example(
    case=written_out(
        [[-2, 0, -3], [1, 2, 1], [-1, -4, -4], [1, -1, 1]],
        [[1, -3, -3], [2, -2, 1]],
        [3, 6, 2, 20, 9],
    )
)
@example(
    case=written_out(
        [[2, 3, 2], [-1, 1, -3], [3, 0, -1], [-2, -2, -4]],
        [[2, 2, 1], [-3, -3, 2]],
        [6, 4, 2, 1, 3],
    )
)
def test_tuning_the_threshold(answer, reference, case):
    """M has the highest held-out score, and is the earliest in the grid on a tie."""
    assert_winner(answer, reference, "threshold", *case)


@part("tune", cases=6, seconds=30)
@given(case=seeded(lambda rng: split(rng, [0.04, 0.15, 0.5, 2, 8])))
@example(case=written_out([[0, 2], [-1, 3]], [[0, 3], [1, 1], [0, 2]], [2, 0.2, 1]))
@example(case=written_out([[5, 3], [0, 1], [-1, 4]], [[-3, 0], [0, -1], [-1, 4]], [2, 16, 8]))
def test_tuning_the_lasso(answer, reference, case):
    """lam has the highest held-out score."""
    assert_winner(answer, reference, "glasso", *case)


PROCESS = {"a": "(0, 1)", "sigma": "positive"}
test_stationary_cov = formula("stationary_cov", {**PROCESS, "lag": "integer [0, oo)"}, closed=True)
test_exact_cov = formula(
    "exact_cov", {**PROCESS, "s": "integer [1, oo)", "t": "integer [s, oo)"}, closed=True
)

estimates = seeded(lambda rng: random_covariance(rng, rng.integers(1, 6)))


@part("frobenius_errors", cases=20)
@given(Sigma_hat=estimates, a=reals(0.05, 0.95), sigma=reals(0.3, 2))
@example(Sigma_hat=PAIR, a=0.0, sigma=0.5)
@example(Sigma_hat=PAIR, a=0.9999, sigma=0.5)
def test_errors(answer, reference, Sigma_hat, a, sigma):
    """Both distances are right for 0 <= a < 1."""
    assert_close(answer(Sigma_hat, a, sigma), reference(Sigma_hat, a, sigma))


@part("frobenius_errors", cases=6)
@given(Sigma_hat=estimates, sigma=reals(0.3, 2))
@example(Sigma_hat=PAIR, sigma=0.5)
def test_random_walk(answer, reference, Sigma_hat, sigma):
    """At a = 1 the first distance still exists, and the second is NaN."""
    assert_close(answer(Sigma_hat, 1.0, sigma), reference(Sigma_hat, 1.0, sigma))


@part("frobenius_errors")
@given(a=st.sampled_from([0.1, 0.5, 0.95]))
def test_errors_in_the_experiment(answer, reference, a):
    """Both distances are right at T = 100 and sigma = 0.1."""
    Sigma_hat = large(banded, 100, 0.01)
    assert_close(answer(Sigma_hat, a, 0.1), reference(Sigma_hat, a, 0.1))


test_findings = text("findings")
