"""Inputs for the problems on probability tables: data, a graph, and table lists for that graph."""

import numpy as np
from hypothesis import strategies as st

from grader import large
from grader.strategies import seeded


def networks(*tables, variables=(2, 5), rows=(1, 12)):
    """`(data, parents)`, followed by a table list for each of the `tables` makers."""

    def make(rng):
        d, n = rng.integers(*variables, endpoint=True), rng.integers(*rows, endpoint=True)
        data = (rng.random((n, d)) < rng.uniform(0.2, 0.8, d)).astype(int)
        return _case(rng, data, _graph(rng, d), tables)

    return seeded(make)


def edge_cases(*tables):
    """The same, for the graphs and data that a random draw seldom gives."""
    chain, collider = [[], [0], [1]], [[2, 1], [], []]
    shapes = [
        (np.empty((0, 1), int), [[]]),
        (np.empty((0, 3), int), collider),
        (np.array([[1], [0], [1]]), [[]]),
        (np.array([[1, 0, 1]]), collider),
        (np.zeros((2, 3), int), chain),
        (np.ones((2, 3), int), collider),
        (np.array([[1, 0], [1, 1], [0, 0]]), [[], []]),
        (np.array([[0, 1, 1, 0], [1, 1, 0, 0], [0, 1, 0, 1]]), [[], [3, 0, 2], [], [0]]),
        (np.tri(3, 10, 7, int), [[]] * 9 + [[4, 8, 0, 7, 1, 6, 2, 5, 3]]),
    ]
    rng = np.random.default_rng(0)
    return st.sampled_from([_case(rng, data, parents, tables) for data, parents in shapes])


def long_networks(*tables):
    """The same, with 5000 rows."""

    def make(rng):
        data = large(long_data, int(rng.integers(1000)))
        return _case(rng, data, [[2], [2, 0], []], tables)

    return seeded(make)


def long_data(seed):
    return (np.random.default_rng(seed).random((5000, 3)) < [0.3, 0.6, 0.8]).astype(int)


def _graph(rng, d):
    """Neither the variables nor any list of parents comes in a helpful order."""
    order = rng.permutation(d)
    parents = [[] for _ in range(d)]
    for rank, child in enumerate(order):
        parents[child] = rng.permutation(order[:rank])[: rng.binomial(rank, 0.7)].tolist()
    return parents


def _case(rng, data, parents, tables):
    return data, parents, *([make(rng, 2 ** len(listed)) for listed in parents] for make in tables)


def between(low, high):
    """A maker of tables with values spread evenly over [low, high]."""
    return lambda rng, size: rng.uniform(low, high, size).round(2)


def among(*values):
    """A maker of tables with values picked from these."""
    return lambda rng, size: rng.choice(np.array(values, float), size)
