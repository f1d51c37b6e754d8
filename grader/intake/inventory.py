"""Every file of one submission that might matter, with its archives seen through."""

from collections import deque
from contextlib import ExitStack

from grader.intake import limits
from grader.intake.limits import Allowance, Unreadable
from grader.intake.names import ARCHIVE, CLUTTER, CODE, LIBRARIES, TEMPLATE, listed, printable
from grader.intake.tree import Node, reading

Folder = tuple[str, ...]

_ENVIRONMENT = {"bin", "conda-meta", "etc", "include", "lib", "lib64", "library", "scripts"}
_ENVIRONMENT |= {"share", "pyvenv.cfg"}
_KIT = {"checks", "grader"}
COURSE = _KIT | {"reference", "tests", "docs", "benchmarks", "examples", "build", "dist"}


class File:
    """A file, by the path under which it was handed in."""

    __slots__ = ("folder", "name", "path", "node", "content")

    def __init__(self, folder: Folder, name: str, node: Node) -> None:
        self.folder, self.name, self.node = folder, name, node
        self.path = "/".join((*folder, name))
        self.content: bytes | None = None


class Inventory:
    """Lists a submission from the top down, so that a limit cuts off its far corners first."""

    def __init__(self, assignment: str, cleanup: ExitStack) -> None:
        self.files: list[File] = []
        self.unread: list[str] = []
        """A sentence on each archive or folder that may hold work and could not be opened."""
        self._links: list[str] = []
        self._libraries: list[str] = []
        self._crowded: list[str] = []
        self._first = (TEMPLATE, assignment)
        self._cleanup = cleanup
        self.allowance = Allowance()
        self._archives = 0
        self._waiting: deque[tuple[Folder, Node, int]] = deque()

    def take(self, top: list[tuple[str, Node]]) -> None:
        """List these named files and folders, and all that they hold."""
        if len(top) == 1 and top[0][1].kind == "file" and ARCHIVE.search(top[0][0]):
            self._waiting.append(((), top[0][1], 0))  # Its name would only lengthen every path.
        else:
            self._sort((), top, nesting=0)
        visited = 0
        while self._waiting:
            folder, node, nesting = self._waiting.popleft()
            visited += 1
            if visited + len(self.files) > limits.LISTED:
                self.unread.append(f"The search ended at the limit of {limits.LISTED:,} files.")
                break
            try:
                if len(folder) > limits.FOLDER_DEPTH:
                    raise Unreadable(f"lies deeper than the limit of {limits.FOLDER_DEPTH} folders")
                if node.kind == "file":
                    nesting += 1
                    node = self._open(node, nesting)
                self._sort(folder, [(child.name, child) for child in node.children()], nesting)
            except Unreadable as reason:
                self.unread.append(f"`{'/'.join(folder) or printable(top[0][0])}` {reason}.")

    def read(self, file: File, limit: int) -> bytes:
        if file.content is None:
            with reading():
                size = file.node.size()
            if size <= limit:
                self.allowance.spend(size=size)
            file.content = file.node.read(limit)
        return file.content

    def notes(self) -> list[str]:
        left_out = {
            "Links and special files are never opened": self._links,
            "Installed libraries were left out": self._libraries,
            f"Data was left out of folders with over {limits.EXTRA_FILES:,} files": self._crowded,
        }
        return [f"{why}: {listed(paths)}." for why, paths in left_out.items() if paths]

    def _open(self, node: Node, nesting: int) -> Node:
        from grader.intake.archives import open_archive

        self._archives += 1
        if nesting > limits.ARCHIVE_DEPTH:
            raise Unreadable(f"is nested past the limit of {limits.ARCHIVE_DEPTH} archives deep")
        if self._archives > limits.ARCHIVES:
            raise Unreadable(f"is past the limit of {limits.ARCHIVES} archives a submission")
        return open_archive(node, self.allowance, self._cleanup)

    def _sort(self, folder: Folder, entries: list[tuple[str, Node]], nesting: int) -> None:
        """Note the files of one folder, and queue its folders and archives."""
        present = {name.lower() for name, _ in entries}
        ignored = set(CLUTTER)
        if "pyvenv.cfg" in present or "conda-meta" in present:
            # Only the environment's own entries: `python -m venv .` puts them beside the work.
            ignored |= _ENVIRONMENT
            self._libraries.append("/".join(folder) or ".")
        if TEMPLATE in present:
            ignored |= COURSE if "reference" in present else _KIT
        crowded = len(entries) > limits.EXTRA_FILES
        if crowded:
            self._crowded.append("/".join(folder) or ".")

        for name, node in entries:
            if name.startswith(".") or name.lower() in ignored or len(name) > 255:
                continue
            name = printable(name)
            inside = (*folder, name)
            if node.kind == "link":
                self._links.append("/".join(inside))
            elif node.kind == "file":
                if not crowded or CODE.search(name):
                    self.files.append(File(folder, name, node))
                if ARCHIVE.search(name):
                    self._waiting.append((inside, node, nesting))
            elif name in LIBRARIES:
                self._libraries.append("/".join(inside))
            elif name in self._first:
                self._waiting.appendleft((inside, node, nesting))
            else:
                self._waiting.append((inside, node, nesting))
