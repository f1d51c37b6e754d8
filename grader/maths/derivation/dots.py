"""Sums and products that are written with dots, where the pattern leaves no doubt."""

from itertools import pairwise, product

from grader.maths.derivation.limits import INFINITY
from grader.maths.derivation.normal import form, number
from grader.maths.derivation.shapes import ONE, substituted
from grader.maths.faults import Unreadable
from grader.maths.tree import (
    Binary,
    Binder,
    Index,
    Name,
    Negate,
    Node,
    Number,
    children,
    rebuild,
    walk,
)

DOTS = Name("ellipsis")
"""What the parser is given in place of the dots."""
_INDEX, _ZERO = Name("k′"), Number("0")
_WIDEST_TERM = 3

Operands = list[tuple[str, Node]]
"""Each with the operator before it."""


def filled_in(tree: Node) -> Node:
    """With a Sum or a Product in place of each run of terms that holds dots."""
    if DOTS in walk(tree := _filled(tree)):
        raise Unreadable("the pattern that the dots stand for is not plain.")
    return tree


def _filled(node: Node) -> Node:
    if not isinstance(node, Binary) or node.operator not in "+-*/" or DOTS not in walk(node):
        return rebuild(node, _filled)
    adds = node.operator in "+-"
    parts = [(sign, _filled(part)) for sign, part in _operands(node, "+-" if adds else "*/")]
    if adds:
        parts = _with_series(parts)
    for place in reversed(range(1, len(parts) - 1)):
        if place < len(parts) - 1 and parts[place][1] == DOTS:
            parts = _bridged(parts, place, "Sum" if adds else "Product")
    return _joined(parts)


def _operands(node: Node, operators: str) -> Operands:
    if isinstance(node, Binary) and node.operator in operators:
        return [*_operands(node.left, operators), (node.operator, node.right)]
    return [(operators[0], node)]


def _joined(parts: Operands) -> Node:
    (sign, whole), *rest = parts
    whole = Negate(whole) if sign == "-" else whole
    for sign, part in rest:
        whole = Binary(sign, whole, part)
    return whole


def _with_series(parts: Operands) -> Operands:
    """Dots at either end continue a geometric series, of which three terms must be shown."""
    terms = [Negate(part) if sign == "-" else part for sign, part in parts]
    first, last = 0, len(parts)
    before: Operands = []
    after: Operands = []
    if parts[-1][1] == DOTS and (count := _geometric(terms[-2::-1])):
        last -= count + 1
        after = [("+", _series(terms[last], terms[last + 1]))]
    if parts[0][1] == DOTS and (count := _geometric(terms[1:])):
        first = min(count + 1, last)
        if first < 3:
            return parts
        before = [("+", _series(terms[first - 1], terms[first - 2]))]
    return before + parts[first:last] + after


def _geometric(terms: list[Node]) -> int:
    """How many of the leading terms have one ratio, if three or more do."""
    ratios = [form(Binary("/", x, y)) for x, y in pairwise(terms)]
    count = next((n for n, ratio in enumerate(ratios) if ratio != ratios[0]), len(ratios))
    return count + 1 if count > 1 else 0


def _series(first: Node, second: Node) -> Node:
    """Written as a person would, since what a step shows depends on that."""
    quotient = Binary("/", second, first)
    ratio = next((x for x in walk(second) if form(x) == form(quotient)), quotient)
    power = Binary("^", ratio, _INDEX)
    if form(first) == form(ratio):
        return Binder("Sum", power, _INDEX.name, ONE, INFINITY)
    body = power if form(first) == form(ONE) else Binary("*", first, power)
    return Binder("Sum", body, _INDEX.name, _ZERO, INFINITY)


def _bridged(parts: Operands, place: int, kind: str) -> Operands:
    """The terms on both sides of the dots must be alike but for indices or exponents."""
    sign = parts[place][0]

    def term(start: int, width: int) -> Node:
        """A term may be several operands, as a[1]/b[1] is."""
        whole = 0 <= start <= len(parts) - width and parts[start][0] == sign and sign in "+*"
        return _joined(parts[start : start + width]) if whole else DOTS

    for left, right in product(range(1, _WIDEST_TERM + 1), repeat=2):
        if pattern := _pattern(term(place - left, left), term(place + 1, right)):
            break
    else:
        return parts
    body, first, last = pattern
    way = -1 if number(form(first)) is None and number(form(last)) is not None else 1
    start = place - left
    while earlier := _pattern(term(start - left, left), term(start, left)):
        if number(form(Binary("-", earlier[2], earlier[1]))) != way:
            return parts  # As in x[1] + x[3] + ..., which does not go by ones.
        start, first = start - left, _moved(first, -way)
    whole = Binder(kind, body, _INDEX.name, *[first, last][::way])
    return [*parts[:start], (sign, whole), *parts[place + 1 + right :]]


def _moved(index: Node, by: int) -> Node:
    if isinstance(index, Number) and index.text.isdigit() and int(index.text) + by >= 0:
        return Number(str(int(index.text) + by))
    return Binary("+" if by > 0 else "-", index, ONE)


def _pattern(first: Node, last: Node) -> tuple[Node, Node, Node] | None:
    """The general term, and the values of its index at which it is `first` and `last`."""
    spans: list[tuple[Node, Node]] = []

    def counter(low: Node, high: Node) -> Node:
        if form(low) == form(high):
            return low
        spans.append((low, high))
        return _INDEX if len(spans) == 1 else Binary("+", _INDEX, Binary("-", low, spans[0][0]))

    def general(x: Node, y: Node) -> Node:
        match x, y:
            case Index(base, lows), Index(other, highs) if base == other:
                return Index(base, tuple(map(counter, lows, highs)))
            case Binary("^", base, low), Binary("^", other, high) if base == other:
                return Binary("^", base, counter(low, high))
            case _, Binary("^", base, high) if x == base:
                return Binary("^", base, counter(ONE, high))
        others = iter(children(y))
        return rebuild(x, lambda child: general(child, next(others, child)))

    body = general(first, last)
    if not spans or not {_INDEX, DOTS}.isdisjoint((*walk(first), *walk(last))):
        return None
    ends = (substituted(body, {_INDEX: end}) for end in spans[0])
    return (body, *spans[0]) if list(map(form, ends)) == [form(first), form(last)] else None
