"""`grader pack`: the zip to hand in."""

from argparse import Namespace

from grader.course.folders import Course
from grader.course.store import load_outline
from grader.errors import GraderError
from grader.files import write_zip
from grader.intake.collect import collect_path
from grader.report.text import counted, visible


def run(args: Namespace) -> int:
    course = Course.find(args.course)
    assignment = course.choose(args.assignment)
    here = course.work_here()
    work, out = args.submission or here, args.out or here / f"{assignment}.zip"
    submission = collect_path(work, load_outline(course, assignment))
    if obstacle := submission.error or next(iter(submission.ambiguous.values()), ""):
        raise GraderError(obstacle)
    if not any(name.endswith(".py") for name in submission.files):
        raise GraderError(f"There are no answers in {work} to pack.")
    folder = f"student_template/{assignment}"
    write_zip(out, {f"{folder}/{name}": content for name, content in submission.files.items()})
    for line in [*submission.notes, *submission.missing.values()]:
        print(visible(line))
    names = visible(", ".join(sorted(submission.files)))
    print(f"Hand in {out}. It holds {counted(len(submission.files), 'file')}: {names}")
    return 0
