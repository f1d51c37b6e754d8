r"""Maximum likelihood for a Gaussian.

The observations $x_1, ..., x_n$ are independent draws from a normal distribution with mean $\mu$
and standard deviation $\sigma$, whose density is
$p(x) = \exp(-(x - \mu)^2 / (2 \sigma^2)) / \sqrt{2 \pi \sigma^2}$.

The formulas may use the integer `n` >= 1, the real observations `x[i]` for i = 1..n, the real
`mu`, and `sigma` > 0.
"""

import numpy as np

likelihood = "Product(exp(-(x[i] - mu)**2/(2*sigma**2))/sqrt(2*pi*sigma**2), (i, 1, n))"
"""(2 points) The likelihood of the observations, with every constant factor.
A formula in `x[i]`, `n`, `mu` and `sigma`.
"""

log_likelihood = "-n/2*log(2*pi*sigma**2) - Sum((x[i] - mu)**2, (i, 1, n))/(2*sigma**2)"
"""(2 points) The logarithm of that likelihood, with every constant term.
A formula in `x[i]`, `n`, `mu` and `sigma`.
"""

score_mu = "Sum(x[i] - mu, (i, 1, n))/sigma**2"
"""(2 points) Work out the derivative of the log-likelihood with respect to `mu`.
A formula in `x[i]`, `n`, `mu` and `sigma`.
"""

score_sigma = "-n/sigma + Sum((x[i] - mu)**2, (i, 1, n))/sigma**3"
"""(2 points) Work out its derivative with respect to `sigma` (not `sigma**2`).
A formula in `x[i]`, `n`, `mu` and `sigma`.
"""


def fit(x: np.ndarray) -> tuple[float, float]:
    """(2 points) The maximum likelihood estimates `(mu, sigma)`.

    `x` has shape `(n,)` and holds at least two different values. The result must stay accurate
    when the mean is as much as 1e8 times the spread.
    """
    mu = np.mean(x)
    # Centre before squaring: mean(x^2) - mu^2 cancels away every digit when the mean is large.
    return mu, np.sqrt(np.mean((x - mu) ** 2))
