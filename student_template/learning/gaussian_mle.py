r"""Maximum likelihood for a Gaussian.

The observations $x_1, ..., x_n$ are independent draws from a normal distribution with mean $\mu$
and standard deviation $\sigma$, whose density is
$p(x) = \exp(-(x - \mu)^2 / (2 \sigma^2)) / \sqrt{2 \pi \sigma^2}$.

The formulas may use the integer `n` >= 1, the real observations `x[i]` for i = 1..n, the real
`mu`, and `sigma` > 0.
"""

import numpy as np

# (2 points) The likelihood of the observations, with every constant factor.
# A formula in `x[i]`, `n`, `mu` and `sigma`.
likelihood = ...

# (2 points) The logarithm of that likelihood, with every constant term.
# A formula in `x[i]`, `n`, `mu` and `sigma`.
log_likelihood = ...

# (2 points) Work out the derivative of the log-likelihood with respect to `mu`.
# A formula in `x[i]`, `n`, `mu` and `sigma`.
score_mu = ...

# (2 points) Work out its derivative with respect to `sigma` (not `sigma**2`).
# A formula in `x[i]`, `n`, `mu` and `sigma`.
score_sigma = ...


def fit(x: np.ndarray) -> tuple[float, float]:
    """(2 points) The maximum likelihood estimates `(mu, sigma)`.

    `x` has shape `(n,)` and holds at least two different values. The result must stay accurate
    when the mean is as much as 1e8 times the spread.
    """
    raise NotImplementedError
