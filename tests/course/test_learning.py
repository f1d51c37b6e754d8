"""The learning sheet's answers, against enumeration, quadrature, optimisation and simulation."""

import itertools
import math
from fractions import Fraction
from importlib import import_module

import numpy as np
import pytest
import sympy
from numpy.testing import assert_allclose
from pytest import approx
from scipy import integrate, linalg, optimize, stats

from grader.authoring.checks import checks_in
from grader.maths.from_sympy import as_text
from reference.learning import (
    cancer_bayes,
    cancer_mle,
    chest,
    factor,
    gaussian_mle,
    gaussian_posterior,
    ica,
    ising,
    table_bayes,
    table_mle,
)

X = np.array([1.2, -0.7, 3.1, 0.4])
PARENTS = [[2, 1], [], [1]]
DATA = np.array([[1, 0, 1], [0, 0, 1], [1, 1, 1], [1, 0, 1], [0, 0, 0], [0, 1, 1]])
C = np.array([[6.0, -2.0, 1.0], [-2.0, 3.0, 0.5], [1.0, 0.5, 2.0]])


def derived(problem, part):
    *_, (_, result) = getattr(import_module(f"reference.learning.worked.{problem}"), part)()
    return result


def evaluated(problem, part, **values):
    """The result of a worked solution, with numbers or matrices for its symbols."""
    result = derived(problem, part)
    symbols = [s for s in result.atoms(sympy.Symbol, sympy.MatrixSymbol) if s.name in values]
    return sympy.lambdify(symbols, result, ["scipy", "numpy"])(*(values[s.name] for s in symbols))


def verdict(problem, part, answer):
    formula = checks_in(import_module(f"checks.learning.test_{problem}"))[f"test_{part}"].written
    stated = getattr(import_module(f"reference.learning.{problem}"), part)
    return formula.judge(answer, {}, formula.record(stated, {}, 1, False))


def entries(data, parents):
    """Each variable of each row with its parents' state, which is looked up in a list of states."""
    for row, (i, listed) in itertools.product(data, enumerate(parents)):
        states = [state[::-1] for state in itertools.product((0, 1), repeat=len(listed))]
        yield i, states.index(tuple(row[listed])), row[i]


def random_tables(seed, low, high):
    rng = np.random.default_rng(seed)
    return [rng.uniform(low, high, 2 ** len(listed)) for listed in PARENTS]


def area(function):
    return integrate.quad(function, 0, 1, epsabs=0)[0]


WORKED_FORMULAS = {
    "gaussian_mle": ["likelihood", "log_likelihood", "score_mu", "score_sigma"],
    "gaussian_posterior": ["mean", "variance"],
    "table_mle": ["score"],
    "beta_bernoulli": ["evidence", "beta_moment", "beta_mean", "next_two_ones"],
    "table_bayes": ["predictive"],
    "factor": ["mean", "covariance"],
    "ica": ["transformed_cov", "visible_cov", "new_mixing"],
    "ising": ["partition"],
}


@pytest.mark.parametrize(
    "problem, part", [(name, part) for name, parts in WORKED_FORMULAS.items() for part in parts]
)
def test_a_worked_solution_ends_at_the_stated_answer(problem, part):
    assert verdict(problem, part, as_text(derived(problem, part))).outcome == "right"


@pytest.mark.parametrize(
    "problem, part, unfinished",
    [
        ("beta_bernoulli", "beta_mean", "Beta(alpha + 1, beta)/Beta(alpha, beta)"),
        ("table_mle", "score", "Derivative(n1*log(theta) + n0*log(1 - theta), theta)"),
    ],
)
def test_the_right_value_in_an_unfinished_form_is_sent_back(problem, part, unfinished):
    judged = verdict(problem, part, unfinished)
    assert judged.outcome == "wrong" and "still contains" in judged.message


def test_the_gaussian_formulas_agree_with_scipy():
    def at(part, mu, sigma):
        result = derived("gaussian_mle", part)
        values = {"n": len(X), "mu": mu, "sigma": sigma}
        result = result.subs({s: values[s.name] for s in result.free_symbols if str(s) in values})
        result = result.doit()
        return float(result.subs({x: X[x.indices[0] - 1] for x in result.atoms(sympy.Indexed)}))

    def log_likelihood(theta):
        return stats.norm.logpdf(X, *theta).sum()

    assert at("likelihood", 0.3, 1.7) == approx(stats.norm.pdf(X, 0.3, 1.7).prod())
    assert at("log_likelihood", 0.3, 1.7) == approx(log_likelihood([0.3, 1.7]))
    scores = ["score_mu", "score_sigma"]
    slopes = optimize.approx_fprime([0.3, 1.7], log_likelihood)
    assert [at(part, 0.3, 1.7) for part in scores] == approx(slopes, rel=1e-5)
    assert [at(part, *gaussian_mle.fit(X)) for part in scores] == approx([0, 0])


