"""Checks of the problem on exponential families."""

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader import assert_close, choice, formula, part
from grader.strategies import reals, seeded

test_uniform = choice("uniform")


def pieces(form):
    assert len(form) == 4, "A form has four items: h, eta, T and A."
    h, eta, T, A = form
    assert len(eta) == len(T), "eta and T should have the same length."
    return h, eta, T, A


def assert_density(form, log_density):
    """On a logarithmic scale, so that a tiny density is judged as closely as a large one."""
    h, eta, T, A = pieces(form)
    assert h > 0, "h should be positive, since the density is."
    with np.errstate(all="ignore"):
        got = np.log(h) + np.dot(eta, T) - A
    assert_close(got, log_density, rtol=1e-9, atol=1e-6, what="the form's log-density")


def assert_separated(form, at_other_point, at_other_parameter):
    h, eta, T, A = pieces(form)
    _, other_eta, _, other_A = pieces(at_other_point)
    other_h, _, other_T, _ = pieces(at_other_parameter)
    assert_close(other_h, h, atol=0, what="the h for another parameter")
    assert_close(other_T, T, what="the T for another parameter")
    assert_close(other_eta, eta, what="the eta for another point")
    assert_close(other_A, A, what="the A for another point")


positive = reals(0.2, 1) | reals(1, 6)
inside = reals(0.02, 0.98)
shape = reals(0.1, 1) | reals(1, 50)


@part("lognormal_form", any_length=True, cases=25)
@given(y=positive, sigma=positive)
@example(y=1.0, sigma=2.0)
@example(y=0.002, sigma=0.5)
@example(y=400.0, sigma=20.0)
@example(y=1.2, sigma=0.05)
def test_lognormal_density(answer, reference, y, sigma):
    """The form gives the density of Y."""
    assert_density(answer(y, sigma), reference.lognormal_log_density(y, sigma))


@part("lognormal_form", any_length=True, cases=15)
@given(y=positive, sigma=positive, other_y=positive, other_sigma=positive)
@example(y=0.5, sigma=0.7, other_y=3.0, other_sigma=2.0)
def test_lognormal_pieces(answer, y, sigma, other_y, other_sigma):
    """h and T do not depend on `sigma`, and eta and A do not depend on `y`."""
    assert_separated(answer(y, sigma), answer(other_y, sigma), answer(y, other_sigma))


@part("beta_form", any_length=True, cases=25)
@given(x=inside, a=shape, b=shape)
@example(x=0.3, a=1.0, b=1.0)
@example(x=0.4, a=50.0, b=50.0)
@example(x=0.0001, a=0.01, b=3.0)
@example(x=0.9999, a=2.0, b=0.02)
def test_beta_density(answer, reference, x, a, b):
    """The form gives the Beta density."""
    assert_density(answer(x, a, b), reference.beta_log_density(x, a, b))


@part("beta_form", any_length=True, cases=15)
@given(x=inside, a=shape, b=shape, other_x=inside, other_a=shape, other_b=shape)
@example(x=0.2, a=0.5, b=3.0, other_x=0.7, other_a=4.0, other_b=0.8)
def test_beta_pieces(answer, x, a, b, other_x, other_a, other_b):
    """h and T do not depend on `a` or `b`, and eta and A do not depend on `x`."""
    assert_separated(answer(x, a, b), answer(other_x, a, b), answer(x, other_a, other_b))


FEATURES = {"m": "integer [2, oo)", "d": "integer [1, oo)", "phi": "real d x m", "lam": "real d"}
test_lagrangian = formula(
    "lagrangian", {**FEATURES, "p": "positive m", "mu": "real d", "nu": "real"}
)
test_solution = formula("solution", {**FEATURES, "j": "integer [1, m]"})


def constraints(rng, d, m):
    """Features that are far from dependent, and their means under some distribution."""
    while True:
        directions = np.linalg.qr(np.column_stack([np.ones(m), rng.normal(size=(m, d))]))[0].T[1:]
        phi = 3 * directions + rng.uniform(-0.5, 0.5, (d, m)) + rng.uniform(-1, 1, (d, 1))
        phi = phi.round(1).clip(-3, 3)
        if np.linalg.svd(phi - phi.mean(axis=1, keepdims=True), compute_uv=False).min() > 1.5:
            percentages = 2 + rng.multinomial(100 - 2 * m, rng.dirichlet(np.ones(m)))
            return phi, (phi @ percentages / 100).round(3)


def problems(sizes):
    return st.sampled_from(sizes).flatmap(lambda size: seeded(lambda rng: constraints(rng, *size)))


def assert_solution(p, right, phi, mu):
    """Each tolerance is the most that an error of 1e-4 in every probability can cause."""
    assert_close(p.sum(), 1, rtol=0, atol=1e-4 * len(p), what="the sum of the probabilities")
    assert_close(phi @ p, mu, rtol=0, atol=3e-4 * len(p), what="the means of the features")
    assert_close(p, right, rtol=0, atol=1e-4)


@part("max_entropy", cases=3)
@given(problem=problems([(1, 3), (2, 4), (2, 5)]))
@example(problem=(np.array([[-2.5, -1.5, -0.5, 0.5, 1.5, 2.5]]), np.array([2.0])))
def test_few_states(answer, reference, problem):
    """The result meets the constraints, and has the largest entropy of all that do."""
    assert_solution(answer(*problem), reference(*problem), *problem)


@part("max_entropy", cases=8, seconds=20)
@given(problem=problems([(1, 2), (1, 10), (2, 3), (2, 8), (3, 6), (4, 10), (6, 9)]))
@example(problem=(np.array([[-1.0, 0.0, 2.5]]), np.array([0.5])))
@example(problem=constraints(np.random.default_rng(0), 9, 10))
def test_any_size(answer, reference, problem):
    """The result is right for any numbers of features and states."""
    assert_solution(answer(*problem), reference(*problem), *problem)


LOPSIDED = [
    (np.array([[-3.0, 0.0, 3.0]]), np.array([-2.9])),
    (np.array([[3.0, -3, -2.5, -3, -2, -3, -3, -2.5, -3, -3]]), np.array([2.4])),
    (np.array([[3.0, 2, 1, -1, 2], [2, 3, -1, 3, 1]]), np.array([1.04, -0.75])),
    (np.array([[0.0, 0, 1, 1, 1], [0, 1, 0, 1, 1]]), np.array([0.9, 0.15])),
]


@part("max_entropy", seconds=20)
@given(problem=st.sampled_from(LOPSIDED))
def test_far_from_uniform(answer, reference, problem):
    """The method also converges when one state has most of the probability."""
    assert_solution(answer(*problem), reference(*problem), *problem)
