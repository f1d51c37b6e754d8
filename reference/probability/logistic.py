r"""The logistic function.

A point x has d real entries and belongs to the class Y = 0 or Y = 1. The logistic model says that

    P(Y = 1 | x) = 1/(1 + exp(-t)),  where  t = alpha0 + alpha[1]*x[1] + ... + alpha[d]*x[d].

From `weights` on, x is Gaussian within each class, with mean `mu0` in class 0, mean `mu1` in
class 1, and the same covariance matrix `Sigma` in both. Bayes' rule then gives a logistic model.
"""

import numpy as np

odds = "exp(alpha0 + Sum(alpha[k]*x[k], (k, 1, d)))"
"""(2 points) The odds P(Y = 1 | x) / P(Y = 0 | x) in the logistic model, as a formula.

Variables: real `alpha0`, and real `alpha[k]` and `x[k]` for k from 1 to `d`.
"""

converse = """
    1/(1 + exp(-t))
    = 1/(1 + exp(-log(p/(1 - p))))
    = 1/(1 + (1 - p)/p)
    = p
"""
"""Show the converse: the logistic function turns log odds back into a probability. Let
`p` be in (0, 1), and let `t` stand for `log(p/(1 - p))`. Write a derivation

    from  1/(1 + exp(-t))
    to    p
"""

weights = "inv(Sigma)*(mu1 - mu0)"
"""(2 points) The column vector alpha for Gaussian classes, as a matrix formula.

Variables: the columns `mu0` and `mu1`, and the symmetric positive definite matrix `Sigma`. Write
`*` for the matrix product, `.T` for a transpose and `inv(...)` for an inverse.
"""


def parameters(
    mu0: np.ndarray, mu1: np.ndarray, Sigma: np.ndarray, prior1: float
) -> tuple[float, np.ndarray]:
    """(3 points) The pair `(alpha0, alpha)` for Gaussian classes: a number, and shape `(d,)`.

    The means have shape `(d,)`, for any d >= 1. `Sigma` has shape `(d, d)` and is symmetric
    positive definite. `prior1` is P(Y = 1), and lies strictly between 0 and 1.
    """
    # With one covariance for both classes, the terms that are quadratic in x cancel.
    alpha = np.linalg.solve(Sigma, mu1 - mu0)
    return np.log(prior1 / (1 - prior1)) - alpha @ (mu0 + mu1) / 2, alpha


def posterior(
    x: np.ndarray, mu0: np.ndarray, mu1: np.ndarray, Sigma: np.ndarray, prior1: float
) -> float:
    """(2 points) The number P(Y = 1 | x) for Gaussian classes, at one point `x` of shape `(d,)`.

    The other arguments are those of `parameters`. The result must be right even where `x` lies up
    to 1000 standard deviations from both means.
    """

    def log_joint(mu: np.ndarray, prior: float) -> float:
        """Up to a constant that the two classes share."""
        return np.log(prior) - (x - mu) @ np.linalg.solve(Sigma, x - mu) / 2

    # Far from the means both densities underflow to 0, so Bayes' rule is applied to logarithms.
    class0, class1 = log_joint(mu0, 1 - prior1), log_joint(mu1, prior1)
    return np.exp(class1 - np.logaddexp(class0, class1))
