"""Cut what a student typed into runs of expressions that are joined by `=`."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from grader.maths.lexemes import ESCAPE_LETTERS, ESCAPED

# Comments, the frame of a LaTeX align, step numbers and the words that link a proof together.
_SCAFFOLD = re.compile(
    r"""
      (?:\#|(?<!\\)%|//).*
    | \\(?:begin|end)\{(?:align|aligned|equation|eqnarray|gather|split|multline)\*?\}
    | \\(?:tag\*?|label)\{[^{}]*\} | \\(?:nonumber|notag|qed|square|blacksquare|therefore)\b
    | (?:&&|\\q?quad)\s*\(?\\(?:text|mbox)\{[^{}]*\}\)? | \\(?:text|mbox)\{[^{}]*\ [^{}]*\}
    | \\q?quad\b | (?<!\\)\\[][()] | ```\w* | [&$`∎□■∴✓] | \bQ\.?E\.?D\b\.?
    | ^[ \t]*(?:[Ss]tep\ \d+[:.)]?|\d+[.):](?=\ ))
    | ^[ \t]*(?i:so|then|hence|thus|therefore|now|we\ have|proof)\b[,:.]?
    | [ \t](?:--|<-+|←)[ \t].*
    | \b(?:LHS|RHS)\b[ \t]*:?
    | (?<=[\w)\]},])[ \t]+\(?(?:by(?=\ \w\w)|since|because|using)\ .*
    """,
    re.VERBOSE | re.MULTILINE,
)
_ROW_BREAK = re.compile(r"\\\\(?:\[\d+\w\w\])?|==?>|[⇒⟹]|\\(?:implies|Rightarrow)\b")
_DENOTES = re.compile(r"\b([Ll]et \S+) (?:be|denote|equal|stand for) ")
_DOTS = re.compile(r"\.{3,}|\. \. \.|⋯|···|\\[lc]?dots[bcm]?(?![A-Za-z])")
NAMING = re.compile(r"\s*(?:[Ll]et|[Ww]here|[Ww]ith|[Ww]rite|[Pp]ut|[Ss]et|[Dd]efine)\s")
_EQUALS = re.compile(r"(?<![<>!])(?::=|==?|＝)(?!>)")
_AND = re.compile(r"(?:,|\sand)\s+(?=\\?\w+(?:\[\w\])?\s*=)")
_OPEN, _CLOSE = "([{", ")]}"
_OPERATORS = tuple("+-*/^−·×")


@dataclass(frozen=True)
class Piece:
    """The text of one expression, and the line of the answer on which it begins."""

    text: str
    row: int


def runs(text: str, edit: Callable[[str, int], list[str]] | None = None) -> list[list[Piece]]:
    """Those after "let" come first. A run that opens with `=` has an empty first piece.

    `edit` is given each statement and its row, and gives the statements to read in its place.
    """
    text = ESCAPED.sub(_unescaped, text.replace("\nonumber", "").replace("\notag", ""))
    text = _SCAFFOLD.sub(" ", re.sub(r"\r\n?", "\n", text).lstrip("\ufeff \t\n"))
    statements = _statements(_DENOTES.sub(r"\1 = ", _DOTS.sub("…", text)))
    if edit:
        statements = [(kept, row) for whole, row in statements for kept in edit(whole, row)]
    namings: list[list[Piece]] = []
    found: list[list[Piece]] = []
    for statement, row in statements:
        if naming := NAMING.match(statement):
            namings += [_pieces(text, row) for text in clauses(statement[naming.end() :])]
            continue
        pieces, *listed = (_pieces(text, row) for text in clauses(statement))
        if found and not (pieces[0].text and found[-1][-1].text):
            found[-1] += pieces
        else:
            found.append(pieces)
        for run in listed:  # After "and", an equation names something unless that has been done.
            (found if any(run[0].text == x[0].text for x in found) else namings).append(run)
    tidy = [run[:1] + [piece for piece in run[1:] if piece.text] for run in namings + found]
    return [run for run in tidy if run[-1].text]


def _statements(text: str) -> list[tuple[str, int]]:
    """The rows, with those that were only wrapped for length put together again."""
    text = _ROW_BREAK.sub("\v", text)
    rows = [
        (part.strip(), number)
        for number, line in enumerate(text.split("\n"), 1)
        for part in re.split(r"\v|(?<!\\);|\s(?=where\s)", line)
        if part.strip(" \t.,…")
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


def clauses(statement: str) -> list[str]:
    """The equations in "a = 1 and b = 2"."""
    return _cut(statement, _AND)


def sides(statement: str) -> list[str]:
    """The expressions of one statement. Dots alone only mark steps that are left out."""
    texts = (re.sub(r"(?<!\\)[.,\\]$", "", x.strip()).strip() for x in _cut(statement, _EQUALS))
    return ["" if text == "…" else text for text in texts]


def _pieces(statement: str, row: int) -> list[Piece]:
    return [Piece(text, row) for text in sides(statement)]


def _cut(statement: str, sign: re.Pattern[str]) -> list[str]:
    """Split at each sign outside brackets: the `=` in `\\sum_{k=1}` joins nothing."""
    texts, begin = [], 0
    for match in sign.finditer(statement):
        if _depth(statement[begin : match.start()]) <= 0:
            texts.append(statement[begin : match.start()])
            begin = match.end()
    return [*texts, statement[begin:]]


def _depth(text: str) -> int:
    return sum(map(text.count, _OPEN)) - sum(map(text.count, _CLOSE))


def _unescaped(match: re.Match[str]) -> str:
    """Undo what Python did to LaTeX in a string that is not raw. A new line is always meant."""
    return match[0] if match[0] == "\n" else "\\" + ESCAPE_LETTERS[match[0]]
