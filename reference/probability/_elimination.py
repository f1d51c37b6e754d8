"""Variable elimination: summing over one node at a time, in only the tables that mention it."""

from typing import NamedTuple

import numpy as np


class Factor(NamedTuple):
    nodes: list[int]
    table: np.ndarray
    """It has one axis for each of the nodes."""


def probabilities_with_evidence(
    parents: list[list[int]], cpts: list[np.ndarray], target: int, given: int, value: int
) -> np.ndarray:
    """P(target = e, given = value) for each state e."""
    factors = [Factor([*parents[v], v], table) for v, table in enumerate(cpts)]
    factors.append(Factor([given], np.eye(len(cpts[given]))[value]))

    def neighbours(v: int) -> list[int]:
        return list({u for factor in factors if v in factor.nodes for u in factor.nodes} - {v})

    hidden = set(range(len(parents))) - {target}
    while hidden:
        # In a graph without cycles, this order never makes a table larger than the given ones.
        v = min(hidden, key=lambda u: len(neighbours(u)))
        hidden.remove(v)
        merged = _sum_product([f for f in factors if v in f.nodes], neighbours(v))
        factors = [f for f in factors if v not in f.nodes] + [merged]
    return _sum_product(factors, [target]).table


def _sum_product(factors: list[Factor], kept: list[int]) -> Factor:
    """The product of the factors, summed over every node that is not kept."""
    nodes, table = factors[0]
    for other in factors[1:]:
        union = list({*nodes, *other.nodes})
        nodes, table = union, np.einsum(table, nodes, other.table, other.nodes, union)
    return Factor(kept, np.einsum(table, nodes, kept))
