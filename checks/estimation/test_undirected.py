"""Checks of the problem on undirected graphical models."""

from itertools import combinations

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader import assert_close, choice, formula, part
from grader.strategies import distributions, seeded


def models(smallest):
    """Coefficients for some subsets of every size, and a point with more 1s than 0s."""

    def make(rng):
        d = rng.integers(smallest, 6)
        subsets = [A for size in range(d + 1) for A in combinations(range(d), size)]
        beta = {A: round(rng.uniform(-2, 2), 2) for A in subsets if rng.random() < 0.7}
        return beta, (rng.random(d) < 0.65).astype(int)

    return seeded(make)


NO_TERMS = {}, np.array([0, 1, 1])
LONG_TERMS = (
    {(0, 1, 2, 3, 4, 5, 6): 1.3, (0, 2, 3, 4, 5, 6): -0.4, (1, 2, 3, 4, 5, 6): 0.7, (): -5.0},
    np.array([0, 1, 1, 1, 1, 1, 1]),
)
RARE_POINT = (
    {(): -25.0, (0,): -30.0, (0, 1): 0.123456, (0, 1, 10): -0.61, (0, 11): 2.0, (1, 10): 1.7},
    np.array([1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0]),
)


@part("log_odds_first")
@given(model=models(1))
@example(model=NO_TERMS)
@example(model=LONG_TERMS)
@example(model=RARE_POINT)
@example(model=({(0,): 0.812345, (): -1.2}, np.array([0])))
def test_log_odds(answer, reference, model):
    """The log-odds are right, with terms of any size and whatever `x[0]` is."""
    assert_close(answer(*model), reference(*model))


@part("log_odds_ratio")
@given(model=models(2))
@example(model=NO_TERMS)
@example(model=LONG_TERMS)
@example(model=RARE_POINT)
def test_log_odds_ratio(answer, reference, model):
    """The log odds ratio is right, with terms of any size and whatever `x[0]` and `x[1]` are."""
    assert_close(answer(*model), reference(*model))


@part("log_odds_ratio", cases=10)
@given(model=models(3))
def test_conditional_independence(answer, model):
    """If no term holds both 0 and 1, the two are independent given the rest: the ratio is 1."""
    beta, x = model
    apart = {A: value for A, value in beta.items() if A[:2] != (0, 1)}
    assert_close(answer(apart, x), 0, atol=1e-9)


shapes = st.sampled_from([(2,), (4,), (2, 2), (3, 3), (5, 5), (2, 2, 2), (3, 3, 3), (2,) * 5])
generic_tables = shapes.flatmap(
    lambda shape: distributions(int(np.prod(shape))).map(lambda p: p.reshape(shape))
)


def coarse_table(rng, shape):
    """A table with few different values, so that it has zeros and often several modes."""
    weights = rng.integers(0, 4, shape)
    weights.flat[rng.integers(weights.size)] = rng.integers(3, 5)
    return weights / weights.sum()


tables = generic_tables | shapes.flatmap(lambda shape: seeded(lambda rng: coarse_table(rng, shape)))
MODE_IN_A_LIGHT_ROW = np.array([[0.2, 0.22, 0.21], [0.03, 0.0, 0.3], [0.01, 0.03, 0.0]])


@part("max_marginals")
@given(p=tables)
@example(p=MODE_IN_A_LIGHT_ROW)
@example(p=np.array([0.2, 0.5, 0.3]))
@example(p=np.array([[0.0, 0.0], [0.7, 0.3]]))
@example(p=np.arange(32).reshape(2, 2, 2, 2, 2) * 7 % 32 / 496)
def test_max_marginals(answer, reference, p):
    """The max-marginals are right for any number of variables."""
    assert_close(answer(p), reference(p))


@part("decode_mode", cases=60)
@given(p=tables)
@example(p=MODE_IN_A_LIGHT_ROW)
@example(p=np.array([0.2, 0.6, 0.2]))
@example(p=np.array([[0.4, 0.1], [0.1, 0.4]]))
@example(p=np.array([[0.4, 0.4], [0.15, 0.05]]))
@example(p=np.array([[0.4, 0.15], [0.4, 0.05]]))
@example(p=np.array([[0.4, 0.1], [0.1, np.nextafter(0.4, 1)]]))
@example(p=np.array([[[0.3, 0.1], [0.3, 0.05]], [[0.05, 0.1], [0.05, 0.05]]]))
def test_mode(answer, reference, p):
    """The result is the mode of the table if it has only one, and `None` if it has several."""
    states, modes = answer(reference.max_marginals(p)), np.argwhere(p == p.max())
    if len(modes) == 1:
        assert_close(states, modes[0])
    else:
        assert states is None, (
            f"These are the max-marginals of a table with modes at both {modes[0].tolist()} and "
            f"{modes[1].tolist()}, so the result should be None."
        )


test_mode_argument = choice("mode_argument")
test_exponent = formula("exponent", {"d": "integer [2, oo)", "deg": "integer [1, d - 1]"})


def forest(rng):
    """Most nodes hang from an earlier one. Then the names, the ends and the edges are shuffled."""
    d = int(rng.integers(2, 9))
    name = rng.permutation(d)
    pairs = [name[[i, rng.integers(i)]] for i in rng.permutation(d) if i and rng.random() < 0.85]
    return d, [tuple(rng.permutation(pair).tolist()) for pair in pairs]


@part("exponents")
@given(graph=seeded(forest))
@example(graph=(1, []))
@example(graph=(3, []))
@example(graph=(6, [(1, 0), (1, 2), (3, 1), (1, 4)]))
def test_exponents(answer, reference, graph):
    """The powers are right on any graph without cycles, connected or not."""
    assert_close(answer(*graph), reference(*graph))
