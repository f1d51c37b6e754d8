"""Other answers to `em`, and the oracles that its checks use."""

import math
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from numpy import ndarray as Array

from grader import equivalent, right, wrong

from .. import em

Model = tuple[Any, Any, Any]
Run = tuple[Any, Any, Any, Any]

UNDERFLOW = (
    "A product of thousands of probabilities rounds to 0. Stay with logarithms throughout, and "
    "think about how to add two numbers of which you know only the logarithms."
)
ZERO_LOG_ZERO = (
    "In floating point 0 * log(0) is NaN, though a factor that does not occur should add nothing. "
    "Take the logarithm only of the factor that each bit really selects."
)
CLIPPED = (
    "Moving p and q away from 0 and 1 changes the model: it makes rare or impossible bits likelier "
    "than they are. A logarithm of -inf can be carried along without harm."
)
CLIPPED_PRIOR = "A class may be very rare. Use alpha as it is given: it is never 0 or 1."
FROM_BIT_ONE = "An example has n+1 bits. Check where your index starts."
NO_PRIOR = "The two classes are not equally common. Where does alpha come in?"


def _given(X: Array, p: Array) -> Array:
    return np.where(X == 1, p, 1 - p).prod(axis=-1)


def _log_given(X: Array, p: Array) -> Array:
    return X @ np.log(p) + (1 - X) @ np.log(1 - p)


def _log_joint_by_loop(x: Array, prior: float, p: Array) -> float:
    factors = [prior] + [chance if bit else 1 - chance for bit, chance in zip(x, p)]
    return math.fsum(map(math.log, factors)) if min(factors) > 0 else -math.inf


def _decimal_joint(x: Array, alpha: float, p: Array, q: Array) -> tuple[Decimal, Decimal]:
    """Pr(x, Z=1) and Pr(x, Z=2) as plain products, in numbers that do not underflow."""
    one, two = Decimal(alpha), 1 - Decimal(alpha)
    for bit, p_i, q_i in zip(x.tolist(), p.tolist(), q.tolist()):
        one *= Decimal(p_i if bit else 1 - p_i)
        two *= Decimal(q_i if bit else 1 - q_i)
    return one, two


def _clipped(p: Array, margin: float = 1e-12) -> Array:
    return np.clip(p, margin, 1 - margin)


# Oracles


def is_clear_run(X: Array, alpha: float, p: Array, q: Array, tol: float, max_iter: int) -> bool:
    """Whether both classes live on, no gain is near `tol`, and rounding is not magnified."""
    exact = em.run_em(X, alpha, p, q, tol, max_iter)
    nudged = _run(X, (alpha, p, q), tol, max_iter, m_step=partial(clipped_m_step, margin=1e-13))
    return bool(
        0.01 < exact[0] < 0.99
        and (abs(np.diff(exact[3]) - tol) > (5e-7 if tol else 1e-10)).all()
        and len(nudged[3]) == len(exact[3])
        and np.allclose(np.hstack(nudged), np.hstack(exact), rtol=1e-9, atol=1e-11)
    )


def all_predictions(alpha: float, p: Array, q: Array) -> Array:
    """The prediction for every `rest` in counting order, and -1 where rounding could decide it."""
    X = np.array(list(product([0, 1], repeat=len(p))))
    zero, one = (alpha * _given(X, p) + (1 - alpha) * _given(X, q)).reshape(2, -1)
    if p[0] == q[0] == 0.5:
        return np.zeros(len(one), dtype=int)
    return np.where(np.isclose(one, zero, rtol=1e-5, atol=0), -1, one > zero)


def close_calls(rest: Array, p: Array, q: Array) -> list[float]:
    """Two values of alpha, just either side of the one at which the prediction changes."""
    one, two = em._log_joint(rest, 0.5, p[1:], q[1:])
    log_odds = math.log((0.5 - q[0]) / (p[0] - 0.5)) - (one - two)
    if abs(log_odds) > 5:
        return []
    return [round(1 / (1 + math.exp(shift - log_odds)), 6) for shift in (-0.003, 0.003)]


# (a) The probability of an example

