"""The reference of `probability`, against enumeration, simulation, scipy and sympy."""

import inspect
from functools import cache
from importlib import import_module
from itertools import pairwise, product
from math import prod

import numpy as np
import pytest
import sympy
from numpy.testing import assert_allclose
from scipy import integrate, special, stats

from checks.probability import graphs
from grader.course.record import plain
from grader.strategies import random_covariance, random_distribution
from reference.probability import absorbing, clt, graphical, logistic, markov, mixture, moments
from reference.probability.variants import absorbing as absorbing_variants
from reference.probability.variants import clt as clt_variants
from reference.probability.variants import graphical as graphical_variants
from reference.probability.variants import mixture as mixture_variants
from reference.probability.worked._steps import result, summed

WORKED = {
    "geometric": ["partial_sum", "mean", "second_moment", "variance"],
    "moments": ["square_about", "general_variance"],
    "clt": ["standardised", "mean_y", "variance_y"],
    "logistic": ["odds", "weights"],
    "mixture": ["mean", "variance"],
    "markov": ["p_second_b", "p_two_steps", "p_three_steps", "four_step"],
    "absorbing": ["survival", "length_pmf", "theory_moments"],
    "graphical": ["parameter_count"],
}


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@cache
def derived(problem, part):
    return result(getattr(import_module(f"reference.probability.worked.{problem}"), part)())


def value(problem, part, **values):
    """A worked solution's result at a point. Lists and tables are indexed from 1."""
    expression = derived(problem, part)
    scalars = {s: values[s.name] for s in expression.atoms(sympy.Symbol) if s.name in values}
    expression = expression.subs({s: x for s, x in scalars.items() if np.isscalar(x)}).doit()
    entries = {
        entry: values[entry.base.name][tuple(int(i) - 1 for i in entry.indices)]
        for entry in expression.atoms(sympy.Indexed)
    }
    return float(expression.xreplace(entries))


def symmetric_chain(K, alpha, beta):
    A = np.where(np.eye(K), alpha, (1 - alpha - beta) / (K - 2))
    A[:, -1], A[-1] = beta, np.eye(K)[-1]
    return A, np.append(np.full(K - 1, 1 / (K - 1)), 0)


@pytest.mark.parametrize("problem", WORKED)
def test_worked_solutions_end_in_the_stated_answers(problem):
    worked = import_module(f"reference.probability.worked.{problem}")
    parts = [name for name, f in vars(worked).items() if inspect.isgeneratorfunction(f)]
    assert [name for name in parts if not name.startswith("_")] == WORKED[problem]
    for part in WORKED[problem]:
        stated = getattr(import_module(f"reference.probability.{problem}"), part)
        checks = import_module(f"checks.probability.test_{problem}")
        written, ours = getattr(checks, f"test_{part}").check.written, derived(problem, part)
        ours = tuple(ours) if isinstance(ours, sympy.Tuple) else ours
        key = written.record(stated, {}, 0, False)
        assert written.judge(plain(ours, written.kind), {}, key).outcome == "right", part


def test_a_series_that_may_diverge_is_not_summed():
    q, k = sympy.Symbol("q", positive=True), sympy.Symbol("k", integer=True)
    with pytest.raises(ValueError, match="closed form"):
        summed(sympy.Sum((2 * q) ** k, (k, 0, sympy.oo)), q)


@pytest.mark.parametrize("theta", [0.03, 0.3, 0.9])
def test_geometric_against_scipy(theta):
    X = stats.geom(theta)
    ours = [value("geometric", part, theta=theta, n=7) for part in WORKED["geometric"]]
    assert_allclose(ours, [X.cdf(7), X.mean(), X.moment(2), X.var()])


def test_moments_against_a_dependent_table(rng):
    xs, ys, P = rng.normal(1, 2, 3), rng.normal(-2, 1, 4), random_distribution(rng, 12)
    X, Y = (grid.ravel() for grid in np.meshgrid(xs, ys, indexing="ij"))
    a, b, c = 1.5, -0.7, 0.4
    px, py, mean = moments.linear_mean(a, b, xs, ys, P.reshape(3, 4))
    assert_allclose(px, [P[x == X].sum() for x in xs])
    assert_allclose(py, [P[y == Y].sum() for y in ys])
    assert_allclose(mean, P @ (a * X + b * Y))
    assert_allclose(value("moments", "square_about", c=c, m1=P @ X, m2=P @ X**2), P @ (X - c) ** 2)
    vx, vy, variance = (np.cov(Z, aweights=P, ddof=0).item() for Z in (X, Y, a * X + b * Y))
    known = {"mx": P @ X, "my": P @ Y, "vx": vx, "vy": vy, "mxy": P @ (X * Y)}
    assert_allclose(value("moments", "general_variance", a=a, b=b, **known), variance)


