"""Joining the runs of several assignments into one total for each student."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import fsum
from pathlib import Path

from grader.errors import GraderError
from grader.gradebook import grades
from grader.gradebook.people import Person, listing, match
from grader.gradebook.tables import as_text, csv_bytes, number, read_table
from grader.results import points


class Result(Person, kw_only=True):
    """One row of a run's students.csv."""

    assignment: str
    status: str
    percent: float | None


@dataclass
class Record:
    """One person's results, by the position of the run."""

    person: Person
    results: dict[int, Result] = field(default_factory=dict)


def read_run(folder: Path) -> list[Result]:
    path = folder / "students.csv"
    if not path.is_file():
        raise GraderError(
            f"{folder} has no students.csv. Give the --out folders of `grader grade`."
        )
    table = read_table(path, {title: title for title in grades.STUDENT_COLUMNS})
    if missing := [title for title in grades.STUDENT_COLUMNS if title not in table.columns]:
        raise GraderError(f"{path} has no column {listing(missing)}. Run `grader grade` again.")
    results = []
    for row in table.rows():
        cells = {title: table.get(row, title) for title in grades.STUDENT_COLUMNS}
        if number(cells["format"]) != grades.FORMAT:
            raise table.error(row, f"this version reads only format {grades.FORMAT}.")
        score, maximum = number(cells["score"]), number(cells["max_score"])
        if not maximum or (score is None and (cells["score"] or cells["status"] == grades.FINAL)):
            raise table.error(row, "the score or its maximum is not a usable number.")
        if cells["platform"] != "canvas":  # The others number anew for each assignment.
            cells["platform_id"] = ""
        results.append(
            Result(
                **{title: cells[title] for title in (*grades.IDENTITY, "assignment", "status")},
                percent=None if score is None else 100 * score / maximum,
            )
        )
    if not results:
        raise GraderError(f"{path} lists no students.")
    return results


def join(
    folders: Sequence[Path], drop_lowest: int = 0, include_incomplete: bool = False
) -> tuple[bytes, list[str]]:
    """The table of each assignment's percentage and their mean, and notes for the instructor."""
    if len({folder.resolve() for folder in folders}) < len(folders):
        raise GraderError("A run is given twice, and would count twice.")
    if not 0 <= drop_lowest < len(folders):
        raise GraderError(f"Cannot drop the lowest {drop_lowest} of {len(folders)} assignments.")
    runs = [read_run(folder) for folder in folders]
    names = [run[0].assignment for run in runs]
    titles = [n if names.count(n) == 1 else f"{n} ({f})" for n, f in zip(names, folders)]

    rows = [["student", "name", "sid", "email", *map(as_text, titles), "dropped", "total"]]
    zeros: list[list[str]] = [[] for _ in runs]
    unfinished = []
    for record in _records(runs, folders):
        person = record.person
        percents: list[float | None] = []
        for position in range(len(runs)):
            result = record.results.get(position)
            if result is None or result.status == grades.ABSENT:
                zeros[position].append(person.student)
                percents.append(0)
            elif result.status == grades.FINAL or include_incomplete:
                # Even then a hand-in that the grader failed on is no zero.
                faulty = result.percent is None and result.status == grades.FAULTY
                percents.append(None if faulty else result.percent or 0)
            else:
                percents.append(None)
        known = sorted((p, position) for position, p in enumerate(percents) if p is not None)
        dropped = mean = ""
        if len(known) == len(runs):
            dropped = "; ".join(titles[position] for _, position in known[:drop_lowest])
            mean = _shown(fsum(p for p, _ in known[drop_lowest:]) / (len(runs) - drop_lowest))
        else:
            unfinished.append(person.student)
        who = map(as_text, (person.student, person.name, person.sid, person.email))
        rows.append([*who, *map(_shown, percents), as_text(dropped), mean])

    notes = [
        f"No hand-in for {title}, which counts as 0: {listing(students)}."
        for title, students in zip(titles, zeros)
        if students
    ]
    if unfinished:
        notes.append(
            f"No total yet, since a mark is not final: {listing(unfinished)}. "
            "The `status` column of each run's students.csv says why."
        )
    return csv_bytes(rows), notes


def _shown(percent: float | None) -> str:
    return "" if percent is None else points(round(percent, 2))


def _records(runs: list[list[Result]], folders: Sequence[Path]) -> list[Record]:
    records: list[Record] = []
    # The runs that know most about people go first, since they can tie the others together.
    known = Counter(
        {i: sum(bool(r.sid) + bool(r.email) for r in run) for i, run in enumerate(runs)}
    )
    for position, _ in known.most_common():
        run = runs[position]
        pairs, unsure = match(run, [record.person for record in records])
        if unsure:
            raise GraderError(
                f"Cannot tell who is who in {folders[position]}: "
                f"{listing(run[i].student for i in sorted(unsure))}. Grade each assignment "
                "again with a roster that has ids or emails."
            )
        for i, result in enumerate(run):
            if i not in pairs:
                records.append(Record(Person(platform=result.platform)))
            record = records[pairs.get(i, -1)]
            record.results[position] = result
            person = record.person
            if result.platform_id:
                person.platform = result.platform
            for title in grades.IDENTITY:
                setattr(person, title, getattr(person, title) or getattr(result, title))
    return sorted(records, key=lambda record: record.person.student)