right("total_probability", "c2 + alpha (c1 - c2)")
wrong("total_probability", "c1 + c2", NO_PRIOR)
wrong("total_probability", "(c1 + c2)/2", NO_PRIOR)
wrong("total_probability", "(1 - alpha)*c1 + alpha*c2", "Which class has probability alpha?")
wrong(
    "total_probability",
    "alpha*c1*(1 - alpha)*c2",
    "An example comes from one class or the other. How do such probabilities combine?",
)

right(
    "point_probability",
    "alpha*Product(x[k]*p[k] + (1-x[k])*(1-p[k]), (k, 0, n))"
    " + (1-alpha)*Product(1 - Abs(x[k] - q[k]), (k, 0, n))",
)
right(
    "point_probability",
    "alpha*exp(Sum(x[i]*log(p[i]/(1-p[i])) + log(1-p[i]), (i, 0, n)))"
    " + (1-alpha)*Product(q[i-1]^x[i-1], (i, 1, n+1))*Product((1-q[i])^(1-x[i]), (i, 0, n))",
)
wrong(
    "point_probability",
    "Product(alpha*p[i]**x[i]*(1-p[i])**(1-x[i])"
    " + (1-alpha)*q[i]**x[i]*(1-q[i])**(1-x[i]), (i, 0, n))",
    "This draws a new Z for every bit. All the bits of an example share one Z.",
)
wrong(
    "point_probability",
    "alpha*Product(p[i]**x[i], (i, 0, n)) + (1-alpha)*Product(q[i]**x[i], (i, 0, n))",
    "A bit that is 0 has a probability too.",
)
wrong("point_probability", em.point_probability.replace("(i, 0,", "(i, 1,"), FROM_BIT_ONE)


@right("log_likelihood")
def in_decimals(X: Array, alpha: float, p: Array, q: Array) -> Decimal:
    return math.prod(
        (one + two for one, two in (_decimal_joint(x, alpha, p, q) for x in X)), start=Decimal(1)
    ).ln()


@right("log_likelihood")
def shifted_by_the_larger(X: Array, alpha: float, p: Array, q: Array) -> float:
    total = 0.0
    for x in X:
        low, high = sorted([_log_joint_by_loop(x, alpha, p), _log_joint_by_loop(x, 1 - alpha, q)])
        total += high + math.log1p(math.exp(low - high))
    return total


@wrong("log_likelihood", hint=UNDERFLOW)
def log_of_products(X: Array, alpha: float, p: Array, q: Array) -> float:
    return np.log(alpha * _given(X, p) + (1 - alpha) * _given(X, q)).sum()


@wrong("log_likelihood", hint=ZERO_LOG_ZERO)
def bits_times_logs(X: Array, alpha: float, p: Array, q: Array) -> float:
    one, two = np.log(alpha) + _log_given(X, p), np.log(1 - alpha) + _log_given(X, q)
    return np.logaddexp(one, two).sum()


@wrong("log_likelihood", hint=CLIPPED)
def clipped_likelihood(X: Array, alpha: float, p: Array, q: Array) -> float:
    return em.log_likelihood(X, alpha, _clipped(p), _clipped(q))


@wrong("log_likelihood", hint=CLIPPED_PRIOR)
def clipped_prior(X: Array, alpha: float, p: Array, q: Array) -> float:
    return em.log_likelihood(X, np.clip(alpha, 1e-6, 1 - 1e-6), p, q)


@wrong("log_likelihood")
def mean_over_rows(X: Array, alpha: float, p: Array, q: Array) -> float:
    """This is the average over the examples. The question asks for their sum."""
    return em.log_likelihood(X, alpha, p, q) / len(X)


@wrong("log_likelihood")
def mixture_of_logs(X: Array, alpha: float, p: Array, q: Array) -> float:
    """The logarithm of a weighted sum is not the weighted sum of the logarithms."""
    return (alpha * em._log_given_class(X, p) + (1 - alpha) * em._log_given_class(X, q)).sum()


# (b) The E step

right("posterior_one", "1/(1 + (1/alpha - 1)*c2/c1)")
wrong("posterior_one", "c1/(c1 + c2)", NO_PRIOR)
wrong("posterior_one", "alpha*c1", "This is Pr(Z=1 and x). You are asked to condition on x.")
wrong("posterior_one", "alpha*c1/(c1 + c2)", "Your denominator is not Pr(x). Look back at (a).")


