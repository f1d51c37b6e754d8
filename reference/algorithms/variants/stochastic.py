"""Other answers to `stochastic`, and the distribution of a likelihood-weighted estimate."""

import math
from fractions import Fraction
from itertools import accumulate

import numpy as np
from matplotlib.figure import Figure
from numpy.random import Generator

from grader import right, wrong

from .. import stochastic as model


def _posterior_terms(n: int, z: int, alpha: float, k: int) -> tuple[np.ndarray, np.ndarray]:
    """For each number that n bits can spell: its weight, up to a factor, and its position k."""
    spelt = np.arange(2**n)
    return alpha ** np.abs(z - spelt), spelt >> k & 1


def plausible_range(n: int, z: int, alpha: float, k: int, N: int) -> tuple[float, float]:
    """A range that a right estimate leaves with a probability below 1e-10.

    The estimate reaches c only if the N independent terms w * (bit - c) add up to at least 0. By
    Chernoff's bound, that has a probability of at most E[exp(s * term)]^N, for every s > 0.
    """
    weights, bit = _posterior_terms(n, z, alpha, k)
    slopes = np.geomspace(0.01, 30, 30)[:, None]

    def upper_end(bit: np.ndarray) -> float:
        likely, unlikely = 0.0, 1.0
        for _ in range(14):
            c = (likely + unlikely) / 2
            log_risk = N * np.log(np.exp(slopes * weights * (bit - c)).mean(axis=1).min())
            likely, unlikely = (likely, c) if log_risk < math.log(5e-11) else (c, unlikely)
        return unlikely + 1e-9  # An estimate of 1 may round to a little more.

    return 1 - upper_end(1 - bit), upper_end(bit)


def simulated_estimates(n: int, z: int, alpha: float, k: int, N: int) -> np.ndarray:
    """Many independent estimates, each made from how often every number was drawn."""
    weights, bit = _posterior_terms(n, z, alpha, k)
    counts = np.random.default_rng(0).multinomial(N, np.full(2**n, 0.5**n), size=20_000)
    return counts @ (weights * bit) / (counts @ weights)


right("window_mass", "(1 + alpha - 2*alpha*alpha^w)/(alpha + 1)")
right("window_mass", "(1 - alpha)/(1 + alpha)*(2*(1 - alpha**(w + 1))/(1 - alpha) - 1)")
wrong(
    "window_mass",
    "1 - 2*alpha**w/(1 + alpha)",
    "This leaves out the two ends of the window. Try w = 0, where the window holds one value.",
)
wrong(
    "window_mass",
    "2*(1 - alpha**(w + 1))/(1 + alpha)",
    "Doubling one side counts the centre, z = f(B), twice.",
)
wrong(
    "window_mass",
    "(1 - alpha**(w + 1))/(1 + alpha)",
    "This covers one side only. Z can also fall below f(B).",
)
wrong(
    "window_mass",
    "2*alpha**(w + 1)/(1 + alpha)",
    "A wider window should hold more probability, and this gives it less. Which event is it?",
)

right(
    "normalised",
    """
    (1 - alpha)/(1 + alpha)*Sum(alpha**Abs(k), (k, -oo, oo))
    = (1 - alpha)/(1 + alpha)*(Sum(alpha**(-k), (k, -oo, -1)) + Sum(alpha**k, (k, 0, oo)))
    = (1 - alpha)/(1 + alpha)*(Sum(alpha**j, (j, 1, oo)) + Sum(alpha**k, (k, 0, oo)))
    = (1 - alpha)/(1 + alpha)*(alpha/(1 - alpha) + 1/(1 - alpha))
    = 1
    """,
)
right(
    "normalised",
    """
    (1 - alpha)/(1 + alpha)*Sum(alpha**Abs(k), (k, -oo, oo))
    = (1 - alpha)/(1 + alpha)*(2*Sum(alpha**k, (k, 0, oo)) - 1)
    = (1 - alpha)/(1 + alpha)*(2/(1 - alpha) - 1)
    = (2 - (1 - alpha))/(1 + alpha)
    = 1
    """,
)
wrong(
    "normalised",
    """
    (1 - alpha)/(1 + alpha)*Sum(alpha**Abs(k), (k, -oo, oo))
    = (1 - alpha)/(1 + alpha)*2*Sum(alpha**k, (k, 0, oo))
    = (1 - alpha)/(1 + alpha)*2/(1 - alpha)
    = 1
    """,
    "When you split the sum in two, count the term k = 0 once.",
)
wrong(
    "normalised",
    "(1 - alpha)/(1 + alpha)*Sum(alpha**Abs(k), (k, -oo, oo)) = 1",
    "This restates the claim. Split the sum into series that you know.",
)
wrong(
    "normalised",
    """
    (1 - alpha)/(1 + alpha)*Sum(alpha**Abs(k), (k, -oo, oo))
    = Sum(alpha**Abs(k), (k, -oo, oo))*(1 - alpha)/(1 + alpha) + 0
    = 2/2
    = 1
    """,
    "None of these lines works out the sum.",
)


