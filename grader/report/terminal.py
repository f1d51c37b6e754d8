"""A report as `grader check` prints it. Its own symbols are ASCII, which every console has."""

import re
from collections.abc import Iterator

from grader.course.outline import Outline
from grader.report.standing import by_problem, coverage, feedback, mark, place, standing, verdict
from grader.report.text import visible
from grader.results import PartResult, Report

_BOLD, _DIM, _RED, _GREEN, _YELLOW, _MAGENTA, _CYAN = "1", "2", "1;31", "32", "33", "35", "36"
_TAG_WIDTH = 9

# A CI runner obeys a printed line that starts with "::" or holds "##[".
_RUNNER_COMMAND = re.compile(r"^\s*:(?=:)|##(?=\[|vso\[)")

Line = list[tuple[str, str]]
"""Pieces of text, each with its colour."""


def terminal_text(report: Report, outline: Outline, colour: bool) -> str:
    """Passes in brief, then what needs work in full, then the score. No final line break."""
    blocks = [[[(outline.title, _BOLD)]], list(_passes(report)), *_troubles(report)]
    last = [(verdict(report), _BOLD), (f" {coverage(report, outline)}".rstrip(), "")]
    blocks += [list(_loose_ends(report)), [last]]
    return "\n\n".join(
        "\n".join(_painted(line, colour) for line in block) for block in blocks if block
    )


def _passes(report: Report) -> Iterator[Line]:
    passed = [part for part in report.parts if standing(part) == "passed"]
    for problem, parts in by_problem(passed).items():
        names = ", ".join(part.name for part in parts)
        yield [_tag("ok", _GREEN), (f"{problem}: ", ""), (names, _DIM)]


def _troubles(report: Report) -> Iterator[list[Line]]:
    if report.error:
        heading = [_tag("ERROR", _MAGENTA), ("The submission could not be marked.", _BOLD)]
        yield [heading, *_indented(report.error)]
        return
    tags = {
        "failed": _tag("FAILED", _RED),
        "partial": _tag("PARTLY", _RED),
        "unfinished": _tag("NOT YET", _YELLOW),
        "error": _tag("ERROR", _MAGENTA),
    }
    for part in report.parts:
        if tag := tags.get(standing(part)):
            heading = [tag, (part.id, _BOLD), (f"  {_aside(part)}", _DIM)]
            yield [heading, *_indented(feedback(part))]


def _aside(part: PartResult) -> str:
    if part.status == "error":
        return "not marked, and not a zero"
    aside = "add another line to have it marked" if part.status == "pending" else mark([part])
    return f"{aside}  {place(part.failure)}".rstrip() if part.failure else aside


def _loose_ends(report: Report) -> Iterator[Line]:
    waiting: dict[str, list[str]] = {}
    for part in report.parts:
        if standing(part) == "pending":
            waiting.setdefault(feedback(part), []).append(part.id)
    for reason, ids in waiting.items():
        yield [_tag("pending", _YELLOW), (", ".join(ids), "")]
        yield from _indented(reason, _DIM)
    if unanswered := _unanswered(report):
        yield [_tag("to do", _CYAN), (", ".join(unanswered), "")]
    for note in report.notes:
        first, _, rest = note.partition("\n")
        yield [_tag("note", _CYAN), (first.rstrip("\r"), "")]
        yield from _indented(rest)


def _unanswered(report: Report) -> list[str]:
    """The unanswered parts. A problem that has not been begun is named whole."""
    names = []
    for problem, parts in by_problem(report.parts).items():
        blank = [part.id for part in parts if standing(part) == "unanswered"]
        names += [f"{problem} (all {len(blank)})"] if len(blank) == len(parts) > 1 else blank
    return names


def _tag(word: str, colour: str) -> tuple[str, str]:
    return f"{word} ".ljust(_TAG_WIDTH), colour


def _indented(text: str, colour: str = "") -> Iterator[Line]:
    for line in visible(text).splitlines():
        yield [(" " * _TAG_WIDTH + line, _CYAN if line.startswith("Hint: ") else colour)]


def paint(text: str, code: str, colour: bool) -> str:
    return f"\x1b[{code}m{text}\x1b[0m" if colour and code else text


def _painted(line: Line, colour: bool) -> str:
    pieces = []
    for text, code in line:
        text = _RUNNER_COMMAND.sub(r"\g<0> ", visible(text).replace("\n", r"\n"))
        pieces.append(paint(text, code, colour))
    return "".join(pieces).rstrip()
