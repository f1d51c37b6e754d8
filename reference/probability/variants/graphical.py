"""Other answers to the problem on graphical models."""

from collections.abc import Sequence
from itertools import product
from math import prod
from typing import Any

import numpy as np
from numpy import ndarray as Array

from grader import equivalent, right, wrong

from ..graphical import conditional, joint, joint_with

Graph = list[list[int]]
Tables = list[Array]
Pair = tuple[Array, Array]


@wrong("joint_with", fails="test_joint_with_in_large_graphs")
def by_enumeration(parents: Graph, cpts: Tables, target: int, given: int, value: int) -> Pair:
    """Forty nodes have too many assignments to list. Sum over one node at a time, in an order that
    keeps the tables small.
    """
    K = len(cpts[0])
    together = np.zeros(K)
    for x in product(*([value] if v == given else range(K) for v in range(len(parents)))):
        together[x[target]] += joint(parents, cpts, x)
    return together, together / together.sum()


def _by_messages(parents: Graph, cpts: Tables, target: int, given: int, value: int) -> Array:
    """P(target, given = value) by passing messages, for a graph with no cycle."""
    families, K = [[*own, v] for v, own in enumerate(parents)], len(cpts[0])
    reached = set()

    def from_node(v: int, towards: int | None) -> Array:
        reached.add(v)
        others = (f for f, family in enumerate(families) if v in family and f != towards)
        evidence = np.eye(K)[value] if v == given else np.ones(K)
        return np.prod([evidence, *(from_table(f, v) for f in others)], axis=0)

    def from_table(f: int, towards: int) -> Array:
        table = np.moveaxis(cpts[f], families[f].index(towards), 0)
        for v in reversed(families[f]):
            table = table if v == towards else table @ from_node(v, f)
        return table

    belief = from_node(target, None)
    # Evidence in another piece of the graph tells nothing, but still has its own probability.
    return belief if given in reached else belief * from_node(given, None).sum()


@right("joint")
def by_repeated_indexing(parents: Graph, cpts: Tables, x: Sequence[int]) -> float:
    probability = 1.0
    for v, table in enumerate(cpts):
        for u in parents[v]:
            table = table[x[u]]
        probability *= table[x[v]]
    return probability


@wrong("joint")
def parents_in_sorted_order(parents: Graph, cpts: Tables, x: Sequence[int]) -> float:
    """The axes of a table follow the order in which the parents are listed, sorted or not."""
    return joint([sorted(own) for own in parents], cpts, x)


@wrong("joint")
def own_axis_first(parents: Graph, cpts: Tables, x: Sequence[int]) -> float:
    """The node's own state indexes the last axis of its table, not the first."""
    return prod(table[tuple(x[u] for u in [v, *parents[v]])] for v, table in enumerate(cpts))


@right("table_sizes")
def entries_less_rows(parents: Graph, K: int) -> Array:
    rows = np.power(K, [len(own) for own in parents])
    return rows * K - rows


@wrong("table_sizes")
def all_entries(parents: Graph, K: int) -> list[int]:
    """This counts every entry, but some follow from the others."""
    return [K ** (len(own) + 1) for own in parents]


@wrong("table_sizes")
def one_constraint_a_table(parents: Graph, K: int) -> list[int]:
    """A table does not add up to 1 as a whole. How many distributions does it hold?"""
    return [K ** (len(own) + 1) - 1 for own in parents]


@wrong("table_sizes")
def parents_added_up(parents: Graph, K: int) -> list[int]:
    """In how many ways can the parents of a node take their states together?"""
    return [(K - 1) * max(1, K * len(own)) for own in parents]


right("parameter_count", "3(K - 1) + 2K(K - 1) + 2K^2 (K - 1)")
wrong("parameter_count", "2*K**3 + 2*K**2 + 3*K", "This counts every entry, but some are not free.")
wrong(
    "parameter_count",
    "2*K**3 + 2*K**2 + 3*K - 7",
    "A table does not add up to 1 as a whole. How many distributions does it hold?",
)
wrong("parameter_count", "K**7 - 1", "This is for a full joint table. The graph needs far fewer.")


