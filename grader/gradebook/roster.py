"""Reading a class list: a plain roster, a Canvas gradebook export or a Moodle worksheet."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from grader.errors import GraderError
from grader.gradebook.people import Person, fold
from grader.gradebook.tables import Row, Table, number, read_table, squash

SPELLINGS = {
    "name": "full name, name, student name, student, display name, sortable name, "
    "vollständiger name, nom complet, nombre completo, nome completo, volledige naam",
    "first": "first name, first, given name, given names, forename, forenames, vorname, prénom",
    "last": "last name, last, surname, family name, nachname, nom, apellidos",
    "sid": "sis user id, sid, student id, student number, student no, id number, matriculation "
    "number, matrikelnummer, id-nummer, registration number, candidate number, id, user id, number",
    "email": "email, email address, student email, mail, e-mail-adresse, adresse de courriel",
    "login": "sis login id, login, login id, username, netid, github username, github",
    "canvas_id": "canvas id, canvas user id",
    "id": "id",
    "section": "section",
    "group": "group, gruppe, groupe, grupo, gruppo, groep",
    "submitted": "last modified (submission), submitted at, submission time, submitted on, "
    "submission date, date submitted, submitted, handed in",
    "identifier": "identifier",
    "grade": "grade",
    "maximum": "maximum grade",
    "graded_at": "last modified (grade)",
}
CANVAS_ASSIGNMENT = re.compile(r"(.+)[(（](\d+)[)）]\s*")
_PARTICIPANT = re.compile(r"(\D+?)\s*(\d+)")


class Entry(Person, kw_only=True):
    """One student's row."""

    row: Row
    submitted: str = ""
    """The time of their submission, as it is written. It is read only if a deadline needs it."""
    group: str = ""


@dataclass
class Roster:
    platform: str
    """`canvas`, `moodle`, or `plain`."""
    entries: list[Entry]
    table: Table

    def canvas_assignments(self) -> dict[str, float | None]:
        """The title of each assignment's column in a Canvas export, with its points possible."""
        possible = next(filter(_is_points_row, self.table.rows()), None)
        return {
            title.strip(): number(possible.cells[index]) if possible else None
            for index, title in enumerate(self.table.header)
            if self.platform == "canvas" and CANVAS_ASSIGNMENT.fullmatch(title)
        }


def read_roster(path: Path) -> Roster:
    table = read_table(path, SPELLINGS)
    platform = "moodle" if _find_moodle(table) else "canvas" if _find_canvas(table) else "plain"
    if "email" not in table.columns:
        _find_email(table)
    if table.columns.keys().isdisjoint(["name", "last", "sid", "email", "login", "identifier"]):
        raise GraderError(
            f"{path} has no column of names, ids or emails. Its first row should hold titles, "
            f"such as `name,id,email`, but the likeliest one holds: {', '.join(table.header)[:200]}"
        )
    entries = _once_each(table, filter(None, (_entry(table, r, platform) for r in table.rows())))
    if not entries:
        raise GraderError(f"{path} lists no students.")
    return Roster(platform, entries, table)


def _is_points_row(row: Row) -> bool:
    return any(squash(cell) == "pointspossible" for cell in row.cells)


def _find_canvas(table: Table) -> bool:
    """Whether this is Canvas's export, whose `ID` is then no student number."""
    signs = (
        any(squash(title).startswith("sis") for title in table.header)
        or any(map(CANVAS_ASSIGNMENT.fullmatch, table.header))
        or any(map(_is_points_row, table.rows()[:3]))
    )
    if not (signs and {"id", "section"} <= table.columns.keys()):
        return False
    table.columns["canvas_id"] = table.columns["id"]
    if table.columns["sid"] == table.columns["id"]:
        del table.columns["sid"]
    return True


def _find_moodle(table: Table) -> bool:
    """Whether this is Moodle's worksheet. In another language, its columns go by their content."""
    if {"identifier", "grade"} <= table.columns.keys():
        return True
    rows = [row.cells for row in table.rows()]
    columns = [[cell.strip() for cell in column] for column in zip(*rows)]

    def holding(pattern: str, start: int = 0) -> list[int]:
        fits = re.compile(pattern).fullmatch
        return [i for i in range(start, len(columns)) if all(map(fits, columns[i]))]

    participants = holding(r"\D{3,}\d+")
    maxima = [i for i in holding(r"\d+([.,]\d+)?", 3) if len(set(columns[i])) == 1]
    times = holding(r"-|.*\d:\d\d.*", maxima[-1]) if maxima else []
    if not (participants and times and participants[0] + 3 < maxima[-1]):
        return False
    if table.columns.get("sid") == participants[0]:  # German calls the identifier `ID`.
        del table.columns["sid"]
    table.columns.setdefault("name", participants[0] + 1)
    table.columns.update(
        identifier=participants[0], grade=maxima[-1] - 1, maximum=maxima[-1], graded_at=times[-1]
    )
    if len(times) > 1:
        table.columns["submitted"] = times[0]
    return True


def _find_email(table: Table) -> None:
    for index, column in enumerate(zip(*(row.cells for row in table.rows()))):
        filled = [cell.strip() for cell in column if cell.strip()]
        titled = "@" not in table.header[index]
        if titled and filled and all(re.fullmatch(r"[^@\s]+@[^@\s]+", cell) for cell in filled):
            table.columns["email"] = index
            return


def _entry(table: Table, row: Row, platform: str) -> Entry | None:
    """The student in a row. Rows of totals, of points possible and the like hold none."""

    def cell(field: str) -> str:
        text = " ".join(table.get(row, field).split())
        return "" if fold(text) in ("-", "n/a", "#n/a") else text

    first, last, name = cell("first"), cell("last"), cell("name")
    if first and last:
        name = f"{first} {last}"
    elif first and "last" not in table.columns and not {*first.split()} <= {*name.split()}:
        name = f"{first} {name}".strip()  # Beside a column of first names, `Name` is the surname.
    entry = Entry(
        row=row,
        name=name or first or last,
        platform="canvas" if "canvas_id" in table.columns else platform,
        platform_id=cell("canvas_id"),
        sid=cell("sid"),
        email=cell("email"),
        login=cell("login"),
        submitted=cell("submitted"),
        group=cell("group"),
    )
    if squash(next(filter(squash, row.cells), "")) in ("", "total", "totals", "sum", "average"):
        return None
    if platform == "moodle":
        if not (participant := _PARTICIPANT.fullmatch(cell("identifier"))):
            raise table.error(row, "the identifier should be like `Participant 3107`.")
        entry.platform_id = participant[2]
    if platform == "canvas" and (not entry.platform_id or squash(entry.name) == "studenttest"):
        return None
    for identifier in (entry.sid, entry.platform_id):
        if re.fullmatch(r"\d[.,]\d+e\+\d+", fold(identifier)):
            raise table.error(
                row, f"a spreadsheet has rounded the id to {identifier}. Export it again as text."
            )
    known = entry.name or entry.sid or entry.email or entry.login or entry.platform_id
    return entry if known else None


def _once_each(table: Table, entries: Iterable[Entry]) -> list[Entry]:
    """A student who is listed for two sections is one student; two who share an id are a slip."""
    kept: dict[object, Entry] = {}
    for entry in entries:
        identifier = entry.platform_id or entry.sid or entry.email or entry.login
        first = kept.setdefault(fold(identifier) or entry.row.number, entry)
        if squash(first.name) != squash(entry.name):
            raise table.error(
                entry.row,
                f"{entry.name} has the id {identifier}, as has {first.name} in {first.row.place}.",
            )
    return list(kept.values())
