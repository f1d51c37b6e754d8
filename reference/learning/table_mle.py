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


def _state(parent_values: np.ndarray) -> np.ndarray:
    """The last axis read as a binary number, lowest digit first."""
    return parent_values @ 2 ** np.arange(parent_values.shape[-1])


def exponents(value: int, parent_values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """(2 points) The powers `(ones, zeros)` that write one conditional probability as a product.

    A variable has the `value` 0 or 1. Its m >= 0 parents have the `parent_values`, an integer array
    of shape `(m,)`. Return two sequences of length 2^m such that, whatever the parameters, the
    probability of this value given these parents is the product over all parent states s of
    `theta[s]**ones[s] * (1 - theta[s])**zeros[s]`.
    """
    observed = np.arange(2 ** len(parent_values)) == _state(parent_values)
    return observed * value, observed * (1 - value)


def counts(data: np.ndarray, parents: Parents) -> tuple[Tables, Tables]:
    """(3 points) The powers in the likelihood of all the data, as two table lists `(ones, zeros)`.

    `ones[i][s]` is the number of rows in which variable i is 1 and its parents are in state s.
    `zeros[i][s]` is the number in which it is 0 and they are in state s.
    """
    ones, zeros = [], []
    for values, columns in zip(data.T, parents):
        states, size = _state(data[:, columns]), 2 ** len(columns)
        ones.append(np.bincount(states[values == 1], minlength=size))
        zeros.append(np.bincount(states[values == 0], minlength=size))
    return ones, zeros


def log_terms(data: np.ndarray, parents: Parents, theta: Tables) -> Tables:
    """(2 points) The log-likelihood, split into a table list with one term for each parameter.

    `theta` is the table list of the parameters, each in (0, 1). The terms add up to the
    log-likelihood of the data. Each is the log-likelihood of a Bernoulli model that depends on its
    own parameter only, and is 0 for a parent state that never occurs. Up to 5000 rows must work.
    """
    ones, zeros = counts(data, parents)
    return [n1 * np.log(t) + n0 * np.log(1 - t) for n1, n0, t in zip(ones, zeros, theta)]


score = "n1/theta - n0/(1 - theta)"
"""(1 point) Work out the derivative of one such term with respect to its parameter.
A formula in `theta`, which lies in (0, 1), and the numbers `n1` >= 0 and `n0` >= 0 of rows in its
parent state where the variable is 1 and 0.
"""


def fit(data: np.ndarray, parents: Parents) -> Tables:
    """(2 points) The table list of maximum likelihood estimates.

    Give NaN for a parent state that never occurs.
    """
    with np.errstate(invalid="ignore"):  # 0/0 is the NaN that is asked for.
        return [n1 / (n1 + n0) for n1, n0 in zip(*counts(data, parents))]
