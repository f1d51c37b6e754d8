"""The numbers that formulas are evaluated in: exact Python integers, and mpmath's floats."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from mpmath.ctx_mp import MPContext
from mpmath.libmp import dps_to_prec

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


@contextmanager
def precision(digits: int) -> Iterator[None]:
    """All evaluation goes on inside this, which also keeps threads from sharing `mp`."""
    with _lock:
        before, wanted = mp.prec, dps_to_prec(digits)
        try:
            if wanted != before:
                mp.prec = wanted
            yield
        finally:
            if mp.prec != before:
                mp.prec = before


@lru_cache(maxsize=8192)
def from_float(x: float) -> Real:
    """Exact at any precision, and the same floats come again with every answer."""
    return mp.mpf(x)


def size(x: Real) -> int:
    """About log2 |x|."""
    if type(x) is int:
        return x.bit_length() if x else ZERO_SIZE
    _, mantissa, exponent, bits = x._mpf_
    return exponent + bits if mantissa else ZERO_SIZE


def whole(x: Real) -> int | None:
    """The integer that x is, up to rounding."""
    if type(x) is int:
        return x
    if size(x) > mp.prec // 2 or not mp.isfinite(x):
        return None
    nearest = int(mp.nint(x))
    return (
        nearest if size(x - nearest) <= size(nearest) - mp.prec * 3 // 4 or x == nearest else None
    )


def divide(x: Real, y: Real) -> Real:
    if not y:
        raise Undefined("it divides by zero")
    if type(x) is int and type(y) is int:
        return mp.mpf(x) / y if x % y else x // y
    return x / y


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
    return exp(y * mp.log(x))


def exp(x: Real) -> Real:
    if size(x) > 20:
        if x > LARGEST_SIZE * 0.69:
            raise TooLarge("a power in it has more than a million digits")
        if x < _SMALLEST_SIZE:
            raise Vanishing("a power in it is too close to zero")
    return mp.exp(x)


class Vanishing(TooLarge):
    """A power that is too small to work out. Within a sum or an integral it counts as zero."""
