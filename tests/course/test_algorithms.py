"""The `algorithms` reference against enumeration, simulation and its worked derivations."""

from itertools import product
from math import prod

import numpy as np
import pytest
import sympy
from scipy import optimize, stats

from reference.algorithms import chain_mle, gradient, markov_power, newton, stochastic
from reference.algorithms.variants import stochastic as oracles
from reference.algorithms.worked import chain_mle as worked_chain_mle
from reference.algorithms.worked import gradient as worked_gradient
from reference.algorithms.worked import newton as worked_newton
from reference.algorithms.worked import stochastic as worked_stochastic


def parsed(text, **values):
    """One of the reference's own formulas, with values put in. `beta` is a variable here."""
    return sympy.sympify(text, {"beta": sympy.Symbol("beta"), **values})


def value(text, **values):
    return float(parsed(text, **values))


def result(derive):
    """The last expression of a worked solution, in symbols with no assumptions."""
    *_, (_, last) = derive()
    last = last.rhs if isinstance(last, sympy.Eq) else last
    return last.xreplace({s: sympy.Symbol(s.name) for s in last.atoms(sympy.Symbol)})


@pytest.mark.parametrize(
    ("module", "worked", "names"),
    [
        (stochastic, worked_stochastic, "window_mass normalised"),
        (chain_mle, worked_chain_mle, "forward_cpt backward_cpt"),
        (gradient, worked_gradient, "error best_eta momentum_step recursion characteristic"),
        (newton, worked_newton, "first_derivative second_derivative one_step relative_error"),
    ],
)
def test_worked_solutions_reach_the_stated_answers(module, worked, names):
    for name in names.split():
        stated = parsed(getattr(module, name).split("=")[-1].strip())
        assert sympy.simplify(result(getattr(worked, name)) - stated) == 0, name


@pytest.mark.parametrize(
    ("module", "worked"), [(gradient, worked_gradient), (newton, worked_newton)]
)
def test_worked_ranges_are_the_stated_ones(module, worked):
    low, name, high = map(parsed, module.converges.split("<"))
    assert result(worked.converges) == (low < name) & (name < high)


def test_worked_numbers_are_the_stated_ones():
    assert float(result(worked_stochastic.p_bit6)) == pytest.approx(stochastic.p_bit6)
    assert tuple(map(float, result(worked_gradient.rates))) == pytest.approx(gradient.rates)


def all_bits(n):
    """Row m spells the number m."""
    return np.array(list(product([0, 1], repeat=n)))[:, ::-1]


def test_the_noise_is_a_discrete_laplace_distribution():
    for spelt, bits in enumerate(all_bits(3)):
        noise = stats.dlaplace(-np.log(0.3), loc=spelt)
        for z in (-4, 0, 5, 40):
            assert stochastic.likelihood(z, bits, 0.3) / noise.pmf(z) == pytest.approx(1)


@pytest.mark.parametrize("w", [0, 1, 4])
def test_the_window_holds_the_likelihoods_within_it(w):
    mass = sum(stochastic.likelihood(5 + k, all_bits(3)[5], 0.6) for k in range(-w, w + 1))
    assert value(stochastic.window_mass, alpha=0.6, w=w) == pytest.approx(mass)


def test_weighting_every_vector_once_gives_the_exact_posterior():
    estimates = stochastic.running_estimate(all_bits(10), 32, 0.15, 5)
    assert estimates[-1] == pytest.approx(stochastic.p_bit6)


def test_estimates_agree_with_rejection_sampling():
    rng = np.random.default_rng(0)
    spelt = rng.integers(16, size=400_000)
    z = spelt + stats.dlaplace.rvs(-np.log(0.5), size=len(spelt), random_state=rng)
    by_rejection = (spelt[z == 6] & 2 > 0).mean()
    estimates = [stochastic.estimate(4, 6, 0.5, 1, 20_000, rng) for _ in range(10)]
    assert np.mean(estimates) == pytest.approx(by_rejection, abs=0.01)


def test_simulated_estimates_are_distributed_as_real_ones():
    rng, setting = np.random.default_rng(0), (3, 4, 0.3, 2, 400)
    estimates = [stochastic.estimate(*setting, rng) for _ in range(3000)]
    assert stats.ks_2samp(estimates, oracles.simulated_estimates(*setting)).pvalue > 0.001


def test_the_plausible_range_is_safe_and_not_much_wider():
    # With one bit, the estimate is a function of a binomial count.
    ones = np.arange(4001)
    estimates = ones / (ones + 0.6 * (4000 - ones))
    low, high = oracles.plausible_range(1, 1, 0.6, 0, 4000)
    assert (
        1e-13 < stats.binom.pmf(ones, 4000, 0.5) @ ((estimates < low) | (estimates > high)) < 1e-10
    )


U = np.random.default_rng(0).dirichlet(np.ones(3), 3)


def by_paths(t):
    power = np.zeros((3, 3))
    for path in product(range(3), repeat=t + 1):
        power[path[0], path[-1]] += prod(U[a, b] for a, b in zip(path, path[1:]))
    return power


@pytest.mark.parametrize("t", range(7))
def test_both_algorithms_add_up_all_paths(t):
    assert markov_power.by_squaring(U, t) == pytest.approx(by_paths(t))
    assert markov_power.by_vector(U, 1, t) == pytest.approx(by_paths(t)[1])


def test_a_billion_steps_of_a_two_state_chain():
    a, b, t = 1e-9, 2e-9, 10**9
    moved = a / (a + b) * -np.expm1(t * np.log1p(-a - b))
    power = markov_power.by_squaring(np.array([[1 - a, a], [b, 1 - b]]), t)
    assert power[0] == pytest.approx([1 - moved, moved], abs=1e-6)


