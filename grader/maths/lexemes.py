"""Characters to words, numbers and signs, so that Unicode, LaTeX and Python all look alike."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from grader.maths.faults import Unreadable
from grader.maths.vocabulary import COMBINING_ACCENTS, FONTS, GREEK, LAYOUT, SIGNS

MOST_CHARACTERS = 2000


class Token(NamedTuple):
    type: str
    text: str
    start: int
    """Where it lies in the text as typed, as for a slice."""
    end: int


# In a Python string that is not raw, the \f of \frac has become a form feed, and so on.
ESCAPED = re.compile(
    r"[\a\b\f\v]|\t(?=(?:heta|au|imes|ext|extrm|frac|ilde|op|anh?|binom)(?![A-Za-z]))"
    r"|\r(?=(?:ight|ho|vert|Vert|floor|ceil|brace|brack)(?![A-Za-z]))"
    r"|\n(?=(?:u|eq?|eg)(?![A-Za-z]))"
)
ESCAPE_LETTERS = dict(zip("\a\b\f\v\t\r\n", "abfvtrn"))
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁿⁱᵃᵇᶜᵈᵏᵐᵖʳˢᵗˣʸᴷᴸᴺʲ"
_LOWERED = "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ᵢⱼₖₗₘₙᵣₛₜᵤᵥ"
_LETTERS = {letter: name for name, letter in GREEK.items()}
_LONG_SIGNS = sorted((s for s in SIGNS if s[1:] and s[0] != "\\"), key=len, reverse=True)
_LEXEME = re.compile(
    r"(?P<space>[\s~\u200b-\u200d\u2060-\u2062\ufeff]+|\\\s)"
    r"|(?P<number>(?:[0-9]+(?:\.(?![.T])[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"
    r"|(?P<library>(?:(?:np|numpy|math|sp|sym|sympy|scipy|special|linalg|mpmath)\.)+"
    r"[A-Za-z]\w*)"
    r"|(?P<word>[A-Za-z][A-Za-z0-9]*)"
    rf"|(?P<font>\\(?:{'|'.join(FONTS)})(?![A-Za-z])(?:\s*\{{\s*\\?(?P<set>[A-Za-z]+)\s*\}})?)"
    r"|(?P<command>\\[A-Za-z]+)"
    rf"|(?P<raised>[{_RAISED}]+)|(?P<lowered>[{_LOWERED}]+)"
    rf"|(?P<sign>{'|'.join(map(re.escape, _LONG_SIGNS))}|\\.|.)",
    re.DOTALL,
)


def lexemes(text: str, offset: int = 0, words: frozenset[str] = frozenset()) -> list[Token]:
    """`words` are the declared names, which decide whether 2e0 is a number."""
    if len(text) > MOST_CHARACTERS:
        raise Unreadable(f"it is too long: the limit is {MOST_CHARACTERS:,} characters.")
    places: list[int] = []  # Of each character of the repaired text.
    repaired = ""
    for piece in re.split(f"({ESCAPED.pattern})", text):
        first = places[-1] + 1 if places else offset
        if piece in ESCAPE_LETTERS and ESCAPED.match(text, first - offset):
            repaired += "\\" + ESCAPE_LETTERS[piece]
            places += [first, first]
        else:
            repaired += piece
            places += range(first, first + len(piece))

    found: list[Token] = []
    position = 0
    while match := _LEXEME.match(repaired, position):
        lexeme, kind = match[0], match.lastgroup
        if kind == "number" and (tail := re.search("([eE][0-9]*).*", lexeme)) and tail[1] in words:
            lexeme = lexeme[: tail.start()]
        start, position = places[position], position + len(lexeme)
        end = places[position - 1] + 1
        if kind == "font":
            lexeme, kind = match["set"] or "", "word" if match["set"] else "space"
        for type, word in _read(lexeme, kind, start):
            found.append(Token(type, word, start, end))
    return found


def _read(lexeme: str, kind: str | None, start: int) -> Iterator[tuple[str, str]]:
    if kind == "space" or lexeme in LAYOUT:
        return
    if lexeme in SIGNS:
        yield SIGNS[lexeme]
    elif kind in ("number", "word"):
        yield kind.upper(), lexeme
    elif kind == "library":
        yield "LIBRARY", lexeme.rpartition(".")[2].replace("_", "")
    elif kind == "command":
        name = lexeme[1:]
        yield "WORD", name[3:] if name.startswith("var") and name[3:] in GREEK else name
    elif lexeme in _LETTERS:
        yield "WORD", _LETTERS[lexeme]
    elif lexeme in COMBINING_ACCENTS:
        yield from [("SUB", "_"), ("WORD", COMBINING_ACCENTS[lexeme])]
    elif (plain := unicodedata.normalize("NFKD", lexeme)) != lexeme and lexeme != "…":
        inner = [(token.type, token.text) for token in lexemes(plain, start)]
        if kind in ("raised", "lowered"):
            yield ("POWER", "^") if kind == "raised" else ("SUB", "_")
        bracketed = kind in ("raised", "lowered") or "⁄" in plain  # As ½ is.
        yield from [("OPEN", "{"), *inner, ("CLOSE", "}")] if bracketed else inner
    else:
        shown = f'"{lexeme}"' if lexeme.isprintable() else f"the character U+{ord(lexeme[-1]):04X}"
        advice = " Write a sum as Sum(term, (k, 1, n))." if lexeme in ".…⋯" else ""
        raise Unreadable(f"{shown} has no meaning here.{advice}", start + 1)
