"""Other answers to the problem on chains that end."""

from collections import Counter
from fractions import Fraction

import numpy as np
from matplotlib.figure import Figure
from numpy import ndarray as Array
from numpy.random import Generator

from grader import equivalent, right, wrong

from .. import absorbing

PLACES = np.arange(1, 21)


def length_probabilities(A: Array, initial: Array, size: int) -> Array:
    """The exact probabilities of the lengths 0, 1, ..., size - 1, in any chain."""
    probabilities, under_way = np.zeros(size), initial[:-1]
    for length in range(1, size):
        probabilities[length] = under_way @ A[:-1, -1]
        under_way = under_way @ A[:-1, :-1]
    return probabilities


def symmetric_probabilities(beta: float) -> Array:
    """P(1), ..., P(20), worked out on one symmetric chain."""
    half = (1 - beta) / 2
    A = np.array([[half, half, beta], [half, half, beta], [0, 0, 1]])
    return length_probabilities(A, np.array([0.5, 0.5, 0]), 21)[1:]


@right("sample_lengths")
def choice_by_choice(A: Array, initial: Array, N: int, rng: Generator) -> list[int]:
    lengths = []
    for _ in range(N):
        sequence = [rng.choice(len(A), p=initial)]
        while sequence[-1] != len(A) - 1:
            sequence.append(rng.choice(len(A), p=A[sequence[-1]]))
        lengths.append(len(sequence) - 1)
    return lengths


@right("sample_lengths")
def all_sequences_together(A: Array, initial: Array, N: int, rng: Generator) -> Array:
    states, lengths = rng.multinomial(1, initial, N).argmax(axis=1), np.zeros(N, int)
    while (alive := states != len(A) - 1).any():
        lengths += alive
        states = rng.multinomial(1, A[states]).argmax(axis=1)
    return lengths


@wrong("sample_lengths", fails="test_one_length_each")
def counts_the_end(A: Array, initial: Array, N: int, rng: Generator) -> Array:
    """Follow this chain by hand. The first state counts towards the length. The end does not."""
    return absorbing.sample_lengths(A, initial, N, rng) + 1


@wrong("sample_lengths", fails="test_distribution")
def always_from_the_likeliest(A: Array, initial: Array, N: int, rng: Generator) -> Array:
    """Draw each first state from `initial`, and each later one from the row of the one before."""
    return absorbing.sample_lengths(A, np.eye(len(A))[initial.argmax()], N, rng)


@wrong("sample_lengths", fails="test_independence")
def in_order_of_ending(A: Array, initial: Array, N: int, rng: Generator) -> Array:
    """Each sequence needs fresh draws from `rng`, and keeps its place however early it ends."""
    return np.sort(absorbing.sample_lengths(A, initial, N, rng))


@wrong("sample_lengths", fails="test_long_sequences")
def capped(A: Array, initial: Array, N: int, rng: Generator) -> Array:
    """A limit on the number of steps cuts off the tail. Stop only at the absorbing state."""
    return absorbing.sample_lengths(A, initial, N, rng).clip(max=10_001)


right("survival", "(alpha + (K - 2)*(1 - alpha - beta)/(K - 2))^L")
wrong("survival", "(1 - beta)**(L - 1)", "This includes the sequences whose length is exactly L.")
wrong("survival", "alpha**L", "Staying put is not the only way to go on.")
wrong("survival", "1 - (1 - beta)**L", "This is the probability that the length is at most L.")

right("length_pmf", "(1 - beta)^(L - 1) - (1 - beta)^L")
wrong(
    "length_pmf",
    "beta*(1 - beta)**L",
    "The first state comes for free. How many moves does a sequence of length 1 survive?",
)
wrong("length_pmf", "beta*alpha**(L - 1)", "Staying put is not the only way to go on.")
wrong("length_pmf", "(1 - beta)**(L - 1)", "The sequence has got this far, but has yet to end.")


@right("empirical_pmf")
def with_a_counter(lengths: Array, max_len: int) -> list[Fraction]:
    counts = Counter(lengths.tolist())
    return [Fraction(counts[L], len(lengths)) for L in range(1, max_len + 1)]


@wrong("empirical_pmf")
def among_the_short_ones(lengths: Array, max_len: int) -> Array:
    """Sequences longer than `max_len` belong in the total too, so the shares may not reach 1."""
    return np.histogram(lengths, np.arange(max_len + 1) + 0.5, density=True)[0]


@wrong("empirical_pmf")
def from_length_zero(lengths: Array, max_len: int) -> Array:
    """The first entry is for length 1. No sequence has length 0."""
    return np.bincount(lengths, minlength=max_len)[:max_len] / len(lengths)


@wrong("empirical_pmf")
def closed_last_bin(lengths: Array, max_len: int) -> Array:
    """The last bin of `np.histogram` includes its right edge, so it holds two lengths here."""
    return np.histogram(lengths, np.arange(1, max_len + 2))[0] / len(lengths)


