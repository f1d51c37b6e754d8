"""Graphs, tables and queries for the checks of `graphical`."""

import numpy as np
from hypothesis import strategies as st

from grader.strategies import random_distribution, seeded

EXAMPLE = [[], [0], [], [1, 2], [], [3, 4], [5]]
DIAMOND = [[3, 1], [2], [], [2]]
COMPLETE = [[2, 3, 1], [3], [1, 3], []]
FAN_IN = [[4, 2, 5, 1, 3], [], [], [], [], []]
TWO_PIECES = [[1], [], [], [2]]


def renumbered(rng, parents):
    """The same graph with its nodes and parents in a random order, and each node's new number."""
    number = rng.permutation(len(parents)).tolist()
    lists = {number[v]: [number[u] for u in rng.permutation(own)] for v, own in enumerate(parents)}
    return [lists[v] for v in range(len(parents))], number


def random_graph(rng, n):
    parents = [rng.choice(v, min(v, rng.integers(4)), replace=False).tolist() for v in range(n)]
    return renumbered(rng, parents)[0]


def random_tables(rng, parents, K):
    return [random_distribution(rng, *[K] * (len(own) + 1)) for own in parents]


def model(parents, K):
    """A chosen graph, with tables for it."""
    return parents, random_tables(np.random.default_rng(0), parents, K)


graphs = st.integers(1, 8).flatmap(lambda n: seeded(lambda rng: random_graph(rng, n)))


@st.composite
def models(draw, fewest=1):
    n = draw(st.integers(fewest, 8))
    K = draw(st.integers(2, 4 if n <= 4 else 3 if n <= 6 else 2))
    parents = draw(seeded(lambda rng: random_graph(rng, n)))
    return parents, draw(seeded(lambda rng: random_tables(rng, parents, K))), K


@st.composite
def assignments(draw):
    parents, cpts, K = draw(models())
    return parents, cpts, draw(seeded(lambda rng: rng.integers(K, size=len(parents)).tolist()))


@st.composite
def queries(draw):
    parents, cpts, K = draw(models(fewest=2))
    target, given = draw(seeded(lambda rng: rng.permutation(len(parents))[:2].tolist()))
    return parents, cpts, target, given, draw(seeded(lambda rng: int(rng.integers(K))))


def large_graphs():
    """Graphs of 40 nodes with no cycle, each with a target and a given node.

    No fixed order of the nodes suits them all, and few nodes can simply be left out.
    """
    # 0 -> 2 -> 4 -> ... -> 38 -> 39, and each odd node is a further parent of the next.
    spine = [[v - 2, v - 1] if v % 2 == 0 and v else [] for v in range(39)] + [[38]]
    # Nodes 2v and 2v + 1 are the parents of v, so all but node 0 are ancestors of node 1.
    funnel = [[1]] + [[2 * v, 2 * v + 1] if v < 20 else [] for v in range(1, 40)]
    # Node 0 has 24 children, some of which have a child of their own.
    hub = [[]] + [[0]] * 24 + [[v] for v in range(1, 16)]
    rng = np.random.default_rng(0)
    for graph, target, given in [(spine, 39, 0), (spine, 3, 39), (funnel, 37, 0), (hub, 25, 39)]:
        parents, number = renumbered(rng, graph)
        yield parents, number[target], number[given]
    yield hub, 39, 20
    yield funnel, 0, 25
    # Without the arrow from node 3 to node 1, the two nodes lie in separate pieces.
    yield [[1], [2], *funnel[2:]], 0, 25


def telling_tables(parents):
    """Tables for K = 3 in which the parents nearly fix a node, so that evidence travels far."""
    rng, tables = np.random.default_rng(0), []
    for own in parents:
        shape = (3,) * len(own)
        likeliest = sum(weight * states for weight, states in zip((1, 2), np.indices(shape))) % 3
        tables.append(0.9 * np.eye(3)[likeliest] + 0.1 * rng.dirichlet(np.ones(3), shape))
    return tables
