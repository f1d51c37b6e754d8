r"""Exponential families.

Forms. The densities of an exponential family with the parameter theta can be written as

    p(x) = h(x) * exp(dot(eta(theta), T(x)) - A(theta)).

(This standard form is reconstructed: the sheet cites it from the class notes.) A form is the tuple
`(h, eta, T, A)`, evaluated at one point and one value of the parameter. `h` and `A` are numbers.
`eta` and `T` are sequences of the same length, even where that length is 1. `h` and `T` must not
depend on the parameter, and `eta` and `A` must not depend on the point. A family has many forms,
and any of them is right. If it has none, return `None`.

Maximum entropy. The entropy of the probabilities $p_1, ..., p_m$ is $-\sum_j p_j \log p_j$. We
maximise it subject to these constraints, in which `phi[k,j]` is feature k of state j:

    sum over j of p[j]            = 1
    sum over j of p[j] * phi[k,j] = mu[k]    for each of the d features k
"""

import numpy as np

Form = tuple[float, list[float], list[float], float]

# (1 point) Do the uniform distributions on [0, p], with p > 0 unknown, make an exponential family?
#
# (a) Yes, with T = 0 and A = log p.
# (b) No, because the support changes with p.
# (c) No, because the density is flat.
# (d) Yes, with T(x) = x and eta = 1/p.
uniform = ...


def lognormal_form(y: float, sigma: float) -> Form | None:
    """(2 points) A form for the density of Y = exp(X) at the point `y` > 0.

    X is normal with mean 0. The parameter is its standard deviation, `sigma` > 0.
    """
    raise NotImplementedError


def beta_form(x: float, a: float, b: float) -> Form | None:
    """(2 points) A form for the Beta density at the point `x`, where 0 < x < 1.

    The parameter is the pair `a`, `b`, both in (0, 50]. With the usual Gamma function, the density
    is Gamma(a + b) / (Gamma(a) * Gamma(b)) * x**(a - 1) * (1 - x)**(b - 1).
    """
    raise NotImplementedError


# (1.5 points) The Lagrangian of the maximum entropy problem.
#
# Take the entropy and, for each constraint, add its multiplier times (left side - right side).
# Leave out the constraints p[j] >= 0. A formula in:
#
# - `p[j]` > 0 for j = 1..`m`, which need not add up to 1 here;
# - the features `phi[k,j]`, their targets `mu[k]` and their multipliers `lam[k]`, for k = 1..`d`;
# - `nu`, the multiplier of the constraint on the total.
lagrangian = ...

# (2 points) The probability of state j at which that Lagrangian is stationary.
#
# Eliminate `nu`, by making the probabilities add up to 1. A formula in the state `j` (one of 1..m),
# `m`, `d`, the multipliers `lam[k]` and the features `phi[k,r]`, for k = 1..d and r = 1..m.
solution = ...


def max_entropy(phi: np.ndarray, mu: np.ndarray) -> np.ndarray:
    """(1.5 points) The distribution of maximum entropy, with shape `(m,)` and right to 1e-4.

    The tolerance is absolute. `phi` has shape `(d, m)` with 1 <= d < m <= 10, and entries in
    [-3, 3]. Its rows, together with a row of ones, are linearly independent. `mu` has shape `(d,)`,
    and some distribution with every probability at least 0.01 has these means. The solution may be
    far from uniform.
    """
    raise NotImplementedError
