"""The results folder: each student's two files as their marks come in, and the class's pages."""

import contextlib
import sys
from collections.abc import Collection
from pathlib import Path

from msgspec import DecodeError, json
from msgspec.structs import replace

from grader.course.outline import Outline
from grader.errors import GraderError
from grader.files import remove_drafts, write_whole
from grader.report.notices import Move, Notices
from grader.report.overview import class_pages
from grader.report.student import student_page
from grader.results import PartResult, Report


def refuse_strangers(out: Path, assignment: str, download: Path) -> None:
    """Stop before a run would write over files that are not its own."""
    if out.exists() and not out.is_dir():
        raise GraderError(f"{out} is a file. Give --out a folder.")
    if download.resolve() in [
        (out / name).resolve() for name in ("", "students", "saved", "parts")
    ]:
        raise GraderError(
            f"The results would be mixed with the submissions in {download}. "
            "Give --out a folder of its own."
        )
    if others := [bank.stem for bank in out.glob("saved/*.bank") if bank.stem != assignment]:
        raise GraderError(f"{out} holds the results of {others[0]}. Give --out another folder.")
    if not any(out.glob("saved/*.bank")) and not any(out.glob("students/*/report.json")):
        for name in ("grades.csv", "students.csv", "index.html"):
            if (out / name).exists():
                raise GraderError(
                    f"{out / name} is not from a run of the grader, and would be overwritten. "
                    "Give --out another folder."
                )


class ResultsFolder:
    def __init__(self, out: Path, outline: Outline) -> None:
        self.out, self.outline = out, outline
        self.reports: list[Report] = []
        """Without what only the student's own page shows, so that a large class fits in memory."""
        self.moved: list[Move] = []
        self.examples: dict[tuple[str, str], tuple[str, PartResult]] = {}
        for folder in [out, out / "saved", out / "parts", *out.glob("students/*/")]:
            remove_drafts(folder)

    def add(self, report: Report) -> None:
        folder = self.out / "students" / report.student
        content = json.encode(report) + b"\n"
        with contextlib.suppress(OSError, DecodeError):
            if (earlier := (folder / "report.json").read_bytes()) != content:
                self._note_move(json.decode(earlier, type=Report), report)
        write_whole(folder / "report.html", student_page(report, self.outline))
        write_whole(folder / "report.json", content)
        slim = [self._slim(report.student, part) for part in report.parts]
        self.reports.append(replace(report, parts=slim))

    def clear_all_but(self, students: Collection[str]) -> list[str]:
        """Remove the reports of those who are no longer in the download, and name them."""
        folders = [file.parent for file in sorted(self.out.glob("students/*/report.json"))]
        gone = [folder for folder in folders if folder.name not in students]
        for folder in gone:
            for file in (folder / "report.html", folder / "report.json"):
                file.unlink(missing_ok=True)
            with contextlib.suppress(OSError):  # Anything else in it is the instructor's.
                folder.rmdir()
        return [folder.name for folder in gone]

    def write_class_pages(self, notices: Notices) -> None:
        outdated = set(self.out.glob("parts/*.*.html"))
        for path, html in class_pages(self.reports, self.outline, notices):
            write_whole(self.out / path, html)
            outdated.discard(self.out / path)
        for page in outdated:
            page.unlink()

    def _note_move(self, before: Report, after: Report) -> None:
        marks = {part.id: (part.score, part.marked) for part in before.parts}
        parts = [part.id for part in after.parts if marks.get(part.id) != (part.score, part.marked)]
        if parts or before.score != after.score:
            self.moved.append(Move(after.student, before.score, after.score, parts))

    def _slim(self, student: str, part: PartResult) -> PartResult:
        """Of each group of wrong answers, only the first by name keeps its details."""
        part = replace(part, picture=b"", message=sys.intern(part.message))
        if part.status == "pending" or (part.by_person and not part.behaviour):
            return part
        lesser = part
        if part.failure:
            key, entry = (part.id, part.behaviour), (student, part)
            rival = self.examples.setdefault(key, entry)
            if rival is entry:
                return part
            if student < rival[0]:
                self.examples[key], lesser = entry, rival[1]
        lesser.failure, lesser.typeset = None, []
        return part
