"""The judge's own idea of equal: type first, then shape, then values."""

import math
from contextvars import ContextVar
from typing import Any

import numpy as np

from grader import wire

RELATIVE, ABSOLUTE = 1e-6, 1e-9
absolute_floor: ContextVar[float] = ContextVar("absolute_floor", default=ABSOLUTE)
"""The default absolute tolerance. It is lowered for a check whose values are all tiny."""

NUMBERS = (float, int, bool, np.floating, np.integer, np.bool_)


class Mismatch(AssertionError):
    """What came back is not what it should be."""

    def __init__(self, reason: str, *got_and_expected: Any) -> None:
        self.reason = reason[:1].upper() + reason[1:]
        super().__init__(self.reason)
        self.values = got_and_expected


def assert_close(
    got: Any, expected: Any, rtol: float = RELATIVE, atol: float | None = None, what: str = ""
) -> None:
    """Fail unless each number is within `rtol` relative or `atol` absolute of the expected one.

    Both sides may be real or complex numbers, arrays, None, strings, or lists, tuples and
    dicts of these. NaN matches only NaN. `what` names the quantity for the student, such as
    "the sum of the row".
    """
    if atol is None:
        atol = absolute_floor.get()
    if not _plainly_close(got, expected, rtol, atol) and (
        reason := difference(got, expected, rtol, atol, what or "the result")
    ):
        raise Mismatch(reason, got, expected)


def _plainly_close(got: Any, expected: Any, rtol: float, atol: float) -> bool:
    """The usual case without numpy, whose overhead exceeds the work on a few numbers."""
    if isinstance(got, float) and isinstance(expected, float):
        return abs(got - expected) <= max(atol, rtol * abs(expected)) < math.inf
    if type(got) is type(expected) is np.ndarray and got.shape == expected.shape:
        if got.size > 40 or got.dtype is not expected.dtype or got.dtype.kind != "f":
            return False
        for x, y in zip(got.ravel().tolist(), expected.ravel().tolist()):
            if not ((gap := abs(x - y)) <= atol or gap <= rtol * abs(y) < math.inf):
                return False
        return True
    return False


def difference(got: Any, expected: Any, rtol: float, atol: float, what: str) -> str:
    """The first way in which the two differ, in words, or nothing if they agree."""
    if expected is None or isinstance(expected, str):
        same = type(got) is type(expected) and got == expected
        return "" if same else f"{what} is not the one expected."
    if isinstance(expected, wire.Keywords) and isinstance(got, wire.Keywords):
        got, expected = got.values, expected.values
    if isinstance(expected, dict):
        if not isinstance(got, dict):
            return wrong_type(what, got, "a dict")
        if got.keys() != expected.keys():
            return f"{what} does not have the keys expected."
        inner = ((got[key], expected[key], f"{what}[{key!r}]") for key in expected)
    elif (wanted := as_array(expected)) is not None or (wanted := as_complex(expected)) is not None:
        return _array_difference(got, wanted, rtol, atol, what)
    elif isinstance(expected, list | tuple):
        if reason := sequence_difference(got, len(expected), what):
            return reason
        inner = ((x, y, item_name(n, what)) for n, (x, y) in enumerate(zip(got, expected)))
    else:
        return "" if type(got) is type(expected) and got == expected else f"{what} is wrong."
    return next(filter(None, (difference(x, y, rtol, atol, name) for x, y, name in inner)), "")


def _array_difference(got: Any, wanted: np.ndarray, rtol: float, atol: float, what: str) -> str:
    array = as_complex(got) if wanted.dtype.kind == "c" else as_array(got)
    if array is None and isinstance(got, np.ndarray | complex):
        array = as_complex(got)  # The tolerance decides whether its imaginary part matters.
    if array is None:
        return wrong_type(what, got, describe_shape(wanted.shape))
    if array.shape != wanted.shape:
        return wrong_shape(what, array.shape, wanted.shape)
    x, y = (a if a.dtype.kind == "c" else a.astype(float) for a in (array, wanted))
    with np.errstate(all="ignore"):
        near = np.isfinite(y) & (abs(x - y) <= np.maximum(atol, rtol * abs(y)))
    agree = near | (x == y) | (np.isnan(x) & np.isnan(y))
    if agree.all():
        return ""
    at = tuple(map(int, np.argwhere(~agree)[0]))
    place = f"entry {list(at)} of {what}" if at else what
    return f"{place} is {x[at]:.10g}, not {y[at]:.10g}."


def as_array(value: Any) -> np.ndarray | None:
    """The value as a rectangular array of real numbers, if it is one."""
    try:
        array = np.asarray(value)
        if array.dtype.kind == "O" and all(isinstance(x, NUMBERS) for x in array.flat):
            array = array.astype(float)  # Integers beyond 64 bits.
    except (ValueError, TypeError, OverflowError):
        return None
    if array.dtype.kind == "c":  # Some routines leave rounding errors in an imaginary part.
        noise = 1e-12 * abs(array.real).max(initial=0, where=np.isfinite(array.real))
        return array.real if (abs(array.imag) <= noise).all() else None
    return array if array.dtype.kind in "fiub" else None


def as_complex(value: Any) -> np.ndarray | None:
    """The value as a rectangular array of complex numbers, if it is one."""
    try:
        array = np.asarray(value)
    except (ValueError, TypeError, OverflowError):
        return None
    return array.astype(complex) if array.dtype.kind in "fiubc" else None


def sequence_difference(got: Any, length: int | None, what: str) -> str:
    if not (isinstance(got, list | tuple) or (isinstance(got, np.ndarray) and got.ndim)):
        return wrong_type(what, got, "a sequence" + f" of {length} items" * (length is not None))
    if length is not None and len(got) != length:
        return f"{what} has {len(got)} items, but should have {length}."
    return ""


def item_name(index: int, what: str) -> str:
    return f"item {index} of {what}"


def describe_shape(shape: tuple[int, ...]) -> str:
    return f"an array of shape {shape}" if shape else "a single number"


def wrong_shape(what: str, got: tuple[int, ...], expected: tuple[int, ...]) -> str:
    return f"{what} is {describe_shape(got)}, but should be {describe_shape(expected)}."


def wrong_type(what: str, got: Any, expected: str) -> str:
    if got is None:
        guess = " Is a `return` missing for this input?" * (what == "the result")
        return f"{what} is None, but should be {expected}.{guess}"
    if isinstance(got, complex) or (isinstance(got, np.ndarray) and got.dtype.kind == "c"):
        return f"{what} is complex, but should be real: {expected}."
    if isinstance(got, list | tuple):
        found = "a sequence that is ragged or holds more than real numbers"
    elif (array := as_array(got)) is not None:
        found = describe_shape(array.shape)
    else:
        found = {"str": "a string", "dict": "a dict"}.get(type(got).__name__) or repr(got)[:80]
    return f"{what} is {found}, but should be {expected}."