def with_entries(expression, **arrays):
    """The value of a formula whose indices count from 1."""
    expression = expression.doit()
    entries = {
        entry: arrays[entry.base.name][tuple(int(i) - 1 for i in entry.indices)]
        for entry in expression.atoms(sympy.Indexed)
    }
    return float(expression.xreplace(entries))


BASES = {name: sympy.IndexedBase(name) for name in ("P", "U", "single", "pair")}


def test_the_induction_step_lengthens_every_path():
    step = parsed(markov_power.induction_step, n=3, i=1, j=3, **BASES)
    assert with_entries(step, P=by_paths(2), U=U) == pytest.approx(by_paths(3)[0, 2])


DATA = (np.random.default_rng(0).random((80, 4)) < [0.3, 0.6, 0.5, 0.7]).astype(int)


def test_the_forward_fit_is_what_an_optimiser_finds():
    def loss(p):
        ones = np.column_stack([np.full(80, p[0]), p[1:].reshape(3, 2)[np.arange(3), DATA[:, :-1]]])
        return -stats.bernoulli.logpmf(DATA, ones).sum()

    best = optimize.minimize(loss, np.full(7, 0.5), bounds=[(0.01, 0.99)] * 7).x
    first, tables = chain_mle.fit_forward(DATA, 2)
    assert [first[1], *tables[:, :, 1].ravel()] == pytest.approx(best, abs=1e-4)


def test_both_fits_give_the_stated_joint():
    first, forward = chain_mle.fit_forward(DATA, 2)
    last, backward = chain_mle.fit_backward(DATA, 2)
    lines = [chain_mle.joint_from_counts, *chain_mle.same_joint.split("=")]
    formulas = [parsed(line.strip(), n=4, M=80, **BASES) for line in lines]
    *_, (_, worked) = worked_chain_mle.joint_from_counts()
    formulas.append(worked.subs({worked_chain_mle.n: 4, worked_chain_mle.M: 80}))
    for x in product([0, 1], repeat=4):
        joint = first[x[0]] * prod(forward[i, x[i], x[i + 1]] for i in range(3))
        reverse = last[x[3]] * prod(backward[i, x[i + 1], x[i]] for i in range(3))
        assert reverse == pytest.approx(joint)
        agree = np.equal(DATA, x)
        single, pair = agree.sum(axis=0), (agree[:, :-1] & agree[:, 1:]).sum(axis=0)
        for formula in formulas:
            assert with_entries(formula, single=single, pair=pair) == pytest.approx(joint)
        counts = {"both": pair[0], "left": single[0], "right": single[1]}
        assert value(chain_mle.forward_cpt, **counts) == pytest.approx(forward[0, x[0], x[1]])
        assert value(chain_mle.backward_cpt, **counts) == pytest.approx(backward[0, x[1], x[0]])


def test_only_a_state_that_never_occurs_has_a_row_of_nan():
    data = np.array([[0, 1], [0, 2]])
    for fit, unseen in [(chain_mle.fit_forward, [1, 2]), (chain_mle.fit_backward, [0])]:
        (table,) = fit(data, 3)[1]
        assert np.isnan(table[unseen]).all()
        assert np.isfinite(np.delete(table, unseen, axis=0)).all()


def descent_error(alpha, eta, steps, beta=0.0):
    """Of a run from x = 5 towards the minimum at 2."""
    before = x = 5.0
    for _ in range(steps):
        before, x = x, x - eta * alpha * (x - 2) + beta * (x - before)
    return x - 2


def test_gradient_descent_runs_as_stated():
    stated = value(gradient.error, alpha=3, eta=0.55, e0=3, n=5)
    assert descent_error(3, 0.55, 5) == pytest.approx(stated)
    assert descent_error(3, value(gradient.best_eta, alpha=3), 1) == pytest.approx(0)
    edge = value(gradient.converges.split("<")[-1].strip(), alpha=4)
    assert abs(descent_error(4, 0.99 * edge, 2000)) < 1e-9
    assert abs(descent_error(4, edge, 2000)) == 3


def test_momentum_shrinks_the_error_at_the_stated_rate():
    # A double root c gives (A + B n) c^n, so the errors over c^n lie on a straight line.
    scaled = [descent_error(1, 4 / 9, n, beta=1 / 9) / gradient.rates[0] ** n for n in range(8)]
    assert np.diff(scaled, 2) == pytest.approx(0, abs=1e-9)
    assert descent_error(1, 4 / 9, 1) == pytest.approx(3 * gradient.rates[1])


@pytest.mark.parametrize("r0", [-0.9, 0.8])
def test_newtons_method_runs_as_stated(r0):
    x = 2.5 * (1 + r0)
    for n in range(1, 6):
        point = {"x": x, "x_star": 2.5}
        x -= value(newton.first_derivative, **point) / value(newton.second_derivative, **point)
        assert x / 2.5 - 1 == pytest.approx(value(newton.relative_error, r0=r0, n=n))


def test_the_sketch_has_the_stated_slope():
    figure = newton.sketch(2.5)
    x, y = figure.axes[0].lines[0].get_data()
    newton.plt.close(figure)
    slope = sympy.lambdify("x", parsed(newton.first_derivative, x_star=2.5))
    assert np.gradient(y, x)[20:-1] == pytest.approx(slope(x)[20:-1], abs=0.005)
    assert y.min() == pytest.approx(0, abs=1e-4)
