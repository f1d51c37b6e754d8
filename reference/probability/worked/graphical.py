"""Counting the parameters of the example graph."""

from sympy import Add, Symbol, expand

from ._steps import Steps

PARENTS = {"A": "", "B": "A", "C": "", "D": "BC", "E": "", "F": "DE", "G": "F"}


def parameter_count() -> Steps:
    """One distribution for each node and each way to set its parents."""
    K = Symbol("K", integer=True, positive=True)
    total = Add(*(K ** len(own) * (K - 1) for own in PARENTS.values()))
    yield "A node has K - 1 free entries for each way in which its parents can be set.", total
    yield "Multiply out.", expand(total)
