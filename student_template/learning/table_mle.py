"""Maximum likelihood for probability tables.

A directed graphical model has d binary variables, all observed. For each state of its parents, a
variable has one parameter theta: the probability that the variable is 1 in that state.

- `data` is an integer array of zeros and ones with shape `(n, d)`. Its n >= 0 rows are independent
  observations.
- `parents[i]` is the list of the parents of variable i, in any order. The graph has no cycle, but
  a parent may have a higher index than its child.
- A variable with m parents has 2^m parent states, numbered from 0. The parent listed first varies
  fastest, so two parents have the states (0,0), (1,0), (0,1), (1,1), in that order. A variable
  without parents has one state.
- A "table list" has d entries. Entry i is a sequence with one value for each parent state of
  variable i. As an argument it is a list of float arrays.
"""

import numpy as np

Parents = list[list[int]]
Tables = list[np.ndarray]


def exponents(value: int, parent_values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """(2 points) The powers `(ones, zeros)` that write one conditional probability as a product.

    A variable has the `value` 0 or 1. Its m >= 0 parents have the `parent_values`, an integer array
    of shape `(m,)`. Return two sequences of length 2^m such that, whatever the parameters, the
    probability of this value given these parents is the product over all parent states s of
    `theta[s]**ones[s] * (1 - theta[s])**zeros[s]`.
    """
    raise NotImplementedError


def counts(data: np.ndarray, parents: Parents) -> tuple[Tables, Tables]:
    """(3 points) The powers in the likelihood of all the data, as two table lists `(ones, zeros)`.

    `ones[i][s]` is the number of rows in which variable i is 1 and its parents are in state s.
    `zeros[i][s]` is the number in which it is 0 and they are in state s.
    """
    raise NotImplementedError


def log_terms(data: np.ndarray, parents: Parents, theta: Tables) -> Tables:
    """(2 points) The log-likelihood, split into a table list with one term for each parameter.

    `theta` is the table list of the parameters, each in (0, 1). The terms add up to the
    log-likelihood of the data. Each is the log-likelihood of a Bernoulli model that depends on its
    own parameter only, and is 0 for a parent state that never occurs. Up to 5000 rows must work.
    """
    raise NotImplementedError


# (1 point) Work out the derivative of one such term with respect to its parameter.
# A formula in `theta`, which lies in (0, 1), and the numbers `n1` >= 0 and `n0` >= 0 of rows in its
# parent state where the variable is 1 and 0.
score = ...


def fit(data: np.ndarray, parents: Parents) -> Tables:
    """(2 points) The table list of maximum likelihood estimates.

    Give NaN for a parent state that never occurs.
    """
    raise NotImplementedError
