"""The built-in functions of numbers. Each gives a real value or raises."""

import math
from collections.abc import Callable

from grader.maths.arithmetic import Real, divide, exp, gamma, log, mp, power, size, sqrt, whole
from grader.maths.faults import TooLarge, Undefined

LARGEST_FACTORIAL = 200_000


def _log(x: Real, base: Real = None) -> Real:
    if x <= 0:
        raise Undefined("it takes the logarithm of " + ("a negative number" if x else "zero"))
    return log(x) if base is None else divide(log(x), _log(base))


def _sqrt(x: Real) -> Real:
    if x < 0:
        raise Undefined("it takes the square root of a negative number")
    return sqrt(x)


def _root(x: Real, degree: Real) -> Real:
    if x < 0 and (whole(degree) or 0) % 2:
        return -_root(-x, degree)
    return power(x, divide(1, degree))


def _is_pole(x: Real) -> bool:
    return x <= 0 and whole(x) is not None


def _gamma(x: Real) -> Real:
    if abs(x) > LARGEST_FACTORIAL:
        raise TooLarge(f"it takes a factorial or Gamma beyond {LARGEST_FACTORIAL:,}")
    if _is_pole(x):
        raise Undefined("it takes a factorial or Gamma at one of its poles")
    return math.factorial(x - 1) if type(x) is int and x < 40 else gamma(x)


def _double_factorial(n: Real) -> Real:
    if (count := whole(n)) is None:
        raise Undefined("it takes a double factorial of a number that is not whole")
    half = power(2, count // 2) * _gamma(count // 2 + 1) if count != -1 else 1
    return divide(_gamma(max(count, 0) + 1), half) if count % 2 else half


def _binomial(n: Real, k: Real) -> Real:
    top, bottom = whole(n), whole(k)
    if bottom is not None and bottom < 0:
        return 0
    if top is not None and bottom is not None:
        if top < 0:
            return (-1) ** (bottom % 2) * _binomial(bottom - top - 1, bottom)
        if top < 200 or bottom > top:
            return math.comb(top, bottom)
    if _is_pole(n - k + 1):
        return 0
    return divide(_gamma(n + 1), _gamma(k + 1) * _gamma(n - k + 1))


def _rounded(direction: Callable[[Real], Real]) -> Callable[[Real], Real]:
    def rounded(x: Real) -> Real:
        if size(x) > mp.prec // 2:
            raise TooLarge("it rounds a number that has too many digits")
        nearest = whole(x)
        return int(direction(x)) if nearest is None else nearest

    return rounded


def _guarded(
    name: str, largest: int = 2**21, within: Callable[[Real], bool] = lambda x: True
) -> Callable[[Real], Real]:
    """One of mpmath's functions, on the arguments for which it is real and quick."""

    def guarded(x: Real) -> Real:
        if abs(x) > largest:
            raise TooLarge(f"the argument of {name} is too large")
        if not within(x):
            raise Undefined(f"it takes {name} outside its domain")
        return getattr(mp, name)(x)

    return guarded


_HUGE = 2**100
OF_NUMBERS: dict[str, Callable[..., Real]] = {
    **{name: _guarded(name) for name in ["sinh", "cosh", "expm1"]},
    **{name: _guarded(name, _HUGE) for name in ["sin", "cos", "tan", "atan", "asinh"]},
    "sech": lambda x: 2 * exp(-abs(x)) / (1 + exp(-2 * abs(x))),
    "tanh": lambda x: mp.tanh(max(-mp.prec, min(x, mp.prec))),
    "erf": lambda x: mp.erf(max(-mp.prec, min(x, mp.prec))),
    "erfc": _guarded("erfc", _HUGE),
    "asin": _guarded("asin", _HUGE, lambda x: abs(x) <= 1),
    "acos": _guarded("acos", _HUGE, lambda x: abs(x) <= 1),
    "atanh": _guarded("atanh", _HUGE, lambda x: abs(x) < 1),
    "acosh": _guarded("acosh", _HUGE, lambda x: x >= 1),
    "log1p": _guarded("log1p", _HUGE, lambda x: x > -1),
    "loggamma": _guarded("loggamma", _HUGE, lambda x: x > 0),
    "digamma": _guarded("digamma", _HUGE, lambda x: x > 0),
    "exp": exp,
    "log": _log,
    "log2": lambda x: _log(x, 2),
    "log10": lambda x: _log(x, 10),
    "sqrt": _sqrt,
    "cbrt": lambda x: _root(x, 3),
    "root": _root,
    "sigmoid": lambda x: 1 / (1 + exp(-x)),
    "logit": lambda x: _log(divide(x, 1 - x)),
    "Abs": abs,
    "sign": lambda x: (x > 0) - (x < 0),
    "floor": _rounded(mp.floor),
    "ceiling": _rounded(mp.ceil),
    "Min": lambda *xs: min(xs),
    "Max": lambda *xs: max(xs),
    "factorial": lambda n: _gamma(n + 1),
    "factorial2": _double_factorial,
    "Gamma": _gamma,
    "Beta": lambda a, b: divide(_gamma(a) * _gamma(b), _gamma(a + b)),
    "binomial": _binomial,
}


def generic(kind: str, shape: list[float], arguments: list[Real]) -> Real:
    """A smooth positive function that is picked by five numbers in (0, 1)."""
    a, b, c, d, weight = map(mp.mpf, shape)
    x = sum(argument * (1 + a) ** place for place, argument in enumerate(arguments))
    if kind == "density":
        bumps = [(weight, 2 * a - 2, b + 0.5), (1 - weight, 2 * c, d + 0.5)]
        return sum(w * exp(-(((x - m) / s) ** 2) / 2) / s for w, m, s in bumps) / mp.sqrt(2 * mp.pi)
    return 1 + b + (c + weight * (x - d) ** 2) / mp.sqrt(1 + (x + a) ** 2)
