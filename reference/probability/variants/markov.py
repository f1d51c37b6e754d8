"""Other answers to the problem on Markov chains."""

from fractions import Fraction
from itertools import pairwise, product
from math import prod

import numpy as np
from numpy import ndarray as Array
from numpy.linalg import matrix_power

from grader import right, wrong

right("p_second_b", Fraction(1, 4))
wrong("p_second_b", 0.7, "This assumes that the chain starts in b. Any state may be the first.")
wrong(
    "p_second_b", 0.1, "This is one transition. Weigh every way into b by the chance of its start."
)
wrong("p_second_b", 0.175, "This counts only the chains that start in b. Others arrive there too.")

right("p_two_steps", (1 - 0.6**2) / 4)
wrong("p_two_steps", 0.1, "This is the probability after one step.")
wrong("p_two_steps", 0.01, "This is a single path. Add up over every state in between.")
wrong("p_two_steps", 0.14, "The state in between may also be b or c.")

right("p_three_steps", 0.52 * 0.7 + 3 * 0.16 * 0.1)
wrong("p_three_steps", 0.343, "This chain never leaves a. It may also leave and come back.")
wrong("p_three_steps", 0.52, "This is the probability after two steps.")


@right("marginal")
def marginal_with_lists(initial: Array, A: Array, t: int) -> list[float]:
    states, p = range(len(A)), list(initial)
    for _ in range(1, t):
        p = [sum(p[i] * A[i][j] for i in states) for j in states]
    return p


@wrong("marginal")
def one_step_too_many(initial: Array, A: Array, t: int) -> Array:
    """Time starts at 1, not at 0. How many moves has the chain made by time t?"""
    return initial @ matrix_power(A, t)


@wrong("marginal")
def marginal_backwards(initial: Array, A: Array, t: int) -> Array:
    """A[i, j] leads from i to j. Check which of its two indices your product sums over."""
    return matrix_power(A, t - 1) @ initial


@wrong("marginal")
def marginal_by_entries(initial: Array, A: Array, t: int) -> Array:
    """On an array, `**` raises each entry by itself, and so never adds up over paths."""
    return initial @ A ** (t - 1)


@wrong("marginal")
def stops_when_nearly_still(initial: Array, A: Array, t: int) -> Array:
    """A step that changes little is no sign that the chain has settled. Small changes add up."""
    p = initial
    for _ in range(t - 1):
        if np.allclose(p @ A, p):
            break
        p = p @ A
    return p


right("four_step", "Sum(Sum(A[i,u]*A[u,v], (u,1,K))*Sum(A[v,w]*A[w,j], (w,1,K)), (v,1,K))")
right("four_step", "Sum(A[i,a]*Sum(A[a,b]*Sum(A[b,c]*A[c,j], (c,1,K)), (b,1,K)), (a,1,K))")
wrong("four_step", "A[i,j]**4", "A power of one entry is not a sum over the paths from i to j.")
wrong(
    "four_step",
    "Sum(Sum(A[i,u]*A[u,v]*A[v,j], (v, 1, K)), (u, 1, K))",
    "Count the transitions in one of your paths.",
)
wrong(
    "four_step",
    "Sum(Sum(Sum(A[u,i]*A[v,u]*A[w,v]*A[j,w], (w, 1, K)), (v, 1, K)), (u, 1, K))",
    "These paths run from j to i. The first index of A is the state that is left.",
)
wrong(
    "four_step",
    "Sum(A[i,u]*A[u,u]*A[u,u]*A[u,j], (u, 1, K))",
    "The states on the way need not be the same, so each needs an index of its own.",
)


@right("m_step")
def vector_by_matrix(A: Array, i: int, m: int) -> Array:
    p = A[i]
    for _ in range(m - 1):
        p = p @ A
    return p


@right("m_step")
def by_binary_digits(A: Array, i: int, m: int) -> list[float]:
    p = np.eye(len(A))[i]
    for digit in reversed(f"{m:b}"):
        if digit == "1":
            p = A.T @ p
        A = A @ A
    return p.tolist()


@wrong("m_step")
def by_columns(A: Array, i: int, m: int) -> Array:
    """A row of A says where the chain goes from a state. A column says where it came from."""
    return matrix_power(A, m)[:, i]


@wrong("m_step")
def m_step_by_entries(A: Array, i: int, m: int) -> Array:
    """On an array, `**` and `*` work entry by entry, and so never add up over paths."""
    return (A**m)[i]


@wrong("m_step")
def starts_a_step_ahead(A: Array, i: int, m: int) -> Array:
    """This takes one step too many. Row i of A is already one step away from i."""
    return A[i] @ matrix_power(A, m)


@wrong("m_step", fails="test_many_steps")
def over_all_paths(A: Array, i: int, m: int) -> Array:
    """Every step must count, yet the paths are too many to list. What do they have in common?"""
    p = np.zeros(len(A))
    for path in product(range(len(A)), repeat=m):
        p[path[-1]] += prod(A[a, b] for a, b in pairwise((i, *path)))
    return p


@wrong("m_step", fails="test_large_chain")
def full_product_each_step(A: Array, i: int, m: int) -> Array:
    """A product of two full matrices at every step is too much work. How much of it do you use?"""
    power = A
    for _ in range(m - 1):
        power = power @ A
    return power[i]


right("complexity", "b")
wrong(
    "complexity", "a", "That is the cost of listing every path, which an efficient method avoids."
)
wrong("complexity", "c", "That is a product of two full matrices at every step. Less will do.")
wrong("complexity", "e", "That leaves no time even to read all of A.")
