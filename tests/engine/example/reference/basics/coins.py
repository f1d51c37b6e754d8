"""Coins."""


def all_heads(p: float, n: int) -> float:
    """The probability of n heads in n tosses."""
    return p**n
