"""Packs a made-up class as each platform would.

A class is `{name: files}`, and files are `{path: text or bytes}`. Each layout gives files again,
for `write_folder` or `write_zip`:

    write_zip(tmp_path / "submissions.zip", canvas({"Ada Example": {"coins.py": "p = 0.5"}}))

Ids count up in the order of the class; `student(platform, name, index)` is the name in the grades.
"""

import io
import json
import re
import tarfile
import zipfile

import yaml

CREATED_AT = "2026-10-01 17:34:00.861687000 Z"


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return buffer.getvalue()


def tarred(files, compression="gz"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=f"w:{compression}") as archive:
        for path, content in files.items():
            member = tarfile.TarInfo(path)
            member.size = len(as_bytes(content))
            archive.addfile(member, io.BytesIO(as_bytes(content)))
    return buffer.getvalue()


def notebook(*cells):
    """A notebook with these code cells, under a heading."""
    heading = {"cell_type": "markdown", "metadata": {}, "source": ["# Homework “1” 🎲"]}
    code = [
        {"cell_type": "code", "metadata": {}, "outputs": [], "source": cell.splitlines(True)}
        for cell in cells
    ]
    book = {"cells": [heading, *code], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(book, ensure_ascii=False, indent=1)


def under(folder, files):
    return {f"{folder}/{path}": content for path, content in files.items()}


def write_folder(root, files):
    """A path that ends in a slash is an empty folder."""
    root.mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        if path.endswith("/"):
            (root / path).mkdir(parents=True, exist_ok=True)
        else:
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_bytes(as_bytes(content))
    return root


def write_zip(path, files):
    path.write_bytes(zipped(files))
    return path


def platform_id(platform, index):
    return str({"canvas": 4001, "moodle": 3101, "gradescope": 7001}[platform] + index)


def sid(index):
    return f"{index + 1:05}"


def email(index):
    return f"student{index + 1}@example.edu"


def student(platform, name, index):
    if platform == "canvas":
        sortable = re.sub(r"\W", "", "".join(reversed(name.lower().rsplit(" ", 1))))
        return f"{sortable}_{platform_id(platform, index)}"
    if platform == "moodle":
        return f"{name.replace('_', ' ')}_{platform_id(platform, index)}"
    return email(index) if platform == "gradescope" else name


def folders(students):
    download = {}
    for name, files in students.items():
        download |= under(name, files or {"": ""})
    return download


def canvas(students, late=()):
    """Canvas takes no folders, so a student who has some uploads a zip."""
    download = {}
    for index, (name, files) in enumerate(students.items()):
        who, _, user = student("canvas", name, index).rpartition("_")
        flag = "LATE_" if name in late else ""
        if any("/" in path for path in files):
            files = {"homework.zip": zipped(files)}
        for path, content in files.items():
            download[f"{who}_{flag}{user}_{88001 + len(download)}_{path}"] = content
    return download


def moodle(students, separator="/"):
    """With `_` as the separator, this is the download with folders switched off."""
    return {
        f"{student('moodle', name, index)}_assignsubmission_file{separator}{path}": content
        for index, (name, files) in enumerate(students.items())
        for path, content in files.items()
    }


def gradescope(students, created_at=None):
    """`created_at` has the time of each student who did not hand in at CREATED_AT."""
    download, metadata = {}, "---\n"
    for index, (name, files) in enumerate(students.items()):
        folder = f"submission_{platform_id('gradescope', index)}"
        download |= under(folder, files or {"": ""})
        quoted = yaml.safe_dump(name, default_style='"', allow_unicode=True, width=999).strip()
        metadata += (
            f"{folder}:\n"
            "  :submitters:\n"
            f"  - :name: {quoted}\n"
            f"    :sid: '{sid(index)}'\n"
            f"    :email: {email(index)}\n"
            f"  :created_at: {(created_at or {}).get(name, CREATED_AT)}\n"
            "  :score: 0.0\n"
            "  :status: processed\n"
            "  :results:\n"
            "    score: 0.0\n"
            "    tests: []\n"
            "  :history: []\n"
        )
    return under("assignment_5501_export", {**download, "submission_metadata.yml": metadata})


LAYOUTS = {"folder": folders, "canvas": canvas, "moodle": moodle, "gradescope": gradescope}
