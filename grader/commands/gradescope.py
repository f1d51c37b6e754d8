"""`grader gradescope`: build the autograder zip."""

from argparse import Namespace

from grader.course.folders import Course
from grader.course.store import load_bank
from grader.files import write_zip
from grader.gradescope.build import autograder_files
from grader.results import points, total


def run(args: Namespace) -> int:
    course = Course.find(args.course).with_reference("gradescope")
    assignment = course.choose(args.assignment)
    write_zip(args.out, autograder_files(course, assignment))
    questions = load_bank(course, assignment).outline().questions()
    marked = total(q.points for q in questions.values() if q.kind != "text")
    print(f"Wrote {args.out}. It holds the grading cases, so keep it from students.")
    print(f"In Gradescope, set the autograder's points to {points(marked)}.")
    if words := [f"{id} ({points(q.points)})" for id, q in questions.items() if q.kind == "text"]:
        print(f"Turn on manual grading for the answers in words: {', '.join(words)}.")
    return 0
