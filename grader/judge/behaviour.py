"""Telling wrong answers apart by what they do: for hints, and for grouping a class's mistakes."""

from hashlib import blake2b
from typing import Any

import numpy as np

from grader import wire
from grader.authoring.compare import as_array, difference
from grader.course.bank import Mistake


def label(prefix: str, *content: object) -> str:
    """Short, and starting with letters, so that a spreadsheet leaves it alone."""
    return f"{prefix}-{blake2b(ascii(content).encode(), digest_size=4).hexdigest()}"


def behaviour_of(results: list[bytes]) -> str:
    """The same for results that agree to five digits, whatever their container types."""
    return label("group", [_rounded(_decoded(result)) for result in results])


def matching_hint(results: list[bytes], mistakes: list[Mistake]) -> str:
    """The hint of the first known mistake that gives these results on the probes."""
    values = list(map(_decoded, results))
    if all(isinstance(value, wire.Opaque) for value in values):
        return ""  # Two functions that only ever raise need have nothing in common.
    for mistake in mistakes:
        if len(mistake.results) == len(values) and not any(
            difference(value, wire.decode(known), 1e-6, _noise(known), "it")
            for value, known in zip(values, mistake.results)
        ):
            return mistake.hint
    return ""


def _noise(result: bytes) -> float:
    """Rounding, at the scale of the result: 1e-40 and 1e-50 are different mistakes."""
    array = as_array(wire.decode(result))
    if array is None:
        return 1e-12
    return 1e-12 * min(1.0, float(np.max(np.abs(array), initial=0, where=np.isfinite(array))) * 1e6)


def _decoded(result: bytes) -> Any:
    try:
        return wire.decode(result)
    except ValueError:
        return None


def _rounded(value: Any, depth: int = 0) -> Any:
    if (array := as_array(value)) is not None:
        return array.shape, [f"{round(x, 11) + 0.0:.4e}" for x in array.ravel()[:200].tolist()]
    if isinstance(value, dict | list) and depth < 6:
        items = list(value.values() if isinstance(value, dict) else value)
        return [_rounded(item, depth + 1) for item in items[:50]]
    return value if isinstance(value, str | wire.Opaque) else type(value).__name__
