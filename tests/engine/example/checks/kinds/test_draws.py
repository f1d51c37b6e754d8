import numpy as np

from grader import assert_distribution, assert_independent, part


@part("waits")
def test_waits(answer):
    """The draws are exponential and independent."""
    draws = answer(4000)
    assert_distribution(draws, lambda x: 1 - np.exp(-x))
    assert_independent(draws[0::2], draws[1::2], "neighbouring draws")
