"""Other answers on factor analysis with correlated latents."""

import numpy as np

from grader import right, wrong

from .. import factor as model

right("mean", "inv(Psi)*Psi*c")
wrong("mean", "F*F.T*c", "The offset is added after the loading matrix has acted.")
wrong("mean", "0*c", "The latents have mean zero, but v has an offset.")

right("covariance", "Psi + (F*C)*F.T")
right("covariance", "inv(inv(Psi) - inv(Psi)*F*inv(inv(C) + F.T*inv(Psi)*F)*F.T*inv(Psi))")
wrong("covariance", "F*F.T + Psi", "This is the standard model's. Here the latents are correlated.")
wrong("covariance", "F*C*F.T", "This is the covariance of F h. Given h, v still varies.")
wrong("covariance", "F*C*F.T + Psi + c*c.T", "This is a second moment, not one about the mean.")
wrong("covariance", "F.T*C*F + Psi", "Check the shapes: F is V x H, and the result is V x V.")


@right("square_root")
def by_singular_values(C: np.ndarray) -> list[list[float]]:
    U, singular_values, _ = np.linalg.svd(C)
    return np.einsum("ik,k,jk->ij", U, singular_values**0.5, U).tolist()


@right("square_root")
def by_schur_form(C: np.ndarray) -> np.ndarray:
    from scipy.linalg import sqrtm

    return np.real(sqrtm(C))


@right("square_root")
def by_herons_method(C: np.ndarray) -> np.ndarray:
    scale = np.trace(C)
    if scale == 0:
        return C
    # The shift makes every inverse exist, and moves the root by far less than the tolerance.
    shifted = C / scale + 1e-14 * np.eye(len(C))
    root, step = shifted, (np.eye(len(C)) - shifted) / 2
    for _ in range(60):
        previous, root = step, root + step
        step = -previous @ np.linalg.solve(root, previous) / 2
    return root * scale**0.5


@wrong("square_root")
def entrywise(C: np.ndarray) -> np.ndarray:
    """You take the root of each entry, but M M is a matrix product."""
    return np.sqrt(C)


@wrong("square_root")
def cholesky(C: np.ndarray) -> np.ndarray:
    """A Cholesky factor L gives C as L times its transpose. L is not symmetric, so L L differs."""
    return np.linalg.cholesky(C)


@wrong("square_root")
def rows_as_eigenvectors(C: np.ndarray) -> np.ndarray:
    """numpy returns the eigenvectors as columns, and you use the rows."""
    eigenvalues, E = np.linalg.eigh(C)
    return E.T @ np.diag(np.sqrt(abs(eigenvalues))) @ E


@wrong("square_root", fails="test_repeated_eigenvalues")
def general_eigenvectors(C: np.ndarray) -> np.ndarray:
    """For a repeated eigenvalue, `np.linalg.eig` need not give orthogonal eigenvectors. numpy has
    another routine for symmetric matrices.
    """
    eigenvalues, E = np.linalg.eig(C)
    return (E @ np.diag(np.sqrt(abs(eigenvalues))) @ E.T).real


@wrong("square_root", fails="test_singular")
def unclipped(C: np.ndarray) -> np.ndarray:
    """A singular matrix has an eigenvalue of 0, which rounding can turn slightly negative. What
    does your code do with either?
    """
    eigenvalues, E = np.linalg.eigh(C)
    return E @ np.diag(np.sqrt(eigenvalues)) @ E.T


@wrong("square_root", fails="test_any_scale")
def fixed_threshold(C: np.ndarray) -> np.ndarray:
    """Do you drop or pad eigenvalues below a fixed size? Small positive ones count too."""
    eigenvalues, E = np.linalg.eigh(C)
    return E @ np.diag(np.sqrt(np.where(eigenvalues > 1e-10, eigenvalues, 0))) @ E.T


