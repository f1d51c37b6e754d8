"""Plots."""

import numpy as np
from matplotlib.figure import Figure


def squares(xs: np.ndarray) -> Figure:
    """Draw the square of each x."""
    figure = Figure()
    figure.subplots().plot(xs, xs**2)
    return figure


def histogram(xs: np.ndarray) -> Figure:
    """Draw the counts in four equal bins from 0 to 1."""
    figure = Figure()
    figure.subplots().hist(xs, bins=4, range=(0, 1))
    return figure
