"""Other answers to `chain_mle`."""

import math
from collections import Counter

import numpy as np

from grader import equivalent, right, wrong

from .. import chain_mle as model

Fit = tuple[np.ndarray, np.ndarray]

right("forward_cpt", "(both/M)/(left/M)")
wrong("forward_cpt", "both/M", "This estimates the joint probability of x and y.")
wrong("forward_cpt", "both/right", "This conditions on the child. Which node is the parent in G1?")
wrong("forward_cpt", "right/M", "This estimates the probability of y without regard to x.")

right("backward_cpt", "(both/left)*(left/M)/(right/M)")
wrong("backward_cpt", "both/M", "This estimates the joint probability of x and y.")
wrong("backward_cpt", "both/left", "This conditions on the child. Which node is the parent in G2?")
wrong("backward_cpt", "left/M", "This estimates the probability of x without regard to y.")


@right("fit_forward")
def with_counters(data: np.ndarray, K: int) -> list[list]:
    columns, states = data.T.tolist(), range(K)
    tables = []
    for parents, children in zip(columns, columns[1:]):
        seen, pairs = Counter(parents), Counter(zip(parents, children))
        tables.append(
            [[pairs[x, y] / seen[x] if seen[x] else math.nan for y in states] for x in states]
        )
    return [[columns[0].count(x) / len(data) for x in states], tables]


def _pair_counts(data: np.ndarray, K: int) -> np.ndarray:
    """Entry [i, x, y] counts the examples with x in column i and y in column i + 1."""
    one_hot = np.eye(K)[data]
    return np.einsum("mix,miy->ixy", one_hot[:, :-1], one_hot[:, 1:])


def _normalised(counts: np.ndarray, axis: int) -> np.ndarray:
    with np.errstate(invalid="ignore"):
        return counts / counts.sum(axis, keepdims=True)


@wrong("fit_forward")
def joint_tables(data: np.ndarray, K: int) -> Fit:
    """These tables hold joint probabilities. Each row should be a distribution of its own."""
    return model.fit_forward(data, K)[0], _pair_counts(data, K) / len(data)


@wrong("fit_forward")
def one_shared_table(data: np.ndarray, K: int) -> Fit:
    """The counts of all edges are pooled, but each edge has a table of its own."""
    counts = _pair_counts(data, K)
    counts[:] = counts.sum(axis=0)
    return model.fit_forward(data, K)[0], _normalised(counts, axis=2)


@wrong("fit_forward")
def columns_add_up(data: np.ndarray, K: int) -> Fit:
    """The counts are normalised along the wrong axis. The parent's state picks a row."""
    return model.fit_forward(data, K)[0], _normalised(_pair_counts(data, K), axis=1)


@wrong("fit_forward")
def zeros_for_unseen(data: np.ndarray, K: int) -> Fit:
    """The data say nothing about a parent's state that never occurs, so its row is NaN, not 0."""
    first, tables = model.fit_forward(data, K)
    return first, np.nan_to_num(tables)


@wrong("fit_forward")
def nan_for_unseen_pairs(data: np.ndarray, K: int) -> Fit:
    """A pair that never occurs has probability 0. Only a parent that never occurs gives NaN."""
    first, tables = model.fit_forward(data, K)
    return first, np.where(tables == 0, np.nan, tables)


@wrong("fit_forward")
def uniform_for_unseen(data: np.ndarray, K: int) -> Fit:
    """The data say nothing about a parent's state that never occurs. Its row is NaN, not 1/K."""
    first, tables = model.fit_forward(data, K)
    return first, np.nan_to_num(tables, nan=1 / K)


@right("fit_backward")
def by_bayes_rule(data: np.ndarray, K: int) -> Fit:
    marginal, forward = model.fit_forward(data, K)
    tables = []
    for table in np.nan_to_num(forward):
        joint = marginal[:, None] * table
        marginal = joint.sum(axis=0)
        tables.append(_normalised(joint.T, axis=1))
    return marginal, np.array(tables)


@wrong("fit_backward")
def tables_in_reverse(data: np.ndarray, K: int) -> Fit:
    """The tables are in reverse order. `tables[i]` belongs to columns i and i + 1."""
    return model.fit_forward(data[:, ::-1], K)


@wrong("fit_backward")
def forward_transposed(data: np.ndarray, K: int) -> Fit:
    """Transposing a table of G1 does not reverse its conditioning: the rows no longer add to 1."""
    return model.fit_backward(data, K)[0], model.fit_forward(data, K)[1].swapaxes(1, 2)


