"""Probabilities in a Markov chain, by the law of total probability."""

from sympy import ImmutableMatrix, IndexedBase, Rational, Sum, symbols

from ._steps import Steps

EXAMPLE = ImmutableMatrix(4, 4, lambda i, j: Rational(7 if i == j else 1, 10))


def _followed(start: list[Rational], moves: int, state: str) -> Steps:
    row = ImmutableMatrix([start])
    yield "Start from this distribution over a, b, c and d.", row
    for _ in range(moves):
        row = row * EXAMPLE
        yield "Summing over the present state multiplies it by A.", row
    yield f"Read off the entry for {state}.", row["abcd".index(state)]


def p_second_b() -> Steps:
    """One step from the uniform start."""
    yield from _followed([Rational(1, 4)] * 4, 1, "b")


def p_two_steps() -> Steps:
    """Two steps from a."""
    yield from _followed([1, 0, 0, 0], 2, "d")


def p_three_steps() -> Steps:
    """Three steps from a."""
    yield from _followed([1, 0, 0, 0], 3, "a")


def four_step() -> Steps:
    """Each further step adds a sum over one more state."""
    A, (i, j, K) = IndexedBase("A"), symbols("i j K", integer=True)
    probability = A[i, j]
    yield "One step is an entry of A.", probability
    for steps, before in zip(("two", "three", "four"), symbols("u v w", integer=True)):
        probability = Sum(probability.subs(j, before) * A[before, j], (before, 1, K))
        yield (
            f"For {steps} steps, sum over the state {before} that comes just before j.",
            probability,
        )