@right("likelihood")
def with_fractions(z: int, bits: np.ndarray, alpha: float) -> Fraction:
    spelt = int("".join(str(bit) for bit in reversed(bits)), 2)
    decay = Fraction(math.exp(abs(z - spelt) * math.log(alpha)))
    return (1 - Fraction(alpha)) / (1 + Fraction(alpha)) * decay


@wrong("likelihood")
def highest_bit_first(z: int, bits: np.ndarray, alpha: float) -> float:
    """The bits are read from the wrong end. Position 0 is the least significant."""
    return model.likelihood(z, bits[::-1], alpha)


@wrong("likelihood")
def without_the_factor(z: int, bits: np.ndarray, alpha: float) -> float:
    """These values do not add up to 1 over z. A constant factor is missing."""
    return model.likelihood(z, bits, alpha) * (1 + alpha) / (1 - alpha)


@wrong("likelihood")
def signed_distance(z: int, bits: np.ndarray, alpha: float) -> float:
    """The noise is symmetric: a z below f(B) is as likely as one that is equally far above."""
    return (1 - alpha) / (1 + alpha) * alpha ** (z - bits @ 2 ** np.arange(len(bits)))


@wrong("likelihood")
def positions_from_one(z: int, bits: np.ndarray, alpha: float) -> float:
    """Each bit counts twice as much as it should. What is position 0 worth?"""
    return model.likelihood(z, np.append(0, bits), alpha)


def _row_weights(samples: np.ndarray, z: int, alpha: float) -> np.ndarray:
    return np.array([model.likelihood(z, row, alpha) for row in samples])


@right("running_estimate")
def updating_a_mean(samples: np.ndarray, z: int, alpha: float, k: int) -> list[float]:
    estimates, mean, log_total = [], 0.0, -math.inf
    for row in samples.tolist():
        log_weight = abs(z - sum(bit << i for i, bit in enumerate(row))) * math.log(alpha)
        log_total = np.logaddexp(log_total, log_weight)
        mean += math.exp(log_weight - log_total) * (row[k] - mean)
        estimates.append(mean)
    return estimates


@wrong("running_estimate")
def divided_by_the_count(samples: np.ndarray, z: int, alpha: float, k: int) -> np.ndarray:
    """Dividing by the number of samples estimates a joint probability, not a conditional one."""
    weighted = _row_weights(samples, z, alpha) * samples[:, k]
    return np.cumsum(weighted) / np.arange(1, len(samples) + 1)


@wrong("running_estimate")
def divided_by_all_weights(samples: np.ndarray, z: int, alpha: float, k: int) -> np.ndarray:
    """Only the last entry is right. Entry j may know nothing of the rows after j."""
    weights = _row_weights(samples, z, alpha)
    return np.cumsum(weights * samples[:, k]) / weights.sum()


@wrong("running_estimate")
def unweighted(samples: np.ndarray, z: int, alpha: float, k: int) -> list[float]:
    """A plain average estimates the prior. The evidence has to enter through the weights."""
    return [ones / count for count, ones in enumerate(accumulate(samples[:, k]), 1)]


@wrong("running_estimate")
def weights_from_the_wrong_end(samples: np.ndarray, z: int, alpha: float, k: int) -> np.ndarray:
    """The weights read the bits from the wrong end. Position 0 is the least significant."""
    return model.running_estimate(samples[:, ::-1], z, alpha, -1 - k)


@wrong("running_estimate")
def with_an_epsilon(samples: np.ndarray, z: int, alpha: float, k: int) -> np.ndarray:
    """A small constant in the denominator swamps weights that are smaller still."""
    weights = _row_weights(samples, z, alpha)
    return np.cumsum(weights * samples[:, k]) / (np.cumsum(weights) + 1e-12)


@right("estimate")
def drawing_numbers(n: int, z: int, alpha: float, k: int, N: int, rng: Generator) -> float:
    totals = [0.0, 0.0]
    for _ in range(N):
        spelt = int(rng.random() * 2**n)
        totals[spelt >> k & 1] += alpha ** abs(z - spelt)
    return totals[1] / sum(totals)


# Whoever fails a sampler's check gets that check's hint, so each hint covers all its causes.
OFF_CENTRE = """The estimates aim at another value. See that the bits are fair, that position k is
    worth 2**k, and that the result is a weighted average, whose weights add up to 1."""
WRONG_SPREAD = """Make each estimate from exactly N fresh draws of the prior, taken from `rng`, and
    weight every one of them. An exact sum, a seed of your own or rejection varies differently."""


@wrong("estimate", hint=OFF_CENTRE, fails="test_estimate_centre")
def counting_from_the_top(n: int, z: int, alpha: float, k: int, N: int, rng: Generator) -> float:
    return model.estimate(n, z, alpha, n - 1 - k, N, rng)


