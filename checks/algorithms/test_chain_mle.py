import numpy as np
from hypothesis import example, given

from grader import assert_close, derivation, formula, part
from grader.strategies import seeded

EDGE_COUNTS = {
    "both": "integer [1, oo)",
    "left": "integer [both, oo)",
    "right": "integer [both, oo)",
    "M": "integer [left + right - both, oo)",
}
CHAIN_COUNTS = {
    "n": "integer [3, oo)",
    "M": "integer [100, oo)",
    "single": "integer [20, 50] n",
    "pair": "integer [1, 20] n-1",
}

test_forward_cpt = formula("forward_cpt", EDGE_COUNTS)
test_backward_cpt = formula("backward_cpt", EDGE_COUNTS)
test_joint_from_counts = formula("joint_from_counts", CHAIN_COUNTS)
test_same_joint = derivation(
    "same_joint", "single[1]/M*Product(pair[i]/single[i], (i, 1, n - 1))", None, CHAIN_COUNTS
)


def random_data(rng, M):
    """(data, K). Each column has its own distribution, and a small M leaves states unseen."""
    n, K = rng.integers(2, 6), int(rng.integers(2, 5))
    columns = [rng.choice(K, M, p=rng.dirichlet(np.full(K, 2))) for _ in range(n)]
    return np.column_stack(columns), K


small_data = seeded(lambda rng: random_data(rng, rng.integers(2, 13)))


def with_edge_cases(test):
    for rows, K in [
        ([[0, 1]], 2),
        ([[0, 0], [0, 0]], 1),
        ([[0, 0], [0, 1], [0, 1], [1, 1], [1, 0], [0, 1]], 2),
        ([[0, 2, 1], [2, 2, 0], [0, 1, 1]], 4),
        ([[1, 11, 0], [11, 1, 10], [1, 10, 0]], 12),
        ([[0, 1]] * 300 + [[0, 0], [1, 1]], 2),
    ]:
        test = example(sample=(np.array(rows), K))(test)
    return test


def assert_distributions(root, tables):
    assert_close(root.sum(), 1.0, rtol=2e-6, what="the sum of the root's distribution")
    for i, table in enumerate(tables):
        for parent, row in enumerate(table):
            if not np.isnan(row).all():
                assert_close(row.sum(), 1.0, rtol=2e-6, what=f"the sum of tables[{i}][{parent}]")


def assert_same_fit(fit, expected, root):
    assert_close(fit[0], expected[0], what=f"`{root}`")
    assert_close(fit[1], expected[1], what="`tables`")


@part("fit_forward", cases=8)
@given(sample=small_data)
def test_forward_distributions(answer, sample):
    """`first` adds up to 1, and so does each row of a table that is not all NaN."""
    assert_distributions(*answer(*sample))


@part("fit_forward", cases=25)
@given(sample=small_data)
@with_edge_cases
def test_fit_forward(answer, reference, sample):
    """The estimates maximise the likelihood, and the row of a state that never occurs is NaN."""
    assert_same_fit(answer(*sample), reference(*sample), "first")


@part("fit_backward", cases=8)
@given(sample=small_data)
def test_backward_distributions(answer, sample):
    """`last` adds up to 1, and so does each row of a table that is not all NaN."""
    assert_distributions(*answer(*sample))


@part("fit_backward", cases=25)
@given(sample=small_data)
@with_edge_cases
def test_fit_backward(answer, reference, sample):
    """The estimates maximise the likelihood, and the row of a state that never occurs is NaN."""
    assert_same_fit(answer(*sample), reference(*sample), "last")


@part("fit_backward", cases=5)
@given(sample=small_data)
def test_both_fits_agree(answer, reference, sample):
    """The fitted G2 gives each example the same probability as the fitted G1 does."""
    data, _ = sample
    edges, before, after = np.arange(data.shape[1] - 1), data[:, :-1], data[:, 1:]
    first, forward = reference.fit_forward(*sample)
    last, backward = answer(*sample)
    assert_close(
        last[data[:, -1]] * backward[edges, after, before].prod(axis=1),
        first[data[:, 0]] * forward[edges, before, after].prod(axis=1),
        rtol=1e-5,
        what="the probabilities of the examples",
    )
