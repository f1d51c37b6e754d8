"""What a class's reports add up to: the spread of scores, and how each part went."""

from math import fsum

from msgspec import Struct

from grader.report.standing import Standing, standing
from grader.results import PartResult, Report

Answer = tuple[str, PartResult]
"""A student, as in `Report.student`, and their result for one part."""


class Group(Struct):
    """Answers to one part that are wrong in the same way."""

    label: str
    students: list[str]
    example: PartResult
    overridden: int
    """How many of them a person has marked."""


class PartSummary(Struct):
    """How the class did on one part."""

    id: str
    max_score: float
    students: dict[Standing, list[str]]
    share: float | None
    """The share of the points that marked answers earned, or None while there are none."""
    groups: list[Group]
    """Largest first."""
    ungrouped: list[str]
    """Students whose wrong answer has no behaviour to group it by."""
    to_read: list[Answer]
    """Answers that are a person's to judge, those without a mark first."""
    faults: dict[str, list[str]]
    """The students left without a mark by each fault of the grader or the course."""

    def count(self, *states: Standing) -> int:
        return sum(len(self.students.get(state, ())) for state in states)


class Misconception(Struct):
    """One mistake on one part, and how many made it."""

    part: str
    count: int
    example: PartResult
    rank: int
    """The place of its largest group on the part's page, from 1."""


class Bin(Struct):
    """The students whose score lies in one tenth of the range, or is full."""

    percent: int
    final: int = 0
    so_far: int = 0


def summaries(reports: list[Report], ids: list[str]) -> list[PartSummary]:
    """A summary of each part that some report holds, in the order of `ids`."""
    answers: dict[str, list[Answer]] = {id: [] for id in ids}
    for report in reports:
        for part in report.parts:
            answers.setdefault(part.id, []).append((report.student, part))
    return [_summary(id, given) for id, given in answers.items() if given]


def misconceptions(parts: list[PartSummary]) -> list[Misconception]:
    """The mistakes that students share, commonest first. Groups with one hint count as one."""
    found: dict[tuple[str, str], Misconception] = {}
    for part in parts:
        for rank, group in enumerate(part.groups, 1):
            if standing(group.example) == "passed":
                continue  # A person has ruled that it is no mistake.
            key = part.id, group.example.hint or group.label
            mistake = found.setdefault(key, Misconception(part.id, 0, group.example, rank))
            mistake.count += len(group.students)
    shared = [mistake for mistake in found.values() if mistake.count > 1]
    return sorted(shared, key=lambda mistake: -mistake.count)


def distribution(reports: list[Report]) -> list[Bin]:
    """Eleven bins: 0 to 9%, 10 to 19%, and so on, then full marks."""
    bins = [Bin(percent) for percent in range(0, 101, 10)]
    for report in reports:
        tenths = round(10 * report.score / report.max_score, 9) if report.max_score else 0
        chosen = bins[min(max(int(tenths), 0), 10)]
        if report.complete:
            chosen.final += 1
        else:
            chosen.so_far += 1
    return bins


def _summary(id: str, answers: list[Answer]) -> PartSummary:
    students: dict[Standing, list[str]] = {}
    alike: dict[str, list[Answer]] = {}
    faults: dict[str, list[str]] = {}
    to_read = []
    for answer in answers:
        student, part = answer
        state = standing(part)
        students.setdefault(state, []).append(student)
        if state == "error":
            faults.setdefault(part.message, []).append(student)
        elif state == "unanswered":
            continue
        elif _is_for_a_person(part):
            to_read.append(answer)
        elif state != "passed" or (part.by_person and part.behaviour):
            # A group stays on the page after a person has given it full marks.
            alike.setdefault(part.behaviour, []).append(answer)
    ungrouped = [student for student, _ in alike.pop("", [])]
    groups = [_group(label, members) for label, members in alike.items()]
    marked = [part for _, part in answers if part.marked]
    possible = fsum(part.max_score for part in marked)
    return PartSummary(
        id=id,
        max_score=answers[0][1].max_score,
        students=students,
        share=fsum(part.score for part in marked) / possible if possible else None,
        groups=sorted(groups, key=lambda group: (-len(group.students), group.label)),
        ungrouped=ungrouped,
        to_read=sorted(to_read, key=lambda answer: answer[1].marked),
        faults=faults,
    )


def _is_for_a_person(part: PartResult) -> bool:
    """Whether the answer waits for a person, or is prose or a leap that one has marked."""
    if part.status == "pending":
        return True
    return part.by_person and (
        part.kind == "text" or (part.kind == "derivation" and not part.behaviour)
    )


def _group(label: str, members: list[Answer]) -> Group:
    # Reports come slimmed, so only some members still have a failure to show.
    parts = [part for _, part in members]
    example = max(parts, key=lambda part: (bool(part.failure), bool(part.hint), bool(part.typeset)))
    overridden = sum(part.by_person for part in parts)
    return Group(label, [student for student, _ in members], example, overridden)
