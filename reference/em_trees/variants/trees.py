"""Other answers to `trees`."""

import math
from collections.abc import Callable
from itertools import product

import numpy as np
from numpy import ndarray as Array

from grader import right, wrong

from .. import trees

Tree = tuple[list[int], list[Array]]

wrong("equivalence", "b", "Marginals say nothing of how the variables depend on one another.")
wrong(
    "equivalence",
    "c",
    "Turn one edge round. Its table then conditions on the other end, and may even change shape.",
)
wrong("equivalence", "d", "Very different distributions can have their peak in the same place.")


@right("tree_joint")
def down_from_the_root(parent: list[int], tables: list[Array], x: list[int]) -> float:
    def log_subtree(v: int, distribution: Array) -> float:
        children = [child for child, u in enumerate(parent) if u == v]
        return math.log(distribution[x[v]]) + sum(log_subtree(c, tables[c][x[v]]) for c in children)

    root = parent.index(-1)
    return math.exp(log_subtree(root, tables[root]))


@wrong("tree_joint")
def edges_only(parent: list[int], tables: list[Array], x: list[int]) -> float:
    """The root has no parent, but its state has a probability too."""
    return math.prod(tables[v][x[u], x[v]] for v, u in enumerate(parent) if u != -1)


@wrong("tree_joint")
def transposed(parent: list[int], tables: list[Array], x: list[int]) -> float:
    """Check which of a table's two indices is the state of the parent."""
    return math.prod(tables[v][(x[v],) if u == -1 else (x[v], x[u])] for v, u in enumerate(parent))


@wrong("tree_joint")
def independent_nodes(parent: list[int], tables: list[Array], x: list[int]) -> float:
    """A product of marginals treats the nodes as independent, but each depends on its parent."""
    return math.prod(_marginal(parent, tables, v)[state] for v, state in enumerate(x))


@wrong("tree_joint")
def logarithm(parent: list[int], tables: list[Array], x: list[int]) -> float:
    """This is the logarithm of the probability."""
    return math.log(trees.tree_joint(parent, tables, x))


@right("orient")
def plucking_leaves(n: int, edges: list[tuple[int, int]], root: int) -> Array:
    parent, left = np.full(n, -1), [set(edge) for edge in edges]
    while left:
        leaf = next(v for v in range(n) if v != root and sum(v in edge for edge in left) == 1)
        edge = next(edge for edge in left if leaf in edge)
        left.remove(edge)
        (parent[leaf],) = edge - {leaf}
    return parent


@wrong("orient")
def as_listed(n: int, edges: list[tuple[int, int]], root: int) -> list[int]:
    """A pair may be listed either way round. Only the root decides which end is the parent."""
    parent = {v: u for u, v in edges} | {root: -1}
    return [parent.get(v, -1) for v in range(n)]


@wrong("orient")
def one_pass(n: int, edges: list[tuple[int, int]], root: int) -> list[int]:
    """An edge may be listed before either of its ends has been reached from the root."""
    parent = {root: -1}
    for u, v in edges:
        if u in parent:
            parent.setdefault(v, u)
        elif v in parent:
            parent[u] = v
    return [parent.get(v, -1) for v in range(n)]


@wrong("orient")
def rooted_at_zero(n: int, edges: list[tuple[int, int]], root: int) -> list[int]:
    """The root need not be node 0."""
    return trees.orient(n, edges, 0)


right(
    "root_free_joint",
    "Product(single[k], (k, 1, n))*Product(pair[k], (k, 1, n-1))"
    "*exp(-Sum(deg[k]*log(single[k]), (k, 1, n)))",
)
right(
    "root_free_joint",
    "single[n]^(1 - deg[n])*Product(pair[i]*single[i]^(1 - deg[i]), (i, 1, n-1))",
)
wrong(
    "root_free_joint",
    "Product(pair[e], (e, 1, n-1))/Product(single[v]**deg[v], (v, 1, n))",
    "Try a tree with two nodes. How often should each marginal be divided out?",
)
wrong(
    "root_free_joint",
    "Product(pair[e], (e, 1, n-1))/Product(single[v], (v, 1, n))",
    "Write out a star with three leaves. How often does each marginal stand in a denominator?",
)
wrong(
    "root_free_joint",
    "Product(pair[e], (e, 1, n-1))",
    "A node that lies on several edges is counted several times here.",
)

