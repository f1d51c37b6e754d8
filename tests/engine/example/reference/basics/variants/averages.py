from grader import wrong


@wrong("mean")
def divides_by_one_less(xs):
    """A mean divides by the number of values."""
    return xs.sum() / (len(xs) - 1)
