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

mle = (0 / 3, 1 / 1)
"""(4 points) The maximum likelihood estimates of P(s = 1 | b = 0, t = 0) and
P(s = 1 | b = 0, t = 1), as a tuple of two numbers.
"""

posterior_mean = (1 / 5, 2 / 3)
"""(4 points) The posterior means of the same two parameters, as a tuple in the same order, when
each parameter has an independent uniform prior on (0, 1).
"""

difference = """
A uniform prior is Beta(1, 1), which counts like one more patient with s = 1 and one more with
s = 0 in every state. The posterior mean is therefore pulled from the observed fraction towards
1/2, and never reaches 0 or 1. The pull is stronger where there are fewer rows: it is 1/5 in the
state with three patients, and 1/3 in the state with one.
"""
"""(2 points) Explain why the posterior means differ from the maximum likelihood estimates.
Write a few sentences in a string. A person marks them.
"""
