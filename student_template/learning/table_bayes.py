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

import numpy as np

Parents = list[list[int]]
Tables = list[np.ndarray]


def log_evidence(data: np.ndarray, parents: Parents, alpha0: Tables, beta0: Tables) -> float:
    """(3 points) The logarithm of the constant by which likelihood times prior is divided.

    That constant is the probability of the rows of `data`, in their order, with the parameters
    integrated out. Up to 5000 rows must work.
    """
    raise NotImplementedError


# (2 points) Why are the parameters independent under the posterior as well? Choose one.
#
# (a) What is independent under a prior always stays independent under the posterior.
# (b) The variables are independent of each other.
# (c) With every variable observed, the likelihood has one factor per parameter, as the prior does.
# (d) They are independent only in the limit of much data.
independence = ...

# (2 points) The probability, given the data, that a variable is 1 in a new row whose parents are
# in one given state. A formula with no integral, which may use:
#
# - `alpha0` > 0 and `beta0` > 0, the two numbers of that state's prior;
# - `n1`, the number of rows in that state in which the variable is 1;
# - `ns`, the number of all rows in that state;
# - `n`, the number of all rows.
predictive = ...


def predictive_tables(data: np.ndarray, parents: Parents, alpha0: Tables, beta0: Tables) -> Tables:
    """(3 points) The table list of those probabilities, for every variable and parent state."""
    raise NotImplementedError
