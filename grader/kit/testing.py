"""What a check does under plain `pytest` in a kit: it gives the grader's verdict on the work."""

import atexit
import importlib
import sys
from functools import cache
from pathlib import Path

import pytest
from msgspec.structs import replace

from grader import wire
from grader.authoring.checks import Check, checks_in
from grader.course.bank import Bank, PartBank
from grader.course.folders import Course
from grader.course.store import load_bank
from grader.intake.collect import collect_path
from grader.judge.feedback import show_calls
from grader.judge.marking import Judge
from grader.sandbox.workers import Workers
from grader.worker.calls import apply, keywords_in, realised


def run_on_student(course: Course, assignment: str, problem: str, check: Check) -> None:
    whole, workers = _opened(course.root, assignment)
    bank, part = _narrowed(course, whole, problem, check)
    submission = collect_path(course.root, whole.outline())
    report = Judge(course, bank).report(workers, "you", submission, [f"{problem}.{check.part}"])
    (result,) = report.parts
    if _debugging() or b"breakpoint()" in submission.files.get(f"{problem}.py", b""):
        failing = result.failure.call if result.failure else ""
        _call_here(course, assignment, problem, check, part, failing)
    if result.status == "pending" and not result.unfinished:
        pytest.skip(result.message)
    if result.status != "passed":
        pytest.fail(result.message, pytrace=False)


@cache
def _opened(root: Path, assignment: str) -> tuple[Bank, Workers]:
    course = Course(root)
    workers = Workers.for_own_code(course.secrets)
    atexit.register(workers.close)
    return load_bank(course, assignment), workers


def _narrowed(course: Course, bank: Bank, problem: str, check: Check) -> tuple[Bank, PartBank]:
    """The bank with only this check for its part."""
    checks = checks_in(course.load(course.checks_file(bank.name, problem)))
    names = [name for name, other in checks.items() if other.line == check.line]
    recorded = next(p for p in bank.problems if p.problem.name == problem)
    part = recorded.parts[check.part]
    part = replace(part, recordings=[r for r in part.recordings if r.name in names], withheld=False)
    narrowed = replace(recorded, parts=recorded.parts | {check.part: part})
    return replace(bank, problems=[narrowed]), part


def _debugging() -> bool:
    monitoring = getattr(sys, "monitoring", None)  # From Python 3.12, debuggers may use this.
    attached = sys.gettrace() or (monitoring and monitoring.get_tool(monitoring.DEBUGGER_ID))
    return bool(attached) or "--pdb" in sys.argv


def _call_here(
    course: Course, assignment: str, problem: str, check: Check, part: PartBank, failing: str
) -> None:
    """Make the calls again in this process, where a debugger can stop in them."""
    __tracebackhide__ = True
    if (home := str(course.root / "student_template" / assignment)) not in sys.path:
        sys.path.append(home)  # For the student's own helpers.
    module = importlib.import_module(f"student_template.{assignment}.{problem}")
    calls = [call for r in part.recordings for case in r.cases for call in case.calls if call]
    chosen = [call for call in calls if show_calls(check.part, [call]) in failing]
    for call in chosen or calls[:1]:
        given = wire.decode(call)
        apply(getattr(module, check.part), realised(given), keywords_in(given))
