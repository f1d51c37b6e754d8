"""Limits as an index grows without bound. Each is a Binder of the kind "Limit", from oo to oo."""

import re

from grader.maths.lexemes import MOST_CHARACTERS
from grader.maths.tree import Binary, Binder, Constant, Name, Negate, Node, free_names, rebuild

INFINITY = Constant("oo")
WORD = re.compile(r"(?<![A-Za-z])[Ll]im(?:it)?(?![A-Za-z])")

_ENDLESS = r"\+?\s*(?:oo|∞|\\infty|(?:\w+\.)?(?:oo|[Ii]nf(?:inity|ty)?))"
_TO = r"(?:-+>|→|\\to|\\rightarrow|\sto\s)"
_LIM = rf"(?:\\|\b(?:sp|sympy)\.)?{WORD.pattern}"
_SIGN = re.compile(
    rf"{_LIM}(?:\\limits)?_?\s*(?P<open>[({{])?\s*(?P<index>[A-Za-z]+)\s*{_TO}\s*{_ENDLESS}"
    r"(?(open)\s*[)}])"
)
_CALL = re.compile(rf"{_LIM}\s*(?=\()")
_RANGE = re.compile(
    rf",\s*(?P<open>\()?\s*(?P<index>[A-Za-z]+)\s*(?:,|=|{_TO})\s*{_ENDLESS}(?(open)\s*\))\s*\)$"
)


def disguised(text: str) -> str:
    """Each limit as a product from oo to oo, which the parser of formulas can read."""
    if len(text) > MOST_CHARACTERS or not WORD.search(text):
        return text
    text = _SIGN.sub(r" \\prod_{\g<index>=oo}^{oo} ", " ".join(text.split()))
    for call in reversed(list(_CALL.finditer(text))):
        end = _closed_at(text, call.end())
        inside, count = _RANGE.subn(r", (\g<index>, oo, oo))", text[call.end() : end])
        if count:
            text = f"{text[: call.start()]} Product{inside}{text[end:]}"
    return text


def _closed_at(text: str, opener: int) -> int:
    depth = 0
    for place, character in enumerate(text[opener:], opener + 1):
        depth += (character == "(") - (character == ")")
        if not depth:
            return place
    return len(text)


def revealed(node: Node) -> Node:
    """The tree of a `disguised` text, with its limits."""
    match node := rebuild(node, revealed):
        case Binder("Product", body, index, Constant("oo"), Constant("oo")):
            return Binder("Limit", body, index, INFINITY, INFINITY)
    return node


def is_limit(node: Node) -> bool:
    return isinstance(node, Binder) and node.kind == "Limit"


def as_series(node: Node) -> Node:
    """Each limit of partial sums as the series that it defines."""
    match node := rebuild(node, as_series):
        case Binder("Limit", body, index):
            if index not in free_names(endless := _unbounded(body, index)):
                return endless
    return node


def _unbounded(node: Node, index: str) -> Node:
    def limit(end: Node) -> Node:
        match end:
            case Name(name) if name == index:
                return INFINITY
            case Binary("+" | "-", left, right) if index not in free_names(right):
                return limit(left) if index in free_names(left) else end
            case Negate(Name(name)) if name == index:
                return Negate(INFINITY)
        return end

    node = rebuild(node, lambda child: _unbounded(child, index))
    if isinstance(node, Binder) and node.variable != index:
        return Binder(node.kind, node.body, node.variable, limit(node.lower), limit(node.upper))
    return node
