"""Gradient descent on a quadratic, with and without momentum."""

from collections.abc import Iterator

from sympy import (
    Abs,
    Basic,
    Eq,
    Expr,
    Function,
    Rational,
    Tuple,
    collect,
    diff,
    expand,
    factor,
    rsolve,
    solve,
    symbols,
)

x, x_prev, x_star, e, e_prev, e0, c = symbols("x x_prev x_star e e_prev e0 c", real=True)
alpha, eta, beta = symbols("alpha eta beta", positive=True)
n = symbols("n", integer=True, nonnegative=True)
f = alpha / 2 * (x - x_star) ** 2


def _next_iterate() -> Expr:
    return x - eta * factor(diff(f, x)) + beta * (x - x_prev)


def _next_error() -> Expr:
    in_errors = (_next_iterate() - x_star).subs({x: e + x_star, x_prev: e_prev + x_star})
    return collect(expand(in_errors), [e, e_prev])


def _plain_factor() -> Expr:
    return _next_error().subs(beta, 0).coeff(e)


def _quadratic() -> Expr:
    return c**2 - _next_error().subs({e: c, e_prev: 1})


def error() -> Iterator[tuple[str, Basic]]:
    """The error after n steps without momentum."""
    errors = Function("e")
    yield "Subtract the minimum from the update.", _next_iterate().subs(beta, 0) - x_star
    step = Eq(errors(n + 1), _plain_factor() * errors(n))
    yield "Each step multiplies the error by the same factor.", step
    yield "Solve the recursion.", Eq(errors(n), rsolve(step, errors(n), {errors(0): e0}))


def converges() -> Iterator[tuple[str, Basic]]:
    """The step sizes for which the error tends to 0."""
    yield "Powers of the factor tend to 0 just when it is small enough.", Abs(_plain_factor()) < 1
    step = symbols("eta", real=True)  # Sympy would drop the lower end for a positive symbol.
    line = _plain_factor().subs(eta, step)
    (low,), (high,) = solve(line - 1, step), solve(line + 1, step)
    yield "The factor falls from 1 to -1 between these two ends.", (low < step) & (step < high)


def best_eta() -> Iterator[tuple[str, Basic]]:
    """The step size that converges fastest."""
    yield "No factor is smaller in size than 0.", Eq(_plain_factor(), 0)
    yield "This step lands on the minimum at once.", Eq(eta, *solve(_plain_factor(), eta))


def momentum_step() -> Iterator[tuple[str, Basic]]:
    """The next iterate with momentum."""
    yield "Differentiate f.", factor(diff(f, x))
    yield "Put the slope into the update.", _next_iterate()


def recursion() -> Iterator[tuple[str, Basic]]:
    """The next error with momentum."""
    yield "Subtract the minimum from the update.", _next_iterate() - x_star
    yield "Write each iterate as the minimum plus its error, and collect.", _next_error()


def characteristic() -> Iterator[tuple[str, Basic]]:
    """The condition for a geometric sequence to solve the recursion."""
    geometric = _next_error().subs({e: c**n * e0, e_prev: c ** (n - 1) * e0})
    yield "Put the sequence into the recursion.", Eq(c ** (n + 1) * e0, geometric)
    yield "Divide by the common factor, and move everything to the left.", _quadratic()


def rates() -> Iterator[tuple[str, Basic]]:
    """The factors with and without momentum, on the sheet's numbers."""
    numbers = {alpha: 1, eta: Rational(4, 9), beta: Rational(1, 9)}
    quadratic = _quadratic().subs(numbers)
    yield "With these numbers the quadratic has a double root.", Eq(factor(quadratic), 0)
    both = Tuple(*solve(quadratic, c), _plain_factor().subs(numbers))
    yield "That root is smaller than the factor without momentum.", both
