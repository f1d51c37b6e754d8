"""Computing with Markov chains.

A chain $W_1, W_2, ...$ moves among K states. `A[i, j]` is the probability that it goes from state
i to state j in one step, so each row of the transition matrix `A` adds up to 1.

The example chain has the states a, b, c and d. Each is equally likely to be $W_1$, and

    A = [[0.7, 0.1, 0.1, 0.1],
         [0.1, 0.7, 0.1, 0.1],
         [0.1, 0.1, 0.7, 0.1],
         [0.1, 0.1, 0.1, 0.7]]
"""

import numpy as np

p_second_b = 0.25
"""In the example chain, the probability that $W_2 = b$, as a number."""

p_two_steps = 0.16
"""In the example chain, the probability of being in d two steps after being in a, as a
number.
"""

p_three_steps = 0.412
"""In the example chain, the probability of being in a three steps after being in a, as a
number.
"""


def marginal(initial: np.ndarray, A: np.ndarray, t: int) -> np.ndarray:
    """(1 point) The distribution of $W_t$ in any chain, with shape `(K,)`, for any `t >= 1`.

    `initial` has shape `(K,)` and is the distribution of $W_1$.
    """
    return initial @ np.linalg.matrix_power(A, t - 1)


four_step = "Sum(Sum(Sum(A[i,u]*A[u,v]*A[v,w]*A[w,j], (w, 1, K)), (v, 1, K)), (u, 1, K))"
"""(2 points) In any chain, the probability of being in j four steps after being in i, as a formula.

Variables: the entries `A[r,s]` of the transition matrix, for r and s from 1 to `K`, and the
states `i` and `j`, also from 1 to `K`. Use the law of total probability.
"""


def m_step(A: np.ndarray, i: int, m: int) -> np.ndarray:
    """(3 points) The distribution of the state `m >= 1` steps after state `i`, with shape `(K,)`.

    `A` is any transition matrix with K >= 2. Find an efficient method, and leave the products to
    numpy. Cost: K = 4 with m = 30 must take a few seconds at most, and so must K = 800 with
    m = 8192. The larger size carries half of the points.
    """
    # Row i of A^m. Repeated squaring finds the power in O(log m) matrix products.
    return np.linalg.matrix_power(A, m)[i]


complexity = "d"
"""What is the running time of your method for `m_step`? Only an efficient one counts.

(a) $O(K^m)$
(b) $O(m K^2)$
(c) $O(m K^3)$
(d) $O(K^3 log(m))$
(e) $O(m K)$
"""
