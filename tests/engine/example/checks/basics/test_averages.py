from hypothesis import given
from hypothesis import strategies as st

from grader import assert_close, number, part
from grader.strategies import reals

samples = st.integers(2, 6).flatmap(lambda n: reals(-5, 5, n))

test_half = number("half")


@part("mean", cases=10, seconds=0.5)
@given(xs=samples)
def test_mean(answer, reference, xs):
    """The mean is right for any values."""
    assert_close(answer(xs), reference(xs))


@part("centred", cases=10, seconds=0.5)
@given(xs=samples)
def test_twice(answer, xs):
    """Centring twice is centring once."""
    assert_close(answer(answer(xs)), answer(xs))


@part("centred", cases=10, seconds=0.5)
@given(xs=samples)
def test_centred(answer, reference, xs):
    """The centred values are right."""
    assert_close(answer(xs), reference(xs))
