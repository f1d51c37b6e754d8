"""Factor analysis with correlated latents.

A friend wants to improve factor analysis by letting the latents be correlated. The latent vector h
is N(0, C), and given h the visible vector v is N(F h + c, Psi). You will show that this gains
nothing: the standard model, whose latents are N(0, I), gives v the same distribution if its
loading matrix is F C^(1/2).

In the formulas `F` is a V x H matrix, not always square. `C` (H x H) and `Psi` (V x V) are
symmetric and positive definite, and `c` is a column of length V.
"""

import numpy as np

mean = "c"
"""(1 point) The marginal distribution of v is Gaussian. Give its mean.
A matrix formula that may use `F`, `C`, `Psi` and `c`.
"""

covariance = "F*C*F.T + Psi"
"""(3 points) The covariance matrix of that marginal distribution.
A matrix formula that may use `F`, `C`, `Psi` and `c`.
"""


def square_root(C: np.ndarray) -> np.ndarray:
    """(2 points) C^(1/2): the real, symmetric, positive semi-definite M for which M M = C.

    `C` has shape `(H, H)`, is symmetric and positive semi-definite, and may be singular. Its
    entries may be very small or very large. Each entry of M must be right to within 1e-6 times the
    square root of the largest eigenvalue of `C`.
    """
    eigenvalues, E = np.linalg.eigh(C)
    roots = np.sqrt(np.maximum(eigenvalues, 0))  # Rounding can take a zero just below 0.
    return E @ np.diag(roots) @ E.T


root_steps = """
(E*R*E.T)*(E*R*E.T)
= E*R*(E.T*E)*R*E.T
= E*R*R*E.T
= E*Lam*E.T
"""
"""(1 point) The square matrix `E` is orthonormal, `R` is diagonal, and `Lam` is `R*R`. If C has the
eigendecomposition `E*Lam*E.T`, then `E*R*E.T` is a square root of C. Show this in a derivation

from `(E*R*E.T)*(E*R*E.T)`
to `E*Lam*E.T`.

You may write `I` for the identity matrix.
"""


def standard_latents(C: np.ndarray, h: np.ndarray) -> np.ndarray:
    """(2 points) The latent vector g of the standard model that corresponds to `h`.

    It has shape `(H,)`, as `h` does, and F C^(1/2) g = F h holds for every F. `C` is positive
    definite, with entries of any size, and C^(1/2) is the symmetric root of `square_root`.
    """
    return np.linalg.solve(square_root(C), h)


same_covariance = """
(F*M)*(F*M).T + Psi
= F*M*M.T*F.T + Psi
= F*M*M*F.T + Psi
= F*C*F.T + Psi
"""
"""(1 point) `M` is symmetric, and `C` is `M*M`. Show that the standard model with the loading
matrix `F*M` gives v the same covariance as your friend's model, in a derivation

from `(F*M)*(F*M).T + Psi`
to your answer for `covariance`.
"""
