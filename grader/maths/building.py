"""The parser's output to a tree, in which all the ways of writing one thing are one node."""

from typing import Any

import lark
from msgspec.structs import replace

from grader.maths.faults import Unreadable
from grader.maths.symbols import Names, Symbol, axes_of
from grader.maths.tree import (
    Apply,
    Binary,
    Binder,
    Call,
    Compare,
    Constant,
    Derivative,
    Group,
    Index,
    Logic,
    Name,
    Negate,
    Node,
    Number,
    children,
    free_names,
    is_condition,
    rebuild,
    walk,
)
from grader.maths.vocabulary import ARITY, COMPARISONS

HIGHEST_ORDER = 6
MOST_ARGUMENTS = 10
_ONE = Number("1")
_COMPREHENSION, _UNION = "for", "∪"  # Groups that last only until their parent is built.
_SUFFIXES = {"!": "factorial", "!!": "factorial2", "T": "transpose", "inv": "inv"}
_OPERATORS = {"pow": "^", "dot": "@", "Rational": "/"}


def _fault(reason: str, token: lark.Token) -> Unreadable:
    return Unreadable(reason, (token.start_pos or 0) + 1)


class Builder:
    """One method for each rule of the grammar."""

    def __init__(self, names: Names) -> None:
        self.names = names

    def finish(self, shape: lark.Tree, subject: Node | None) -> Node:
        tree = self._build(shape)
        return _membership(subject, tree) if subject and isinstance(tree, Group) else tree

    def _build(self, shape: Any) -> Any:
        if not isinstance(shape, lark.Tree):
            return shape
        built = getattr(self, shape.data)(*map(self._build, shape.children))
        return _side_by_side(built) if _runs_into_another_sign(shape) else built

    def number(self, digits: lark.Token) -> Node:
        if len(digits) > 200 or len(digits.lower().partition("e")[2].lstrip("+-")) > 5:
            raise _fault("this number is too long to work with.", digits)
        return Number(str(digits))

    def name(self, word: lark.Token) -> Node:
        return Name(str(word))

    def constant(self, word: lark.Token) -> Node:
        return Constant(str(word))

    def group(self, opener: lark.Token, *rest: Any) -> Group:
        return Group(opener + rest[-1], rest[::2])

    def bracketed(self, group: Group) -> Node:
        if rounding := {"⌊⌋": "floor", "⌈⌉": "ceiling"}.get(group.brackets):
            return Call(rounding, group.items) if len(group.items) == 1 else group
        return group.items[0] if len(group.items) == 1 else group

    def bars(self, bar: lark.Token, inside: Node, _: lark.Token) -> Node:
        return Call("Abs" if bar == "|" else "norm", (inside,))

    def second(self, _: lark.Token, operand: Node) -> Node:
        return operand

    def negate(self, _: lark.Token, operand: Node) -> Node:
        return Negate(operand)

    def binary(self, left: Node, operator: lark.Token, right: Node) -> Node:
        if operator != "·":
            return Binary(str(operator), left, right)
        lists = (isinstance(x, Name) and len(self._symbol(x.name).axes) == 1 for x in (left, right))
        return Binary("@" if all(lists) else "*", left, right)

    def beside(self, left: Node, right: Node) -> Node:
        return Binary("*", left, right)

    def suffix(self, operand: Node, sign: lark.Token) -> Node:
        if sign == "T" and not any(self._symbol(name).indexed for name in free_names(operand)):
            raise _fault("only a matrix has a transpose. A derivative is Derivative(f, x).", sign)
        return Call(_SUFFIXES[sign], (operand,))

    def choose(self, top: Node, _: lark.Token, bottom: Node) -> Node:
        return Call("binomial", (top, bottom))

    def fraction(self, sign: lark.Token, top: Node, bottom: Node) -> Node:
        if sign == "/":
            return Binary("/", top, bottom)
        return (
            Call("binomial", (top, bottom)) if sign == "binomial" else Call("root", (bottom, top))
        )

    def index(self, base: Node, sign: lark.Token, script: Node) -> Node:
        indices = script.items if isinstance(script, Group) else (script,)
        if isinstance(base, Index):
            indices, base = base.indices + indices, base.base
        if not isinstance(base, Name):
            return Index(base, _two_indices(script) if len(indices) == 1 else indices)
        symbol = self.names.get(base.name)
        if symbol and not symbol.indexed:
            raise _fault(f"{base.name} is a single number, so it takes no index.", sign)
        if symbol and len(indices) == 1 and symbol.has_two_indices:
            indices = _two_indices(script)
        return Index(base, indices)

    def apply(self, name: lark.Token, group: Group) -> Node:
        return Apply(str(name), group.items)

    def bare(self, function: lark.Token, operand: Node) -> Node:
        return self.call(function, Group("()", (operand,)))

    def based(self, function: lark.Token, sign: lark.Token, base: Node, operand: Node) -> Node:
        if function != "log":
            raise _fault(f"{function} takes no subscript.", sign)
        return Call("log", (operand, base))

    def raised(self, function: lark.Token, sign: lark.Token, power: Node, operand: Node) -> Node:
        if not isinstance(power, Number):
            raise _fault(f"write the power after the brackets, as in {function}(x)^n.", sign)
        return Binary("^", self.bare(function, operand), power)

    def call(self, function: lark.Token, group: Group) -> Node:
        name, items = str(function), group.items
        if len(items) > MOST_ARGUMENTS:
            raise _fault(f"{name} has more than {MOST_ARGUMENTS} arguments.", function)
        if name in ("Sum", "Product", "Integral"):
            return self._binder(function, *items)
        match name, items:
            case "Derivative", (body, _, *_):
                return self._derivatives(function, body, items[1:])
            case "mean", (body,):
                total = self._binder(function.update(value="Sum"), body)
                return Binary(
                    "/", total, Binder("Sum", _ONE, total.variable, total.lower, total.upper)
                )
            case "range", (stop,):
                return Group("[]", (Number("0"), _one_less(stop)))
            case "range", (start, stop):
                return Group("[]", (start, _one_less(stop)))
            case "Piecewise", _:
                if not all(isinstance(pair, Group) and len(pair.items) == 2 for pair in items):
                    raise _fault("write Piecewise((value, condition), (value, True)).", function)
                items = tuple(part for pair in items for part in children(pair))
                items = items[:-1] if items[-1] == Constant("True") else items
            case "rf" | "ff", (start, length):
                top = _one_less(Binary("+", start, length)) if name == "rf" else start
                return Binary("*", Call("factorial", (length,)), Call("binomial", (top, length)))
            case _, (left, right) if name in COMPARISONS:
                return Compare((COMPARISONS[name],), (left, right))
            case ("And" | "Or", _) | ("Not", (_,)):
                return Logic(name.lower(), items)
            case "square", (base,):
                return Binary("^", base, Number("2"))
            case "pow" | "dot" | "Rational", (left, right):
                return Binary(_OPERATORS[name], left, right)
        if len(items) not in ARITY.get(name, ()):
            count = f"{len(items)} argument{'s' * (len(items) > 1)}"
            raise _fault(f"{name} does not take {count}.", function)
        if name in ("E", "Var", "Cov") and all(s.kind != "random" for s in self.names.values()):
            raise _fault(f"{name} cannot be used, as this answer has no random variable.", function)
        return Call(name, items)

    def comprehension(
        self, body: Node, word: lark.Token, index: lark.Token, _: Any, span: Node
    ) -> Node:
        if not (isinstance(span, Group) and span.brackets == "[]" and len(span.items) == 2):
            raise _fault('"for" needs a range, as in "for k in range(1, n + 1)".', word)
        return Group(_COMPREHENSION, (body, Name(str(index)), *span.items))

    def conditional(self, value: Node, _: Any, condition: Node, __: Any, otherwise: Node) -> Node:
        return Call("Piecewise", (value, condition, otherwise))

    def span(self, index: Node, _: Any, lower: Node, __: Any, upper: Node) -> Node:
        return Group("()", (index, lower, upper))

    def _binder(self, sign: lark.Token, body: Node, *ranges: Node) -> Binder:
        """Sum(f, (k, 1, n), ...) with the innermost range first, and the looser forms of it."""
        kind = str(sign)
        match body, ranges:
            case Group("for", (term, *limits)), ():
                body, ranges = term, (Group("()", tuple(limits)),)
            case _, () if kind != "Integral":
                return self._over_everything(sign, body)
            case _, (Name(index),) if kind != "Integral":
                return Binder(kind, body, index, *self._range_of(index, body, sign))
            case _, (Name(), _, _):
                ranges = (Group("()", ranges),)
            case _, (Compare(("=",), (index, lower)), upper):
                ranges = (Group("()", (index, lower, upper)),)
        for given in ranges or (body,):
            match given:
                case Group(_, (Name(index), lower, upper)) if ranges:
                    body = binder = Binder(kind, body, index, lower, upper)
                case _:
                    raise _fault(f"give the range, as in {kind}(term, (k, 1, n)).", sign)
        return binder

    def _over_everything(self, sign: lark.Token, body: Node) -> Binder:
        """sum(x[i]) over its one loose index, or sum(x*y) over the entries of whole lists."""
        loose = free_names(body) - set(self.names)
        index = min(loose, default=next(k for k in ("k", "j", "k′") if k not in self.names))

        def entry(node: Node) -> Node:
            if isinstance(node, Name) and self._symbol(node.name).kind == "list":
                return Index(node, (Name(index),))
            whole = isinstance(node, Index) or (isinstance(node, Call) and node.function == "len")
            return node if whole else rebuild(node, entry)

        body = body if loose else entry(body)
        return Binder(str(sign), body, index, *self._range_of(index, body, sign))

    def _range_of(self, index: str, body: Node, sign: lark.Token) -> tuple[Node, Node]:
        """The range that the lists under this index have in common."""
        ranges = {
            axis
            for node in walk(body)
            if isinstance(node, Index)
            for used, axis in zip(node.indices, axes_of(node.base, self.names))
            if used == Name(index)
        }
        if len(ranges) != 1:
            raise _fault(f"give the range, as in {sign}(term, (k, 1, n)).", sign)
        return ranges.pop()

    def limits(self, *parts: Any) -> dict[str, Node]:
        return dict(zip(map(str, parts[::2]), parts[1::2]))

    def big(self, sign: lark.Token, *parts: Any) -> Node:
        limits, body = parts if len(parts) == 2 else ({}, parts[0])
        match limits.get("_"), limits.get("^"):
            case Compare(("=",), (Name() as index, lower)), Node() as upper:
                ranges: tuple[Node, ...] = (Group("()", (index, lower, upper)),)
            case Compare((">=",), (Name() as index, lower)), None:
                ranges = (Group("()", (index, lower, Constant("oo"))),)
            case Compare(("<=", "<="), (lower, Name() as index, upper)), None:
                ranges = (Group("()", (index, lower, upper)),)
            case Name() as index, Node() as upper:
                ranges = (Group("()", (index, self._range_of(index.name, body, sign)[0], upper)),)
            case Node() as below, None:
                ranges = (below,)
            case None, None:
                ranges = ()
            case _:
                raise _fault("write the limits as in \\sum_{k=1}^{n}.", sign)
        return self._binder(sign, body, *ranges)

    def integral(
        self, sign: lark.Token, limits: dict[str, Node], body: Node, variable: lark.Token
    ) -> Node:
        if len(limits) != 2:
            raise _fault("an integral needs both of its limits.", sign)
        return Binder("Integral", body, str(variable), limits["_"], limits["^"])

    def derivative(self, sign: lark.Token, body: Node) -> Node:
        variable, order = sign.split(" ", 1)
        return self._derivatives(sign, body, (Name(variable), Number(order)))

    def _derivatives(self, sign: lark.Token, body: Node, items: tuple[Node, ...]) -> Node:
        """Derivative(f, x), (f, x, 2), (f, (x, 2)) or (f, x, y)."""
        flat = [
            part for item in items for part in (item.items if isinstance(item, Group) else [item])
        ]
        orders = [str(order) for order in range(1, HIGHEST_ORDER + 1)]
        for before, item in zip([None, *flat], flat):
            match before, item, body:
                case _, Name(variable), _:
                    body = Derivative(body, variable, 1)
                case Name(), Number(order), Derivative(inner, variable, _) if order in orders:
                    body = Derivative(inner, variable, int(order))
                case _:
                    raise _fault(
                        f"write Derivative(f, x, 2), with an order up to {HIGHEST_ORDER}.",
                        sign,
                    )
        return body

    def compare(self, *parts: Any) -> Node:
        return Compare(tuple(map(str, parts[1::2])), parts[::2])

    def logic(self, left: Node, word: lark.Token, right: Node) -> Node:
        return Logic(str(word), (left, right))

    def deny(self, _: lark.Token, condition: Node) -> Node:
        return Logic("not", (condition,))

    def conditions(self, *parts: Any) -> Node:
        if not all(map(is_condition, parts[::2])):
            raise _fault(
                "a comma is not expected here. A decimal is written with a point.", parts[1]
            )
        return Logic("and", parts[::2])

    def union(self, left: Node, _: lark.Token, right: Node) -> Node:
        return Group(_UNION, (left, right))

    def within(self, member: Node, word: lark.Token, values: Node) -> Node:
        if any(map(is_condition, walk(member))):
            raise _fault("a comparison stands where a value should.", word)
        return _membership(member, values)

    def _symbol(self, name: str) -> Symbol:
        return self.names.get(name, Symbol())


