"""Finding out, by running a case again, what a check's calls depend on besides its inputs.

A call that is built from what the answer returned cannot be planned, and would hand the
reference's results to a worker. It shows when every result is nudged in its last digits.
"""

import contextlib
from typing import Any

import numpy as np
from hypothesis.errors import InvalidArgument

from grader import wire
from grader.authoring.checks import Check
from grader.course.bank import Case
from grader.errors import CourseError
from grader.judge.replay import as_seen
from grader.results import Kind


def see_that_it_replays(check: Check, kind: Kind, case: Case) -> None:
    """Away from hypothesis, and given the same results, a check must make the same calls."""
    calls, asked = iter(enumerate(case.calls)), iter(case.asked)

    def see_to(arguments: tuple[Any, ...], recorded: bytes) -> None:
        if wire.encode_input(list(arguments)) != recorded:
            raise CourseError(
                "this call has other arguments each time that the check runs. Draw random inputs "
                "with @given, or seed the generator inside the check."
            )

    def answer(*positional: Any, **keywords: Any) -> Any:
        position, call = next(calls, (0, b""))
        arguments = wire.arguments_of(positional, keywords)
        sampled = kind == "sampler"
        see_to(wire.with_rng(arguments, case.seed + position) if sampled else arguments, call)
        return as_seen(case.results[position], kind == "plot")

    def ask(name: str, arguments: tuple[Any, ...]) -> Any:
        _, call, value = next(asked, ("", b"", b""))
        see_to(arguments, call)
        return as_seen(value, kind == "plot" and name == check.part)

    try:
        check.run(answer, ask, wire.decode(case.inputs))
    except InvalidArgument as error:
        refusal = CourseError("cases are replayed without hypothesis: remove note, event or target")
        raise refusal.with_traceback(error.__traceback__) from None


def unplan_dependent_calls(check: Check, kind: Kind, case: Case) -> None:
    if kind != "function" or len(case.calls) + len(case.asked) < 2:
        return
    calls, asked = iter(enumerate(case.results)), iter(case.asked)

    def answer(*positional: Any, **keywords: Any) -> Any:
        position, result = next(calls)
        arguments = wire.arguments_of(positional, keywords)
        if wire.encode_input(list(arguments)) != case.calls[position]:
            case.calls[position] = b""
        return _nudged(as_seen(result, False))

    def ask(name: str, arguments: tuple[Any, ...]) -> Any:
        _, recorded, value = next(asked)
        if wire.encode_input(list(arguments)) != recorded:
            raise CourseError(
                "`reference` is called on something that the answer returned. Its values are "
                "recorded beforehand, so it can be called only on what was drawn."
            )
        return as_seen(value, False)

    with contextlib.suppress(AssertionError, StopIteration):  # It may ask for exact values.
        check.run(answer, ask, wire.decode(case.inputs))


def _nudged(value: Any) -> Any:
    if isinstance(value, list):
        return [_nudged(item) for item in value]
    if isinstance(value, dict):
        return {key: _nudged(item) for key, item in value.items()}
    if isinstance(value, float | complex | np.ndarray) and np.asarray(value).dtype.kind in "fc":
        return value * (1 - 2**-50)
    return value
