"""Running the real command, and reading what it wrote."""

import csv
import json
import subprocess
import sys
from pathlib import Path

from tests.downloads import folders, write_folder

ROOT = Path(__file__).parents[1]
EXAMPLE = ROOT / "tests" / "engine" / "example"

NO_FORK = "import os; del os.fork"
NO_LANDLOCK = """
import errno, pyseccomp
rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
for number in (444, 445, 446):
    rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), number)
rules.load()
"""


def command(*arguments, prelude=""):
    """`prelude` is Python that runs first, to stand in for another machine."""
    program = f"{prelude}\nimport sys\nfrom grader.cli import main\nsys.exit(main())"
    return [sys.executable, "-c", program, *map(str, arguments)]


def grader(*arguments, prelude="", **options):
    return subprocess.run(
        command(*arguments, prelude=prelude),
        capture_output=True,
        encoding="utf-8",
        stdin=subprocess.DEVNULL,
        **options,
    )


def reference(assignment, course=EXAMPLE):
    """The reference's modules, as a student would hand them in."""
    files = (course / "reference" / assignment).glob("*.py")
    return {file.name: file.read_text("utf-8") for file in files}


def parts_of(report):
    return {part["id"]: part for part in report["parts"]}


def check(folder, files, assignment, *options, course=EXAMPLE, **more):
    """The exit status and the report."""
    write_folder(folder / "student_template" / assignment, files)
    options = ["--assignment", assignment, "--course", course, "--format", "json", *options]
    done = grader("check", folder, *options, **more)
    assert done.stdout, done.stderr
    return done.returncode, json.loads(done.stdout)


def grade(folder, students, assignment, *options, course=EXAMPLE, **more):
    """Grade `{student: files}` into `folder / "out"`, and give each student's report."""
    write_folder(folder / "class", folders(students))
    options = ["--assignment", assignment, "--course", course, "--out", folder / "out", *options]
    done = grader("grade", folder / "class", *options, **more)
    assert done.returncode == 0, done.stderr
    return reports_in(folder / "out")


def reports_in(out):
    files = out.glob("students/*/report.json")
    return {file.parent.name: json.loads(file.read_bytes()) for file in files}


def rows_of(table):
    with table.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
