"""The student's own helper modules and data, laid out beside the problems' modules."""

import os
from typing import NamedTuple

from grader.files import text_of
from grader.intake import limits
from grader.intake.inventory import File, Folder, Inventory
from grader.intake.limits import MB, Unreadable
from grader.intake.names import ARCHIVE, listed, without_copy_marks
from grader.intake.submission import Submission

_NEVER_READ = (".ipynb", ".pyc", ".pdf", ".doc", ".docx", ".pptx")
_SPACE_OUT = bytes(b if b > 127 or chr(b).isalnum() or chr(b) == "_" else 32 for b in range(256))


class Extra(NamedTuple):
    file: File
    path: tuple[str, ...]
    """Where it would lie beside the modules."""
    is_near: bool
    """Whether it is taken even if the code does not mention it."""


class Extras:
    """Adds files to a submission until it is full. The first to ask for a path keeps it."""

    def __init__(self, submission: Submission, inventory: Inventory, reserved: list[str]) -> None:
        self._submission, self._inventory = submission, inventory
        self._files = {path.casefold() for path in reserved}
        self._folders: set[str] = set()
        self._room = limits.EXTRA_BYTES
        self._unread_code = list(submission.files.values())
        self._words: set[bytes] = set()
        self._left_out: list[str] = []

    def add(self, files: list[File], homes: list[Folder]) -> None:
        """Take all that lies with the modules, and from higher up what the code may want.

        Higher up lie the other assignments too, so a folder or module there has to be mentioned.
        """
        extras = _lay_out(files, homes)
        # Code first, and again while it mentions more, so that data never takes a helper's room.
        modules = [extra for extra in extras if extra.file.name.endswith(".py")]
        while ready := {extra: None for extra in modules if self._is_wanted(extra)}:
            modules = [extra for extra in modules if extra not in ready]
            for extra in ready:
                self._place(extra.path, extra.file)
        data = [e for e in extras if not e.file.name.endswith(".py") and self._is_wanted(e)]
        if len(data) > 1:
            data.sort(key=lambda extra: not self._mentions(_stem(extra.path[0])))
        for extra in data:
            self._place(extra.path, extra.file)
        for extra in extras:
            self._restore_name(extra)

        if self._left_out:
            self._submission.notes.append(
                f"Left out {listed(self._left_out)}: helpers and data must be readable, and are "
                f"limited to {limits.EXTRA_BYTES // MB} MB and {limits.EXTRA_FILES:,} files in all."
            )

    def _is_wanted(self, extra: Extra) -> bool:
        return extra.is_near or self._mentions(_stem(extra.path[0]))

    def _mentions(self, name: str) -> bool:
        while self._unread_code:
            self._words.update(self._unread_code.pop().translate(_SPACE_OUT).split())
        return self._words.issuperset(name.encode().translate(_SPACE_OUT).split())

    def _restore_name(self, extra: Extra) -> None:
        """The code asks for `helpers`, which Canvas or a browser has renamed `helpers-1.py`."""
        file = extra.file
        original = _stem(file.name) + "".join(file.name.partition(".")[1:])
        if original == file.name or file.path not in self._submission.origins.values():
            return
        is_asked_for = self._mentions(original.removesuffix(".py"))
        if is_asked_for and self._place((*extra.path[:-1], original), file):
            self._submission.notes.append(f"Took `{file.path}` as `{original}`.")

    def _place(self, names: tuple[str, ...], file: File) -> bool:
        path = "/".join(names)
        key = path.casefold()
        parents = {key[:end] for end, letter in enumerate(key) if letter == "/"}
        if key in self._files or key in self._folders or parents & self._files:
            return False
        try:
            if len(self._files) >= limits.EXTRA_FILES or not _fits_a_disk(names):
                raise Unreadable
            content = self._inventory.read(file, self._room)
            if len(content) > self._room:
                raise Unreadable
        except Unreadable:
            self._left_out.append(file.path)
            return False
        self._room -= len(content)
        if path.endswith(".py"):
            content = text_of(content).encode()
            self._unread_code.append(content)
        self._files.add(key)
        self._folders |= parents
        self._submission.files[path] = content
        self._submission.origins[path] = file.path
        return True


def _lay_out(files: list[File], homes: list[Folder]) -> list[Extra]:
    """Each file as seen from the nearest folder at or above the modules, nearest first."""
    bases = list(dict.fromkeys([*homes, *(h[:n] for h in homes for n in range(len(h))[::-1])]))
    extras = []
    for file in files:
        if file.name.lower().endswith(_NEVER_READ) or (*file.folder, file.name) in bases:
            continue
        base = max((base for base in bases if file.folder[: len(base)] == base), key=len)
        below = file.folder[len(base) :]
        path = (*(name for name in below if not ARCHIVE.search(name)), file.name)
        is_packed = len(path) <= len(below) or ARCHIVE.search(file.name)
        is_loose_data = not below and not file.name.endswith(".py")
        is_near = (base in homes or is_loose_data) and not is_packed
        extras.append((bases.index(base), len(below), Extra(file, path, is_near)))
    return [extra for *_, extra in sorted(extras, key=lambda entry: entry[:2])]


def _stem(name: str) -> str:
    return without_copy_marks(name.partition(".")[0])


def _fits_a_disk(names: tuple[str, ...]) -> bool:
    lengths = [len(name.encode()) for name in names]
    has_drive = os.name == "nt" and any(":" in name for name in names)
    return max(lengths) <= 255 and sum(lengths) <= 600 and not has_drive
