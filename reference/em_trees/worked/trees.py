"""Why the root of a tree-dependent distribution does not matter."""

from collections.abc import Iterator

import sympy
from sympy import IndexedBase, Product, symbols

Steps = Iterator[tuple[str, sympy.Basic]]


def root_free_joint() -> Steps:
    """The joint probability in a form that names no root."""
    e, v, n = symbols("e v n", integer=True)
    pair, single, deg, u, children = map(IndexedBase, ["pair", "single", "deg", "u", "children"])
    edges = (e, 1, n - 1)
    yield (
        "Call the root node 1. An edge e that leaves node u[e] carries a conditional probability, "
        "which is a joint over a marginal.",
        single[1] * Product(pair[e] / single[u[e]], edges),
    )
    divisors = single[1] ** children[1] * Product(single[v] ** children[v], (v, 2, n))
    joint = single[1] * Product(pair[e], edges) / divisors
    yield "So each node's marginal is divided out once for each of its children.", joint
    joint = joint.subs(children[1], deg[1]).replace(children[v], deg[v] - 1)
    yield (
        "Every edge of the root leads to a child. Any other node has one edge to its parent.",
        joint,
    )
    at_root, others = sympy.powsimp(Product(pair[e], edges) / joint).as_independent(Product)
    as_product = Product(at_root.xreplace({single[1]: single[v], deg[1]: deg[v]}), (v, 1, 1))
    yield (
        "The root's factor has the form of all the others, so no node is special.",
        Product(pair[e], edges) / sympy.simplify(as_product * others),
    )