@right("responsibilities")
def by_decimal_products(X: Array, alpha: float, p: Array, q: Array) -> list[list[Decimal]]:
    joints = (_decimal_joint(x, alpha, p, q) for x in X)
    return [[one / (one + two), two / (one + two)] for one, two in joints]


@right("responsibilities")
def from_the_log_odds(X: Array, alpha: float, p: Array, q: Array) -> list[list[float]]:
    odds = [_log_joint_by_loop(x, alpha, p) - _log_joint_by_loop(x, 1 - alpha, q) for x in X]
    return [[0.5 + lean, 0.5 - lean] for lean in (math.tanh(t / 2) / 2 for t in odds)]


@wrong("responsibilities", hint=UNDERFLOW)
def ratio_of_products(X: Array, alpha: float, p: Array, q: Array) -> Array:
    joint = np.column_stack([alpha * _given(X, p), (1 - alpha) * _given(X, q)])
    return joint / joint.sum(axis=1, keepdims=True)


@wrong("responsibilities", hint=NO_PRIOR)
def even_prior(X: Array, alpha: float, p: Array, q: Array) -> Array:
    return em.responsibilities(X, 0.5, p, q)


@wrong("responsibilities", hint=ZERO_LOG_ZERO)
def posterior_from_bits_times_logs(X: Array, alpha: float, p: Array, q: Array) -> Array:
    joint = np.column_stack([_log_given(X, p), _log_given(X, q)]) + np.log([alpha, 1 - alpha])
    return np.exp(joint - np.logaddexp.reduce(joint, axis=1, keepdims=True))


@wrong("responsibilities", hint=CLIPPED)
def clipped_posterior(X: Array, alpha: float, p: Array, q: Array) -> Array:
    return em.responsibilities(X, alpha, _clipped(p), _clipped(q))


@wrong("responsibilities")
def odds_that_overflow(X: Array, alpha: float, p: Array, q: Array) -> Array:
    """The odds of a class can be infinite, or too large for a float, and inf/inf is NaN."""
    odds = np.exp(np.subtract(*em._log_joint(X, alpha, p, q)))
    return np.column_stack([odds / (1 + odds), 1 / (1 + odds)])


@wrong("responsibilities")
def swapped_columns(X: Array, alpha: float, p: Array, q: Array) -> Array:
    """Check the order of the columns: Z takes the values 1 and 2, and Z = 1 comes first."""
    return em.responsibilities(X, alpha, p, q)[:, ::-1]


@wrong("responsibilities")
def one_shift_for_all_rows(X: Array, alpha: float, p: Array, q: Array) -> Array:
    """Long examples differ hugely in probability, so no single shift suits all the rows."""
    logs = np.column_stack(em._log_joint(X, alpha, p, q))
    joint = np.exp(logs - logs.max())
    return joint / joint.sum(axis=1, keepdims=True)


# (c) The expected log-likelihood

NO_CLASS_TERM = "The classes are part of the complete data, so their probability counts too."
LOG_GIVEN = "Sum(x[i]*log({0}[i]) + (1-x[i])*log(1-{0}[i]), (i, 0, n))"

right(
    "expected_ll_term",
    "f*log(alpha*Product(p[i]^x[i]*(1-p[i])^(1-x[i]), (i, 0, n)))"
    " + (1-f)*log((1-alpha)*Product(q[i]^x[i]*(1-q[i])^(1-x[i]), (i, 0, n)))",
)
right(
    "expected_ll_term",
    "log(1-alpha) + f*log(alpha/(1-alpha)) + Sum(f*log(x[k]*p[k] + (1-x[k])*(1-p[k]))"
    " + (1-f)*log(x[k]*q[k] + (1-x[k])*(1-q[k])), (k, 0, n))",
)
wrong(
    "expected_ll_term",
    f"f*{LOG_GIVEN.format('p')} + (1-f)*{LOG_GIVEN.format('q')}",
    NO_CLASS_TERM,
)
wrong(
    "expected_ll_term",
    f"{em.expected_ll_term} - f*log(f) - (1-f)*log(1-f)",
    "This includes the entropy of the weights, which is no part of log Pr(x, Z).",
)
wrong("expected_ll_term", em.expected_ll_term.replace("(i, 0,", "(i, 1,"), FROM_BIT_ONE)


