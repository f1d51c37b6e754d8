"""Cutting a module into top-level statements, so that a slip in one leaves the others standing."""

import ast
import copy
import re
from collections.abc import Iterator
from typing import NamedTuple

OPENS_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#)\]}]")
DEFINITION = re.compile(
    r"(?:async\s+)?(?:def|class)\s+(\w+)|(\w+)(?:\s*,\s*\w+)*\s*(?::[^=]+)?=(?!=)"
    r"|@|import\s|from\s+\S+\s+import"
)
BLOCK = re.compile(r"""(if|for|while|with|try)\b.*:|[rR]?("{3}|'{3})""")
OPENING_QUOTES = re.compile(
    r"\n(\w+ *(:[^=\n]+)?= *([(\\]\s*)?|(def |\)).*:\s+)[rRfF]?(\"{3}|'{3})\Z"
)
"""Text that ends where an answer's string or a function's docstring begins."""
UNFINISHED = re.compile("never closed|unterminated triple|unexpected EOF")
LONGEST_STATEMENT = 300
"""In unindented lines, within a file that does not parse as a whole."""


class Unparsed(NamedTuple):
    """Text that is not Python."""

    name: str
    """What it seems meant to define."""
    line: int
    message: str


def statements(source: str) -> Iterator[ast.stmt | Unparsed]:
    """An import of several names is given as one for each."""
    for node in _pieces(source):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                single = copy.copy(node)
                single.names = [alias]
                if alias is not node.names[0]:
                    ast.copy_location(single, alias)
                yield single
        else:
            yield node


def _pieces(source: str) -> Iterator[ast.stmt | Unparsed]:
    whole = _parse(source, 0)
    if isinstance(whole, list):
        yield from whole
        return
    lines = source.split("\n")
    starts = [0, *(n for n, line in enumerate(lines) if n and OPENS_STATEMENT.match(line))]
    starts.append(len(lines))
    at = 0
    while starts[at] < len(lines):
        parsed, after = _shortest(lines, starts, at)
        if isinstance(parsed, list):
            yield from parsed
        else:
            while lines[starts[at]].startswith("@") and starts[at + 1] < len(lines):
                at += 1
            after = at + 1
            while starts[after] < len(lines) and not _resumes(lines, starts[at], starts[after]):
                after += 1
            head = DEFINITION.match(lines[starts[at]])
            yield from _before_stray_line(lines, starts[at], parsed, head)
        at = after


def _resumes(lines: list[str], broken: int, line: int) -> bool:
    """Whether Python begins again here. A string is taken whole, as it may hold discarded code."""
    if DEFINITION.match(lines[line]):
        return True
    if not BLOCK.match(lines[line]) or lines[line - 1].lstrip().startswith("="):
        return False  # Quotes after a step of a derivation close it.
    dropped = "\n".join(lines[broken:line])
    return dropped.count('"""') % 2 == dropped.count("'''") % 2 == 0


def _shortest(
    lines: list[str], starts: list[int], at: int
) -> tuple[list[ast.stmt] | SyntaxError, int]:
    """The statement that begins here, or the error that says best why none does."""
    first_error = None
    for after in range(at + 1, min(len(starts), at + LONGEST_STATEMENT)):
        parsed = _parse("\n".join(lines[starts[at] : starts[after]]), starts[at])
        if isinstance(parsed, list):
            if first_error and _has_runaway_string(parsed, lines):
                return first_error, after
            return parsed, after
        if lines[starts[after - 1]].startswith("@"):
            continue
        if first_error and isinstance(parsed, IndentationError) and parsed.lineno:
            before = _parse("\n".join(lines[starts[at] : parsed.lineno - 1]), starts[at])
            if isinstance(before, list) and not _has_runaway_string(before, lines):
                return parsed, after  # What was open has been closed, and the slip comes after.
        first_error = first_error or parsed
        if not (UNFINISHED.search(parsed.msg) or lines[starts[after] - 1].endswith("\\")):
            break
    assert isinstance(parsed, SyntaxError)
    return first_error or parsed, after


def _has_runaway_string(parsed: list[ast.stmt], lines: list[str]) -> bool:
    """Whether a string was left open, and ends only at the quotes that begin a later one."""
    for node in ast.walk(ast.Module(parsed, [])):
        if isinstance(node, ast.Constant | ast.JoinedStr) and node.end_lineno != node.lineno:
            *earlier, last = lines[node.lineno - 1 : node.end_lineno]
            closing = last.encode()[: node.end_col_offset].decode(errors="ignore")
            if OPENING_QUOTES.search("\n".join([*earlier[-3:], closing])):
                return True
    return False


def _before_stray_line(
    lines: list[str], start: int, error: SyntaxError, head: re.Match[str] | None
) -> Iterator[ast.stmt | Unparsed]:
    """A wrongly indented line after a whole statement does not spoil it."""
    line = error.lineno or start + 1
    name = (head[1] or head[2] or "") if head else ""
    if error.msg.startswith(("unexpected indent", "unindent")):
        before = _parse("\n".join(lines[start : line - 1]), start)
        stray = DEFINITION.match(lines[line - 1].lstrip())
        if isinstance(before, list) and (_is_whole(before) or (stray and stray[1])):
            yield from before
            name = (stray[1] or stray[2] or "") if stray else ""
    # Where Python gave up says nothing, since it was shown only a piece of the file.
    reason = error.msg.partition(" (detected at")[0]
    yield Unparsed(name, line, f"{type(error).__name__}: {reason}")


def _is_whole(parsed: list[ast.stmt]) -> bool:
    """Whether no further indented line could belong to it."""
    body = getattr(parsed[-1], "body", None) if parsed else None
    return not body or isinstance(body[-1], ast.Return | ast.Raise)


def _parse(text: str, lines_before: int) -> list[ast.stmt] | SyntaxError:
    try:
        return ast.parse("\n" * lines_before + text).body
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError):
        return SyntaxError("this text is too deeply nested, or is not text")


def names_bound(node: ast.AST) -> Iterator[str]:
    """The module-level names that a statement may set."""
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        yield node.name
    elif isinstance(node, ast.alias):
        yield node.asname or node.name.partition(".")[0]
    elif isinstance(node, ast.Name):
        if isinstance(node.ctx, ast.Store):
            yield node.id
    elif isinstance(node, ast.Assign | ast.Tuple | ast.List) or not isinstance(node, ast.expr):
        for child in ast.iter_child_nodes(node):
            yield from names_bound(child)


def lacks_body(function: ast.FunctionDef) -> bool:
    """Whether it has only a docstring."""
    return len(function.body) == 1 and ast.get_docstring(function, clean=False) is not None


def is_placeholder(node: ast.stmt) -> bool:
    """Whether this is a function whose body is still to be written."""
    return isinstance(node, ast.FunctionDef) and all(
        isinstance(line, ast.Pass)
        or (isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant))
        or (isinstance(line, ast.Raise) and ast.unparse(line).startswith("raise NotImplemented"))
        for line in node.body
    )
