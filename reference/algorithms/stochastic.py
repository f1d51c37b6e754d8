r"""Stochastic simulation.

The bits $B_1, ..., B_n$ are fair and independent. They spell the integer
$f(B) = B_1 + 2 B_2 + ... + 2^{n-1} B_n$, and $Z$ is a noisy copy of it. For every integer $z$,
negative ones included, and a noise level $0 < \alpha < 1$,

$$P(Z = z | B) = \frac{1 - \alpha}{1 + \alpha} \cdot \alpha^{|z - f(B)|}.$$

The sheet's figure is lost. As reconstructed, the network has an edge from each bit to $Z$, and no
others. Likelihood weighting infers the bits from $Z = z$: it draws them from the prior, and lets
each draw count in proportion to the probability that it gives to $z$.

In code, positions count from 0: position `k` holds $B_{k+1}$ and is worth `2**k`.
"""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure

window_mass = "1 - 2*alpha**(w + 1)/(1 + alpha)"
"""(2 points) Given the bits, what is the probability that |Z - f(B)| <= w? Write a formula in
closed form, in `alpha` (between 0 and 1) and the integer `w` >= 0."""

normalised = """
(1 - alpha)/(1 + alpha)*Sum(alpha**Abs(k), (k, -oo, oo))
= (1 - alpha)/(1 + alpha)*(1 + 2*Sum(alpha**k, (k, 1, oo)))
= (1 - alpha)/(1 + alpha)*(1 + 2*alpha/(1 - alpha))
= 1
"""
"""Show that the probabilities of all values of Z add up to 1. Here k stands for
z - f(B), and `alpha` lies between 0 and 1. Write a derivation
from `(1 - alpha)/(1 + alpha)*Sum(alpha**Abs(k), (k, -oo, oo))`
to `1`."""


def likelihood(z: int, bits: np.ndarray, alpha: float) -> float:
    """P(Z = z | B) for any integer `z`, where `bits` holds 0s and 1s and has shape `(n,)`.

    There are at most 20 bits. However small the result is, it must be right to a relative 1e-6,
    except that a value below 1e-300 may come out as 0.
    """
    return float(_weights(z, bits, alpha))


def running_estimate(samples: np.ndarray, z: int, alpha: float, k: int) -> np.ndarray:
    """(2 points) How likelihood weighting's estimate develops as the samples come in.

    `samples` has shape `(N, n)`, and each row is a vector of bits drawn from the prior. Return
    shape `(N,)`: entry `j` is the estimate, from rows 0 to `j` inclusive, of the probability that
    position `k` holds 1 given Z = `z`. Weights can be tiny, but the first row's is at least 1e-200.
    """
    weights = _weights(z, samples, alpha)
    return np.cumsum(weights * samples[:, k]) / np.cumsum(weights)


def estimate(n: int, z: int, alpha: float, k: int, N: int, rng: np.random.Generator) -> float:
    """(2 points) Estimate the probability that position `k` holds 1 given Z = `z`, as one number.

    Draw `N` vectors of `n` bits from the prior, with `rng` as your only source of randomness, and
    use likelihood weighting. Here `0 <= z < 2**n` and `10 * 2**n <= N <= 20000`. Many weights may
    underflow to 0, the first ones among them. Repeated calls must have both the centre and the
    spread of this method, so the exact posterior is no answer.
    """
    samples = rng.integers(2, size=(N, n))
    return float(np.average(samples[:, k], weights=_weights(z, samples, alpha)))


p_bit6 = 0.8695652
"""What is P(B_6 = 1 | Z = 32) for n = 10 and alpha = 0.15? Give a number that is
right to within 0.02. If you simulate, go on until your estimate has settled that far."""


def plot_convergence(estimates: np.ndarray) -> Figure:
    """Plot a running estimate of shape `(N,)`, and return the figure.

    Draw one line through all of its values, against the numbers of samples 1, ..., N on the
    horizontal axis. Either axis may be logarithmic.
    """

    figure, axes = plt.subplots()
    axes.semilogx(np.arange(1, len(estimates) + 1), estimates)
    axes.set(xlabel="number of samples", ylabel="estimate")
    return figure


def _weights(z: int, bits: np.ndarray, alpha: float) -> np.ndarray:
    """P(Z = z | B) for each vector of bits along the last axis."""
    spelt = bits @ 2 ** np.arange(bits.shape[-1])
    return (1 - alpha) / (1 + alpha) * alpha ** np.abs(z - spelt)