@right("expected_ll")
def from_expected_counts(X: Array, f1: Array, alpha: float, p: Array, q: Array) -> float:
    total = 0.0
    for weights, prior, chances in [(f1, alpha, p), (1 - f1, 1 - alpha, q)]:
        size, ones = weights.sum(), X.T @ weights
        total += size * np.log(prior) + ones @ np.log(chances) + (size - ones) @ np.log1p(-chances)
    return total


@wrong("expected_ll", hint=NO_CLASS_TERM)
def without_the_classes(X: Array, f1: Array, alpha: float, p: Array, q: Array) -> float:
    return f1 @ _log_given(X, p) + (1 - f1) @ _log_given(X, q)


@wrong("expected_ll")
def with_new_weights(X: Array, f1: Array, alpha: float, p: Array, q: Array) -> float:
    """The weights are given, from the old parameters. Do not work them out from the new ones."""
    return em.expected_ll(X, em.responsibilities(X, alpha, p, q)[:, 0], alpha, p, q)


@wrong("expected_ll")
def with_entropy(X: Array, f1: Array, alpha: float, p: Array, q: Array) -> float:
    """This is the lower bound on the log-likelihood. It has a term that you are to leave out."""
    entropy = -sum(f * math.log(f) for f in [*f1, *(1 - f1)] if f > 0)
    return em.expected_ll(X, f1, alpha, p, q) + entropy


@wrong("expected_ll")
def logs_taken_last(X: Array, f1: Array, alpha: float, p: Array, q: Array) -> float:
    """A product of thousands of probabilities rounds to 0 before its logarithm is taken."""
    return f1 @ np.log(alpha * _given(X, p)) + (1 - f1) @ np.log((1 - alpha) * _given(X, q))


equivalent("expected_ll", "f1 @ one", "one @ f1", "A dot product of two vectors is symmetric.")
equivalent("expected_ll", "(1 - f1) @ two", "two @ (1 - f1)", "So is this dot product.")


# (d) The M step

ALL_EXAMPLES = "You divide by the number of all examples. How much of them belongs to this class?"
UNWEIGHTED = "Every example counts equally here, though some are likelier to be of this class."

right("alpha_update", "1 - Sum((1 - f[k])/m, (k, 1, m))")
wrong("alpha_update", "Sum(f[j], (j, 1, m))", "This is an expected count. Can alpha exceed 1?")
wrong("alpha_update", "Sum(1 - f[j], (j, 1, m))/m", "Which class has probability alpha?")
wrong(
    "alpha_update",
    "Sum(f[j], (j, 1, m))/Sum(1 - f[j], (j, 1, m))",
    "These are the odds of Z = 1, not its probability.",
)

right("p_update", "1 - Sum(f[j]*(1 - x[j])/Sum(f[k], (k, 1, m)), (j, 1, m))")
wrong("p_update", "Sum(f[j]*x[j], (j, 1, m))/m", ALL_EXAMPLES)
wrong("p_update", "Sum(x[j], (j, 1, m))/m", UNWEIGHTED)

right("q_update", "(Sum(x[j], (j, 1, m)) - Sum(f[j] x[j], (j, 1, m)))/(m - Sum(f[j], (j, 1, m)))")
wrong("q_update", "Sum((1 - f[j])*x[j], (j, 1, m))/m", ALL_EXAMPLES)
wrong(
    "q_update",
    "Sum((1 - f[j])*(1 - x[j]), (j, 1, m))/Sum(1 - f[j], (j, 1, m))",
    "Like p, q is the probability that the bit is 1. Only the class differs.",
)
wrong(
    "q_update",
    "Sum((1 - f[j])*x[j], (j, 1, m))/Sum(f[j], (j, 1, m))",
    "Your numerator and your denominator count different classes.",
)


@right("m_step")
def in_exact_fractions(X: Array, f1: Array) -> Model:
    weights, columns = [Fraction(f) for f in f1], X.T.tolist()
    size = sum(weights)
    ones = [sum(f for f, bit in zip(weights, column) if bit) for column in columns]
    q = [(sum(column) - count) / (len(X) - size) for column, count in zip(columns, ones)]
    return size / len(X), [count / size for count in ones], q


@right("m_step")
def as_averages(X: Array, f1: Array) -> Model:
    return np.mean(f1), np.average(X, 0, f1), np.average(X, 0, 1 - f1)


