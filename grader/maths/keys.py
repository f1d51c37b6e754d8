"""What is recorded of a formula: its values at points, and never its text or its tree."""

from typing import Any

from msgspec import Struct

from grader.maths.declarations import Point

VERSION = 1


class Sample(Struct, array_like=True):
    style: str
    point: Point
    value: Any
    """As `values.packed` gives it; a truth for a condition; None if the key has seals."""


class Line(Struct, array_like=True):
    """Where a condition holds as one variable runs and the others stay as they are in `point`."""

    point: Point
    variable: str
    truths: list[bool]
    """At each of a fixed list of simple values."""
    boundaries: dict[bytes, tuple[bool, bool, bool]]
    """By the seal of each: whether the condition holds just below it, at it and just above it."""


class Key(Struct, array_like=True):
    version: int
    samples: list[Sample]
    operators: list[str] = []
    """Those of the formula that a closed form would otherwise forbid."""
    approximate: bool = False
    seals: dict[int, bytes] = {}
    """For a constant, whose value would be the answer: its seal for each number of digits."""
    condition: bool = False
    subject: str | None = None
    """The variable that a condition is about."""
    lines: list[Line] = []
    smooth: bool = False
    """Whether the formula certainly has no switch such as Abs or Max."""
    fine: bytes | None = None
    """The seal of many more digits of the first sample's value."""
