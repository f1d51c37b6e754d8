"""Slips that show in a course's source, and that running it would not bring to light."""

import ast
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from grader.authoring.checks import checks_in
from grader.course.folders import Course
from grader.course.reading import POINTS, Source, imported_words, read_source
from grader.errors import CourseError
from grader.worker.statements import names_bound

WRITTEN_KINDS = ("formula", "derivation", "number", "choice", "text")
COMPARISONS = ("allclose", "isclose", "array_equal", "all", "any")


def refuse_imports(course: Course, files: list[Path]) -> None:
    """An import by the course's folder names works only in some working directories."""
    for file in files:  # It grows as imports are followed.
        source = read_source(course, file)
        for node in ast.walk(source.tree):
            match node:
                case ast.ImportFrom(module=module, level=level):
                    name = module or ""
                    top = name.partition(".")[0]
                case ast.Import(names=[ast.alias(name=name), *_]):
                    top, level = name.partition(".")[0], 0
                case _:
                    continue
            place = course.place(file, node.lineno)
            public = file.is_relative_to(course.root / "checks")
            if public and top == "reference":
                raise CourseError(
                    f"{place}: students get the checks without the reference. Take `reference` as "
                    "an argument of the check, and call `reference.name(...)`."
                )
            if top in ("reference", "checks") and not level:
                raise CourseError(
                    f"{place}: import the course's own files relatively, as in "
                    f"`from {_relative(course, file, name)} import ...`"
                )
        words = imported_words(source.text.encode())
        near = sorted([*file.parent.glob("*.py"), *file.parent.parent.glob("*.py")])
        files += [other for other in near if other.stem in words and other not in files]


def _relative(course: Course, file: Path, module: str) -> str:
    here, there = list(file.parent.relative_to(course.root).parts), module.split(".")
    while here and there and here[0] == there[0]:
        del here[0], there[0]
    return "." * (len(here) + 1) + ".".join(there)


def refuse_lost_questions(course: Course, file: Path, source: Source) -> None:
    """A question that students would not be asked, or could not answer."""
    for node in source.tree.body:
        if isinstance(node, ast.ClassDef) and POINTS.search(ast.get_docstring(node) or ""):
            raise CourseError(
                f"{course.place(file, node.lineno)}: a class cannot be a part. Ask for a function "
                "that takes a list of operations and returns their results."
            )
    for question, node in source.parts:
        ends = (stated.end() for stated in POINTS.finditer(question.text))
        if question.points == 1 and any(not question.text[end:].strip(".") for end in ends):
            place = course.place(file, node.lineno)
            raise CourseError(f"{place}: points count only at the start of the question")
    texts = [(source.statement, 1), *((q.text, node.lineno) for q, node in source.parts)]
    for data in course.data_files(file.parent):
        for line in (line for text, line in texts if data.name in text):
            raise CourseError(
                f"{course.place(file, line)}: students do not get {data.name}. Move it to "
                f"checks/{file.parent.name}/, read it in the check and pass the data to `answer`."
            )


def refuse_lost_checks(course: Course, file: Path, module: ModuleType) -> None:
    """A test, a decorator or a comparison that would silently count for nothing."""
    tree = read_source(course, file).tree
    for line, slip in [*_lost_tests(tree, set(checks_in(module))), *_idle_comparisons(tree)]:
        raise CourseError(f"{course.place(file, line)}: {slip}")


def _lost_tests(tree: ast.Module, checks: set[str]) -> Iterator[tuple[int, str]]:
    seen = set()
    for node in tree.body:
        match node:
            case ast.Expr(value=ast.Call(func=ast.Name(id=word))) if word in WRITTEN_KINDS:
                yield node.lineno, "give this check a name, as in `test_mean = ...`"
            case ast.ClassDef(name=name) if name.startswith("Test"):
                yield node.lineno, "write checks as top-level functions, not in a class"
            case ast.FunctionDef(decorator_list=[_, *inner]):
                for call in inner:
                    if ast.unparse(call).startswith(("part(", "grader.part(")):
                        yield call.lineno, "a check has one @part, above all its other decorators"
        for name in names_bound(node):
            if name in checks and name in seen:
                yield node.lineno, f"the name `{name}` is already that of another check"
            if name in checks and not name.startswith("test"):
                yield node.lineno, "a check's name starts with `test_`, for pytest's sake"
            if name.startswith("test_") and name not in checks:
                yield node.lineno, f'`{name}` names no part. Put @part("name") on top.'
            seen.add(name)


def _idle_comparisons(tree: ast.Module) -> Iterator[tuple[int, str]]:
    for node in ast.walk(tree):
        match node:
            case ast.Expr(value=ast.Compare()):
                yield node.lineno, "this comparison tests nothing without `assert` before it"
            case ast.Expr(value=ast.Call(func=ast.Attribute(attr=name))) if name in COMPARISONS:
                yield node.lineno, "this comparison tests nothing without `assert` before it"
            case ast.Assert(test=ast.Tuple()):
                yield node.lineno, "a tuple is always true. Write `assert condition, message`."
