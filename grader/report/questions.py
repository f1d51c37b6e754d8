"""The assignment as a typeset handout."""

from grader.course.outline import Outline
from grader.report.page import page
from grader.results import total


def questions_page(outline: Outline) -> str:
    """Every problem and question with its points, under the introduction and its credit."""
    worth = {p.name: total(q.points for q in p.questions) for p in outline.problems}
    return page(
        "questions.html",
        outline.title,
        "sheet.css",
        outline=outline,
        worth=worth,
        whole=total(worth.values()),
    )
