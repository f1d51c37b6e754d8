"""Zip and tar archives as trees. No name from an archive is ever used on the disk."""

import importlib
import io
import os
import re
import stat
import zipfile
from contextlib import ExitStack, suppress
from functools import lru_cache, partial
from typing import IO, Any, cast

from grader.intake import limits
from grader.intake.limits import MB, Allowance, Unreadable
from grader.intake.tree import Kind, Node, OnDisk, Packed, reading

_COMPRESSORS = {b"\x1f\x8b": "gzip", b"BZh": "bz2", b"\xfd7zXZ": "lzma"}
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # Flags of a zip's member.


def open_archive(node: Node, allowance: Allowance, cleanup: ExitStack) -> Node:
    """A student's archive as a folder, whose files can be read until `cleanup` closes."""
    with reading():
        stream = cleanup.enter_context(node.open())
        if not isinstance(node, OnDisk):
            allowance.spend(size=node.size())
            stream = _spool(stream, node.size(), cleanup)
        start = stream.read(512)
        stream.seek(0)
        if start.startswith((b"Rar!", b"7z")):
            raise Unreadable("is a RAR or 7z archive, and only zip and tar can be read")
        for magic, module in _COMPRESSORS.items():
            if start.startswith(magic):
                plain = cleanup.enter_context(importlib.import_module(module).open(stream))
                return _tar_tree(_spool(plain, None, cleanup, allowance), allowance)
        if start[257:262] == b"ustar":
            return _tar_tree(stream, allowance)
        archive = zipfile.ZipFile(cast(IO[bytes], _ShortReads(stream)))
        allowance.spend(entries=len(archive.infolist()))
        return _zip_tree(archive)


def open_class(path: str) -> Node:
    """The class's folder or zip. A zip's index is read once, and forked processes inherit it."""
    with reading():
        status = os.stat(path)
        if stat.S_ISDIR(status.st_mode):
            return OnDisk(path, os.path.basename(path), "folder")
        return _class_zip(path, (status.st_ino, status.st_size, status.st_mtime_ns))


def forget_class() -> None:
    _class_zip.cache_clear()


@lru_cache(maxsize=1)
def _class_zip(path: str, version: object) -> Node:
    return _zip_tree(zipfile.ZipFile(io.BufferedReader(_Unshared(path))))


class _Unshared(io.RawIOBase):
    """A file that is opened anew for each read, so that forks cannot move each other's offset."""

    def __init__(self, path: str) -> None:
        self.path, self.offset = path, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        if whence != os.SEEK_SET:
            offset += self.offset if whence == os.SEEK_CUR else os.path.getsize(self.path)
        self.offset = max(offset, 0)
        return self.offset

    def readinto(self, buffer: Any) -> int:
        with open(self.path, "rb", buffering=0) as file:
            file.seek(self.offset)
            count = file.readinto(buffer) or 0
        self.offset += count
        return count


class _ShortReads:
    """zipfile and tarfile read an index in one call, of whatever size the archive claims."""

    def __init__(self, stream: IO[bytes]) -> None:
        self.stream = stream
        self.limit = limits.ARCHIVE_INDEX_BYTES

    def read(self, size: int = -1) -> bytes:
        if size > self.limit:
            raise Unreadable(f"has an index past the limit of {self.limit // MB} MB")
        return self.stream.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


def _spool(
    stream: IO[bytes], size: int | None, cleanup: ExitStack, allowance: Allowance | None = None
) -> IO[bytes]:
    """A copy in which seeking is cheap: in memory, or in a nameless file if it may be large."""
    import tempfile

    small = size is not None and size <= 4 * MB
    copy: IO[bytes] = io.BytesIO() if small else tempfile.TemporaryFile()  # noqa: SIM115
    cleanup.enter_context(copy)
    while chunk := stream.read(MB):
        if allowance:
            allowance.spend(size=len(chunk))
        copy.write(chunk)
    copy.seek(0)
    return copy


def _zip_tree(archive: zipfile.ZipFile) -> Node:
    root = Packed("", "folder")
    opener = partial(_open_member, archive)
    for member in archive.infolist():
        path = member.filename
        if not member.flag_bits & _UTF8_NAME and not path.isascii():
            with suppress(UnicodeError):  # macOS writes UTF-8 without saying so.
                path = path.encode("cp437").decode()
        kind: Kind = "file"
        mode = stat.S_IFMT(member.external_attr >> 16)
        if path.endswith(("/", "\\")) or mode == stat.S_IFDIR:
            kind = "folder"
        elif mode == stat.S_IFLNK:
            kind = "link"
        _insert(root, path, Packed("", kind, member.file_size, opener, member))
    return root


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & _ENCRYPTED:
        raise Unreadable("is locked with a password")
    # zipfile puts no bound on what one read of bzip2 or LZMA unpacks to.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable("is packed with an unusual method; zip it with the default, Deflate")
    if isinstance(archive.fp, _ShortReads):
        archive.fp.limit = limits.UNPACKED_BYTES  # The index has been read by now.
    return archive.open(member)


def _tar_tree(stream: IO[bytes], allowance: Allowance) -> Node:
    import tarfile

    root = Packed("", "folder")
    guarded = _ShortReads(stream)
    archive = tarfile.TarFile(fileobj=cast(IO[bytes], guarded))
    opener: Any = archive.extractfile
    for member in archive:
        allowance.spend(entries=1)
        kind: Kind = "folder" if member.isdir() else "file" if member.isreg() else "link"
        _insert(root, member.name, Packed("", kind, member.size, opener, member))
    guarded.limit = limits.UNPACKED_BYTES
    return root


def _insert(root: Packed, path: str, node: Packed) -> None:
    """Put a member in its place. A path that leads outside the archive is kept inside."""
    steps = re.split(r"[/\\]", path)
    names = [name for name in steps if name not in ("", ".", "..")]
    # What lies deeper than this is never visited, and freeing a very deep tree is not safe.
    del names[2 * limits.FOLDER_DEPTH : -1]
    if not names:
        return
    folder = root
    for name in names if node.kind == "folder" else names[:-1]:
        if name not in folder.members or folder.members[name].kind != "folder":
            folder.members[name] = Packed(name, "folder")
        folder = folder.members[name]
    if node.kind == "folder":
        return
    node.name = names[-1]
    earlier = folder.members.get(node.name)
    # A later member replaces an earlier one, as in unpacking, but not by way of a stray path.
    if not earlier or (earlier.kind != "folder" and ".." not in steps and steps[0]):
        folder.members[node.name] = node
