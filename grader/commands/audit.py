"""`grader audit`: how far a course's checks can be trusted."""

import os
import sys
from argparse import Namespace

from grader.audit.run import Audit
from grader.audit.show import BOLD, step_text, table
from grader.course.folders import Course
from grader.errors import GraderError
from grader.pools import cores
from grader.report.terminal import paint
from grader.report.text import counted

SEEDS = 10


def run(args: Namespace) -> int:
    course = Course.find(args.course).with_reference("audit")
    colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    audited, failures = [], 0
    for assignment in _assignments(course, args.assignment, args.only):
        print(paint(assignment, BOLD, colour), flush=True)
        audit = Audit(course, assignment, args.only)
        for step in audit.steps(args.seeds or SEEDS, not args.no_mutants, args.jobs or cores()):
            print(step_text(step, colour), flush=True)
            failures += step.failed
        audited.append(audit.figures)
        print()
    print(table(audited))
    print(
        f"\nThe audit fails at {counted(failures, 'step')}." if failures else "\nThe audit passes."
    )
    return int(failures > 0)


def _assignments(course: Course, assignment: str | None, only: list[str]) -> list[str]:
    """Those that have one of the `only` problems, if any are named."""
    problems = {
        name: sorted(file.stem for file in course.root.glob(f"reference/{name}/[!_.]*.py"))
        for name in course.choose_all(assignment)
    }
    known = [problem for names in problems.values() for problem in names]
    if unknown := [name for name in only if name not in known]:
        raise GraderError(f"There is no problem {unknown[0]}. Choose from: {', '.join(known)}.")
    return [name for name in problems if not only or set(only) & set(problems[name])]
