"""Written answers."""

moments = (5, 20)
"""(0.3 points) The mean and the variance."""

pick = "b"
"""(0.3 points) Which? (a) The first. (b) The second. (c) The third."""

why = "Because it is so."
"""(2.4 points) Say why."""
