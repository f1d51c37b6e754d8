"""What the instructor is told at the end of a run, on the class page and in the terminal."""

from pathlib import Path
from statistics import median

from grader.gradebook import exports
from grader.gradebook.book import GRADES, MARKS, STUDENTS, Gradebook, Outcome
from grader.report.notices import Export, Move, Notices
from grader.report.standing import scored
from grader.report.text import counted, visible
from grader.results import Report, points

MOST_LISTED = 10
PURPOSES = {
    GRADES: "every score, part by part",
    STUDENTS: "names, ids, times and penalties",
    MARKS: "your own marks: fill it in, and run again",
    exports.CANVAS_IMPORT: "import this into the Canvas gradebook",
    exports.MOODLE_WORKSHEET: "upload this to Moodle as the grading worksheet",
    exports.MOODLE_FEEDBACK: "upload this to Moodle as feedback files",
}


def notices_of(
    book: Gradebook, outcome: Outcome, moved: list[Move], faults: list[str], gone: list[str]
) -> Notices:
    notes = [note for note in outcome.notes if note not in outcome.flagged]
    if gone:
        notes.append(f"No longer in the download, so their reports were removed: {_some(gone)}.")
    files = [GRADES, STUDENTS, MARKS, *(upload.name for upload in outcome.uploads)]
    return Notices(
        missing=[student.name or student.student for student in book.enrolment.absent],
        flagged=outcome.flagged,
        moved=sorted(moved, key=lambda move: move.student),
        faults=faults,
        exports=[Export(name, PURPOSES[name]) for name in files],
        notes=notes,
    )


def summary_of(reports: list[Report], marked: int, notices: Notices, out: Path) -> str:
    lines = [_headline(reports, marked)]
    lines += [f"Fault in the course: {fault}" for fault in notices.faults]
    if failed := sorted(r.student for r in reports if any(p.status == "error" for p in r.parts)):
        lines.append(f"Not marked, or not in full, and not scored as zero: {_some(failed)}.")
    if notices.missing:
        lines.append(f"Handed in nothing: {_some(notices.missing)}.")
    if waiting := sum(part.status == "pending" for report in reports for part in report.parts):
        lines.append(f"Waiting for a person, in {out / MARKS}: {counted(waiting, 'answer')}.")
    if notices.moved:
        moves = [f"{m.student} ({points(m.before)} to {points(m.after)})" for m in notices.moved]
        lines.append(f"Marks that moved: {_some(moves)}.")
    lines += [*notices.flagged, *notices.notes, ""]
    files = [Export("index.html", "open this first"), *notices.exports]
    width = max(len(str(out / file.path)) for file in files)
    lines += [f"{out / file.path!s:<{width}}  {file.purpose}" for file in files]
    return "\n".join(map(visible, lines))


def _headline(reports: list[Report], marked: int) -> str:
    text = f"Graded {counted(len(reports), 'submission')}"
    if unchanged := len(reports) - marked:
        text += f" ({unchanged} unchanged since the last run)"
    if scores := [report.score for report in reports if scored(report)]:
        text += f". The median is {points(median(scores))} of {points(reports[0].max_score)}"
    return f"{text}."


def _some(names: list[str]) -> str:
    more = len(names) - MOST_LISTED
    return ", ".join(names[:MOST_LISTED]) + f" and {more} more" * (more > 0)
