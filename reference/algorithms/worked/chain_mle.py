"""The maximum likelihood estimates of `chain_mle`."""

from collections.abc import Iterator

from sympy import Basic, Eq, IndexedBase, Product, Symbol, diff, log, solve, symbols

both, left, right, M, p = symbols("both left right M p", positive=True)
i, n = symbols("i n", integer=True, positive=True)
single, pair = IndexedBase("single"), IndexedBase("pair")


def _conditional(parent: Symbol) -> Iterator[tuple[str, Basic]]:
    terms = both * log(p) + (parent - both) * log(1 - p)
    yield (
        "Call the entry p, and let the rest of its row share 1 - p in any fixed proportions. These "
        "are the terms of the log-likelihood that depend on p.",
        terms,
    )
    yield "They are concave, so set their derivative to 0.", Eq(diff(terms, p), 0)
    yield "Solve for p.", Eq(p, *solve(diff(terms, p), p))


def forward_cpt() -> Iterator[tuple[str, Basic]]:
    """An entry of a table in G1."""
    yield from _conditional(left)


def backward_cpt() -> Iterator[tuple[str, Basic]]:
    """An entry of a table in G2."""
    yield from _conditional(right)


def joint_from_counts() -> Iterator[tuple[str, Basic]]:
    """The fitted probability of one assignment."""
    root = single[1] / M
    yield (
        "Multiply the root's probability by the conditionals of G1.",
        (root * Product(pair[i] / single[i], (i, 1, n - 1))),
    )
    parents = single[1] * Product(single[i], (i, 2, n - 1))
    yield (
        "The root's count cancels. What is left reads the same from both ends.",
        (root * Product(pair[i], (i, 1, n - 1)) / parents),
    )
