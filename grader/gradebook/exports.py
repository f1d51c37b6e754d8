"""The files that go back to the platform."""

import os
import re
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path

from grader.course.outline import Outline
from grader.errors import GraderError
from grader.files import write_whole
from grader.gradebook.enrolment import Student
from grader.gradebook.grades import FINAL, Standing, max_score
from grader.gradebook.people import listing
from grader.gradebook.roster import CANVAS_ASSIGNMENT, Roster
from grader.gradebook.tables import as_text, csv_bytes, number, squash
from grader.results import Report, points

CANVAS_IMPORT = "canvas-import.csv"
MOODLE_WORKSHEET = "moodle-worksheet.csv"
MOODLE_FEEDBACK = "moodle-feedback.zip"
FILES = (CANVAS_IMPORT, MOODLE_WORKSHEET, MOODLE_FEEDBACK)

Ready = list[tuple[Student, Report]]


@dataclass
class Exports:
    written: list[Path] = field(default_factory=list)
    left_out: dict[str, str] = field(default_factory=dict)
    """The reason for each student who is in no export."""
    notes: list[str] = field(default_factory=list)


@dataclass
class CanvasColumn:
    title: str
    possible: float | None = None
    note: str = ""


def canvas_column(outline: Outline, roster: Roster | None, wanted: str = "") -> CanvasColumn:
    """The gradebook's column for this assignment. A guess could overwrite another's grades."""
    columns = roster.canvas_assignments() if roster else {}
    if wanted and not columns:
        note = f"The import sets {wanted!r} to {points(max_score(outline))} points in Canvas."
        return CanvasColumn(wanted, note=f"{note} To scale instead, give its export as the roster.")
    names = {squash(name) for name in ([wanted] if wanted else [outline.name, outline.title])}

    def spellings(title: str) -> set[str]:
        """The whole title, its name, its id, and the pieces of a name like `HW 2: Markov`."""
        name, id = next(CANVAS_ASSIGNMENT.finditer(title)).groups()
        return set(map(squash, [title, name, id, *re.split(r":| [-–] ", name)])) - {""}

    fits = [title for title in columns if names & spellings(title)]
    if len(fits) == 1:
        if columns[fits[0]] is None:
            raise GraderError(f"The roster's `Points Possible` for {fits[0]!r} is not a number.")
        return CanvasColumn(fits[0], columns[fits[0]], f"The Canvas column is {fits[0]!r}.")
    if wanted:
        raise GraderError(f"The Canvas column {wanted!r} should be one of: {listing(columns, 50)}.")
    title = outline.title or outline.name
    choice = f" Your gradebook has: {listing(columns)}." if columns else ""
    return CanvasColumn(
        title,
        note=f"Unless Canvas has an assignment called {title!r}, it will offer to make one. To "
        f"fill another, set `canvas_column` under [assignments.{outline.name}] in the course "
        f"file.{choice}",
    )


def write_exports(
    out: Path,
    standings: Sequence[Standing],
    outline: Outline,
    roster: Roster | None,
    column: CanvasColumn,
    include_incomplete: bool = False,
) -> Exports:
    """Write whichever exports the platform and the roster allow, and remove the others."""
    for name in FILES:
        (out / name).unlink(missing_ok=True)
    exports = Exports()
    platforms = {standing.student.platform for standing in standings} & {"canvas", "moodle"}
    if not platforms:
        return exports
    ready: Ready = []
    for standing in standings:
        student = standing.student
        if not standing.report or not (standing.status == FINAL or include_incomplete):
            exports.left_out[student.student] = standing.status
        elif student.platform not in platforms or not (student.platform_id or student.entry):
            exports.left_out[student.student] = "no id on the platform"
        else:
            ready.append((student, standing.report))

    if "canvas" in platforms:
        canvas = [pair for pair in ready if pair[0].platform == "canvas"]
        _canvas_import(out / CANVAS_IMPORT, canvas, max_score(outline), column, exports)
    if roster and roster.platform == "moodle":
        _moodle_worksheet(out / MOODLE_WORKSHEET, ready, roster, exports)
    elif "moodle" in platforms:
        exports.notes.append("For a file of grades, give Moodle's grading worksheet as the roster.")
    _moodle_feedback(out, ready, exports)

    for reason in dict.fromkeys(exports.left_out.values()):
        names = [student for student, why in exports.left_out.items() if why == reason]
        exports.notes.append(f"Left out of the upload ({reason}): {listing(names)}.")
    return exports


def _scaled(report: Report, possible: float) -> str:
    """Two decimals, as both platforms keep them."""
    return f"{report.score * possible / report.max_score if report.max_score else 0:.2f}"


def _scale_note(platform: str, ours: float, theirs: float) -> list[str]:
    note = f"Scores are scaled from {points(ours)} points to {platform}'s {points(theirs)}."
    return [note] if ours != theirs else []


def _canvas_import(
    path: Path, ready: Ready, maximum: float, column: CanvasColumn, exports: Exports
) -> None:
    if not ready:
        return
    possible = column.possible or maximum
    rows = [["Student", "ID", "Section", as_text(column.title)]]
    # This row sets the assignment's points, so an unknown column gets ours.
    rows.append(["Points Possible", "", "", f"{possible:.2f}"])
    rows += [
        [as_text(student.name), as_text(student.platform_id), "", _scaled(report, possible)]
        for student, report in ready
    ]
    write_whole(path, csv_bytes(rows, bom=False))
    exports.written.append(path)
    exports.notes += filter(None, [column.note, *_scale_note("Canvas", maximum, possible)])


def _moodle_worksheet(path: Path, ready: Ready, roster: Roster, exports: Exports) -> None:
    """The teacher's own file with the grades filled in. Moodle skips a row without one."""
    table = deepcopy(roster.table)
    table.above, table.body = [], table.rows()
    rows = {row.number: row for row in table.body}
    filled, notes = False, []
    for student, report in ready:
        if not student.entry:
            exports.left_out[student.student] = "not in the worksheet"
            continue
        row = rows[student.entry.row.number]
        maximum = table.get(row, "maximum")
        if not (possible := number(maximum)):
            exports.left_out[student.student] = "the worksheet has no maximum grade in points"
            continue
        grade = _scaled(report, possible)
        # Moodle reads numbers in the teacher's locale, which the maximum shows.
        table.set(row, "grade", grade.replace(".", ",") if re.search(r",\d*$", maximum) else grade)
        filled, notes = True, _scale_note("Moodle", report.max_score, possible)
    if not filled:
        return
    # What follows the grade's date is the teacher's own feedback, which Moodle reads back.
    end = table.columns.get("graded_at")
    for row in table.body:
        row.cells[:end] = map(as_text, row.cells[:end])
    write_whole(path, table.to_bytes())
    exports.written.append(path)
    exports.notes += notes


def _moodle_feedback(out: Path, ready: Ready, exports: Exports) -> None:
    folders = {s.student: s.handin.folder for s, _ in ready if s.handin and s.handin.folder}
    if not folders:
        return
    from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

    path = out / MOODLE_FEEDBACK
    draft = path.with_name(f".{path.name}.{os.getpid()}.draft")
    with ZipFile(draft, "w") as archive:
        for student, folder in folders.items():
            page = (out / "students" / student / "report.html").read_bytes()
            # A bare ZipInfo has a fixed date, so the same reports give the same bytes.
            archive.writestr(ZipInfo(f"{folder}/report.html"), page, ZIP_DEFLATED, compresslevel=1)
    draft.replace(path)
    exports.written.append(path)
