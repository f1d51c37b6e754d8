"""The questions, read from the reference's source without running it."""

import ast
import codecs
import inspect
import re
from pathlib import Path
from typing import NamedTuple

from grader.course.folders import Course
from grader.course.outline import Problem, Question
from grader.errors import CourseError
from grader.results import Kind

POINTS = re.compile(r"[(\[](\d*\.?\d+) ?(?:point|pt|mark)s?\.?[)\]]\s*", re.IGNORECASE)
RELATIVE_IMPORT = re.compile(rb"^\s*from \.[^\n(]*(?:\([^)]*\))?", re.MULTILINE)


class PartSource(NamedTuple):
    question: Question
    """A written answer has the kind `text` here. Its check says which it really is."""
    node: ast.stmt


class Source(NamedTuple):
    """A reference module."""

    text: str
    tree: ast.Module
    title: str
    statement: str
    parts: list[PartSource]

    def problem(self, name: str) -> Problem:
        questions = [part.question for part in self.parts]
        return Problem(name, self.title or name, self.statement, questions)


def read_source(course: Course, file: Path) -> Source:
    """A part is a public top-level function or assignment that has a docstring."""
    try:
        text = file.read_text("utf-8-sig") if file.exists() else ""
        tree = ast.parse(text, file)
    except (SyntaxError, ValueError) as error:
        raise course.blame(error, file) from None
    parts = [
        PartSource(question, node)
        for node, following in zip(tree.body, [*tree.body[1:], None])
        if (question := _question(node, following)) and not question.name.startswith("_")
    ]
    names = [part.question.name for part in parts]
    for position, (question, node) in enumerate(parts):
        if question.name in names[:position]:
            place = course.place(file, node.lineno)
            raise CourseError(f"{place}: the part `{question.name}` is defined twice")
    title, _, statement = (ast.get_docstring(tree) or "").partition("\n")
    return Source(text, tree, title.rstrip("."), statement.strip(), parts)


def problem_names(course: Course, assignment: str) -> list[str]:
    """In the order of `PROBLEMS` in the assignment's `__init__.py`, and then by name."""
    index = course.reference_file(assignment, "__init__")
    found = sorted(path.stem for path in index.parent.glob("[!_.]*.py"))
    for name in found:
        if "." in assignment + name:
            raise CourseError(
                f"{course.place(course.reference_file(assignment, name), 1)}: Python cannot import "
                "this, since a folder's or a module's name has a dot in it. Use _ instead."
            )
    listed, place = listed_in(course, index, "PROBLEMS")
    if unknown := [name for name in listed if name not in found]:
        raise CourseError(f"{place}: there is no module for the problem {unknown[0]!r}")
    found = list(dict.fromkeys([*listed, *found]))
    for file in course.checks_file(assignment, "").parent.glob("test_*.py"):
        if (name := file.stem.removeprefix("test_")) not in found:
            raise CourseError(
                f"{course.place(file, 1)}: there is no reference/{assignment}/{name}.py to check"
            )
    return found


def listed_in(course: Course, file: Path, name: str) -> tuple[list[str], str]:
    """The strings that a file assigns to this name, and where it does so."""
    for node in read_source(course, file).tree.body:
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == name:
            items = [str(item.value) for item in ast.walk(node) if isinstance(item, ast.Constant)]
            return items, course.place(file, node.lineno)
    return [], ""


def names_used(node: ast.AST | None) -> set[str]:
    return {inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)} if node else set()


def imported_words(source: bytes) -> set[str]:
    """Among these are the names of the course's own modules that a file imports."""
    imports = b" ".join(RELATIVE_IMPORT.findall(source.removeprefix(codecs.BOM_UTF8)))
    return set(re.findall(r"\w+", imports.decode(errors="replace")))


def _question(node: ast.stmt, following: ast.stmt | None) -> Question | None:
    kind: Kind
    match node, following:
        case ast.FunctionDef(name=name) as function, _:
            text = ast.get_docstring(function)
            arguments = [argument.arg for argument in function.args.args]
            returns = ast.unparse(function.returns) if function.returns else ""
            kind = "plot" if re.search(r"\bFigure\b", returns) else "function"
            kind = "sampler" if arguments[-1:] == ["rng"] else kind
            signature = f"{name}({', '.join(arguments)})"
        case (
            ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)),
            ast.Expr(value=ast.Constant(value=str(docstring))),
        ):
            text, kind, signature = inspect.cleandoc(docstring), "text", ""
        case _:
            return None
    if not text:
        return None
    stated = POINTS.match(text)
    points = float(stated[1]) if stated else 1.0
    return Question(name, kind, points, text[stated.end() :] if stated else text, signature)
