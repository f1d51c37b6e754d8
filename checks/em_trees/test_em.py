"""EM for a mixture of independent bits. A `case` is the tuple of a function's arguments."""

from itertools import product

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader import assert_close, choice, formula, large, part, text
from grader.strategies import integers, reals, seeded

from .mixtures import (
    all_bit_strings,
    contested,
    long_case,
    many_rows,
    models,
    nearly_certain_start,
    random_model,
    rows_and_certain_bits,
    rows_and_model,
    rows_and_start,
    rows_and_weights,
    separate_clusters,
    sized,
)

ROWS = np.array([[1, 0, 1], [0, 1, 1], [1, 1, 0]])
RARE_BITS = (ROWS, 0.3, np.array([1e-8, 0.4, 0.99999999]), np.array([3e-8, 0.7, 0.99999998]))
# One class is very rare, but bit 2 speaks just as strongly for it.
RARE_CLASSES = [
    (ROWS, 1e-8, np.array([0.8, 0.4, 0.9]), np.array([0.1, 0.7, 2e-8])),
    (ROWS, 0.99999999, np.array([0.1, 0.7, 2e-8]), np.array([0.8, 0.4, 0.9])),
]
MANY_ROWS = (large(many_rows, 1200), 0.3, np.array([0.2, 0.6, 0.9]), np.array([0.7, 0.1, 0.4]))
LONG_ROWS = [long_case("X", 0.3, "unlike", 1), long_case("X", 0.8, "alike", 2)]
LONG_WITH_CERTAIN_BITS = long_case("X", 0.4, "certain", 3)
LONG_RESTS = [
    long_case(f"rest of row {row}", 0.4, kind, seed)
    for kind in ("unlike", "alike")
    for seed in (4, 5)
    for row in (0, 1)
]

CONDITIONALS = {"alpha": "unit", "c1": "unit", "c2": "unit"}
EXAMPLE = {
    "alpha": "unit",
    "n": "integer [1, oo)",
    "p": "unit 0..n",
    "q": "unit 0..n",
    "x": "binary 0..n",
}
WEIGHTS = {"m": "integer [1, oo)", "f": "unit m"}


# (a) The probability of an example

test_total_probability = formula("total_probability", CONDITIONALS)
test_point_probability = formula("point_probability", EXAMPLE)


@part("log_likelihood", cases=8)
@given(model=models(3))
def test_probabilities_add_up(answer, model):
    """The probabilities of all possible examples add up to 1."""
    logs = [answer(x[np.newaxis], *model) for x in all_bit_strings(len(model[1]))]
    assert_close(np.exp(logs).sum(), 1.0, rtol=1e-5, what="the sum of exp(result) over all rows")


@part("log_likelihood", cases=25)
@given(case=sized(rows_and_model))
@example(case=RARE_BITS)
@example(case=RARE_CLASSES[0])
@example(case=RARE_CLASSES[1])
@example(case=MANY_ROWS)
def test_log_likelihood(answer, reference, case):
    """The log-likelihood is right for any data and parameters."""
    assert_close(answer(*case), reference(*case))


@part("log_likelihood", cases=30)
@given(case=sized(rows_and_certain_bits))
def test_log_likelihood_with_certain_bits(answer, reference, case):
    """The log-likelihood is right when entries of p and q are exactly 0 or 1."""
    assert_close(answer(*case), reference(*case))


@part("log_likelihood")
@given(case=st.sampled_from([*LONG_ROWS, LONG_WITH_CERTAIN_BITS]))
def test_log_likelihood_of_long_rows(answer, reference, case):
    """The log-likelihood is right for examples of 3000 bits."""
    assert_close(answer(*case), reference(*case))


# (b) The E step

test_posterior_one = formula("posterior_one", CONDITIONALS)


