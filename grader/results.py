"""What grading produces. Every page, spreadsheet and platform format is a function of these."""

from collections.abc import Iterable
from math import fsum
from typing import Literal

from msgspec import Struct

FORMAT = 1

Kind = Literal["function", "sampler", "number", "formula", "derivation", "plot", "choice", "text"]
Status = Literal["passed", "failed", "unanswered", "pending", "error"]


def total(scores: Iterable[float]) -> float:
    """A sum of points, free of binary rounding: ten times 0.3 is 3."""
    return round(fsum(scores), 6)


def points(score: float) -> str:
    """A score as people write it: 3, 2.5, 0.25."""
    return f"{score:.6f}".rstrip("0").rstrip(".")


class Failure(Struct, omit_defaults=True):
    """Why a part lost marks, in the pieces that a page lays out. All of it is plain text."""

    reason: str
    """What went wrong, in a sentence or two."""
    property: str = ""
    """The report line of the check that broke."""
    call: str = ""
    """The simplest failing input, as Python that the student can paste."""
    got: str = ""
    expected: str = ""
    traceback: str = ""
    """The student's own lines that led to an exception, a crash or a time limit."""
    printed: str = ""
    """The start of what the failing call printed."""
    file: str = ""
    """Where to look, as a path inside the submission as it was handed in."""
    line: int = 0

    def text(self) -> str:
        """The whole failure as plain text."""
        labelled = [
            ("Property", self.property),
            ("Call", self.call),
            ("Got", self.got),
            ("Expected", self.expected),
            ("Printed", self.printed),
        ]
        lines = [
            f"{label + ':':<10}" + value.replace("\n", "\n" + " " * 10)
            for label, value in labelled
            if value
        ]
        return "\n".join(filter(None, [self.reason, *lines, self.traceback]))


class PartResult(Struct, omit_defaults=True):
    """The mark for one part. A pending or error part has a score of 0 that means "not yet"."""

    id: str
    score: float
    max_score: float
    status: Status
    message: str
    """Everything that there is to say, as plain text: the failure and the hint included."""
    kind: Kind
    failure: Failure | None = None
    hint: str = ""
    """The hint of the known mistake that the answer matches."""
    answer: str = ""
    """A written answer (number, formula, derivation, choice or text) as the student gave it."""
    typeset: list[str] = []
    """A formula or the lines of a derivation as they were read: MathML made by the grader."""
    picture: bytes = b""
    """A plot, as PNG."""
    behaviour: str = ""
    """A short label shared by the answers to this part that are wrong in the same way."""
    fingerprint: str = ""
    """A short digest of the answer, by which a person's mark notices that it has changed."""
    unfinished: bool = False
    """The part is pending, but the student can still settle it: a derivation with a leap."""
    comment: str = ""
    """What the person who marked this part wrote."""
    by_person: bool = False

    @property
    def problem(self) -> str:
        return self.id.partition(".")[0]

    @property
    def name(self) -> str:
        return self.id.partition(".")[2]

    @property
    def marked(self) -> bool:
        return self.status not in ("pending", "error")


class Report(Struct, omit_defaults=True):
    """One student's result for one assignment: the content of report.json."""

    format: int
    student: str
    """Unique in the class and safe as a folder name."""
    assignment: str
    score: float
    """The points earned so far, after any late penalty."""
    max_score: float
    parts: list[PartResult]
    name: str = ""
    """The student's name for display, where the platform or a roster gives one."""
    notes: list[str] = []
    """What was assumed about the files, and accidents that no single part accounts for."""
    error: str = ""
    """Why the submission as a whole could not be marked. Every part then has the status error."""
    penalty: float = 0
    """The points taken off for lateness."""
    penalty_reason: str = ""

    @property
    def raw_score(self) -> float:
        return total(part.score for part in self.parts)

    @property
    def complete(self) -> bool:
        """Whether every part has its mark."""
        return all(part.marked for part in self.parts)


def report_of(student: str, assignment: str, parts: list[PartResult]) -> Report:
    """A report whose totals are those of its parts."""
    return Report(
        format=FORMAT,
        student=student,
        assignment=assignment,
        score=total(part.score for part in parts),
        max_score=total(part.max_score for part in parts),
        parts=parts,
    )
