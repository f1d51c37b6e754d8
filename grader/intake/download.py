"""A class's download, as a list of who handed in what."""

import hashlib
import os
import re
import shutil
import tempfile
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from grader.course.outline import Outline
from grader.errors import GraderError
from grader.intake import platforms
from grader.intake.archives import forget_class, open_class
from grader.intake.handin import HandIn, Location, Source
from grader.intake.layout import (
    METADATA,
    entries,
    find_class,
    is_class,
    is_one_submission,
    lone_zip,
)
from grader.intake.limits import UNPACKED_BYTES, Unreadable
from grader.intake.names import CODE, printable
from grader.intake.tree import Node, OnDisk, reading

_EXPECTED = (
    "Give the zip from Canvas, Moodle or Gradescope, or a folder with one folder or zip for each "
    "student."
)

Group = tuple[list[HandIn], list[Source]]
"""The students behind one submission, and its files."""


@contextmanager
def open_download(path: Path, outline: Outline, out: Path | None = None) -> Iterator[list[HandIn]]:
    """Everyone who handed something in, sorted by student. `collect` works until the block ends.

    `out` is the folder for the results, which is no student even if it lies among them.
    """
    if not path.exists():
        raise GraderError(f"There is no {path}. {_EXPECTED}")
    with ExitStack() as cleanup:
        cleanup.callback(forget_class)
        try:
            handins = _read_class(path, outline, str(out.resolve()) if out else "", cleanup)
        except Unreadable as reason:
            raise GraderError(f"{path} {reason}. {_EXPECTED}") from reason
        yield sorted(handins, key=lambda handin: handin.student)


def _read_class(path: Path, outline: Outline, out: str, cleanup: ExitStack) -> list[HandIn]:
    download = str(path.resolve())
    if not path.is_dir() and not (path.is_file() and _is_zip(download)):
        raise Unreadable("is neither a folder nor a zip")
    prefix, folder = find_class(open_class(download), path.stem, outline, out)

    if inner := lone_zip(folder, out):
        with suppress(Unreadable):  # Then it is one student's, and is refused as theirs.
            inner_path = _on_disk(inner, cleanup)
            stem = inner.name[: -len(".zip")]
            inner_prefix, inner_folder = find_class(open_class(inner_path), stem, outline, out)
            if is_class(inner_folder, stem, outline):
                download, prefix, folder = inner_path, inner_prefix, inner_folder

    if is_one_submission(folder, outline, out):
        raise GraderError(
            f"{path} looks like one submission, not a class. Use `grader check` for it. {_EXPECTED}"
        )
    groups = _groups(entries(folder, out), prefix, outline)
    if not groups:
        raise Unreadable("holds no submissions")
    _make_names_unique(groups)
    for members, sources in groups:
        for handin in members:
            handin.location = Location(os.fsencode(download), tuple(sources))
            handin.partners = sorted(other.student for other in members if other is not handin)
    return [handin for members, _ in groups for handin in members]


def _is_zip(path: str) -> bool:
    with reading(), open(path, "rb") as file:
        return file.read(2) == b"PK"


def _on_disk(node: Node, cleanup: ExitStack) -> str:
    """The path of a zip, which is copied out if it lies in another."""
    if isinstance(node, OnDisk):
        return node.path
    if node.size() > 8 * UNPACKED_BYTES:
        raise Unreadable("is too large to copy")
    path = os.path.join(cleanup.enter_context(tempfile.TemporaryDirectory()), "download.zip")
    with reading(), node.open() as packed, open(path, "wb") as copy:
        shutil.copyfileobj(packed, copy)
    return path


def _groups(nodes: list[Node], prefix: str, outline: Outline) -> list[Group]:
    """Sort the entries by submission. One that a platform did not name was added by hand."""
    groups: dict[object, Group] = {}
    for node in nodes:
        if node.name == METADATA and node.kind == "file":
            from grader.intake.gradescope import read_metadata

            for key, members in read_metadata(node.read(UNPACKED_BYTES)).items():
                groups["gradescope", key] = members, []
    is_canvas = platforms.has_canvas_names(nodes)

    # Folders come first, so that `ada` keeps her name beside a leftover `ada.zip`.
    for node in sorted(nodes, key=lambda node: node.kind != "folder"):
        path = (prefix + node.name).encode(errors="surrogateescape")
        if group := groups.get(("gradescope", node.name)):
            group[1].append(Source(path))
            continue
        claim = platforms.moodle(node) or (platforms.canvas(node) if is_canvas else None)
        if not claim and platforms.is_paperwork(node):
            continue
        handin, name = claim or platforms.plain(node, outline)
        is_one_of_several = claim or (node.kind == "file" and CODE.search(node.name))
        owner = (handin.platform, handin.student) if is_one_of_several else node.name
        (first, *_), sources = groups.setdefault(owner, ([handin], []))
        first.late |= handin.late
        sources.append(Source(path, name))
    return list(groups.values())


def _make_names_unique(groups: list[Group]) -> None:
    """Make each `student` a folder name that no disk confuses with another's."""
    taken = set()
    for members, sources in groups:
        for number, handin in enumerate(members):
            name = re.sub(r"[/\\]", "_", printable(handin.student))
            name = name.encode()[:240].decode(errors="ignore")
            if _disk_key(name) in taken or not _disk_key(name):
                # From the entry's own name, so that it stays as other students come and go.
                entry = sources[0].path.rpartition(b"/")[2] if sources else b""
                mark = hashlib.sha256(b"%s %s %d" % (entry, handin.platform_id.encode(), number))
                name += f"~{mark.hexdigest()[:8]}"
            taken.add(_disk_key(name))
            handin.student = name


def _disk_key(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold().rstrip(". ")
