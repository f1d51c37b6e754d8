"""`grader kit`: write what students are handed."""

import zlib
from argparse import Namespace
from pathlib import Path

from msgspec import DecodeError, json

from grader.course.folders import Course
from grader.errors import GraderError
from grader.files import write_whole
from grader.kit.build import kit_files

MANIFEST = "bank/files.json"
"""The checksum of each file as it was written, by which a later kit knows what it may replace."""


def run(args: Namespace) -> int:
    course = Course.find(args.course).with_reference("kit")
    assignment, out = course.choose(args.assignment), args.out
    if (out / "reference").exists():
        raise GraderError(f"{out} holds reference/, so it is not for students. Name a new folder.")
    files, earlier = kit_files(course, assignment), _manifest(out)
    for path in files.keys() | earlier.keys():
        if (out / path).exists():
            content = (out / path).read_bytes()
            if content != files.get(path) and _checksum(content) != earlier.get(path):
                raise GraderError(
                    f"{out / path} has been edited, or is not from a kit, and would be lost. "
                    "Move it away, or name another folder."
                )
    for path, content in files.items():
        write_whole(out / path, content)
    for path in earlier.keys() - files.keys():
        (out / path).unlink(missing_ok=True)
    checksums = {path: _checksum(content) for path, content in files.items()}
    write_whole(out / MANIFEST, json.format(json.encode({"format": 1, "files": checksums})))
    print(f"Wrote the kit for {assignment} to {out}. Students start at its README.md.")
    return 0


def _checksum(content: bytes) -> int:
    return zlib.crc32(content.replace(b"\r\n", b"\n"))  # Git may have changed the line ends.


def _manifest(out: Path) -> dict[str, int]:
    try:
        listed = json.decode((out / MANIFEST).read_bytes())["files"]
    except (OSError, DecodeError, KeyError):
        return {}
    return {
        p: crc for p, crc in listed.items() if (out / p).resolve().is_relative_to(out.resolve())
    }
