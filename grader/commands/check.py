"""`grader check`: one submission, for its author or for CI."""

import os
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from msgspec import json

from grader.course.folders import Course
from grader.course.outline import Outline
from grader.course.store import load_bank, load_outline
from grader.errors import GraderError
from grader.files import write_whole
from grader.intake.collect import collect_path
from grader.intake.names import printable
from grader.intake.submission import Submission
from grader.report.terminal import terminal_text
from grader.results import Report
from grader.sandbox.libraries import libraries_of
from grader.sandbox.workers import Workers

LOOK_EVERY = 0.3
"""Seconds between looks at the files, while watching."""


def run(args: Namespace) -> int:
    course = Course.find(args.course)
    assignment = course.choose(args.assignment)
    outline = load_outline(course, assignment)
    path, only = _selection(args.submission, course.work_here(), args.only, outline)
    names = {name.partition(".")[0] for name in only} or {p.name for p in outline.problems}
    with Workers.for_own_code(course.secrets) as workers:
        workers.warm_up()
        submission = collect_path(path, outline)
        workers.warm_up(libraries_of(submission.files, names))
        from grader.judge.marking import Judge  # Its imports take as long as the workers' do.

        bank = load_bank(course, assignment, only=names)
        judge = Judge(course, bank, pictures=bool(args.html))
        for version in _versions(submission, path, outline) if args.watch else [submission]:
            report = judge.report(workers, _student(path), version, only)
            _show(report, outline, path, args)
    return exit_status(report)


def exit_status(report: Report) -> int:
    if any(part.status == "error" for part in report.parts):
        return 2
    return int(any(p.status in ("failed", "unanswered") or p.unfinished for p in report.parts))


def _selection(
    path: Path | None, here: Path, only: list[str], outline: Outline
) -> tuple[Path, list[str]]:
    """`grader check markov` means that problem, unless a file or folder has its name."""
    problems, parts = [problem.name for problem in outline.problems], outline.questions()
    path = path or here
    bare_word = path.name == str(path) and path.suffix not in (".zip", ".py", ".ipynb")
    if bare_word and not path.exists():
        if not any(name in problems for name in str(path).split(".")[:1]):
            raise GraderError(
                f"There is no file, folder or problem {path}. The problems: {', '.join(problems)}."
            )
        path, only = here, [*only, str(path)]
    for name in only:
        if name not in problems and name not in parts:
            siblings = [id for id in parts if id.partition(".")[0] == name.partition(".")[0]]
            raise GraderError(
                f"There is no {name}. Choose from: {', '.join(siblings or problems)}."
            )
    return path, only


def _student(path: Path) -> str:
    path = path.resolve()
    return printable(path.name if path.is_dir() else path.stem)


def _versions(submission: Submission, path: Path, outline: Outline) -> Iterator[Submission]:
    """The submission now, and again after each save."""
    while True:
        if sys.stdout.isatty():
            print("\x1b[2J\x1b[H", end="")
        yield submission
        print("\nWatching for changes. Press Ctrl+C to stop.", file=sys.stderr, flush=True)
        checked = submission
        while submission == checked:
            time.sleep(LOOK_EVERY)
            if path.exists():  # Some editors remove a file for a moment as they save it.
                submission = collect_path(path, outline)


def _show(report: Report, outline: Outline, path: Path, args: Namespace) -> None:
    if args.format == "json":
        sys.stdout.buffer.write(json.encode(report) + b"\n")
    elif args.format == "junit":
        print(_junit(report), end="")
    else:
        colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        if colour and sys.platform == "win32":
            os.system("")  # This turns on the console's colours.
        print(terminal_text(report, outline, colour))
    if args.html:
        from grader.report.student import student_page

        write_whole(args.html, student_page(report, outline))
    if args.junit:
        write_whole(args.junit, _junit(report))
    if args.github:
        _tell_github(report, path, args.format == "text")
    sys.stdout.flush()


def _junit(report: Report) -> str:
    from grader.report.junit import junit_xml

    return junit_xml(report)


def _tell_github(report: Report, path: Path, text: bool) -> None:
    from grader.report.github import annotations, job_summary

    for command in annotations(report, (path if path.is_dir() else path.parent).as_posix()):
        print(command, file=sys.stdout if text else sys.stderr)  # The runner reads both.
    if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
        with open(summary, "a", encoding="utf-8") as file:
            file.write(job_summary(report))
