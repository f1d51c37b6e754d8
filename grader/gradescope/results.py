"""Gradescope's results.json."""

from typing import Any

from grader.course.outline import Outline
from grader.report.standing import feedback
from grader.report.terminal import terminal_text
from grader.report.text import clipped, visible
from grader.results import PartResult, Report

LONGEST_TEST, LONGEST_SUMMARY = 5_000, 100_000
PREAMBLE = (
    "These are the public checks, as in your kit. Your mark comes from other inputs, and is shown "
    "when grades are published."
)
UNFINISHED = "The autograder could not mark everything. Please tell the course staff."


def results(graded: Report, public: Report, outline: Outline) -> dict[str, Any]:
    """Until grades are published a student sees only `output`, which `graded` has no part in."""
    summary = terminal_text(public, outline, colour=False)
    preamble = UNFINISHED if any(part.status == "error" for part in public.parts) else PREAMBLE
    return {
        "score": graded.score,
        "output": clipped(f"{preamble}\n\n{summary}", LONGEST_SUMMARY),
        "output_format": "text",
        "stdout_visibility": "hidden",
        "tests": [_test(part) for part in graded.parts],
        "extra_data": {"unmarked": [part.id for part in graded.parts if not part.marked]},
    }


def _test(part: PartResult) -> dict[str, Any]:
    """A part without a mark has no score, so that it is never read as a zero."""
    test: dict[str, Any] = {"name": part.id, "visibility": "after_published"}
    text = feedback(part)
    if part.marked:
        status = "passed" if part.status == "passed" else "failed"
        test |= {"score": part.score, "max_score": part.max_score, "status": status}
    else:
        text = f"Not marked: staff must add these points by hand.\n{text}\n{part.answer}".strip()
        test["tags"] = [part.status]
    return test | {"output": visible(clipped(text, LONGEST_TEST))}
