"""Other answers on the cancer network's posterior predictions."""

from fractions import Fraction

from grader import right, wrong

NO_PRIOR = "These are the maximum likelihood estimates. The prior has a say too."
HALF_A_PRIOR = "Your probabilities of 0 and of 1 would not add up to 1. Check the denominator."

right("predictive_roots", [0.286, 0.429])
wrong("predictive_roots", (1 / 5, 2 / 5), NO_PRIOR)
wrong("predictive_roots", (2 / 6, 3 / 6), HALF_A_PRIOR)
wrong("predictive_roots", (3 / 7, 2 / 7), "Check the order: asbestos comes first.")

right("predictive_c", [Fraction(1, 4), 0.667, 0.5, 0.5])
wrong("predictive_c", (0, 1, 1 / 2, None), NO_PRIOR)
wrong("predictive_c", (1 / 4, 2 / 3, 1 / 2, None), "With no data for a state, what still remains?")
wrong("predictive_c", (1 / 4, 1 / 2, 2 / 3, 1 / 2), "Check the order: a varies fastest.")
wrong("predictive_c", (1 / 7, 2 / 7, 2 / 7, 1 / 7), "Only the rows in a state bear on that state.")
