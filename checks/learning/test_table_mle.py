"""Maximum likelihood for probability tables."""

import itertools

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader import assert_close, formula, part
from grader.strategies import integers

from .networks import among, between, edge_cases, long_networks, networks

probabilities = between(0.05, 0.95)
extreme = among(1e-30, 1e-9, 0.5, 1 - 2**-52)
small_states = [np.array(s, int) for m in range(4) for s in itertools.product((0, 1), repeat=m)]


@part("exponents")
@given(value=st.sampled_from([0, 1]), parent_values=st.sampled_from(small_states))
def test_every_state(answer, reference, value, parent_values):
    """The powers pick out the right factor, for every value and state of up to three parents."""
    assert_close(answer(value, parent_values), reference(value, parent_values))


@part("exponents", cases=6)
@given(value=integers(0, 1), parent_values=st.integers(4, 6).flatmap(lambda m: integers(0, 1, m)))
@example(value=1, parent_values=np.array([1, 1, 0, 0, 1, 0, 1, 0, 1]))
def test_many_parents(answer, reference, value, parent_values):
    """The powers are right for any number of parents."""
    assert_close(answer(value, parent_values), reference(value, parent_values))


@part("counts", cases=20)
@given(network=networks())
def test_counts(answer, reference, network):
    """Each row is counted once for each variable, under its value and its parents' state."""
    ones, zeros = answer(*network)
    totals = [np.sum(n1) + np.sum(n0) for n1, n0 in zip(ones, zeros)]
    assert_close(totals, [len(network[0])] * len(ones), what="the list of each variable's total")
    assert_close([ones, zeros], reference(*network))


@part("counts")
@given(network=edge_cases())
def test_counts_at_the_edges(answer, reference, network):
    """The counts are right with no rows, no edges, constant columns or many parents."""
    assert_close(answer(*network), reference(*network))


@part("counts", cases=1)
@given(network=networks(variables=(2, 2), rows=(1100, 1100)))
def test_large_counts(answer, reference, network):
    """The counts are right when they run into the hundreds."""
    assert_close(answer(*network), reference(*network))


@part("log_terms", cases=20)
@given(network=networks(probabilities))
def test_terms(answer, reference, network):
    """The terms add up to the log-likelihood, and each belongs to its own parameter."""
    terms = answer(*network)
    total = reference.log_likelihood_by_rows(*network)
    assert_close(sum(map(np.sum, terms)), total, atol=1e-7, what="the sum of the terms")
    assert_close(terms, reference(*network))


@part("log_terms")
@given(network=edge_cases(probabilities))
def test_terms_at_the_edges(answer, reference, network):
    """The terms are right with no rows, no edges, constant columns or many parents."""
    assert_close(answer(*network), reference(*network))


@part("log_terms", cases=4)
@given(network=networks(extreme, variables=(3, 3), rows=(10, 12)))
def test_extreme_parameters(answer, reference, network):
    """The terms are right for parameters very close to 0 or 1."""
    assert_close(answer(*network), reference(*network))


@part("log_terms", cases=1, seconds=20)
@given(network=long_networks(probabilities))
def test_long_data(answer, reference, network):
    """The terms are right for 5000 rows."""
    assert_close(answer(*network), reference(*network))


test_score = formula(
    "score",
    {"theta": "(0, 1)", "n1": "integer [0, oo)", "n0": "integer [0, oo)"},
    without=["Derivative"],
)


@part("fit", cases=20)
@given(network=networks())
def test_estimates(answer, reference, network):
    """Each estimate maximises its term of the log-likelihood, or is NaN if its state is unseen."""
    assert_close(answer(*network), reference(*network))


@part("fit")
@given(network=edge_cases())
def test_estimates_at_the_edges(answer, reference, network):
    """The estimates are right with no rows, no edges, constant columns or many parents."""
    assert_close(answer(*network), reference(*network))


@part("fit", cases=1)
@given(network=networks(variables=(2, 2), rows=(1100, 1100)))
def test_estimates_from_many_rows(answer, reference, network):
    """The estimates are right when the counts run into the hundreds."""
    assert_close(answer(*network), reference(*network))