@right("joint_with")
def enumeration_or_messages(
    parents: Graph, cpts: Tables, target: int, given: int, value: int
) -> Pair:
    if len(parents) <= 8:
        return by_enumeration(parents, cpts, target, given, value)
    together = _by_messages(parents, cpts, target, given, value)
    return together, together / together.sum()


@right("conditional")
def one_contraction(parents: Graph, cpts: Tables, target: int, given: int, value: int) -> Array:
    operands: list[Any] = [x for v, table in enumerate(cpts) for x in (table, [*parents[v], v])]
    row = np.einsum(*operands, [given, target], optimize=("greedy", 10**6))[value]
    return row / row.sum()


@wrong("conditional")
def not_normalised(parents: Graph, cpts: Tables, target: int, given: int, value: int) -> Array:
    """These are joint probabilities with the evidence. A distribution adds up to 1."""
    return joint_with(parents, cpts, target, given, value)[0]


@wrong("conditional")
def evidence_forced(parents: Graph, cpts: Tables, target: int, given: int, value: int) -> Array:
    """You set the given node instead of observing it. Evidence also tells of its ancestors."""
    forced = np.broadcast_to(np.eye(len(cpts[0]))[value], cpts[given].shape)
    return conditional(parents, [*cpts[:given], forced, *cpts[given + 1 :]], target, given, value)


@wrong("conditional")
def downwards_only(parents: Graph, cpts: Tables, target: int, given: int, value: int) -> Array:
    """Passing distributions down the arrows misses two things: evidence also travels upwards, and
    parents with a common ancestor are not independent.
    """

    def belief(v: int) -> Array:
        if v == given:
            return np.eye(len(cpts[0]))[value]
        table = cpts[v]
        for u in parents[v]:
            table = np.tensordot(belief(u), table, 1)
        return table

    return belief(target)


@wrong("conditional", fails="test_conditional_in_large_graphs")
def from_every_assignment(
    parents: Graph, cpts: Tables, target: int, given: int, value: int
) -> Array:
    """Forty nodes have too many assignments to list. Sum over one node at a time, in an order that
    keeps the tables small.
    """
    return by_enumeration(parents, cpts, target, given, value)[1]


@wrong("joint_with")
def posterior_twice(parents: Graph, cpts: Tables, target: int, given: int, value: int) -> Pair:
    """The entries of `joint` add up to the probability of the evidence, not to 1."""
    posterior = conditional(parents, cpts, target, given, value)
    return posterior, posterior


@wrong("joint_with")
def pair_reversed(parents: Graph, cpts: Tables, target: int, given: int, value: int) -> Pair:
    """The joint probabilities come first in the pair, and the posterior second."""
    together, posterior = joint_with(parents, cpts, target, given, value)
    return posterior, together


@wrong("joint_with")
def nodes_swapped(parents: Graph, cpts: Tables, target: int, given: int, value: int) -> Pair:
    """`value` is the state of the node `given`. The results run over the states of `target`."""
    return joint_with(parents, cpts, given, target, value)


@wrong("joint_with")
def padded_total(parents: Graph, cpts: Tables, target: int, given: int, value: int) -> Pair:
    """The evidence has positive probability, but it may be tiny. Add nothing to it."""
    together, _ = joint_with(parents, cpts, target, given, value)
    return together, together / (together.sum() + 1e-12)


right("cost_exponents", [3.0, 3.0])
wrong("cost_exponents", (2, 2), "Some nodes have two parents. How large are their tables?")
wrong("cost_exponents", (5, 5), "This sums over all other nodes at once. Take them one at a time.")
wrong("cost_exponents", (3, 4), "The messages that reach F can be worked out once for all of E.")


equivalent(
    "_elimination.probabilities_with_evidence",
    "range(len(parents))",
    "range(len(parents) - 1)",
    "The last product sums over the one node that is left.",
)
