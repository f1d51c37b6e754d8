r"""EM for a mixture of independent bits.

There are m examples, each made of n+1 bits numbered 0..n. To make an example, a hidden class Z is
drawn: it is 1 with probability `alpha`, and 2 otherwise. Then the bits are drawn, independently of
one another given Z. Bit i is 1 with probability `p[i]` if Z = 1, and `q[i]` if Z = 2. Only the bits
are seen. You will estimate these 2n+3 parameters by EM, and then use them to predict bit 0.

In the functions, `X` is an integer array of zeros and ones with one example in each row. Its shape
is `(m, n+1)`, with m >= 1 and n >= 1. `p` and `q` have shape `(n+1,)`, and 0 < `alpha` < 1. `f1`
has shape `(m,)` and holds each example's probability of Z = 1. Where a question says "long inputs",
an example may have up to 3000 bits, and its probability may be far too small for a float.

In the formulas every probability lies strictly between 0 and 1. Bits are indexed by i = 0..n and
examples by j = 1..m. All logarithms are natural.
"""

import numpy as np

# (2 points) Part (a). A formula for Pr(x), the probability of one example x.
#
# Variables: `alpha`, `c1` = Pr(x | Z=1) and `c2` = Pr(x | Z=2).
total_probability = ...

# (4 points) Part (a). A formula for Pr(x) in terms of the parameters.
#
# Variables: `alpha`, `n` >= 1, and for i = 0..n the parameters `p[i]` and `q[i]` and the example's
# bits `x[i]`, each 0 or 1.
point_probability = ...


def log_likelihood(X: np.ndarray, alpha: float, p: np.ndarray, q: np.ndarray) -> float:
    """(4 points) Part (a). The sum of log Pr(x) over the rows x of `X`.

    Long inputs must work. Entries of `p` and `q` may be exactly 0 or 1, though every row of `X`
    has a positive probability.
    """
    raise NotImplementedError


# (3 points) Part (b). A formula for Pr(Z=1 | x).
#
# Variables: `alpha`, `c1` = Pr(x | Z=1) and `c2` = Pr(x | Z=2).
posterior_one = ...


def responsibilities(X: np.ndarray, alpha: float, p: np.ndarray, q: np.ndarray) -> np.ndarray:
    """(7 points) Part (b), the E step. An array of shape `(m, 2)`, with a row for each example x.

    Column 0 holds Pr(Z=1 | x) and column 1 holds Pr(Z=2 | x). Long inputs must work. Entries of `p`
    and `q` may be exactly 0 or 1, though every row of `X` has a positive probability.
    """
    raise NotImplementedError


# (4 points) Part (c). A formula for one example's share of the expected log-likelihood.
#
# That is the expectation of log Pr(x, Z) under the new parameters, when Z is 1 with probability `f`
# and 2 otherwise.
#
# Variables: `f`, `n` >= 1, the new `alpha`, and for i = 0..n the new `p[i]` and `q[i]` and the
# example's bits `x[i]`, each 0 or 1.
expected_ll_term = ...


def expected_ll(X: np.ndarray, f1: np.ndarray, alpha: float, p: np.ndarray, q: np.ndarray) -> float:
    """(6 points) Part (c). The expected log-likelihood of all the data and their classes.

    That is the expectation of log Pr(all examples, all their Z) under the new parameters `alpha`,
    `p` and `q`, when each example has Z = 1 with its probability in `f1`. Add no entropy term.
    Entries of `f1` lie in [0, 1], and those of `p` and `q` in (0, 1). Long inputs must work.
    """
    raise NotImplementedError


# (2 points) Part (d). A formula for the `alpha` that maximises the expected log-likelihood.
#
# Variables: `m` >= 1, and for j = 1..m the probability `f[j]` that example j has Z = 1.
alpha_update = ...

# (2 points) Part (d). Fix one bit. A formula for its `p` at that maximum.
#
# Variables: `m` >= 1, and for j = 1..m the probability `f[j]` that example j has Z = 1 and the
# value `x[j]`, 0 or 1, of this bit in example j.
p_update = ...

# (2 points) Part (d). A formula for the same bit's `q` at that maximum.
#
# Variables: `m`, `f[j]` and `x[j]`, as in `p_update`.
q_update = ...


def m_step(X: np.ndarray, f1: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
    """(4 points) Part (d), the M step. The `(alpha, p, q)` that maximises `expected_ll`.

    Do not smooth or clip: an entry of `p` or `q` may come out as exactly 0 or 1. Entries of `f1`
    lie in [0, 1], and they are neither all 0 nor all 1.
    """
    raise NotImplementedError


# (4 points) Part (e). In words, as a string: what does each of the three updates mean?
#
# Say also how you would start the algorithm, which equations you would use at each step of an
# iteration, and when you would stop. A person marks this.
explanation = ...


def run_em(
    X: np.ndarray, alpha: float, p: np.ndarray, q: np.ndarray, tol: float, max_iter: int
) -> tuple[float, np.ndarray, np.ndarray, list[float]]:
    """(6 points) Part (e). Run EM from the given start, and return `(alpha, p, q, history)`.

    One iteration is an E step and then an M step. `history` lists the log-likelihood at the start
    and after each iteration. Stop after the first iteration that raises the log-likelihood by less
    than `tol`, or after `max_iter` >= 0 iterations, and return the newest parameters.

    At the start, entries of `p` and `q` lie in (0, 1). Later they may reach 0 or 1, and you must
    see that rounding does not push them beyond. Neither class will lose all its weight.
    """
    raise NotImplementedError


def prob_x0(rest: np.ndarray, alpha: float, p: np.ndarray, q: np.ndarray) -> float:
    """(6 points) Part (f). The probability that bit 0 is 1, given the other bits.

    `rest` holds the bits 1..n, and has shape `(n,)`. `p` and `q` still have shape `(n+1,)`, with
    entries in (0, 1). Long inputs must work.
    """
    raise NotImplementedError


def predict_x0(rest: np.ndarray, alpha: float, p: np.ndarray, q: np.ndarray) -> int:
    """(4 points) Part (f). The more probable value of bit 0 given the other bits: 0 or 1.

    Return 0 on an exact tie. The arguments are as in `prob_x0`, and long inputs must work.
    """
    raise NotImplementedError


# (3 points) Part (g). The log-odds log(Pr(Z=1 | rest)/Pr(Z=2 | rest)) are a constant plus a
# multiple of each of the bits 1..n. Give a formula for the coefficient of one such bit.
#
# Variables: `p` and `q`, the two parameters of that bit.
weight = ...


def linear_rule(alpha: float, p: np.ndarray, q: np.ndarray) -> tuple[np.ndarray, float]:
    """(5 points) Part (g). The prediction of bit 0 as a linear rule `(w, b)`.

    `w` has shape `(n,)`, `b` is a number, and both are finite. For every `rest`, `w @ rest + b > 0`
    must hold exactly when `predict_x0` should return 1. Any pair that does this is right. It must
    work for all `p` and `q` with entries in (0, 1), whatever `p[0]` and `q[0]` are.
    """
    raise NotImplementedError


# (2 points) Part (g). What becomes of the decision surface if `p[0]` and `q[0]` both exceed 1/2?
#
# (a) It is quadratic in the bits.
# (b) It passes through the origin.
# (c) It is where Z = 1 and Z = 2 are equally probable: the prediction follows the likelier Z.
# (d) There is none: the prediction is always 1.
same_side = ...
