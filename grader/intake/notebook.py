"""A Jupyter notebook as the module that runs its code cells from top to bottom."""

import json
import re

from msgspec import Struct

from grader.files import text_of
from grader.intake.limits import Allowance, Unreadable

STRING_OR_COMMENT = r"""
    \#[^\n]*
    | \"\"\"(?:[^"\\]+|\\.?|"(?!""))*(?:\"\"\"|\Z) | '''(?:[^'\\]+|\\.?|'(?!''))*(?:'''|\Z)
    | "(?:[^"\\\n]+|\\.?)*"? | '(?:[^'\\\n]+|\\.?)*'?
"""
"""A verbose pattern. It also takes a string that is never closed, so it never backtracks."""

_TOKEN = re.compile(STRING_OR_COMMENT + r"| \\\n | [()\[\]{}\n]", re.X | re.S)
_MAGIC = re.compile(
    r"""(?P<indent>[ \t]*)(?:
        (?P<target>\w[\w., ]*=[ ]*)?(?P<magic>%{1,2}\w+|!)(?P<rest>(?:\\\n|.)*)
        | \?{1,2}[\w.]+[ ]*$ | [\w.]+\?{1,2}[ ]*$
        | (?P<shell>pip|conda)[ ]+install[ ].*
    )""",
    re.X | re.M,
)
_RUNS_ITS_BODY = {"%%time", "%%timeit", "%%capture", "%%prun", "%%writefile", "%%file"}
_CHANGES_NO_ANSWER = {"%matplotlib", "%config", "%load_ext", "%reload_ext", "%autoreload"}
_CHANGES_NO_ANSWER |= {"%time", "%timeit", "%precision"}


class Code(Struct):
    """The text of a module, with what is known of the notebook that it was made from."""

    text: str
    cells: list[tuple[int, int]] = []
    """(first line in the module, code cell number) pairs, both counted from 1."""
    skipped: list[str] = []
    """The magics that were not run and might have mattered."""


def read_code(raw: bytes, allowance: Allowance) -> Code:
    """A module or a notebook. The content decides, since renaming one converts nothing."""
    text = text_of(raw)
    if not re.match(r'\s*\{\s*"', text):
        return Code(text)
    try:
        cells = json.loads(text, strict=False)["cells"]
        sources = ["".join(cell.get("source", "")) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise Unreadable("is not a whole notebook; save it again from Jupyter") from error

    module = Code("")
    texts, line = [], 1
    for number, source in enumerate(sources, 1):
        allowance.examine(source.ljust(100))  # Even an empty cell takes time.
        texts.append(_plain_python(text_of(source.encode(errors="replace")), module.skipped))
        module.cells.append((line, number))
        line += texts[-1].count("\n")
    module.text = "".join(texts)
    return module


def _plain_python(cell: str, skipped: list[str]) -> str:
    """The cell without IPython's own syntax, line for line."""
    lines = cell.removesuffix("\n").split("\n")
    first = next((line for line in lines if line.strip()), "")
    if indent := first[: len(first) - len(first.lstrip())]:  # IPython allows an indented cell.
        lines = [line.removeprefix(indent) for line in lines]
    if (magic := re.match(r"%%\w+", first.lstrip())) and magic[0] not in _RUNS_ITS_BODY:
        skipped.append(magic[0])
        return "".join(f"# {line}\n" for line in lines)

    cell = "\n".join(lines) + "\n"
    pieces, start = [], 0
    while start < len(cell):
        if magic := _MAGIC.match(cell, start):
            end = magic.end() + 1
            name = magic["magic"] or magic["shell"]
            if name == "%time":  # What it times is an ordinary statement.
                timed = magic["rest"].lstrip(" ")
                pieces.append(f"{magic['indent']}{magic['target'] or ''}{timed}\n")
            else:
                pieces.append(f"{magic['indent']}pass" + "\n" * cell.count("\n", start, end))
            if name and name not in _RUNS_ITS_BODY and name not in _CHANGES_NO_ANSWER:
                skipped.append(name)
        else:
            end = _end_of_statement(cell, start)
            pieces.append(cell[start:end])
        start = end
    return "".join(pieces)


def _end_of_statement(cell: str, start: int) -> int:
    """Inside a string or brackets, a line that starts with `%` or `!` is no magic."""
    depth = 0
    for token in _TOKEN.finditer(cell, start):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if token[0] == "\n" and depth <= 0:
            return token.end()
    return len(cell)
