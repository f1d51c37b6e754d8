r"""The geometric distribution.

A coin shows heads with probability $\theta$, where $0 < \theta < 1$, independently at each toss.
X counts the tosses up to and including the first head, so that for x = 1, 2, ...

    P(x) = (1 - theta)**(x - 1) * theta
"""

# (2 points) P(1) + ... + P(n), in closed form.
#
# Variables: `theta` in (0, 1), and the integer `n` >= 1.
partial_sum = ...

# (1 point) Show that the probabilities add up to 1, for `theta` in (0, 1). You may quote the sum
# of a geometric series. Write a derivation
#
#     from  Sum((1 - theta)**(x - 1)*theta, (x, 1, oo))
#     to    1
sums_to_one = ...

# (3 points) The mean E[X], in closed form.
#
# Variable: `theta` in (0, 1).
mean = ...

# (1 point) The second moment $E[X^2]$, in closed form.
#
# Variable: `theta` in (0, 1).
second_moment = ...

# (3 points) The variance $E[(X - E[X])^2]$, in closed form.
#
# Variable: `theta` in (0, 1).
variance = ...
