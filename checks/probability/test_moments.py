import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader import assert_close, derivation, formula, part
from grader.strategies import distributions, reals


@st.composite
def joint_tables(draw):
    I, J = draw(st.integers(1, 4)), draw(st.integers(1, 4))
    return draw(reals(-3, 7, I)), draw(reals(-7, 3, J)), draw(distributions(I * J)).reshape(I, J)


WITH_EMPTY_ROW = np.array([[0.5, 0, 0.1], [0, 0, 0], [0.1, 0.3, 0]])


test_square_about = formula("square_about", {"c": "real", "m1": "real", "m2": "(m1^2, oo)"})
test_variance_identity = derivation(
    "variance_identity", "E((X - E(X))**2)", "E(X**2) - E(X)**2", {"X": "random"}
)


@part("linear_mean", cases=30)
@given(a=reals(-5, 5), b=reals(-5, 5), table=joint_tables())
@example(a=2.0, b=-3.0, table=(np.array([4.0, 1, 2]), np.array([-1.0, 0, 5]), WITH_EMPTY_ROW))
@example(
    a=0.0, b=1.5, table=(np.array([1.0, 2, 3]), np.array([2.0, 1, 4]), WITH_EMPTY_ROW.T.copy())
)
def test_linear_mean(answer, reference, a, b, table):
    """The marginals are right, and the mean is that of aX + bY over all cells of the table."""
    px, py, mean = answer(a, b, *table)
    right_px, right_py, _ = reference(a, b, *table)
    assert_close(px, right_px, what="the marginal of X")
    assert_close(py, right_py, what="the marginal of Y")
    assert_close(mean, reference.mean_over_cells(a, b, *table), what="the mean")


test_linearity = derivation(
    "linearity",
    "Sum(Sum((a*x[i] + b*y[j])*P[i,j], (j, 1, J)), (i, 1, I))",
    "a*Sum(x[i]*px[i], (i, 1, I)) + b*Sum(y[j]*py[j], (j, 1, J))",
    {
        "a": "real",
        "b": "real",
        "I": "integer [1, oo)",
        "J": "integer [1, oo)",
        "x": "real I",
        "y": "real J",
        "P": "joint I x J",
        "px[i]": "= Sum(P[i,j], (j, 1, J))",
        "py[j]": "= Sum(P[i,j], (i, 1, I))",
    },
)
test_general_variance = formula(
    "general_variance",
    {
        "a": "real",
        "b": "real",
        "mx": "real",
        "my": "real",
        "vx": "positive",
        "vy": "positive",
        "mxy": "real",
    },
)
test_independent_variance = derivation(
    "independent_variance",
    "E((a*X + b*Y)**2) - E(a*X + b*Y)**2",
    "a**2*(E(X**2) - E(X)**2) + b**2*(E(Y**2) - E(Y)**2)",
    {"a": "real", "b": "real", "X": "independent random", "Y": "independent random"},
)
