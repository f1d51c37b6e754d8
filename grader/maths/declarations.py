"""The language in which an author says what each name of a formula stands for."""

import re
from collections.abc import Mapping
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from grader.errors import CourseError
from grader.maths.faults import Unreadable
from grader.maths.parser import parse, parse_tokens
from grader.maths.symbols import Axes, Names, Symbol, axes_of
from grader.maths.tokens import tokenise
from grader.maths.tree import (
    Compare,
    Constant,
    Index,
    Logic,
    Name,
    Negate,
    Node,
    Number,
    free_names,
    is_condition,
    walk,
)

Point = dict[str, Any]
"""An int, a float, a list of them or a list of rows, for each name that is drawn."""

WEIGHTS = "(probabilities)"
"""In a point: the chance of each outcome. A random variable there is its value in each outcome."""


class Range(Struct, frozen=True):
    """The values that a number, or each entry of a list, may take."""

    lower: Node = Negate(Constant("oo"))
    upper: Node = Constant("oo")
    signs: tuple[str, ...] = ("<", "<")
    integer: bool = False
    options: tuple[Node, ...] = ()


class Declaration(Struct, frozen=True):
    name: str
    kind: str
    """number, array, defined, random, function, density, or a word of SQUARES or TABLES."""
    values: Range = Range()
    axes: Axes = ()
    total: Node | None = None
    """What counts add up to."""
    independent: bool = False
    definition: Node | None = None
    indices: tuple[str, ...] = ()
    """The i of a definition of px[i]."""
    where: Node | None = None
    hidden: bool = False
    """Students cannot use the name. So it is with a size that is named only in shapes."""

    @property
    def first(self) -> tuple[int, int]:
        starts = [0 if first == Number("0") else 1 for first, _ in self.axes] + [1, 1]
        return starts[0], starts[1]


SQUARES = {"spd", "symmetric", "orthogonal", "diagonal", "identity", "transition"}
TABLES = {"matrix": 2, "joint": 2, "column": 1, "simplex": 1, "counts": 1}
_RANGES = {
    "real": "(-oo, oo)",
    "positive": "(0, oo)",
    "negative": "(-oo, 0)",
    "nonnegative": "[0, oo)",
    "unit": "(0, 1)",
    "binary": "integer [0, 1]",
}
_NAME = re.compile(r"([A-Za-z][A-Za-z0-9_]*)(?:\[([A-Za-z, ]+)\])?")
_WORD = re.compile(r"[A-Za-z][A-Za-z0-9_]*")
_CROSS = re.compile(r"\s+x\s+|(?<=\d)x(?=\d)|\s*×\s*")


def declare(domain: Mapping[str, str]) -> tuple[dict[str, Declaration], dict[str, Symbol]]:
    """The declarations, each after those that it depends on, and the names for the reader."""
    texts = {}
    for written, text in domain.items():
        if not (
            isinstance(written, str)
            and isinstance(text, str)
            and (match := _NAME.fullmatch(written))
        ):
            raise CourseError(
                f"a domain maps names to strings, and {written!r}: {text!r} is not that"
            )
        texts[match[1]] = text.strip(), tuple(_WORD.findall(match[2] or ""))

    declared: dict[str, Declaration] = {}
    names: dict[str, Symbol] = {}
    for name in _in_order(texts):
        text, indices = texts[name]
        try:
            declaration = _Reader(name, names, declared).read(text, indices)
        except Unreadable as fault:
            raise CourseError(f'in the domain, {name} is "{text}": {fault.reason}') from None
        declared[name], names[name] = declaration, _symbol(declaration, declared, names)
    return declared, {name: names[name] for name in texts if not declared[name].hidden}


def _in_order(texts: dict[str, tuple[str, tuple[str, ...]]]) -> list[str]:
    needs = {}
    for name, (text, indices) in texts.items():
        words = set(_WORD.findall(_CROSS.sub(" ", text)))
        running = {*indices, *re.findall(r",\s*\((\w+),", text)}
        needs[name] = [other for other in texts if other in words - running - {name}]
    if not any(needs.values()):
        return list(needs)
    try:
        return list(TopologicalSorter(needs).static_order())
    except CycleError as cycle:
        raise CourseError(
            f"in the domain, {' and '.join(cycle.args[1][1:])} depend on each other"
        ) from None


def _symbol(declaration: Declaration, declared: dict[str, Declaration], names: Names) -> Symbol:
    kind, axes = declaration.kind, declaration.axes
    if declaration.indices:
        return Symbol("list" if len(declaration.indices) == 1 else "table", axes)
    if definition := declaration.definition:
        entries = [node.base for node in walk(definition) if isinstance(node, Index)]
        whole = [names[n] for n in free_names(definition) if Name(n) not in entries]
        indexed = any(symbol.indexed for symbol in whole)
        return Symbol("matrix", axes_of(definition, names)) if indexed else Symbol()
    if kind in ("array", "simplex", "counts", "joint", "transition"):
        return Symbol("list" if len(axes) == 1 else "table", axes)
    return Symbol("matrix", axes) if axes else Symbol("function" if kind == "density" else kind)


