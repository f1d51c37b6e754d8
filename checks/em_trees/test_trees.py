"""Tree-dependent distributions. A `tree` is the pair (parent, tables)."""

from itertools import product

import numpy as np
from hypothesis import example, given

from grader import assert_close, choice, derivation, formula, part
from grader.strategies import random_distribution, seeded


def random_parents(rng, n, shape="any"):
    """The nodes join the tree in a random order, so their numbers say nothing of their places."""
    order, parent = rng.permutation(n).tolist(), [-1] * n
    for k in range(1, n):
        parent[order[k]] = order[{"path": k - 1, "star": 0, "any": rng.integers(k)}[shape]]
    return parent


def random_tree(rng, n, most_states, shape="any"):
    parent, K = random_parents(rng, n, shape), rng.integers(2, most_states + 1, n)
    shapes = [(K[v],) if u == -1 else (K[u], K[v]) for v, u in enumerate(parent)]
    return parent, [random_distribution(rng, *shape) for shape in shapes]


def trees(fewest, most, most_states, shape="any"):
    return seeded(lambda rng: random_tree(rng, rng.integers(fewest, most + 1), most_states, shape))


ONE_NODE = ([-1], [np.array([0.2, 0.5, 0.3])])
TWO_NODES = ([1, -1], [np.array([[0.1, 0.6, 0.3], [0.5, 0.3, 0.2]]), np.array([0.3, 0.7])])
RARE_STATES = (
    [2, -1, 1],
    [
        np.array([[0.4, 0.6], [1e-8, 0.99999999]]),
        np.array([0.9999998, 2e-7]),
        np.array([[0.3, 0.7], [0.8, 0.2]]),
    ],
)


# (a) Equivalent trees

test_equivalence = choice("equivalence")


@part("tree_joint", cases=4)
@given(tree=trees(2, 3, 3))
def test_probabilities_add_up(answer, tree):
    """The probabilities of all full assignments add up to 1."""
    parent, tables = tree
    assignments = product(*(range(table.shape[-1]) for table in tables))
    total = sum(answer(parent, tables, list(x)) for x in assignments)
    assert_close(total, 1.0, rtol=2e-6, what="the sum over all assignments")


def tree_and_assignment(rng):
    parent, tables = random_tree(rng, rng.integers(2, 8), 4)
    return parent, tables, [int(rng.integers(table.shape[-1])) for table in tables]


@part("tree_joint")
@given(case=seeded(tree_and_assignment))
@example(case=(*ONE_NODE, [2]))
@example(case=(*RARE_STATES, [0, 0, 1]))
@example(case=(*RARE_STATES, [0, 1, 1]))
def test_tree_joint(answer, reference, case):
    """The probability is right for any tree and any assignment."""
    assert_close(answer(*case), reference(*case))


# (b) Any root will do


def undirected(rng, n, shape="any"):
    pairs = [(u, v) for v, u in enumerate(random_parents(rng, n, shape)) if u != -1]
    edges = [tuple(rng.permutation(pair).tolist()) for pair in rng.permutation(pairs)]
    return n, edges, int(rng.integers(n))


@part("orient")
@given(case=seeded(lambda rng: undirected(rng, int(rng.integers(2, 11)))))
@example(case=(1, [], 0))
@example(case=undirected(np.random.default_rng(0), 25, "path"))
@example(case=undirected(np.random.default_rng(0), 12, "star"))
def test_orient(answer, reference, case):
    """Every edge points away from the root, whatever the order and direction of the list."""
    assert_close(answer(*case), reference(*case), what="`parent`")


test_root_free_joint = formula(
    "root_free_joint",
    {
        "n": "integer [2, oo)",
        "pair": "unit n-1",
        "single": "unit n",
        "deg": "positive counts n summing to 2n-2",
    },
)

test_root_shift = derivation(
    "root_shift",
    "pu*v_given_u*R",
    "pv*u_given_v*R",
    {
        "pu": "unit",
        "pv": "unit",
        "puv": "unit",
        "R": "unit",
        "v_given_u": "= puv/pu",
        "u_given_v": "= puv/pv",
    },
)


def assert_rerooted(answer, reference, tree, new_root):
    result, (right_parent, right_tables) = answer(*tree, new_root), reference(*tree, new_root)
    assert len(result) == 2, "The result should be the pair (parent, tables)."
    parent, tables = result
    assert_close(parent, right_parent, what="`parent`")
    assert len(tables) == len(parent), "`tables` should hold one table for each node."
    # All entries are positive, so only one set of tables gives the same distribution.
    for v, (table, right_table) in enumerate(zip(tables, right_tables)):
        assert_close(table, right_table, what=f"the table of node {v}")


@part("reroot", cases=6)
@given(tree=trees(2, 3, 2))
def test_rows_add_up(answer, tree):
    """Each row of each new table is a distribution."""
    parent, tables = tree
    for new_root in range(len(parent)):
        for v, table in enumerate(answer(parent, tables, new_root)[1]):
            for total in np.atleast_2d(table).sum(axis=1):
                assert_close(total, 1.0, rtol=2e-6, what=f"the sum of a row of table {v}")


@part("reroot", cases=14, any_length=True)
@given(tree=trees(3, 6, 3))
@example(tree=ONE_NODE)
@example(tree=TWO_NODES)
@example(tree=RARE_STATES)
@example(tree=random_tree(np.random.default_rng(1), 4, 5, "path"))
@example(tree=random_tree(np.random.default_rng(1), 8, 2, "path"))
def test_any_root(answer, reference, tree):
    """Whichever node is the new root, the result describes the same distribution."""
    for new_root in range(len(tree[0])):
        assert_rerooted(answer, reference, tree, new_root)


@part("reroot", cases=1, share=0.5, seconds=2, any_length=True)
@given(tree=trees(60, 60, 2))
@example(tree=random_tree(np.random.default_rng(2), 60, 2, "path"))
@example(tree=random_tree(np.random.default_rng(2), 60, 2, "star"))
def test_sixty_nodes(answer, reference, tree):
    """A tree of 60 binary nodes is rerooted quickly."""
    leaf = max(set(range(60)) - set(tree[0]))
    assert_rerooted(answer, reference, tree, leaf)
