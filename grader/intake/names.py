"""What a file's name says of it."""

import re
from collections.abc import Iterable

TEMPLATE = "student_template"

ARCHIVE = re.compile(r"\.(zip|tar|tgz|tbz2|txz|rar|7z|tar( ?\(\d+\)|-\d+)?\.(gz|bz2|xz))$", re.I)
CODE = re.compile(r"(\.py|\.ipynb)+(\.txt|\.json)?$", re.I)
CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}
LIBRARIES = {"node_modules", "site-packages", "dist-packages"}

_COPY_MARKS = re.compile(
    r"^copy of |( ?\(\d+\)|[- ]\d{1,2}|-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|( -)? copy)+$",
    re.I,
)


def without_copy_marks(stem: str) -> str:
    """Undo what browsers, file managers and Canvas add to a name that is taken."""
    return _COPY_MARKS.sub("", stem)


def squash(name: str) -> str:
    """The same for names that differ only in letter case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


def printable(name: str) -> str:
    """A name that can be stored and shown, whatever bytes the disk held."""
    return name if name.isprintable() else re.sub(r"[\0-\x1f\x7f\ud800-\udfff]", "\ufffd", name)


def listed(names: Iterable[str], most: int = 12) -> str:
    """Names for a sentence."""
    every = [f"`{name}`" for name in names]
    more = f" and {len(every) - most} more" if len(every) > most else ""
    return ", ".join(every[:most]) + more
