"""Cut what a student typed into runs of expressions that are joined by `=`."""

import re
from dataclasses import dataclass

# Each match is blanked and not removed, so that rows and columns stay those of the answer.
_SCAFFOLD = re.compile(
    r"""
      (?:\#|(?<!\\)%|//).*
    | \\(?:begin|end)\{(?:align|aligned|equation|eqnarray|gather|split|multline)\*?\}
    | \\(?:tag\*?|label)\{[^{}]*\} | \\(?:nonumber|notag|qed|square|blacksquare|therefore)\b
    | \(?\\(?:text|mbox)\{[^{}]*(?:\ |[a-z]{5})[^{}]*\}\)?
    | \\q?quad\b | (?<!\\)\\[][()] | ```\w* | [&$`∎□■∴✓] | \bQ\.?E\.?D\b\.?
    | ^[ \t]*(?:[Ss]tep\ \d+[:.)]?|\d+[.):](?=\ ))
    | ^[ \t]*(?i:so|then|hence|thus|therefore|now|we\ have|proof)\b[,:.]?
    | \b(?:LHS|RHS)\b[ \t]*:?
    | (?<=\s)(?:\((?:by|since|because|using|as)\ .*|(?:by|since|because|using)\ .*)
    """,
    re.VERBOSE | re.MULTILINE,
)
_ROW_BREAK = re.compile(r"\\\\(?:\[\d+\w\w\])?")
_LET = re.compile(r"\s*(?:[Ll]et|[Ww]here|[Ww]ith|[Ww]rite|[Pp]ut|[Ss]et|[Dd]efine)\s")
_EQUALS = re.compile(r"(?<![<>!])(?::=|==?|＝)(?!>)")
_OPEN, _CLOSE = "([{", ")]}"
_OPERATORS = tuple("+-*/^−·×")


@dataclass(frozen=True)
class Piece:
    """The text of one expression, and the line of the answer on which it begins."""

    text: str
    row: int


def runs(text: str) -> list[list[Piece]]:
    """Those after "let" come first. A run that opens with `=` has an empty first piece."""
    text = _SCAFFOLD.sub(_blank, re.sub(r"\r\n?", "\n", text).lstrip("\ufeff"))
    namings: list[list[Piece]] = []
    found: list[list[Piece]] = []
    for statement, row in _statements(text):
        if naming := _LET.match(statement):
            namings.append(_pieces(statement[naming.end() :], row))
            continue
        pieces = _pieces(statement, row)
        if found and not (pieces[0].text and found[-1][-1].text):
            found[-1] += pieces
        else:
            found.append(pieces)
    tidy = [run[:1] + [piece for piece in run[1:] if piece.text] for run in namings + found]
    return [run for run in tidy if run[-1].text]


def _statements(text: str) -> list[tuple[str, int]]:
    """The rows, with those that were only wrapped for length put together again."""
    text = _ROW_BREAK.sub(lambda match: "\v".ljust(len(match[0])), text)
    rows = [
        (part.strip(), number)
        for number, line in enumerate(text.split("\n"), 1)
        for part in re.split(r"\v|(?<!\\);", line)
        if part.strip(" \t.,")
    ]
    # Without any `=`, a row that opens with a minus is a line of its own.
    carries_on = _OPERATORS if _EQUALS.search(text) else tuple("+*/^·×")
    statements: list[tuple[str, int]] = []
    for part, number in rows:
        before = statements[-1][0] if statements else ""
        unfinished = _depth(before) > 0 or before.endswith((*_OPERATORS, "\\"))
        if before and not _EQUALS.match(part) and (unfinished or part.startswith(carries_on)):
            statements[-1] = (before.removesuffix("\\") + " " + part, statements[-1][1])
        else:
            statements.append((part, number))
    return statements


def _pieces(statement: str, row: int) -> list[Piece]:
    """Split at each `=` outside brackets: the one in `\\sum_{k=1}` joins nothing."""
    texts, begin = [], 0
    for sign in _EQUALS.finditer(statement):
        if _depth(statement[begin : sign.start()]) <= 0:
            texts.append(statement[begin : sign.start()])
            begin = sign.end()
    texts.append(statement[begin:])
    return [Piece(re.sub(r"(?<!\\)[.,\\]$", "", text.strip()).strip(), row) for text in texts]


def _depth(text: str) -> int:
    return sum(map(text.count, _OPEN)) - sum(map(text.count, _CLOSE))


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])
