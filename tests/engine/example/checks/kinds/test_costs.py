import numpy as np
from hypothesis import given

from grader import assert_close, large, part
from grader.strategies import integers, reals


def many(n):
    return np.random.default_rng(0).integers(0, n, n)


@part("repeats", cases=10)
@given(xs=integers(0, 5, 7))
def test_repeats(answer, reference, xs):
    """The count is right."""
    assert_close(answer(xs), reference(xs))


@part("repeats", share=0.25, seconds=0.5)
def test_quick(answer, reference):
    """Many values take little time."""
    xs = large(many, 200_000)
    assert_close(answer(xs), reference(xs))


@part("sum_of_squares")
def test_small(answer):
    """0 + 1 + 4 + 9 is 14."""
    assert_close(answer(4), 14)


@part("sum_of_squares", share=0.5, megabytes=50)
def test_lean(answer, reference):
    """Many terms take little memory."""
    assert_close(answer(30_000_000), reference(30_000_000))


@part("sign", cases=10)
@given(x=reals(0.5, 3))
def test_positive(answer, x):
    """A positive number has sign 1."""
    assert_close(answer(x), 1)


@part("sign", hidden=True)
def test_negative(answer):
    """Other numbers are right too."""
    assert_close(answer(-7.3125), -1)
