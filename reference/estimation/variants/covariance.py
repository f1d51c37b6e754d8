"""Other answers to the problem on estimating a covariance matrix, and inputs for its checks."""

import math
from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np
from numpy.random import Generator

from grader import equivalent, right, wrong

from .. import covariance as model


def _sample_covariance(X: np.ndarray) -> np.ndarray:
    return np.cov(X.T, bias=True)


def lasso_arguments(X: np.ndarray, share: float) -> tuple[np.ndarray, float]:
    """The sample covariance of `X`, and a short `lam` near this share of its mean diagonal."""
    S = _sample_covariance(X)
    return S, float(f"{share * S.diagonal().mean():.3g}")


def experiment_arguments(a: float, share: float) -> tuple[np.ndarray, float]:
    return lasso_arguments(model.simulate(a, 0.1, 500, 100, np.random.default_rng(0)), share)


def has_clear_winner(method: str, train: np.ndarray, test: np.ndarray, grid: list[float]) -> bool:
    """Whether the grid is allowed, and no rounding or slack in a solver can change its winner."""
    S = _sample_covariance(train)
    scale = S.diagonal().mean()
    if method == "glasso":
        if min(grid) < 0.011 * scale:
            return False
        fits, lead = [model.glasso(S, lam) for lam in grid], 0.05 * test.size
    else:
        fits, lead = [model.threshold(train, M) for M in grid], 1e-4
    if any(abs(np.linalg.eigvalsh(fit)).min() < 1e-4 * scale for fit in fits):
        return False
    scores = np.array([model.heldout_loglik(fit, train.mean(axis=0), test) for fit in fits])
    best = scores.argmax()
    # Equal matrices tie exactly, by any method.
    rivals = [score for score, fit in zip(scores, fits) if (fit != fits[best]).any()]
    return bool(max(rivals, default=-math.inf) < scores[best] - lead)


def _exact(a: float, sigma: float, T: int) -> np.ndarray:
    """X = L @ noise, where L undoes the map from a trajectory to its noise."""
    L = np.linalg.inv(np.eye(T) - a * np.eye(T, k=-1))
    return sigma**2 * L @ L.T


@right("simulate")
def all_at_once(a: float, sigma: float, n: int, T: int, rng: Generator) -> np.ndarray:
    return rng.multivariate_normal(np.zeros(T), _exact(a, sigma, T), n)


@right("simulate")
def one_draw_at_a_time(a: float, sigma: float, n: int, T: int, rng: Generator) -> Any:
    rows = [[0.0] for _ in range(n)]
    for row in rows:
        for _ in range(T):
            row.append(a * row[-1] + sigma * rng.standard_normal())
    return [row[1:] for row in rows]


@wrong("simulate", fails="test_steps")
def starts_with_zero(a: float, sigma: float, n: int, T: int, rng: Generator) -> np.ndarray:
    """Column 0 holds X_1, one step after X_0 = 0, and `sigma` is a standard deviation.

    Every step of every trajectory draws normal noise of its own.
    """
    return np.column_stack([np.zeros(n), model.simulate(a, sigma, n, T - 1, rng)])


@wrong("simulate")
def sigma_as_variance(a: float, sigma: float, n: int, T: int, rng: Generator) -> np.ndarray:
    """`sigma` is the standard deviation of the noise, not its variance."""
    return model.simulate(a, math.sqrt(sigma), n, T, rng)


@wrong("simulate")
def shared_noise(a: float, sigma: float, n: int, T: int, rng: Generator) -> np.ndarray:
    """Each trajectory draws noise of its own."""
    return np.tile(model.simulate(a, sigma, 1, T, rng), (n, 1))


@wrong("simulate", fails="test_fresh_draws")
def own_generator(a: float, sigma: float, n: int, T: int, rng: Generator) -> np.ndarray:
    """Draw from the `rng` that you are given. A generator with a seed of its own repeats itself."""
    return model.simulate(a, sigma, n, T, np.random.default_rng(0))


def _shrink(values: Any, by: float) -> Any:
    return np.sign(values) * np.maximum(abs(values) - by, 0)


@right("glasso")
def by_admm(S: np.ndarray, lam: float) -> np.ndarray:
    T, scale = len(S), S.diagonal().mean()
    rho, Z, U = 5 * lam * (lam + scale), np.zeros_like(S), np.zeros_like(S)
    while True:
        values, vectors = np.linalg.eigh(rho * (Z - U) - S)
        P = (vectors * (values + np.sqrt(values**2 + 4 * rho))) @ vectors.T / (2 * rho)
        Z = _shrink(P + U, lam / rho)
        U += P - Z
        W = np.linalg.inv(P)
        if abs(W - S).max() < 1.009 * lam and abs(np.sum(S * P + lam * abs(P)) - T) < 9e-4 * T:
            return W