@wrong("fit_backward")
def parent_in_the_columns(data: np.ndarray, K: int) -> Fit:
    """The tables are transposed. The parent's state picks a row, and in G2 that state is y."""
    last, tables = model.fit_backward(data, K)
    return last, tables.swapaxes(1, 2)


@wrong("fit_backward")
def rooted_at_the_start(data: np.ndarray, K: int) -> Fit:
    """The tables are right. Which node has no parent in G2?"""
    return model.fit_forward(data, K)[0], model.fit_backward(data, K)[1]


@wrong("fit_backward")
def zeros_for_unseen_backward(data: np.ndarray, K: int) -> Fit:
    """The data say nothing about a parent's state that never occurs, so its row is NaN, not 0."""
    last, tables = model.fit_backward(data, K)
    return last, np.nan_to_num(tables)


right("joint_from_counts", "single[n]/M*Product(pair[k - 1]/single[k], (k, 2, n))")
right("joint_from_counts", "pair[1]/M*Product(pair[i]/single[i], (i, 2, n - 1))")
wrong(
    "joint_from_counts",
    "Product(pair[i], (i, 1, n - 1))/Product(single[i], (i, 2, n - 1))",
    "This grows with the size of the data set. The root's count must become a probability too.",
)
wrong(
    "joint_from_counts",
    "Product(pair[i]/single[i], (i, 1, n - 1))",
    "This is the probability of the other nodes given x_1. The root has a factor too.",
)
wrong(
    "joint_from_counts",
    "Product(pair[i], (i, 1, n - 1))/(M*Product(single[i], (i, 1, n - 1)))",
    "Look again at the ends of the chain. What happens to the root's own count?",
)
wrong(
    "joint_from_counts",
    "Product(pair[i]/M, (i, 1, n - 1))",
    "Neighbouring pairs share a node, so they are not independent. Use conditional probabilities.",
)

right(
    "same_joint",
    """
    single[1]/M*Product(pair[i]/single[i], (i, 1, n - 1))
    = single[1]/M*Product(pair[i]/single[i + 1]*single[i + 1]/single[i], (i, 1, n - 1))
    = single[1]/M*Product(pair[i]/single[i+1], (i,1,n-1))*Product(single[i+1]/single[i], (i,1,n-1))
    = single[1]/M*Product(pair[i]/single[i + 1], (i, 1, n - 1))*single[n]/single[1]
    = single[n]/M*Product(pair[i]/single[i + 1], (i, 1, n - 1))
    """,
)
right(
    "same_joint",
    """
    single[1]/M*Product(pair[i]/single[i], (i, 1, n - 1))
    = pair[1]/M*Product(pair[i]/single[i], (i, 2, n - 1))
    = Product(pair[i], (i, 1, n - 1))/(M*Product(single[i], (i, 2, n - 1)))
    = Product(pair[i], (i, 1, n - 1))/(M*Product(single[i + 1], (i, 1, n - 2)))
    = single[n]*Product(pair[i], (i, 1, n - 1))/(M*Product(single[i + 1], (i, 1, n - 1)))
    = single[n]/M*Product(pair[j - 1]/single[j], (j, 2, n))
    """,
)
wrong(
    "same_joint",
    """
    single[1]/M*Product(pair[i]/single[i], (i, 1, n - 1))
    = Product(pair[i], (i, 1, n - 1))/(M*Product(single[i], (i, 2, n)))
    = single[n]/M*Product(pair[i]/single[i + 1], (i, 1, n - 1))
    """,
    "Watch the ends of each product when a factor cancels.",
)
wrong(
    "same_joint",
    """
    single[1]/M*Product(pair[i]/single[i], (i, 1, n - 1))
    = single[n]/M*Product(pair[i]/single[i + 1], (i, 1, n - 1))
    """,
    "This restates the claim. Show which counts cancel.",
)
wrong(
    "same_joint",
    """
    single[1]/M*Product(pair[i]/single[i], (i, 1, n - 1))
    = 1*Product(pair[i]/single[i], (i, 1, n - 1))*single[1]/M
    = single[n]/M*Product(pair[i]/single[i + 1], (i, 1, n - 1)) + 0
    = single[n]/M*Product(pair[i]/single[i + 1], (i, 1, n - 1))
    """,
    "None of these lines shows which counts cancel.",
)

equivalent(
    "_conditionals", "children), 1)", "children), 2)", "Doubling all counts keeps their ratios."
)
