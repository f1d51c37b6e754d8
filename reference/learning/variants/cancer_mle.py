"""Other answers on the cancer network's maximum likelihood estimates."""

import math
from fractions import Fraction

from grader import right, wrong

right("theta_roots", [Fraction(1, 5), 0.4])
wrong("theta_roots", (2 / 5, 1 / 5), "Check the order: asbestos comes first.")
wrong("theta_roots", (4 / 5, 3 / 5), "Each parameter is the probability of a 1, not of a 0.")
wrong("theta_roots", (2 / 7, 3 / 7), "You have used a prior, and maximum likelihood has none.")

right("theta_c", [0.0, 1.0, 0.5, math.nan])
wrong("theta_c", (0, 1, 1 / 2, 0), "How many rows bear on the last entry? Is any value best?")
wrong("theta_c", (0, 1, 1 / 2, 1 / 2), "Do the data prefer your last entry to any other value?")
wrong("theta_c", (0, 1 / 2, 1, None), "Check the order of the states: a varies fastest.")
wrong("theta_c", (0, 1 / 5, 1 / 5, 0), "These are joint frequencies. Condition on the parents.")
