"""Other answers to the problem on means and variances."""

from itertools import product

import numpy as np
from numpy import ndarray as Array

from grader import equivalent, right, wrong

Result = tuple[Array, Array, float]


def mean_over_cells(a: float, b: float, xs: Array, ys: Array, P: Array) -> float:
    """E[aX + bY] from its definition, with no use of linearity."""
    cells = product(range(len(xs)), range(len(ys)))
    return sum((a * xs[i] + b * ys[j]) * P[i, j] for i, j in cells)


right("square_about", "(m2 - m1^2) + (m1 - c)^2")
wrong("square_about", "m2 - c**2", "This holds only if c is the mean. Multiply the square out.")
wrong("square_about", "(m1 - c)**2", "The mean of a square is not the square of the mean.")
wrong("square_about", "m2 - c*m1 + c**2", "How often does the cross term occur in the square?")

right(
    "variance_identity",
    """
    E((X - E(X))**2)
    = E(X*(X - E(X)) - E(X)*(X - E(X)))
    = E(X*(X - E(X))) - E(X)*E(X - E(X))
    = E(X**2 - X*E(X)) - E(X)*(E(X) - E(X))
    = E(X**2) - E(X)**2
    """,
)
right(
    "variance_identity",
    """
    E[(X - E[X])^2]
    = E[X^2 - 2 X E[X] + E[X]^2]
    = E[X^2] - E[2 X E[X]] + E[E[X]^2]
    = E[X^2] - 2 E[X]^2 + E[X]^2
    = E[X^2] - E[X]^2
    """,
)
wrong(
    "variance_identity",
    """
    E((X - E(X))**2)
    = E(X**2 - 2*X*E(X) - E(X)**2)
    = E(X**2) - 2*E(X)**2 + E(X)**2
    = E(X**2) - E(X)**2
    """,
    "Check the signs in the square.",
)
wrong(
    "variance_identity",
    "E((X - E(X))**2) = E(X**2) - E(X)**2",
    "This is the claim itself. Show the steps that lead to it.",
)
wrong(
    "variance_identity",
    """
    E((X - E(X))**2)
    = 1*E((X - E(X))**2)
    = E(X**2) - E(X)**2 + 0
    = E(X**2) - E(X)**2
    """,
    "These lines rewrite the two ends, and none of them opens the square.",
)


@right("linear_mean")
def with_lists(a: float, b: float, xs: Array, ys: Array, P: Array) -> list[object]:
    rows = P.tolist()
    return [list(map(sum, rows)), list(map(sum, zip(*rows))), mean_over_cells(a, b, xs, ys, P)]


@wrong("linear_mean")
def marginals_swapped(a: float, b: float, xs: Array, ys: Array, P: Array) -> Result:
    """`axis` names the index that is summed away. Which index must go to leave X?"""
    return P.sum(axis=0), P.sum(axis=1), mean_over_cells(a, b, xs, ys, P)


@wrong("linear_mean")
def values_equally_likely(a: float, b: float, xs: Array, ys: Array, P: Array) -> Result:
    """The values are not equally likely. An expectation weighs each by its probability."""
    return P.sum(axis=1), P.sum(axis=0), a * xs.mean() + b * ys.mean()


@wrong("linear_mean")
def averaged_rows(a: float, b: float, xs: Array, ys: Array, P: Array) -> Result:
    """A marginal is a distribution, so its entries add up to 1. Do yours?"""
    px, py = np.mean(P, axis=1), np.mean(P, axis=0)
    return px, py, a * xs @ px + b * ys @ py


right(
    "linearity",
    """
    Sum(Sum((a*x[i] + b*y[j])*P[i,j], (j, 1, J)), (i, 1, I))
    = Sum(a*x[i]*Sum(P[i,j], (j, 1, J)) + b*Sum(y[j]*P[i,j], (j, 1, J)), (i, 1, I))
    = Sum(a*x[i]*px[i] + b*Sum(y[j]*P[i,j], (j, 1, J)), (i, 1, I))
    = a*Sum(x[i]*px[i], (i, 1, I)) + b*Sum(Sum(y[j]*P[i,j], (j, 1, J)), (i, 1, I))
    = a*Sum(x[i]*px[i], (i, 1, I)) + b*Sum(y[j]*Sum(P[i,j], (i, 1, I)), (j, 1, J))
    = a*Sum(x[i]*px[i], (i, 1, I)) + b*Sum(y[j]*py[j], (j, 1, J))
    """,
)
right(
    "linearity",
    """
    a*Sum(x[i]*px[i], (i, 1, I)) + b*Sum(y[j]*py[j], (j, 1, J))
    = a*Sum(x[i]*Sum(P[i,j], (j,1,J)), (i,1,I)) + b*Sum(y[j]*Sum(P[i,j], (i,1,I)), (j,1,J))
    = Sum(Sum(a*x[i]*P[i,j], (j,1,J)), (i,1,I)) + Sum(Sum(b*y[j]*P[i,j], (i,1,I)), (j,1,J))
    = Sum(Sum(a*x[i]*P[i,j], (j,1,J)), (i,1,I)) + Sum(Sum(b*y[j]*P[i,j], (j,1,J)), (i,1,I))
    = Sum(Sum((a*x[i] + b*y[j])*P[i,j], (j, 1, J)), (i, 1, I))
    """,
)
wrong(
    "linearity",
    """
    Sum(Sum((a*x[i] + b*y[j])*P[i,j], (j, 1, J)), (i, 1, I))
    = Sum(Sum(a*x[i]*px[i] + b*y[j]*py[j], (j, 1, J)), (i, 1, I))
    = a*Sum(x[i]*px[i], (i, 1, I)) + b*Sum(y[j]*py[j], (j, 1, J))
    """,
    "A marginal appears only when the sum over the other index has been carried out.",
)
wrong(
    "linearity",
    """
    Sum(Sum((a*x[i] + b*y[j])*P[i,j], (j, 1, J)), (i, 1, I))
    = a*Sum(x[i]*px[i], (i, 1, I)) + b*Sum(y[j]*py[j], (j, 1, J))
    """,
    "This is the claim itself. Show the steps that lead to it.",
)
wrong(
    "linearity",
    """
    Sum(Sum((a*x[i] + b*y[j])*P[i,j], (j, 1, J)), (i, 1, I))
    = Sum(Sum(P[i,j]*(b*y[j] + a*x[i]), (j, 1, J)), (i, 1, I))
    = b*Sum(y[j]*py[j], (j, 1, J)) + a*Sum(x[i]*px[i], (i, 1, I))
    = a*Sum(x[i]*px[i], (i, 1, I)) + b*Sum(y[j]*py[j], (j, 1, J))
    """,
    "These lines rewrite the two ends, and none of them shows where the marginals come from.",
)