@part("responsibilities", cases=8)
@given(case=sized(rows_and_model))
def test_rows_add_up(answer, case):
    """Each example's two probabilities add up to 1."""
    sums = answer(*case).sum(axis=1)
    assert_close(sums, np.ones(len(sums)), rtol=2e-6, what="the row sums")


@part("responsibilities", cases=25)
@given(case=sized(rows_and_model))
@example(case=RARE_BITS)
@example(case=RARE_CLASSES[0])
@example(case=RARE_CLASSES[1])
def test_responsibilities(answer, reference, case):
    """The probabilities of the two classes are right for any data and parameters."""
    assert_close(answer(*case), reference(*case))


@part("responsibilities", cases=30)
@given(case=sized(rows_and_certain_bits))
def test_responsibilities_with_certain_bits(answer, reference, case):
    """The probabilities are right when entries of p and q are exactly 0 or 1."""
    assert_close(answer(*case), reference(*case))


@part("responsibilities")
@given(case=st.sampled_from([*LONG_ROWS, LONG_WITH_CERTAIN_BITS]))
def test_responsibilities_of_long_rows(answer, reference, case):
    """The probabilities are right for examples of 3000 bits."""
    assert_close(answer(*case), reference(*case))


# (c) The expected log-likelihood

test_expected_ll_term = formula("expected_ll_term", {"f": "unit", **EXAMPLE})


def weighted(rng, m, bits):
    return *rows_and_weights(rng, m, bits), *random_model(rng, bits)


def labelled(rng, m, bits):
    return rng.integers(0, 2, (m, bits)), rng.integers(0, 2, m) * 1.0, *random_model(rng, bits)


@part("expected_ll", cases=25)
@given(case=sized(weighted))
@example(case=(ROWS, np.array([0.2, 0.9, 0.6]), *RARE_BITS[1:]))
@example(case=(ROWS, np.array([0.2, 0.9, 0.6]), *RARE_CLASSES[0][1:]))
def test_expected_ll(answer, reference, case):
    """The expectation is right for any data, weights and parameters."""
    assert_close(answer(*case), reference(*case))


@part("expected_ll", cases=12)
@given(case=sized(labelled))
def test_expected_ll_with_known_classes(answer, reference, case):
    """The expectation is right when weights are exactly 0 or 1."""
    assert_close(answer(*case), reference(*case))


@part("expected_ll")
@given(case=st.sampled_from(LONG_ROWS))
def test_expected_ll_of_long_rows(answer, reference, case):
    """The expectation is right for examples of 3000 bits."""
    X, *model = case
    f1 = np.array([0.9, 0.25, 0.0, 1.0])
    assert_close(answer(X, f1, *model), reference(X, f1, *model))


# (d) The M step

test_alpha_update = formula("alpha_update", WEIGHTS)
test_p_update = formula("p_update", {**WEIGHTS, "x": "binary m"})
test_q_update = formula("q_update", {**WEIGHTS, "x": "binary m"})


def assert_same_model(got, expected):
    for name, value, right_value in zip(["alpha", "p", "q"], got, expected):
        assert_close(value, right_value, what=f"`{name}`")


@part("m_step", cases=30)
@given(case=sized(rows_and_weights))
@example(case=(ROWS, np.array([1.0, 0.0, 1.0])))
@example(case=(ROWS, np.array([0.0, 0.0, 0.4])))
@example(case=(ROWS, np.array([1.0, 0.3, 1.0])))
@example(case=(ROWS, np.array([1e-7, 5e-7, 3e-7])))
@example(case=(ROWS, np.array([0.9999999, 0.9999995, 0.9999997])))
def test_m_step(answer, reference, case):
    """The parameters maximise the expected log-likelihood, with no smoothing or clipping."""
    assert_same_model(answer(*case), reference(*case))