@lru_cache(maxsize=256)
def _read_range(text: str, symbols: tuple[tuple[str, Symbol], ...]) -> Range:
    names = dict(symbols)
    match parse_tokens(tokenise(text, names), names, subject=Number("0")):
        case Compare(signs, (lower, _, upper)):
            return Range(lower, upper, signs)
        case Logic(_, parts):
            return Range(options=tuple(p.sides[1] for p in parts if isinstance(p, Compare)))
        case option:
            return Range(options=(option,))


class _Reader:
    """Reads the declaration of one name."""

    def __init__(self, name: str, names: Names, declared: dict[str, Declaration]) -> None:
        self.name = name
        self.names = names
        self.declared = declared

    def read(self, text: str, indices: tuple[str, ...]) -> Declaration:
        if text.startswith("hidden "):
            return replace(self.read(text.removeprefix("hidden ").strip(), indices), hidden=True)
        if text.startswith("="):
            return self._definition(text[1:], indices)
        if indices:
            raise Unreadable('a name with indices needs a definition, which starts with "=".')
        text, _, condition = text.partition(" where ")
        declaration = self._drawn(text.strip())
        if not condition:
            return declaration
        where = parse(
            condition, {**self.names, self.name: _symbol(declaration, self.declared, self.names)}
        )
        if not is_condition(where):
            raise Unreadable('"where" needs a condition, such as a + b < 1.')
        return replace(declaration, where=where)

    def _definition(self, text: str, indices: tuple[str, ...]) -> Declaration:
        tree = parse(text, {**self.names, **dict.fromkeys(indices, Symbol())})
        ranges = {
            used: axis
            for node in walk(tree)
            if isinstance(node, Index)
            for used, axis in zip(node.indices, axes_of(node.base, self.names))
        }
        axes = tuple(ranges[Name(index)] for index in indices if Name(index) in ranges)
        known = axes if len(axes) == len(indices) else ()
        return Declaration(self.name, "defined", axes=known, definition=tree, indices=indices)

    def _drawn(self, text: str) -> Declaration:
        word, _, rest = text.partition(" ")
        if text in ("function", "density"):
            return Declaration(self.name, text)
        if match := re.fullmatch(r"(independent )?(?:(\w+) )?random", text):
            values, _ = self._range(match[2] or "real")
            return Declaration(self.name, "random", values, independent=bool(match[1]))
        if word in SQUARES:
            return Declaration(self.name, word, axes=self._axes(rest, 1) * 2)
        if match := re.fullmatch(r"(positive )?counts (.*)", text):
            length, _, total = match[2].partition(" summing to ")
            if not total:
                raise Unreadable('counts are declared like "counts D summing to n".')
            values = Range(Number("1" if match[1] else "0"), integer=True, signs=("<=", "<"))
            return Declaration(
                self.name, "counts", values, self._axes(length, 1), parse(total, self.names)
            )
        if word in TABLES:
            return Declaration(self.name, word, axes=self._axes(rest, TABLES[word]))
        values, shape = self._range(text)
        if not shape:
            return Declaration(self.name, "number", values)
        return Declaration(self.name, "array", values, self._axes(shape, 1, 2))

    def _range(self, text: str) -> tuple[Range, str]:
        """The range with which the text starts, and the rest of the text."""
        word, _, rest = text.partition(" ")
        if word in _RANGES:
            text = f"{_RANGES[word]} {rest}"
        if integer := text.split()[:1] == ["integer"]:
            text = text.removeprefix("integer").strip()
            text = text if text.startswith(("(", "[")) else f"(-oo, oo) {text}"
        depth = 0
        for end, character in enumerate(text, 1):
            depth += (character in "([{") - (character in ")]}")
            if depth == 0 and end > 1 and text[0] in "([{":
                break
        else:
            raise Unreadable(
                'this is no kind of value. Try "real", "(0, 1)", "integer [1, oo)" or "real n".'
            )
        used = tuple(item for item in self.names.items() if item[0] in text[:end])
        values = _read_range(text[:end], used)
        return replace(values, integer=integer), text[end:].strip()

    def _axes(self, text: str, *counts: int) -> Axes:
        sizes = _CROSS.split(text.strip())
        if len(sizes) not in counts or not all(sizes):
            raise Unreadable(f'it needs a size such as "{"m x n" if counts == (2,) else "n"}".')
        return tuple(map(self._axis, sizes))

    def _axis(self, text: str) -> tuple[Node, Node]:
        first, _, last = text.rpartition("..")
        if first.strip() not in ("", "0", "1"):
            raise Unreadable("an index starts at 0 or at 1.")
        if _WORD.fullmatch(last) and last not in self.names and last != self.name:
            values = Range(Number("2"), Number("4"), ("<=", "<="), integer=True)
            self.declared.setdefault(last, Declaration(last, "number", values, hidden=True))
            return Number(first.strip() or "1"), Name(last)
        plain = last.isdecimal() and last.isascii()
        return Number(first.strip() or "1"), Number(last) if plain else parse(last, self.names)
