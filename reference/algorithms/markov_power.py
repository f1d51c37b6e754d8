"""Looking ahead in a Markov chain.

A chain $X_0, X_1, ...$ has $n$ states, and `U[i, j]` is the probability that it moves from state
`i` to state `j` in one step. You will show that the probability of being in `j` at time $t$, given
`i` at time 0, is entry `[i, j]` of the matrix power $U^t$, and then compute it in two ways.
"""

import numpy as np

induction_step = "Sum(P[i,k]*U[k,j], (k, 1, n))"
"""(2 points) The proof is by induction on t. Let `P[r,s]` be the probability of state s at time t,
given state r at time 0. What is the probability of state j at time t + 1, given state i at
time 0? Write a formula in the entries `P[r,s]` and `U[r,s]`, the number of states `n`, and the
states `i` and `j`. In this formula the states are numbered 1 to n."""

justification = "c"
"""Which facts justify that step? Give a letter.
(a) Bayes' rule, and that U is symmetric.
(b) That X_t is independent of X_0.
(c) Summing over the values of X_t, and that X_(t+1) is independent of X_0 given X_t.
(d) That each column of U adds up to 1."""


def by_vector(U: np.ndarray, i: int, t: int) -> np.ndarray:
    """(3 points) The distribution at time `t >= 0` from state `i` at time 0, with shape `(n,)`.

    Half the points are for a cost of O(n^2 t), with one numpy product for each step. It is tried
    with 4000 states and a few steps, where there is no time to multiply two full matrices.
    """
    distribution = np.zeros(len(U))
    distribution[i] = 1
    for _ in range(t):
        distribution = distribution @ U
    return distribution


def by_squaring(U: np.ndarray, t: int) -> np.ndarray:
    """(4 points) The probabilities of going from each state to each in `t` steps, shape `(n, n)`.

    Entry `[i, j]` is that of going from `i` to `j`. It must be right to an absolute 1e-5, for any
    transition matrix and any `0 <= t <= 10**9`. Half the points are for a cost of O(n^3 log t).
    """
    # U^t is the product of those among U, U^2, U^4, ... for which t has a binary digit 1.
    power, square = np.eye(len(U)), U
    while t:
        t, digit = divmod(t, 2)
        if digit:
            power = power @ square
        square = square @ square
    return power
