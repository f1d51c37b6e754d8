"""A report for GitHub Actions: the job's summary, and annotations on the student's lines."""

import posixpath
import re

from grader.report.standing import LABELS, by_problem, feedback, mark, standing, verdict
from grader.report.text import clipped, counted, visible
from grader.results import PartResult, Report

_SUMMARY_BYTES = 1_000_000  # GitHub drops a summary that is over 1 MiB.
_ANNOTATIONS_OF_A_KIND = 10  # It drops any more that one step prints.
_TEXT_LIMIT = 4_000

_LEVELS = {"failed": "error", "partial": "error", "unfinished": "warning", "error": "warning"}
_SYMBOLS = {
    "passed": ":white_check_mark:",
    "partial": ":x:",
    "failed": ":x:",
    "unanswered": ":white_circle:",
    "unfinished": ":pencil2:",
    "pending": ":hourglass:",
    "error": ":warning:",
}
_MESSAGE_ESCAPES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY_ESCAPES = _MESSAGE_ESCAPES | str.maketrans({":": "%3A", ",": "%2C"})


def job_summary(report: Report) -> str:
    """Markdown for GITHUB_STEP_SUMMARY. Whatever a student wrote stands in code blocks."""
    blocks = [
        f"## {_escaped(report.assignment)}",
        f"**{verdict(report)}**",
        "This score is advice. The instructor's run gives the mark.",
    ]
    if remarks := "\n".join(filter(None, [report.error, *report.notes])):
        blocks.append(_fenced(remarks))
    blocks.append(_table(report))
    troubles = _troubles(report)
    room = _SUMMARY_BYTES - sum(len(block.encode()) + 2 for block in blocks)
    for shown, part in enumerate(troubles):
        block = f"### {_escaped(_title(part))}\n\n{_fenced(feedback(part))}"
        room -= len(block.encode()) + 2
        if room < 0:
            blocks.append(f"The log has the details of {counted(len(troubles) - shown, 'part')}.")
            break
        blocks.append(block)
    return "\n\n".join(blocks) + "\n"


def annotations(report: Report, root: str = "") -> list[str]:
    """Workflow commands, one line each. `root` is the submission's folder in the repository."""
    commands = []
    if report.error:
        commands.append(_command("error", {"title": "Nothing was marked"}, report.error))
    for level in ("error", "warning"):
        parts = [part for part in _troubles(report) if _LEVELS[standing(part)] == level]
        fit = len(parts) if len(parts) <= _ANNOTATIONS_OF_A_KIND else _ANNOTATIONS_OF_A_KIND - 1
        for part in parts[:fit]:
            properties = _place(part, root) | {"title": _title(part)}
            commands.append(_command(level, properties, feedback(part) or _title(part)))
        if rest := [part.id for part in parts[fit:]]:
            message = f"See the job's summary for {', '.join(rest)}."
            commands.append(_command(level, {"title": f"{len(rest)} more parts"}, message))
    return commands


def _troubles(report: Report) -> list[PartResult]:
    """The parts that have something to explain. One error for the whole report is told once."""
    return [] if report.error else [part for part in report.parts if standing(part) in _LEVELS]


def _title(part: PartResult) -> str:
    return f"{part.id}: {LABELS[standing(part)]} ({mark([part])})"


def _table(report: Report) -> str:
    rows = ["| Part | Result | Points |", "| :-- | :-- | --: |"]
    for problem, parts in by_problem(report.parts).items():
        rows.append(f"| **{_escaped(problem)}** | | **{mark(parts)}** |")
        for part in parts:
            state = standing(part)
            result = f"{_SYMBOLS[state]} {LABELS[state]}"
            rows.append(f"| &emsp;{_escaped(part.name)} | {result} | {mark([part])} |")
    return "\n".join(rows)


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_~<>\[\]&|#$!]", r"\\\g<0>", visible(text).replace("\n", " "))


def _fenced(text: str) -> str:
    text = visible(clipped(text, _TEXT_LIMIT))
    fence = "`" * (max(map(len, re.findall("``+", text)), default=2) + 1)
    return f"{fence}text\n{text}\n{fence}"


def _place(part: PartResult, root: str) -> dict[str, str]:
    if not (part.failure and part.failure.file):
        return {}
    file = posixpath.normpath(posixpath.join(root, part.failure.file).replace("\\", "/"))
    return {"file": file} | ({"line": str(part.failure.line)} if part.failure.line else {})


def _command(level: str, properties: dict[str, str], message: str) -> str:
    settings = ",".join(
        f"{key}={visible(value).translate(_PROPERTY_ESCAPES)}" for key, value in properties.items()
    )
    body = visible(clipped(message, _TEXT_LIMIT)).translate(_MESSAGE_ESCAPES)
    return f"::{level} {settings}::{body}"
