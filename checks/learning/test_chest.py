"""Learning a chest clinic's tables."""

from grader import number, text

test_mle = number("mle")
test_posterior_mean = number("posterior_mean")
test_difference = text("difference")
