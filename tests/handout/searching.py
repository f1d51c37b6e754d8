"""Searching every byte of a kit for an assignment's answers."""

import ast
import re
import struct
from fractions import Fraction

import numpy as np

from grader.course.bank import read_bank
from grader.course.reading import problem_names, read_source
from grader.course.template import template_files


def leaks(kit, course, assignment):
    """Each file with a secret in it, whatever the spacing. What a question prints is no secret."""
    printed = squeezed("".join(template_files(course, assignment).values()).encode())
    secrets = {s for s in map(squeezed, _secrets(course, assignment)) if s not in printed}
    files = [file for file in kit.rglob("*") if file.is_file() and file.suffix != ".pyc"]
    contents = {file: squeezed(file.read_bytes()) for file in files if ".venv" not in file.parts}
    return sorted(
        (str(file.relative_to(kit)), secret)
        for file, content in contents.items()
        for secret in secrets
        if secret in content
    )


def squeezed(content):
    return re.sub(rb"\s|np\.", b"", content).replace(b"**", b"^")


def _secrets(course, assignment):
    for problem in problem_names(course, assignment):
        file = course.reference_file(assignment, problem)
        answers = vars(course.load(file))
        for question, _ in read_source(course, file).parts:
            if not question.signature:
                yield from _written(answers[question.name])
    for file in (course.root / "reference" / assignment).rglob("*.py"):
        yield from _code(file.read_text("utf-8"))


def _written(answer):
    """Pieces such as `1/n` turn up by chance, as the floats 2/3 and 0.16 do among drawn cases."""
    if isinstance(answer, str):
        yield from (piece.encode() for piece in re.split("[\n=]", answer) if len(piece.strip()) > 6)
    elif isinstance(answer, tuple | list):
        for item in answer:
            yield from _written(item)
    elif isinstance(answer, float):
        yield from [f"{answer:.6g}".encode()] * (len(f"{answer:.6g}".strip("-0.")) > 2)
        if Fraction(answer).limit_denominator(1000) - answer:
            yield from packed(answer)


def packed(number):
    return [struct.pack(order, number) for order in ("<d", ">d")]


def readable_keys(kit, course, assignment):
    """The numbers, however short, that stand in their own keys."""
    found = []
    for problem in read_bank(kit / "bank" / f"{assignment}.bank").problems:
        answers = vars(course.load(course.reference_file(assignment, problem.problem.name)))
        for name in (q.name for q in problem.problem.questions if q.kind == "number"):
            key, numbers = problem.parts[name].key, np.array(answers[name], dtype=float).ravel()
            found += [name for x in numbers if x and any(form in key for form in packed(x))]
    return found


def _code(source):
    """What each function returns, and each whole body, where that is long enough to be telling."""
    for function in ast.walk(ast.parse(source)):
        if isinstance(function, ast.FunctionDef):
            body = function.body[bool(ast.get_docstring(function)) :]
            lines = [ast.get_source_segment(source, node) for node in body]
            pieces = ["".join(lines), *(line[6:] for line in lines if line.startswith("return"))]
            yield from (piece.encode() for piece in pieces if len(piece) > 30)
