"""Whitening and independent component analysis.

A square matrix V whitens a random vector x if the covariance of V x is the identity. Nothing is
assumed about the distribution of x: it need not be Gaussian.

In the ICA model the visible vector is v = A h. The square mixing matrix A is invertible, and the
entries of h are independent, each with mean 0 and variance 1. You will show that whitened data
follow an ICA model too, and that its mixing matrix is orthonormal.
"""

import numpy as np

transformed_cov = "V*C*V.T"
"""(2 points) The covariance of V x, where `V` is any square matrix and `C` is the covariance of x.
A matrix formula in `V` and `C`.
"""


def whitening_matrix(C: np.ndarray) -> np.ndarray:
    """(3 points) Any real square matrix that whitens a random vector with the covariance `C`.

    `C` has shape `(D, D)` and is positive definite, with a condition number of at most 1e6. Its
    entries may be very small or very large. Each entry of the whitened covariance must be within
    1e-6 of the identity's.
    """
    eigenvalues, E = np.linalg.eigh(C)
    # E^T makes the coordinates uncorrelated, and the eigenvalues are then their variances.
    return np.diag(eigenvalues**-0.5) @ E.T


visible_cov = "A*A.T"
"""(2 points) The covariance of v in the ICA model. A matrix formula in `A`."""

new_mixing = "V*A"
"""(2 points) The mixing matrix of z = V v, which takes the same sources h to z.
A matrix formula in `V` and `A`.
"""

orthonormal_steps = """
At*At.T
= (V*A)*(V*A).T
= V*A*A.T*V.T
= V*C*V.T
= I
"""
"""(1 point) `At` is the mixing matrix of z, `A` that of v, and `C` the covariance of v. `V` whitens
v, and `I` is the identity. Show that `At` is orthonormal, in a derivation

from `At*At.T`
to `I`.
"""