@part("m_step")
def test_bit_that_is_never_set(answer):
    """A bit that is 0 in every example gets the probability 0, with no clipping."""
    _, p, q = answer(np.array([[1, 0], [0, 0]]), np.array([0.75, 0.5]))
    # The usual tolerance would hide a clip at 1e-10. This one leaves room for rounding alone.
    assert_close(p[1], 0.0, atol=5e-15, what="`p[1]`")
    assert_close(q[1], 0.0, atol=5e-15, what="`q[1]`")


# (e) The whole algorithm

test_explanation = text("explanation")

starts = sized(rows_and_start, rows=(6, 12), bits=(3, 5))
SMALL_START = (ROWS, 0.4, np.array([0.7, 0.2, 0.6]), np.array([0.3, 0.8, 0.5]))


def finite_run(answer, case):
    result = answer(*case)
    assert len(result) == 4, "The result should be the tuple (alpha, p, q, history)."
    assert np.isfinite(np.hstack(result)).all(), (
        "The result holds NaN or an infinity. See what your code does once an entry of p or q is "
        "exactly 0 or 1, or by rounding just over 1."
    )
    return result


def assert_same_run(answer, reference, *case):
    if not reference.is_clear_run(*case):  # Rounding could change it, or a class dies out.
        return
    (*model, history), (*right_model, right_history) = finite_run(answer, case), reference(*case)
    assert len(history) == len(right_history), (
        f"`history` has length {len(history)}, but should have length {len(right_history)}."
    )
    assert_close(history, right_history, what="`history`")
    assert_same_model(model, right_model)


@part("run_em", cases=5, any_length=True)
@given(start=starts)
def test_likelihood_never_falls(answer, reference, start):
    """No iteration lowers the log-likelihood."""
    case = *start, 1e-3, 6
    if reference.is_clear_run(*case):
        history = finite_run(answer, case)[3]
        for step, (before, after) in enumerate(zip(history, history[1:]), 1):
            assert after >= before - 1e-5 * abs(before), (
                f"In iteration {step}, `history` falls from {before:.6g} to {after:.6g}."
            )


@part("run_em", cases=8, any_length=True)
@given(start=starts, max_iter=integers(1, 5))
@example(start=SMALL_START, max_iter=0)
@example(start=(ROWS, 0.3, np.array([0.4, 0.7, 2e-7]), np.array([0.8, 0.1, 0.6])), max_iter=0)
@example(start=SMALL_START, max_iter=1)
@example(start=SMALL_START, max_iter=2)
def test_fixed_number_of_iterations(answer, reference, start, max_iter):
    """While the gains stay above `tol`, EM runs for exactly `max_iter` iterations."""
    assert_same_run(answer, reference, *start, 1e-6, max_iter)


@part("run_em", cases=14, any_length=True)
@given(start=starts, tol=reals(0.005, 0.2))
@example(start=SMALL_START, tol=50.0)
@example(start=(np.array([[1, 0]]), 0.3, np.array([0.6, 0.2]), np.array([0.4, 0.7])), tol=0.01)
def test_stopping(answer, reference, start, tol):
    """EM stops after the first iteration that gains less than `tol`, and keeps its result."""
    assert_same_run(answer, reference, *start, tol, 200)


@part("run_em", any_length=True)
def test_slow_climb(answer, reference):
    """With `tol` = 0, EM goes on while it gains anything, up to `max_iter` iterations."""
    X = np.array([[1, 0, 0], [0, 0, 0], [0, 1, 0], [1, 0, 0], [1, 1, 1], [1, 1, 0]])
    p, q = np.array([0.1, 0.6, 0.9]), np.array([0.8, 0.5, 0.7])
    assert_same_run(answer, reference, X, 0.4, p, q, 0.0, 110)
    # Next to a saddle point, the gains start tiny and grow.
    X, p = np.array([[1, 1, 1], [1, 1, 0], [0, 0, 1], [0, 0, 0]]), np.array([0.50001, 0.5, 0.5])
    assert_same_run(answer, reference, X, 0.5, p, 1 - p, 0.0, 3)


