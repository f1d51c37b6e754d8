"""Inference in directed graphical models.

A directed acyclic graph on the nodes 0, ..., n - 1 is a list `parents`, in which `parents[v]` lists
the parents of v, in any order. A parent may have a higher number than its child. Every node takes
one of the K >= 2 states 0, ..., K - 1.

`cpts[v]` is the table of v: an array with one axis for each parent, in the order of `parents[v]`,
and a last axis for v itself. If `parents[3]` is `[5, 1]`, then `cpts[3][a, b, c]` is the
probability that node 3 is c, given that node 5 is a and node 1 is b. Entries may be 0.

The example graph is a reconstruction, which stands in for a lost figure of the original sheet:

    A -> B -> D -> F -> G
              ^    ^
              C    E

With A, ..., G as 0, ..., 6, it has `parents = [[], [0], [], [1, 2], [], [3, 4], [5]]`.
"""

from collections.abc import Sequence
from math import prod

import numpy as np

from ._elimination import probabilities_with_evidence


def joint(parents: list[list[int]], cpts: list[np.ndarray], x: Sequence[int]) -> float:
    """(2 points) The probability that every node v is in state `x[v]`, in any such graph."""
    return prod(table[tuple(x[u] for u in [*parents[v], v])] for v, table in enumerate(cpts))


def table_sizes(parents: list[list[int]], K: int) -> list[int]:
    """(1 point) The number of free parameters in the table of each node, as n integers.

    An entry is not free if it follows from the others because probabilities add up to 1.
    """
    return [(K - 1) * K ** len(own) for own in parents]


parameter_count = "2*K**3 + K - 3"
"""The total number of free parameters in the example graph, as a formula.

Variable: the integer `K` >= 2.
"""


def conditional(
    parents: list[list[int]], cpts: list[np.ndarray], target: int, given: int, value: int
) -> np.ndarray:
    """(3 points) The distribution of node `target` when node `given` is in state `value`.

    The result has shape `(K,)`. The two nodes are different, and that state has positive
    probability. Any graph of up to 8 nodes must work.

    Cost, for half of the points: so must, within a few seconds, any graph of 40 nodes with K = 3
    and at most 2 parents a node, if it has no cycle even when directions are ignored.
    """
    together = probabilities_with_evidence(parents, cpts, target, given, value)
    return together / together.sum()


def joint_with(
    parents: list[list[int]], cpts: list[np.ndarray], target: int, given: int, value: int
) -> tuple[np.ndarray, np.ndarray]:
    """(2 points) The pair `(joint, posterior)`, both of shape `(K,)`.

    `joint[e]` is the probability that node `target` is in state e and node `given` is in state
    `value`. `posterior` is what Bayes' rule makes of it: the distribution of `target`, given that
    state. The inputs are those of `conditional`, and so is the cost, for half of the points.
    """
    together = probabilities_with_evidence(parents, cpts, target, given, value)
    return together, together / together.sum()


cost_exponents = (3, 3)
"""The pair `(r, s)` of the smallest integers such that, from the tables of the example
graph, P(G = g | A = a) can be found in $O(K^r)$ operations and P(E = e | G = g) in $O(K^s)$.
"""
