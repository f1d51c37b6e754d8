"""One student's report, as a single file that can be sent to them."""

from functools import lru_cache

from markupsafe import Markup
from msgspec import Struct

from grader.course.outline import Outline, Problem, Question
from grader.report.page import macro, page
from grader.report.standing import Standing, by_problem, coverage, mark, scored, standing, tally
from grader.results import PartResult, Report, points, total

_LOST, _OPEN, _PASSED = "Where you lost points", "Not marked yet", "What passed"
_SECTION_OF: dict[Standing, str] = {
    "failed": _LOST,
    "partial": _LOST,
    "unanswered": _LOST,
    "unfinished": _OPEN,
    "pending": _OPEN,
    "error": _OPEN,
    "passed": _PASSED,
}
_NO_QUESTION = Question("", "text", 0, "")


class Card(Struct):
    """The pieces of a part's display that are the same for all students with the same mark."""

    chip: Markup
    """Its link in the overview."""
    heading: Markup
    question: Markup


Shown = tuple[PartResult, Standing, Card]


def student_page(report: Report, outline: Outline) -> str:
    """The score, an overview, and then each part with its feedback, lost points first."""
    questions = outline.questions()
    problems = {problem.name: problem for problem in outline.problems}
    sections: dict[str, dict[Markup, list[Shown]]] = {_LOST: {}, _OPEN: {}, _PASSED: {}}
    overview = []
    # When the whole submission could not be marked, every part would only repeat the reason.
    listed = report.parts if scored(report) or not report.error else []
    for name, parts in by_problem(listed).items():
        problem = problems.get(name) or Problem(name, name, "", [])
        heading = _problem_heading(problem.title, problem.text)
        shown = [_shown(part, questions.get(part.id, _NO_QUESTION)) for part in parts]
        for entry in shown:
            sections[_SECTION_OF[entry[1]]].setdefault(heading, []).append(entry)
        chips = Markup("".join(card.chip for _, _, card in shown))
        overview.append((problem.title, chips, mark(parts)))
    return page(
        "student.html",
        f"{report.name or report.student}: {outline.title}",
        "student.css",
        report=report,
        outline=outline,
        scored=scored(report),
        shares=_shares(report),
        tally=tally(report),
        coverage=coverage(report, outline),
        overview=overview,
        sections=[(title, groups.items()) for title, groups in sections.items() if groups],
    )


def _shares(report: Report) -> list[tuple[Standing, str, str]]:
    """How the possible points divide."""
    waiting = total(part.max_score for part in report.parts if not part.marked)
    lost = total(part.max_score - part.score for part in report.parts if part.marked)
    shares: list[tuple[Standing, float, str]] = [
        ("passed", report.raw_score, "earned"),
        ("failed", lost, "lost"),
        ("pending", waiting, "not marked yet"),
    ]
    return [(state, points(amount), words) for state, amount, words in shares if amount > 0]


def _shown(part: PartResult, question: Question) -> Shown:
    state = standing(part)
    score = part.score if part.marked else None
    card = _card(
        part.id, state, score, part.max_score, part.by_person, question.text, question.signature
    )
    return part, state, card


@lru_cache(maxsize=4096)
def _card(
    id: str,
    state: Standing,
    score: float | None,
    max_score: float,
    by_person: bool,
    text: str,
    signature: str,
) -> Card:
    name = id.partition(".")[2]
    return Card(
        chip=macro("card.html", "chip")(id, name, state),
        heading=macro("card.html", "heading")(name, state, score, max_score, by_person),
        question=macro("pieces.html", "question")(text, signature),
    )


@lru_cache(maxsize=256)
def _problem_heading(title: str, text: str) -> Markup:
    return macro("card.html", "problem")(title, text)
