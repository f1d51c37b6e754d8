"""A person's marks: reading them from the marks file, and laying them over the grader's."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from grader.course.outline import Outline
from grader.errors import GraderError
from grader.gradebook.people import Directory, fold, listing
from grader.gradebook.tables import Row, Table, number, parse_table, squash
from grader.results import PartResult, Report, points, total

FORMAT = 1
SPELLINGS = {
    "part": "part, part id, question",
    "student": "student, student id",
    "group": "group, behaviour, behavior",
    "answer": "answer",
    "max_score": "max_score, out of",
    "score": "score, mark, points",
    "comment": "comment, comments, feedback",
    "flag": "flag",
    "fingerprint": "fingerprint",
    "format": "format",
}


@dataclass
class Mark:
    """One row that names a known part, and a known student or a group."""

    part: str
    student: str
    group: str
    score: float | None
    comment: str
    fingerprint: str
    row: Row = field(compare=False)

    def fits(self, part: PartResult) -> bool:
        """Whether the mark was given to the answer as it is now."""
        return self.fingerprint in ("", fingerprint_of(part))


@dataclass
class Marks:
    table: Table
    own: dict[tuple[str, str], list[Mark]]
    """By student and part. An answer that has changed has a row for each of its versions."""
    groups: dict[tuple[str, str], list[Mark]]
    """By label and part."""
    strays: list[str]
    """What is wrong with each filled-in row that names nobody, or no part."""

    def of(self, student: str, part: PartResult) -> list[Mark]:
        return self.own.get((student, part.id), [])

    def outdated(self, student: str, part: PartResult) -> Mark | None:
        """The last score given to an earlier answer, if the present answer has none."""
        scored = [mark for mark in self.of(student, part) if mark.score is not None]
        return None if not scored or any(mark.fits(part) for mark in scored) else scored[-1]


def fingerprint_of(part: PartResult) -> str:
    """Never empty, so that a mark notices an answer where there was none."""
    return fold(part.fingerprint) or "none"


def parse_marks(path: Path, data: bytes | None, outline: Outline, directory: Directory) -> Marks:
    """The marks in a file's content. Without any, an empty table with the usual columns."""
    if data and data.strip():
        table = parse_table(path, data, SPELLINGS)
    else:
        table = Table(path, [], list(SPELLINGS), [], {f: i for i, f in enumerate(SPELLINGS)})
    missing = [title for title in ("part", "student", "score") if title not in table.columns]
    if missing:
        raise GraderError(f"{path} has no column called {' or '.join(missing)}.")
    questions = outline.questions()
    ids = {fold(id): id for id in questions}
    marks = Marks(table, defaultdict(list), defaultdict(list), [])
    for row in table.rows():
        who, group, part, score, comment, version = (
            table.get(row, f) for f in ("student", "group", "part", "score", "comment", "format")
        )
        id = part if part in questions else ids.get(fold(part))
        found = directory.find(who.removeprefix("'")) if who else []
        if id and (len(found) == 1 or (group and not who)):
            if version and number(version) != FORMAT:
                raise table.error(row, f"the format is {version!r}; this version reads {FORMAT}.")
            value = _score(table, row, questions[id].points)
            fingerprint = fold(table.get(row, "fingerprint"))
            mark = Mark(id, "".join(found), squash(group), value, comment, fingerprint, row)
            (marks.own[found[0], id] if who else marks.groups[mark.group, id]).append(mark)
        elif score or comment:
            fault = (
                f"there is no part {part!r}"
                if not id
                else f"{who!r} could be any of {listing(found)}"
                if found
                else f"there is no student {who!r}"
                if who
                else "it names neither a student nor a group"
            )
            marks.strays.append(f"{path}, {row.place} does not count: {fault}.")
    return marks


