"""Plain data as bytes: all that passes between the bank, the judge and a worker.

Decoding builds numbers, strings, arrays and containers, and never runs anything.
"""

import dataclasses
import math
import numbers
import struct
from collections.abc import Mapping, MappingView, Set
from decimal import Decimal
from functools import lru_cache
from typing import Any

import numpy as np
from msgspec import Struct, msgpack

MAX_ELEMENTS = 2**25
ARRAY, TUPLE, BIG_INTEGER, COMPLEX, OPAQUE, RNG, LARGE, KEYWORDS, RAISED = range(9)
DTYPES = [np.dtype(name) for name in ("<f8", "<i8", "?", "<c16")]
WIDEST = {"f": DTYPES[0], "i": DTYPES[1], "u": DTYPES[1], "b": DTYPES[2], "c": DTYPES[3]}


class Opaque(Struct, frozen=True):
    """Stands for a result that is not plain data."""

    description: str

    def __repr__(self) -> str:
        return f"<{self.description}>"


class Rng(Struct, frozen=True):
    """Stands for a sampler's generator."""

    seed: int


class Large(Struct, frozen=True):
    """Stands for an input that is built where it is used."""

    name: str
    source: str
    arguments: bytes


class Keywords(Struct, frozen=True):
    """A call's keyword arguments, as the last item of its list of arguments."""

    values: dict[str, Any]


class Raised(Struct, frozen=True):
    """Stands for an exception, where a check expects one."""

    classes: list[str]
    """The names of its class and of that class's ancestors."""
    message: str

    def __repr__(self) -> str:
        return f"<{''.join(self.classes[:1])} raised>"


def arguments_of(positional: tuple[Any, ...], keywords: dict[str, Any]) -> tuple[Any, ...]:
    return (*positional, Keywords(keywords)) if keywords else positional


def with_rng(arguments: tuple[Any, ...], seed: int) -> tuple[Any, ...]:
    """A sampler's arguments. After a keyword, the generator needs its name too."""
    if arguments and type(last := arguments[-1]) is Keywords:
        return (*arguments[:-1], Keywords({**last.values, "rng": Rng(seed)}))
    return (*arguments, Rng(seed))


def encode_input(value: Any) -> bytes:
    """Inputs keep their types, so that a tuple arrives as a tuple. Others raise TypeError."""
    return _encode(_exactly(value))


def encode_output(value: Any) -> bytes:
    """Any result at all: sequences become lists, real numbers floats, and the rest is Opaque."""
    try:
        return _encode(value)
    except (TypeError, OverflowError, UnicodeError):
        return _encode(_plainly(value))


def decode(data: bytes) -> Any:
    """The value that was encoded. Bytes that encode none raise ValueError."""
    try:
        return _decode(data)
    except (TypeError, IndexError, struct.error, RecursionError) as error:
        raise ValueError(f"not plain data: {error}") from None


def _exactly(value: Any) -> Any:
    kind = type(value)
    if kind is np.ndarray and value.dtype.kind in WIDEST:
        return value.astype(WIDEST[value.dtype.kind], copy=False)
    if kind is int:
        return _integer(value)
    if kind in (float, bool, str, complex) or value is None:
        return value
    if kind is list:
        return [_exactly(item) for item in value]
    if isinstance(value, tuple):
        return msgpack.Ext(TUPLE, encode_input(list(value)))
    if kind is dict:
        # An Ext cannot be a key, and msgspec reads a sequence in that place as a tuple anyway.
        return {key: _exactly(item) for key, item in value.items()}
    if isinstance(value, np.generic):
        return _exactly(value.item())
    if kind is Rng:
        return msgpack.Ext(RNG, _encode(value.seed))
    if kind is Large:
        return msgpack.Ext(LARGE, _encode(value))
    if kind is Keywords:
        return msgpack.Ext(KEYWORDS, encode_input(value.values))
    raise TypeError(f"a value of type {kind.__name__} is not plain data")


