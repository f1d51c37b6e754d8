"""`grader gradebook`: one total from the runs of several assignments."""

from argparse import Namespace

from grader.errors import GraderError
from grader.files import write_whole
from grader.gradebook.book import GRADES, MARKS, STUDENTS
from grader.gradebook.joining import join
from grader.gradebook.policy import find_policy


def run(args: Namespace) -> int:
    kept = [(run / name).resolve() for run in args.runs for name in (GRADES, MARKS, STUDENTS)]
    if args.out.is_dir() or args.out.resolve() in kept:
        raise GraderError(f"{args.out} is a folder, or a file of a run. Give a new file's name.")
    if args.course and not args.course.is_dir():
        raise GraderError(f"The course {args.course} is not a folder.")
    drop = find_policy(args.course).drop_lowest if args.drop_lowest is None else args.drop_lowest
    table, notes = join(args.runs, drop, args.include_incomplete)
    write_whole(args.out, table)
    dropped = f", without each student's lowest {drop}" if drop else ""
    print(f"Wrote {args.out}: the mean of {len(args.runs)} assignments in percent{dropped}.")
    for note in notes:
        print(note)
    return 0
