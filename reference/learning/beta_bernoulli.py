r"""Bayesian inference for the Bernoulli model.

Given $\theta$, bits are independent, and each is 1 with probability $\theta$. The prior of
$\theta$ is Beta(`alpha0`, `beta0`). The data are a sequence of `n1` ones and `n0` zeros.

The density of Beta(a, b) on (0, 1) is proportional to $f^{a-1} (1-f)^{b-1}$. The integral of that
over (0, 1) is the Beta function $B(a, b) = \Gamma(a) \Gamma(b) / \Gamma(a+b)$, and the Gamma
function obeys $\Gamma(t+1) = t \Gamma(t)$. In a formula, write it as `gamma(t)`.
"""

evidence = (
    "gamma(alpha0 + n1)*gamma(beta0 + n0)/gamma(alpha0 + beta0 + n1 + n0)"
    " * gamma(alpha0 + beta0)/(gamma(alpha0)*gamma(beta0))"
)
"""(3 points) The probability of the observed sequence, in the order observed. Likelihood times
prior, divided by this constant, is the posterior. Use `gamma`, and leave no integral.
A formula in `alpha0` > 0, `beta0` > 0 and the integers `n1` >= 0 and `n0` >= 0.
"""

beta_moment = "gamma(alpha + r)*gamma(alpha + beta)/(gamma(alpha)*gamma(alpha + beta + r))"
"""(2 points) The expectation of `f**r` when f is Beta(`alpha`, `beta`). Use `gamma`, and leave no
integral. A formula in the real numbers `alpha` > 0, `beta` > 0 and `r` > 0.
"""

beta_mean = "alpha/(alpha + beta)"
"""(2 points) The mean of Beta(`alpha`, `beta`), simplified until no Gamma or Beta function and no
integral is left. A formula in `alpha` > 0 and `beta` > 0.
"""

next_two_ones = (
    "(alpha0 + n1)/(alpha0 + beta0 + n1 + n0) * (alpha0 + n1 + 1)/(alpha0 + beta0 + n1 + n0 + 1)"
)
"""(2 points) The probability, given the data, that the next two bits are both 1. Leave no
integral. A formula in `alpha0` > 0, `beta0` > 0 and the integers `n1` >= 0 and `n0` >= 0.
"""

predictive_steps = """
B(alpha0 + n1 + 1, beta0 + n0)/B(alpha0 + n1, beta0 + n0)
= gamma(alpha0+n1+1)/gamma(alpha0+n1) * gamma(alpha0+beta0+n1+n0)/gamma(alpha0+beta0+n1+n0+1)
= (alpha0 + n1)/(alpha0 + beta0 + n1 + n0)
"""
"""(1 point) The probability that the next bit is 1 is the integral of theta against the posterior,
which is a ratio of two values of the Beta function `B(a, b)`. Simplify it, in a derivation

from `B(alpha0 + n1 + 1, beta0 + n0)/B(alpha0 + n1, beta0 + n0)`
to `(alpha0 + n1)/(alpha0 + beta0 + n1 + n0)`.

Here `alpha0` > 0, `beta0` > 0, and `n1` >= 0 and `n0` >= 0 are integers.
"""
