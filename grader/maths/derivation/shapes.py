"""The parts of a line, and changes to how it is written. Nothing here evaluates anything."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache, reduce

from grader.maths.declarations import Declaration
from grader.maths.tree import (
    Apply,
    Binary,
    Binder,
    Call,
    Constant,
    Index,
    Name,
    Negate,
    Node,
    Number,
    children,
    free_names,
    is_endless,
    rebuild,
    walk,
)

_SPECIAL = ("Beta", "Gamma", "factorial", "binomial")
ONE: Node = Number("1")
Factor = tuple[Node, int]
"""With 1 if it multiplies and -1 if it divides."""


def factors(node: Node, side: int = 1) -> Iterator[Factor]:
    match node:
        case Binary("*" | "/" as operator, left, right):
            yield from factors(left, side)
            yield from factors(right, side if operator == "*" else -side)
        case Negate(operand) if operand != ONE:
            yield Negate(ONE), side
            yield from factors(operand, side)
        case _:
            yield node, side


def terms(node: Node) -> Iterator[Node]:
    """Without their signs."""
    if isinstance(node, Binary) and node.operator in "+-":
        yield from terms(node.left)
        yield from terms(node.right)
    else:
        yield node


def product(parts: list[Factor]) -> Node:
    def extended(whole: Node, factor: Factor) -> Node:
        part, side = factor
        return part if whole == ONE and side > 0 else Binary("*" if side > 0 else "/", whole, part)

    return reduce(extended, parts, ONE)


def is_operator(node: Node) -> bool:
    return isinstance(node, Binder) or (isinstance(node, Call) and node.function == "E")


def has_operator(node: Node) -> bool:
    return any(map(is_operator, walk(node)))


def is_hard(node: Node) -> bool:
    """Whether this is an operator or a special function, which algebra alone cannot remove."""
    return is_operator(node) or (isinstance(node, Call) and node.function in _SPECIAL)


def outer_parts(node: Node) -> list[Node]:
    """The node and its parts, down to the hard ones."""
    inner = () if is_hard(node) else children(node)
    return [node, *(part for child in inner for part in outer_parts(child))]


def hard_parts(node: Node) -> set[Node]:
    return set(filter(is_hard, outer_parts(node)))


def substituted(node: Node, changes: Mapping[Node, Node]) -> Node:
    """The node with each of some subtrees replaced. A running index hides a name of its own."""
    if node in changes:
        return changes[node]
    if isinstance(node, Binder) and Name(node.variable) in changes:
        changes = {old: new for old, new in changes.items() if old != Name(node.variable)}
    return rebuild(node, lambda child: substituted(child, changes))


@lru_cache(maxsize=4096)
def unfolded(node: Node, shortcut: bool) -> Node:
    """Var and Cov in terms of E: about the means, or by the shortcut E(X Y) - E(X) E(Y)."""
    node = rebuild(node, lambda child: unfolded(child, shortcut))
    if not (isinstance(node, Call) and node.function in ("Var", "Cov")):
        return node
    x, y = node.arguments[0], node.arguments[-1]
    if shortcut:
        return Binary("-", _mean(Binary("*", x, y)), Binary("*", _mean(x), _mean(y)))
    return _mean(Binary("*", Binary("-", x, _mean(x)), Binary("-", y, _mean(y))))


@lru_cache(maxsize=4096)
def plain(node: Node, shortcut: bool) -> Node:
    """The line as its steps are judged, so that mere notation makes no difference."""
    return _plainly_indexed(unfolded(node, shortcut))


def _plainly_indexed(node: Node) -> Node:
    """Sum(x[n-i], (i, 1, n-1)) and the like with the index moved, so that one list has it bare."""
    node = rebuild(node, _plainly_indexed)
    if not isinstance(node, Binder) or node.kind == "Integral" or is_endless(node):
        return node
    index = Name(node.variable)
    entries = [x for x in walk(node.body) if isinstance(x, Index) and index in walk(x)]
    lead = min(entries, key=lambda x: (repr(x.base), len(repr(x))), default=None)
    place = next((x for x in lead.indices if index in walk(x)), index) if lead else index
    way = _slope(place, index)
    if place == index or way not in (1, -1):
        return node
    offset = substituted(place, {index: Number("0")})
    old = Binary("-", index, offset) if way == 1 else Binary("-", offset, index)
    ends = [substituted(place, {index: end}) for end in (node.lower, node.upper)][::way]
    body = substituted(node.body, {place: index, index: old})
    return Binder(node.kind, body, node.variable, *ends)


def _slope(node: Node, index: Name) -> int | None:
    """Of a sum of terms that are each the index or free of it."""
    match node:
        case Binary("+" | "-" as sign, left, right):
            x, y = _slope(left, index), _slope(right, index)
            return None if x is None or y is None else x + (y if sign == "+" else -y)
    return 1 if node == index else None if index in walk(node) else 0


def random_names(node: Node, variables: Mapping[str, frozenset[str]]) -> frozenset[str]:
    """The random variables that the value depends on. `variables` has those of each name."""

    def outside(part: Node) -> Node:
        return ONE if isinstance(part, Call) and part.function == "E" else rebuild(part, outside)

    return frozenset().union(*(variables.get(name, ()) for name in free_names(outside(node))))


def split(node: Node, variables: Mapping[str, frozenset[str]]) -> Node:
    """Each E, Sum and Integral taken over the terms as typed, with constant factors outside."""
    node = rebuild(node, lambda child: split(child, variables))
    match node:
        case Call("E", (operand,)):
            return _spread(operand, lambda part: bool(random_names(part, variables)), _mean, ONE)
        case Binder("Sum" | "Integral" as kind, body, index, lower, upper):

            def over(part: Node) -> Node:
                return Binder(kind, part, index, lower, upper)

            count = over(ONE) if is_endless(node) else Binary("+", Binary("-", upper, lower), ONE)
            return _spread(body, lambda part: index in free_names(part), over, count)
    return node


def _spread(
    body: Node, varies: Callable[[Node], bool], operator: Callable[[Node], Node], of_one: Node
) -> Node:
    if isinstance(body, Binary) and body.operator in "+-":
        return rebuild(body, lambda term: _spread(term, varies, operator, of_one))
    inside = [factor for factor in factors(body) if varies(factor[0])]
    outside = [factor for factor in factors(body) if factor not in inside]
    match inside:
        case []:
            rest = of_one
        case [(Binary("+" | "-") as terms, 1)]:
            rest = _spread(terms, varies, operator, of_one)
        case _:
            rest = operator(product(inside))
    return product([*outside, (rest, 1)])


def factorised(node: Node, variables: Mapping[str, frozenset[str]], free: frozenset[str]) -> Node:
    """E(g(X) h(Y)) as E(g(X)) E(h(Y)), where X is one of the independent variables, `free`."""
    node = rebuild(node, lambda child: factorised(child, variables, free))
    if not (isinstance(node, Call) and node.function == "E"):
        return node
    parts = {factor: random_names(factor[0], variables) for factor in factors(node.arguments[0])}
    for name in sorted(free):
        own = [factor for factor in factors(node.arguments[0]) if parts[factor] == {name}]
        rest = [factor for factor in factors(node.arguments[0]) if factor not in own]
        others = frozenset().union(*(parts[factor] for factor in rest))
        if own and others and name not in others:
            return Binary(
                "*", _mean(product(own)), factorised(_mean(product(rest)), variables, free)
            )
    return node


def uncancelled(node: Node, in_exponent: bool = False) -> Node:
    """Every minus as a plus, so that two lines agree only if both still show what cancels."""
    match node:
        case Binary("^", base, exponent) if not in_exponent:
            return Binary("^", uncancelled(base), uncancelled(exponent, True))
        case Call("exp" | "log" | "E" as function, _):
            return rebuild(node, lambda child: uncancelled(child, function == "exp"))
        case Binder(kind, body, index, lower, upper):
            return Binder(kind, uncancelled(body, in_exponent), index, lower, upper)
        case Index() | Call("Gamma" | "factorial" | "Beta" | "binomial" | "Abs", _) | Constant():
            return node
        case Binary("-", left, right) if not in_exponent:
            return Binary("+", uncancelled(left), uncancelled(right))
        case Negate(operand) if not in_exponent:
            return uncancelled(operand)
    return rebuild(node, lambda child: uncancelled(child, in_exponent))


def _mean(operand: Node) -> Node:
    return Call("E", (operand,))


def is_of_powers(node: Binder) -> bool:
    """Whether this is a sum whose index stands only in powers, factorials and binomials."""
    varying = [part for part, _ in factors(node.body) if node.variable in free_names(part)]
    return node.kind == "Sum" and all(
        isinstance(part, Call) or (isinstance(part, Binary) and part.operator == "^")
        for part in varying
    )


def is_whole_density(node: Binder, declared: Mapping[str, Declaration]) -> bool:
    """Whether this integrates a declared density over the whole line."""
    match node:
        case Binder(
            _, Apply(name, (Name(node.variable),)), _, Negate(Constant("oo")), Constant("oo")
        ):
            return declared[name].kind == "density"
    return False
