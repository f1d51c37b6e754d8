"""What a run has to tell the instructor that no report holds."""

from msgspec import Struct


class Move(Struct):
    """A student whose marks differ from those of the last run."""

    student: str
    before: float
    after: float
    parts: list[str] = []
    """The ids of the parts that moved. There are none when only a late penalty did."""


class Export(Struct):
    """A file that the run wrote."""

    path: str
    """Relative to the class page, with forward slashes."""
    purpose: str


class Notices(Struct):
    """All of it is plain text."""

    missing: list[str] = []
    """The names of the students who handed in nothing."""
    flagged: list[str] = []
    """A person's marks that need another look, a sentence each."""
    moved: list[Move] = []
    faults: list[str] = []
    """Faults of the course, a sentence each."""
    exports: list[Export] = []
    notes: list[str] = []
