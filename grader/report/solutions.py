"""Worked solutions, to print or to hand out after the deadline."""

from msgspec import Struct

from grader.course.outline import Outline
from grader.report.page import page


class Step(Struct):
    """One move in a solution."""

    sentence: str
    """Why the move is made: plain text, with `code` and $mathematics$ as in a question."""
    lines: list[str] = []
    """Where it leads: <math> elements made by the grader, which the page trusts."""
    code: str = ""


class Worked(Struct):
    """The solution of one part."""

    part: str
    """The part's id."""
    title: str
    steps: list[Step]


def solutions_page(outline: Outline, worked: list[Worked]) -> str:
    """The solutions under their questions, in the outline's order. Other parts are left out."""
    place = {id: index for index, id in enumerate(outline.questions())}
    problems: dict[str, list[Worked]] = {}
    for solution in sorted(worked, key=lambda solution: place[solution.part]):
        problems.setdefault(solution.part.partition(".")[0], []).append(solution)
    return page(
        "solutions.html",
        f"{outline.title}: worked solutions",
        "sheet.css",
        outline=outline,
        questions=outline.questions(),
        solved=problems,
    )