@wrong("estimate", hint=OFF_CENTRE, fails="test_estimate_centre")
def joint_probability(n: int, z: int, alpha: float, k: int, N: int, rng: Generator) -> float:
    weights, bit = _posterior_terms(n, z, alpha, k)
    return (1 - alpha) / (1 + alpha) * rng.choice(weights * bit, N).mean()


@wrong("estimate", fails="test_estimate_with_many_bits")
def dividing_too_soon(n: int, z: int, alpha: float, k: int, N: int, rng: Generator) -> float:
    """With many bits, most weights underflow to 0 and the powers of 2 outgrow a small integer type.
    Keep the numbers in 64 bits, and divide only once all the weights are in."""
    weights, bit = _posterior_terms(n, z, alpha, k)
    drawn = rng.integers(2**n, size=N)
    ones, totals = np.cumsum((weights * bit)[drawn]), np.cumsum(weights[drawn])
    return [a / b for a, b in zip(ones.tolist(), totals.tolist())][-1]


@wrong("estimate", hint=WRONG_SPREAD, fails="test_estimate_spread")
def exact_posterior(n: int, z: int, alpha: float, k: int, N: int, rng: Generator) -> float:
    weights, bit = _posterior_terms(n, z, alpha, k)
    return float(np.average(bit, weights=weights))


@wrong("estimate", hint=WRONG_SPREAD, fails="test_estimate_spread")
def with_its_own_seed(n: int, z: int, alpha: float, k: int, N: int, rng: Generator) -> float:
    return model.estimate(n, z, alpha, k, N, np.random.default_rng(0))


@wrong("estimate", hint=WRONG_SPREAD, fails="test_estimate_spread")
def twice_the_samples(n: int, z: int, alpha: float, k: int, N: int, rng: Generator) -> float:
    return model.estimate(n, z, alpha, k, 2 * N, rng)


@wrong("estimate", hint=WRONG_SPREAD, fails="test_estimate_spread")
def from_the_posterior(n: int, z: int, alpha: float, k: int, N: int, rng: Generator) -> float:
    weights, bit = _posterior_terms(n, z, alpha, k)
    return rng.choice(bit, N, p=weights / weights.sum()).mean()


@wrong("estimate", hint=WRONG_SPREAD, fails="test_estimate_spread")
def by_rejection(n: int, z: int, alpha: float, k: int, N: int, rng: Generator) -> float:
    weights, bit = _posterior_terms(n, z, alpha, k)
    drawn = rng.integers(2**n, size=N)
    return bit[drawn[rng.random(N) < weights[drawn]]].mean()


right("p_bit6", 0.86)
wrong("p_bit6", 0.1304, "This belongs to another bit. B_6 is position 5, and is worth 32.")
wrong("p_bit6", 0.5, "This is the prior probability. Seeing Z should change it.")
wrong(
    "p_bit6",
    0.0,
    "Either this is a higher bit than B_6, or the sum of weights was not divided out.",
)
wrong("p_bit6", 1.0, "Z is noisy, so the bits may spell a number near 32. Take more samples.")


def _line(x: np.ndarray, y: np.ndarray, style: str = "-") -> Figure:
    figure = Figure()
    figure.subplots().plot(x, y, style)
    return figure


@right("plot_convergence")
def steps_and_a_guide(estimates: np.ndarray) -> Figure:
    figure = Figure()
    axes, counts = figure.subplots(), list(range(1, len(estimates) + 1))
    axes.plot(counts, [estimates[-1]] * len(counts), "--")
    axes.step(counts, list(estimates), where="post")
    axes.set_yscale("log")
    return figure


@wrong("plot_convergence")
def counting_from_zero(estimates: np.ndarray) -> Figure:
    """The first estimate rests on one sample, not on none. Give `plot` the counts as well."""
    return _line(np.arange(len(estimates)), estimates)


@wrong("plot_convergence")
def averaged_again(estimates: np.ndarray) -> Figure:
    """The argument is a running estimate already. Draw it as it is."""
    counts = np.arange(1, len(estimates) + 1)
    return _line(counts, np.cumsum(estimates) / counts)


@wrong("plot_convergence")
def thinned_out(estimates: np.ndarray) -> Figure:
    """A long run is thinned out. Draw every estimate, however many there are."""
    stride = max(1, len(estimates) // 10_000)
    return _line(np.arange(1, len(estimates) + 1)[::stride], estimates[::stride])


@wrong("plot_convergence")
def without_the_zeros(estimates: np.ndarray) -> Figure:
    """An estimate of 0 is left out. It is common early in a run, and belongs on the line."""
    return _line(np.flatnonzero(estimates) + 1, estimates[estimates > 0])


@wrong("plot_convergence")
def joined_by_height(estimates: np.ndarray) -> Figure:
    """The points are in place, but the line should join them in the order of the samples."""
    order = np.argsort(estimates)
    return _line(order + 1, estimates[order])


@wrong("plot_convergence")
def dots_only(estimates: np.ndarray) -> Figure:
    """The points are in place, but no line joins them."""
    return _line(np.arange(1, len(estimates) + 1), estimates, ".")
