"""Maximum likelihood in a chain and in its reverse.

Two networks have the same nodes. The sheet's figure is lost, and they are reconstructed from its
text: G1 is the chain `X_1 -> X_2 -> ... -> X_n`, and G2 is `X_1 <- X_2 <- ... <- X_n`. Every edge
has a table of its own. Both are fitted by maximum likelihood to the same M complete examples.

In the functions, `data` is an integer array of shape `(M, n)`, with `M >= 1` and `n >= 2`. Each
row is an example, column `i` holds X_(i+1), and the states are 0 to `K - 1`. A table has one row
for each state of the parent. If that state never occurs in the parent's column, the whole row is
NaN.
"""

import numpy as np

forward_cpt = "both/left"
"""What is the estimate in G1 of P(X_(i+1) = y | X_i = x)? Write a formula in any of these
positive counts of examples: `left` have X_i = x, `right` have X_(i+1) = y, `both` have the two at
once, and there are `M` in all."""


def fit_forward(data: np.ndarray, K: int) -> tuple[np.ndarray, np.ndarray]:
    """(2 points) Fit G1, and return `(first, tables)`.

    `first` has shape `(K,)` and is the distribution of column 0. `tables` has shape
    `(n - 1, K, K)`, and `tables[i][x][y]` is the probability of `y` in column `i + 1`, given `x` in
    column `i`.
    """
    return _frequencies(data[:, 0], K), _conditionals(data[:, :-1], data[:, 1:], K)


backward_cpt = "both/right"
"""What is the estimate in G2 of P(X_i = x | X_(i+1) = y)? Write a formula in any of
`left`, `right`, `both` and `M`, which mean the same as in `forward_cpt`."""


def fit_backward(data: np.ndarray, K: int) -> tuple[np.ndarray, np.ndarray]:
    """(2 points) Fit G2, and return `(last, tables)`.

    `last` has shape `(K,)` and is the distribution of column `n - 1`. `tables` has shape
    `(n - 1, K, K)`, and `tables[i][y][x]` is the probability of `x` in column `i`, given `y` in
    column `i + 1`.
    """
    return _frequencies(data[:, -1], K), _conditionals(data[:, 1:], data[:, :-1], K)


joint_from_counts = "Product(pair[i], (i, 1, n - 1))/(M*Product(single[i], (i, 2, n - 1)))"
"""(3 points) Fix one assignment x_1, ..., x_n, with n >= 3. Of the M examples, `single[i]` have
X_i = x_i, for i = 1, ..., n, and `pair[i]` have both X_i = x_i and X_(i+1) = x_(i+1), for
i = 1, ..., n - 1. All these counts are positive. What probability does either fitted network give
to the assignment? Write a formula in `single[i]`, `pair[i]`, `M` and `n`."""

same_joint = """
single[1]/M*Product(pair[i]/single[i], (i, 1, n - 1))
= single[1]/M*Product(pair[i], (i, 1, n - 1))/Product(single[i], (i, 1, n - 1))
= Product(pair[i], (i, 1, n - 1))/(M*Product(single[i], (i, 2, n - 1)))
= single[n]/M*Product(pair[i], (i, 1, n - 1))/Product(single[i], (i, 2, n))
= single[n]/M*Product(pair[i]/single[i + 1], (i, 1, n - 1))
"""
"""Show that the two networks agree, in the variables of `joint_from_counts`. Write a
derivation from G1's joint, `single[1]/M*Product(pair[i]/single[i], (i, 1, n - 1))`,
to G2's joint in the same form: the probability of its root, times one product of its
conditional probabilities."""


def _frequencies(column: np.ndarray, K: int) -> np.ndarray:
    return np.bincount(column, minlength=K) / len(column)


def _conditionals(parents: np.ndarray, children: np.ndarray, K: int) -> np.ndarray:
    """One table for each edge, where column i of both arrays belongs to edge i."""
    edges = parents.shape[1]
    counts = np.zeros((edges, K, K))
    np.add.at(counts, (np.arange(edges), parents, children), 1)
    with np.errstate(invalid="ignore"):  # A parent's state that never occurs gives 0/0, or NaN.
        return counts / counts.sum(axis=2, keepdims=True)
