"""One expression in the names of the question and those that the student has added."""

import re

from grader.maths.derivation import dots, limits
from grader.maths.derivation.shapes import substituted, unfolded
from grader.maths.faults import Unreadable
from grader.maths.parser import MOST_LEVELS, parse
from grader.maths.tokens import Names, Symbol
from grader.maths.tree import (
    Index,
    Name,
    Node,
    Number,
    children,
    free_names,
    is_condition,
    rebuild,
    walk,
)
from grader.maths.vocabulary import FUNCTIONS, GREEK

MOST_NODES = 600
_NEW_NAME = re.compile(r"\\?(?P<name>[A-Za-z]\w*)(?:\[(?P<index>[A-Za-z])\])?", re.ASCII)
_OWN_NAME = re.compile(r"([A-Za-z]\w*)[ \t]*:?=|[(\[]\s*([A-Za-z]\w*)\s*,|\bfor (\w+) in\b")
_SPELT = {letter: spelling for spelling, letter in GREEK.items()}


class Glossary:
    def __init__(self, names: Names) -> None:
        self.names = dict(names)
        self._meanings: dict[Node, Node] = {}
        self._entries: dict[str, tuple[Name, Node]] = {}
        """For each list that is defined entry by entry, its index and its general entry."""

    def parse(self, text: str) -> Node:
        """A formula as it was typed, or one with dots or limits in it."""
        text, names = limits.disguised(text), self.names
        if "…" in text:
            text, names = (
                text.replace("…", f" {dots.DOTS.name} "),
                {**names, dots.DOTS.name: Symbol()},
            )
        return dots.filled_in(limits.revealed(parse(text, names)))

    def is_readable(self, text: str) -> bool:
        try:
            return not is_condition(self.parse(text))
        except Unreadable:
            return False

    def written_out(self, typed: Node) -> Node:
        """In the names of the question alone."""

        def entries(node: Node) -> Node:
            match node := rebuild(node, entries):
                case Index(Name(name), (place,)) if name in self._entries:
                    index, entry = self._entries[name]
                    return _bounded(substituted(entry, {index: place}))
            return node

        tree = limits.as_series(_bounded(substituted(entries(typed), self._meanings)))
        _bounded(unfolded(tree, shortcut=False))
        if whole := free_names(tree) & set(self._entries):
            raise Unreadable(f"{min(whole)} needs one index.")
        return tree

    def is_new(self, label: str) -> bool:
        """Whether this text is a name, or an entry such as q[j], that has no meaning yet."""
        if not (match := _NEW_NAME.fullmatch(_SPELT.get(label, label))):
            return False
        if match["name"] == "I" and self._has_matrices():
            return False
        return not (self.is_readable(match["name"]) and free_names(self.parse(match["name"])))

    def inside(self, label: str) -> "Glossary":
        """The glossary in which the meaning of a new name is read."""
        index = _parts(label)[1]
        return self._with({index: Symbol()} if index else {})

    def learn(self, label: str, meaning: Node) -> None:
        name, index = _parts(label)
        if index:
            self.names[name], self._entries[name] = Symbol("list"), (Name(index), meaning)
            return
        entries = [node.base for node in walk(meaning) if isinstance(node, Index)]
        whole = [self.names[used] for used in free_names(meaning) if Name(used) not in entries]
        self.names[name] = Symbol("matrix" if any(kind.indexed for kind in whole) else "number")
        self._meanings[Name(name)] = meaning

    def at_second_entry(self, indices: set[str]) -> "Glossary":
        """For a remark such as y[i] = 2*x[i], whose index runs over nothing."""
        glossary = self._with(dict.fromkeys(indices, Symbol()))
        glossary._meanings |= {Name(index): Number("2") for index in indices}
        return glossary

    def expecting(self, text: str) -> "Glossary":
        """With whatever the text may go on to name or to use as a running index."""
        own = {name for match in _OWN_NAME.findall(text) for name in match if name}
        own = {name for name in own - set(self.names) if name.lower() not in FUNCTIONS}
        return self._with(
            dict.fromkeys(own, Symbol("matrix" if self._has_matrices() else "number"))
        )

    def _with(self, names: Names) -> "Glossary":
        glossary = Glossary({**self.names, **names})
        glossary._meanings, glossary._entries = dict(self._meanings), self._entries
        return glossary

    def _has_matrices(self) -> bool:
        return any(symbol.kind == "matrix" for symbol in self.names.values())


def _bounded(tree: Node) -> Node:
    """Abbreviations, and a Var inside a Var, can make a short text stand for a huge tree."""
    level, count = [tree], 0
    for _ in range(MOST_LEVELS):
        if (count := count + len(level)) > MOST_NODES:
            break
        if not (level := [child for node in level for child in children(node)]):
            return tree
    raise Unreadable("this expression is too long to check.")


def _parts(label: str) -> tuple[str, str]:
    name, _, index = _SPELT.get(label, label).removeprefix("\\").partition("[")
    return name, index.removesuffix("]")
