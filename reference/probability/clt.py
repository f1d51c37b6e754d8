r"""The central limit theorem.

$X_1, ..., X_n$ are independent and share one distribution, with mean $\mu$ and finite variance
$\sigma^2$. Y is their average. U(a, b) is the uniform distribution from a to b.

To see the theorem at work, draw 1000 values of Y for each of n = 100, 1000, 10000 and 100000 with
your `sample_means`, and pass them to your `histograms` and `comparison`.
"""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure

standardised = "sqrt(n)*(Y - mu)/sigma"
"""The standardised average: the increasing function of Y whose distribution tends to the
standard normal one, as a formula.

Variables: real `Y` and `mu`, the standard deviation `sigma` > 0, and the integer `n` >= 1.
"""

statement = "c"
"""What does the theorem say happens as n grows?

(a) Each $X_i$ becomes normal.
(b) With probability 1, the standardised average converges to one normal variable.
(c) At every point, the distribution function of the standardised average tends to that of a
    standard normal variable.
(d) From n = 30 on, the average is exactly normal.
"""


def sample_means(n: int, reps: int, rng: np.random.Generator) -> np.ndarray:
    """(2 points) `reps` independent values of Y, with shape `(reps,)`, for any `n >= 1`.

    Each is the average of `n` draws from U(0, 1). Cost, for half of the points: n = 100000 with
    reps = 1000 must use less than 200 MB of memory. That call is stopped after five minutes.
    """
    rows = 1 + 100_000 // n  # A block of this many rows takes about 1 MB.
    blocks = (rng.random((min(rows, reps - done), n)) for done in range(0, reps, rows))
    return np.concatenate([block.mean(axis=1) for block in blocks])


def histograms(samples: dict[int, np.ndarray]) -> Figure:
    """(2 points) One figure with four axes, each with the histogram for one n.

    `samples` has four entries in any order, each from an n to an array of values of Y. Read row by
    row, the axes go from the smallest n to the largest. Each histogram has 30 equal bins from the
    smallest value of its own array to the largest, and shows either counts or a density.
    """
    figure, grid = plt.subplots(2, 2, figsize=(9, 6), gridspec_kw={"hspace": 0.35})
    for axes, n in zip(grid.flat, sorted(samples)):
        axes.stairs(*np.histogram(samples[n], bins=30), fill=True)
        axes.set_title(f"n = {n}")
    return figure


mean_y = "(a + b)/2"
"""The mean of Y when each term is U(a, b), as a formula.

Variables: real `a` < `b`, and the integer `n` >= 1.
"""

variance_y = "(b - a)**2/(12*n)"
"""(2 points) The variance of Y when each term is U(a, b), as a formula.

Variables: real `a` < `b`, and the integer `n` >= 1.
"""


def comparison(samples: dict[int, np.ndarray]) -> list[tuple[int, float, float, float, float]]:
    """(1 point) A table that sets simulation beside theory, for U(0, 1) terms.

    `samples` is as in `histograms`, but has any number of entries. Return one row for each n, from
    the smallest to the largest:

        (n, sample mean, sample variance, theoretical mean of Y, theoretical variance of Y)

    The sample variance divides by the number of values. Variances can be tiny, so every entry must
    be right to 1e-6 relative, with no absolute tolerance.
    """
    return [(n, samples[n].mean(), samples[n].var(), 1 / 2, 1 / (12 * n)) for n in sorted(samples)]
