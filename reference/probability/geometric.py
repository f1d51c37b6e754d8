r"""The geometric distribution.

A coin shows heads with probability $\theta$, where $0 < \theta < 1$, independently at each toss.
X counts the tosses up to and including the first head, so that for x = 1, 2, ...

    P(x) = (1 - theta)**(x - 1) * theta
"""

partial_sum = "1 - (1 - theta)**n"
"""(2 points) P(1) + ... + P(n), in closed form.

Variables: `theta` in (0, 1), and the integer `n` >= 1.
"""

sums_to_one = """
    Sum((1 - theta)**(x - 1)*theta, (x, 1, oo))
    = theta*Sum((1 - theta)**(x - 1), (x, 1, oo))
    = theta*Sum((1 - theta)**k, (k, 0, oo))
    = theta/(1 - (1 - theta))
    = 1
"""
"""Show that the probabilities add up to 1, for `theta` in (0, 1). You may quote the sum
of a geometric series. Write a derivation

    from  Sum((1 - theta)**(x - 1)*theta, (x, 1, oo))
    to    1
"""

mean = "1/theta"
"""(3 points) The mean E[X], in closed form.

Variable: `theta` in (0, 1).
"""

second_moment = "(2 - theta)/theta**2"
"""The second moment $E[X^2]$, in closed form.

Variable: `theta` in (0, 1).
"""

variance = "(1 - theta)/theta**2"
"""(3 points) The variance $E[(X - E[X])^2]$, in closed form.

Variable: `theta` in (0, 1).
"""
