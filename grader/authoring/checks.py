"""Declaring checks. Each is a pytest test that also carries a description for the grader."""

import inspect
import re
import sys
import textwrap
from collections.abc import Callable
from types import ModuleType
from typing import Any

from msgspec import Struct

from grader import wire
from grader.authoring.constants import Choice, Number, Text
from grader.authoring.written import Written
from grader.errors import CourseError

Test = Callable[[], None]


class Reference:
    """What a check gets as `reference`. `reference.other` is another function of the problem."""

    def __init__(self, ask: Callable[[str, tuple[Any, ...]], Any], name: str) -> None:
        self.__ask, self.__name = ask, name

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self.__ask(self.__name, wire.arguments_of(arguments, keywords))

    def __getattr__(self, name: str) -> "Reference":
        return Reference(self.__ask, name)


class Check(Struct):
    """One test in a checks file."""

    part: str
    file: str
    line: int
    hidden: bool = False
    written: Written | None = None
    """How to judge a written answer. The other fields are for answers that are called."""
    test: Any = None
    """The author's function, with any hypothesis decorators on it."""
    body: Any = None
    """The author's function alone."""
    wants_reference: bool = False
    cases: int = 1
    share: float = 0
    seconds: float = 0
    flops: float = 0
    megabytes: int = 0
    any_length: bool = False

    def run(
        self, answer: Callable[..., Any], ask: Callable[..., Any], inputs: dict[str, Any]
    ) -> None:
        """Try one case."""
        try:
            if self.wants_reference:
                returned = self.body(answer=answer, reference=Reference(ask, self.part), **inputs)
            else:
                returned = self.body(answer=answer, **inputs)
        except BaseException as error:
            # pytest's outcomes are no Exceptions, and would pass through the judge.
            pytest, trace = sys.modules.get("pytest"), error.__traceback__
            if pytest and isinstance(error, pytest.fail.Exception):
                raise AssertionError(_in_words(str(error))).with_traceback(trace) from None
            if pytest and isinstance(error, pytest.skip.Exception):
                refusal = CourseError("a check cannot be skipped. Pass over a case with `assume`.")
                raise refusal.with_traceback(trace) from None
            raise
        if returned is not None:
            raise CourseError("the check returns a value, which nothing looks at. Use `assert`.")

    @property
    def draws(self) -> bool:
        return hasattr(self.test, "hypothesis")

    @property
    def title(self) -> str:
        return " ".join((self.body.__doc__ or "").split())

    @property
    def limited(self) -> bool:
        """Whether it sets a limit of its own on time or memory."""
        return bool(self.seconds or self.flops or self.megabytes)

    @property
    def costly(self) -> bool:
        """Whether it measures time or memory."""
        return bool(self.share or self.flops or self.megabytes)


def part(
    name: str,
    *,
    cases: int = 40,
    hidden: bool = False,
    share: float = 0,
    seconds: float = 0,
    flops: float = 0,
    megabytes: int = 0,
    any_length: bool = False,
) -> Callable[[Callable[..., None]], Test]:
    """Make a test a check of the function `name`. Its docstring is the line in the report.

    The test takes `answer`, `reference` if it needs it, and whatever `@given` draws.

    cases: how many inputs hypothesis draws.
    hidden: leave the check out of the kit, and its inputs out of reports.
    share: an answer that fails only this check loses this fraction of the points, not all.
        Beside a limit below, it is the price of passing that: a wrong result costs all.
    seconds: the CPU time for one call, on a standard machine. The default is 4.
    flops: the time for one call, as that of so many operations in a dense matrix product.
    megabytes: the memory that a call may add.
    any_length: right answers may differ from the reference's in their lengths.
    """
    file, line = _caller(2)

    def decorate(test: Callable[..., None]) -> Test:
        if not 0 <= share < 1:
            raise CourseError("a share lies between 0 and 1")
        body = test.hypothesis.inner_test if hasattr(test, "hypothesis") else test
        return _as_test(
            Check(
                part=name,
                file=file,
                line=line,
                hidden=hidden,
                test=test,
                body=body,
                wants_reference="reference" in inspect.signature(body).parameters,
                cases=_examples_set(test) or cases,
                share=share,
                seconds=seconds,
                flops=flops,
                megabytes=megabytes,
                any_length=any_length,
            )
        )

    return decorate


def large(builder: Callable[..., Any], *arguments: Any) -> Any:
    """An argument that is built where it is used, as `builder(*arguments)`, and never stored.

    It need not be plain data: a builder may return a function or a sparse matrix. The builder
    travels as source, so it may use `np` and nothing else from outside itself.
    """
    if not inspect.isfunction(builder) or builder.__name__ == "<lambda>":
        raise CourseError("the builder in `large` must be a function of your own, made with `def`")
    source = textwrap.dedent(inspect.getsource(builder))
    return wire.Large(builder.__name__, source, wire.encode_input(list(arguments)))


def number(name: str, within: float = 0.001, *, hidden: bool = False) -> Test:
    """`name` is a constant or a tuple of them, right to within an absolute tolerance."""
    return _written(name, Number(within), hidden)


def choice(name: str) -> Test:
    """`name` is the letter of one of the options `(a) ...`, `(b) ...` in its question."""
    return _written(name, Choice(), False)


def text(name: str) -> Test:
    """`name` is in words, for a person to mark."""
    return _written(name, Text(), False)


def formula(name: str, *arguments: Any, hidden: bool = False, **options: Any) -> Test:
    """`name` is a formula. The rest is passed to `grader.maths.formula.Formula`."""
    from grader.maths.formula import Formula

    return _written(name, Formula(*arguments, **options), hidden)


def derivation(name: str, *arguments: Any, hidden: bool = False, **options: Any) -> Test:
    """`name` is a chain of equalities. The rest goes to `grader.maths.derivation.Derivation`."""
    from grader.maths.derivation import Derivation

    return _written(name, Derivation(*arguments, **options), hidden)


def checks_in(module: ModuleType) -> dict[str, Check]:
    """The checks of one file, by their names, in the order written."""
    found = {name: getattr(value, "check", None) for name, value in vars(module).items()}
    return {name: check for name, check in found.items() if isinstance(check, Check)}


def _examples_set(test: Any) -> int:
    """The `max_examples` of an author's own @settings, or 0."""
    if not hasattr(test, "_hypothesis_internal_settings_applied"):
        return 0
    wanted: int = test._hypothesis_internal_use_settings.max_examples
    return 0 if wanted == sys.modules["hypothesis"].settings().max_examples else wanted


def _in_words(outcome: str) -> str:
    if missed := re.match(r"DID NOT RAISE (?:<class '(?:\w+\.)*)?(\w+)(?:'>)?$", outcome):
        return f"The function should raise {missed[1]} here, but it returned."
    return outcome


def _written(name: str, written: Written, hidden: bool) -> Test:
    return _as_test(Check(name, *_caller(3), hidden, written))


def _caller(depth: int) -> tuple[str, int]:
    frame = sys._getframe(depth)
    return frame.f_code.co_filename, frame.f_lineno


def _as_test(check: Check) -> Test:
    def test() -> None:
        __tracebackhide__ = True
        from grader.authoring.live import run_live

        run_live(check)

    test.__doc__ = check.test.__doc__ if check.test else None
    # pytest and editors then place the test where the author wrote it.
    test.__code__ = test.__code__.replace(co_filename=check.file, co_firstlineno=check.line)
    test.check = check  # type: ignore[attr-defined]
    return test
