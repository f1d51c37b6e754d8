"""What a run keeps in `saved/`, so that the next one redoes only what has changed.

Removing that folder loses nothing but time: the next run then marks everything again.
"""

from hashlib import blake2b
from pathlib import Path

from msgspec import DecodeError, Struct, msgpack

from grader.course.bank import Bank, ProblemBank, read_bank
from grader.errors import CourseError
from grader.files import write_whole
from grader.intake.submission import Submission
from grader.results import Report, report_of

FORMAT = 1


class Entry(Struct):
    """The grader's own marks for one submission, before a person's and before any penalty."""

    format: int
    submission: bytes
    """A digest of the files, and of the terms on which they ran."""
    problems: dict[str, str]
    """The digest of the bank by which each problem was marked."""
    report: Report


def earlier_problems(out: Path, assignment: str) -> list[ProblemBank]:
    """The cases of the last run, which keep a regrade the same on another machine."""
    try:
        return read_bank(_bank_file(out, assignment)).problems
    except (OSError, CourseError):
        return []


def _bank_file(out: Path, assignment: str) -> Path:
    return out / "saved" / f"{assignment}.bank"


class Saved:
    def __init__(self, out: Path, bank: Bank, terms: object) -> None:
        self.folder, self.bank, self.terms = out / "saved", bank, terms
        self.digests = {problem.problem.name: problem.digest for problem in bank.problems}
        self.order = {id: place for place, id in enumerate(bank.outline().questions())}
        write_whole(_bank_file(out, bank.name), msgpack.encode(bank))

    def recall(self, student: str, submission: Submission) -> Entry:
        """What still holds of the student's marks. A problem with an error is tried again."""
        content = msgpack.encode((submission, self.terms), order="deterministic")
        digest = blake2b(content, digest_size=16).digest()
        try:
            entry = msgpack.decode(self.file(student).read_bytes(), type=Entry)
        except (OSError, DecodeError):
            entry = None
        if not entry or (entry.format, entry.submission) != (FORMAT, digest):
            return Entry(FORMAT, digest, {}, report_of(student, self.bank.name, []))
        report = entry.report
        faulty = {part.problem for part in report.parts if part.status == "error"}
        current = entry.problems.items() & self.digests.items()
        entry.problems = {name: digest for name, digest in current if name not in faulty}
        entry.report = self._joined(entry, report_of(student, self.bank.name, []))
        return entry

    def missing(self, entry: Entry) -> list[str]:
        """The problems that are still to be marked."""
        return [name for name in self.digests if name not in entry.problems]

    def complete(self, entry: Entry, new: Report) -> Report:
        """Add the marks for the missing problems, and keep the whole."""
        report = self._joined(entry, new) if entry.problems else new
        whole = Entry(FORMAT, entry.submission, self.digests, report)
        write_whole(self.file(report.student), msgpack.encode(whole))
        return report

    def file(self, student: str) -> Path:
        return self.folder / f"{student}.marks"

    def _joined(self, entry: Entry, new: Report) -> Report:
        kept = [part for part in entry.report.parts if part.problem in entry.problems]
        parts = sorted(kept + new.parts, key=lambda part: self.order[part.id])
        report = report_of(new.student, self.bank.name, parts)
        report.notes = list(dict.fromkeys(entry.report.notes + new.notes))
        report.error = new.error
        return report
