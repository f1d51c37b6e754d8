"""Other answers on the Ising model."""

import math

import numpy as np

from grader import equivalent, right, wrong

right("partition", "2 e^theta cosh(2) + 2/e^theta")
right("partition", "Sum(Sum(exp(theta*(-1)**(i + j) + (-1)**i + (-1)**j), (j, 0, 1)), (i, 0, 1))")
wrong(
    "partition",
    "1 + 2*exp(1) + exp(theta + 2)",
    "You sum over the values 0 and 1. Here each variable is -1 or 1.",
)
wrong(
    "partition",
    "exp(theta + 2) + exp(theta - 2) + exp(-theta)",
    "Two variables with two values each: how many states are there?",
)
wrong("partition", "4*cosh(theta)", "The exponent has two more terms, which do not involve theta.")
wrong(
    "partition",
    "exp(theta - 2) + 2*exp(-theta)",
    "Z sums over every possible state, and not only over those that were observed.",
)

right("slope_at_mle", -0.333)
wrong("slope_at_mle", 0, "It is the slope of the log-likelihood that is 0, and log Z is only part.")
wrong("slope_at_mle", -1, "log Z occurs in the log-likelihood once for each observation.")
wrong("slope_at_mle", 1 / 3, "Check the sign of x1 x2 in each observation, and that of log Z.")

right("mle", -1)
right("mle", -math.log(2 * math.cosh(2)) / 2)
wrong(
    "mle",
    -1 / 3,
    "Is this the slope itself, or did you drop the terms x1 and x2 from Z? You need the theta at "
    "which the slope of the full log Z has the right value.",
)
wrong("mle", 1, "Check the sign. Do the observations favour equal or unequal values?")

STATES = [(1, 1), (1, -1), (-1, 1), (-1, -1)]


def mean_product(data: np.ndarray) -> float:
    return float(np.mean(data[:, 0] * data[:, 1]))


@right("fit")
def by_ternary_search(data: np.ndarray) -> float:
    def log_likelihood(theta: float) -> float:
        Z = sum(math.exp(theta * x1 * x2 + x1 + x2) for x1, x2 in STATES)
        return sum(theta * x1 * x2 + x1 + x2 - math.log(Z) for x1, x2 in data.tolist())

    low, high = -10.0, 10.0
    while (third := (high - low) / 3) > 1e-6:
        if log_likelihood(low + third) < log_likelihood(high - third):
            low += third
        else:
            high -= third
    return low


@right("fit")
def from_the_odds(data: np.ndarray) -> float:
    alike = sum(x1 == x2 for x1, x2 in data.tolist())
    return math.log(alike / (len(data) - alike) / math.cosh(2)) / 2


@wrong("fit")
def no_fields(data: np.ndarray) -> float:
    """This ignores the terms x1 and x2 of the exponent. They lack theta, but they change Z."""
    return math.atanh(mean_product(data))


@wrong("fit")
def the_slope(data: np.ndarray) -> float:
    """You need the theta at which the slope of log Z has this value, not the value itself."""
    return mean_product(data)


@wrong("fit")
def shifted_the_wrong_way(data: np.ndarray) -> float:
    """Check a sign. The terms x1 and x2 already favour equal values: should theta be raised?"""
    return math.atanh(mean_product(data)) + math.log(math.cosh(2)) / 2


@wrong("fit", fails="test_lopsided_data")
def narrow_search(data: np.ndarray) -> float:
    """Lopsided data put the maximum far out, where the likelihood is flat. If you search for it,
    does the search reach far enough and run long enough?
    """
    return min(max(from_the_odds(data), -4), 4)


equivalent("fit", "0] * data", "0] / data", "Dividing by -1 or 1 is multiplying by it.")
