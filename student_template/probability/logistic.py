r"""The logistic function.

A point x has d real entries and belongs to the class Y = 0 or Y = 1. The logistic model says that

    P(Y = 1 | x) = 1/(1 + exp(-t)),  where  t = alpha0 + alpha[1]*x[1] + ... + alpha[d]*x[d].

From `weights` on, x is Gaussian within each class, with mean `mu0` in class 0, mean `mu1` in
class 1, and the same covariance matrix `Sigma` in both. Bayes' rule then gives a logistic model.
"""

import numpy as np

# (2 points) The odds P(Y = 1 | x) / P(Y = 0 | x) in the logistic model, as a formula.
#
# Variables: real `alpha0`, and real `alpha[k]` and `x[k]` for k from 1 to `d`.
odds = ...

# (1 point) Show the converse: the logistic function turns log odds back into a probability. Let
# `p` be in (0, 1), and let `t` stand for `log(p/(1 - p))`. Write a derivation
#
#     from  1/(1 + exp(-t))
#     to    p
converse = ...

# (2 points) The column vector alpha for Gaussian classes, as a matrix formula.
#
# Variables: the columns `mu0` and `mu1`, and the symmetric positive definite matrix `Sigma`. Write
# `*` for the matrix product, `.T` for a transpose and `inv(...)` for an inverse.
weights = ...


def parameters(
    mu0: np.ndarray, mu1: np.ndarray, Sigma: np.ndarray, prior1: float
) -> tuple[float, np.ndarray]:
    """(3 points) The pair `(alpha0, alpha)` for Gaussian classes: a number, and shape `(d,)`.

    The means have shape `(d,)`, for any d >= 1. `Sigma` has shape `(d, d)` and is symmetric
    positive definite. `prior1` is P(Y = 1), and lies strictly between 0 and 1.
    """
    raise NotImplementedError


def posterior(
    x: np.ndarray, mu0: np.ndarray, mu1: np.ndarray, Sigma: np.ndarray, prior1: float
) -> float:
    """(2 points) The number P(Y = 1 | x) for Gaussian classes, at one point `x` of shape `(d,)`.

    The other arguments are those of `parameters`. The result must be right even where `x` lies up
    to 1000 standard deviations from both means.
    """
    raise NotImplementedError
