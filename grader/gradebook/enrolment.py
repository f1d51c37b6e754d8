"""The class: the hand-ins and the roster, put together."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from grader.errors import GraderError
from grader.gradebook.people import Directory, Person, fold, listing, match
from grader.gradebook.roster import Entry, Roster
from grader.gradebook.tables import squash
from grader.intake.handin import HandIn


class Student(Person, kw_only=True):
    """A member of the class. They have a hand-in, a row in the roster, or both."""

    handin: HandIn | None = None
    entry: Entry | None = None
    team: str = ""
    """The `student` of the Moodle group whose hand-in and mark are also theirs."""


@dataclass
class Enrolment:
    students: dict[str, Student]
    """By `student`, in order."""
    notes: list[str]
    strays: bool = False
    """Some hand-in fits no row, and may belong to a student who seems to have none."""

    @property
    def absent(self) -> list[Student]:
        """The roster's students who handed in nothing."""
        return [
            student for student in self.students.values() if not (student.handin or student.team)
        ]

    def directory(self) -> Directory:
        """Everyone who can be given a mark or an extension. A Moodle group has them as one."""
        return Directory([student for student in self.students.values() if not student.team])


def enrol(handins: Sequence[HandIn], roster: Roster | None) -> Enrolment:
    students = [_student(handin) for handin in handins]
    if roster is None:
        return Enrolment(_in_order(students), [])
    # A group's number is no participant's, so groups go by their name alone.
    groups = {squash(e.group) for e in roster.entries if e.group and roster.platform == "moodle"}
    teams = {squash(s.name): s for s in students if squash(s.name) in groups}
    students = [student for student in students if teams.get(squash(student.name)) is not student]
    pairs, unsure = match(students, roster.entries)
    if students and not (pairs or teams) and students[0].platform == roster.platform == "moodle":
        raise GraderError(
            f"No hand-in is in {roster.table.path}. Moodle numbers its participants anew for each "
            "assignment, so give this assignment's own grading worksheet."
        )
    strays = [student for i, student in enumerate(students) if i not in pairs]
    doubtful = any(stray.platform != roster.platform for stray in strays)
    notes = []
    if unknown := [s.student for i, s in enumerate(students) if i not in pairs and i not in unsure]:
        notes.append(f"Graded, but not found in the roster: {listing(unknown)}.")
    if unsure:
        notes.append(
            "Graded, but not tied to the roster, since more than one student or hand-in fits: "
            f"{listing(students[i].student for i in sorted(unsure))}. Name each after its id."
        )
    for i, j in pairs.items():
        _learn(students[i], roster.entries[j])

    taken, claimed = {fold(handin.student) for handin in handins}, set(pairs.values())
    for entry in (entry for j, entry in enumerate(roster.entries) if j not in claimed):
        students.append(_learn(Student(student=_new_name(entry, taken)), entry))
        if team := teams.get(squash(entry.group)):
            students[-1].team, team.entry = team.student, entry
    enrolment = Enrolment(_in_order([*students, *teams.values()]), notes, doubtful)
    if enrolment.absent:
        notes.append(f"No hand-in from: {listing(s.name or s.student for s in enrolment.absent)}.")
    return enrolment


def _in_order(students: list[Student]) -> dict[str, Student]:
    return {student.student: student for student in sorted(students, key=lambda s: s.student)}


def _student(handin: HandIn) -> Student:
    return Student(
        student=handin.student,
        name=handin.name or handin.student,
        platform=handin.platform,
        platform_id=handin.platform_id,
        sid=handin.sid,
        email=handin.email,
        handin=handin,
    )


def _learn(student: Student, entry: Entry) -> Student:
    student.entry = entry
    student.name = entry.name or student.name
    student.sid = student.sid or entry.sid
    student.email = student.email or entry.email
    student.login = entry.login
    if entry.platform_id:
        student.platform, student.platform_id = entry.platform, entry.platform_id
    elif not student.handin:
        student.platform = ""
    return student


def _new_name(entry: Entry, taken: set[str]) -> str:
    """A `student` that nobody has yet, made of letters, digits and hyphens."""
    text = f"{entry.name or entry.login or entry.email} {entry.platform_id or entry.sid}"
    stem = "-".join(re.findall(r"[^\W_]+", fold(text)))[:60] or "student"
    name, count = stem, 1
    while name in taken:
        count += 1
        name = f"{stem}-{count}"
    taken.add(name)
    return name
