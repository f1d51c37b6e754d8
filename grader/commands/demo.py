"""`grader demo`: make up a class from a course's own answers and mistakes, and grade it."""

import itertools
import random
import shlex
from argparse import Namespace
from collections.abc import Iterator

from grader.audit.submissions import submission_files, variants_of
from grader.cli import main
from grader.course.folders import Course
from grader.course.reading import listed_in, problem_names
from grader.course.template import template_files
from grader.files import write_whole
from grader.sandbox.workers import Workers

GIVEN_NAMES = ["Ada", "Bo", "Cy", "Di", "Eli", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lu"]
FAMILY_NAMES = ["Example", "Sample", "Specimen", "Placeholder", "Madeup"]
ACCIDENTS = [b"\nprint(resluts)\n", b"\nname = input('Your name? ')\n", b"\nprint('done'\n"]


def run(args: Namespace) -> int:
    course = Course.find(args.course).with_reference("demo")
    listed, _ = listed_in(course, course.root / "reference" / "__init__.py", "ASSIGNMENTS")
    assignment = course.choose(args.assignment or [*listed, *course.assignments()][0])
    submissions, results = (args.out / f"{assignment}-{x}" for x in ("submissions", "results"))
    for name, files in made_up_class(course, assignment, args.students):
        for path, content in files.items():
            write_whole(submissions / name / path, content)

    command = ["grade", str(submissions), "--assignment", assignment, "--out", str(results)]
    command += ["--course", str(args.course)] if args.course else []
    with Workers.for_own_code(course.secrets) as workers:
        # Every line of these submissions is the course's own, so they can be trusted.
        command += ["--unconfined"] * (workers.launcher().terms.confinement == "none")
    print(f"Made up {args.students} students. Now running:\n\n  grader {shlex.join(command)}\n")
    return main(command)


def made_up_class(
    course: Course, assignment: str, size: int
) -> Iterator[tuple[str, dict[str, bytes]]]:
    """As in a real class, some mistakes are popular, and some students do not finish."""
    rng = random.Random(0)
    variants = variants_of(course, assignment)
    difficulty = {id: rng.choice([0.2, 0.5, 1, 2.5]) for id in variants}
    blank, problems = template_files(course, assignment), problem_names(course, assignment)
    for number, name in zip(range(size), _names()):
        slips = rng.uniform(0.05, 0.35) if number else 0
        chosen = {}
        for id, known in variants.items():
            # A mistake in a cost would make the run wait for its time limit.
            mistakes = [variant for variant in known if not variant.right and not variant.fails]
            if mistakes and rng.random() < slips * difficulty[id]:
                chosen[id] = mistakes[0] if rng.random() < 0.6 else rng.choice(mistakes)
        files = submission_files(course, assignment, chosen)
        if number % 5 == 3:
            files[f"{rng.choice(problems)}.py"] += rng.choice(ACCIDENTS)
        if number % 6 == 4:
            files[f"{problems[-1]}.py"] = blank[f"{problems[-1]}.py"].encode()
        yield name, files


def _names() -> Iterator[str]:
    for round in itertools.count(1):
        for family, given in itertools.product(FAMILY_NAMES, GIVEN_NAMES):
            yield f"{given} {family}" + f" {round}" * (round > 1)