right(
    "root_steps",
    """
    (E*R*E.T)*(E*R*E.T)
    = E*R*I*R*E.T
    = E*(R*R)*E.T
    = E*Lam*E.T
    """,
)
right(
    "root_steps",
    """
    E*Lam*E.T
    = (E*R)*(R*E.T)
    = (E*R)*inv(E)*E*(R*E.T)
    = (E*R)*E.T*E*(R*E.T)
    = (E*R*E.T)*(E*R*E.T)
    """,
)
wrong(
    "root_steps",
    "(E*R*E.T)*(E*R*E.T)\n= E*E*R*R*E.T*E.T\n= E*R*R*E.T\n= E*Lam*E.T",
    "Matrices do not commute. Look at what stands side by side in the middle.",
)
wrong("root_steps", "(E*R*E.T)*(E*R*E.T) = E*Lam*E.T", "This restates the claim. Show the steps.")
wrong(
    "root_steps",
    "(E*R*E.T)*(E*R*E.T)\n= E*R*E.T*E*R*E.T\n= 2*E*Lam*E.T/2\n= E*Lam*E.T",
    "These lines only rewrite the two ends. Use the facts about E and Lam one at a time.",
)


@right("standard_latents")
def along_the_axes(C: np.ndarray, h: np.ndarray) -> list[float]:
    _, variances, axes = np.linalg.svd(C)
    return (axes @ h / np.sqrt(variances) @ axes).tolist()


@wrong("standard_latents")
def the_other_way(C: np.ndarray, h: np.ndarray) -> np.ndarray:
    """This turns standard latents into correlated ones. You need the other direction."""
    return model.square_root(C) @ h


@wrong("standard_latents")
def by_cholesky(C: np.ndarray, h: np.ndarray) -> np.ndarray:
    """This g is standard, but it goes with a Cholesky factor and not with the symmetric root."""
    return np.linalg.solve(np.linalg.cholesky(C), h)


@wrong("standard_latents")
def no_root(C: np.ndarray, h: np.ndarray) -> np.ndarray:
    """This divides by the variance. In one dimension, by what do you divide to standardise?"""
    return np.linalg.solve(C, h)


@wrong("standard_latents")
def not_turned_back(C: np.ndarray, h: np.ndarray) -> np.ndarray:
    """This g is standard, but it is still in the coordinates of the eigenvectors."""
    eigenvalues, E = np.linalg.eigh(C)
    return E.T @ h / np.sqrt(eigenvalues)


@wrong("standard_latents", fails="test_latents_at_any_scale")
def truncated(C: np.ndarray, h: np.ndarray) -> np.ndarray:
    """Do you drop or pad small eigenvalues? C is positive definite, so every direction counts."""
    return model.square_root(np.linalg.pinv(C, 1e-6, hermitian=True)) @ h


right(
    "same_covariance",
    """
    (F*M)*(F*M).T + Psi
    = (F*M)*(M.T*F.T) + Psi
    = F*(M*M)*F.T + Psi
    = Psi + F*C*F.T
    """,
)
right(
    "same_covariance",
    """
    F*C*F.T + Psi
    = F*M*M*F.T + Psi
    = F*M*(F*M.T).T + Psi
    = (F*M)*(F*M).T + Psi
    """,
)
wrong(
    "same_covariance",
    "(F*M)*(F*M).T + Psi\n= F*M*F.T*M.T + Psi\n= F*M*M*F.T + Psi\n= F*C*F.T + Psi",
    "What does a transpose do to the order of a product?",
)
wrong(
    "same_covariance",
    "(F*M)*(F*M).T + Psi = F*C*F.T + Psi",
    "This restates the claim. Show the steps.",
)
wrong(
    "same_covariance",
    "(F*M)*(F*M).T + Psi\n= Psi + (F*M)*(F*M).T\n= F*C*F.T + 2*Psi - Psi\n= F*C*F.T + Psi",
    "These lines only rewrite the two ends. Expand the transpose, and use what you know about M.",
)
