"""The audit as text."""

import json
import math
import textwrap

from grader.audit.findings import Figures, Finding, Step, Survivor
from grader.audit.mutants import Mutant
from grader.course.folders import Course
from grader.report.terminal import paint

RESULTS = {
    "same": "On every case its results are the reference's, bit for bit.",
    "close": "On every case its results are the reference's, up to rounding.",
    "different": "Some of its results differ from the reference's, and the checks accept them.",
    "pending": "It is left for staff to mark.",
}
COLUMNS = "assignment parts marked right mistakes seeds mutants caught excused survivors"
RED, GREEN, BOLD = "31", "32", "1"
MOST_LINES = 24


def percent(share: float) -> str:
    """Rounded down, so that a miss never reads as a bar that is met."""
    return f"{math.floor(1000 * share + 1e-9) / 10:g}%"


def survivor_finding(course: Course, assignment: str, survivor: Survivor, fault: bool) -> Finding:
    """Its diff, and the call that would excuse it."""
    mutant = survivor.mutant
    problem = min(mutant.parts, key=lambda part: part.module != mutant.home.module).module
    lines = [" ".join(text.split()) for text in (mutant.before, mutant.after)]
    quoted = [
        json.dumps(text, ensure_ascii=False) for text in [mutant.name_in(problem), *lines, ""]
    ]
    details = [
        _diff(mutant),
        f"{RESULTS[survivor.fate]} To excuse it in variants/{problem}.py:",
        f"equivalent({', '.join(quoted)})",
    ]
    summary = f"A mutant of `{mutant.home.name}` survives."
    return Finding(_place(course, assignment, mutant), summary, "\n".join(details), fault)


def unmarked_finding(course: Course, assignment: str, mutant: Mutant, error: Exception) -> Finding:
    summary = f"A mutant of `{mutant.home.name}` cannot be marked."
    return Finding(_place(course, assignment, mutant), summary, f"{_diff(mutant)}\n{error}")


def _place(course: Course, assignment: str, mutant: Mutant) -> str:
    return course.place(course.reference_file(assignment, mutant.home.module), mutant.line)


def _diff(mutant: Mutant) -> str:
    sides = ("- ", mutant.before), ("+ ", mutant.after)
    return "\n".join(textwrap.indent(textwrap.dedent(text), sign) for sign, text in sides)


def step_text(step: Step, colour: bool) -> str:
    mark = paint("FAIL", RED, colour) if step.failed else paint("ok  ", GREEN, colour)
    blocks = [f"  {mark}  {step.claim}"]
    blocks += [textwrap.indent(_finding_text(f, colour), " " * 8) for f in step.findings]
    return "\n\n".join(blocks) + "\n" * bool(step.findings)


def _finding_text(finding: Finding, colour: bool) -> str:
    place = paint(f"{finding.place}: ", BOLD, colour) if finding.place else ""
    lines = finding.details.splitlines()
    lines[MOST_LINES:] = ["..."] if lines[MOST_LINES:] else []
    shown = [
        f"  {paint(line, {'- ': RED, '+ ': GREEN}.get(line[:2], ''), colour)}" for line in lines
    ]
    return "\n".join([place + finding.summary, *shown])


def table(audited: list[Figures]) -> str:
    rows = [COLUMNS.split()]
    for f in audited:
        row = [f.assignment, f.parts, percent(f.marked), f.right, f.mistakes, f.seeds]
        mutants = [f.mutants, f.caught, f.excused, f.survivors]
        rows.append([*map(str, row), *(map(str, mutants) if f.mutants else "----")])
    widths = [max(map(len, column)) for column in zip(*rows)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows
    )
