import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader import assert_close, assert_same_distribution, derivation, formula, large, number, part
from grader.strategies import integers, reals, seeded

test_window_mass = formula("window_mass", {"alpha": "(0, 1)", "w": "integer [0, oo)"}, closed=True)
test_normalised = derivation(
    "normalised",
    "(1 - alpha)/(1 + alpha)*Sum(alpha**Abs(k), (k, -oo, oo))",
    "1",
    {"alpha": "(0, 1)"},
)


def bit_rows(*rows):
    return np.array([[int(bit) for bit in row] for row in rows])


@st.composite
def noisy_readings(draw):
    """(z, bits, alpha), where z may be negative or more than the bits can spell."""
    n = draw(st.integers(1, 7))
    return draw(integers(-5, 2**n + 5)), draw(integers(0, 1, n)), draw(reals(0.05, 0.95))


@part("likelihood", cases=30)
@given(reading=noisy_readings())
@example(reading=(6, np.array([0, 1, 1]), 0.15))
@example(reading=(0, np.array([0, 0]), 0.5))
@example(reading=(-3, np.array([1, 0]), 0.4))
def test_likelihood(answer, reference, reading):
    """The likelihood is right, whether z is above, below or at the number spelt."""
    assert_close(answer(*reading), reference(*reading), atol=1e-300)


@part("likelihood", cases=2)
@given(bits=integers(0, 1, 3), alpha=reals(0.1, 0.4))
def test_likelihood_adds_up(answer, bits, alpha):
    """The probabilities of all values of z add up to 1."""
    total = sum(answer(z, bits, alpha) for z in range(-20, 28))
    assert_close(total, 1.0, rtol=2e-6, what="the sum over z = -20, ..., 27")


@part("likelihood", cases=6)
@given(z=integers(0, 2**20), bits=integers(0, 1, 20), alpha=reals(0.9995, 0.9999))
@example(z=2**20 + 2, bits=np.ones(20, dtype=int), alpha=0.3)
@example(z=32, bits=np.array([0, 0, 0, 0, 0, 0, 1, 0, 1, 0]), alpha=0.15)
@example(z=-280, bits=np.array([1, 0, 1]), alpha=0.1)
@example(z=300, bits=np.array([0, 1]), alpha=0.1)
@example(z=32, bits=np.ones(10, dtype=int), alpha=0.15)
def test_likelihood_far_away(answer, reference, z, bits, alpha):
    """The likelihood is right for many bits, and keeps its digits when it is tiny."""
    assert_close(answer(z, bits, alpha), reference(z, bits, alpha), atol=1e-300)


def random_run(rng, most_samples, n, alpha):
    """(samples, z, alpha, k)."""
    samples = rng.integers(2, size=(rng.integers(1, most_samples + 1), n))
    return samples, int(rng.integers(-2, 2**n + 2)), round(alpha, 3), int(rng.integers(n))


short_runs = seeded(lambda rng: random_run(rng, 8, rng.integers(1, 6), rng.uniform(0.1, 0.9)))
long_runs = seeded(lambda rng: random_run(rng, 150, rng.integers(9, 13), rng.uniform(0.9, 0.99)))


@part("running_estimate", cases=30)
@given(run=short_runs)
@example(run=(bit_rows("01"), 1, 0.5, 1))
@example(run=(bit_rows("10", "01", "10", "11"), 3, 0.4, 0))
@example(run=(bit_rows("110", "001", "011"), -2, 0.7, 2))
def test_running_estimate(answer, reference, run):
    """Each entry is the likelihood-weighted estimate from the rows so far."""
    assert_close(answer(*run), reference(*run))