def _column_by_column(S: np.ndarray, lam: float, on_diagonal: float) -> np.ndarray:
    """Friedman, Hastie and Tibshirani's method: one lasso for each column, in turn."""
    T = len(S)
    W, coefficients = S + on_diagonal * np.eye(T), np.zeros((T, T))
    for _ in range(200):
        before = W.copy()
        for j, b in enumerate(coefficients):
            others = [k for k in range(T) if k != j]
            for _ in range(200):
                old = b.copy()
                for k in others:
                    residual = S[k, j] - W[k] @ b + W[k, k] * b[k]
                    b[k] = math.copysign(max(abs(residual) - lam, 0), residual) / W[k, k]
                if abs(b - old).max() < 1e-5:
                    break
            W[j, others] = W[others, j] = (W @ b)[others]
        if abs(W - before).max() < 1e-3 * lam:
            break
    return W


@right("glasso")
def by_coordinate_descent(S: np.ndarray, lam: float) -> Any:
    return _column_by_column(S, lam, lam).tolist()


@wrong("glasso", fails="test_small_matrices")
def diagonal_not_penalised(S: np.ndarray, lam: float) -> np.ndarray:
    """Return W and not its inverse, and penalise the diagonal too, which some libraries do not.

    An iteration can test the conditions of the question itself, and stop when they hold.
    """
    return _column_by_column(S, lam, 0)


@wrong("glasso")
def ridge(S: np.ndarray, lam: float) -> np.ndarray:
    """This is a good starting point, but the entries off the diagonal have to move as well."""
    return S + lam * np.eye(len(S))


@wrong("glasso")
def shrinks_the_covariance(S: np.ndarray, lam: float) -> np.ndarray:
    """This shrinks each entry of S by itself, but the penalty is on the entries of the inverse."""
    W = _shrink(S, lam)
    np.fill_diagonal(W, S.diagonal() + lam)
    return W


@right("threshold")
def entry_by_entry(X: np.ndarray, M: float) -> list[list[float]]:
    n, T = X.shape
    columns = [[value - sum(column) / n for value in column] for column in X.T.tolist()]
    S = [[0.0] * T for _ in range(T)]
    for i, j in product(range(T), repeat=2):
        entry = sum(u * v for u, v in zip(columns[i], columns[j])) / n
        if i == j or n * entry**2 >= M**2 * math.log(T):
            S[i][j] = entry
    return S


def _cut(X: np.ndarray, M: float) -> float:
    return M * math.sqrt(math.log(X.shape[1]) / len(X))


def _keeping(S: np.ndarray, kept: np.ndarray) -> np.ndarray:
    return S * (kept | np.eye(len(S), dtype=bool))


@wrong("threshold")
def unbiased(X: np.ndarray, M: float) -> np.ndarray:
    """This sample covariance divides by n - 1, as `np.cov` does by default."""
    return _keeping(S := np.cov(X.T), abs(S) >= _cut(X, M))


@wrong("threshold")
def cuts_the_diagonal(X: np.ndarray, M: float) -> np.ndarray:
    """A variance stays as it is, however small."""
    S = _sample_covariance(X)
    return S * (abs(S) >= _cut(X, M))


@wrong("threshold")
def cuts_all_negative_entries(X: np.ndarray, M: float) -> np.ndarray:
    """It is the size of an entry that counts: a strong negative covariance stays."""
    return _keeping(S := _sample_covariance(X), _cut(X, M) <= S)


@wrong("threshold")
def not_centred(X: np.ndarray, M: float) -> np.ndarray:
    """The sample covariance is taken about the means of the columns."""
    return _keeping(S := X.T @ X / len(X), abs(S) >= _cut(X, M))


@right("heldout_loglik")
def by_cholesky(Sigma: np.ndarray, mean: np.ndarray, X: np.ndarray) -> float:
    try:
        root = np.linalg.cholesky(Sigma)
    except np.linalg.LinAlgError:
        return float("-inf")
    constant = -np.log(root.diagonal() * math.sqrt(2 * math.pi)).sum()
    return sum(constant - np.linalg.norm(np.linalg.solve(root, x - mean)) ** 2 / 2 for x in X)


@wrong("heldout_loglik")
def average(Sigma: np.ndarray, mean: np.ndarray, X: np.ndarray) -> float:
    """This is the average over the rows. The question asks for the total."""
    return model.heldout_loglik(Sigma, mean, X) / len(X)


