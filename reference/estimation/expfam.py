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

import math

import numpy as np

Form = tuple[float, list[float], list[float], float]

uniform = "b"
"""(1 point) Do the uniform distributions on [0, p], with p > 0 unknown, make an exponential family?

(a) Yes, with T = 0 and A = log p.
(b) No, because the support changes with p.
(c) No, because the density is flat.
(d) Yes, with T(x) = x and eta = 1/p.
"""


def lognormal_form(y: float, sigma: float) -> Form | None:
    """(2 points) A form for the density of Y = exp(X) at the point `y` > 0.

    X is normal with mean 0. The parameter is its standard deviation, `sigma` > 0.
    """
    # The density of X at log y, times the derivative 1/y of that change of variable.
    h = 1 / (y * math.sqrt(2 * math.pi))
    return h, [-1 / (2 * sigma**2)], [math.log(y) ** 2], math.log(sigma)


def beta_form(x: float, a: float, b: float) -> Form | None:
    """(2 points) A form for the Beta density at the point `x`, where 0 < x < 1.

    The parameter is the pair `a`, `b`, both in (0, 50]. With the usual Gamma function, the density
    is Gamma(a + b) / (Gamma(a) * Gamma(b)) * x**(a - 1) * (1 - x)**(b - 1).
    """
    log_normaliser = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    return 1.0, [a - 1, b - 1], [math.log(x), math.log1p(-x)], log_normaliser


lagrangian = (
    "-Sum(p[j]*log(p[j]), (j, 1, m))"
    " + nu*(Sum(p[j], (j, 1, m)) - 1)"
    " + Sum(lam[k]*(Sum(p[j]*phi[k,j], (j, 1, m)) - mu[k]), (k, 1, d))"
)
"""(1.5 points) The Lagrangian of the maximum entropy problem.

Take the entropy and, for each constraint, add its multiplier times (left side - right side).
Leave out the constraints p[j] >= 0. A formula in:

- `p[j]` > 0 for j = 1..`m`, which need not add up to 1 here;
- the features `phi[k,j]`, their targets `mu[k]` and their multipliers `lam[k]`, for k = 1..`d`;
- `nu`, the multiplier of the constraint on the total.
"""

solution = (
    "exp(Sum(lam[k]*phi[k,j], (k, 1, d)))/Sum(exp(Sum(lam[k]*phi[k,r], (k, 1, d))), (r, 1, m))"
)
"""(2 points) The probability of state j at which that Lagrangian is stationary.

Eliminate `nu`, by making the probabilities add up to 1. A formula in the state `j` (one of 1..m),
`m`, `d`, the multipliers `lam[k]` and the features `phi[k,r]`, for k = 1..d and r = 1..m.
"""


def max_entropy(phi: np.ndarray, mu: np.ndarray) -> np.ndarray:
    """(1.5 points) The distribution of maximum entropy, with shape `(m,)` and right to 1e-4.

    The tolerance is absolute. `phi` has shape `(d, m)` with 1 <= d < m <= 10, and entries in
    [-3, 3]. Its rows, together with a row of ones, are linearly independent. `mu` has shape `(d,)`,
    and some distribution with every probability at least 0.01 has these means. The solution may be
    far from uniform.
    """
    # Newton's method on the dual, log(sum_j exp(lam . (phi_j - mu))), which is convex in lam.
    centred = phi - mu[:, None]
    lam = np.zeros(len(mu))
    while True:
        weights = np.exp(lam @ centred)
        p = weights / weights.sum()
        gradient = centred @ p
        hessian = (centred * p) @ centred.T - np.outer(gradient, gradient)
        step = np.linalg.solve(hessian, gradient)
        change = np.ptp(step @ centred)
        if change < 1e-8:
            return p
        # A full step can overshoot, so no ratio of two probabilities may change more than e-fold.
        lam -= step / max(1, change)
