"""Other answers on the chest clinic's tables."""

from grader import right, wrong

OTHER_STATE = "Your second entry is for b = 1 and t = 0. Read the columns' names again."

right("mle", [0.0, 1.0])
wrong("mle", (0, 5 / 6), OTHER_STATE)
wrong("mle", (0, 1 / 10), "This is a joint frequency. Only the rows in a state bear on that state.")
wrong("mle", (1, 0), "Check the order of the states, and that you count s = 1.")

right("posterior_mean", [0.2, 0.667])
wrong("posterior_mean", (1 / 5, 6 / 8), OTHER_STATE)
wrong("posterior_mean", (0, 1), "These are the posterior's modes. Its mean is elsewhere.")
wrong("posterior_mean", (1 / 12, 2 / 12), "Only the rows in a state bear on that state.")
