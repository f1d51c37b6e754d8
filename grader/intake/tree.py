"""Files and folders, seen the same way on a disk and in an archive."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, Literal

from grader.intake.limits import MB, Unreadable

Kind = Literal["file", "folder", "link"]
"""A link stands for all that is never opened: also a pipe, a socket or a device."""


class Node:
    """A file or folder. Nothing is listed or read until it is asked for."""

    __slots__ = ("name", "kind")
    name: str
    kind: Kind

    def children(self) -> list["Node"]:
        """What a folder holds, by name."""
        raise NotImplementedError

    def child(self, name: str) -> "Node":
        raise NotImplementedError

    def size(self) -> int:
        raise NotImplementedError

    def open(self) -> IO[bytes]:
        raise NotImplementedError

    def read(self, limit: int) -> bytes:
        with reading():
            size = self.size()
            if size > limit:
                raise Unreadable(f"is larger than the limit of {limit // MB} MB")
            with self.open() as stream:
                return stream.read(size)


class OnDisk(Node):
    __slots__ = ("path",)

    def __init__(self, path: str, name: str, kind: Kind) -> None:
        self.path, self.name, self.kind = path, name, kind

    @classmethod
    def at(cls, path: str) -> "OnDisk":
        name = os.path.basename(path)
        if not os.path.lexists(path):
            raise Unreadable("is no longer in the download")
        if os.path.islink(path):
            return cls(path, name, "link")
        return cls(path, name, _kind(os.path.isdir(path), os.path.isfile(path)))

    def children(self) -> list[Node]:
        with reading(), os.scandir(self.path) as entries:
            return [
                OnDisk(
                    entry.path,
                    entry.name,
                    _kind(
                        entry.is_dir(follow_symlinks=False), entry.is_file(follow_symlinks=False)
                    ),
                )
                for entry in sorted(entries, key=lambda entry: entry.name)
            ]

    def child(self, name: str) -> Node:
        return OnDisk.at(os.path.join(self.path, name))

    def size(self) -> int:
        return os.lstat(self.path).st_size

    def open(self) -> IO[bytes]:
        return open(self.path, "rb")


class Packed(Node):
    """A member of an archive."""

    __slots__ = ("length", "opener", "member", "members")

    def __init__(
        self,
        name: str,
        kind: Kind,
        length: int = 0,
        opener: Callable[..., IO[bytes]] | None = None,
        member: object = None,
    ) -> None:
        self.name, self.kind, self.length = name, kind, length
        self.opener, self.member = opener, member
        self.members: dict[str, Packed] = {}

    def children(self) -> list[Node]:
        return [self.members[name] for name in sorted(self.members)]

    def child(self, name: str) -> Node:
        if name not in self.members:
            raise Unreadable("is no longer in the download")
        return self.members[name]

    def size(self) -> int:
        return self.length

    def open(self) -> IO[bytes]:
        assert self.opener, "only files are opened"
        return self.opener(self.member)


def _kind(is_folder: bool, is_file: bool) -> Kind:
    return "folder" if is_folder else "file" if is_file else "link"


@contextmanager
def reading() -> Iterator[None]:
    """Give one name to the dozen exceptions that damaged bytes draw from the decompressors."""
    try:
        yield
    except Unreadable:
        raise
    except Exception as error:
        # An OSError in full would tell the student a path on the instructor's machine.
        cause = getattr(error, "strerror", None) or str(error)[:100] or "it ends too early"
        raise Unreadable(f"is damaged or cannot be read ({cause})") from error
