"""Other answers on whitening and independent component analysis."""

import numpy as np

from grader import right, wrong


def points_with_covariance(C: np.ndarray) -> np.ndarray:
    """2 D columns with mean 0 and exactly this covariance, so that a check needs no formula."""
    half = np.linalg.cholesky(C) * np.sqrt(len(C))
    return np.hstack([half, -half])


right("transformed_cov", "V*(V*C).T")
wrong("transformed_cov", "V.T*C*V", "Write out (V x)(V x)^T, and see where the transpose lands.")
wrong("transformed_cov", "V*C", "A covariance is symmetric, and quadratic in the variable.")
wrong("transformed_cov", "V*V*C", "This is the rule for numbers. Matrices do not commute.")
wrong("transformed_cov", "V*C*V", "A covariance is symmetric, but V need not be.")


@right("whitening_matrix")
def by_cholesky(C: np.ndarray) -> np.ndarray:
    return np.linalg.inv(np.linalg.cholesky(C))


@right("whitening_matrix")
def symmetric(C: np.ndarray) -> np.ndarray:
    U, variances, _ = np.linalg.svd(C)
    return U / np.sqrt(variances) @ U.T


@right("whitening_matrix")
def by_gram_schmidt(C: np.ndarray) -> list[list[float]]:
    rows: list[np.ndarray] = []
    for row in np.eye(len(C))[::-1]:
        for done in rows:
            row = row - (row @ C @ done) * done
        rows.append(-row / np.sqrt(row @ C @ row))
    return [row.tolist() for row in rows]


@wrong("whitening_matrix")
def transposed(C: np.ndarray) -> np.ndarray:
    """This is the transpose of a whitening matrix. Which acts on x first: turning or scaling?"""
    eigenvalues, E = np.linalg.eigh(C)
    return E / np.sqrt(eigenvalues)


@wrong("whitening_matrix")
def rows_as_eigenvectors(C: np.ndarray) -> np.ndarray:
    """numpy returns the eigenvectors as columns, and you use the rows."""
    eigenvalues, E = np.linalg.eigh(C)
    return np.diag(eigenvalues**-0.5) @ E


@wrong("whitening_matrix")
def no_root(C: np.ndarray) -> np.ndarray:
    """You divide by variances. In one dimension, by what do you divide to standardise?"""
    eigenvalues, E = np.linalg.eigh(C)
    return np.diag(1 / eigenvalues) @ E.T


@wrong("whitening_matrix")
def scaled_only(C: np.ndarray) -> np.ndarray:
    """Each coordinate now has variance 1, but the coordinates are still correlated."""
    return np.diag(np.diag(C) ** -0.5)


@wrong("whitening_matrix", fails="test_repeated_eigenvalues")
def general_eigenvectors(C: np.ndarray) -> np.ndarray:
    """For a repeated eigenvalue, `np.linalg.eig` need not give orthogonal eigenvectors. numpy has
    another routine for symmetric matrices.
    """
    eigenvalues, E = np.linalg.eig(C)
    return (np.diag(eigenvalues**-0.5) @ E.T).real


@wrong("whitening_matrix", fails="test_any_scale")
def padded(C: np.ndarray) -> np.ndarray:
    """Do you add a little to the eigenvalues? C is positive definite, so they need no protection,
    and the smallest may be smaller than what you add.
    """
    eigenvalues, E = np.linalg.eigh(C)
    return np.diag((eigenvalues + 1e-10) ** -0.5) @ E.T


right("visible_cov", "inv(inv(A).T*inv(A))")
wrong("visible_cov", "A.T*A", "Write out (A h)(A h)^T, and see where the transpose lands.")
wrong("visible_cov", "A*A", "A covariance is symmetric, but A need not be.")

right("new_mixing", "(A.T*V.T).T")
wrong("new_mixing", "A*V", "Which of the two matrices acts on h first?")
wrong("new_mixing", "V*A*V.T", "Covariances transform in this way. Put v = A h into z = V v.")

right(
    "orthonormal_steps",
    """
    At*At.T
    = V*A*At.T
    = V*A*(V*A).T
    = V*(A*A.T)*V.T
    = V*C*V.T
    = I
    """,
)
right(
    "orthonormal_steps",
    """
    I
    = V*C*V.T
    = V*A*A.T*V.T
    = (V*A)*(V*A).T
    = At*At.T
    """,
)
wrong(
    "orthonormal_steps",
    "At*At.T\n= (V*A)*(V*A).T\n= V*A*V.T*A.T\n= V*C*V.T\n= I",
    "What does a transpose do to the order of a product?",
)
wrong("orthonormal_steps", "At*At.T = I", "This restates the claim. Show the steps.")
wrong(
    "orthonormal_steps",
    "At*At.T\n= At*I*At.T\n= I*I\n= I",
    "These lines only rewrite the two ends. Say what At is, and use that V whitens.",
)
