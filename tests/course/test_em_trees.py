"""The reference of `em_trees` against enumeration, scipy, simulation and sympy."""

from fractions import Fraction
from itertools import product
from math import log, prod

import numpy as np
import pytest
import sympy
from numpy.testing import assert_allclose
from scipy.optimize import minimize

from checks.em_trees.mixtures import all_bit_strings, random_model, random_rows
from checks.em_trees.test_trees import random_tree
from reference.em_trees import em, trees
from reference.em_trees.worked import em as worked_em
from reference.em_trees.worked import trees as worked_trees


@pytest.fixture(params=range(4))
def rng(request):
    return np.random.default_rng(request.param)


def joint(x, z, alpha, p, q):
    """Pr(x, Z=z), straight from the story of how an example is made."""
    prior, chances = (alpha, p) if z == 1 else (1 - alpha, q)
    return prior * prod(chance if bit else 1 - chance for bit, chance in zip(x, chances))


def marginal(x, *model):
    return joint(x, 1, *model) + joint(x, 2, *model)


def test_likelihood_and_posterior_by_enumeration(rng):
    model, X = random_model(rng, 4), all_bit_strings(4)
    assert_allclose(em.log_likelihood(X, *model), sum(log(marginal(x, *model)) for x in X))
    posterior = [[joint(x, z, *model) / marginal(x, *model) for z in (1, 2)] for x in X]
    assert_allclose(em.responsibilities(X, *model), posterior)


def test_long_rows_in_exact_arithmetic():
    rng = np.random.default_rng(0)
    x, p = rng.integers(0, 2, 3000), rng.integers(2, 127, 3000)
    q = p + rng.integers(-1, 2, 3000)
    one, two = (int(np.where(x, k, 128 - k).astype(object).prod()) for k in (p, q))
    model = 0.25, p / 128, q / 128
    assert_allclose(em.log_likelihood(x[None], *model), log(one + 3 * two) - log(4 * 128**3000))
    posterior = float(Fraction(one, one + 3 * two))
    assert_allclose(em.responsibilities(x[None], *model), [[posterior, 1 - posterior]])


def test_certain_bits_rule_a_class_out():
    X, model = np.array([[1, 0], [0, 1]]), (0.3, np.array([1.0, 0.4]), np.array([0.0, 1.0]))
    assert_allclose(em.log_likelihood(X, *model), log(0.3 * 0.6) + log(0.7))
    assert_allclose(em.responsibilities(X, *model), [[1, 0], [0, 1]])


def test_expectation_over_every_labelling(rng):
    model, X, f1 = random_model(rng, 3), rng.integers(0, 2, (4, 3)), rng.random(4)
    expectation = sum(
        prod(f if z == 1 else 1 - f for f, z in zip(f1, labels))
        * log(prod(joint(x, z, *model) for x, z in zip(X, labels)))
        for labels in product([1, 2], repeat=4)
    )
    assert_allclose(em.expected_ll(X, f1, *model), expectation)


def test_m_step_is_the_numerical_maximum(rng):
    X, f1 = all_bit_strings(3), rng.random(8)
    found = minimize(
        lambda t: -em.expected_ll(X, f1, t[0], t[1:4], t[4:]),
        np.full(7, 0.5),
        bounds=[(1e-3, 1 - 1e-3)] * 7,
        tol=1e-13,
    )
    assert_allclose(np.hstack(em.m_step(X, f1)), found.x, atol=1e-5)


def test_m_step_never_rounds_past_one(rng):
    for m in range(2, 60):
        _, p, q = em.m_step(np.ones((m, 2), dtype=int), rng.random(m))
        assert (p == 1).all() and (q == 1).all()


def test_em_recovers_the_parameters_up_to_the_labels():
    rng = np.random.default_rng(0)
    truth = 0.3, np.array([0.9, 0.8, 0.1, 0.7, 0.2]), np.array([0.2, 0.1, 0.7, 0.3, 0.9])
    X = random_rows(rng, 10_000, *truth)
    alpha, p, q, history = em.run_em(X, *random_model(rng, 5), 1e-3, 200)
    found = (alpha, p, q) if alpha < 0.5 else (1 - alpha, q, p)
    assert_allclose(np.hstack(found), np.hstack(truth), atol=0.03)
    gains = np.diff(history)
    assert (gains[:-1] >= 1e-3).all() and 0 <= gains[-1] < 1e-3
    assert history[-1] == em.log_likelihood(X, alpha, p, q) > em.log_likelihood(X, *truth)


@pytest.mark.parametrize("first", list(product([0.15, 0.5, 0.7], repeat=2)))
def test_predictions_by_enumeration(rng, first):
    model = alpha, p, q = random_model(rng, 5)
    p[0], q[0] = first
    w, b = em.linear_rule(*model)
    for rest in all_bit_strings(4):
        zero, one = (marginal([bit, *rest], *model) for bit in (0, 1))
        assert_allclose(em.prob_x0(rest, *model), one / (zero + one))
        assert em.predict_x0(rest, *model) == (one > zero) == (w @ rest + b > 0)