def _runs_into_another_sign(shape: Any) -> bool:
    """Whether a \\sum or \\prod ends in a second one that no bracket or fraction ties to it."""
    if shape.data != "big":
        return False
    body = shape.children[-1]
    return body.data in ("binary", "beside") and body.children[-1].data == "big"


def _side_by_side(first: Binder) -> Node:
    """The second sign stands beside the first, unless it needs the first one's index."""
    index = first.variable
    match first.body:
        case Binary("*" | "/" as operator, left, second) if index not in free_names(second):
            again = any(isinstance(x, Binder) and x.variable == index for x in walk(second))
            if again or (first.kind == "Product" and index in free_names(left)):
                return Binary(operator, replace(first, body=left), second)
    return first


def _membership(member: Node, values: Node) -> Node:
    match values:
        case Group("∪", parts):
            return Logic("or", tuple(_membership(member, part) for part in parts))
        case Group("{}", items):
            return Logic("or", tuple(Compare(("=",), (member, item)) for item in items))
        case Group(brackets, (lower, upper)):
            signs = tuple("<=" if bracket in "[]" else "<" for bracket in brackets)
            return Compare(signs, (lower, member, upper))
    raise Unreadable("a range is written like (0, 1] or like 0 < x <= 1.")


def _two_indices(script: Node) -> tuple[Node, ...]:
    """The indices of A_{ij} or A_{12}."""
    match script:
        case Binary("*", Name() | Number() as row, Name() | Number() as column):
            return row, column
        case Number(digits) if len(digits) == 2 and digits.isdigit():
            return Number(digits[0]), Number(digits[1])
    return (script,)


def _one_less(stop: Node) -> Node:
    match stop:
        case Binary("+", last, Number("1")):
            return last
    return Binary("-", stop, _ONE)