right("general_variance", "a^2 (vx + mx^2) + 2 a b mxy + b^2 (vy + my^2) - (a mx + b my)^2")
wrong(
    "general_variance",
    "a**2*vx + b**2*vy",
    "This holds if X and Y are independent. They may not be.",
)
wrong(
    "general_variance",
    "a**2*vx + b**2*vy + 2*a*b*mxy",
    "E[XY] is taken about 0, but every term of a variance is taken about the means.",
)
wrong(
    "general_variance",
    "a**2*vx + b**2*vy + a*b*(mxy - mx*my)",
    "How often does the cross term occur in a square?",
)
wrong(
    "general_variance",
    "a*vx + b*vy + 2*a*b*(mxy - mx*my)",
    "With a negative a this could be negative. How does a factor change a variance?",
)

right(
    "independent_variance",
    """
    E((a*X + b*Y)**2) - E(a*X + b*Y)**2
    = E((a*X + b*Y - E(a*X + b*Y))**2)
    = E((a*(X - E(X)) + b*(Y - E(Y)))**2)
    = a^2*E((X - E(X))^2) + b^2*E((Y - E(Y))^2) + 2*a*b*E((X - E(X))*(Y - E(Y)))
    = a^2*E((X - E(X))^2) + b^2*E((Y - E(Y))^2) + 2*a*b*E(X - E(X))*E(Y - E(Y))
    = a^2*E((X - E(X))^2) + b^2*E((Y - E(Y))^2)
    = a**2*(E(X**2) - E(X)**2) + b**2*(E(Y**2) - E(Y)**2)
    """,
)
right(
    "independent_variance",
    """
    E((a*X + b*Y)**2) - E(a*X + b*Y)**2
    = a^2*(E(X^2) - E(X)^2) + b^2*(E(Y^2) - E(Y)^2) + 2*a*b*(E(X*Y) - E(X)*E(Y))
    = a^2*(E(X^2) - E(X)^2) + b^2*(E(Y^2) - E(Y)^2) + 2*a*b*(E(X)*E(Y) - E(X)*E(Y))
    = a**2*(E(X**2) - E(X)**2) + b**2*(E(Y**2) - E(Y)**2)
    """,
)
wrong(
    "independent_variance",
    """
    E((a*X + b*Y)**2) - E(a*X + b*Y)**2
    = a**2*E(X**2) + b**2*E(Y**2) - (a*E(X) + b*E(Y))**2
    = a**2*(E(X**2) - E(X)**2) + b**2*(E(Y**2) - E(Y)**2)
    """,
    "Independence does not make E(X*Y) vanish.",
)
wrong(
    "independent_variance",
    """
    E((a*X + b*Y)**2) - E(a*X + b*Y)**2
    = a**2*(E(X**2) - E(X)**2) + b**2*(E(Y**2) - E(Y)**2)
    """,
    "This is the claim itself. Show the steps that lead to it.",
)
wrong(
    "independent_variance",
    """
    E((a*X + b*Y)**2) - E(a*X + b*Y)**2
    = E((b*Y + a*X)**2) - E(b*Y + a*X)**2
    = b**2*(E(Y**2) - E(Y)**2) + a**2*(E(X**2) - E(X)**2) + 0
    = a**2*(E(X**2) - E(X)**2) + b**2*(E(Y**2) - E(Y)**2)
    """,
    "These lines rewrite the two ends, and none of them shows where independence is used.",
)


equivalent("linear_mean", "xs @ px", "px @ xs", "A dot product is symmetric.")
equivalent("linear_mean", "ys @ py", "py @ ys", "A dot product is symmetric.")
