"""One call of an answer, from bytes to bytes. Workers and the recorder both call this way."""

import sys
from collections.abc import Callable, Collection
from typing import Any

import numpy as np
from numpy.random import default_rng

from grader import wire
from grader.maths.from_sympy import as_text
from grader.worker.figures import close_figures, figure_data


class ChangedArgument(Exception):
    """The function altered what it was given."""

    def __init__(self, position: int) -> None:
        self.position = position


def call(function: Callable[..., Any], encoded: bytes, plot: bool = False) -> bytes:
    given = wire.decode(encoded)
    result = result_of(function, given, plot)
    if (position := changed_argument(given, encoded)) is not None:
        raise ChangedArgument(position)
    return result


def result_of(
    function: Callable[..., Any],
    given: list[Any],
    plot: bool = False,
    on_figure: Callable[[Any], None] | None = None,
) -> bytes:
    if plot:
        close_figures()
    if _STAND_INS.isdisjoint(map(type, given)):
        result = function(*given)
    else:
        result = apply(function, realised(given), keywords_in(given))
    return wire.encode_output(figure_data(result, on_figure) if plot else result)


def changed_argument(given: list[Any], encoded: bytes) -> int | None:
    """The position of an argument that is no longer what was decoded."""
    # Encoding again is the quickest comparison. It forgets tuples, hence the second look.
    if not _encodes_as(given, encoded):
        for position, (now, before) in enumerate(zip(_flat(given), _flat(wire.decode(encoded)))):
            if not _encodes_as(now, wire.encode_output(before)):
                return position
    return None


def _encodes_as(value: Any, encoded: bytes) -> bool:
    try:
        return wire.encode_output(value) == encoded
    except Exception:  # Anything at all may have been put into a list.
        return False


def encode_written(value: Any, kind: str) -> bytes:
    return wire.encode_output(value if kind == "number" else _spelt_out(value))


def _spelt_out(value: Any) -> Any:
    """A sympy object or a fraction as the text of a formula, so that only text is ever judged."""
    if isinstance(value, list | tuple):
        return [_spelt_out(item) for item in value]
    sympy = sys.modules.get("sympy")
    if sympy and isinstance(value, sympy.Basic | sympy.MatrixBase):
        return as_text(value)
    return str(value) if type(value).__name__ in ("Fraction", "Decimal") else value


def realised(given: list[Any]) -> list[Any]:
    """The arguments' values, keywords last, with generators made and large inputs built."""
    return [_build(x) if type(x) in _STAND_INS else x for x in _flat(given)]


def keywords_in(given: list[Any]) -> dict[str, Any]:
    return given[-1].values if given and type(given[-1]) is wire.Keywords else {}


def apply(function: Callable[..., Any], values: list[Any], keywords: Collection[str]) -> Any:
    """Call it on these values, the last of them under these names."""
    split = len(values) - len(keywords)
    return function(*values[:split], **dict(zip(keywords, values[split:])))


def _flat(given: list[Any]) -> list[Any]:
    keywords = keywords_in(given)
    return [*given[:-1], *keywords.values()] if keywords else given


_STAND_INS = frozenset({wire.Rng, wire.Large, wire.Keywords})


def _build(stand_in: wire.Rng | wire.Large) -> Any:
    if isinstance(stand_in, wire.Rng):
        return default_rng(stand_in.seed)
    # The source is the course's, sent by the judge. Nothing that a student made comes this way.
    namespace: dict[str, Any] = {"np": np}
    exec("from __future__ import annotations\n" + stand_in.source, namespace)
    return namespace[stand_in.name](*wire.decode(stand_in.arguments))