@wrong("heldout_loglik")
def no_constant(Sigma: np.ndarray, mean: np.ndarray, X: np.ndarray) -> float:
    """A constant of the normal density is missing."""
    return model.heldout_loglik(Sigma, mean, X) + X.size * math.log(2 * math.pi) / 2


def _with_log_det(log_det: float, Sigma: np.ndarray, deviations: np.ndarray) -> float:
    squares = np.sum(deviations @ np.linalg.inv(Sigma) * deviations)
    return -(deviations.size * math.log(2 * math.pi) + len(deviations) * log_det + squares) / 2


@wrong("heldout_loglik")
def sign_of_the_determinant(Sigma: np.ndarray, mean: np.ndarray, X: np.ndarray) -> float:
    """A positive determinant does not make a matrix positive definite. Think of its eigenvalues."""
    sign, log_det = np.linalg.slogdet(Sigma)
    return _with_log_det(log_det, Sigma, X - mean) if sign > 0 else -math.inf


@wrong("heldout_loglik")
def checks_pairs_only(Sigma: np.ndarray, mean: np.ndarray, X: np.ndarray) -> float:
    """Every correlation can be possible by itself while all of them together are not."""
    variances = Sigma.diagonal()
    if variances.min() <= 0 or (Sigma**2 > np.outer(variances, variances)).any():
        return -math.inf
    return sign_of_the_determinant(Sigma, mean, X)


@wrong("heldout_loglik", fails="test_many_dimensions")
def log_of_the_determinant(Sigma: np.ndarray, mean: np.ndarray, X: np.ndarray) -> float:
    """A product of 200 numbers can leave the range of a float. Work with logarithms throughout."""
    if np.linalg.eigvalsh(Sigma)[0] <= 0:
        return -math.inf
    return _with_log_det(np.log(np.linalg.det(Sigma)), Sigma, X - mean)


def _scores(
    method: str,
    train: np.ndarray,
    test: np.ndarray,
    grid: list[float],
    mean: np.ndarray | None = None,
    covariance: Callable[[np.ndarray], np.ndarray] = _sample_covariance,
) -> list[float]:
    fits = [
        model.glasso(covariance(train), v) if method == "glasso" else model.threshold(train, v)
        for v in grid
    ]
    return [model.heldout_loglik(W, train.mean(0) if mean is None else mean, test) for W in fits]


@right("tune")
def with_the_other_answers(method: str, train: np.ndarray, test: np.ndarray, grid: Any) -> Any:
    best, winner = -math.inf, None
    for value in grid:
        if method == "threshold":
            Sigma = np.array(entry_by_entry(train, value))
        else:
            Sigma = by_admm(_sample_covariance(train), value)
        if (score := by_cholesky(Sigma, train.mean(axis=0), test)) > best:
            best, winner = score, value
    return winner


@wrong("tune")
def scores_the_training_set(method: str, train: np.ndarray, test: np.ndarray, grid: Any) -> Any:
    """The training data always favour the least regularised estimate. Score the held-out rows."""
    return model.tune(method, train, train, grid)


@wrong("tune")
def mean_of_the_test_set(method: str, train: np.ndarray, test: np.ndarray, grid: Any) -> Any:
    """The mean is part of the fitted model, so it too comes from the training data."""
    return grid[np.argmax(_scores(method, train, test, grid, test.mean(axis=0)))]


@wrong("tune")
def last_on_a_tie(method: str, train: np.ndarray, test: np.ndarray, grid: Any) -> Any:
    """Several values of M can give the same matrix. The earliest in the grid then wins."""
    return model.tune(method, train, test, grid[::-1])


@wrong("tune")
def position_in_the_grid(method: str, train: np.ndarray, test: np.ndarray, grid: Any) -> Any:
    """This is the position of the best value. Return the value itself."""
    return np.argmax(_scores(method, train, test, grid))


@wrong("tune")
def stops_at_the_first_fall(method: str, train: np.ndarray, test: np.ndarray, grid: Any) -> Any:
    """The grid is in any order, so the score can fall and rise again. Score every value."""
    scores = _scores(method, train, test, grid)
    end = next((i for i in range(1, len(grid)) if scores[i] < scores[i - 1]), len(grid))
    return grid[np.argmax(scores[:end])]


@wrong("tune", fails="test_tuning_the_lasso")
def lasso_on_the_unbiased(method: str, train: np.ndarray, test: np.ndarray, grid: Any) -> Any:
    """See that your `glasso` passes its checks, and that its S is centred and divided by n.

    The mean in the score is that of the training data.
    """
    return grid[np.argmax(_scores(method, train, test, grid, covariance=lambda X: np.cov(X.T)))]


