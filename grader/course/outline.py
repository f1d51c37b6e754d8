"""An assignment as students see it: the questions, and nothing of the answers."""

from msgspec import Struct

from grader.results import Kind, PartResult, Report, Status, report_of


class Question(Struct):
    """One part of a problem."""

    name: str
    kind: Kind
    points: float
    text: str
    """Paragraphs of plain text, with code in `backticks` and mathematics between $dollars$."""
    signature: str = ""
    """How a function is called, such as `m_step(A, i, m)`. A written answer has none."""


class Problem(Struct):
    """One module of an assignment."""

    name: str
    title: str
    text: str
    questions: list[Question]


class Outline(Struct):
    """One assignment."""

    name: str
    title: str
    text: str
    """The introduction, which holds the credit for the sheet."""
    problems: list[Problem]

    def questions(self) -> dict[str, Question]:
        """Every question in order, by the id of its part."""
        return {f"{p.name}.{q.name}": q for p in self.problems for q in p.questions}

    def blank_report(self, student: str, status: Status, message: str = "") -> Report:
        """A report in which no part has earned anything, and all for the same reason."""
        parts = [
            PartResult(id, 0, question.points, status, message, question.kind)
            for id, question in self.questions().items()
        ]
        return report_of(student, self.name, parts)
