"""`grader solutions`: the model answers and the worked derivations, as a page."""

import ast
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

import sympy

from grader.authoring.checks import Check, checks_in
from grader.course.bank import ProblemBank
from grader.course.folders import Course
from grader.course.reading import PartSource, Source, read_source
from grader.course.record import plain
from grader.course.seal import refuse_faults
from grader.course.store import load_bank
from grader.files import write_whole
from grader.maths.typeset import typeset_text
from grader.report.solutions import Step, Worked, solutions_page


def run(args: Namespace) -> int:
    course = Course.find(args.course).with_reference("solutions")
    bank = refuse_faults(load_bank(course, course.choose(args.assignment)))
    worked = [each for problem in bank.problems for each in _solve(course, bank.name, problem)]
    out = args.out or Path(f"{bank.name}-solutions.html")
    write_whole(out, solutions_page(bank.outline(), worked))
    print(f"Wrote {out}. It holds every answer.")
    return 0


def _solve(course: Course, assignment: str, bank: ProblemBank) -> Iterator[Worked]:
    name = bank.problem.name
    file, worked_file = (
        course.reference_file(assignment, name),
        course.worked_file(assignment, name),
    )
    source, answers = read_source(course, file), vars(course.load(file))
    checks = checks_in(course.load(course.checks_file(assignment, name))).values()
    derivations = vars(course.load(worked_file)) if worked_file.exists() else {}
    for part in source.parts:
        part_name, title, steps = part.question.name, "", []
        if callable(derive := derivations.get(part_name)):
            title = (derive.__doc__ or "").strip().partition("\n")[0].rstrip(".")
            try:
                steps = [Step(why, [_typeset(what)]) for why, what in derive()]
            except Exception as error:
                raise course.blame(error, worked_file) from None
        check = next(check for check in checks if check.part == part_name)
        if check.written:
            steps.append(_written(check, answers, bank.parts[part_name].key))
        else:
            steps.append(Step("A model answer.", code=_code(source, part)))
        yield Worked(f"{name}.{part_name}", title or "Solution", steps)


def _typeset(expression: sympy.Basic) -> str:
    return typeset_text(
        rf"\displaystyle {sympy.latex(expression)}".replace(r"\sum_", r"\sum\limits_")
    )


def _written(check: Check, answers: dict[str, object], key: bytes) -> Step:
    assert check.written
    answer = plain(answers[check.part], check.written.kind)
    others = {name: plain(answers[name], "formula") for name in check.written.uses}
    if lines := check.written.judge(answer, others, key).typeset:
        return Step("A model answer.", lines)
    if check.written.kind == "text":
        return Step(" ".join(str(answer).split()))
    return Step(f"The answer is `{answers[check.part]!r}`.")


def _code(source: Source, part: PartSource) -> str:
    """The function without its question, followed by the module's helpers that it uses."""
    parts = [other.node for other in source.parts]
    helpers = {n.name: n for n in source.tree.body if isinstance(n, ast.FunctionDef)}
    shown = [part.node]
    for node in shown:  # It grows as uses are followed.
        used = [helpers.get(inner.id) for inner in ast.walk(node) if isinstance(inner, ast.Name)]
        shown += [h for h in dict.fromkeys(used) if h and h not in shown and h not in parts]
    assert isinstance(part.node, ast.FunctionDef)
    question = part.node.body[0]
    lines = source.text.split("\n")
    first = lines[part.node.lineno - 1 : question.lineno - 1]
    first += lines[question.end_lineno : part.node.end_lineno]
    rest = [ast.get_source_segment(source.text, helper) or "" for helper in shown[1:]]
    return "\n\n".join(["\n".join(first), *rest])