right("stationary_cov", "sigma**2/2*exp(lag*log(a))*(1/(1 - a) + 1/(1 + a))")
wrong(
    "stationary_cov",
    "sigma**2*a**lag",
    "At lag 0 this is the variance of one noise term. X_t carries all the earlier ones too.",
)
wrong(
    "stationary_cov",
    "sigma**2*a**lag/(1 - a)",
    "What happens to a variance when its variable is multiplied by a?",
)
wrong(
    "stationary_cov",
    "sigma**2*a**(2*lag)/(1 - a**2)",
    "Only one of the two variables in the covariance takes the extra steps.",
)
wrong("stationary_cov", "sigma*a**lag/(1 - a**2)", "sigma is a standard deviation, not a variance.")

right("exact_cov", "sigma**2*(a**(t + s) - a**Abs(s - t))/((a - 1)*(a + 1))")
right("exact_cov", "sigma**2*a**Abs(t - s)*(1 - a**(2*Min(s, t)))/(1 - a**2)")
wrong(
    "exact_cov",
    "sigma**2*a**(t-s)/(1 - a**2)",
    "This is the limit for large s. By time s, only finitely many noise terms have entered.",
)
wrong(
    "exact_cov",
    "sigma**2*a**(t-s)*(1 - a**(2*t))/(1 - a**2)",
    "Which noise terms do X_s and X_t have in common?",
)
wrong(
    "exact_cov",
    "sigma**2*a**(t-s)*(1 - a**(2*s + 2))/(1 - a**2)",
    "Try s = t = 1: X_1 is a single noise term.",
)


@right("frobenius_errors")
def from_the_noise(Sigma_hat: np.ndarray, a: float, sigma: float) -> list[float]:
    T = len(Sigma_hat)
    exact = math.dist(Sigma_hat.ravel(), _exact(a, sigma, T).ravel())
    if a == 1:
        return [exact, math.nan]
    limits = [sigma**2 * a ** abs(s - t) / (1 - a * a) for s, t in np.ndindex(T, T)]
    return [exact, math.dist(Sigma_hat.ravel(), limits)]


@wrong("frobenius_errors")
def from_time_zero(Sigma_hat: np.ndarray, a: float, sigma: float) -> Any:
    """Row and column 0 of the matrix belong to X_1, not to X_0."""
    late = np.pad(_exact(a, sigma, len(Sigma_hat)), (1, 0))[:-1, :-1]
    return np.linalg.norm(Sigma_hat - late), model.frobenius_errors(Sigma_hat, a, sigma)[1]


@wrong("frobenius_errors")
def squared(Sigma_hat: np.ndarray, a: float, sigma: float) -> Any:
    """These are the squares of the distances."""
    return np.square(model.frobenius_errors(Sigma_hat, a, sigma))


@wrong("frobenius_errors")
def gives_up_at_one(Sigma_hat: np.ndarray, a: float, sigma: float) -> Any:
    """At a = 1 your formula is 0/0, but the process is a random walk and has a covariance."""
    return model.frobenius_errors(Sigma_hat, a, sigma) if a < 1 else (math.nan, math.nan)


ANY_STEP = "The length of a step changes the route, and the loop still ends at the same conditions."
equivalent("glasso", "lam**2", "lam*2", ANY_STEP)
equivalent("glasso", "lam**2", "lam**1", ANY_STEP)
equivalent("glasso", "lam**2", "lam**3", ANY_STEP)
equivalent("glasso", "step /= 2", "step /= 3", ANY_STEP)
equivalent("glasso", "> 1e-5", ">= 1e-5", "Either way it stops far inside the tolerance.")
equivalent("glasso", "1e-5 * T", "1e-5 / T", "It only solves the problem more closely.")
equivalent(
    "glasso",
    "clip(W - S + step * P, -lam,",
    "clip(-lam, W - S + step * P,",
    "np.clip starts with the maximum of its first two arguments, in either order.",
)
equivalent("glasso", "<= 0", "< 0", "Only by a chance of rounding is a step exactly singular.")
equivalent(
    "threshold",
    ">= M",
    "> M",
    "For M > 0 the cut is irrational, and for M = 0 an entry on the cut is 0 whether kept or not.",
)
equivalent(
    "_sample_covariance", "X - X.mean(axis=0)", "X.mean(axis=0) - X", "The two signs cancel."
)
equivalent("heldout_loglik", "X - mean", "mean - X", "The deviations are squared.")
