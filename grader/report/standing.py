"""Where a part and a report stand, in the words that every format uses."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Literal

from grader.course.outline import Outline
from grader.report.text import counted
from grader.results import Failure, PartResult, Report, points, total

Standing = Literal["passed", "partial", "failed", "unanswered", "unfinished", "pending", "error"]

LABELS: dict[Standing, str] = {
    "passed": "Passed",
    "partial": "Partly right",
    "failed": "Failed",
    "unanswered": "Unanswered",
    "unfinished": "Needs another line",
    "pending": "Pending",
    "error": "Grader's fault",
}

_EXPLANATIONS: dict[Standing, str] = {
    "unanswered": "No answer was found.",
    "unfinished": "A step is too long to check. Add a line in between.",
    "pending": "This part waits for a person or for the instructor's run.",
}


def standing(part: PartResult) -> Standing:
    """A part's status, refined by its score, which a person may have changed."""
    if part.status == "pending":
        return "unfinished" if part.unfinished else "pending"
    if part.status == "error":
        return "error"
    if part.score >= part.max_score and (part.status == "passed" or part.score > 0):
        return "passed"
    if part.score > 0:
        return "partial"
    return "unanswered" if part.status == "unanswered" else "failed"


def by_problem(parts: Iterable[PartResult]) -> dict[str, list[PartResult]]:
    problems: dict[str, list[PartResult]] = {}
    for part in parts:
        problems.setdefault(part.problem, []).append(part)
    return problems


def mark(parts: list[PartResult]) -> str:
    """The points for some parts, as "2 / 3". What has no mark yet never reads as a zero."""
    possible = points(total(part.max_score for part in parts))
    if not any(part.marked for part in parts):
        return f"? / {possible}"
    more = "" if all(part.marked for part in parts) else "+?"
    return f"{points(total(part.score for part in parts))}{more} / {possible}"


def place(failure: Failure) -> str:
    """Where to look, in the form that editors follow: markov.py:12."""
    return f"{failure.file}:{failure.line}" if failure.file and failure.line else failure.file


def _remark(part: PartResult) -> str:
    """The message of a part that has no failure to lay out, less what is shown on its own."""
    message = part.message
    for label, piece in (("Hint:", part.hint), ("Comment:", part.comment)):
        if piece and piece in message:
            # Only whole lines go, or a comment such as "no" would be cut out of other words.
            message = re.sub(rf"(?m)(^|{label}\s*){re.escape(piece)}$", "", message)
    return message.strip() or _EXPLANATIONS.get(standing(part), "")


def reason(part: PartResult) -> str:
    """What stands above a failure's evidence, or in its place."""
    return _preface(part) + part.failure.reason if part.failure else _remark(part)


def _preface(part: PartResult) -> str:
    """Why a part is pending although it has a failure, such as a person's mark gone stale."""
    if part.marked or not part.failure:
        return ""
    return part.message[: max(part.message.find(part.failure.text()), 0)]


def feedback(part: PartResult) -> str:
    """All that there is to say about a part, as plain text."""
    lines = [
        _preface(part) + part.failure.text() if part.failure else _remark(part),
        part.hint and f"Hint: {part.hint}",
        part.comment and f"Comment: {part.comment}",
    ]
    return "\n".join(filter(None, lines))


def tally(report: Report, passed: str = "passed") -> str:
    """How many parts stand where, as a sentence. `passed` says what a pass amounts to."""
    counts = Counter(map(standing, report.parts))
    if not counts:
        return "No part was checked."
    endings: dict[Standing, tuple[str, str]] = {
        "passed": (passed, passed),
        "partial": ("is partly right", "are partly right"),
        "failed": ("failed", "failed"),
        "unanswered": ("is unanswered", "are unanswered"),
        "unfinished": ("needs another line from you", "need another line from you"),
        "pending": (
            "waits for a person or the instructor's run",
            "wait for a person or the instructor's run",
        ),
        "error": ("could not be marked",) * 2,
    }
    clauses: list[str] = []
    for state, (one, many) in endings.items():
        if count := counts[state]:
            subject = count if clauses else counted(count, "part")
            clauses.append(f"{subject} {one if count == 1 else many}")
    return "; ".join(clauses) + "."


def coverage(report: Report, outline: Outline) -> str:
    """A sentence for a report that holds only some of the assignment's parts."""
    asked = sum(len(problem.questions) for problem in outline.problems)
    if len(report.parts) >= asked:
        return ""
    return f"This covers {len(report.parts)} of the assignment's {asked} parts."


def scored(report: Report) -> bool:
    """Whether any part has its mark. Until one has, the score of 0 means nothing."""
    return any(part.marked for part in report.parts)


def verdict(report: Report) -> str:
    """The last word on a student's own check, which may have run only the public checks."""
    if not scored(report):
        return "No score yet." if report.error else f"No score yet: {tally(report)}"
    score = f"{points(report.score)} / {points(report.max_score)}"
    late = f" (after {points(report.penalty)} off for lateness)" if report.penalty else ""
    so_far = "" if report.complete else " so far"
    return f"{score}{so_far}{late}: {tally(report, 'passed the checks run here')}"
