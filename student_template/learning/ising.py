r"""Maximum likelihood for an unnormalised model.

In an Ising model of two variables, $x_1$ and $x_2$ are each -1 or 1, and their probability is
proportional to $\exp(\theta x_1 x_2 + x_1 + x_2)$. The partition function $Z(\theta)$ is what this
must be divided by to give a probability.

Three independent observations of $(x_1, x_2)$ are (-1, -1), (-1, 1) and (1, -1).
"""

import numpy as np

# (4 points) The partition function Z. A formula in the real number `theta`.
partition = ...

# (2 points) The value that the derivative of log Z takes at the maximum likelihood estimate of
# theta for the three observations, as a number.
slope_at_mle = ...

# (2 points) That estimate, as a number right to within 0.05. You can solve for it, or plot the
# derivative of your log Z and read it off.
mle = ...


def fit(data: np.ndarray) -> float:
    """(2 points) The maximum likelihood estimate of theta for any data, to within 1e-4.

    `data` is an integer array of shape `(n, 2)` with n <= 1000. Each row is an observation
    `(x1, x2)` with entries -1 or 1. The product `x1*x2` takes both signs among the rows.
    """
    raise NotImplementedError
