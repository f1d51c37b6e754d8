"""The two tables of a run: grades.csv with the marks, and students.csv with who is who."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from grader.course.outline import Outline
from grader.gradebook.enrolment import Student
from grader.gradebook.tables import as_text, csv_bytes
from grader.results import Report, points, total

FORMAT = 1
IDENTITY = ["student", "name", "sid", "email", "login", "platform", "platform_id"]
STUDENT_COLUMNS = [
    *IDENTITY,
    *["assignment", "status", "submitted_at", "raw_score", "penalty", "score", "max_score"],
    "format",
]

FINAL = "final"
WAITING = "waits for a person"
FAULTY = "could not be marked"
UNSETTLED = "late penalty unknown"
ABSENT = "no hand-in"
UNMATCHED = "no hand-in matched"


@dataclass
class Standing:
    """Where one student stands at the end of a run."""

    student: Student
    report: Report | None
    """None where there is no mark at all, which is not the same as a mark of 0."""
    status: str
    submitted_at: datetime | None = None


def max_score(outline: Outline) -> float:
    return total(question.points for question in outline.questions().values())


def grades_csv(standings: Iterable[Standing], outline: Outline) -> bytes:
    ids, maximum = list(outline.questions()), points(max_score(outline))
    rows = [["student", "score", "max_score", *ids]]
    for standing in standings:
        report = standing.report
        cells = {p.id: points(p.score) for p in report.parts if p.marked} if report else {}
        score = points(report.score) if report else ""
        name = as_text(standing.student.student)
        rows.append([name, score, maximum, *(cells.get(id, "") for id in ids)])
    return csv_bytes(rows, bom=False)  # Programs read this one, and many trip over the mark.


def students_csv(standings: Sequence[Standing], outline: Outline) -> bytes:
    rows, maximum = [STUDENT_COLUMNS], points(max_score(outline))
    for standing in standings:
        report, at = standing.report, standing.submitted_at
        scores = (
            map(points, (report.raw_score, report.penalty, report.score)) if report else [""] * 3
        )
        rows.append(
            [
                *(as_text(getattr(standing.student, field)) for field in IDENTITY),
                as_text(outline.name),
                standing.status,
                at.isoformat(" ", "seconds") if at else "",
                *scores,
                maximum,
                str(FORMAT),
            ]
        )
    return csv_bytes(rows)
