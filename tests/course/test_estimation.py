"""The estimation sheet's reference, against enumeration, scipy and its own worked derivations."""

import math
import re
from itertools import combinations, product

import numpy as np
import pytest
import sympy
from scipy import optimize, stats

from reference.estimation import covariance, density, expfam, undirected
from reference.estimation.worked import covariance as worked_covariance
from reference.estimation.worked import density as worked_density
from reference.estimation.worked import expfam as worked_expfam
from reference.estimation.worked import undirected as worked_undirected

LISTS = {name: sympy.IndexedBase(name) for name in ("c", "p", "phi", "lam", "mu")}


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def stated(text):
    return sympy.parse_expr(text, {**LISTS, "deg": sympy.Symbol("deg")})


def derived(derivation):
    """The result, in plain symbols like those of a stated answer."""
    *_, (_, last) = derivation()
    return stated(str(last.rhs if isinstance(last, sympy.Eq) else last))


def value(expression, **values):
    """At these numbers and arrays. In a formula, an array's indices start at 1."""
    arrays = {name: x for name, x in values.items() if np.ndim(x)}
    expanded = expression.subs({name: x for name, x in values.items() if name not in arrays}).doit()
    entries = {
        LISTS[name][tuple(i + 1 for i in index)]: x
        for name, array in arrays.items()
        for index, x in np.ndenumerate(array)
    }
    return float(expanded.xreplace(entries))


@pytest.mark.parametrize(
    ("problem", "worked", "name"),
    [
        (undirected, worked_undirected, "exponent"),
        (expfam, worked_expfam, "lagrangian"),
        (expfam, worked_expfam, "solution"),
        (density, worked_density, "hoeffding_bound"),
        (density, worked_density, "hoeffding_rate"),
        (density, worked_density, "cv_limit"),
        (density, worked_density, "square_integral"),
        (density, worked_density, "loo_sum"),
        (covariance, worked_covariance, "stationary_cov"),
        (covariance, worked_covariance, "exact_cov"),
    ],
)
def test_a_worked_derivation_ends_in_the_stated_answer(problem, worked, name):
    assert sympy.simplify(derived(getattr(worked, name)) - stated(getattr(problem, name))) == 0


def test_the_worked_score_of_a_histogram_is_the_end_of_the_stated_chain():
    end = stated(density.closed_form.split("=")[-1])
    assert sympy.simplify(derived(worked_density.closed_form) - end) == 0


def test_log_odds_agree_with_the_whole_table(rng):
    beta = {A: rng.normal() for size in range(5) for A in combinations(range(4), size)}
    p = np.zeros((2,) * 4)
    for x in np.ndindex(p.shape):
        p[x] = math.exp(sum(b * math.prod(x[j] for j in A) for A, b in beta.items()))
    for x in np.ndindex(p.shape):
        pair = p[:, :, x[2], x[3]]
        odds = pair[1] / pair[0]
        assert undirected.log_odds_first(beta, np.array(x)) == pytest.approx(np.log(odds[x[1]]))
        ratio = odds[1] / odds[0]
        assert undirected.log_odds_ratio(beta, np.array(x)) == pytest.approx(np.log(ratio))


def test_max_marginals_decode_exactly_the_unique_modes():
    for weights in product([1, 2, 3], repeat=8):
        p = np.reshape(weights, (2, 2, 2)) / sum(weights)
        modes, m = np.argwhere(p == p.max()), undirected.max_marginals(p)
        assert m[1][0] == p[:, 0, :].max()
        states = undirected.decode_mode(m)
        assert states is None if len(modes) > 1 else states.tolist() == modes[0].tolist()


def test_the_exponents_make_a_distribution_of_any_marginals(rng):
    p = rng.dirichlet(np.ones(3**7)).reshape((3,) * 7)
    edges = [(1, 0), (1, 2), (3, 1), (4, 5)]

    def marginal(*kept):
        return p.sum(axis=tuple(set(range(7)) - set(kept)), keepdims=True)

    powers = undirected.exponents(7, edges)
    nodes = math.prod(marginal(i) ** power for i, power in enumerate(powers))
    assert (nodes * math.prod(marginal(*edge) for edge in edges)).sum() == pytest.approx(1)
    assert value(derived(worked_undirected.exponent), deg=3) == powers[1]


def test_the_forms_give_scipys_densities(rng):
    def density_of(h, eta, T, A):
        return h * math.exp(np.dot(eta, T) - A)

    for x, a, b in rng.uniform(0, [1, 50, 3], (20, 3)):
        beta, lognormal = stats.beta.pdf(x, a, b), stats.lognorm.pdf(a, b)
        assert density_of(*expfam.beta_form(x, a, b)) == pytest.approx(beta, abs=0, rel=1e-9)
        assert density_of(*expfam.lognormal_form(a, b)) == pytest.approx(lognormal, abs=0, rel=1e-9)