@part("run_em", cases=2, any_length=True)
@given(start=starts)
def test_equal_classes_stay_equal(answer, reference, start):
    """From a start with p equal to q, the two classes never part."""
    X, alpha, p, _ = start
    assert_same_run(answer, reference, X, alpha, p, p, 1e-3, 20)


@part("run_em", cases=8, any_length=True)
@given(start=sized(separate_clusters, rows=(6, 12), bits=(5, 7)))
def test_parameters_that_reach_the_ends(answer, reference, start):
    """EM carries on correctly when entries of p and q reach 0 or 1."""
    assert_same_run(answer, reference, *start, 1e-4, 10)


@part("run_em", cases=12, any_length=True)
@given(start=sized(nearly_certain_start, rows=(10, 16), bits=(3, 4)))
def test_parameters_within_rounding_of_one(answer, reference, start):
    """EM carries on correctly when entries of p and q come within rounding of 1."""
    assert_same_run(answer, reference, *start, 1e-5, 8)


# (f) Predicting bit 0


def rest_and_model(rng, _, bits):
    return rng.integers(0, 2, bits - 1), *random_model(rng, bits)


def rest_and_contested_model(rng, _, bits):
    return rng.integers(0, 2, bits - 1), *contested(rng, bits)


def one_other_bit(bit, alpha, p, q):
    return np.array([bit]), alpha, np.array(p), np.array(q)


@part("prob_x0", cases=30)
@given(case=sized(rest_and_model))
@example(case=(np.array([1, 0]), *RARE_BITS[1:]))
@example(case=(np.array([0, 1]), *RARE_CLASSES[0][1:]))
@example(case=(np.array([0, 1]), *RARE_CLASSES[1][1:]))
def test_prob_x0(answer, reference, case):
    """The probability of bit 0 is right for any other bits and any parameters."""
    assert_close(answer(*case), reference(*case))


@part("prob_x0")
@given(case=st.sampled_from(LONG_RESTS))
def test_prob_x0_of_long_rows(answer, reference, case):
    """The probability of bit 0 is right for examples of 3000 bits."""
    assert_close(answer(*case), reference(*case))


def assert_same_prediction(answer, reference, case):
    if abs(reference.prob_x0(*case) - 0.5) > 1e-5:  # Nearer a tie, rounding could decide.
        assert_close(answer(*case), reference(*case), what="the prediction")


@part("predict_x0", cases=30)
@given(case=sized(rest_and_model))
@example(case=one_other_bit(1, 0.6, [0.5, 0.8], [0.7, 0.1]))
@example(case=one_other_bit(0, 0.6, [0.9, 0.8], [0.5, 0.1]))
@example(case=one_other_bit(1, 0.5, [0.95, 0.4], [0.4, 0.6]))
@example(case=one_other_bit(1, 0.5, [0.6, 0.6], [0.05, 0.4]))
def test_prediction(answer, reference, case):
    """The prediction is the more probable value of bit 0."""
    assert_same_prediction(answer, reference, case)


# (alpha, p, q) near the ends of their ranges, or with p[0] or q[0] near 1/2.
LOPSIDED = [
    (1e-8, [0.8, 0.9], [0.1, 1e-9]),
    (1e-8, [0.8, 0.9], [0.1, 1e-7]),
    (0.99999999, [0.1, 1e-7], [0.8, 0.9]),
    (0.5, [0.5001, 0.9], [0.1, 0.002]),
    (0.5, [0.9, 0.002], [0.4999, 0.9]),
    (0.3, [0.5002, 0.8], [0.4999, 0.1]),
]


@part("predict_x0")
def test_lopsided_predictions(answer, reference):
    """The prediction is right when a class or a bit is very rare, or barely favours a value."""
    for bit, model in product([0, 1], LOPSIDED):
        assert_same_prediction(answer, reference, one_other_bit(bit, *model))