def _plainly(value: Any) -> Any:
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    if isinstance(value, numbers.Integral):
        return _integer(int(value))
    if isinstance(value, numbers.Real | Decimal):
        return float(value)
    if isinstance(value, complex):
        return complex(value)
    if isinstance(value, Mapping):
        return {key if _is_key(key) else repr(key): _plainly(x) for key, x in value.items()}
    if isinstance(value, Keywords):
        return _plainly(value.values)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {f.name: _plainly(getattr(value, f.name)) for f in dataclasses.fields(value)}
    if hasattr(value, "toarray"):  # scipy.sparse
        fits = math.prod(value.shape) <= MAX_ELEMENTS
        return _plainly(value.toarray()) if fits else _opaque(value)
    if isinstance(value, np.ma.MaskedArray):
        return _plainly(np.ma.filled(value.astype(float), np.nan))
    if getattr(value, "is_number", False) is True:  # sympy: sqrt(2), pi/4, nan
        number = complex(value)
        return number if number.imag and not math.isnan(number.real) else number.real
    if hasattr(value, "__array__"):
        array = np.asarray(value)
        if array.ndim and array.dtype.kind in WIDEST:
            return array.astype(WIDEST[array.dtype.kind])
        if (inner := array.tolist()) is not value and not isinstance(inner, np.generic):
            return _plainly(inner)
        return float(inner) if isinstance(inner, np.floating) else _opaque(value)
    if hasattr(value, "tolist"):
        return _plainly(value.tolist())
    if isinstance(value, list | tuple | range | Set | MappingView) or _is_sequence(value):
        return [_plainly(item) for item in value]
    return _opaque(value)


def _is_sequence(value: Any) -> bool:
    return hasattr(value, "__len__") and hasattr(value, "__getitem__") and type(value) is not type


def _is_key(key: Any) -> bool:
    return isinstance(key, str | int | float | tuple | np.number)


def _opaque(value: Any) -> msgpack.Ext:
    if symbols := getattr(value, "free_symbols", None):
        return _describe(f"expression in {', '.join(sorted(map(str, symbols)))}")
    return _describe(f"{type(value).__name__} object")


def _describe(description: str) -> msgpack.Ext:
    return msgpack.Ext(OPAQUE, description.encode(errors="replace"))


def encode_opaque(description: str) -> bytes:
    return _encode(_describe(description))


def encode_raised(error: BaseException) -> bytes:
    classes = [kind.__name__ for kind in type(error).__mro__]
    return _encode(msgpack.Ext(RAISED, _encode(Raised(classes, _plainly(str(error)[:500])))))


def _integer(value: int) -> Any:
    if -(2**63) <= value < 2**63:
        return value
    return msgpack.Ext(BIG_INTEGER, value.to_bytes(value.bit_length() // 8 + 1, "big", signed=True))


@lru_cache(4096)
def _header(dtype: np.dtype, shape: tuple[int, ...]) -> bytes:
    if dtype not in DTYPES:
        raise TypeError(dtype)
    return struct.pack(f"<BB{len(shape)}I", len(shape), DTYPES.index(dtype), *shape)


@lru_cache(4096)
def _layout(header: bytes) -> tuple[tuple[int, ...], np.dtype]:
    _, dtype, *shape = struct.unpack(f"<BB{header[0]}I", header)
    if math.prod(max(size, 1) for size in shape) > MAX_ELEMENTS:
        raise ValueError("the array is too large")
    return tuple(shape), DTYPES[dtype]


def _pack(value: Any) -> Any:
    """The common results, quickly. TypeError sends the rest the long way round."""
    kind = type(value)
    if kind is np.ndarray:
        return msgpack.Ext(ARRAY, _header(value.dtype, value.shape) + value.tobytes())
    if kind is np.float64:
        return float(value)
    if kind is np.int64 or kind is np.bool_:
        return value.item()
    if kind is complex:
        return msgpack.Ext(COMPLEX, struct.pack("<dd", value.real, value.imag))
    raise TypeError(kind)


def _unpack(code: int, data: memoryview) -> Any:
    if code == ARRAY:
        start = 2 + 4 * data[0]
        shape, dtype = _layout(data[:start].tobytes())
        return np.ndarray(shape, dtype, bytearray(data[start:]))
    if code == TUPLE:
        return tuple(_decode(data))
    if code == BIG_INTEGER:
        return int.from_bytes(data, "big", signed=True)
    if code == COMPLEX:
        return complex(*struct.unpack("<dd", data))
    if code == RNG:
        return Rng(msgpack.decode(data, type=int))
    if code == LARGE:
        return msgpack.decode(data, type=Large)
    if code == KEYWORDS:
        return Keywords(_decode(data))
    if code == RAISED:
        return msgpack.decode(data, type=Raised)
    return Opaque(str(data[:200], "utf-8", "replace"))


_encode = msgpack.Encoder(enc_hook=_pack, decimal_format="number").encode
_decode = msgpack.Decoder(ext_hook=_unpack).decode
