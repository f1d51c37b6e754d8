"""Classes for the built-in sheets in which no two students hand in the same text."""

import random
from pathlib import Path

from benchmarks.measure import write_files
from grader.audit.submissions import submission_files, variants_of
from grader.course.folders import Course

COURSE = Course(Path(__file__).parents[1])


def made_up(assignment: str, number: int, wrong: float, own_way: float) -> dict[str, bytes]:
    """Each part is a known mistake or another right answer with these probabilities."""
    rng, chosen = random.Random(number), {}
    for id, variants in variants_of(COURSE, assignment).items():
        luck = rng.random()
        if luck < wrong + own_way:
            pool = [v for v in variants if v.right == (luck >= wrong) and not v.fails]
            chosen |= {id: rng.choice(pool)} if pool else {}
    files = submission_files(COURSE, assignment, chosen)
    return {name: content + _own_spacing(name, number) for name, content in files.items()}


def _own_spacing(name: str, number: int) -> bytes:
    """Pads each formula differently, so that the judge cannot reuse another student's verdict."""
    padding = f"' ' * {number % 60} + _text + ' ' * {number // 60}"
    return (
        f"""
for _name, _text in list(globals().items()):
    if isinstance(_text, str) and not _name.startswith("_"):
        globals()[_name] = {padding}
""".encode()
        * name.endswith(".py")
    )


def write_class(folder: Path, assignment: str, size: int, wrong: float, own_way: float) -> Path:
    for number in range(size):
        write_files(folder / f"s{number:04}", made_up(assignment, number, wrong, own_way))
    return folder
