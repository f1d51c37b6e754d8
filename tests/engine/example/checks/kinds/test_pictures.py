import numpy as np

from grader import assert_close, part


@part("squares")
def test_squares(answer):
    """The curve passes through the squares."""
    xs = np.array([0.5, 1.0, 2.0, 3.5])
    (curve,) = answer(xs).curves
    assert_close([curve.x, curve.y], [xs, xs**2])


@part("histogram")
def test_histogram(answer):
    """The bars are the counts."""
    (bars,) = answer(np.array([0.1, 0.3, 0.35, 0.4, 0.6, 0.8, 0.9])).bars
    assert_close([bars.left, bars.height], [[0, 0.25, 0.5, 0.75], [1, 3, 1, 2]])
