"""Bayesian inference for probability tables.

The model is that of `table_mle`: a directed graph of d binary variables, all observed, with one
parameter for each variable and each state of its parents. The parameter is the probability that
the variable is 1 in that state. Under the prior the parameters are now independent, and that of
variable i in state s is Beta(`alpha0[i][s]`, `beta0[i][s]`). The density of Beta(a, b) is
proportional to $f^{a-1} (1-f)^{b-1}$.

- `data` is an integer array of zeros and ones with shape `(n, d)`, where n >= 0.
- `parents[i]` is the list of the parents of variable i, in any order. The graph has no cycle, but
  a parent may have a higher index than its child.
- A variable with m parents has 2^m parent states, numbered from 0. The parent listed first varies
  fastest, so two parents have the states (0,0), (1,0), (0,1), (1,1), in that order. A variable
  without parents has one state.
- A "table list" has d entries. Entry i is a sequence with one value for each parent state of
  variable i. The table lists `alpha0` and `beta0` arrive as lists of arrays of positive floats.
"""

from math import lgamma

import numpy as np

from .table_mle import counts

Parents = list[list[int]]
Tables = list[np.ndarray]


def _posterior(
    data: np.ndarray, parents: Parents, alpha0: Tables, beta0: Tables
) -> tuple[Tables, Tables]:
    """Each parameter is Beta under the posterior too, with the counts added to its prior."""
    ones, zeros = counts(data, parents)
    return [a + n1 for a, n1 in zip(alpha0, ones)], [b + n0 for b, n0 in zip(beta0, zeros)]


def _log_normaliser(alpha: Tables, beta: Tables) -> float:
    """The sum of log B(a, b) over all parameters. B itself would underflow on long data."""
    pairs = zip(np.concatenate(alpha), np.concatenate(beta))
    return sum(lgamma(a) + lgamma(b) - lgamma(a + b) for a, b in pairs)


def log_evidence(data: np.ndarray, parents: Parents, alpha0: Tables, beta0: Tables) -> float:
    """(3 points) The logarithm of the constant by which likelihood times prior is divided.

    That constant is the probability of the rows of `data`, in their order, with the parameters
    integrated out. Up to 5000 rows must work.
    """
    alpha, beta = _posterior(data, parents, alpha0, beta0)
    return _log_normaliser(alpha, beta) - _log_normaliser(alpha0, beta0)


independence = "c"
"""(2 points) Why are the parameters independent under the posterior as well? Choose one.

(a) What is independent under a prior always stays independent under the posterior.
(b) The variables are independent of each other.
(c) With every variable observed, the likelihood has one factor per parameter, as the prior does.
(d) They are independent only in the limit of much data.
"""

predictive = "(alpha0 + n1)/(alpha0 + beta0 + ns)"
"""(2 points) The probability, given the data, that a variable is 1 in a new row whose parents are
in one given state. A formula with no integral, which may use:

- `alpha0` > 0 and `beta0` > 0, the two numbers of that state's prior;
- `n1`, the number of rows in that state in which the variable is 1;
- `ns`, the number of all rows in that state;
- `n`, the number of all rows.
"""


def predictive_tables(data: np.ndarray, parents: Parents, alpha0: Tables, beta0: Tables) -> Tables:
    """(3 points) The table list of those probabilities, for every variable and parent state."""
    alpha, beta = _posterior(data, parents, alpha0, beta0)
    return [a / (a + b) for a, b in zip(alpha, beta)]
