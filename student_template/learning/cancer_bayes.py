"""Cancer, asbestos and smoking: Bayesian inference.

Three binary variables say whether a person was exposed to asbestos (a), smokes (s) and has cancer
(c). The graph (recovered) is `a -> c <- s`. So a and s have one Bernoulli parameter each, and c
has one for each of the four states of (a, s). Under the prior the six parameters are independent,
and each is Beta(1, 1).

There are five independent observations (recovered):

    a  s  c
    0  1  1
    0  0  0
    1  0  1
    0  0  0
    0  1  0
"""

# (4 points) The posterior predictive probabilities P(a = 1 | data) and P(s = 1 | data), as a
# tuple of two numbers.
predictive_roots = ...

# (6 points) The posterior predictive probabilities P(c = 1 | a, s, data), as a tuple of four
# numbers, for (a, s) = (0,0), (1,0), (0,1), (1,1).
predictive_c = ...