@part("running_estimate", cases=4)
@given(run=long_runs)
@example(run=(bit_rows("1011010011", "0011010011", "1111010011"), 1012, 0.1, 0))
@example(run=(bit_rows("1000000100", "0111111111", "0000000100", "0000010000"), 32, 0.15, 0))
@example(run=(bit_rows("1000000000000001", "0111111111111110"), 2**15, 0.5, 15))
def test_running_estimate_with_tiny_weights(answer, reference, run):
    """The estimates are right for many bits, where weights are tiny or underflow to 0."""
    assert_close(answer(*run), reference(*run))


def assert_plausible(answer, reference, setting):
    """A right estimate leaves this range with a probability below 1e-10."""
    low, high = reference.plausible_range(*setting)
    value = answer(*setting)
    assert low <= value <= high, (
        f"The estimate is {value:.4g}, but with so many samples it should lie between "
        f"{max(low, 0):.4g} and {min(high, 1):.4g}."
    )


# A setting is (n, z, alpha, k, N).
@part("estimate")
@given(
    setting=st.sampled_from(
        [
            (1, 1, 0.6, 0, 4000),
            (2, 0, 0.5, 1, 4000),
            (2, 2, 0.8, 0, 4000),
            (3, 4, 0.35, 2, 4000),
            (3, 7, 0.7, 2, 4000),
            (4, 5, 0.1, 0, 4000),
            (4, 6, 0.5, 1, 4000),
            (5, 9, 0.75, 4, 4000),
            (6, 16, 0.6, 3, 4000),
        ]
    )
)
def test_estimate_centre(answer, reference, setting):
    """With many samples, the estimate is close to the true posterior probability."""
    assert_plausible(answer, reference, setting)


@part("estimate", seconds=8)
@given(trial=st.sampled_from([((2, 1, 0.6, 0, 40), 1500), ((5, 15, 0.12, 4, 320), 250)]))
def test_estimate_spread(answer, reference, trial):
    """Repeated calls vary as much as likelihood weighting with N samples does, and no more."""
    setting, repeats = trial
    estimates = np.array([answer(*setting) for _ in range(repeats)])
    simulated = reference.simulated_estimates(*setting)
    assert_same_distribution(estimates, simulated, "estimates")
    centre = simulated.mean().round(3)
    assert_same_distribution(
        abs(estimates - centre), abs(simulated - centre), f"distances from {centre}"
    )


@part("estimate", seconds=15)
@given(
    setting=st.sampled_from(
        [(9, 3, 0.001, 7, 5120), (10, 990, 0.01, 8, 10240), (10, 530, 0.97, 9, 20000)]
    )
)
def test_estimate_with_many_bits(answer, reference, setting):
    """The estimate holds up with many bits, even where most weights underflow to 0."""
    assert_plausible(answer, reference, setting)


test_p_bit6 = number("p_bit6", within=0.02)


def wandering(N):
    """Like a real run, it starts with the first sample's bit. Then it swings, and settles."""
    later = np.arange(3, N + 1)
    return np.r_[0.0, 1.0, 0.4 + 0.3 * np.sin(np.sqrt(later)) / later**0.3]


def assert_graph_of(plot, estimates):
    N = len(estimates)
    lines = [curve for curve in plot.curves if curve.joined and len(curve.x) == N]
    assert lines, f"The figure has no line through {N} points, one for each estimate."
    # A line may be drawn from either end, and the others may be guide lines.
    drawn = [np.array([line.x, line.y])[:, ::way] for line in lines for way in (1, -1)]
    wanted = np.array([np.arange(1, N + 1), estimates])
    x, y = max(drawn, key=lambda points: np.isclose(points, wanted, 1e-6, 0).sum())
    assert_close(x, wanted[0], what="the line's horizontal coordinates")
    assert_close(y, wanted[1], what="the line's heights")


@part("plot_convergence")
def test_plot_convergence(answer):
    """One line runs through every estimate, against the numbers of samples 1, ..., N."""
    assert_graph_of(answer(wandering(6)), wandering(6))
    assert_graph_of(answer(large(wandering, 25_000)), wandering(25_000))