@wrong("empirical_pmf")
def long_ones_in_the_last_entry(lengths: Array, max_len: int) -> Array:
    """The last entry is for sequences of exactly that length, and not for longer ones."""
    return absorbing.empirical_pmf(lengths.clip(max=max_len), max_len)


@right("plot_lengths")
def weighted_histogram_and_markers(lengths: Array, beta: float) -> Figure:
    figure = Figure()
    axes = figure.subplots()
    axes.hist(lengths, 20, range=(0.5, 20.5), weights=np.ones(len(lengths)) / len(lengths))
    axes.scatter(PLACES, symmetric_probabilities(beta))
    return figure


@right("plot_lengths")
def stairs_and_a_smooth_line(lengths: Array, beta: float) -> Figure:
    figure, x = Figure(), np.linspace(1, 20, 100)
    axes = figure.subplots()
    axes.stairs(absorbing.empirical_pmf(lengths, 20), np.arange(21) + 0.5)
    axes.plot(x, beta * np.exp((x - 1) * np.log1p(-beta)))
    return figure


@right("plot_lengths")
def bars_in_two_colours(lengths: Array, beta: float) -> Figure:
    figure, shares = Figure(), absorbing.empirical_pmf(lengths, 20)
    axes, theory = figure.subplots(), symmetric_probabilities(beta)
    for chosen in (shares > theory, shares <= theory):
        axes.bar(PLACES[chosen], shares[chosen])
    axes.stem(PLACES, theory)
    return figure


def _bars_and_line(heights: Array, theory: Array) -> Figure:
    figure = Figure()
    axes = figure.subplots()
    axes.bar(PLACES, heights)
    axes.plot(PLACES, theory)
    return figure


@wrong("plot_lengths")
def bars_of_counts(lengths: Array, beta: float) -> Figure:
    """Counts and probabilities are on different scales. The bars should show shares."""
    counts = np.bincount(lengths, minlength=21)[1:21]
    return _bars_and_line(counts, symmetric_probabilities(beta))


@wrong("plot_lengths")
def bars_as_a_density(lengths: Array, beta: float) -> Figure:
    """`density=True` ignores whatever falls outside the bins, but longer sequences count too."""
    return _bars_and_line(among_the_short_ones(lengths, 20), symmetric_probabilities(beta))


@wrong("plot_lengths")
def theory_one_step_late(lengths: Array, beta: float) -> Figure:
    """The line is shifted by one. What is the chance that a sequence ends after its first state?"""
    return _bars_and_line(absorbing.empirical_pmf(lengths, 20), beta * (1 - beta) ** PLACES)


@wrong("plot_lengths")
def theory_of_the_example(lengths: Array, beta: float) -> Figure:
    """The line is that of the example chain. It should follow the argument `beta`."""
    return _bars_and_line(absorbing.empirical_pmf(lengths, 20), symmetric_probabilities(0.2))


right("theory_moments", [1 / 0.2, 0.8 / 0.2**2])
wrong("theory_moments", (4, 20), "The first state counts towards the length too.")
wrong("theory_moments", (5, 20**0.5), "The second number is a standard deviation.")
wrong("theory_moments", (5, 45), "The second number is E[L²]: a variance is taken about the mean.")
wrong("theory_moments", (4.7667, 15.2791), "Only the plot stops at 20. The distribution goes on.")


@right("sample_moments")
def from_two_sums(lengths: Array) -> list[Fraction]:
    mean = Fraction(sum(lengths.tolist()), len(lengths))
    return [mean, Fraction(sum(L * L for L in lengths.tolist()), len(lengths)) - mean**2]


@wrong("sample_moments")
def unbiased_variance(lengths: Array) -> tuple[float, float]:
    """Here the variance divides by the number of sequences, not by one less."""
    return lengths.mean(), lengths.var(ddof=1)


@wrong("sample_moments")
def standard_deviation(lengths: Array) -> tuple[float, float]:
    """The second number is a standard deviation, and a variance is asked for."""
    return lengths.mean(), lengths.std()


@wrong("sample_moments")
def only_up_to_twenty(lengths: Array) -> tuple[float, float]:
    """Only the plot stops at 20. The moments are those of all the sequences."""
    return absorbing.sample_moments(lengths[lengths <= 20])


equivalent(
    "empirical_pmf", "minlength=max_len + 1", "minlength=max_len + 2", "The spare count is cut off."
)


@right("plot_lengths")
def theory_as_stairs(lengths: np.ndarray, beta: float) -> Figure:
    places = np.arange(1, 21)
    figure = Figure()
    axes = figure.subplots()
    axes.bar(places, [np.mean(np.asarray(lengths) == L) for L in places])
    axes.stairs(beta * (1 - beta) ** (places - 1), np.arange(0.5, 21), color="black")
    return figure