def test_max_entropy_meets_its_constraints_in_the_derived_family(rng):
    """The entropy is concave, so these two facts prove a maximum."""
    solution = derived(worked_expfam.solution)
    for d, m in [(1, 2), (1, 10), (2, 5), (3, 4), (5, 8), (9, 10)]:
        phi = rng.uniform(-3, 3, (d, m))
        mu = phi @ (0.01 + (1 - 0.01 * m) * rng.dirichlet(np.full(m, 0.2)))
        p = expfam.max_entropy(phi, mu)
        assert phi @ p == pytest.approx(mu, abs=1e-7)
        lam = np.linalg.lstsq(np.vstack([phi, np.ones(m)]).T, np.log(p), rcond=None)[0][:d]
        assert np.ptp(np.log(p) - lam @ phi) < 1e-9
        assert value(solution, d=d, m=m, j=2, lam=lam, phi=phi) == pytest.approx(p[1])


def test_max_entropy_on_jaynes_loaded_die():
    p = expfam.max_entropy(np.array([[-2.5, -1.5, -0.5, 0.5, 1.5, 2.5]]), np.array([1.0]))
    ratio = optimize.brentq(lambda r: np.arange(-3.5, 2) @ r ** np.arange(6), 1, 2)
    assert p == pytest.approx(ratio ** np.arange(6) / np.sum(ratio ** np.arange(6)))


def test_hoeffdings_bound_holds_and_has_the_exponent_of_a_fair_coin():
    n, height, eps = 100_000, 8, 0.4  # The range of a term is B / h**d.
    log_tails = math.log(2) + stats.binom.logsf(n * (0.5 + eps / height), n, 0.5)
    bound = value(derived(worked_density.hoeffding_bound), n=n, B=2, h=0.5, d=2, eps=eps)
    assert 1 < log_tails / math.log(bound) < 1.02


def test_boxcar_cv_agrees_with_refitting_and_a_grid(rng):
    x, h, step = rng.integers(0, 12, 9) / 4, 0.5, 1 / 64

    def estimate(points, at):
        return np.sum(abs(points - at) <= h) / (2 * len(points) * h)

    square = step * sum(estimate(x, at) ** 2 for at in np.arange(-1 + step / 2, 4, step))
    left_out = [estimate(np.delete(x, i), x[i]) for i in range(len(x))]
    assert density.boxcar_cv(x, h) == pytest.approx(square - 2 * np.mean(left_out))


@pytest.mark.parametrize("x", [[0, 1], [0, 0], [0, 0, 1], [0, 0, 1, 2], [0, 0, 0, 1, 2, 3, 4]])
def test_ties_drive_the_score_to_its_derived_limit(x):
    n, t = len(x), sum(u == v for u, v in product(x, x)) - len(x)
    limit = value(derived(worked_density.cv_limit), n=n, t=t)
    assert 1e-6 * density.boxcar_cv(np.array(x, dtype=float), 1e-6) == pytest.approx(limit)
    assert (limit < 0) == (t >= n - 1)


@pytest.mark.parametrize(("n", "D"), [(2, 1), (2, 5), (9, 4), (40, 7)])
def test_the_closed_form_is_the_score_found_by_refitting(rng, n, D):
    x = np.append(rng.beta(2, 4, n - 1), 1)

    def histogram(points):
        return np.histogram(points, D, (0, 1), density=True)[0]

    left_out = [histogram(np.delete(x, i))[histogram(x[i]).argmax()] for i in range(n)]
    assert density.loo_densities(x, D) == pytest.approx(left_out)
    at = {"n": n, "D": D, "c": np.histogram(x, D, (0, 1))[0]}
    square = np.mean(histogram(x) ** 2)
    assert value(derived(worked_density.square_integral), **at) == pytest.approx(square)
    assert value(derived(worked_density.loo_sum), **at) == pytest.approx(sum(left_out))
    score = square - 2 * np.mean(left_out)
    assert value(derived(worked_density.closed_form), **at) == pytest.approx(score)
    for line in density.closed_form.split("=")[1:]:
        assert value(stated(line), **at) == pytest.approx(score)


