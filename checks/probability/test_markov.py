import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader import assert_close, choice, formula, large, number, part
from grader.strategies import distributions, integers

# Most chains soon forget where they started, which hides a miscounted step. These do not.
CYCLE = np.array([[0.0, 1, 0], [0, 0, 1], [1, 0, 0]])
STICKY = np.array([[0.99, 0.01], [0.002, 0.998]])
GLACIAL = np.array([[1 - 5e-9, 5e-9], [0, 1]])
ONE_WAY = np.array([[0.9, 0.1, 0], [0, 0.9, 0.1], [0, 0, 1]])
RING = np.array([[0, 0.97, 0, 0.03], [0.02, 0, 0.98, 0], [0, 0.01, 0, 0.99], [0.96, 0, 0.04, 0]])


@st.composite
def started_chains(draw):
    K = draw(st.integers(2, 5))
    return draw(distributions(K)), draw(distributions(K, K))


@st.composite
def chains_with_a_state(draw):
    K = draw(st.integers(2, 5))
    return draw(distributions(K, K)), draw(integers(0, K - 1))


def noisy_cycle(K):
    """A chain that nearly always goes on to the next state, and so mixes very slowly."""
    noise = np.random.default_rng(0).dirichlet(np.ones(K), K)
    return 0.9999 * np.roll(np.eye(K), 1, axis=1) + 0.0001 * noise


test_p_second_b = number("p_second_b")
test_p_two_steps = number("p_two_steps")
test_p_three_steps = number("p_three_steps")


@part("marginal", cases=5)
@given(chain=started_chains())
def test_marginal_at_the_start(answer, chain):
    """At t = 1 the chain has not moved yet."""
    initial, A = chain
    assert_close(answer(initial, A, 1), initial)


@part("marginal", cases=25)
@given(chain=started_chains(), t=integers(2, 6))
@example(chain=(np.array([0.5, 0.3, 0.2]), CYCLE), t=101)
@example(chain=(np.array([0.9, 0.1]), STICKY), t=300)
@example(chain=(np.array([0.8, 0.2, 0]), ONE_WAY), t=12)
@example(chain=(np.array([1.0, 0]), GLACIAL), t=200)
def test_marginal(answer, reference, chain, t):
    """The distribution is right for any chain, any start and any time."""
    assert_close(answer(*chain, t), reference(*chain, t))


test_four_step = formula(
    "four_step",
    {"K": "integer [2, oo)", "A": "transition K", "i": "integer [1, K]", "j": "integer [1, K]"},
)


@part("m_step", cases=5)
@given(chain=chains_with_a_state())
def test_one_step(answer, chain):
    """The distribution after one step is the one that A gives for state i."""
    A, i = chain
    assert_close(answer(A, i, 1), A[i])


@part("m_step", cases=25)
@given(chain=chains_with_a_state(), m=integers(2, 6))
@example(chain=(CYCLE, 1), m=5)
@example(chain=(ONE_WAY, 0), m=7)
def test_few_steps(answer, reference, chain, m):
    """The probabilities add up to 1, and are right for any chain."""
    distribution = answer(*chain, m)
    assert_close(distribution.sum(), 1.0, rtol=1e-5, what="the sum of the probabilities")
    assert_close(distribution, reference(*chain, m))


@part("m_step", cases=8)
@given(chain=st.sampled_from([(RING, 3), (STICKY, 0), (CYCLE, 2)]), m=integers(31, 300))
@example(chain=(RING, 0), m=30)
@example(chain=(ONE_WAY, 0), m=250)
@example(chain=(GLACIAL, 0), m=200)
def test_many_steps(answer, reference, chain, m):
    """Thirty steps or more are quick, and right for chains that are periodic or slow to mix."""
    assert_close(answer(*chain, m), reference(*chain, m))


# The time allowed lies midway, as a ratio, between the efficient methods and the usual slow one.
@part("m_step", share=0.5, flops=6e11)
def test_large_chain(answer, reference):
    """A chain with 800 states is followed for 8192 steps within seconds."""
    A = large(noisy_cycle, 800)
    assert_close(answer(A, 5, 8192), reference(A, 5, 8192))


test_complexity = choice("complexity")
