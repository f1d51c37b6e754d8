"""The series and integrals that may be quoted, each recognised by a few values of its operand."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from grader.maths.arithmetic import Real, divide, mp, power, size, whole
from grader.maths.faults import NoValue
from grader.maths.matrices import Matrix, Value

Function = Callable[[Real], Value]


class Quoted(NamedTuple):
    value: Real
    bare: bool
    """Whether the operand is just as a table of results has it, with no factor to take outside."""


def close(x: Value, y: Value) -> bool:
    """Whether two values agree in the first half of the digits that are worked with."""
    if isinstance(x, NoValue) or isinstance(y, NoValue):
        return False
    if type(x) is Matrix and type(y) is Matrix:
        if x.stretches != y.stretches:
            unit, full = (x, y) if x.stretches else (y, x)
            height, width = full.shape
            rows = [[unit.rows[0][0] * (i == j) for j in range(width)] for i in range(height)]
            return height == width and close(Matrix(rows), full)
        least = max(map(size, x.entries()), default=0) - mp.prec * 11 // 20
        pairs = zip(x.entries(), y.entries())
        return x.shape == y.shape and all(p == q or size(p - q) < least for p, q in pairs)
    if type(x) is Matrix or type(y) is Matrix:
        table, number = (x, y) if type(x) is Matrix else (y, x)
        return not number and not any(table.entries())
    return x == y or size(x - y) < size(x) - mp.prec * 11 // 20


def geometric(term: Function, first: int) -> Quoted | None:
    """c r^k, summed from k = `first` on."""
    head, second = term(first), term(first + 1)
    if type(head) is Matrix or not head or not 0 < abs(ratio := divide(second, head)) < 1:
        return None
    if not all(close(term(first + k), head * power(ratio, k)) for k in (2, 3, 1001)):
        return None
    return Quoted(head / (1 - ratio), whole(mp.log(abs(head)) / mp.log(abs(ratio))) is not None)


def exponential(term: Function, first: int) -> Quoted | None:
    """c x^k / k!, summed from k = 0 on, whatever the index is called."""
    head, x = term(first), term(first + 1)
    if type(head) is Matrix or not head:
        return None
    x = divide(x, head)
    if not all(close(term(first + k), head * power(x, k) / mp.factorial(k)) for k in (2, 3, 30)):
        return None
    return Quoted(head * mp.exp(x), close(head, 1))


def is_binomial(terms: list[Value]) -> bool:
    """Whether these are the terms of (a + b)^n."""
    n = len(terms) - 1
    if n < 3 or any(type(term) is Matrix or not term for term in terms):
        return False
    ratios = [divide(y * (k + 1), x * (n - k)) for k, (x, y) in enumerate(pairwise(terms))]
    return all(close(ratio, ratios[0]) for ratio in ratios)


def integral(
    f: Function, lower: Real, upper: Real, special: Callable[[str, list[Real]], Real]
) -> Quoted | None:
    """A Beta, Gamma or Gaussian integral, or one of a power or an exponential.

    `special` gives the values of Beta and Gamma.
    """
    places = nodes(lower, upper, 6)
    values = [f(x) for x in places]
    if not lower < upper or any(type(y) is Matrix or y <= 0 for y in values):
        return None

    def fitted(*basis: Function) -> list[Real] | None:
        """log f as a constant plus a weighted sum of the basis."""
        rows = [[1, *(g(x) for g in basis)] for x in places]
        count = len(rows[0])
        weights = list(mp.lu_solve(rows[:count], [mp.log(y) for y in values[:count]]))
        exact = all(close(mp.exp(mp.fdot(row, weights)), y) for row, y in zip(rows, values))
        tidy = [mp.nint(w) if close(w + 0.5, mp.nint(w) + 0.5) else w for w in weights]
        return [mp.exp(tidy[0]), *tidy[1:]] if exact else None

    if (lower, upper) == (-mp.inf, mp.inf):
        if (fit := fitted(lambda x: x, lambda x: x * x)) and fit[2] < 0:
            c, b, a = fit
            peak = c * mp.exp(-b * b / (4 * a))
            area = peak * mp.sqrt(-mp.pi / a)
            return Quoted(area, close(peak, 1) or close(area, 1))
        return None
    if mp.isinf(lower):
        return None
    if (fit := fitted(lambda x: x)) and (fit[1] < 0 or (fit[1] and mp.isfinite(upper))):
        c, rate = fit
        return Quoted(c * (mp.exp(rate * upper) - mp.exp(rate * lower)) / rate, c == 1)
    if lower >= 0 and mp.isfinite(upper) and (fit := fitted(mp.log)) and fit[1] > -1:
        c, p = fit
        return Quoted(c * (power(upper, p + 1) - power(lower, p + 1)) / (p + 1), c == 1)
    if (lower, upper) == (0, 1) and (fit := fitted(mp.log, lambda x: mp.log(1 - x))):
        c, p, q = fit
        return Quoted(c * special("Beta", [p + 1, q + 1]), c == 1) if min(p, q) > -1 else None
    if (lower, upper) == (0, mp.inf) and (fit := fitted(mp.log, lambda x: x)):
        c, p, rate = fit
        if p > -1 and rate < 0:
            gamma = mp.gamma(p + 1) if mp.isint(p) else special("Gamma", [p + 1])
            return Quoted(c * gamma / power(-rate, p + 1), c == 1)
    return None


def nodes(lower: Real, upper: Real, count: int) -> list[Real]:
    """Unevenly spaced places from one end of a range to the other."""
    shares = [mp.mpf(share) for share in (0.31, 0.87, 0.07, 0.58, 0.003, 0.992)[:count]]
    if mp.isinf(lower) and mp.isinf(upper):
        return [mp.log(share / (1 - share)) for share in shares]
    if mp.isinf(lower) or mp.isinf(upper):
        end, away = (upper, -1) if mp.isinf(lower) else (lower, 1)
        return [end + away * share / (1 - share) for share in shares]
    return [lower + share * (upper - lower) for share in shares]
