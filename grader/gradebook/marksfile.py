"""Keeping the marks file up to date, while a person may have it open.

The grader adds rows, fills empty fingerprints and raises flags. It changes nothing else.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.course.outline import Outline
from grader.errors import GraderError
from grader.files import write_whole
from grader.gradebook.marks import FORMAT, Marks, fingerprint_of, parse_marks, refuse_conflicts
from grader.gradebook.people import Directory
from grader.gradebook.tables import Row, as_text, read_bytes
from grader.results import PartResult, Report, points

OUTDATED = "OUTDATED: the answer has changed since."
MAX_ANSWER = 30_000  # Excel holds 32,767 characters in a cell.


@dataclass
class MarksFile:
    path: Path
    outline: Outline
    directory: Directory

    def read(self, last_report: Callable[[str], Report | None] = lambda student: None) -> Marks:
        """The marks, with each row that was typed by hand tied to the answer that its author saw.

        That answer is the one in the student's last report, so call this before writing new ones.
        """

        def tie(marks: Marks) -> None:
            for (student, id), rows in marks.own.items():
                loose = [mark for mark in rows if not mark.fingerprint]
                report = last_report(student) if loose else None
                part = next((p for p in report.parts if p.id == id), None) if report else None
                for mark in loose:
                    if part and (mark.score is not None or mark.comment):
                        mark.fingerprint = fingerprint_of(part)
                        marks.table.set(mark.row, "fingerprint", mark.fingerprint)
            refuse_conflicts(marks)

        return self._edit(tie)

    def update(self, reports: Sequence[Report]) -> Marks:
        """Add a blank row for each answer that newly needs a person. Gives the file's marks."""
        self._edit(lambda marks: _add_rows(marks, reports, self.outline), create=True)
        return self._edit(lambda marks: None)

    def _edit(self, change: Callable[[Marks], None], create: bool = False) -> Marks:
        while True:
            before = self._content()
            marks = parse_marks(self.path, before, self.outline, self.directory)
            untouched = marks.table.to_bytes()
            change(marks)
            after = marks.table.to_bytes()
            if after == untouched and (before or not create):
                return marks
            if self._content() != before:  # It was saved just now: start again from that.
                continue
            try:
                write_whole(self.path, after)
            except OSError as error:
                raise GraderError(
                    f"Cannot write {self.path}: {error.strerror}. If it is open, close it."
                ) from error
            return marks

    def _content(self) -> bytes | None:
        return read_bytes(self.path) if self.path.exists() else None


def _add_rows(marks: Marks, reports: Sequence[Report], outline: Outline) -> None:
    table = marks.table
    new: dict[str, list[Row]] = defaultdict(list)
    old = list(table.body)
    for report in sorted(reports, key=lambda report: report.student):
        for part in report.parts:
            rows = marks.of(report.student, part)
            for mark in rows if part.status != "error" else []:
                flag = table.get(mark.row, "flag")
                if mark.fits(part) == (OUTDATED in flag):
                    flag = flag.replace(OUTDATED, "") if mark.fits(part) else f"{OUTDATED} {flag}"
                    table.set(mark.row, "flag", flag.strip())
            if part.status == "pending" and not any(mark.fits(part) for mark in rows):
                new[part.id].append(_blank_row(marks, report.student, part))

    # New rows go below their question's last row, so that its answers stay side by side.
    last = {mark.row.number: mark.part for rows in marks.own.values() for mark in rows}
    ends = {part: number for number, part in sorted(last.items())}
    below = {number: new.pop(part, []) for part, number in ends.items()}
    table.body = [each for row in old for each in (row, *below.get(row.number, []))]
    table.body += [row for id in outline.questions() for row in new.get(id, [])]


def _blank_row(marks: Marks, student: str, part: PartResult) -> Row:
    table = marks.table
    row = Row([""] * len(table.header), 0, 0)
    table.body.append(row)
    answer = part.answer or part.message
    if len(answer) > MAX_ANSWER:
        answer = f"{answer[:MAX_ANSWER]} [cut: the rest is in the student's report]"
    earlier = marks.outdated(student, part)
    cells = {
        "part": part.id,
        # A spreadsheet would turn 00123 into 123, and 3-14 into a date.
        "student": f"'{student}" if student[:1].isdigit() else as_text(student),
        "answer": as_text(answer),
        "max_score": points(part.max_score),
        "flag": f"An earlier answer had {points(earlier.score or 0)}." if earlier else "",
        "fingerprint": fingerprint_of(part),
        "format": str(FORMAT),
    }
    for field, value in cells.items():
        table.set(row, field, value)
    return row
