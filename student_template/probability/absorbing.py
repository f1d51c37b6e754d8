r"""Markov chains that end.

The last of a chain's K states is absorbing: the sequence ends when it first gets there. Its length
is the number of states visited before that, repeats included. If e is the end, then the sequence
"c c a e" has length 3. `A[i, j]` is the probability of going from state i to state j.

In a symmetric chain, each of the first K - 1 states stays put with probability $\alpha$, goes to
the end with probability $\beta$, and shares what is left equally among the other K - 2. Each of
these K - 1 states is equally likely to be the first. The example chain is the symmetric one with
K = 5, $\alpha = 0.5$ and $\beta = 0.2$:

    A = [[0.5, 0.1, 0.1, 0.1, 0.2],
         [0.1, 0.5, 0.1, 0.1, 0.2],
         [0.1, 0.1, 0.5, 0.1, 0.2],
         [0.1, 0.1, 0.1, 0.5, 0.2],
         [0.0, 0.0, 0.0, 0.0, 1.0]]

To test your theory, simulate 1000 sequences of the example chain and plot their lengths.
"""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure


def sample_lengths(
    A: np.ndarray, initial: np.ndarray, N: int, rng: np.random.Generator
) -> np.ndarray:
    """(2 points) The lengths of `N` independent sequences, as integers, with shape `(N,)`.

    `A` is any transition matrix, symmetric chain or not, with K >= 2 states, whose last state is
    absorbing and can be reached from every other. `initial` is the distribution of the first
    state. It has shape `(K,)`, and its last entry is 0. Let each sequence run for as long as it
    takes: there is no largest length.
    """
    raise NotImplementedError


def empirical_pmf(lengths: np.ndarray, max_len: int) -> np.ndarray:
    """(1 point) The shares of all the sequences that have length 1, 2, ..., `max_len`.

    `lengths` holds one positive integer for each sequence. The result has shape `(max_len,)`.
    Sequences longer than `max_len` get no entry, but still count in the total.
    """
    raise NotImplementedError


# (1 point) In a symmetric chain, the probability that the length is greater than L, in closed form.
#
# Variables, which you may not all need: the integers `L` >= 1 and `K` >= 3, and `alpha` > 0 and
# `beta` > 0, with alpha + beta < 1.
survival = ...

# (2 points) In a symmetric chain, the probability P(L) that the length equals L, in closed form.
#
# Variables, which you may not all need: the integers `L` >= 1 and `K` >= 3, and `alpha` > 0 and
# `beta` > 0, with alpha + beta < 1.
length_pmf = ...


def plot_lengths(lengths: np.ndarray, beta: float) -> Figure:
    """(2 points) Simulation and theory together, on one axes.

    Draw 20 bars, centred on L = 1, ..., 20. The height of each is the share of all the `lengths`
    that equal L, which may be 0. Over them draw a line or markers through your P(L) at the same 20
    places, for a symmetric chain that goes to the end with probability `beta`.
    """
    raise NotImplementedError


# (1 point) The mean and the variance of the length in the example chain, as a pair of numbers.
theory_moments = ...


def sample_moments(lengths: np.ndarray) -> tuple[float, float]:
    """(1 point) The pair `(mean, variance)` of all the `lengths`, however long.

    The variance divides by the number of sequences.
    """
    raise NotImplementedError
