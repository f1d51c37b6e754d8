import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader import assert_close, derivation, formula, part
from grader.strategies import covariances, random_covariance, reals


@st.composite
def points_and_classes(draw):
    """The arguments x, mu0, mu1, Sigma and prior1."""
    d = draw(st.sampled_from([2, 1, 3, 4]))
    vectors = [draw(reals(-2, 2, d)) for _ in range(3)]
    return *vectors, draw(covariances(d)), draw(reals(0.05, 0.95))


def far_point(seed, along, across):
    """Arguments with x so many standard deviations along the line of the means, and across it."""
    rng = np.random.default_rng(seed)
    Sigma = random_covariance(rng, 2)
    axes = np.linalg.cholesky(Sigma) @ np.linalg.qr(rng.normal(size=(2, 2)))[0]
    mu0 = rng.uniform(-2, 2, 2).round(2)
    mu1, x = mu0 + axes @ [3, 0], mu0 + axes @ [along, across]
    return x.round(4), mu0, mu1.round(4), Sigma, round(rng.uniform(0.1, 0.9), 2)


SAME_MEANS = np.array([1.5]), np.array([2.0]), np.array([2.0]), np.array([[4.0]]), 0.3
RARE_CLASS = np.array([3.0]), np.array([-1.0]), np.array([2.0]), np.array([[0.5]]), 1e-7
SMALL_UNITS = *np.array([[1, 2], [-1, 0.5], [2, 1]]) / 1e4, np.array([[2, 1], [1, 3]]) / 1e8, 0.6
FAR_PLACES = [(990, 0), (-990, 0), (45, 20), (-45, 20), (1, 50), (2, -990), (-2, 600), (5, 300)]


test_odds = formula(
    "odds", {"alpha0": "real", "d": "integer [1, oo)", "alpha": "real d", "x": "real d"}
)
test_converse = derivation(
    "converse", "1/(1 + exp(-t))", "p", {"p": "(0, 1)", "t": "= log(p/(1 - p))"}
)
test_weights = formula("weights", {"mu0": "column d", "mu1": "column d", "Sigma": "spd d"})


@part("parameters", cases=25)
@given(case=points_and_classes())
@example(case=SAME_MEANS)
@example(case=RARE_CLASS)
@example(case=SMALL_UNITS)
def test_parameters(answer, reference, case):
    """The parameters are right, and give the log odds that Bayes' rule gives."""
    x, *classes = case
    alpha0, alpha = answer(*classes)
    right_alpha0, right_alpha = reference(*classes)
    assert_close(alpha, right_alpha, what="alpha")
    assert_close(alpha0, right_alpha0, what="alpha0")
    # Each term may be off by its own tolerance, and the terms may nearly cancel.
    slack = 2e-6 * (1 + abs(alpha0) + abs(alpha) @ abs(x))
    assert_close(alpha0 + alpha @ x, reference.log_odds(*case), atol=slack, what="the log odds")


@part("posterior", cases=25)
@given(case=points_and_classes())
@example(case=SAME_MEANS)
@example(case=RARE_CLASS)
@example(case=SMALL_UNITS)
def test_posterior(answer, reference, case):
    """The probability is the one that Bayes' rule gives."""
    assert_close(answer(*case), reference(*case))


@part("posterior")
@given(case=st.sampled_from([far_point(seed, *place) for seed, place in enumerate(FAR_PLACES)]))
def test_far_from_the_means(answer, reference, case):
    """The probability is right hundreds of standard deviations from both means."""
    assert_close(answer(*case), reference(*case))
