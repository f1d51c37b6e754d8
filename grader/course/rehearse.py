"""Running a check on the reference, for the recorder and for pytest alike."""

import inspect
import warnings
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

import hypothesis
import numpy as np

from grader import wire
from grader.authoring.checks import Check
from grader.authoring.raising import FromAnswer
from grader.course.bank import Case
from grader.errors import CourseError
from grader.judge.replay import as_seen
from grader.results import Kind
from grader.worker import calls

ADVICE = {
    "DataObject": "Cases are drawn before the check starts: use `@st.composite` for `st.data()`.",
    "Generator": "Make `rng` the sampler's last argument, and leave it out of the call.",
}
PLAIN_DATA = "numbers, strings, arrays, lists, tuples and dicts"


def sendable(value: Any) -> bytes:
    try:
        return wire.encode_input(value)
    except TypeError as error:
        advice = next(
            (advice for kind, advice in ADVICE.items() if kind in str(error).split()),
            f"Use {PLAIN_DATA}. For anything else, such as a function or a sparse matrix, pass "
            "`large(builder, *arguments)` to `answer`.",
        )
        raise CourseError(f"this input cannot be sent to a worker: {error}. {advice}") from None


def rehearse(
    check: Check, kind: Kind, modules: list[ModuleType], inputs: dict[str, Any], seed: int
) -> Case:
    """Run one case with the reference as the answer, and note every call."""
    case = Case(sendable(inputs), seed, [], [], [])
    known: dict[tuple[str, bytes], bytes] = {}

    raised: list[Exception] = []

    def run(name: str, arguments: tuple[Any, ...]) -> tuple[bytes, bytes]:
        homes = [module for module in modules if name in vars(module)]
        if not homes:
            raise CourseError(f"the reference has no function `{name}`")
        encoded = sendable(list(arguments))
        if (name, encoded) not in known:
            plot = kind == "plot" and name == check.part
            try:
                known[name, encoded] = calls.call(getattr(homes[0], name), encoded, plot)
            except calls.ChangedArgument as changed:
                raise CourseError(f"`{name}` changes its argument {changed.position + 1}") from None
            except Exception as error:
                raised.append(error)
                known[name, encoded] = wire.encode_raised(error)
            if opaque := _opaque_in(wire.decode(known[name, encoded])):
                raise CourseError(
                    f"`{name}` returns {opaque}, which cannot come back from a worker. Return "
                    f"{PLAIN_DATA}, or a dataclass of these. A plot is annotated `-> Figure`."
                )
        return encoded, known[name, encoded]

    def seeded(arguments: tuple[Any, ...], offset: int) -> tuple[Any, ...]:
        complete = wire.with_rng(arguments, seed + offset)
        names = list(inspect.signature(getattr(modules[0], check.part)).parameters)
        if (
            isinstance(complete[-1], wire.Rng)
            and "rng" in names
            and names.index("rng") != len(arguments)
        ):
            raise CourseError("give a sampler every argument before `rng`, and not `rng` itself")
        return complete

    def answer(*positional: Any, **keywords: Any) -> Any:
        arguments = wire.arguments_of(positional, keywords)
        encoded, result = run(
            check.part, seeded(arguments, len(case.calls)) if kind == "sampler" else arguments
        )
        case.calls.append(encoded)
        case.results.append(result)
        return as_seen(result, kind == "plot")

    def ask(name: str, arguments: tuple[Any, ...]) -> Any:
        sampled = kind == "sampler" and name == check.part
        _, result = run(name, seeded(arguments, 2**32 + len(case.asked)) if sampled else arguments)
        case.asked.append((name, sendable(list(arguments)), result))
        return as_seen(result, kind == "plot" and name == check.part)

    given = wire.decode(case.inputs)
    try:
        check.run(answer, ask, given)
    except FromAnswer:
        raise raised[-1] from None  # The original has the reference's line.
    except AttributeError as error:
        if type(error.obj) not in (dict, list, np.ndarray):
            raise
        refusal = CourseError(
            f"{error}. Inputs and results arrive as plain data: a dataclass as a dict, a named "
            "tuple as a sequence, and a sparse matrix as an array."
        )
        raise refusal.with_traceback(error.__traceback__) from None
    if wire.encode_input(given) != case.inputs:
        raise CourseError("the check changes its inputs, which all students share: use a copy")
    return case


def _opaque_in(value: Any) -> wire.Opaque | None:
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return next(filter(None, map(_opaque_in, items)), None)
    return value if isinstance(value, wire.Opaque) else None


def rows_of(check: Check) -> list[dict[str, Any]]:
    """Every combination of the values in `pytest.mark.parametrize`, or else one empty row."""
    rows: list[dict[str, Any]] = [{}]
    for mark in getattr(check.test, "pytestmark", ()):
        if mark.name in ("skip", "skipif", "xfail", "usefixtures"):
            raise CourseError(f"`pytest.mark.{mark.name}` has no effect on grading: remove it")
        if mark.name == "parametrize":
            rows = [row | more for more in _table(*mark.args, **mark.kwargs) for row in rows]
    parameters = inspect.signature(check.test).parameters
    if "answer" not in parameters:
        raise CourseError("a check's first argument is `answer`, the function that it judges")
    supplied = {"answer", "reference", *(name for row in rows for name in row)}
    for name, parameter in parameters.items():
        if rows and name not in supplied and parameter.default is parameter.empty:
            raise CourseError(
                f"nothing supplies the argument `{name}`. A check gets `answer`, `reference`, and "
                "values from @given or `parametrize`. In place of a fixture, call a function."
            )
    return rows


def _table(argnames: Any, argvalues: Any, **_: Any) -> Iterator[dict[str, Any]]:
    import pytest

    spelt = isinstance(argnames, str)
    names = argnames.replace(",", " ").split() if spelt else argnames
    for values in argvalues:
        if isinstance(values, type(pytest.param())):
            values = values.values
        elif spelt and len(names) == 1:
            values = [values]
        yield dict(zip(names, values, strict=True))


def search(
    check: Check,
    row: dict[str, Any],
    try_case: Callable[[dict[str, Any]], object],
    seed: int | None,
    draws: int,
) -> None:
    """Have hypothesis draw the inputs that `row` lacks: live and shrinking, or fixed by a seed."""
    if not check.draws:
        try_case(row)
        return
    test, body = check.test, check.body

    def stand_in(answer: None, reference: None = None, **inputs: Any) -> None:
        __tracebackhide__ = True
        try_case(inputs)

    # Hypothesis refuses a second @settings, and the deadline in an author's own would make the
    # recording depend on how busy the machine is.
    test._hypothesis_internal_use_settings = hypothesis.settings(
        max_examples=draws,
        deadline=None,
        database=None,
        derandomize=False,
        phases=[hypothesis.Phase.explicit, hypothesis.Phase.generate, hypothesis.Phase.shrink],
        report_multiple_bugs=False,
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    if seed is not None:
        hypothesis.seed(seed)(test)
    stand_in.__name__ = body.__name__
    test.hypothesis.inner_test = stand_in
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            test(answer=None, **({"reference": None} if check.wants_reference else {}), **row)
    finally:
        test.hypothesis.inner_test = body
