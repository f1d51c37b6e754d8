"""Other answers to `newton`."""

import math

import numpy as np
from matplotlib.figure import Figure

from grader import equivalent, right, wrong

right("first_derivative", "(x - x_star)/x")
wrong("first_derivative", "1 + x_star/x", "The logarithm falls as x grows: x is its denominator.")
wrong("first_derivative", "-x_star/x", "The last term of f depends on x too.")
wrong("first_derivative", "x + 1", "The chain rule also needs the derivative of x_star/x.")

right("second_derivative", "x_star*x^(-2)")
wrong("second_derivative", "-x_star/x**2", "At a minimum f curves upwards. Check the sign.")
wrong("second_derivative", "1/x_star", "This holds at the minimum only. Give f'' at any x.")
wrong("second_derivative", "1/x**2", "A constant factor stays when you differentiate.")


def _f(x: np.ndarray, x_star: float) -> np.ndarray:
    return x_star * np.log(x_star / x) - x_star + x


def _line(x: np.ndarray, y: np.ndarray) -> Figure:
    figure = Figure()
    figure.subplots().plot(x, y)
    return figure


@right("sketch")
def right_to_left_among_guides(x_star: float) -> Figure:
    ratios = [1.8 - 1.6 * step / 49 for step in range(50)]
    figure = Figure()
    axes = figure.subplots()
    axes.plot(np.linspace(0, 3 * x_star, 80), np.zeros(80), ":")
    axes.semilogx([x_star * u for u in ratios], [x_star * (u - 1 - math.log(u)) for u in ratios])
    axes.scatter([x_star], [0])
    return figure


@right("sketch")
def from_the_pole(x_star: float) -> Figure:
    x = np.linspace(0, 2 * x_star, 101)
    with np.errstate(divide="ignore"):  # The point at infinity is not drawn.
        return _line(x, _f(x, x_star))


# Students choose their own grids, so a mistake cannot be known by its points.
OFF_THE_GRAPH = """The curve should touch 0 at x_star and lie above 0 elsewhere. Use the natural
    logarithm, and make both ends of your grid multiples of x_star."""


@wrong("sketch", hint=OFF_THE_GRAPH, fails="test_sketch")
def logarithm_upside_down(x_star: float) -> Figure:
    x = x_star * np.linspace(0.05, 2, 100)
    return _line(x, x_star * np.log(x / x_star) - x_star + x)


@wrong("sketch", hint=OFF_THE_GRAPH, fails="test_sketch")
def on_a_fixed_grid(x_star: float) -> Figure:
    x = np.linspace(0.1, 2, 100)
    return _line(x, _f(x, x_star))


@wrong("sketch", hint=OFF_THE_GRAPH, fails="test_sketch")
def from_a_fixed_start(x_star: float) -> Figure:
    x = np.linspace(0.001, 2 * x_star, 100)
    return _line(x, _f(x, x_star))


@wrong("sketch", hint=OFF_THE_GRAPH, fails="test_sketch")
def in_base_ten(x_star: float) -> Figure:
    x = x_star * np.linspace(0.05, 2, 100)
    return _line(x, x_star * np.log10(x_star / x) - x_star + x)


right("one_step", "2*(1 + r) - (1 + r)^2 - 1")
wrong(
    "one_step", "r**2", "The relative error has a sign. On which side of x_star does a step land?"
)
wrong("one_step", "1 - r**2", "This is the ratio x_(n+1)/x_star, not the relative error.")
wrong("one_step", "2*r + r**2", "This steps uphill. Check the sign of f'/f'' in the update.")

right("relative_error", "-(-r0)**(2**n)")
right("relative_error", "-Abs(r0)^(2^n)")
wrong(
    "relative_error",
    "-r0**(2*n)",
    "Work out r_3 by hand. What does each further step do to the exponent?",
)
wrong(
    "relative_error",
    "r0**(2**n)",
    "The relative error has a sign. On which side of x_star does a step land?",
)
wrong(
    "relative_error",
    "(-1)**n*r0**(2**n)",
    "The sign does not alternate. Work out r_1 and r_2 by hand.",
)
wrong("relative_error", "-r0**(2**(n - 1))", "This is one step behind. Try n = 1.")

right("converges", "Abs(r0) < 1")
right("converges", "r0^2 < 1")
wrong("converges", "-1 < r0 <= 1", "Try the upper end itself. Where does the first step land?")
wrong("converges", "-1 <= r0 <= 1", "Try the two ends themselves. Does the error shrink there?")
wrong("converges", "0 < r0 < 1", "The method may also start at x_star, or below it.")
wrong("converges", "0 < r0 < 2", "This is a range of x_0/x_star, not of the relative error.")

equivalent("sketch", "(0.05, 2,", "(0.1, 2,", "The line may start anywhere up to 0.2 x_star.")
equivalent("sketch", "(0.05, 2,", "(2, 0.05,", "Drawn from right to left, it is the same line.")
equivalent("sketch", "200", "201", "Any number of points from 50 up will do.")