def test_the_gaussian_fit_is_exact_far_from_zero():
    x = X + 1e8
    mean = sum(map(Fraction, x)) / len(x)
    variance = sum((Fraction(value) - mean) ** 2 for value in x) / len(x)
    assert gaussian_mle.fit(x) == approx((mean, math.sqrt(variance)), rel=1e-12)


def test_the_posterior_of_the_mean_agrees_with_quadrature():
    grid = np.linspace(-10, 10, 2001)
    weights = stats.norm.pdf(X[:, None], grid, 1.5).prod(axis=0) * stats.norm.pdf(grid, -2, 0.8)
    mean = np.average(grid, weights=weights)
    moments = mean, np.average((grid - mean) ** 2, weights=weights)
    assert gaussian_posterior.posterior(X, 1.5, -2, 0.8) == approx(moments)
    values = {"xbar": X.mean(), "n": len(X), "sigma": 1.5, "mu0": -2, "sigma0": 0.8}
    worked = [evaluated("gaussian_posterior", part, **values) for part in ("mean", "variance")]
    assert worked == approx(moments)


def test_the_exponents_pick_one_entry_of_the_table():
    theta = np.array([0.1, 0.2, 0.3, 0.45])
    for state, parent_values in enumerate([(0, 0), (1, 0), (0, 1), (1, 1)]):
        for value in (0, 1):
            ones, zeros = table_mle.exponents(value, np.array(parent_values))
            product = np.prod(theta**ones * (1 - theta) ** zeros)
            assert product == approx(stats.bernoulli.pmf(value, theta[state]))


def test_counts_and_terms_agree_with_a_walk_through_the_rows():
    theta, seen = random_tables(0, 0.1, 0.9), list(entries(DATA, PARENTS))
    ones, zeros = table_mle.counts(DATA, PARENTS)
    for i, terms in enumerate(table_mle.log_terms(DATA, PARENTS, theta)):
        for s, term in enumerate(terms):
            bits = [value for *place, value in seen if place == [i, s]]
            assert (ones[i][s], zeros[i][s]) == (bits.count(1), bits.count(0))
            assert term == approx(stats.bernoulli.logpmf(bits, theta[i][s]).sum())


def test_the_table_estimates_maximise_their_terms():
    grid = np.linspace(1e-9, 1 - 1e-9, 61)
    terms = [table_mle.log_terms(DATA, PARENTS, [np.full(1, t)] * 3) for t in grid]
    terms = np.array([np.concatenate(tables) for tables in terms])
    best = np.where(terms.any(axis=0), grid[terms.argmax(axis=0)], np.nan)
    assert np.isnan(best).any()
    assert_allclose(np.concatenate(table_mle.fit(DATA, PARENTS)), best, atol=1e-6)
    (n1,), (n0,) = (tables[1] for tables in table_mle.counts(DATA, PARENTS))
    (estimate,) = table_mle.fit(DATA, PARENTS)[1]
    assert evaluated("table_mle", "score", theta=estimate, n1=n1, n0=n0) == approx(0)


def test_the_beta_formulas_agree_with_quadrature():
    prior, model = stats.beta(2.5, 1.5), {"alpha0": 2.5, "beta0": 1.5, "n1": 3, "n0": 2}
    evidence = area(lambda t: t**3 * (1 - t) ** 2 * prior.pdf(t))
    two_more = area(lambda t: t**5 * (1 - t) ** 2 * prior.pdf(t))
    assert evaluated("beta_bernoulli", "evidence", **model) == approx(evidence)
    assert evaluated("beta_bernoulli", "next_two_ones", **model) == approx(two_more / evidence)
    assert evaluated("beta_bernoulli", "beta_mean", alpha=2.5, beta=1.5) == approx(prior.mean())
    moment = evaluated("beta_bernoulli", "beta_moment", alpha=2.5, beta=1.5, r=0.7)
    assert moment == approx(area(lambda t: t**0.7 * prior.pdf(t)))


def test_the_bayesian_tables_agree_with_quadrature():
    alpha0, beta0 = random_tables(1, 1, 4), random_tables(2, 1, 4)
    seen, log_evidence = list(entries(DATA, PARENTS)), 0
    for i, table in enumerate(table_bayes.predictive_tables(DATA, PARENTS, alpha0, beta0)):
        for s, (prediction, a, b) in enumerate(zip(table, alpha0[i], beta0[i])):
            n1, n0 = seen.count((i, s, 1)), seen.count((i, s, 0))
            prior, joint, next_one = (
                area(lambda t, p=a + ones, q=b + zeros: t ** (p - 1) * (1 - t) ** (q - 1))
                for ones, zeros in [(0, 0), (n1, n0), (n1 + 1, n0)]
            )
            log_evidence += math.log(joint / prior)
            assert prediction == approx(next_one / joint)
            worked = evaluated("table_bayes", "predictive", alpha0=a, beta0=b, n1=n1, ns=n1 + n0)
            assert worked == approx(prediction)
    assert table_bayes.log_evidence(DATA, PARENTS, alpha0, beta0) == approx(log_evidence)


