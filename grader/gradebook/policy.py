"""The course file: deadlines, extensions, late penalties and how assignments are joined."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta, tzinfo
from pathlib import Path
from typing import Any, TypeVar

from grader.errors import GraderError
from grader.files import text_of
from grader.gradebook.moments import read_moment
from grader.gradebook.people import fold
from grader.gradebook.tables import number, read_bytes, squash

FORMAT = 1
MAX_BYTES = 1_000_000
COURSE_FILE = "course.toml"

T = TypeVar("T")


@dataclass(frozen=True)
class Amount:
    size: float
    percent: bool

    def of(self, max_score: float) -> float:
        return self.size * max_score / 100 if self.percent else self.size


@dataclass(frozen=True)
class Late:
    per_day: Amount | None = None
    cap: Amount | None = None
    grace: timedelta = timedelta(0)


@dataclass
class Rules:
    """What holds for one assignment. Students are named as the file names them."""

    deadline: datetime | None = None
    late: Late = Late()
    extensions: dict[str, datetime] = field(default_factory=dict)
    submitted: dict[str, datetime] = field(default_factory=dict)
    """Times of submission that the instructor gives, which beat the platform's."""
    canvas_column: str = ""
    zone: tzinfo | None = None


@dataclass
class Policy:
    path: Path | None = None
    drop_lowest: int = 0
    assignments: dict[str, Rules] = field(default_factory=dict)

    def rules(self, assignment: str) -> Rules | None:
        return self.assignments.get(squash(assignment))


def find_policy(course: Path | None, given: Path | None = None) -> Policy:
    """The file that was asked for, else the course's own, else no rules at all."""
    if given is None and course and (course / COURSE_FILE).exists():
        given = course / COURSE_FILE
    return read_policy(given) if given else Policy()


def read_policy(path: Path) -> Policy:
    import tomli

    try:
        values = tomli.loads(text_of(read_bytes(path, MAX_BYTES)))
    except (tomli.TOMLDecodeError, RecursionError) as error:
        raise GraderError(
            f'{path} is not valid TOML: {error}. Text needs straight quotes, as in "10%".'
        ) from error
    top = _Section(path, "", values).only("format timezone drop_lowest late assignments")
    if top.read("format", _count, FORMAT) != FORMAT:
        raise GraderError(
            f"{path} is in a format that this version cannot read: it reads {FORMAT}."
        )
    zone = top.read("timezone", _zone, None)
    late = _late(top.section("late"), Late())
    assignments = top.section("assignments")
    return Policy(
        path,
        top.read("drop_lowest", _count, 0),
        {squash(n): _rules(assignments.section(n), late, zone) for n in assignments.values},
    )


@dataclass
class _Section:
    """A table of the file, which knows its place for the sake of messages."""

    path: Path
    prefix: str
    values: dict[str, Any]

    def error(self, key: str, cause: str) -> GraderError:
        return GraderError(f"{self.path}, at `{self.prefix}{key}`: {cause}")

    def only(self, keys: str) -> "_Section":
        """The section with its keys in their usual spelling. Any other key is refused."""
        known = {squash(key): key for key in keys.split()}
        values = {}
        for key, value in self.values.items():
            if squash(key) not in known:
                raise self.error(key, f"unknown key. Here go: {', '.join(known.values())}.")
            if known[squash(key)] in values:
                raise self.error(key, "it is given twice.")
            values[known[squash(key)]] = value
        return replace(self, values=values)

    def section(self, key: str) -> "_Section":
        values = self.values.get(key, {})
        if not isinstance(values, dict):
            raise self.error(key, f"it should be a table, headed [{self.prefix}{key}].")
        return _Section(self.path, f"{self.prefix}{key}.", values)

    def read(self, key: str, reader: Callable[[str], T], default: T) -> T:
        if key not in self.values:
            return default
        if isinstance(self.values[key], (dict, list)):
            raise self.error(key, "it should be one value. A name with a dot in it needs quotes.")
        try:
            return reader(str(self.values[key]).strip())
        except (ValueError, OverflowError) as error:
            raise self.error(key, str(error)) from error


def _late(section: _Section, usual: Late) -> Late:
    section = section.only("per_day cap grace")
    late = Late(
        section.read("per_day", _amount, usual.per_day),
        section.read("cap", _amount, usual.cap),
        section.read("grace", _duration, usual.grace),
    )
    if section.values and not late.per_day:
        raise section.error("per_day", 'it is missing. Give the penalty, such as "10%".')
    return late


def _rules(section: _Section, late: Late, zone: tzinfo | None) -> Rules:
    section = section.only("deadline late extensions submitted canvas_column")
    deadline = section.read("deadline", lambda text: read_moment(text, zone, whole_day=True), None)
    rules = Rules(
        deadline,
        _late(section.section("late"), late),
        canvas_column=section.read("canvas_column", str, ""),
        zone=zone,
    )
    if deadline is None:
        if section.values.keys() - {"canvas_column"}:
            raise section.error("deadline", "it is missing.")
        return rules

    def extension(text: str) -> datetime:
        if _DURATION.fullmatch(fold(text)):
            return deadline.astimezone(zone or deadline.tzinfo) + _duration(text)
        moment = read_moment(text, zone, whole_day=True)
        if moment < deadline:
            raise ValueError(f"the extension to {text} ends before the deadline.")
        return moment

    extensions, times = section.section("extensions"), section.section("submitted")
    rules.extensions = {who: extensions.read(who, extension, deadline) for who in extensions.values}
    rules.submitted = {
        who: times.read(who, lambda text: read_moment(text, zone), deadline) for who in times.values
    }
    return rules


def _count(text: str) -> int:
    count = number(text)
    if count is None or count < 0 or count % 1:
        raise ValueError(f"{text!r} should be a whole number, 0 or more.")
    return int(count)


def _zone(text: str) -> tzinfo:
    from zoneinfo import ZoneInfo, available_timezones

    # EST and its like are in the database, but as zones that never have summer time.
    if "/" in text or text.upper() == "UTC":
        try:
            return ZoneInfo(text)
        except (KeyError, ValueError, OSError):
            for name in available_timezones():
                if fold(name) == fold(text).replace(" ", "_"):
                    return ZoneInfo(name)
    raise ValueError(f'{text!r} is not a time zone such as "America/New_York" or "UTC".')


def _amount(text: str) -> Amount:
    found = re.fullmatch(r"([\d.,]+)\s*(%|per ?cent|points?|pts?|marks?)?\.?", fold(text))
    size = number(found[1]) if found else None
    if not found or size is None or (size and not found[2]):
        raise ValueError(f'{text!r} is unclear. Write "10%" (of the maximum) or "2 points".')
    return Amount(size, (found[2] or "").startswith(("%", "per")))


_DURATION = re.compile(r"\+?([\d.,]+)\s*(m|mins?|minutes?|h|hrs?|hours?|d|days?|w|weeks?)\.?")
_MINUTES = {"m": 1, "h": 60, "d": 24 * 60, "w": 7 * 24 * 60}


def _duration(text: str) -> timedelta:
    if number(text) == 0:
        return timedelta(0)
    found = _DURATION.fullmatch(fold(text))
    if not found or (size := number(found[1])) is None:
        raise ValueError(f'{text!r} is unclear. Write "15 minutes", "12 hours" or "2 days".')
    return timedelta(minutes=size * _MINUTES[found[2][0]])
