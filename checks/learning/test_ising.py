"""Maximum likelihood for an unnormalised model."""

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader import assert_close, formula, number, part
from grader.strategies import integers

test_partition = formula("partition", {"theta": "real"})
test_slope_at_mle = number("slope_at_mle")
test_mle = number("mle", within=0.05)

STATES = np.array([[1, 1], [-1, -1], [1, -1], [-1, 1]])
observations = (
    st.sampled_from([4, 5, 7, 8, 10, 11])
    .flatmap(lambda n: integers(0, 3, n))
    .map(lambda rows: STATES[rows])
    .filter(lambda data: np.ptp(data.prod(axis=1)) > 0)
)


@part("fit", cases=10)
@given(data=observations)
@example(data=STATES[[0, 2]])
@example(data=STATES[[3, 1, 1, 1]])
@example(data=STATES[[2, 3, 0, 2, 3]])
def test_estimate(answer, reference, data):
    """The estimate is the theta under which the data are likeliest."""
    assert_close(answer(data), reference(data), rtol=0, atol=1e-4)


@part("fit", seconds=20)
def test_lopsided_data(answer, reference):
    """The estimate is right for up to 1000 rows, even if one sign of x1 x2 occurs only once."""
    for repeats in ([90, 47, 31, 42], [700, 299, 1, 0], [0, 1, 450, 549]):
        data = np.repeat(STATES, repeats, axis=0)
        assert_close(answer(data), reference(data), rtol=0, atol=1e-4)
