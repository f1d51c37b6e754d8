import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from grader import assert_close, formula, part

POINT = {"x": "positive", "x_star": "positive"}

test_first_derivative = formula("first_derivative", POINT, closed=True)
test_second_derivative = formula("second_derivative", POINT, closed=True)
test_one_step = formula("one_step", {"r": "(-1, oo)"})
test_relative_error = formula(
    "relative_error", {"r0": "(-1, 1)", "n": "integer [1, 10]"}, closed=True
)
test_converges = formula("converges", {"r0": "real"})

ROUNDING = 1e-6


def assert_graph_of_f(x, y, x_star):
    assert len(set(x)) >= 50, f"The line has {len(set(x))} distinct finite points, and needs 50."
    reach = f"The line runs from x = {x.min():.4g} to x = {x.max():.4g}"
    assert x.min() > 0 and x.max() / x_star <= 2 + ROUNDING, (
        f"{reach}, but must stay within 0 < x <= {2 * x_star:.4g}."
    )
    assert x.min() / x_star <= 0.2 + ROUNDING and x.max() / x_star >= 1.8 - ROUNDING, (
        f"{reach}, but must reach {0.2 * x_star:.4g} and {1.8 * x_star:.4g}."
    )
    steps = np.diff(x)
    assert (steps >= 0).all() or (steps <= 0).all(), "The line doubles back: sort its points by x."
    f = x_star * (np.log(x_star / x) - 1) + x
    worst = np.argmax(abs(y - f) / (x_star + f))
    what = f"the height at x = {x[worst]:.4g}"
    assert_close(y[worst], f[worst], atol=ROUNDING * x_star, what=what)


@part("sketch")
@given(x_star=st.sampled_from([2.5, 0.002, 400.0]))
def test_sketch(answer, x_star):
    """A line of at least 50 points follows f, on both sides of x_star."""
    lines = [curve for curve in answer(x_star).curves if curve.joined]
    assert lines, "The figure has no line."
    # The others may be guide lines. If none will do, the report speaks of the longest.
    faults = []
    for line in sorted(lines, key=lambda line: -len(line.x)):
        finite = np.isfinite(line.x) & np.isfinite(line.y)
        try:
            assert_graph_of_f(line.x[finite], line.y[finite], x_star)
        except AssertionError as fault:
            faults.append(fault)
        else:
            return
    raise faults[0]
