"""The gradebook of one run of `grader grade`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from grader.course.outline import Outline
from grader.errors import GraderError
from grader.files import write_whole
from grader.gradebook import exports, grades
from grader.gradebook.enrolment import Student, enrol
from grader.gradebook.grades import Standing
from grader.gradebook.lateness import apply_lateness, timetable
from grader.gradebook.marks import Marks, apply_marks, flagged_marks
from grader.gradebook.marksfile import MarksFile
from grader.gradebook.policy import find_policy
from grader.gradebook.roster import read_roster
from grader.intake.handin import HandIn
from grader.results import Report

GRADES, STUDENTS, MARKS = "grades.csv", "students.csv", "marks.csv"


@dataclass
class Outcome:
    """What the instructor should hear at the end of a run."""

    notes: list[str]
    """Every remark, the flagged marks first."""
    flagged: list[str]
    """The rows of the marks file that do not count, and why."""
    uploads: list[Path]
    left_out: dict[str, str]
    """The reason for each student who is not in the uploads."""


class Gradebook:
    """Open it before grading, so that a bad roster, course file or marks file costs no work.

    book = Gradebook(out, outline, handins, roster=roster, course=course)
    reports = [book.finalise(grade(handin)) for handin in handins]
    outcome = book.write(reports)
    """

    def __init__(
        self,
        out: Path,
        outline: Outline,
        handins: Sequence[HandIn],
        *,
        roster: Path | None = None,
        course: Path | None = None,
        policy: Path | None = None,
        canvas_column: str = "",
        include_incomplete: bool = False,
    ) -> None:
        ours = [(out / name).resolve() for name in (GRADES, STUDENTS, MARKS, *exports.FILES)]
        if roster and roster.resolve() in ours:
            raise GraderError(f"This run would overwrite the roster {roster}. Move it elsewhere.")
        self._out, self._outline, self._include_incomplete = out, outline, include_incomplete
        self._roster = read_roster(roster) if roster else None
        self.enrolment = enrol(handins, self._roster)
        rules = find_policy(course, policy)
        self._timetable = timetable(rules, outline.name, self.enrolment, self._roster)
        self._column = exports.canvas_column(
            outline, self._roster, canvas_column or self._timetable.rules.canvas_column
        )
        self._file = MarksFile(out / MARKS, outline, self.enrolment.directory())
        self._marks = self._file.read(cache(self._last_report))

    def finalise(self, report: Report) -> Report:
        """The grader's own report, with the student's name, a person's marks and any penalty."""
        report = replace(report, name=self.enrolment.students[report.student].name)
        return apply_lateness(apply_marks(report, self._marks), self._timetable)

    def write(self, reports: Iterable[Report]) -> Outcome:
        """Write the tables and the uploads, once each finalised report and its page are saved.

        The reports may lack their pictures and typeset formulas.
        """
        final = {report.student: report for report in reports}
        for student in self.enrolment.absent:
            # A person can mark work that reached them in another way, such as on paper.
            report = self.finalise(self._blank_report(student.student))
            if any(part.by_person for part in report.parts):
                final[student.student] = report
        standings = [self._standing(student, final) for student in self.enrolment.students.values()]
        write_whole(self._out / GRADES, grades.grades_csv(standings, self._outline))
        write_whole(self._out / STUDENTS, grades.students_csv(standings, self._outline))
        sent = exports.write_exports(
            self._out,
            standings,
            self._outline,
            self._roster,
            self._column,
            self._include_incomplete,
        )
        flagged, remarks = self._update_marks(list(final.values()))
        notes = [*flagged, *remarks, *self.enrolment.notes, *self._timetable.notes, *sent.notes]
        return Outcome(notes, flagged, sent.written, sent.left_out)

    def _update_marks(self, reports: list[Report]) -> tuple[list[str], list[str]]:
        path, marks, remarks = self._file.path, self._marks, []
        try:
            marks = self._file.update(reports)
        except GraderError as error:
            remarks.append(f"No rows were added to the marks file. {error}")
        if _decisions(marks) != _decisions(self._marks):
            remarks.append(f"{path} was saved during this run. Run again to count the changes.")
        for twin in (path.with_suffix(suffix) for suffix in (".xlsx", ".ods", ".numbers")):
            if twin.exists():
                remarks.append(f"{twin} is not read. Save its marks as CSV, over {path}.")
        return flagged_marks(marks, reports), remarks

    def _standing(self, student: Student, final: dict[str, Report]) -> Standing:
        author = student.team or student.student
        report = final.get(author)
        if report is None and not (student.handin or student.team):
            status = grades.UNMATCHED if self.enrolment.strays else grades.ABSENT
        elif report is None or any(part.status == "error" for part in report.parts):
            status = grades.FAULTY
            if report and all(part.status == "error" for part in report.parts):
                report = None
        elif not report.complete:
            status = grades.WAITING
        elif author in self._timetable.unsettled:
            status = grades.UNSETTLED
        else:
            status = grades.FINAL
        return Standing(student, report, status, self._timetable.submitted.get(author))

    def _blank_report(self, student: str) -> Report:
        return self._outline.blank_report(student, "unanswered")

    def _last_report(self, student: str) -> Report | None:
        """Without its pictures, since the reports of a whole class may be asked for."""
        try:
            saved = (self._out / "students" / student / "report.json").read_bytes()
            report = msgspec.json.decode(saved, type=Report)
        except (OSError, msgspec.DecodeError):
            return None if self.enrolment.students[student].handin else self._blank_report(student)
        return replace(report, parts=[replace(p, picture=b"", typeset=[]) for p in report.parts])


def _decisions(marks: Marks) -> set[tuple[object, ...]]:
    return {
        (key, mark.score, mark.comment)
        for key, rows in (*marks.own.items(), *marks.groups.items())
        for mark in rows
        if mark.score is not None or mark.comment
    }
