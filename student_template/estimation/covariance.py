r"""Estimating a covariance matrix.

A process starts at $X_0 = 0$ and moves by

    X_(t+1) = a * X_t + noise_t,

where the noise terms are independent and normal, with mean 0 and standard deviation `sigma`. A
trajectory is $X_1, ..., X_T$. Data come as an array with one trajectory in each row, so column 0
holds $X_1$. Their sample covariance is taken about the means of the columns, and divided by the
number of rows `n`.

You will estimate the T x T covariance matrix of a trajectory in two ways, tune each on held-out
data, and compare them with the truth. The experiment has sigma = 0.1 and T = 100, with 500
trajectories for training and 300 for testing, and is run for a = 0.1, 0.5 and 0.95.
"""

import numpy as np


def simulate(a: float, sigma: float, n: int, T: int, rng: np.random.Generator) -> np.ndarray:
    """(1 point) `n` independent trajectories, with shape `(n, T)`, for 0 <= a <= 1 and sigma > 0.

    Take all randomness from `rng`.
    """
    raise NotImplementedError


def glasso(S: np.ndarray, lam: float) -> np.ndarray:
    """(2 points) The graphical lasso's estimate W of the covariance, with shape `(T, T)`.

    The inverse P of W minimises

        -log det P + trace(S @ P) + penalty,    where penalty = lam * (sum of |P[i, j]|)

    and the sum runs over all entries, the diagonal included. `S` is a sample covariance, possibly
    singular, with 2 <= T <= 100. `lam` is positive, and at least 0.01 times the mean of the
    diagonal of `S`. Use any method that takes under a minute at T = 100. W is right if it meets
    the conditions for a minimum this closely:

    - W is symmetric and positive definite;
    - no entry of W - S exceeds 1.01 * lam in size;
    - trace(S @ P) + penalty is within 0.001 * T of T.
    """
    raise NotImplementedError


def threshold(X: np.ndarray, M: float) -> np.ndarray:
    """(1 point) The thresholded sample covariance of `X`, with shape `(T, T)`.

    `X` has shape `(n, T)` with n >= 2 and T >= 2, and M >= 0. Each entry off the diagonal whose
    size is below M * sqrt(log(T) / n) becomes 0, and every other entry stays as it is.
    """
    raise NotImplementedError


def heldout_loglik(Sigma: np.ndarray, mean: np.ndarray, X: np.ndarray) -> float:
    """(1 point) The sum, over the rows of `X`, of the log of their normal density.

    Keep all constants. The covariance `Sigma` is symmetric, with shape `(T, T)` and T <= 200.
    `mean` has shape `(T,)` and `X` has shape `(n, T)`. Thresholding can give a `Sigma` that is not
    positive definite: for such a matrix, return minus infinity.
    """
    raise NotImplementedError


def tune(method: str, train: np.ndarray, test: np.ndarray, grid: list[float]) -> float:
    """(1 point) The value in `grid` that scores highest, and the earliest of them on a tie.

    `method` is "glasso", for which the values are `lam`, or "threshold", for which they are `M`.
    For each value, estimate the covariance from `train` alone. Its score is the `heldout_loglik` of
    `test`, with the mean of `train` as the mean. `train` and `test` have T columns each. The grid
    is in any order, each of its values is one that the method allows, and some score is finite.
    You may call your answers to the earlier parts.
    """
    raise NotImplementedError


# (1 point) The limit of cov(X_t, X_(t+lag)) as t grows, in closed form.
#
# A formula in `a` with 0 < a < 1, `sigma` > 0 and the integer `lag` >= 0.
stationary_cov = ...

# (1 point) The process starts at X_0 = 0, so it is not stationary. Give cov(X_s, X_t) exactly.
#
# A closed form in `a` with 0 < a < 1, `sigma` > 0 and the integers `s` and `t`, where 1 <= s <= t.
exact_cov = ...


def frobenius_errors(Sigma_hat: np.ndarray, a: float, sigma: float) -> tuple[float, float]:
    """(1 point) The pair `(exact, stationary)` of errors of the T x T estimate `Sigma_hat`.

    `exact` is its Frobenius distance from the true covariance matrix of $X_1, ..., X_T$, and
    `stationary` is its distance from the matrix of the limits in `stationary_cov`. Here
    0 <= a <= 1, both ends included. At a = 1 the limits do not exist, and `stationary` is NaN.
    """
    raise NotImplementedError


# (1 point) Run the experiment, and report on it in a few sentences.
#
# For each of the three values of a, give the tuned `lam` and `M` and the Frobenius errors of the
# two estimates. Say which estimator did better, and why.
findings = ...
