r"""Finite mixtures.

A mixture of K densities on the real line is $p(x) = \alpha_1 p_1(x) + ... + \alpha_K p_K(x)$. The
weights $\alpha_k$ are never negative and add up to 1. Component k has mean $\mu_k$ and standard
deviation $\sigma_k$.
"""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure

# (1 point) Which two facts together make p a probability density?
#
# (a) It lies between 0 and 1, and it is continuous.
# (b) It is never negative, and its integral is 1.
# (c) Its integral is 1, and it has one mode.
# (d) It is never negative, and it has a finite mean.
valid_because = ...

# (1 point) The integral of p over an interval to which component k gives probability `c[k]`, as a
# formula.
#
# Variables: the weights `alpha[k]` and the probabilities `c[k]`, for k from 1 to `K`.
mass = ...

# (1 point) The mean of p, as a formula.
#
# Variables, which you may not all need: the weights `alpha[k]`, the means `mu[k]` and the standard
# deviations `sigma[k]`, for k from 1 to `K`.
mean = ...

# (3 points) The variance of p, as a formula.
#
# Variables: the weights `alpha[k]`, the means `mu[k]` and the standard deviations `sigma[k]`, for k
# from 1 to `K`.
variance = ...

# (1 point) Say in a few sentences what your formulas for the mean and the variance mean.
interpretation = ...


def density(xs: np.ndarray, weights: np.ndarray, means: np.ndarray, sds: np.ndarray) -> np.ndarray:
    """(1 point) The density of a mixture of Gaussians at each entry of the 1-D array `xs`.

    The other arguments have shape `(K,)`, for any K >= 1, and `sds` holds standard deviations. The
    result has the shape of `xs`.
    """
    raise NotImplementedError


def plot_cases() -> Figure:
    """(2 points) The curves of p(x) for four mixtures of two Gaussians, on one axes or several.

    Each curve runs from x = -5 to x = 10 and has at least 100 points. The first component always
    has mean 0, and the second has mean 5.

        alpha_1  sigma_1  sigma_2
          0.5       3        3
          0.5       2        2
          0.5       2        1
          0.1       2        2
    """
    raise NotImplementedError
