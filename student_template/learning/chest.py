"""Learning a chest clinic's tables.

Four binary variables say whether a patient has tuberculosis (t), bronchitis (b), shortness of
breath (s) and a positive x-ray (x). The graph (recovered) has the edges `t -> s`, `b -> s` and
`t -> x`. The table of s has one parameter, the probability that s = 1, for each state of t and b.

Ten patients were observed independently (recovered):

    x  s  t  b   patients
    0  1  0  1   5
    0  0  0  0   3
    0  0  0  1   1
    1  1  1  0   1
"""

# (4 points) The maximum likelihood estimates of P(s = 1 | b = 0, t = 0) and
# P(s = 1 | b = 0, t = 1), as a tuple of two numbers.
mle = ...

# (4 points) The posterior means of the same two parameters, as a tuple in the same order, when
# each parameter has an independent uniform prior on (0, 1).
posterior_mean = ...

# (2 points) Explain why the posterior means differ from the maximum likelihood estimates.
# Write a few sentences in a string. A person marks them.
difference = ...
