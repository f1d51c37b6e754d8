r"""The posterior of a Gaussian's mean.

The model (recovered): given $\mu$, the observations $x_1, ..., x_n$ are independent draws from
$N(\mu, \sigma^2)$, where $\sigma$ is known. The prior of $\mu$ is $N(\mu_0, \sigma_0^2)$. The
posterior of $\mu$ is then normal too. You can find it by completing the square in $\mu$.

The formulas may use the real sample mean `xbar`, the integer `n` >= 1, the real `mu0`, and the
standard deviations `sigma` > 0 and `sigma0` > 0. Leave no integral in them.
"""

import numpy as np

# (4 points) The mean of the posterior.
# A formula in `xbar`, `n`, `mu0`, `sigma` and `sigma0`.
mean = ...

# (3 points) The variance of the posterior.
# A formula that may use `xbar`, `n`, `mu0`, `sigma` and `sigma0`.
variance = ...


def posterior(x: np.ndarray, sigma: float, mu0: float, sigma0: float) -> tuple[float, float]:
    """(3 points) The `(mean, variance)` of the posterior after the observations `x`.

    `x` has shape `(n,)` and may be empty. `sigma` and `sigma0` are standard deviations.
    """
    raise NotImplementedError