@part("predict_x0", cases=25)
@given(case=sized(rest_and_contested_model))
@example(case=long_case("rest of row 0", 0.5, "alike", 6))
def test_close_predictions(answer, reference, case):
    """The prediction is right when one value of bit 0 is only a little more probable."""
    rest, _, p, q = case
    for alpha in reference.close_calls(rest, p, q):
        assert_same_prediction(answer, reference, (rest, alpha, p, q))


@part("predict_x0")
def test_tie(answer):
    """An exact tie gives 0."""
    # On these numbers the usual orders of arithmetic do not round the tie up.
    for case in [
        one_other_bit(0, 0.25, [0.5, 0.25], [0.5, 0.75]),
        one_other_bit(1, 0.75, [0.5, 0.875], [0.5, 0.5]),
    ]:
        assert_close(answer(*case), 0, what="the prediction")


@part("predict_x0")
@given(case=st.sampled_from(LONG_RESTS))
def test_prediction_of_long_rows(answer, reference, case):
    """The prediction is right for examples of 3000 bits."""
    assert_same_prediction(answer, reference, case)


# (g) The decision surface

test_weight = formula("weight", {"p": "unit", "q": "unit"})


def assert_rule_predicts(answer, reference, model):
    w, b = answer(*model)
    assert np.isfinite(w).all() and np.isfinite(b), "`w` and `b` should be finite."
    rests = all_bit_strings(len(w))
    scores, due = rests @ w + b, reference.all_predictions(*model)  # -1 where rounding decides
    for row in np.flatnonzero((due != -1) & ((scores > 0) != due)):
        raise AssertionError(
            f"For rest = {rests[row].tolist()}, w @ rest + b is {scores[row]:.6g}, "
            f"but bit 0 should be predicted to be {due[row]}."
        )


def with_first_bit(rng, p0, q0):
    alpha, p, q = random_model(rng, rng.integers(2, 6))
    return alpha, np.array([p0, *p[1:]]), np.array([q0, *q[1:]])


def with_telling_bits(p0, q0):
    return 0.4, np.array([p0, *[1e-7, 0.9999999] * 3]), np.array([q0, *[0.9999998, 2e-7] * 3])


FIRST_BITS = [(p0, q0) for p0 in (0.2, 0.5, 0.9) for q0 in (0.2, 0.45, 0.5, 0.55, 0.9)]


@part("linear_rule", cases=25)
@given(model=seeded(lambda rng: contested(rng, rng.integers(2, 9))))
@example(model=(0.3, np.array([0.8, 0.6, 0.9]), np.array([0.1, 0.6, 0.2])))
def test_rule_when_the_classes_disagree(answer, reference, model):
    """The rule predicts bit 0 for every `rest`, when the classes favour different values of it."""
    assert_rule_predicts(answer, reference, model)


@part("linear_rule", cases=12)
@given(case=sized(rest_and_contested_model))
def test_rule_near_the_surface(answer, reference, case):
    """The rule predicts bit 0 even for a `rest` that lies close to the decision surface."""
    rest, _, p, q = case
    for alpha in reference.close_calls(rest, p, q):
        assert_rule_predicts(answer, reference, (alpha, p, q))


@part("linear_rule")
def test_lopsided_rules(answer, reference):
    """The rule predicts bit 0 when a class or a bit is very rare, or barely favours a value."""
    for alpha, p, q in LOPSIDED:
        assert_rule_predicts(answer, reference, (alpha, np.array(p), np.array(q)))


@part("linear_rule", cases=2)
@given(family=seeded(lambda rng: [with_first_bit(rng, *first) for first in FIRST_BITS]))
@example(family=[with_telling_bits(*first) for first in FIRST_BITS])
def test_rule_for_any_first_bit(answer, reference, family):
    """The rule predicts bit 0 for every `rest`, whatever p[0] and q[0] are."""
    for model in family:
        assert_rule_predicts(answer, reference, model)


test_same_side = choice("same_side")