def _score(table: Table, row: Row, maximum: float) -> float | None:
    written = table.get(row, "score")
    if not written:
        return None
    score = number(written)
    if score is None:
        raise table.error(row, f"the score {written!r} is not a number such as 2 or 1.5.")
    if not 0 <= total([score]) <= total([maximum]):
        raise table.error(
            row,
            f"the score {written} is outside 0 to {points(maximum)}, "
            f"the maximum for {table.get(row, 'part')}.",
        )
    if table.separator == "," and written.isdigit() and table.get(row, "comment").isdigit():
        raise table.error(
            row, "the comment is a bare number. If the score has decimals, write it with a point."
        )
    return total([score])


def refuse_conflicts(marks: Marks) -> None:
    """Two scores for one answer are for their author to settle."""
    for rows in (*marks.own.values(), *marks.groups.values()):
        scored: dict[str, Mark] = {}
        for mark in (mark for mark in rows if mark.score is not None):
            version = mark.fingerprint if mark.student else ""
            rivals = [scored.get(version), scored.get("")] if version else [*scored.values()]
            for rival in rivals:
                if rival and rival.score != mark.score:
                    raise marks.table.error(
                        mark.row, f"{rival.row.place} gives this answer another score. Keep one."
                    )
            scored[version] = mark


def apply_marks(report: Report, marks: Marks) -> Report:
    """The grader's own report with a person's marks laid over it, before any penalty."""
    if not (marks.own or marks.groups):
        return report
    parts = [_marked(report.student, part, marks) for part in report.parts]
    report = replace(report, parts=parts, score=total(part.score for part in parts))
    if report.error and report.complete:
        return replace(report, error="", notes=[*report.notes, report.error])
    return report


def _marked(student: str, part: PartResult, marks: Marks) -> PartResult:
    if part.status != "error" and marks.outdated(student, part):
        # The old mark may have been a bonus or a deduction, so neither score is safe to use.
        message = "The answer has changed since a person marked it, and waits to be marked again."
        if part.marked:
            verdict = f"The grader would give {points(part.score)} of {points(part.max_score)}."
            message = _lines(message, verdict, part.message)
        return replace(part, score=0, status="pending", message=message)
    rows = [mark for mark in marks.of(student, part) if mark.fits(part)]
    if part.behaviour and all(mark.score is None for mark in rows):
        rows = [*marks.groups.get((squash(part.behaviour), part.id), []), *rows]
    comment = _lines(*dict.fromkeys(mark.comment for mark in rows))
    score = next((mark.score for mark in rows if mark.score is not None), None)
    if score is None:
        return (
            replace(part, comment=comment, message=_lines(part.message, comment)) if rows else part
        )
    verdict = f"Marked by a person: {points(score)} of {points(part.max_score)}."
    marked = replace(part, score=score, comment=comment, by_person=True, unfinished=False)
    if score >= total([part.max_score]):
        message = _lines(verdict, comment)
        return replace(marked, status="passed", message=message, failure=None, hint="")
    reason = part.message if part.status == "failed" else part.failure and part.failure.text()
    return replace(marked, status="failed", message=_lines(verdict, comment, reason or ""))


def _lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))


def flagged_marks(marks: Marks, reports: Iterable[Report]) -> list[str]:
    """A sentence for each row that a person filled in and that does not count."""
    flags = list(marks.strays)
    unseen = dict(marks.groups)
    for report in reports:
        for part in report.parts:
            if unseen and part.behaviour:
                unseen.pop((squash(part.behaviour), part.id), None)
            if mark := marks.outdated(report.student, part):
                flags.append(
                    f"{marks.table.path}, {mark.row.place} does not count: the answer of "
                    f"{report.student} to {part.id} has changed since. Mark it in its new row."
                )
    return flags + [
        f"{marks.table.path}, {mark.row.place} does not count: "
        f"no answer to {mark.part} is in the group {marks.table.get(mark.row, 'group')!r}."
        for rows in unseen.values()
        for mark in rows
        if mark.score is not None or mark.comment
    ]