def test_simulated_averages_agree_with_the_theory(rng):
    samples = {n: clt.sample_means(n, 20_000, rng) for n in (200, 1, 7)}
    table = clt.comparison(samples)
    assert [row[0] for row in table] == [1, 7, 200]
    for n, mean, variance, *theory in table:
        assert_allclose(theory, [value("clt", p, a=0, b=1, n=n) for p in ("mean_y", "variance_y")])
        assert_allclose([mean, variance], theory, rtol=0.05)
    ends = [value("clt", "standardised", Y=Y, mu=0.5, sigma=12**-0.5, n=200) for Y in (0, 1)]
    assert stats.kstest(np.interp(samples[200], [0, 1], ends), "norm").pvalue > 1e-4


@pytest.mark.parametrize("n", [1, 2, 3, 12, 100])
def test_the_distribution_of_an_average_against_convolution(n):
    cells = 2000
    masses = np.fft.irfft(np.fft.rfft(np.full(cells, 1 / cells), n * cells) ** n)
    y = (np.arange(n * cells) + (n + 1) / 2) / (n * cells)
    assert_allclose(
        np.interp(y, *clt_variants.distribution_function(n)), masses.cumsum(), atol=5e-4
    )


@pytest.mark.parametrize("d", [1, 3])
@pytest.mark.parametrize("distance", [1, 500])
def test_logistic_against_gaussian_densities(rng, d, distance):
    (x, mu0, mu1), Sigma = rng.normal(size=(3, d)), random_covariance(rng, d)
    x = x * distance
    log0, log1 = (stats.multivariate_normal(mu, Sigma).logpdf(x) for mu in (mu0, mu1))
    log_odds = log1 - log0 + special.logit(0.3)
    alpha0, alpha = logistic.parameters(mu0, mu1, Sigma, 0.3)
    assert_allclose(alpha0 + alpha @ x, log_odds)
    assert_allclose(
        logistic.posterior(x, mu0, mu1, Sigma, 0.3), special.expit(log_odds), atol=1e-99
    )
    odds = value("logistic", "odds", alpha0=alpha0, alpha=alpha, x=x / distance, d=d)
    p = logistic.posterior(x / distance, mu0, mu1, Sigma, 0.3)
    assert_allclose(odds, p / (1 - p))
    formula = derived("logistic", "weights")
    weights = sympy.lambdify(sorted(formula.atoms(sympy.MatrixSymbol), key=str), formula)
    assert_allclose(weights(Sigma, mu0[:, None], mu1[:, None]).ravel(), alpha)


@pytest.mark.parametrize("K", [1, 4])
def test_mixture_moments_against_quadrature(rng, K):
    alpha, mu, sigma = random_distribution(rng, K), rng.uniform(-4, 4, K), rng.uniform(0.5, 2, K)
    xs = np.linspace(-25, 25, 2001)
    p = mixture.density(xs, alpha, mu, sigma)
    assert_allclose(p, stats.norm.pdf(xs[:, None], mu, sigma) @ alpha, atol=1e-300)  # Subnormals.
    known = {"K": K, "alpha": alpha, "mu": mu, "sigma": sigma}
    mean, variance = (value("mixture", part, **known) for part in ("mean", "variance"))
    assert_allclose(integrate.simpson([p, xs * p, (xs - mean) ** 2 * p], x=xs), [1, mean, variance])


def test_the_plotted_mixtures_and_their_tables():
    lines = mixture.plot_cases().axes[0].lines
    modes = []
    for line, (alpha, first, second) in zip(lines, mixture_variants.CASES, strict=True):
        x, y = line.get_xydata().T
        modes.append(int((np.diff(np.sign(np.diff(y))) < 0).sum()))
        assert_allclose(y, stats.norm.pdf(x[:, None], [0, 5], [first, second]) @ [alpha, 1 - alpha])
        between = np.linspace(-5, 10, 7777)
        exact = stats.norm.pdf(between[:, None], [0, 5], [first, second]) @ [alpha, 1 - alpha]
        table = mixture_variants.tabulated_density(alpha, first, second)
        assert_allclose(np.interp(between, *table), exact, rtol=3e-4)
    assert modes == [1, 2, 2, 1]


@pytest.mark.parametrize("m", [1, 2, 4])
def test_markov_against_a_sum_over_paths(rng, m):
    A, initial = random_distribution(rng, 3, 3), random_distribution(rng, 3)
    between = np.zeros((3, 3))
    for path in product(range(3), repeat=m + 1):
        between[path[0], path[-1]] += prod(A[move] for move in pairwise(path))
    assert_allclose([markov.m_step(A, i, m) for i in range(3)], between)
    assert_allclose(markov.marginal(initial, A, m + 1), initial @ between)


