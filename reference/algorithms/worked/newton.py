"""Newton's method on the function of `newton`."""

from collections.abc import Iterator

from sympy import Abs, Basic, Eq, Expr, diff, expand, log, reduce_inequalities, simplify, symbols

x, x_star = symbols("x x_star", positive=True)
r, r0 = symbols("r r0", real=True)
n = symbols("n", integer=True, positive=True)
f = x_star * log(x_star / x) - x_star + x


def _next_iterate() -> Expr:
    return expand(x - diff(f, x) / diff(f, x, 2))


def _next_error(error: Expr) -> Expr:
    return expand((_next_iterate().subs(x, x_star * (1 + r)) - x_star) / x_star).subs(r, error)


def first_derivative() -> Iterator[tuple[str, Basic]]:
    """The slope of f."""
    yield "Split the logarithm.", expand(f)
    yield "Differentiate. The slope vanishes at x_star only.", diff(f, x)


def second_derivative() -> Iterator[tuple[str, Basic]]:
    """The curvature of f."""
    yield "Start from the slope.", diff(f, x)
    yield "Differentiate again. This is positive, so x_star is the minimum.", diff(f, x, 2)


def one_step() -> Iterator[tuple[str, Basic]]:
    """The relative error after one more step."""
    yield "Put both derivatives into Newton's rule.", _next_iterate()
    yield "Write x as x_star (1 + r), and take the relative error.", _next_error(r)


def relative_error() -> Iterator[tuple[str, Basic]]:
    """The relative error after n steps."""
    # With s = -r, a step takes s to a power, and n steps raise that exponent to the n-th power.
    step = -_next_error(-r)
    yield "If the relative error is -r, one step later it is minus this.", step
    closed = -((-r0) ** (step.exp**n))
    yield "Each step doubles the exponent.", closed
    yield "After the first step the exponent is even.", simplify(closed)


def converges() -> Iterator[tuple[str, Basic]]:
    """The starts from which the method converges."""
    yield "Each step squares the size of the error.", Eq(Abs(symbols("r1")), Abs(_next_error(r0)))
    yield "Repeated squaring tends to 0 just below 1.", reduce_inequalities(Abs(r0) < 1, r0)
