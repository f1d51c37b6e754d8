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

import math

import numpy as np


def simulate(a: float, sigma: float, n: int, T: int, rng: np.random.Generator) -> np.ndarray:
    """(1 point) `n` independent trajectories, with shape `(n, T)`, for 0 <= a <= 1 and sigma > 0.

    Take all randomness from `rng`.
    """
    X = rng.normal(0, sigma, (n, T))
    for t in range(1, T):
        X[:, t] += a * X[:, t - 1]
    return X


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
    # The dual problem is to maximise log det W over the box |W - S| <= lam. Its gradient is P, so
    # step along P and clip to the box, until the last of the conditions holds with room to spare.
    T = len(S)
    W = S + lam * np.eye(T)
    P = np.linalg.inv(W)
    step = lam**2
    while np.sum(S * P + lam * np.abs(P)) - T > 1e-5 * T:
        W_next = S + np.clip(W - S + step * P, -lam, lam)
        if np.linalg.eigvalsh(W_next).min() <= 0:
            step /= 2
            continue
        P_next = np.linalg.inv(W_next)
        # Barzilai and Borwein's step is the inverse of the curvature along the last move.
        move = W_next - W
        step = np.sum(move**2) / np.sum(move * (P - P_next))
        W, P = W_next, P_next
    return W


def threshold(X: np.ndarray, M: float) -> np.ndarray:
    """(1 point) The thresholded sample covariance of `X`, with shape `(T, T)`.

    `X` has shape `(n, T)` with n >= 2 and T >= 2, and M >= 0. Each entry off the diagonal whose
    size is below M * sqrt(log(T) / n) becomes 0, and every other entry stays as it is.
    """
    n, T = X.shape
    S = _sample_covariance(X)
    kept = (np.abs(S) >= M * math.sqrt(math.log(T) / n)) | np.eye(T, dtype=bool)
    return np.where(kept, S, 0)


def _sample_covariance(X: np.ndarray) -> np.ndarray:
    centred = X - X.mean(axis=0)
    return centred.T @ centred / len(X)


def heldout_loglik(Sigma: np.ndarray, mean: np.ndarray, X: np.ndarray) -> float:
    """(1 point) The sum, over the rows of `X`, of the log of their normal density.

    Keep all constants. The covariance `Sigma` is symmetric, with shape `(T, T)` and T <= 200.
    `mean` has shape `(T,)` and `X` has shape `(n, T)`. Thresholding can give a `Sigma` that is not
    positive definite: for such a matrix, return minus infinity.
    """
    # The determinant would not do: it underflows, and two negative eigenvalues make it positive.
    variances, axes = np.linalg.eigh(Sigma)
    if variances.min() <= 0:
        return -math.inf
    z = (X - mean) @ axes  # Along the eigenvectors, the coordinates are independent.
    return float(-np.sum(np.log(2 * math.pi * variances) + z**2 / variances) / 2)


def tune(method: str, train: np.ndarray, test: np.ndarray, grid: list[float]) -> float:
    """(1 point) The value in `grid` that scores highest, and the earliest of them on a tie.

    `method` is "glasso", for which the values are `lam`, or "threshold", for which they are `M`.
    For each value, estimate the covariance from `train` alone. Its score is the `heldout_loglik` of
    `test`, with the mean of `train` as the mean. `train` and `test` have T columns each. The grid
    is in any order, each of its values is one that the method allows, and some score is finite.
    You may call your answers to the earlier parts.
    """
    S, mean = _sample_covariance(train), train.mean(axis=0)

    def score(value: float) -> float:
        Sigma = glasso(S, value) if method == "glasso" else threshold(train, value)
        return heldout_loglik(Sigma, mean, test)

    return max(grid, key=score)


stationary_cov = "sigma**2*a**lag/(1 - a**2)"
"""(1 point) The limit of cov(X_t, X_(t+lag)) as t grows, in closed form.

A formula in `a` with 0 < a < 1, `sigma` > 0 and the integer `lag` >= 0.
"""

exact_cov = "sigma**2*a**(t-s)*(1 - a**(2*s))/(1 - a**2)"
"""(1 point) The process starts at X_0 = 0, so it is not stationary. Give cov(X_s, X_t) exactly.

A closed form in `a` with 0 < a < 1, `sigma` > 0 and the integers `s` and `t`, where 1 <= s <= t.
"""


def frobenius_errors(Sigma_hat: np.ndarray, a: float, sigma: float) -> tuple[float, float]:
    """(1 point) The pair `(exact, stationary)` of errors of the T x T estimate `Sigma_hat`.

    `exact` is its Frobenius distance from the true covariance matrix of $X_1, ..., X_T$, and
    `stationary` is its distance from the matrix of the limits in `stationary_cov`. Here
    0 <= a <= 1, both ends included. At a = 1 the limits do not exist, and `stationary` is NaN.
    """
    times = np.arange(len(Sigma_hat))
    decay = a ** np.abs(times[:, None] - times)
    # The geometric series is left as a sum, which holds at a = 1 too.
    variances = sigma**2 * np.cumsum(a ** (2 * times))
    exact = decay * variances[np.minimum.outer(times, times)]
    stationary = decay * sigma**2 / (1 - a**2) if a < 1 else math.nan
    return float(np.linalg.norm(Sigma_hat - exact)), float(np.linalg.norm(Sigma_hat - stationary))


findings = """
Each run uses default_rng(0), the grid 0.0002, 0.0005, 0.001, 0.002 for lam (from 0.001 at a = 0.95,
to stay within its domain) and 0, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1 for M. The errors
are against the exact covariance.

At a = 0.1, lam = 0.001 has the error 0.018 and M = 0.05 has the error 0.016.
At a = 0.5, lam = 0.0005 has the error 0.036 and M = 0.02 has the error 0.029.
At a = 0.95, lam = 0.001 has the error 0.523 and M = 0 has the error 0.538.

Thresholding has the smaller error at a = 0.1 and 0.5. Covariances fall off like a**lag, so most
are close to 0, and setting them to 0 removes noise without shrinking the rest. At a = 0.95 hardly
any are close to 0, and tuning falls back on the sample covariance itself. The graphical lasso
assumes a sparse inverse instead, and the inverse is tridiagonal for every a. It wins at a = 0.95,
narrowly in Frobenius norm and by over 1000 in held-out log-likelihood.
"""
"""(1 point) Run the experiment, and report on it in a few sentences.

For each of the three values of a, give the tuned `lam` and `M` and the Frobenius errors of the
two estimates. Say which estimator did better, and why.
"""
