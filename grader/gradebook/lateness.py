"""Who is late, by how much, and what it costs."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta, timezone
from math import ceil

from msgspec.structs import replace

from grader.errors import GraderError
from grader.gradebook.enrolment import Enrolment, Student
from grader.gradebook.moments import read_moment
from grader.gradebook.people import listing
from grader.gradebook.policy import Policy, Rules
from grader.gradebook.roster import Roster
from grader.results import Report, points, total


@dataclass
class Timetable:
    """One assignment's rules as they fall on one class. Everything is keyed by `student`."""

    rules: Rules
    submitted: dict[str, datetime] = field(default_factory=dict)
    extensions: dict[str, datetime] = field(default_factory=dict)
    unsettled: set[str] = field(default_factory=set)
    """Known to be late, but not by how much: their score is not final."""
    notes: list[str] = field(default_factory=list)


def timetable(
    policy: Policy, assignment: str, enrolment: Enrolment, roster: Roster | None
) -> Timetable:
    stated = policy.rules(assignment)
    table = Timetable(rules := stated or Rules())
    present = [student for student in enrolment.students.values() if student.handin]
    flagged = [s.student for s in present if s.handin and s.handin.late]
    if policy.path and not stated:
        table.notes.append(
            f"{policy.path} has no [assignments.{assignment}], so no deadline holds."
        )

    directory = enrolment.directory()
    for typed, known in (rules.extensions, table.extensions), (rules.submitted, table.submitted):
        for who, moment in typed.items():
            found = directory.find(who)
            if len(found) > 1:
                raise GraderError(f"{policy.path}: {who!r} could be any of {listing(found)}.")
            if not found and roster:
                raise GraderError(f"{policy.path}: {who!r} is in neither roster nor hand-ins.")
            if not found:  # Someone with an extension may well have handed in nothing yet.
                table.notes.append(f"{policy.path} names {who!r}, but no hand-in fits that name.")
            elif known.setdefault(found[0], moment) != moment:
                raise GraderError(f"{policy.path} gives two different times for {found[0]}.")
    for student in present:
        if student.student not in table.submitted and (at := _submitted(student, rules, roster)):
            table.submitted[student.student] = at

    if not (rules.deadline and rules.late.per_day):
        if flagged or rules.deadline:
            late = f" Canvas marks as late: {listing(flagged)}." if flagged else ""
            table.notes.append(
                f"No late penalty is taken: that needs a deadline and `per_day` in the course "
                f"file.{late}"
            )
        return table
    table.unsettled = set(flagged) - table.submitted.keys()
    remedy = (
        f"Give the times under [assignments.{assignment}.submitted] in {policy.path}, "
        "or in a `submitted` column of the roster."
    )
    if table.unsettled:
        table.notes.append(
            f"Canvas marks as late, but not by how much: {listing(sorted(table.unsettled))}. "
            f"Their penalty is still open. {remedy}"
        )
    if untimed := [
        s.student
        for s in present
        if s.student not in table.submitted and s.handin and s.handin.platform != "canvas"
    ]:
        table.notes.append(
            f"No time of submission is known, so no penalty is taken, for: {listing(untimed)}. "
            f"{remedy} Moodle's grading worksheet, given as the roster, has them too."
        )
    return table


def _submitted(student: Student, rules: Rules, roster: Roster | None) -> datetime | None:
    if student.handin and student.handin.submitted_at:
        return student.handin.submitted_at
    if not (rules.deadline and roster and student.entry and student.entry.submitted):
        return None
    try:
        return read_moment(student.entry.submitted, rules.zone)
    except ValueError as error:
        raise roster.table.error(student.entry.row, str(error)) from error


def apply_lateness(report: Report, table: Timetable) -> Report:
    """The report with the penalty that it earns now, in place of any that it had."""
    penalty, reason = _penalty(report, table)
    score = total([report.raw_score, -penalty])
    return replace(report, score=score, penalty=penalty, penalty_reason=reason)


def _penalty(report: Report, table: Timetable) -> tuple[float, str]:
    late = table.rules.late
    if report.student in table.unsettled:
        return 0, "Marked as late by Canvas. Any penalty is still to be worked out."
    deadline = table.extensions.get(report.student, table.rules.deadline)
    submitted = table.submitted.get(report.student)
    if not (deadline and submitted and late.per_day):
        return 0, ""
    # A deadline of 23:59 includes all of that minute, as it does on the platforms.
    submitted = submitted.replace(second=0, microsecond=0)
    if submitted.astimezone(timezone.utc) - deadline <= late.grace:
        return 0, ""
    # Within one zone Python subtracts by the wall clock, so a change of the clocks adds no day.
    zone = table.rules.zone or deadline.tzinfo
    submitted, deadline = submitted.astimezone(zone), deadline.astimezone(zone)
    days = max(1, ceil((submitted - deadline) / timedelta(days=1)))
    daily = late.per_day.of(report.max_score)
    reason = (
        f"Handed in {submitted:%Y-%m-%d %H:%M}, due {deadline:%Y-%m-%d %H:%M %Z}: "
        f"{days} day{'s' * (days > 1)} late, at {points(daily)} point{'s' * (daily != 1)} a day"
    )
    penalty = days * daily
    if late.cap and penalty > (cap := late.cap.of(report.max_score)):
        penalty, reason = cap, f"{reason}, capped at {points(cap)}"
    return total([min(penalty, report.raw_score)]), f"{reason}."