@wrong("m_step", hint=ALL_EXAMPLES)
def divided_by_m(X: Array, f1: Array) -> Model:
    return f1.mean(), f1 @ X / len(X), (1 - f1) @ X / len(X)


@wrong("m_step")
def smoothed(X: Array, f1: Array) -> Model:
    """Added counts belong to a prior. The plain maximum has none, and may be exactly 0 or 1."""
    return f1.mean(), (f1 @ X + 1) / (f1.sum() + 2), ((1 - f1) @ X + 1) / ((1 - f1).sum() + 2)


@wrong("m_step")
def clipped_m_step(X: Array, f1: Array, margin: float = 1e-6) -> Model:
    """Do not keep p and q away from 0 and 1: the maximum may lie exactly there."""
    alpha, p, q = em.m_step(X, f1)
    return alpha, _clipped(p, margin), _clipped(q, margin)


@wrong("m_step")
def barely_clipped(X: Array, f1: Array) -> Model:
    """Even a tiny margin is a clip. Deal with 0 and 1 where you take logarithms, not here."""
    return clipped_m_step(X, f1, margin=1e-12)


equivalent("m_step", "1 - f1", "f1 - 1", "The sign of the weights cancels in each share.")


# (e) The whole algorithm


def _run(
    X: Array,
    model: Model,
    tol: float,
    max_iter: int,
    e_step: Callable[..., Array] = em.responsibilities,
    m_step: Callable[[Array, Array], Model] = em.m_step,
    likelihood: Callable[..., float] = em.log_likelihood,
    gain: Callable[[float, float], float] = lambda before, after: after - before,
) -> Run:
    """EM with any of its pieces replaced."""
    history = [likelihood(X, *model)]
    while len(history) <= max_iter and not (history[1:] and gain(*history[-2:]) < tol):
        model = m_step(X, e_step(X, *model)[:, 0])
        history.append(likelihood(X, *model))
    return *model, history


@right("run_em")
def with_plain_products(
    X: Array, alpha: float, p: Array, q: Array, tol: float, max_iter: int
) -> Run:
    history: list[float] = []
    while True:
        joint = np.array([alpha * _given(X, p), (1 - alpha) * _given(X, q)])
        history.append(np.log(joint.sum(axis=0)).sum())
        if len(history) > max_iter or (history[1:] and abs(history[-1] - history[-2]) < tol):
            return alpha, list(p), list(q), np.array(history)
        weights = joint / joint.sum(axis=0)
        alpha = weights[0].mean()
        p, q = np.minimum(weights @ X / weights.sum(axis=1, keepdims=True), 1)


@right("run_em")
def clipped_within_the_tolerance(
    X: Array, alpha: float, p: Array, q: Array, tol: float, max_iter: int
) -> Run:
    return _run(X, (alpha, p, q), tol, max_iter, m_step=partial(clipped_m_step, margin=1e-12))


@wrong("run_em")
def no_first_entry(X: Array, alpha: float, p: Array, q: Array, tol: float, max_iter: int) -> Run:
    """`history` begins before the first iteration."""
    alpha, p, q, history = em.run_em(X, alpha, p, q, tol, max_iter)
    return alpha, p, q, history[1:]


@wrong("run_em")
def stale_result(X: Array, alpha: float, p: Array, q: Array, tol: float, max_iter: int) -> Run:
    """The iteration that gains too little still counts: return the parameters that it made."""
    history = em.run_em(X, alpha, p, q, tol, max_iter)[3]
    stalled = len(history) > 1 and history[-1] - history[-2] < tol
    return *em.run_em(X, alpha, p, q, tol, len(history) - 1 - stalled)[:3], history


@wrong("run_em")
def relative_gain(X: Array, alpha: float, p: Array, q: Array, tol: float, max_iter: int) -> Run:
    """`tol` bounds the gain itself, not the gain as a fraction of the log-likelihood."""
    return _run(X, (alpha, p, q), tol, max_iter, gain=lambda old, new: (new - old) / abs(old))


@wrong("run_em")
def own_tolerance(X: Array, alpha: float, p: Array, q: Array, tol: float, max_iter: int) -> Run:
    """Only `tol` decides which gain is too small. EM may creep for a while and then speed up."""
    return em.run_em(X, alpha, p, q, max(tol, 1e-7), max_iter)


