"""The power of a node's density in the factorisation of a tree."""

from collections.abc import Iterator

from sympy import Basic, Eq, IndexedBase, Product, Symbol, expand_log, log, simplify

deg = Symbol("deg", integer=True, positive=True)


def exponent() -> Iterator[tuple[str, Basic]]:
    """Root the tree at the node, and count its density in the product of conditionals."""
    k, own = Symbol("k", integer=True), Symbol("p_i", positive=True)
    pair = IndexedBase("p", positive=True)[Symbol("i", integer=True), k]
    conditional = pair / own
    yield (
        "Hang the tree from node i. The root's density times each other node's density given its "
        "parent integrates to 1, from the leaves up. A child k of the root contributes",
        conditional,
    )
    factors = own * Product(conditional, (k, 1, deg))
    yield "Every neighbour of the root is its child, so $p_i$ occurs only in", factors
    rest = simplify(own * Product(conditional / pair, (k, 1, deg)).doit())
    yield "Set aside the pair densities, which f has already.", rest
    power = simplify(expand_log(log(rest)) / log(own))
    yield (
        "Under another root, node i has one child fewer and no factor of its own, which leaves the "
        "same power.",
        Eq(Symbol("m_i"), power),
    )