right("root_shift", "pu*v_given_u*R = puv*R = pv*u_given_v*R")
right(
    "root_shift",
    """
    pu*v_given_u*R
    = R*pu*puv/pu
    = R*pv*puv/pv
    = pv*u_given_v*R
    """,
)
wrong(
    "root_shift",
    "pu*v_given_u*R = pu*(puv/pv)*R = pv*(puv/pv)*R = pv*u_given_v*R",
    "A conditional probability divides by the probability of what is given.",
)
wrong(
    "root_shift",
    "pu*v_given_u*R = pv*u_given_v*R",
    "This is the claim itself. Use the definition of one conditional probability at a time.",
)
wrong(
    "root_shift",
    "pu*v_given_u*R = R*v_given_u*pu = 2*pv*u_given_v*R/2 = pv*u_given_v*R + 0 = pv*u_given_v*R",
    "Rearranging each side does not connect the two. What do they have in common?",
)


def _marginal(parent: list[int], tables: list[Array], v: int) -> Array:
    return tables[v] if parent[v] == -1 else _marginal(parent, tables, parent[v]) @ tables[v]


def _reoriented(parent: list[int], root: int) -> list[int]:
    return trees.orient(len(parent), [(u, v) for v, u in enumerate(parent) if u != -1], root)


def _rebuilt(
    parent: list[int], tables: list[Array], root: int, turn: Callable[[Array, Array], Array]
) -> Tree:
    """`turn(old parent's marginal, old table)` gives the table of an edge that is turned round."""
    new_parent, new_tables = _reoriented(parent, root), list(tables)
    for v, u in enumerate(new_parent):
        if u == -1:
            new_tables[v] = _marginal(parent, tables, v)
        elif u != parent[v]:
            new_tables[v] = turn(_marginal(parent, tables, v), tables[u])
    return new_parent, new_tables


def _normalised(table: Array) -> Array:
    return table / table.sum(axis=-1, keepdims=True)


@right("reroot")
def from_all_marginals(
    parent: list[int], tables: list[Array], new_root: int
) -> tuple[Array, list[list[float]]]:
    parent, tables = _rebuilt(parent, tables, new_root, lambda p, table: _normalised(table.T * p))
    return np.array(parent), [table.tolist() for table in tables]


@wrong("reroot")
def only_transposed(parent: list[int], tables: list[Array], new_root: int) -> Tree:
    """Pr(u | v) is not Pr(v | u) read the other way round. Which rule relates the two?"""
    return _rebuilt(parent, tables, new_root, lambda p, table: table.T)


@wrong("reroot")
def without_the_marginal(parent: list[int], tables: list[Array], new_root: int) -> Tree:
    """Turning an edge round like this assumes that the old parent's states are equally likely."""
    return _rebuilt(parent, tables, new_root, lambda p, table: _normalised(table.T))


@wrong("reroot")
def rows_for_the_child(parent: list[int], tables: list[Array], new_root: int) -> Tree:
    """The rows of a table belong to the states of the node's new parent."""
    return _rebuilt(parent, tables, new_root, lambda p, table: _normalised(table.T * p).T)


@wrong("reroot", fails="test_sixty_nodes")
def from_the_full_joint(parent: list[int], tables: list[Array], new_root: int) -> Tree:
    """The full joint table of 60 bits is far too large to go through. Which edges change direction
    when the root moves, and what do you need to know to turn one of them round?
    """
    new_parent, K = _reoriented(parent, new_root), [table.shape[-1] for table in tables]
    sums = [np.zeros((K[v],) if u == -1 else (K[u], K[v])) for v, u in enumerate(new_parent)]
    for x in product(*map(range, K)):
        probability = trees.tree_joint(parent, tables, list(x))
        for v, u in enumerate(new_parent):
            sums[v][(x[v],) if u == -1 else (x[u], x[v])] += probability
    return new_parent, [_normalised(table) for table in sums]
