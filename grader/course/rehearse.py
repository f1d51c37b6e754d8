"""Running a check on the reference, for the recorder and for pytest alike."""

import contextlib
import warnings
from collections.abc import Callable
from types import ModuleType
from typing import Any

import hypothesis

from grader import wire
from grader.authoring.checks import Check
from grader.authoring.plots import read_plot
from grader.course.bank import Case
from grader.errors import CourseError
from grader.results import Kind
from grader.worker import calls


def sendable(value: Any) -> bytes:
    try:
        return wire.encode_input(value)
    except TypeError as error:
        raise CourseError(
            f"this input cannot be sent to a worker: {error}. Use numbers, strings, arrays, lists, "
            "tuples and dicts, all drawn before the check starts."
        ) from None


def rehearse(
    check: Check, kind: Kind, modules: list[ModuleType], inputs: dict[str, Any], seed: int
) -> Case:
    """Run one case with the reference as the answer, and note every call."""
    case = Case(sendable(inputs), seed, [], [], [])
    known: dict[tuple[str, bytes], bytes] = {}

    def run(name: str, arguments: list[Any]) -> tuple[bytes, bytes]:
        homes = [module for module in modules if name in vars(module)]
        if not homes:
            raise CourseError(f"the reference has no function `{name}`")
        encoded = sendable(arguments)
        if (name, encoded) not in known:
            plot = kind == "plot" and name == check.part
            try:
                known[name, encoded] = calls.call(getattr(homes[0], name), encoded, plot)
            except calls.ChangedArgument as changed:
                raise CourseError(f"`{name}` changes its argument {changed.position + 1}") from None
        return encoded, known[name, encoded]

    def answer(*arguments: Any) -> Any:
        rng = [wire.Rng(seed + len(case.calls))] if kind == "sampler" else []
        encoded, result = run(check.part, [*arguments, *rng])
        case.calls.append(encoded)
        case.results.append(result)
        return read_plot(wire.decode(result)) if kind == "plot" else wire.decode(result)

    def ask(name: str, arguments: tuple[Any, ...]) -> Any:
        sampled = kind == "sampler" and name == check.part
        rng = [wire.Rng(seed + 2**32 + len(case.asked))] if sampled else []
        _, result = run(name, [*arguments, *rng])
        case.asked.append((name, sendable(list(arguments)), result))
        plot = kind == "plot" and name == check.part
        return read_plot(wire.decode(result)) if plot else wire.decode(result)

    given = wire.decode(case.inputs)
    check.run(answer, ask, given)
    if wire.encode_input(given) != case.inputs:
        raise CourseError("the check changes its inputs, which all students share: use a copy")
    return case


def search(
    check: Check, try_case: Callable[[dict[str, Any]], object], seed: int | None, draws: int
) -> None:
    """Have hypothesis draw the check's inputs: live and shrinking, or fixed by a seed."""
    if not check.draws:
        try_case({})
        return
    test, body = check.test, check.body

    def stand_in(answer: None, reference: None = None, **inputs: Any) -> None:
        __tracebackhide__ = True
        try_case(inputs)

    # An author's own @settings stands, and hypothesis refuses a second.
    with contextlib.suppress(hypothesis.errors.InvalidArgument):
        phases = [hypothesis.Phase.explicit, hypothesis.Phase.generate, hypothesis.Phase.shrink]
        hypothesis.settings(
            max_examples=draws,
            deadline=None,
            database=None,
            derandomize=False,
            phases=phases,
            report_multiple_bugs=False,
            suppress_health_check=list(hypothesis.HealthCheck),
        )(test)
    if seed is not None:
        hypothesis.seed(seed)(test)
    stand_in.__name__ = body.__name__
    test.hypothesis.inner_test = stand_in
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            test(answer=None, **({"reference": None} if check.wants_reference else {}))
    finally:
        test.hypothesis.inner_test = body
