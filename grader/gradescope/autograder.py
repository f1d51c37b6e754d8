"""What `run_autograder` runs: `python -m grader.gradescope.autograder ROOT SECONDS MEGABYTES`."""

import sys
import time
from collections.abc import Iterator
from pathlib import Path

from msgspec import json

from grader.course.folders import Course
from grader.course.store import load_bank
from grader.errors import GraderError
from grader.files import write_whole
from grader.gradescope.results import results
from grader.intake.collect import collect_path
from grader.intake.submission import Submission
from grader.judge.marking import Judge
from grader.results import Report, report_of
from grader.sandbox.launch import Terms
from grader.sandbox.watch import Deadline
from grader.sandbox.workers import Workers

PUBLIC_SHARE = 0.3
"""Of the time. The public checks only give advice."""


def main(root: Path, seconds: float, megabytes: int) -> None:
    end = time.monotonic() + seconds
    public, grading = Course(root / "source/public"), Course(root / "source/grading")
    banks = {course: load_bank(course, course.choose(None)) for course in (public, grading)}
    outline = banks[grading].outline()
    waiting = outline.blank_report("", "error", "The autograder stopped before this part.")
    reports = {public: waiting, grading: waiting}

    def save() -> None:
        content = results(reports[grading], reports[public], outline)
        write_whole(root / "results/results.json", json.encode(content))

    save()
    submission = collect_path(root / "submission", outline)
    private = (str(root / "source"), str(root / "results"))
    terms = [Terms("landlock", private, megabytes), Terms("user", private, megabytes)]
    # The public checks run first, so that nothing of the grading cases can find its way into them.
    for course, until in [(public, end - (1 - PUBLIC_SHARE) * seconds), (grading, end)]:
        try:
            with Workers(*terms) as workers:
                judge = Judge(course, banks[course])
                for report in _in_time(judge, workers, submission, waiting, until):
                    reports[course] = report
                    save()
        except GraderError as error:
            reports[course] = outline.blank_report("", "error", f"Nothing can run here: {error}")
            save()


def _in_time(
    judge: Judge, workers: Workers, submission: Submission, report: Report, until: float
) -> Iterator[Report]:
    """The report so far. Each problem gets a fair share of the time, and then whatever is left."""
    parts, notes = {part.id: part for part in report.parts}, list[str]()
    problems = [problem.name for problem in judge.problems]
    for second_try in (False, True):
        waiting = [part for part in parts.values() if part.status == "error"]
        turns = [part.id for part in waiting] if second_try else problems
        for done, name in enumerate(turns):
            share = (until - time.monotonic()) / (1 if second_try else len(turns) - done)
            marked = judge.report(workers, "", submission, [name], Deadline(share))
            parts |= {part.id: part for part in marked.parts}
            notes += [note for note in marked.notes if note not in notes]
            report = report_of("", judge.assignment, list(parts.values()))
            report.notes, report.error = notes, marked.error
            yield report


if __name__ == "__main__":
    main(Path(sys.argv[1]), float(sys.argv[2]), int(sys.argv[3]))
