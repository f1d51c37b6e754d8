from itertools import product

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader import assert_close, formula, large, number, part
from grader.strategies import integers

from .graphs import (
    COMPLETE,
    DIAMOND,
    EXAMPLE,
    FAN_IN,
    TWO_PIECES,
    assignments,
    graphs,
    large_graphs,
    model,
    queries,
    telling_tables,
)

WITH_ZEROS = (
    [[], [0], [1]],
    [np.array([0.3, 0.7]), np.array([[1, 0], [0.4, 0.6]]), np.array([[0, 1], [0.8, 0.2]])],
)
IMPOSSIBLE_STATE = [[1], []], [np.array([[0.5, 0.5], [0.3, 0.7]]), np.array([0.0, 1])]
RARE_EVIDENCE = (
    [[], [0]],
    [np.array([0.4, 0.6]), np.array([[1 - 1e-12, 1e-12], [1 - 3e-12, 3e-12]])],
)
CHOSEN_QUERIES = [
    (*RARE_EVIDENCE, 0, 1, 1),
    (*IMPOSSIBLE_STATE, 1, 0, 0),
    (*WITH_ZEROS, 0, 2, 0),
    (*WITH_ZEROS, 2, 0, 0),
    (*model(TWO_PIECES, 2), 0, 3, 1),
    (*model(DIAMOND, 2), 1, 3, 1),
    (*model(DIAMOND, 3), 2, 0, 2),
    (*model([*DIAMOND, []], 2), 0, 4, 0),
    (*model(COMPLETE, 2), 0, 1, 0),
    (*model(EXAMPLE, 2), 6, 0, 1),
    (*model(EXAMPLE, 3), 4, 6, 0),
    (*model(EXAMPLE, 2), 1, 2, 1),
    (*model([*EXAMPLE, [6, 0, 4, 2]], 2), 3, 7, 1),
]


def with_chosen_queries(test):
    """Evidence above, below and beside the target, parents with a common ancestor, and zeros."""
    for case in CHOSEN_QUERIES:
        test = example(case=case)(test)
    return test


@part("joint", cases=30)
@given(case=assignments())
@example(case=(*WITH_ZEROS, [0, 1, 1]))
@example(case=(*model(EXAMPLE, 3), [2, 0, 1, 1, 0, 2, 1]))
@example(case=(*model(FAN_IN, 2), [1, 1, 0, 0, 1, 1]))
def test_joint(answer, reference, case):
    """The probability of an assignment is right in any graph."""
    assert_close(answer(*case), reference(*case))


@part("joint")
def test_joint_adds_up(answer):
    """The probabilities of all assignments add up to 1."""
    parents, cpts = model(DIAMOND, 2)
    total = sum(answer(parents, cpts, list(x)) for x in product(range(2), repeat=4))
    assert_close(total, 1.0, rtol=1e-5, what="the sum over all assignments")


@part("table_sizes", cases=20)
@given(parents=graphs, K=integers(2, 6))
@example(parents=EXAMPLE, K=3)
@example(parents=COMPLETE, K=10)
@example(parents=FAN_IN, K=4)
def test_table_sizes(answer, reference, parents, K):
    """Each node has the right number of free parameters."""
    assert_close(answer(parents, K), reference(parents, K))


test_parameter_count = formula("parameter_count", {"K": "integer [2, oo)"})


@part("conditional", cases=25)
@given(case=queries())
@with_chosen_queries
def test_conditional(answer, reference, case):
    """The distribution is the one that the full joint table gives, in any small graph."""
    _, posterior = reference.by_enumeration(*case)
    assert_close(answer(*case), posterior)


@part("conditional", share=0.5, seconds=8)
@given(graph=st.sampled_from(list(large_graphs())))
def test_conditional_in_large_graphs(answer, reference, graph):
    """The distribution is found within seconds in graphs of 40 nodes that have no cycle."""
    parents, *nodes = graph
    case = parents, large(telling_tables, parents), *nodes, 1
    assert_close(answer(*case), reference(*case))


@part("joint_with", cases=25)
@given(case=queries())
@with_chosen_queries
def test_joint_with(answer, reference, case):
    """Both results are those that the full joint table gives, in any small graph."""
    joint, posterior = answer(*case)
    right_joint, right_posterior = reference.by_enumeration(*case)
    assert_close(joint, right_joint, what="`joint`")
    assert_close(posterior, right_posterior, what="`posterior`")


@part("joint_with", share=0.5, seconds=8)
@given(graph=st.sampled_from(list(large_graphs())))
def test_joint_with_in_large_graphs(answer, reference, graph):
    """Both results are found within seconds in graphs of 40 nodes that have no cycle."""
    parents, *nodes = graph
    case = parents, large(telling_tables, parents), *nodes, 2
    assert_close(answer(*case), reference(*case))


test_cost_exponents = number("cost_exponents")
