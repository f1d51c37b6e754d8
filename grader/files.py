"""Reading users' text, and writing files so that a killed run leaves none half done."""

import contextlib
import io
import os
from collections.abc import Mapping
from pathlib import Path

from platformdirs import user_cache_path


def text_of(content: bytes) -> str:
    """A user's file as text, with `\\n` for its line ends and no byte order mark."""
    from ftfy import guess_bytes

    return io.StringIO(guess_bytes(content)[0].lstrip("\ufeff"), newline=None).read()


def write_whole(path: Path, content: bytes | str) -> None:
    """Replace the file in one step, unless it has this content. Text is written as UTF-8."""
    data = content.encode(errors="replace") if isinstance(content, str) else content
    with contextlib.suppress(FileNotFoundError):
        if path.stat().st_size == len(data) and path.read_bytes() == data:
            return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name[:40]}.{os.getpid()}.draft")  # Names have a limit.
    draft.write_bytes(data)
    draft.replace(path)


def write_zip(path: Path, files: Mapping[str, bytes]) -> None:
    """The same files give the same bytes. A script with a `#!` line is made executable."""
    from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(name)
            entry.create_system = 3  # Unix, whose permissions these are.
            entry.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(entry, content, ZIP_DEFLATED)
    write_whole(path, buffer.getvalue())


def cache_folder() -> Path:
    """For what is slow to make and safe to lose. It holds answers, so it is the user's alone."""
    folder = Path(os.environ.get("PROPGRADE_CACHE") or user_cache_path("propgrade")).absolute()
    with contextlib.suppress(OSError):  # Without a cache the next run is only slower.
        folder.mkdir(0o700, parents=True, exist_ok=True)
    return folder


def remove_drafts(folder: Path) -> None:
    """Clear away what a killed run was writing."""
    for draft in folder.glob(".*.[0-9]*.draft"):
        draft.unlink()
