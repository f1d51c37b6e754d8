"""The student's own helper modules and data, laid out beside the problems' modules."""

import os
import re

from grader.intake import limits
from grader.intake.inventory import File, Folder, Inventory
from grader.intake.limits import MB, Unreadable
from grader.intake.names import ARCHIVE, listed, without_copy_marks
from grader.intake.submission import Submission
from grader.intake.text import decode

_NEVER_READ = (".ipynb", ".pyc", ".pdf", ".doc", ".docx", ".pptx")


class Extras:
    """Adds files to a submission until it is full. The first to ask for a path keeps it."""

    def __init__(self, submission: Submission, inventory: Inventory, reserved: list[str]) -> None:
        self._submission, self._inventory = submission, inventory
        self._files = {path.casefold() for path in reserved}
        self._folders: set[str] = set()
        self._room = limits.EXTRA_BYTES
        self._code = b"\n".join(submission.files.values())
        self._left_out: list[str] = []

    def add(self, files: list[File], homes: list[Folder]) -> None:
        """Take all that lies with the modules, and from higher up what the code may want.

        Higher up lie the other assignments too, so a folder or module there has to be mentioned.
        """
        bases = list(dict.fromkeys([*homes, *(h[:n] for h in homes for n in range(len(h))[::-1])]))
        waiting = []
        for file in files:
            if file.name.lower().endswith(_NEVER_READ):
                continue
            base = max((b for b in bases if file.folder[: len(b)] == b), key=len)
            path = (*file.folder[len(base) :], file.name)
            if any(ARCHIVE.search(name) for name in path[:-1]):
                continue
            is_loose_data = len(path) == 1 and not file.name.endswith(".py")
            wanted = (base in homes or is_loose_data) and not ARCHIVE.search(file.name)
            waiting.append(((bases.index(base), len(path)), path, file, wanted))
        waiting.sort(key=lambda entry: entry[0])

        # Code first, and again while it mentions more; so data never takes a helper's room.
        modules = [entry for entry in waiting if entry[2].name.endswith(".py")]
        while ready := [entry for entry in modules if entry[3] or self._mentions(entry[1][0])]:
            taken = {entry[2] for entry in ready}
            modules = [entry for entry in modules if entry[2] not in taken]
            for _, path, file, _ in ready:
                self._place(path, file)
        data = [entry for entry in waiting if not entry[2].name.endswith(".py")]
        for _, path, file, wanted in sorted(data, key=lambda e: not self._mentions(e[1][0])):
            if wanted or self._mentions(path[0]):
                self._place(path, file)
        for _, path, file, _ in waiting:
            self._restore_name(path, file)

        if self._left_out:
            self._submission.notes.append(
                f"Left out {listed(self._left_out)}: helpers and data must be readable, and are "
                f"limited to {limits.EXTRA_BYTES // MB} MB and {limits.EXTRA_FILES:,} files in all."
            )

    def _mentions(self, name: str) -> bool:
        stem = without_copy_marks(name.partition(".")[0])
        return stem.encode() in self._code

    def _restore_name(self, path: tuple[str, ...], file: File) -> None:
        """The code asks for `helpers`, which Canvas or a browser has renamed `helpers-1.py`."""
        stem, dot, suffix = file.name.partition(".")
        original = without_copy_marks(stem) + dot + suffix
        if original == file.name or file.path not in self._submission.origins.values():
            return
        asked_for = re.escape(original.removesuffix(".py").encode())
        if re.search(rb"\b%s\b" % asked_for, self._code) and self._place(
            (*path[:-1], original), file
        ):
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
            content = decode(content).encode()
            self._code += b"\n" + content
        self._files.add(key)
        self._folders |= parents
        self._submission.files[path] = content
        self._submission.origins[path] = file.path
        return True


def _fits_a_disk(names: tuple[str, ...]) -> bool:
    lengths = [len(name.encode()) for name in names]
    has_drive = os.name == "nt" and any(":" in name for name in names)
    return max(lengths) <= 255 and sum(lengths) <= 600 and not has_drive
