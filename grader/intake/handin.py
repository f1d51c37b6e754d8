"""One student's entry in a download: who they are, and where their files lie."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

Platform = Literal["folder", "canvas", "moodle", "gradescope"]


class Source(Struct, frozen=True):
    """A file or folder of a download that belongs to one student."""

    path: bytes
    """Its path in the download. A name on a disk need not be valid text."""
    name: str = ""
    """What the student called it, without the platform's prefix. Empty for their whole folder."""


class Location(Struct, frozen=True):
    """Where one student's files lie. It holds no file open, so it can go to another process."""

    download: bytes = b""
    """The absolute path of the class's folder or zip."""
    sources: tuple[Source, ...] = ()


class HandIn(Struct):
    """What the platform says of one student's submission. `collect` reads its files."""

    student: str
    """Unique in the class whatever the letter case, safe as a folder name, and stable."""
    name: str = ""
    """As the platform writes it. Canvas gives only the likes of `exampleada`."""
    platform: Platform = "folder"
    platform_id: str = ""
    """The Canvas user id, the Moodle participant id or the Gradescope submission id."""
    sid: str = ""
    email: str = ""
    submitted_at: datetime | None = None
    """With a time zone, and only from the platform's own record."""
    late: bool = False
    """Whether Canvas marked the submission as late."""
    partners: list[str] = []
    """The `student` of each other member of the group. Each has a `HandIn` of their own."""
    folder: str = ""
    """Moodle's name for the student's folder, under which it takes feedback files."""
    location: Location = Location()