@wrong("run_em")
def one_too_few(X: Array, alpha: float, p: Array, q: Array, tol: float, max_iter: int) -> Run:
    """`max_iter` counts iterations, not entries of `history`."""
    return em.run_em(X, alpha, p, q, tol, max_iter - 1)


@wrong("run_em")
def lost_at_the_ends(X: Array, alpha: float, p: Array, q: Array, tol: float, max_iter: int) -> Run:
    """An M step can give exactly 0 or 1. In floating point 0 * log(0) is NaN, so take the logarithm
    only of the factor that each bit really selects.
    """
    model = alpha, p, q
    return _run(X, model, tol, max_iter, posterior_from_bits_times_logs, likelihood=bits_times_logs)


@wrong("run_em")
def pushed_past_one(X: Array, alpha: float, p: Array, q: Array, tol: float, max_iter: int) -> Run:
    """The same numbers, added in two orders, can have a ratio of just over 1. Then 1 - p is
    negative, and its logarithm is NaN.
    """
    return _run(X, (alpha, p, q), tol, max_iter, m_step=as_averages)


equivalent(
    "run_em",
    "history[-2] < tol",
    "history[-2] <= tol",
    "They differ only when a gain equals tol to the last bit, which rounding decides.",
)


# (f) Predicting bit 0

LIKELIER_CLASS = (
    "You settle on one class and go by that alone. The other class is still possible, and has a "
    "say about bit 0 too."
)
MISALIGNED = "`rest[0]` is bit 1, so it does not belong with `p[0]` and `q[0]`."


def _posterior(rest: Array, alpha: float, p: Array, q: Array) -> Array:
    return em.responsibilities(rest[np.newaxis], alpha, p, q)[0]


def _log_completions(rest: Array, alpha: float, p: Array, q: Array) -> list[float]:
    return [shifted_by_the_larger(np.array([[bit, *rest]]), alpha, p, q) for bit in (0, 1)]


@right("prob_x0")
def from_both_completions(rest: Array, alpha: float, p: Array, q: Array) -> float:
    zero, one = _log_completions(rest, alpha, p, q)
    return 1 / (1 + math.exp(zero - one))


@wrong("prob_x0")
def ignoring_the_rest(rest: Array, alpha: float, p: Array, q: Array) -> float:
    """The bits are independent only given Z. The other bits tell you something about Z."""
    return alpha * p[0] + (1 - alpha) * q[0]


@wrong("prob_x0", hint=LIKELIER_CLASS)
def in_the_likelier_class(rest: Array, alpha: float, p: Array, q: Array) -> float:
    return [p[0], q[0]][_posterior(rest, alpha, p[1:], q[1:]).argmax()]


@wrong("prob_x0", hint=MISALIGNED)
def misaligned(rest: Array, alpha: float, p: Array, q: Array) -> float:
    return _posterior(rest, alpha, p[:-1], q[:-1]) @ [p[0], q[0]]


@wrong("prob_x0", hint=UNDERFLOW)
def from_plain_products(rest: Array, alpha: float, p: Array, q: Array) -> float:
    return ratio_of_products(rest[np.newaxis], alpha, p[1:], q[1:])[0] @ [p[0], q[0]]


@wrong("prob_x0")
def from_odds_that_overflow(rest: Array, alpha: float, p: Array, q: Array) -> float:
    """Thousands of bits can make the odds of a class too large for a float."""
    return odds_that_overflow(rest[np.newaxis], alpha, p[1:], q[1:])[0] @ [p[0], q[0]]


@right("predict_x0")
def likelier_completion(rest: Array, alpha: float, p: Array, q: Array) -> bool:
    zero, one = _log_completions(rest, alpha, p, q)
    return one > zero


@right("predict_x0")
def rounded_probability(rest: Array, alpha: float, p: Array, q: Array) -> int:
    return round(em.prob_x0(rest, alpha, p, q))


@wrong("predict_x0", hint=LIKELIER_CLASS)
def class_first(rest: Array, alpha: float, p: Array, q: Array) -> bool:
    return in_the_likelier_class(rest, alpha, p, q) > 0.5


@wrong("predict_x0")
def one_on_a_tie(rest: Array, alpha: float, p: Array, q: Array) -> bool:
    """Reread what the question asks for when both values are equally probable."""
    return em.prob_x0(rest, alpha, p, q) >= 0.5