def joint_table(parent, tables):
    operands = [x for v, u in enumerate(parent) for x in (tables[v], [v] if u < 0 else [u, v])]
    return np.einsum(*operands, list(range(len(parent))))


def edges_of(parent):
    return [(u, v) for v, u in enumerate(parent) if u >= 0]


def test_every_root_gives_the_same_joint(rng):
    parent, tables = random_tree(rng, 6, 3)
    table = joint_table(parent, tables)
    for x in np.ndindex(table.shape):
        assert_allclose(trees.tree_joint(parent, tables, list(x)), table[x])
    for root in range(6):
        new_parent, new_tables = trees.reroot(parent, tables, root)
        assert new_parent[root] == -1
        assert set(map(frozenset, edges_of(new_parent))) == set(map(frozenset, edges_of(parent)))
        assert new_parent == trees.orient(6, edges_of(parent), root)
        assert_allclose(joint_table(new_parent, new_tables), table)
        for rows in new_tables:
            assert_allclose(rows.sum(axis=-1), 1)


def value_of(formula, values):
    """A sympy expression, or the reference's own text, at these numbers and {index: entry} maps."""
    names = {
        name: (sympy.IndexedBase if isinstance(value, dict) else sympy.Symbol)(name)
        for name, value in values.items()
    }
    sizes = {names[name]: value for name, value in values.items() if isinstance(value, int)}
    unrolled = sympy.parse_expr(str(formula), names).subs(sizes).doit()
    numbers = {names[name]: value for name, value in values.items() if isinstance(value, float)}
    numbers |= {
        entry: values[entry.base.name][entry.indices[0]] for entry in unrolled.atoms(sympy.Indexed)
    }
    return float(unrolled.xreplace(numbers))


def assert_formula(module, worked, name, values, expected):
    """The stated answer and the end of the worked solution both have the expected value."""
    *_, (_, derived) = getattr(worked, name)()
    for formula in getattr(module, name), getattr(derived, "rhs", derived):
        assert_allclose(value_of(formula, values), expected, err_msg=name)


def indexed(entries, first):
    return dict(enumerate(np.asarray(entries).tolist(), first))


def test_formulas_of_one_example(rng):
    model = alpha, p, q = random_model(rng, 4)
    X, f = rng.permutation([0, 0, 1, 1])[None], rng.random()
    c1, c2 = joint(X[0], 1, *model) / alpha, joint(X[0], 2, *model) / (1 - alpha)
    values = {"alpha": alpha, "c1": c1, "c2": c2, "f": f, "n": 3}
    values |= {"p": indexed(p, 0), "q": indexed(q, 0), "x": indexed(X[0], 0)}
    for name, expected in {
        "total_probability": np.exp(em.log_likelihood(X, *model)),
        "point_probability": np.exp(em.log_likelihood(X, *model)),
        "posterior_one": em.responsibilities(X, *model)[0, 0],
        "expected_ll_term": em.expected_ll(X, np.array([f]), *model),
    }.items():
        assert_formula(em, worked_em, name, values, expected)


def test_formulas_of_the_updates(rng):
    X, f1 = all_bit_strings(2), rng.random(4)
    alpha, p, q = em.m_step(X, f1)
    values = {"m": 4, "f": indexed(f1, 1), "x": indexed(X[:, 1], 1)}
    for name, expected in {"alpha_update": alpha, "p_update": p[1], "q_update": q[1]}.items():
        assert_formula(em, worked_em, name, values, expected)


def test_formula_of_the_weight(rng):
    model = _, p, q = random_model(rng, 2)
    one, two = em.responsibilities(np.array([[1, 0], [1, 1]]), *model).T
    assert_formula(em, worked_em, "weight", {"p": p[1], "q": q[1]}, np.diff(np.log(one / two))[0])


def test_formula_without_a_root(rng):
    parent, tables = random_tree(rng, 5, 3)
    table, edges = joint_table(parent, tables), edges_of(parent)
    x = [int(rng.integers(K)) for K in table.shape]

    def probability(*nodes):
        return table[tuple(x[v] if v in nodes else slice(None) for v in range(5))].sum()

    values = {
        "n": 5,
        "pair": indexed([probability(*edge) for edge in edges], 1),
        "single": indexed([probability(v) for v in range(5)], 1),
        "deg": indexed(np.bincount(np.ravel(edges)), 1),
    }
    expected = trees.tree_joint(parent, tables, x)
    assert_formula(trees, worked_trees, "root_free_joint", values, expected)


def test_each_line_of_the_root_shift_has_one_value():
    pu, pv, puv, R = sympy.symbols("pu pv puv R")
    conditionals = {"v_given_u": puv / pu, "u_given_v": puv / pv}
    lines = [sympy.parse_expr(line.strip(), conditionals) for line in trees.root_shift.split("=")]
    assert lines == [puv * R] * 5
