"""`grader template`: write the students' template from the reference."""

from argparse import Namespace

from grader.course.folders import Course
from grader.course.template import outdated_files
from grader.files import write_whole


def run(args: Namespace) -> int:
    course = Course.find(args.course).with_reference("template")
    outdated = {
        file: text
        for assignment in course.choose_all(args.assignment)
        for file, text in outdated_files(course, assignment).items()
    }
    for file, text in outdated.items():
        name = file.relative_to(course.root).as_posix()
        if text is None:
            print(f"{name} belongs to no problem. Remove it, unless students need it.")
        elif args.check:
            print(f"{name} is out of date. Run `grader template`.")
        else:
            write_whole(file, text)
            print(f"Wrote {name}")
    stale = [text for text in outdated.values() if text is not None]
    if not stale:
        print("The template is up to date.")
    return int(args.check and bool(stale))
