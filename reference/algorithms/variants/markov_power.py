"""Other answers to `markov_power`."""

import numpy as np

from grader import equivalent, right, wrong

from .. import markov_power as model

right("induction_step", "Sum(U[i,m]*P[m,j], (m, 1, n))")
right("induction_step", "P[i,n]*U[n,j] + Sum(U[s,j]*P[i,s], (s, 1, n - 1))")
wrong(
    "induction_step",
    "Sum(P[i,k]*U[j,k], (k, 1, n))",
    "The first index of U is the state that the chain leaves, and the second the one it enters.",
)
wrong(
    "induction_step",
    "P[i,j]*U[i,j]",
    "At time t the chain may be in any state. Account for each of them.",
)
wrong(
    "induction_step",
    "Sum(U[i,k]*U[k,j], (k, 1, n))",
    "This is the probability after two steps. Build on what is known about time t.",
)

wrong("justification", "a", "No conditioning is reversed here, and U need not be symmetric.")
wrong("justification", "b", "If X_t were independent of X_0, all rows of P would be the same.")
wrong("justification", "d", "It is the rows of U that add up to 1, and the step needs more.")


@right("by_vector")
def recursively(U: np.ndarray, i: int, t: int) -> list[float]:
    if t == 0:
        return [int(state == i) for state in range(len(U))]
    return np.einsum("ij,i->j", U, recursively(U, i, t - 1)).tolist()


@right("by_vector")
def by_broadcasting(U: np.ndarray, i: int, t: int) -> np.ndarray:
    distribution = np.eye(len(U))[i]
    for _ in range(t):
        distribution = (U.T * distribution).sum(axis=1)
    return distribution


@wrong("by_vector")
def down_the_columns(U: np.ndarray, i: int, t: int) -> np.ndarray:
    """Row i of U says where the chain goes from i. On which side of U does the vector belong?"""
    return model.by_vector(U.T, i, t)


@wrong("by_vector")
def a_step_too_many(U: np.ndarray, i: int, t: int) -> np.ndarray:
    """This is one step ahead. Row i of U is already the distribution at time 1."""
    return model.by_vector(U, i, t + 1)


@wrong("by_vector")
def never_at_the_start(U: np.ndarray, i: int, t: int) -> np.ndarray:
    """At t = 0 the chain has not moved yet."""
    return model.by_vector(U, i, max(t, 1))


@wrong("by_vector", fails="test_by_vector_cost")
def row_of_the_power(U: np.ndarray, i: int, t: int) -> np.ndarray:
    """A product of two matrices costs n^3, and finds all n rows where you need one. Carry a single
    vector through the steps, and leave the loop over states to numpy."""
    return np.linalg.matrix_power(U, t)[i]


@right("by_squaring")
def halving_in_lists(U: np.ndarray, t: int) -> list[list[float]]:
    states = range(len(U))

    def times(A: list[list[float]], B: list[list[float]]) -> list[list[float]]:
        return [[sum(A[i][k] * B[k][j] for k in states) for j in states] for i in states]

    if t == 0:
        return [[int(i == j) for j in states] for i in states]
    half = halving_in_lists(U, t // 2)
    return times(times(half, half), U.tolist()) if t % 2 else times(half, half)


@right("by_squaring")
def renormalising(U: np.ndarray, t: int) -> np.ndarray:
    power = np.eye(len(U))
    for digit in f"{t:b}":
        power = power @ power @ U if digit == "1" else power @ power
        power /= power.sum(axis=1, keepdims=True)
    return power


@wrong("by_squaring")
def entry_by_entry(U: np.ndarray, t: int) -> np.ndarray:
    """In numpy, `*` and `**` work entry by entry. The matrix product is `@`."""
    return U**t


@wrong("by_squaring")
def powers_of_two_only(U: np.ndarray, t: int) -> np.ndarray:
    """Squaring alone reaches t = 1, 2, 4, 8, ... How can you put other times together?"""
    return model.by_squaring(U, 2 ** t.bit_length() // 2)


@wrong("by_squaring")
def never_the_identity(U: np.ndarray, t: int) -> np.ndarray:
    """In t = 0 steps the chain stays where it is."""
    return model.by_squaring(U, max(t, 1))


@wrong("by_squaring")
def by_eigenvectors(U: np.ndarray, t: int) -> np.ndarray:
    """Not every transition matrix has a basis of eigenvectors. Use matrix products only."""
    values, vectors = np.linalg.eig(U)
    return (vectors * values**t @ np.linalg.inv(vectors)).real


@wrong("by_squaring")
def a_step_back(U: np.ndarray, t: int) -> np.ndarray:
    """Not every transition matrix has an inverse. Use matrix products only."""
    return model.by_squaring(U, t + 1) @ np.linalg.pinv(U)


@wrong("by_squaring", fails="test_by_squaring_cost")
def step_by_step(U: np.ndarray, t: int) -> np.ndarray:
    """A billion steps need fewer than 60 products, if each power is computed only once and used
    again. Keep t an integer and the entries in double precision, and do not stop early."""
    power = np.eye(len(U))
    for _ in range(t):
        power = power @ U
    return power


equivalent("by_squaring", "power @ square", "square @ power", "Powers of one matrix commute.")
