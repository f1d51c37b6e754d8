"""`grader new`: start a course from the example in `grader/starter`."""

import shlex
from argparse import Namespace

from grader.course.folders import ENGINE, Course
from grader.course.template import outdated_files
from grader.errors import GraderError
from grader.files import write_whole

STARTER = ENGINE / "starter"
CACHES = {"__pycache__", ".hypothesis", ".pytest_cache"}


def run(args: Namespace) -> int:
    folder = args.folder
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise GraderError(f"{folder} exists and is not an empty folder. Choose another name.")
    for file in STARTER.rglob("*"):  # Only their content: an installed file may be read-only.
        if file.is_file() and CACHES.isdisjoint((inner := file.relative_to(STARTER)).parts):
            write_whole(folder / inner, file.read_bytes())
    course = Course(folder)
    for assignment in course.assignments():
        for file, text in outdated_files(course, assignment).items():
            write_whole(file, text or "")
    print(
        f"Started a course in {folder}. Its README.md says what each file is for. Next:\n\n"
        f"  cd {shlex.quote(str(folder))}\n  grader audit"
    )
    return 0
