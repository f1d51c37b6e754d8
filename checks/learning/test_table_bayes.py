"""Bayesian inference for probability tables."""

import itertools

import numpy as np
from hypothesis import given

from grader import assert_close, choice, formula, part

from .networks import among, between, edge_cases, long_networks, networks

mild = between(0.2, 6)
extreme = among(0.001, 0.5, 1, 300, 900)


@part("log_evidence", cases=20)
@given(network=networks(mild, mild))
def test_evidence(answer, reference, network):
    """The evidence is the integral of likelihood times prior, for any graph and priors."""
    assert_close(answer(*network), reference(*network))


@part("log_evidence", cases=1)
@given(network=networks(mild, mild, variables=(2, 2)))
def test_evidence_is_a_distribution(answer, network):
    """The evidences of all 16 data sets of two rows and two variables add up to 1."""
    _, *model = network
    data_sets = np.reshape(list(itertools.product((0, 1), repeat=4)), (16, 2, 2))
    total = sum(np.exp(answer(data, *model)) for data in data_sets)
    assert_close(total, 1.0, rtol=1e-5, what="the sum of the evidences")


@part("log_evidence")
@given(network=edge_cases(mild, mild))
def test_evidence_at_the_edges(answer, reference, network):
    """The evidence is right with no rows, no edges, constant columns or many parents."""
    assert_close(answer(*network), reference(*network))


@part("log_evidence", cases=6)
@given(network=networks(extreme, extreme, variables=(3, 3), rows=(6, 12)))
def test_evidence_with_extreme_priors(answer, reference, network):
    """The evidence is right for very weak and very strong priors."""
    assert_close(answer(*network), reference(*network))


@part("log_evidence", cases=1, seconds=20)
@given(network=long_networks(mild, mild))
def test_long_data(answer, reference, network):
    """The logarithm of the evidence is right for 5000 rows."""
    assert_close(answer(*network), reference(*network))


test_independence = choice("independence")
test_predictive = formula(
    "predictive",
    {
        "alpha0": "positive",
        "beta0": "positive",
        "n1": "integer [0, oo)",
        "ns": "integer [n1, oo)",
        "n": "integer [ns, oo)",
    },
    without=["Integral"],
)


@part("predictive_tables", cases=20)
@given(network=networks(mild, mild))
def test_predictions(answer, reference, network):
    """Each entry is the probability of a 1 in its state, given the data and that state's prior."""
    assert_close(answer(*network), reference(*network))


@part("predictive_tables")
@given(network=edge_cases(mild, mild))
def test_predictions_at_the_edges(answer, reference, network):
    """The predictions are right with no rows, no edges, constant columns or many parents."""
    assert_close(answer(*network), reference(*network))


@part("predictive_tables", cases=6)
@given(network=networks(extreme, extreme, variables=(3, 3)))
def test_predictions_with_extreme_priors(answer, reference, network):
    """The predictions are right for very weak and very strong priors."""
    assert_close(answer(*network), reference(*network))


@part("predictive_tables", cases=1)
@given(network=networks(mild, mild, variables=(2, 2), rows=(1100, 1100)))
def test_predictions_from_many_rows(answer, reference, network):
    """The predictions are right when the counts run into the hundreds."""
    assert_close(answer(*network), reference(*network))
