from hypothesis import given

from grader import assert_close, part
from grader.strategies import integers, reals


@part("all_heads", cases=10)
@given(p=reals(0.1, 0.2), n=integers(40, 50))
def test_tiny(answer, reference, p, n):
    """A long run is right, however unlikely."""
    assert_close(answer(p, n), reference(p, n))
