import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader import assert_close, choice, formula, large, part
from grader.strategies import distributions, integers, reals

# P is a power of U, as it is in the induction, so a step may come first or last.
test_induction_step = formula(
    "induction_step",
    {
        "n": "integer [2, oo)",
        "U": "transition n",
        "t": "hidden integer [2, 5]",
        "P": "= U^t",
        "i": "integer [1, n]",
        "j": "integer [1, n]",
    },
)
test_justification = choice("justification")


def cycle(n):
    """Each state leads to the next, so the chain never forgets the time."""
    return np.roll(np.eye(n), 1, axis=1)


def sticky(a, b):
    """Two states that are left with probabilities a and b."""
    return np.array([[1 - a, a], [b, 1 - b]])


def ladder(p):
    """A climb to an absorbing state. It cannot be diagonalised, nor inverted if p = 1."""
    return np.array([[1 - p, p, 0], [0, 1 - p, p], [0, 0, 1]])


chains = st.integers(2, 5).flatmap(lambda n: distributions(n, n))
# Once a chain has mixed, all times look alike. These take their time, or never mix.
slow_chains = st.one_of(
    st.builds(sticky, reals(0.001, 0.01), reals(0.001, 0.01)),
    st.builds(ladder, reals(0.002, 0.02)),
    st.sampled_from([3, 5, 7]).map(cycle),
)


def with_a_start(matrices):
    return matrices.flatmap(lambda U: st.tuples(st.just(U), integers(0, len(U) - 1)))


@part("by_vector", cases=25)
@given(chain=with_a_start(chains), t=st.integers(0, 6))
@example(chain=(sticky(0.1, 0.4), 1), t=0)
@example(chain=(sticky(0.1, 0.4), 0), t=1)
@example(chain=(ladder(0.5), 0), t=3)
@example(chain=(np.ones((1, 1)), 0), t=2)
def test_by_vector(answer, reference, chain, t):
    """The distribution is right after a few steps, or none."""
    assert_close(answer(*chain, t), reference(*chain, t))


@part("by_vector", cases=12)
@given(chain=with_a_start(slow_chains), t=integers(7, 300))
@example(chain=(cycle(7), 2), t=600)
@example(chain=(sticky(5e-9, 2e-9), 0), t=500)
def test_by_vector_later(answer, reference, chain, t):
    """The distribution is right after many steps, in chains that are periodic or slow to mix."""
    assert_close(answer(*chain, t), reference(*chain, t))


def large_chain(n):
    """Dense, yet quick to build: half the time a random jump, and otherwise the next state."""
    states = np.arange(n)
    U = np.tile((states + 1) / (n * (n + 1)), (n, 1))
    U[states, (states + 1) % n] += 0.5
    return U


# One product of two full matrices takes 2 * 4000^3 = 1.3e11 operations, and all the steps 2.2e8.
@part("by_vector", share=0.5, flops=8e10)
def test_by_vector_cost(answer, reference):
    """A few steps with 4000 states take O(n^2 t) time."""
    U = large(large_chain, 4000)
    assert_close(answer(U, 17, 7), reference(U, 17, 7))


def assert_same_probabilities(got, expected):
    assert_close(got, expected, rtol=0, atol=1e-5)


@part("by_squaring", cases=25)
@given(U=chains, t=st.integers(0, 9))
@example(U=sticky(0.1, 0.4), t=0)
@example(U=sticky(0.1, 0.4), t=1)
@example(U=sticky(0.1, 0.4), t=2)
@example(U=ladder(0.5), t=3)
@example(U=ladder(1.0), t=0)
@example(U=ladder(1.0), t=1)
@example(U=ladder(1.0), t=2)
@example(U=np.ones((1, 1)), t=5)
def test_by_squaring(answer, reference, U, t):
    """The probabilities are right after a few steps, or none."""
    assert_same_probabilities(answer(U, t), reference(U, t))


@part("by_squaring", cases=15)
@given(U=slow_chains, t=integers(10, 300))
@example(U=ladder(0.01), t=64)
@example(U=cycle(7), t=255)
@example(U=cycle(3), t=256)
@example(U=cycle(5), t=513)
def test_by_squaring_later(answer, reference, U, t):
    """The probabilities are right after many steps, in chains that are periodic or slow to mix."""
    assert_same_probabilities(answer(U, t), reference(U, t))


@part("by_squaring")
def test_by_squaring_barely_moving(answer, reference):
    """A chain that barely moves in one step has still moved after many."""
    U = sticky(4e-9, 1e-9)
    assert_same_probabilities(answer(U, 20_000), reference(U, 20_000))


@part("by_squaring", cases=4, share=0.5, seconds=2)
@given(U=distributions(5, 5), t=integers(10**8, 10**9))
@example(U=cycle(7), t=10**9)
@example(U=cycle(3), t=2**29)
@example(U=cycle(5), t=2**29 - 1)
@example(U=cycle(7), t=987_654_321)
@example(U=sticky(1e-9, 2e-9), t=10**9)
@example(U=ladder(2e-9), t=777_777_777)
def test_by_squaring_cost(answer, reference, U, t):
    """Up to a billion steps are right, and take O(n^3 log t) time."""
    assert_same_probabilities(answer(U, t), reference(U, t))
