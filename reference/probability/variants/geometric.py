"""Other answers to the problem on the geometric distribution."""

from grader import right, wrong

right("partial_sum", "theta (1 - (1 - theta)^n)/(1 - (1 - theta))")
right("partial_sum", "1 - exp(n*log(1 - theta))")
wrong(
    "partial_sum", "(1 - theta)**n", "This is the probability that more than n tosses are needed."
)
wrong("partial_sum", "1 - (1 - theta)**(n - 1)", "A term is missing. Try n = 1.")
wrong("partial_sum", "1 - (1 - theta)**(n + 1)", "There is one term too many. Try n = 1.")
wrong("partial_sum", "1 - theta**n", "What is the ratio of one term to the one before it?")

right(
    "sums_to_one",
    """
    Sum((1 - theta)**(x - 1)*theta, (x, 1, oo))
    = theta/(1 - theta)*Sum((1 - theta)**x, (x, 1, oo))
    = theta/(1 - theta)*(1 - theta)/(1 - (1 - theta))
    = 1
    """,
)
right(
    "sums_to_one",
    """
    Sum((1 - theta)**(x - 1)*theta, (x, 1, oo))
    = Sum((1 - theta)**(x - 1) - (1 - theta)**x, (x, 1, oo))
    = Sum((1 - theta)**(x - 1), (x, 1, oo)) - Sum((1 - theta)**x, (x, 1, oo))
    = Sum((1 - theta)**x, (x, 0, oo)) - Sum((1 - theta)**x, (x, 1, oo))
    = 1 + Sum((1 - theta)**x, (x, 1, oo)) - Sum((1 - theta)**x, (x, 1, oo))
    = 1
    """,
)
wrong(
    "sums_to_one",
    """
    Sum((1 - theta)**(x - 1)*theta, (x, 1, oo))
    = theta*Sum((1 - theta)**k, (k, 1, oo))
    = theta/(1 - (1 - theta))
    = 1
    """,
    "When the index shifts, so does its first value.",
)
wrong(
    "sums_to_one",
    "Sum((1 - theta)**(x - 1)*theta, (x, 1, oo)) = 1",
    "This is the claim itself. Show the steps that lead to it.",
)
wrong(
    "sums_to_one",
    """
    Sum((1 - theta)**(x - 1)*theta, (x, 1, oo))
    = Sum((1 - theta)**(x - 1)*theta, (x, 1, oo)) + 0
    = 2/2
    = 1
    """,
    "These lines rewrite the two ends, and none of them sums the series.",
)

right("mean", "theta/(1 - (1 - theta))^2")
right("mean", "1 + (1 - θ)/θ")
wrong("mean", "(1 - theta)/theta", "This counts the tails. X counts the toss that shows heads too.")
wrong("mean", "1/(1 - theta)", "Heads and tails have changed places. Try theta near 1.")
wrong("mean", "1/theta**2", "Each term of the series has one more factor, which does not hold x.")

right("second_moment", "2(1 - theta)/theta^2 + 1/theta")
wrong("second_moment", "1/theta**2", "This is E[X]², and the mean of a square is larger than that.")
wrong("second_moment", "2*(1 - theta)/theta**2", "This is E[X(X - 1)], one step short of E[X²].")
wrong("second_moment", "(1 - theta)/theta**2", "This moment is taken about the mean, not about 0.")

right("variance", "(2 - theta)/theta^2 - (1/theta)^2")
right("variance", r"\frac{1}{\theta}(\frac{1}{\theta} - 1)")
wrong("variance", "(2 - theta)/theta**2", "This is E[X²]: a variance is taken about the mean.")
wrong("variance", "sqrt(1 - theta)/theta", "This is the standard deviation.")
wrong("variance", "theta*(1 - theta)", "This is the variance of a single toss, not of the wait.")
wrong("variance", "(2 - theta)/theta**2 - 1/theta", "Subtract the square of the mean.")
