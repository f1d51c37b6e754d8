"""What a check does when pytest runs it."""

import os
import random
from pathlib import Path

from grader.authoring.checks import Check
from grader.course.folders import Course


def run_live(check: Check) -> None:
    """In a course, search for a case that the reference fails. In a kit, try the student's work."""
    __tracebackhide__ = True
    file = Path(check.file).resolve()
    course, assignment = Course(file.parents[2]), file.parent.name
    problem = file.stem.removeprefix("test_")
    os.environ.setdefault("MPLBACKEND", "Agg")
    if course.sealed:
        from grader.kit.testing import run_on_student

        run_on_student(course, assignment, problem, check)
        return

    from grader.course.bank import PartBank
    from grader.course.record import Recorder
    from grader.course.rehearse import rehearse, rows_of, search

    recorder = Recorder(course, assignment, problem, public=False, salt=random.getrandbits(32))
    recorder.load()
    question = next(q for q, _ in recorder.source.parts if q.name == check.part)
    if check.written:
        recorder.written(PartBank(), check, question, [])
    else:
        seed = recorder.seed()
        for row in rows_of(check):
            search(
                check,
                row,
                lambda x: rehearse(check, question.kind, recorder.modules, x, seed),
                None,
                check.cases,
            )