def test_markov_answers_agree_with_the_code(rng):
    A = random_distribution(rng, 3, 3)
    assert_allclose(value("markov", "four_step", A=A, K=3, i=3, j=1), markov.m_step(A, 2, 4)[0])
    example = np.where(np.eye(4), 0.7, 0.1)
    assert_allclose(markov.p_second_b, markov.marginal(np.full(4, 0.25), example, 2)[1])
    assert_allclose(markov.p_two_steps, markov.m_step(example, 0, 2)[3])
    assert_allclose(markov.p_three_steps, markov.m_step(example, 0, 3)[0])


@pytest.mark.parametrize(("K", "alpha", "beta"), [(5, 0.5, 0.2), (3, 0.1, 0.35)])
def test_length_formulas_against_the_chain(K, alpha, beta):
    exact = absorbing_variants.length_probabilities(*symmetric_chain(K, alpha, beta), 21)
    for L in (1, 2, 9):
        point = {"L": L, "K": K, "alpha": alpha, "beta": beta}
        assert_allclose(value("absorbing", "length_pmf", **point), exact[L])
        assert_allclose(value("absorbing", "survival", **point), 1 - exact[: L + 1].sum())
    assert_allclose(absorbing_variants.symmetric_probabilities(beta), exact[1:])


def test_simulated_lengths_agree_with_the_theory(rng):
    lengths = absorbing.sample_lengths(*symmetric_chain(5, 0.5, 0.2), 100_000, rng)
    assert_allclose(absorbing.sample_moments(lengths), absorbing.theory_moments, rtol=0.04)
    shares = absorbing.empirical_pmf(lengths, 20)
    assert_allclose(shares, stats.geom(0.2).pmf(range(1, 21)), atol=0.005)


def test_mean_length_against_the_fundamental_matrix(rng):
    A, initial = random_distribution(rng, 4, 4), np.array([0.6, 0.1, 0.3, 0])
    A[-1] = [0, 0, 0, 1]
    mean = initial[:3] @ np.linalg.inv(np.eye(3) - A[:3, :3]).sum(axis=1)
    assert_allclose(absorbing_variants.length_probabilities(A, initial, 3000) @ range(3000), mean)
    assert_allclose(absorbing.sample_lengths(A, initial, 50_000, rng).mean(), mean, rtol=0.03)


@pytest.mark.parametrize("n", [2, 5, 8])
def test_elimination_against_the_full_joint_table(rng, n):
    parents = graphs.random_graph(rng, n)
    cpts = graphs.random_tables(rng, parents, 2)
    operands = [x for v, table in enumerate(cpts) for x in (table, [*parents[v], v])]
    full = np.einsum(*operands, list(range(n)))
    assert_allclose(
        [graphical.joint(parents, cpts, x) for x in np.ndindex(full.shape)], full.ravel()
    )
    for target in range(1, n):
        together = np.einsum(full, range(n), [0, target])[1]
        posterior = together / together.sum()
        assert_allclose(graphical.joint_with(parents, cpts, target, 0, 1), (together, posterior))
        assert_allclose(graphical.conditional(parents, cpts, target, 0, 1), posterior)


def test_the_last_large_graph_is_a_forest_that_parts_the_two_nodes():
    *_, (parents, target, given) = graphs.large_graphs()
    case = parents, graphs.telling_tables(parents), target, given
    assert (len(parents), sum(map(len, parents))) == (40, 38)
    one, two = (graphical.joint_with(*case, state) for state in (1, 2))
    assert_allclose(one, graphical_variants.enumeration_or_messages(*case, 1))
    assert_allclose(one[1], two[1])


def test_the_other_large_graphs_are_trees_in_which_the_evidence_matters():
    for parents, target, given in list(graphs.large_graphs())[:-1]:
        cpts = graphs.telling_tables(parents)
        assert len(parents) == 40
        assert max(map(len, parents)) <= 2
        # With 39 edges, a graph of 40 nodes has no cycle if it is connected.
        edges = [{u, v} for v, own in enumerate(parents) for u in own]
        reached = {0}
        for _ in edges:
            reached = reached.union(*(edge for edge in edges if edge & reached))
        assert (len(edges), len(reached)) == (39, 40)
        one, two = (graphical.joint_with(parents, cpts, target, given, state) for state in (1, 2))
        by_messages = graphical_variants.enumeration_or_messages(parents, cpts, target, given, 1)
        assert_allclose(one, by_messages)
        assert abs(one[1] / two[1] - 1).max() > 1e-4


@pytest.mark.parametrize("K", [2, 3, 7])
def test_the_parameter_count_is_that_of_the_tables(rng, K):
    free = [table[..., 1:].size for table in graphs.random_tables(rng, graphs.EXAMPLE, K)]
    assert graphical.table_sizes(graphs.EXAMPLE, K) == free
    assert value("graphical", "parameter_count", K=K) == sum(free)