def test_the_derived_covariances_match_simulation_and_the_code(rng):
    a, sigma, T = 0.8, 0.5, 4
    cov, limit = derived(worked_covariance.exact_cov), derived(worked_covariance.stationary_cov)
    times = [sorted(pair) for pair in product(range(1, T + 1), repeat=2)]
    exact = np.reshape([value(cov, a=a, sigma=sigma, s=s, t=t) for s, t in times], (T, T))
    stationary = np.reshape([value(limit, a=a, sigma=sigma, lag=t - s) for s, t in times], (T, T))
    X = covariance.simulate(a, sigma, 100_000, 30, rng)
    assert np.cov(X[:, :T].T) == pytest.approx(exact, abs=0.015)
    assert np.cov(X[:, -T:].T) == pytest.approx(stationary, abs=0.015)
    assert covariance.frobenius_errors(exact, a, sigma)[0] == pytest.approx(0)
    assert covariance.frobenius_errors(stationary, a, sigma)[1] == pytest.approx(0)


def test_the_errors_of_a_random_walk():
    walk = 4 * np.minimum.outer([1, 2, 3], [1, 2, 3])
    assert covariance.frobenius_errors(walk + 1, 1, 2) == pytest.approx((3, math.nan), nan_ok=True)


def test_the_exact_and_stationary_matrices_of_the_experiment_differ():
    stationary = 0.01 * 0.95 ** abs(np.subtract.outer(range(100), range(100))) / (1 - 0.95**2)
    assert covariance.frobenius_errors(stationary, 0.95, 0.1) == pytest.approx((0.949, 0), abs=5e-4)


def test_glasso_agrees_with_a_direct_search_on_its_objective(rng):
    S, lam = np.cov(covariance.simulate(0.8, 1, 20, 3, rng).T, bias=True), 0.3

    def precision(entries):
        root = np.zeros((3, 3))
        root[np.tril_indices(3)] = entries
        return root @ root.T

    def objective(P):
        return -np.linalg.slogdet(P)[1] + np.trace(S @ P) + lam * abs(P).sum()

    start = np.eye(3)[np.tril_indices(3)]
    for _ in range(4):  # The simplex collapses at the kinks of the penalty, so it is restarted.
        start = optimize.minimize(lambda x: objective(precision(x)), start, method="Nelder-Mead").x
    P = np.linalg.inv(covariance.glasso(S, lam))
    assert objective(P) <= objective(precision(start)) + 1e-4
    assert precision(start) == pytest.approx(P, abs=0.01)


def test_glasso_closes_the_duality_gap_on_any_scale(rng):
    for _ in range(100):
        n, T = rng.integers(2, 25, 2)
        X = covariance.simulate(rng.uniform(), 10 ** rng.uniform(-3, 3), n, T, rng)
        S = np.cov((X * rng.lognormal(size=T)).T, bias=True)
        lam = 10 ** rng.uniform(-2, 0.5) * S.diagonal().mean()
        W = covariance.glasso(S, lam)
        P = np.linalg.inv(W)
        assert abs(W - W.T).max() < 1e-9 * W.max()
        assert np.linalg.eigvalsh(W).min() > 0
        assert abs(W - S).max() <= lam * (1 + 1e-9)
        assert np.trace(S @ P) + lam * abs(P).sum() == pytest.approx(T, rel=1e-4)


def test_threshold_on_a_small_example():
    X = np.array([[0.0, 4.0, 1.0], [2.0, 0.0, 1.2]])  # The cut is 0.741 * M.
    assert covariance.threshold(X, 0.2) == pytest.approx(
        np.array([[1, -2, 0], [-2, 4, -0.2], [0, -0.2, 0.01]])
    )


def test_heldout_loglik_agrees_with_scipy(rng):
    X = covariance.simulate(0.9, 0.1, 300, 200, rng)
    Sigma, mean = np.cov(X.T), X.mean(axis=0)
    expected = stats.multivariate_normal(mean, Sigma).logpdf(X[:5]).sum()
    assert covariance.heldout_loglik(Sigma, mean, X[:5]) == pytest.approx(expected)


@pytest.mark.parametrize("a", [0.1, 0.5, 0.95])
def test_the_findings_report_the_experiment(rng, a):
    train, test = (covariance.simulate(a, 0.1, n, 100, rng) for n in (500, 300))
    lams = [0.0002, 0.0005] * (a < 0.95) + [0.001, 0.002]
    lam = covariance.tune("glasso", train, test, lams)
    M = covariance.tune("threshold", train, test, [0, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1])
    fits = covariance.glasso(np.cov(train.T, bias=True), lam), covariance.threshold(train, M)
    lasso, cut = (covariance.frobenius_errors(fit, a, 0.1)[0] for fit in fits)
    [line] = re.findall(rf"^At a = {a}, (.*)\.$", covariance.findings, re.MULTILINE)
    reported = [float(number) for number in re.findall(r"[\d.]+", line)]
    assert reported == pytest.approx([lam, lasso, M, cut], rel=0.03)
    assert (lasso < cut) == (a == 0.95)
    if a == 0.95:
        lasso, cut = (covariance.heldout_loglik(fit, train.mean(axis=0), test) for fit in fits)
        assert lasso > cut + 1000
