"""An answer as runs of parsed lines."""

from typing import Any, NamedTuple

from grader.maths.derivation import limits
from grader.maths.derivation.layout import Piece, runs
from grader.maths.derivation.naming import Glossary
from grader.maths.derivation.prose import Prose
from grader.maths.faults import Unreadable
from grader.maths.tokens import Names
from grader.maths.tree import Binder, Node, free_names, is_condition, walk

MOST_LINES, MOST_CHARACTERS = 60, 20_000
_ON_WORDS = "Put any remarks after a #."


class Unchecked(Unreadable):
    """It may well be sound mathematics, in a notation that only a person can read."""


class Line(NamedTuple):
    tree: Node
    """With the student's own abbreviations written out."""
    typed: Node
    row: int


class Chain(NamedTuple):
    runs: list[list[Line]]
    opens_with_equals: bool
    unread: Unreadable | None = None
    """About a label or remark that was passed over, which matters if the rest is incomplete."""


def read(answer: Any, names: Names) -> Chain:
    text = _text(answer)
    prose = Prose(Glossary(names).expecting(text).is_readable)
    found = runs(text, prose.without)
    if sum(map(len, found)) > 2 * MOST_LINES or sum(len(run) - 1 for run in found) > MOST_LINES:
        raise Unreadable(f"a derivation may have {MOST_LINES} steps at most.")
    reader = _Reader(Glossary(names), prose)
    kept = [rest for run in found if (rest := reader.after_naming(run))]
    if lines := reader.runs(kept):
        return Chain(lines, not kept[0][0].text, next(iter(reader.unread), None))
    if reader.unread:
        raise reader.unread[0]
    if found:
        raise Unreadable("this only gives names. Write the steps as expressions joined by =.")
    raise Unreadable(f"there is no derivation here. Write expressions joined by =. {_ON_WORDS}")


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
    if answer.count("\n") > 10 * MOST_LINES or answer.count("=") > 10 * MOST_LINES:
        raise Unreadable(f"a derivation may have {MOST_LINES} steps at most.")
    return answer


class _Reader:
    def __init__(self, glossary: Glossary, prose: Prose) -> None:
        self.glossary = glossary
        self.prose = prose
        self.unread: list[Unreadable] = [_unchecked(row, _ON_WORDS) for row in prose.unread]

    def after_naming(self, run: list[Piece]) -> list[Piece]:
        """Learn the name in "q = 1 - p", and give what else the run has to say."""
        label = run[0].text
        if len(run) < 2 or not self.glossary.is_new(label):
            return run
        meaning = self._line(run[1], self.glossary.inside(label))
        if isinstance(meaning, Line):
            self.glossary.learn(label, meaning.tree)
        elif not run[2:]:
            self.unread.append(meaning)
        return run[1:] if run[2:] else []

    def runs(self, found: list[list[Piece]]) -> list[list[Line]]:
        pieces = [[piece for piece in run if piece.text] for run in found]
        attempts = [[self._line(piece, self.glossary) for piece in run] for run in pieces]
        trees = [line.tree for run in attempts for line in run if isinstance(line, Line)]
        indices = {x.variable for tree in trees for x in walk(tree) if isinstance(x, Binder)}
        indices -= set(self.glossary.names)
        chain = []
        for run, attempt in zip(pieces, attempts):
            lines = [line for line in attempt if isinstance(line, Line)]
            if len(lines) < len(run):
                lines = self._about_entries(run, indices) or self._without_margins(run, attempt)
            chain += [lines] if lines else []
        return chain

    def _about_entries(self, run: list[Piece], indices: set[str]) -> list[Line]:
        attempt = [self._line(piece, self.glossary.at_second_entry(indices)) for piece in run]
        lines = [line for line in attempt if isinstance(line, Line)]
        fits = len(lines) == len(run) > 1 and indices & free_names(lines[0].typed)
        return lines if fits else []

    def _without_margins(self, run: list[Piece], attempt: list[Line | Unreadable]) -> list[Line]:
        """A label at either end, or a rule that is quoted in other letters, need not be read."""
        faults = [fault for fault in attempt if isinstance(fault, Unreadable)]
        lines = [line for line in attempt if isinstance(line, Line)]
        first = attempt.index(lines[0]) if lines else 0
        within = [x for x in attempt[first : first + len(lines)] if isinstance(x, Unreadable)]
        if within or (len(run) == 1 and not self._is_condition(run[0])):
            # A name whose meaning could not be read is the cause of what follows.
            earlier = [fault for fault in self.unread if not isinstance(fault, Unchecked)]
            raise [*earlier, *within, *faults][0]
        self.unread += faults
        return lines if lines[1:] or (lines and lines[0].row > run[0].row) else []

    def _is_condition(self, piece: Piece) -> bool:
        try:
            return is_condition(self.glossary.parse(piece.text))
        except Unreadable:
            return False

    def _line(self, piece: Piece, glossary: Glossary) -> Line | Unreadable:
        try:
            typed = glossary.parse(piece.text)
            tree = glossary.written_out(typed)
        except Unreadable as fault:
            return self._refusal(fault, piece)
        if is_condition(typed):
            return _located(Unreadable("the lines of a derivation are joined only by =."), piece)
        return Line(tree, typed, piece.row)

    def _refusal(self, fault: Unreadable, piece: Piece) -> Unreadable:
        if "…" in piece.text:
            return _unchecked(piece.row, "Write Sum(term, (k, 1, n)) or Product(...) for the dots.")
        if limits.WORD.search(piece.text):
            return _unchecked(piece.row, "Write a limit as Limit(expression, N, oo).")
        if self.prose.is_in(piece.text):
            return _unchecked(piece.row, _ON_WORDS)
        return _located(fault, piece)


def _unchecked(row: int, advice: str) -> Unchecked:
    return Unchecked(f"line {row} could not be checked. {advice}")


def _located(fault: Unreadable, piece: Piece) -> Unreadable:
    column = fault.column or 1
    first = max(0, column - 40)
    shown = "".join(c if c.isprintable() else " " for c in piece.text[first : column + 30])
    pointer = f"\n    {'^':>{column - first}}" if fault.column else ""
    return Unreadable(f"line {piece.row} cannot be read: {fault.reason}\n    {shown}{pointer}")
