"""The numbers that formulas are evaluated in: exact Python integers, and mpmath's floats."""

import threading
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from typing import Any

from mpmath.ctx_mp import MPContext
from mpmath.libmp import dps_to_prec, finf, fninf, from_int, from_rational, mpf_mul, mpf_sum

from grader.maths.faults import TooLarge, Undefined

mp = MPContext()
"""A context of our own, so that nobody else's precision changes a mark."""

Real = Any
"""An int, which is exact, or an `mp.mpf`."""

ZERO_SIZE = -(2**62)
LARGEST_SIZE = 2**22
"""A power or factorial may have this many bits before the point: over a million digits."""
_SMALLEST_SIZE = -(2**50)
_lock = threading.RLock()
_bits = cache(dps_to_prec)


class precision:
    """All evaluation goes on inside this, which also keeps threads from sharing `mp`."""

    def __init__(self, digits: int) -> None:
        self.bits = _bits(digits)

    def __enter__(self) -> None:
        _lock.acquire()
        self.before = mp.prec
        if self.bits != self.before:
            mp.prec = self.bits

    def __exit__(self, *_: object) -> None:
        if mp.prec != self.before:
            mp.prec = self.before
        _lock.release()


def remembered(function: Callable[[Real], Real]) -> Callable[[Real], Real]:
    """For a costly function. The answers to one question take it at the same few numbers."""

    @lru_cache(maxsize=2048)
    def known(x: Any, _: int) -> Real:
        return function(x if type(x) is int else mp.make_mpf(x))

    return lambda x: known(x if type(x) is int else x._mpf_, mp.prec)


log, sqrt, gamma, _exp = map(remembered, (mp.log, mp.sqrt, mp.gamma, mp.exp))


@lru_cache(maxsize=8192)
def from_float(x: float) -> Real:
    """Exact at any precision, and the same floats come again with every answer."""
    return mp.mpf(x)


def parts(x: Real) -> tuple[int, int, int, int]:
    """The sign, mantissa, exponent and length in bits, for the low-level functions of mpmath."""
    return from_int(x) if type(x) is int else mp.convert(x)._mpf_


def size(x: Real) -> int:
    """About log2 |x|."""
    if type(x) is int:
        return x.bit_length() if x else ZERO_SIZE
    _, mantissa, exponent, bits = x._mpf_
    return exponent + bits if mantissa else ZERO_SIZE


def is_infinite(x: Real) -> bool:
    return type(x) is not int and x._mpf_ in (finf, fninf)


def whole(x: Real) -> int | None:
    """The integer that x is, up to rounding."""
    if type(x) is int:
        return x
    if size(x) > mp.prec // 2 or is_infinite(x):
        return None
    nearest = int(mp.nint(x))
    return (
        nearest if size(x - nearest) <= size(nearest) - mp.prec * 3 // 4 or x == nearest else None
    )


def divide(x: Real, y: Real) -> Real:
    if not y:
        raise Undefined("it divides by zero")
    if type(x) is int and type(y) is int:
        return mp.make_mpf(from_rational(x, y, mp.prec, "n")) if x % y else x // y
    return x / y


def products(rows: Iterable[Sequence[Real]], columns: Iterable[Sequence[Real]]) -> list[list[Real]]:
    """The inner product of each row with each column. `mp.fdot` is slower."""
    across, down = ([list(map(parts, line)) for line in lines] for lines in (rows, columns))
    return [
        [mp.make_mpf(mpf_sum(map(mpf_mul, row, column), mp.prec, "n")) for column in down]
        for row in across
    ]


def power(x: Real, y: Real) -> Real:
    if not x:
        if y < 0:
            raise Undefined("it divides by zero")
        return 0 if y else 1
    if type(y) is int and abs(y) < 64 and abs(size(x)) < 1000:
        if type(x) is int:
            return x**y if y >= 0 and size(x) * y < 200 else mp.mpf(x) ** y
        return x**y
    if x < 0:
        if (count := whole(y)) is None:
            if size(y) > mp.prec // 2:
                raise TooLarge("an exponent in it is too large")
            raise Undefined("it takes a fractional power of a negative number")
        return -power(-x, count) if count % 2 else power(-x, count)
    if size(y) < 10 and abs(size(x)) < 1000:
        return mp.mpf(x) ** y
    return exp(y * log(x))


def exp(x: Real) -> Real:
    if size(x) > 20:
        if x > LARGEST_SIZE * 0.69:
            raise TooLarge("a power in it has more than a million digits")
        if x < _SMALLEST_SIZE:
            raise Vanishing("a power in it is too close to zero")
    return _exp(x)


class Vanishing(TooLarge):
    """A power that is too small to work out. Within a sum or an integral it counts as zero."""
