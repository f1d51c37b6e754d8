"""Other answers on Bayesian inference for probability tables."""

import math

import numpy as np

from grader import equivalent, right, wrong

from .. import table_bayes as model
from ..table_mle import Parents, Tables, counts
from .table_mle import backwards, observations


@right("log_evidence")
def by_the_chain_rule(data: np.ndarray, parents: Parents, alpha0: Tables, beta0: Tables) -> float:
    urns = [[table.tolist() for table in prior] for prior in (beta0, alpha0)]
    total = 0.0
    for i, state, value in observations(data, parents):
        total += math.log(urns[value][i][state] / (urns[0][i][state] + urns[1][i][state]))
        urns[value][i][state] += 1
    return total


@wrong("log_evidence")
def unnormalised_prior(data: np.ndarray, parents: Parents, alpha0: Tables, beta0: Tables) -> float:
    """With no data the evidence must be 1. The prior has a normalising constant of its own."""
    return model._log_normaliser(*model._posterior(data, parents, alpha0, beta0))


@wrong("log_evidence")
def priors_swapped(data: np.ndarray, parents: Parents, alpha0: Tables, beta0: Tables) -> float:
    """Which of the prior's two numbers goes with the ones? Look at the powers in the density."""
    return model.log_evidence(data, parents, beta0, alpha0)


@wrong("log_evidence")
def last_fastest(data: np.ndarray, parents: Parents, alpha0: Tables, beta0: Tables) -> float:
    """Your states count with the last parent fastest. Which state comes right after (0, 0)?"""
    return model.log_evidence(data, backwards(parents), alpha0, beta0)


@wrong("log_evidence", fails="test_long_data")
def logarithm_last(data: np.ndarray, parents: Parents, alpha0: Tables, beta0: Tables) -> float:
    """The evidence of long data underflows to 0. Stay with logarithms from the start: see
    `math.lgamma`.
    """
    return np.log(np.exp(model.log_evidence(data, parents, alpha0, beta0)))


@wrong("log_evidence", fails="test_evidence_with_extreme_priors")
def gamma_itself(data: np.ndarray, parents: Parents, alpha0: Tables, beta0: Tables) -> float:
    """The Gamma function overflows beyond 171, and the Beta function underflows. Stay with
    logarithms from the start: see `math.lgamma`.
    """

    def log_normaliser(alpha: Tables, beta: Tables) -> float:
        pairs = zip(np.concatenate(alpha), np.concatenate(beta))
        return sum(math.log(math.gamma(a) * math.gamma(b) / math.gamma(a + b)) for a, b in pairs)

    alpha, beta = model._posterior(data, parents, alpha0, beta0)
    return log_normaliser(alpha, beta) - log_normaliser(alpha0, beta0)


wrong("independence", "a", "Think of explaining away: an observation can tie independent causes.")
wrong("independence", "b", "An edge of the graph makes two variables depend on each other.")
wrong("independence", "d", "Write the posterior down for a single row. Does it factorise?")

right("predictive", "1 - (beta0 + ns - n1)/(ns + beta0 + alpha0)")
wrong(
    "predictive",
    "(alpha0 + n1)/(alpha0 + beta0 + n)",
    "Can a row whose parents are in another state tell you anything about this parameter?",
)
wrong(
    "predictive",
    "(alpha0 + n1 - 1)/(alpha0 + beta0 + ns - 2)",
    "This is the posterior's mode. A prediction averages over the posterior.",
)
wrong(
    "predictive",
    "(alpha0 + n1)/(alpha0 + beta0 + n1 + ns)",
    "`ns` counts all the rows in the state, and not only those with a 0.",
)


@right("predictive_tables")
def by_urns(data: np.ndarray, parents: Parents, alpha0: Tables, beta0: Tables) -> list[list[float]]:
    weights = [(a + b).tolist() for a, b in zip(alpha0, beta0)]
    means = [(a / (a + b)).tolist() for a, b in zip(alpha0, beta0)]
    for i, state, value in observations(data, parents):
        weights[i][state] += 1
        means[i][state] += (value - means[i][state]) / weights[i][state]
    return means


@wrong("predictive_tables")
def over_all_rows(data: np.ndarray, parents: Parents, alpha0: Tables, beta0: Tables) -> Tables:
    """Can a row whose parents are in another state tell you anything about this parameter?"""
    ones, _ = counts(data, parents)
    return [(a + n1) / (a + b + len(data)) for a, b, n1 in zip(alpha0, beta0, ones)]


@wrong("predictive_tables")
def modes(data: np.ndarray, parents: Parents, alpha0: Tables, beta0: Tables) -> Tables:
    """This is the posterior's mode. A prediction averages over the posterior."""
    return [(a - 1) / (a + b - 2) for a, b in zip(*model._posterior(data, parents, alpha0, beta0))]


@wrong("predictive_tables")
def nan_if_unseen(data: np.ndarray, parents: Parents, alpha0: Tables, beta0: Tables) -> Tables:
    """A state that never occurs has no maximum likelihood estimate, but it still has a prior."""
    tables = model.predictive_tables(data, parents, alpha0, beta0)
    return [np.where(n1 + n0, p, np.nan) for p, n1, n0 in zip(tables, *counts(data, parents))]


@wrong("predictive_tables")
def sorted_parents(data: np.ndarray, parents: Parents, alpha0: Tables, beta0: Tables) -> Tables:
    """The states follow the order in which `parents[i]` is listed, and that need not be sorted."""
    return model.predictive_tables(data, [sorted(listed) for listed in parents], alpha0, beta0)


SYMMETRIC = "The Beta function is symmetric in its two arguments."
equivalent("_posterior", "zip(alpha0, ones)", "zip(ones, alpha0)", "The two are only added.")
equivalent("_posterior", "zip(beta0, zeros)", "zip(zeros, beta0)", "The two are only added.")
equivalent(
    "_log_normaliser",
    "np.concatenate(alpha), np.concatenate(beta)",
    "np.concatenate(beta), np.concatenate(alpha)",
    SYMMETRIC,
)
equivalent("log_evidence", "(alpha, beta)", "(beta, alpha)", SYMMETRIC)
equivalent("log_evidence", "(alpha0, beta0)", "(beta0, alpha0)", SYMMETRIC)
