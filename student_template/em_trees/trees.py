"""Tree-dependent distributions.

Take an undirected tree on the nodes 0..n-1, with n >= 1 and one discrete variable at each node.
Choose a root and direct every edge away from it. Given its parent, each variable is independent of
all that do not descend from it. You will show that the choice of the root does not matter, provided
that the probabilities on the nodes and edges all come from one joint distribution.

In the functions a directed tree is a list `parent`: `parent[v]` is the parent of node v, or -1 if v
is the root. A parent's number may be higher or lower than its child's. Node v has K_v states,
numbered from 0, and K_v may differ from node to node.

`tables` is a list of n arrays with positive entries. For the root, `tables[v]` is its marginal
distribution, of shape `(K_v,)`. For any other node it has shape `(K_parent, K_v)`, and its row a is
the distribution of v given that the parent is in state a.
"""

import numpy as np

# (6 points) Part (a). Two directed trees are made from one undirected tree. What exactly does it
# mean to call them equivalent?
#
# (a) Every assignment of states to all the nodes has the same probability in both.
# (b) Every single node has the same marginal distribution in both.
# (c) Every edge carries the same table in both.
# (d) The most probable assignment is the same in both.
equivalence = ...


def tree_joint(parent: list[int], tables: list[np.ndarray], x: list[int]) -> float:
    """(4 points) Part (a). The probability that every node v is in the state `x[v]`."""
    raise NotImplementedError


def orient(n: int, edges: list[tuple[int, int]], root: int) -> list[int]:
    """(4 points) Part (b). Direct an undirected tree away from `root`, and return `parent`.

    `edges` lists the n-1 edges as pairs of nodes, in any order and each either way round.
    """
    raise NotImplementedError


# (5 points) Part (b). A formula for the probability of one full assignment that names no root.
#
# Here the nodes are numbered v = 1..n, and the edges e = 1..n-1.
#
# Variables: `n` >= 2; `pair[e]`, the joint probability that both ends of edge e are in their
# assigned states; `single[v]`, the marginal probability that node v is in its assigned state; and
# `deg[v]`, the number of edges at node v.
root_free_joint = ...

# (3 points) Part (b). Show that moving the root from u to its neighbour v changes nothing.
#
# Fix one assignment. `pu` and `pv` are the marginal probabilities of the states of u and of v, and
# `puv` is their joint probability. `v_given_u` and `u_given_v` are the two conditionals. `R` is the
# product of the factors of all other nodes, which the move does not touch. All are positive.
#
# Write a derivation from `pu*v_given_u*R` to `pv*u_given_v*R`. Work from the definition of a
# conditional probability, and do not quote Bayes' rule.
root_shift = ...


def reroot(
    parent: list[int], tables: list[np.ndarray], new_root: int
) -> tuple[list[int], list[np.ndarray]]:
    """(8 points) Part (b). The `(parent, tables)` of the same distribution, rooted at `new_root`.

    The undirected tree stays the same. `new_root` may be the old root, or any number of edges away
    from it.

    Cost: a tree of 60 binary nodes must take no more than a second or so. Half of the points are
    for that.
    """
    raise NotImplementedError
