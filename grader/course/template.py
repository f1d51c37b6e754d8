"""The students' template: the reference with every answer cut out."""

import ast
import textwrap
from pathlib import Path

from grader.course.folders import Course
from grader.course.reading import PartSource, Source, names_used, problem_names, read_source
from grader.errors import CourseError
from grader.report.text import counted
from grader.worker.statements import names_bound


def template_files(course: Course, assignment: str) -> dict[str, str]:
    """The text of each file in `student_template/<assignment>/`, by its name."""
    names = ["__init__", *problem_names(course, assignment)]
    files = [course.reference_file(assignment, name) for name in names]
    return {file.name: _blank(course, file) for file in files}


def outdated_files(course: Course, assignment: str) -> dict[Path, str | None]:
    """What each file should hold that does not, and None for a module of no problem."""
    folder = course.root / "student_template" / assignment
    due = {folder / name: text for name, text in template_files(course, assignment).items()}
    present = {file: file.read_text("utf-8", "replace") for file in sorted(folder.glob("*.py"))}
    return {file: due.get(file) for file in [*due, *present] if due.get(file) != present.get(file)}


def _blank(course: Course, file: Path) -> str:
    """Only docstrings, signatures and what the signatures need are copied, so nothing can leak."""
    source = read_source(course, file)
    pieces = []
    if ast.get_docstring(source.tree):
        pieces.append(_segment(source, source.tree.body[0]))
    if preamble := _preamble(course, file, source):
        pieces.append(preamble)
    text = "\n\n".join(pieces)
    after_function = False
    for part in source.parts:
        is_function = bool(part.question.signature)
        text += "\n\n\n" if is_function or after_function else "\n\n"
        text += _function(source, part) if is_function else _constant(part)
        after_function = is_function
    return text.lstrip() + "\n" * bool(text)


def _constant(part: PartSource) -> str:
    question = part.question
    worth = f"({counted(question.points, 'point')})"
    comment = textwrap.indent(f"{worth} {question.text}", "# ", lambda line: True)
    return "\n".join([*map(str.rstrip, comment.splitlines()), f"{question.name} = ..."])


def _function(source: Source, part: PartSource) -> str:
    assert isinstance(part.node, ast.FunctionDef)
    docstring = part.node.body[0]
    head = source.text.split("\n")[part.node.lineno - 1 : docstring.end_lineno]
    head[-1] = head[-1].encode()[: docstring.end_col_offset].decode()
    before = head[docstring.lineno - part.node.lineno].encode()[: docstring.col_offset].decode()
    gap = "; " if before.strip() else "\n" + before  # The author's own indentation, tabs included.
    return "\n".join(head) + gap + "raise NotImplementedError"


def _preamble(course: Course, file: Path, source: Source) -> str:
    """The imports and type aliases that the signatures use, with numpy, and pyplot for a plot."""
    functions = [part.node for part in source.parts if isinstance(part.node, ast.FunctionDef)]
    needed = {name for f in functions for name in names_used(f.args) | names_used(f.returns)}
    needed |= {"np", "annotations"} if functions else set()
    needed |= {"plt"} if any(part.question.kind == "plot" for part in source.parts) else set()
    parts = [part.node for part in source.parts]
    kept: list[tuple[ast.stmt, str]] = []
    for node in reversed(source.tree.body):
        if not needed & set(names_bound(node)):
            continue
        if isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0):
            node.names = [alias for alias in node.names if needed & set(names_bound(alias))]
            kept.append((node, ast.unparse(node)))
        elif isinstance(node, ast.Assign | ast.AnnAssign) and node not in parts:
            needed |= names_used(node)
            kept.append((node, _segment(source, node)))
        elif isinstance(node, ast.ClassDef) and not any(
            isinstance(inner, ast.FunctionDef | ast.Lambda) for inner in ast.walk(node)
        ):
            needed |= names_used(node)
            kept.append((node, f"\n{ast.unparse(node)}\n"))
        else:
            raise CourseError(
                f"{course.place(file, node.lineno)}: a signature uses this, but it cannot go into "
                "the template. Use a library's names, or an alias or a class without methods from "
                "this file."
            )
    text, last_line = "", 0
    for node, line in reversed(kept):
        apart = "" in source.text.split("\n")[last_line : node.lineno - 1]
        text += "\n" * (1 + apart) + line
        last_line = node.end_lineno or 0
    return text.strip()


def _segment(source: Source, node: ast.stmt) -> str:
    return ast.get_source_segment(source.text, node) or ""
