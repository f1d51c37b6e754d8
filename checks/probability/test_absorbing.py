import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader import (
    assert_close,
    assert_frequencies,
    assert_independent,
    formula,
    large,
    number,
    part,
)
from grader.strategies import integers


def chain(rows, start):
    """A transition matrix and a start, from their parts that concern the states before the end."""
    return np.vstack([rows, np.eye(len(rows) + 1)[-1]]), np.append(start, 0.0)


TWO_STATES = chain([[0.4, 0.6]], [1])
EXAMPLE = chain(np.where(np.eye(4, 5), 0.5, [0.1, 0.1, 0.1, 0.1, 0.2]), [0.25] * 4)
UNEVEN = chain([[0.1, 0.1, 0.8], [0.3, 0.65, 0.05]], [0.85, 0.15])
LOOP = chain([[0, 0.9, 0, 0.1], [0, 0.2, 0.8, 0], [0.3, 0, 0, 0.7]], [0.2, 0.7, 0.1])
CORRIDOR = chain(np.eye(6, 7, 1), [0, 0.5, 0, 0.3, 0, 0.2])

samples = st.integers(1, 12).flatmap(lambda N: integers(1, 9, N))


def slow_corridor(K):
    """A chain that stays about 1500 steps in each state, so that no sequence is short."""
    A = (1499 * np.eye(K) + np.eye(K, k=1)) / 1500
    A[-1, -1] = 1
    return A


def bar_series(plot):
    """The centres and heights of each series of bars, and of all the bars taken as one."""
    series = [np.array([bars.centre, bars.height]) for bars in plot.bars]
    together = np.hstack([np.empty((2, 0)), *series])
    return [*series, together[:, together[0].argsort()]]


def passes_through(curve, x, y):
    """Whether the curve has this point, or a line of it comes within 1% of it."""
    if (np.isclose(curve.x, x) & np.isclose(curve.y, y, rtol=1e-6)).any():
        return True
    if not curve.joined or len(curve.x) < 2 or np.isclose(curve.x, x).any():
        return False
    order = curve.x.argsort()
    return np.isclose(np.interp(x, curve.x[order], curve.y[order], np.nan, np.nan), y, rtol=0.01)


@part("sample_lengths")
@given(N=st.sampled_from([3, 1]))
def test_one_length_each(answer, N):
    """There is one length for each sequence, and it counts the states before the end."""
    assert_close(answer(*chain([[0, 1, 0], [0, 0, 1]], [1, 0]), N), [2] * N)


@part("sample_lengths", seconds=20)
@given(case=st.sampled_from([TWO_STATES, UNEVEN, LOOP, CORRIDOR, EXAMPLE]))
def test_distribution(answer, reference, case):
    """The lengths have the right distribution for any chain and any start."""
    probabilities = reference.length_probabilities(*case, 60)
    assert_frequencies(answer(*case, 3000), probabilities, "lengths")


@part("sample_lengths", seconds=20)
def test_independence(answer):
    """The lengths are independent of each other, and of those from another generator."""
    lengths = answer(*UNEVEN, 2000)
    assert_independent(lengths[0::2], lengths[1::2], "neighbouring lengths")
    assert_independent(lengths[:1000], lengths[1000:], "the two halves of the result")
    assert_independent(lengths, answer(*UNEVEN, 2000), "the results of two calls")


@part("sample_lengths", seconds=40)
def test_long_sequences(answer, reference):
    """A sequence goes on until it ends, even if that takes thousands of steps."""
    case = large(slow_corridor, 21), np.eye(21)[0]
    assert_frequencies(answer(*case, 3), reference.length_probabilities(*case, 10_002), "lengths")


@part("empirical_pmf", cases=30)
@given(lengths=samples, max_len=integers(1, 12))
@example(lengths=np.array([1, 3, 3, 4, 25]), max_len=3)
@example(lengths=np.array([2, 1, 2]), max_len=25)
@example(lengths=np.array([23, 300, 2, 30, 23]), max_len=30)
@example(lengths=np.array([7, 5]), max_len=1)
def test_empirical_pmf(answer, reference, lengths, max_len):
    """Each entry is a share of all the sequences, longer ones included."""
    assert_close(answer(lengths, max_len), reference(lengths, max_len))


FAMILY = {
    "L": "integer [1, oo)",
    "K": "integer [3, oo)",
    "alpha": "(0, 1)",
    "beta": "(0, 1 - alpha)",
}
test_survival = formula("survival", FAMILY, closed=True)
test_length_pmf = formula("length_pmf", FAMILY, closed=True)


@part("plot_lengths")
@given(case=st.sampled_from([([2, 1, 25, 2], 0.3), ([1, 1, 1, 2, 4, 19, 20, 21, 21, 34], 0.07)]))
def test_plot(answer, reference, case):
    """One axes has the shares as 20 bars, and the theory as a line or markers."""
    lengths, beta, places = np.array(case[0]), case[1], np.arange(1, 21)
    plot = answer(lengths, beta)
    assert len(plot.panels) == 1, f"There are data on {len(plot.panels)} axes, not on one."
    assert not plot.panels[0].twinned, "The bars and the theory need one scale, and no twin axes."
    assert not any(bars.sideways for bars in plot.bars), "The bars should stand upright."
    series = [(centres, heights) for centres, heights in bar_series(plot) if len(heights) == 20]
    assert series, "There is no series of exactly 20 bars."
    shares = reference.empirical_pmf(lengths, 20)
    centres, heights = min(series, key=lambda bars: abs(bars[1] - shares).max())
    assert_close(centres, places, what="the centres of the bars")
    assert_close(heights, shares, what="the heights of the bars")
    for L, p in zip(places, reference.symmetric_probabilities(beta)):
        assert any(passes_through(curve, L, p) for curve in plot.curves), (
            f"No line or marker shows the theoretical probability at L = {L}."
        )


test_theory_moments = number("theory_moments")


@part("sample_moments", cases=20)
@given(lengths=samples)
@example(lengths=np.array([1, 2, 2, 25, 140]))
@example(lengths=np.array([3, 70_000, 1]))
@example(lengths=np.array([4]))
def test_sample_moments(answer, reference, lengths):
    """The mean and the variance are those of all the lengths."""
    assert_close(answer(lengths), reference(lengths))
