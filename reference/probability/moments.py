"""Means and variances of two random variables.

X and Y are real random variables with finite variances, and a, b and c are real constants. In a
derivation, write `E(...)` for an expectation.
"""

import numpy as np

square_about = "m2 - 2*c*m1 + c**2"
"""(2 points) $E[(X - c)^2]$ for any constant c, as a formula.

Variables: real `c`, `m1` for E[X], and `m2` for $E[X^2]$.
"""

variance_identity = """
    E((X - E(X))**2)
    = E(X**2 - 2*X*E(X) + E(X)**2)
    = E(X**2) - 2*E(X)*E(X) + E(X)**2
    = E(X**2) - E(X)**2
"""
"""Show that the variance is the second moment less the squared mean.

Write a derivation

    from  E((X - E(X))**2)
    to    E(X**2) - E(X)**2
"""


def linear_mean(
    a: float, b: float, xs: np.ndarray, ys: np.ndarray, P: np.ndarray
) -> tuple[np.ndarray, np.ndarray, float]:
    """(2 points) The two marginals of a joint table, and E[aX + bY].

    `P[i, j]` is the probability that X = `xs[i]` and Y = `ys[j]`. It is any joint table, and need
    not be square. Return `(px, py, mean)`: the marginal distribution of X, with the shape of `xs`,
    that of Y, with the shape of `ys`, and the number E[aX + bY].
    """
    px, py = P.sum(axis=1), P.sum(axis=0)
    return px, py, a * (xs @ px) + b * (ys @ py)


linearity = """
    Sum(Sum((a*x[i] + b*y[j])*P[i,j], (j, 1, J)), (i, 1, I))
    = a*Sum(Sum(x[i]*P[i,j], (j, 1, J)), (i, 1, I)) + b*Sum(Sum(y[j]*P[i,j], (j, 1, J)), (i, 1, I))
    = a*Sum(x[i]*Sum(P[i,j], (j, 1, J)), (i, 1, I)) + b*Sum(y[j]*Sum(P[i,j], (i, 1, I)), (j, 1, J))
    = a*Sum(x[i]*px[i], (i, 1, I)) + b*Sum(y[j]*py[j], (j, 1, J))
"""
"""Show that E[aX + bY] = a E[X] + b E[Y] for a finite joint table.

`P[i,j]` is the probability that X = `x[i]` and Y = `y[j]`, for i from 1 to `I` and j from 1 to
`J`. `px[i]` and `py[j]` stand for the marginal distributions of X and of Y. Write a derivation

    from  Sum(Sum((a*x[i] + b*y[j])*P[i,j], (j, 1, J)), (i, 1, I))
    to    a*Sum(x[i]*px[i], (i, 1, I)) + b*Sum(y[j]*py[j], (j, 1, J))
"""

general_variance = "a**2*vx + b**2*vy + 2*a*b*(mxy - mx*my)"
"""(3 points) The variance of aX + bY when X and Y may depend on each other, as a formula.

Variables: real `a` and `b`, the means `mx` and `my` of X and Y, their variances `vx` > 0 and
`vy` > 0, and `mxy` for E[XY].
"""

independent_variance = """
    E((a*X + b*Y)**2) - E(a*X + b*Y)**2
    = E(a**2*X**2 + 2*a*b*X*Y + b**2*Y**2) - (a*E(X) + b*E(Y))**2
    = a**2*E(X**2) + 2*a*b*E(X*Y) + b**2*E(Y**2) - (a*E(X) + b*E(Y))**2
    = a**2*E(X**2) + 2*a*b*E(X)*E(Y) + b**2*E(Y**2) - (a*E(X) + b*E(Y))**2
    = a**2*(E(X**2) - E(X)**2) + b**2*(E(Y**2) - E(Y)**2)
"""
"""Now let X and Y be independent. Show that $var(aX + bY) = a^2 var(X) + b^2 var(Y)$.

Make it plain where independence is used. Write a derivation

    from  E((a*X + b*Y)**2) - E(a*X + b*Y)**2
    to    a**2*(E(X**2) - E(X)**2) + b**2*(E(Y**2) - E(Y)**2)
"""
