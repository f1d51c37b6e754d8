"""An answer as runs of parsed lines."""

import re
from typing import Any, NamedTuple

from grader.maths.derivation.layout import Piece, runs
from grader.maths.derivation.shapes import substituted, unfolded
from grader.maths.faults import Unreadable
from grader.maths.parser import MOST_LEVELS, parse
from grader.maths.tokens import Names, Symbol
from grader.maths.tree import (
    Binder,
    Index,
    Name,
    Node,
    Number,
    children,
    free_names,
    is_condition,
    walk,
)
from grader.maths.vocabulary import GREEK

MOST_LINES, MOST_CHARACTERS, MOST_NODES = 60, 20_000, 600
_REMARK = re.compile(r"\s(?:\s[(\[][A-Za-z]{3}|[(\[][A-Za-z]{3,} [a-z]{2}).*[)\]]$")
"""Words in brackets, set off at the end of a line."""
_ADVICE = "Put any remarks after a #."


class Line(NamedTuple):
    tree: Node
    """With the student's own abbreviations written out."""
    typed: Node
    row: int


class Chain(NamedTuple):
    runs: list[list[Line]]
    opens_with_equals: bool


def read(answer: Any, names: Names) -> Chain:
    found = runs(_text(answer))
    if not found:
        raise Unreadable("there is no derivation here. Write expressions joined by =.")
    if sum(map(len, found)) > 2 * MOST_LINES or sum(len(run) - 1 for run in found) > MOST_LINES:
        raise Unreadable(f"a derivation may have {MOST_LINES} steps at most.")
    reader = _Reader(names)
    kept = [rest for run in found if (rest := reader.after_naming(run))]
    attempts = [reader.attempt(run) for run in kept]
    trees = [line.tree for run in attempts if isinstance(run, list) for line in run]
    indices = {node.variable for tree in trees for node in walk(tree) if isinstance(node, Binder)}
    lines = []
    for run, attempt in zip(kept, attempts):
        if isinstance(attempt, list):
            lines.append(attempt)
        elif run[0].text not in indices:  # "where k = x - 1" only explains a change of index.
            lines.append(reader.about_entries(run, indices - set(reader.names), attempt))
    if not lines:
        raise Unreadable("this only gives names. Write the steps as expressions joined by =.")
    return Chain(lines, not kept[0][0].text)


def _text(answer: Any) -> str:
    if isinstance(answer, list | tuple) and all(isinstance(x, str | int) for x in answer):
        answer = "\n".join(map(str, answer))
    if not isinstance(answer, str):
        given = "None" if answer is None else f"of type {type(answer).__name__}"
        raise Unreadable(
            f"the answer should be a string of expressions joined by =, but it is {given}."
        )
    if len(answer) > MOST_CHARACTERS:
        raise Unreadable(f"a derivation may have {MOST_CHARACTERS:,} characters at most.")
    return answer


class _Reader:
    def __init__(self, names: Names) -> None:
        self.names = dict(names)
        self.meanings: dict[Node, Node] = {}

    def after_naming(self, run: list[Piece]) -> list[Piece]:
        """Learn the name in "q = 1 - p", and give what else the run has to say."""
        name = _SPELT.get(run[0].text, run[0].text).removeprefix("\\")
        if len(run) < 2 or not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII) or self._knows(name):
            return run
        if isinstance(attempt := self.attempt(run[1:2]), Unreadable):
            return run if not run[2:] else run[1:]
        meaning = attempt[0].tree
        entries = [node.base for node in walk(meaning) if isinstance(node, Index)]
        whole = [self.names[used] for used in free_names(meaning) if Name(used) not in entries]
        self.names[name] = Symbol("matrix" if any(kind.indexed for kind in whole) else "number")
        self.meanings[Name(name)] = meaning
        return run[1:] if run[2:] else []

    def attempt(self, run: list[Piece]) -> list[Line] | Unreadable:
        try:
            return [self.line(piece) for piece in run if piece.text]
        except Unreadable as fault:
            return fault

    def about_entries(self, run: list[Piece], indices: set[str], fault: Unreadable) -> list[Line]:
        """A remark such as y[i] = 2*x[i], which is checked at the second entry."""
        reader = _Reader({**self.names, **dict.fromkeys(indices, Symbol())})
        reader.meanings = self.meanings | {Name(index): Number("2") for index in indices}
        lines = reader.attempt(run)
        if isinstance(lines, list) and lines[1:] and indices & free_names(lines[0].typed):
            return lines
        named = self.attempt(run[1:]) if len(run) == 2 and run[0].text.isidentifier() else fault
        raise named if isinstance(named, Unreadable) else fault

    def _knows(self, name: str) -> bool:
        if name == "I" and any(symbol.kind == "matrix" for symbol in self.names.values()):
            return True
        try:
            return bool(free_names(parse(name, self.names)))
        except Unreadable:
            return False

    def _parsed(self, text: str) -> Node:
        try:
            return parse(text, self.names)
        except Unreadable:
            if not (remark := _REMARK.search(text)):
                raise
            return parse(text[: remark.start()], self.names)

    def line(self, piece: Piece) -> Line:
        try:
            typed = self._parsed(piece.text)
        except Unreadable as fault:
            raise _located(fault, piece) from None
        if is_condition(typed):
            raise _located(Unreadable("the lines of a derivation are joined only by =."), piece)
        tree = substituted(typed, self.meanings)
        if _is_too_large(tree) or _is_too_large(unfolded(tree, shortcut=False)):
            raise _located(Unreadable("this expression is too long to check."), piece)
        return Line(tree, typed, piece.row)


def _is_too_large(tree: Node) -> bool:
    """Abbreviations, and a Var inside a Var, can make a short text stand for a huge tree."""
    level, count = [tree], 0
    for _ in range(MOST_LEVELS):
        count += len(level)
        level = [child for node in level for child in children(node)]
        if count > MOST_NODES or not level:
            break
    return bool(level)


_SPELT = {letter: spelling for spelling, letter in GREEK.items()}


def _located(fault: Unreadable, piece: Piece) -> Unreadable:
    column = fault.column or 1
    first = max(0, column - 40)
    shown = "".join(c if c.isprintable() else " " for c in piece.text[first : column + 30])
    pointer = f"\n    {'^':>{column - first}}" if fault.column else ""
    advice = f" {_ADVICE}" if re.search(r"[a-z]{2,} [a-z]{2,}|  \(", piece.text) else ""
    return Unreadable(
        f"line {piece.row} cannot be read: {fault.reason}{advice}\n    {shown}{pointer}"
    )
