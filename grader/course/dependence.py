"""Finding the calls that a check builds from what the answer returned.

Such a call cannot be planned, and would hand the reference's results to a worker. It shows when
the case is run again with every result nudged in its last digits.
"""

import contextlib
from typing import Any

import numpy as np

from grader import wire
from grader.authoring.checks import Check
from grader.course.bank import Case
from grader.errors import CourseError
from grader.results import Kind


def unplan_dependent_calls(check: Check, kind: Kind, case: Case) -> None:
    if kind != "function" or len(case.calls) + len(case.asked) < 2:
        return
    calls, asked = iter(enumerate(case.results)), iter(case.asked)

    def answer(*arguments: Any) -> Any:
        position, result = next(calls)
        if wire.encode_input(list(arguments)) != case.calls[position]:
            case.calls[position] = b""
        return _nudged(wire.decode(result))

    def ask(name: str, arguments: tuple[Any, ...]) -> Any:
        _, recorded, value = next(asked)
        if wire.encode_input(list(arguments)) != recorded:
            raise CourseError(
                "`reference` is called on something that the answer returned. Its values are "
                "recorded beforehand, so it can be called only on what was drawn."
            )
        return wire.decode(value)

    with contextlib.suppress(AssertionError, StopIteration):  # It may ask for exact values.
        check.run(answer, ask, wire.decode(case.inputs))


def _nudged(value: Any) -> Any:
    if isinstance(value, list):
        return [_nudged(item) for item in value]
    if isinstance(value, float) or (isinstance(value, np.ndarray) and value.dtype.kind == "f"):
        return value * (1 - 2**-50)
    return value
