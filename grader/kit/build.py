"""The files of a kit."""

import json
import tempfile
from importlib import metadata
from pathlib import Path
from string import Template

from grader.audit.submissions import reference_files
from grader.course.bank import Bank
from grader.course.folders import Course
from grader.course.seal import refuse_faults, sealed_files
from grader.course.store import load_bank
from grader.course.template import template_files
from grader.errors import CourseError
from grader.files import write_whole
from grader.intake.submission import Submission
from grader.judge.marking import Judge
from grader.kit.engine import engine_files, requirements
from grader.report.questions import questions_page
from grader.sandbox.workers import Workers

BOILERPLATE = {
    "README.md": "README.md",
    "run.py": "run.py",
    "pyproject.toml": "project.toml",
    ".gitignore": "gitignore",
    ".gitattributes": "gitattributes",
    ".github/workflows/check.yml": "github.yml",
    ".gitlab-ci.yml": "gitlab.yml",
}


class _Blanks(Template):
    delimiter = "@@"


def kit_files(course: Course, assignment: str) -> dict[str, bytes]:
    bank = refuse_faults(load_bank(course, assignment, public=True))
    outline = bank.outline()
    first = next(iter(outline.questions()), "problem.part")
    values = {
        "assignment": assignment,
        "title": outline.title,
        "problem": first.partition(".")[0],
        "part": first,
        "version": metadata.version("propgrade"),
        "requirements": json.dumps(requirements(course), indent=4),
    }
    texts = {"questions.html": questions_page(outline)}
    for path, name in BOILERPLATE.items():
        text = (Path(__file__).parent / "files" / name).read_text("utf-8")
        texts[path] = _Blanks(text).substitute(values)
    for name, text in template_files(course, assignment).items():
        texts[f"student_template/{assignment}/{name}"] = text
    files = {path: text.encode() for path, text in texts.items()}
    return files | proved_seal(course, bank) | engine_files()


def proved_seal(course: Course, bank: Bank) -> dict[str, bytes]:
    """The sealed files, once the reference has passed with nothing but them."""
    files = sealed_files(course, bank)
    answers = Submission(reference_files(course, bank.name))
    with tempfile.TemporaryDirectory() as folder:
        for path, content in files.items():
            write_whole(Path(folder, path), content)
        with Workers.for_own_code(course.secrets) as workers:
            report = Judge(Course(Path(folder)), bank).report(workers, "reference", answers)
    for part in report.parts:
        if part.status not in ("passed", "pending"):
            raise CourseError(
                f"Away from the course, the reference does not pass {part.id}. Checks can import "
                "only files under checks/, relatively, and the reference only files of its own "
                f"assignment.\n{part.message}"
            )
    return files