@wrong("predict_x0", hint=LIKELIER_CLASS)
def likeliest_pair(rest: Array, alpha: float, p: Array, q: Array) -> bool:
    zero, one = (max(em._log_joint(np.append(bit, rest), alpha, p, q)) for bit in (0, 1))
    return bool(one > zero)


@wrong("predict_x0", hint=UNDERFLOW)
def comparing_products(rest: Array, alpha: float, p: Array, q: Array) -> bool:
    return from_plain_products(rest, alpha, p, q) > 0.5


@wrong("predict_x0", hint=CLIPPED_PRIOR)
def predicting_with_a_clipped_prior(rest: Array, alpha: float, p: Array, q: Array) -> int:
    return em.predict_x0(rest, np.clip(alpha, 1e-6, 1 - 1e-6), p, q)


@wrong("predict_x0", hint=NO_PRIOR)
def predicting_without_alpha(rest: Array, alpha: float, p: Array, q: Array) -> int:
    return em.predict_x0(rest, 0.5, p, q)


# (g) The decision surface

right("weight", "ln(1/q - 1) - ln(1/p - 1)")
wrong("weight", "log(p/q)", "A bit that is 0 is evidence too. What changes as it turns to 1?")
wrong("weight", "log(q*(1-p)/(p*(1-q)))", "Which class is in the numerator of the odds?")
wrong("weight", "p*(1-q)/(q*(1-p))", "This multiplies the odds. You are asked about the log-odds.")


def _log_odds(alpha: float, p: Array, q: Array) -> tuple[Array, float]:
    """The log-odds of Z = 1 as (w, b), read off at zero and at each unit vector."""
    corners = np.eye(len(p), dtype=int)[:, 1:]
    one, two = em._log_joint(corners, alpha, p[1:], q[1:])
    odds = one - two
    return odds[1:] - odds[0], odds[0]


@right("linear_rule")
def from_the_critical_posterior(alpha: float, p: Array, q: Array) -> tuple[list[float], float]:
    if max(p[0], q[0]) <= 0.5 or min(p[0], q[0]) >= 0.5:
        return [0] * (len(p) - 1), 1 if max(p[0], q[0]) > 0.5 else -1
    w, b = _log_odds(alpha, p, q)
    critical = (0.5 - q[0]) / (p[0] - q[0])
    scale = (p[0] - q[0]) / 1000
    return list(scale * w), scale * (b - math.log(critical / (1 - critical)))


@wrong("linear_rule", hint=LIKELIER_CLASS)
def boundary_between_the_classes(alpha: float, p: Array, q: Array) -> tuple[Array, float]:
    if (p[0] - 0.5) * (q[0] - 0.5) >= 0:
        return em.linear_rule(alpha, p, q)
    w, b = _log_odds(alpha, p, q)
    return (w, b) if p[0] > q[0] else (-w, -b)


@wrong("linear_rule", hint=NO_PRIOR)
def rule_without_alpha(alpha: float, p: Array, q: Array) -> tuple[Array, float]:
    return em.linear_rule(0.5, p, q)


@wrong("linear_rule")
def never_turned_round(alpha: float, p: Array, q: Array) -> tuple[Array, float]:
    """Somewhere you divide an inequality by a number that can be negative."""
    w, b = em.linear_rule(alpha, p, q)
    return (-w, -b) if p[0] < 0.5 < q[0] else (w, b)


@wrong("linear_rule", fails="test_rule_for_any_first_bit")
def always_a_threshold(alpha: float, p: Array, q: Array) -> tuple[Array, float]:
    """Your rule is right when p[0] and q[0] lie strictly on opposite sides of 1/2. Go back to the
    inequality that it came from, and see what that says in each of the other cases.
    """
    w, b = _log_odds(alpha, p, q)
    side = np.sign(p[0] - q[0])
    return side * w, side * (b - np.log((0.5 - q[0]) / (p[0] - 0.5)))


AVERAGE = "Write down the probability that bit 0 is 1, and ask what values it can take here."
wrong("same_side", "a", AVERAGE)
wrong("same_side", "b", AVERAGE)
wrong("same_side", "c", "Work out what you would predict if you knew Z, for each of its values.")
