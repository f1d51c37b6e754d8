r"""Newton's method.

For a constant $x_* > 0$, let $f(x) = x_* \log(x_* / x) - x_* + x$ on $x > 0$, with the natural
logarithm. Newton's method looks for its minimum by the rule
$x_{n+1} = x_n - f'(x_n) / f''(x_n)$. The relative error after $n$ steps is
$r_n = (x_n - x_*) / x_*$.
"""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure

# (1 point) The first two derivatives show that the minimum lies at x_star. What is f'(x)? Write
# a formula in `x` > 0 and `x_star` > 0.
first_derivative = ...

# (1 point) What is f''(x)? Write a formula in `x` > 0 and `x_star` > 0.
second_derivative = ...


def sketch(x_star: float) -> Figure:
    """(2 points) Plot f around its minimum, for any `x_star > 0` however small or large.

    Draw f as one line through at least 50 finite points, all with `0 < x <= 2 * x_star`. The line
    must reach down to `0.2 * x_star` and up to `1.8 * x_star`, or further. You may add markers and
    guide lines. Return the figure.
    """
    raise NotImplementedError


# (2 points) What is r_(n+1)? Write a formula in `r` > -1, which stands for r_n.
one_step = ...

# (2 points) What is r_n? Write a formula in closed form, in the initial relative error `r0`, which
# lies strictly between -1 and 1, and the integer `n` >= 1.
relative_error = ...

# (2 points) From which initial relative errors does the method converge to x_star? Write a range
# of the real number `r0`, with both its ends.
converges = ...
