"""Other answers on maximum likelihood for probability tables."""

import itertools
import math
from collections.abc import Iterator

import numpy as np

from grader import right, wrong

from .. import table_mle as model
from ..table_mle import Parents, Tables


def observations(data: np.ndarray, parents: Parents) -> Iterator[tuple[int, int, int]]:
    """The variable, its parents' state and its value, for each entry of the data."""
    for row in data.tolist():
        for i, listed in enumerate(parents):
            yield i, sum(row[parent] << place for place, parent in enumerate(listed)), row[i]


def log_likelihood_by_rows(data: np.ndarray, parents: Parents, theta: Tables) -> float:
    """Straight from the factorisation, with no counting."""
    return math.fsum(
        math.log(theta[i][state] if value else 1 - theta[i][state])
        for i, state, value in observations(data, parents)
    )


def backwards(parents: Parents) -> Parents:
    return [listed[::-1] for listed in parents]


@right("exponents")
def by_listing(value: int, parent_values: np.ndarray) -> list[list[bool]]:
    states = [state[::-1] for state in itertools.product((0, 1), repeat=len(parent_values))]
    return [[value == bit and state == tuple(parent_values) for state in states] for bit in (1, 0)]


@wrong("exponents")
def last_fastest(value: int, parent_values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Your states count with the last parent fastest. Which state comes right after (0, 0)?"""
    return model.exponents(value, parent_values[::-1])


@wrong("exponents")
def complement(value: int, parent_values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """`zeros` is not one minus `ones`. What should a state that did not occur contribute?"""
    ones, _ = model.exponents(value, parent_values)
    return ones, 1 - ones


@wrong("exponents")
def zeros_first(value: int, parent_values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The two sequences are swapped: theta is the probability of the value 1."""
    return model.exponents(1 - value, parent_values)


@right("counts")
def by_tally(data: np.ndarray, parents: Parents) -> list[list[list[int]]]:
    tallies = [[[0] * 2 ** len(listed) for listed in parents] for _ in range(2)]
    for i, state, value in observations(data, parents):
        tallies[1 - value][i][state] += 1
    return tallies


@wrong("counts")
def counts_last_fastest(data: np.ndarray, parents: Parents) -> tuple[Tables, Tables]:
    """Your states count with the last parent fastest. Which state comes right after (0, 0)?"""
    return model.counts(data, backwards(parents))


@wrong("counts")
def counts_sorted(data: np.ndarray, parents: Parents) -> tuple[Tables, Tables]:
    """The states follow the order in which `parents[i]` is listed, and that need not be sorted."""
    return model.counts(data, [sorted(listed) for listed in parents])


@wrong("counts")
def counted_once(data: np.ndarray, parents: Parents) -> list[Tables]:
    """No count of yours exceeds 1. With numpy, `a[indices] += 1` counts a repeated index once."""
    return [[np.minimum(n, 1) for n in tables] for tables in model.counts(data, parents)]


@wrong("counts")
def all_other_rows(data: np.ndarray, parents: Parents) -> tuple[Tables, Tables]:
    """Your `zeros` includes rows in which the parents are in another state."""
    ones, _ = model.counts(data, parents)
    return ones, [len(data) - n1 for n1 in ones]


@right("log_terms")
def by_rows(data: np.ndarray, parents: Parents, theta: Tables) -> list[list[float]]:
    terms = [[0.0] * len(table) for table in theta]
    for i, state, value in observations(data, parents):
        terms[i][state] += math.log(theta[i][state]) if value else math.log1p(-theta[i][state])
    return terms


@wrong("log_terms")
def ones_only(data: np.ndarray, parents: Parents, theta: Tables) -> Tables:
    """The rows in which a variable is 0 have a probability too."""
    return [n1 * np.log(t) for n1, t in zip(model.counts(data, parents)[0], theta)]


@wrong("log_terms")
def theta_for_zero(data: np.ndarray, parents: Parents, theta: Tables) -> Tables:
    """theta is the probability of a 1, and you use it for a 0."""
    return model.log_terms(data, parents, [1 - table for table in theta])


@wrong("log_terms")
def terms_last_fastest(data: np.ndarray, parents: Parents, theta: Tables) -> Tables:
    """Your states count with the last parent fastest. Which state comes right after (0, 0)?"""
    return model.log_terms(data, backwards(parents), theta)


@wrong("log_terms", fails="test_extreme_parameters")
def padded_logarithm(data: np.ndarray, parents: Parents, theta: Tables) -> Tables:
    """Do you clip theta or add a little to it? It is never 0 or 1, so it needs no protection."""
    return model.log_terms(data, parents, [table.clip(1e-15, 1 - 1e-15) for table in theta])


@wrong("log_terms", fails="test_long_data")
def logarithm_last(data: np.ndarray, parents: Parents, theta: Tables) -> Tables:
    """A product of thousands of probabilities underflows to 0. Take logarithms first."""
    ones, zeros = model.counts(data, parents)
    return [np.log(t**n1 * (1 - t) ** n0) for n1, n0, t in zip(ones, zeros, theta)]


right("score", "(n1 - (n1 + n0) theta)/(theta (1 - theta))")
right("score", "n1/theta + n0/(theta - 1)")
wrong("score", "n1/theta + n0/(1 - theta)", "Yours has no zero. Mind the chain rule.")
wrong("score", "n0/theta - n1/(1 - theta)", "theta is the probability of a 1, not of a 0.")
wrong("score", "n1*log(theta) + n0*log(1 - theta)", "This is the term. Now differentiate it.")


@right("fit")
def by_averaging(data: np.ndarray, parents: Parents) -> list[list[float]]:
    seen: list[list[list[int]]] = [[[] for _ in range(2 ** len(listed))] for listed in parents]
    for i, state, value in observations(data, parents):
        seen[i][state].append(value)
    return [[sum(bits) / len(bits) if bits else math.nan for bits in table] for table in seen]


@wrong("fit")
def zero_if_unseen(data: np.ndarray, parents: Parents) -> Tables:
    """Where a state never occurs, every value fits equally well, so 0 is no estimate."""
    return [np.nan_to_num(table) for table in model.fit(data, parents)]


@wrong("fit")
def over_all_rows(data: np.ndarray, parents: Parents) -> Tables:
    """This estimates a joint probability, and theta is a conditional one. Which rows bear on it?"""
    return [n1 / len(data) for n1 in model.counts(data, parents)[0]]


@wrong("fit")
def smoothed(data: np.ndarray, parents: Parents) -> Tables:
    """You add imaginary observations. That is a prior, and maximum likelihood has none."""
    return [(n1 + 1) / (n1 + n0 + 2) for n1, n0 in zip(*model.counts(data, parents))]


@wrong("fit")
def fit_last_fastest(data: np.ndarray, parents: Parents) -> Tables:
    """Your states count with the last parent fastest. Which state comes right after (0, 0)?"""
    return model.fit(data, backwards(parents))
