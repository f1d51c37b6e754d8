"""Cancer, asbestos and smoking: maximum likelihood.

Three binary variables say whether a person was exposed to asbestos (a), smokes (s) and has cancer
(c). The graph (recovered) is `a -> c <- s`. So a and s have one Bernoulli parameter each, and c
has one for each of the four states of (a, s).

There are five independent observations (recovered):

    a  s  c
    0  1  1
    0  0  0
    1  0  1
    0  0  0
    0  1  0
"""

# (4 points) The maximum likelihood estimates of P(a = 1) and P(s = 1), as a tuple of numbers.
theta_roots = ...

# (6 points) The maximum likelihood estimates of P(c = 1 | a, s), as a tuple of four numbers, for
# (a, s) = (0,0), (1,0), (0,1), (1,1). Write `None` or NaN for any that the data leave undefined.
theta_c = ...