def printed_rows(module):
    """The data as the question prints them."""
    lines = (line.split() for line in module.__doc__.splitlines())
    return np.array([words for words in lines if words and all(map(str.isdigit, words))], int)


def uniform_predictions(data, parents):
    flat = [np.ones(2 ** len(listed)) for listed in parents]
    return table_bayes.predictive_tables(data, parents, flat, flat)


def test_the_cancer_numbers_follow_from_the_printed_data():
    parents = [[], [], [0, 1]]
    stated = np.array([*cancer_mle.theta_roots, *cancer_mle.theta_c], float)
    assert_allclose(stated, np.concatenate(table_mle.fit(printed_rows(cancer_mle), parents)))
    predictions = np.concatenate(uniform_predictions(printed_rows(cancer_bayes), parents))
    assert_allclose([*cancer_bayes.predictive_roots, *cancer_bayes.predictive_c], predictions)


def test_the_chest_numbers_follow_from_the_printed_data():
    rows = printed_rows(chest)
    data, parents = np.repeat(rows[:, :4], rows[:, 4], axis=0), [[2], [2, 3], [], []]
    assert len(data) == 10
    assert_allclose(chest.mle, table_mle.fit(data, parents)[1][:2])
    assert_allclose(chest.posterior_mean, uniform_predictions(data, parents)[1][:2])


def test_the_factor_model_agrees_with_simulation():
    rng, n = np.random.default_rng(0), 200_000
    F, Psi, c = rng.uniform(-1, 1, (2, 3)), np.array([[1, 0.4], [0.4, 2]]), np.array([3.0, -1.0])
    h = rng.multivariate_normal(np.zeros(3), C, n)
    v = h @ F.T + rng.multivariate_normal(c, Psi, n)
    assert_allclose(v.mean(axis=0), evaluated("factor", "mean", c=c), atol=0.03)
    assert_allclose(np.cov(v.T), evaluated("factor", "covariance", F=F, C=C, Psi=Psi), atol=0.1)
    assert_allclose(np.cov(factor.standard_latents(C, h.T)), np.eye(3), atol=0.02)


def test_the_square_root_agrees_with_scipy():
    assert_allclose(factor.square_root(C), linalg.sqrtm(C))
    assert_allclose(factor.square_root(np.ones((4, 4))), np.full((4, 4), 0.5), atol=1e-7)
    assert_allclose(linalg.sqrtm(C) @ factor.standard_latents(C, X[:3]), X[:3])


def test_whitened_ica_agrees_with_enumeration():
    A = np.random.default_rng(0).normal(size=(3, 3))
    h = np.array(list(itertools.product((-1, 1), repeat=3))).T  # Independent fair signs.
    covariance = np.cov(A @ h, bias=True)
    assert_allclose(evaluated("ica", "visible_cov", A=A), covariance)
    transformed = evaluated("ica", "transformed_cov", V=A.T, C=covariance)
    assert_allclose(transformed, np.cov(A.T @ A @ h, bias=True))
    V = ica.whitening_matrix(covariance)
    z = V @ (A @ h)
    assert_allclose(np.cov(z, bias=True), np.eye(3), atol=1e-9)
    assert_allclose(evaluated("ica", "new_mixing", V=V, A=A) @ h, z)


def ising_partition(theta):
    return sum(math.exp(theta * a * b + a + b) for a in (-1, 1) for b in (-1, 1))


@pytest.mark.parametrize("repeats", [(0, 1, 1, 1), (5, 2, 0, 1), (999, 0, 1, 0), (1, 0, 0, 999)])
def test_the_ising_estimate_maximises_the_likelihood(repeats):
    data = np.repeat([[1, 1], [-1, -1], [1, -1], [-1, 1]], repeats, axis=0)

    def loss(theta):
        exponents = theta * data.prod(axis=1) + data.sum(axis=1)
        return math.log(ising_partition(theta)) - exponents.mean()

    assert ising.fit(data) == approx(optimize.minimize_scalar(loss).x, abs=1e-5)


def test_the_ising_numbers_follow_from_the_three_observations():
    estimate = ising.fit(np.array([[-1, -1], [-1, 1], [1, -1]]))
    assert [ising.mle, float(derived("ising", "mle"))] == approx([estimate] * 2, abs=1e-5)
    assert evaluated("ising", "partition", theta=estimate) == approx(ising_partition(estimate))
    slope = math.log(ising_partition(estimate + 1e-5) / ising_partition(estimate - 1e-5)) / 2e-5
    assert [ising.slope_at_mle, float(derived("ising", "slope_at_mle"))] == approx([slope] * 2)
