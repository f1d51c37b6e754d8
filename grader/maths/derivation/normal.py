"""A form that lines share when they differ only by order, by brackets and by what plainly cancels.

It is used on lines that are already known to be equal, to see whether one says anything new. So it
may ignore the order of matrices.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from fractions import Fraction
from functools import lru_cache

from grader.maths.derivation.shapes import is_hard, substituted
from grader.maths.tree import (
    Binary,
    Binder,
    Call,
    Constant,
    Name,
    Negate,
    Node,
    Number,
    children,
    rebuild,
    walk,
)

Term = frozenset[tuple[Hashable, Fraction]]
"""Each factor with its power. A factor is a leaf, a Form in brackets, or a tuple for the rest."""
Form = frozenset[tuple[Term, Fraction]]
"""Each term with its coefficient."""
Swap = tuple[Form, Form] | None

_MOST_TERMS, _HIGHEST_POWER = 200, 8
_BINDERS = ("Sum", "Product", "Integral", "Limit")
_UNIT: Term = frozenset()


@lru_cache(maxsize=8192)
def form(node: Node, expand: bool = False, swap: Swap = None) -> Form:
    """`expand` multiplies out brackets. A part with the first form of `swap` takes the other."""
    found = _form(node, expand, swap)
    return swap[1] if swap and found == swap[0] else found


def difference(x: Form, y: Form, times: Fraction = Fraction(1)) -> Form:
    return _collected([*x, *((term, -times * count) for term, count in y)])


def survives(part: Node, whole: Form) -> bool:
    """Whether a sum, an expectation or a special function is in a form, and has not cancelled."""
    return not _factors(whole).isdisjoint(factor for term, _ in form(part) for factor, _ in term)


def _factors(whole: Form) -> set[Hashable]:
    """Those in brackets too, and those inside any function but a hard one."""
    found = {factor for term, _ in whole for factor, _ in term}
    for factor in list(found):
        head, *_ = inner = factor if isinstance(factor, tuple) else (factor,)
        if head not in _BINDERS and not (isinstance(head, Node) and is_hard(head)):
            found.update(*(_factors(part) for part in inner if isinstance(part, frozenset)))
    return found


def _form(node: Node, expand: bool, swap: Swap) -> Form:
    def of(part: Node) -> Form:
        return form(part, expand, swap)

    match node:
        case Number(text) if len(text) < 20 and "e" not in text.lower():
            return _constant(Fraction(text))
        case Constant("I"):
            return _constant(Fraction(1))
        case Negate(operand):
            return difference(frozenset(), of(operand))
        case Binary("+" | "-" as sign, left, right):
            return difference(of(left), of(right), Fraction(1 if sign == "-" else -1))
        case Binary("*" | "@", left, right):
            return _product(of(left), of(right), expand)
        case Binary("/", left, right):
            return _product(of(left), _power(of(right), Fraction(-1), expand), expand)
        case Binary("^", base, exponent) if (power := number(of(exponent))) is not None:
            return _power(of(base), power, expand)
        case Binary("^", Constant("e"), exponent):
            return of(Call("exp", (exponent,)))
        case Call("inv" | "sqrt" as function, (operand,)):
            return _power(
                of(operand), Fraction(-1) if function == "inv" else Fraction(1, 2), expand
            )
        case Call("exp", (Call("log", (operand,)),)) | Call("log", (Call("exp", (operand,)),)):
            return of(operand)
        case Call("Beta", arguments):
            return _factor((Call("Beta", ()), *sorted(map(of, arguments), key=hash)))
        case Binder(kind, body, index, lower, upper):
            depth = sum(isinstance(part, Binder) for part in walk(body))
            body = substituted(body, {Name(index): Name(f"index {depth}")})
            return _factor((kind, form(body, False, swap), of(lower), of(upper)))
    if parts := tuple(form(child, False, swap) for child in children(node)):
        return _factor((rebuild(node, lambda _: Name("")), *parts))
    return _factor(node)


def _collected(items: Iterable[tuple[Hashable, Fraction]]) -> frozenset:
    totals: dict[Hashable, Fraction] = defaultdict(Fraction)
    for key, count in items:
        totals[key] += count
    return frozenset(item for item in totals.items() if item[1])


def _constant(value: Fraction) -> Form:
    return _collected([(_UNIT, value)])


def number(x: Form) -> Fraction | None:
    return None if any(term for term, _ in x) else sum((count for _, count in x), Fraction())


def _factor(factor: Hashable) -> Form:
    return frozenset({(frozenset({(factor, Fraction(1))}), Fraction(1))})


def _single(x: Form) -> tuple[Term, Fraction]:
    """As one term. Of (a - b) and (b - a), the same one always stands in the brackets."""
    if len(x) == 1:
        return next(iter(x))
    lead = min(x, key=lambda item: hash(item[0]))[1]
    inside = frozenset((term, count / lead) for term, count in x)
    return frozenset({(inside, Fraction(1))}), lead


def _whole(term: Term, count: Fraction) -> Form:
    """The form of one term, whose brackets are dropped if nothing else is left of it."""
    if len(term) == 1:
        [(factor, power)] = term
        if isinstance(factor, frozenset) and power == 1:
            return difference(frozenset(), factor, -count)
    return frozenset({(term, count)})


def _product(x: Form, y: Form, expand: bool) -> Form:
    if not x or not y or (expand and len(x) * len(y) <= _MOST_TERMS):
        return _collected((_collected([*s, *t]), m * n) for s, m in x for t, n in y)
    (s, m), (t, n) = _single(x), _single(y)
    return _whole(_collected([*s, *t]), m * n)


def _power(x: Form, power: Fraction, expand: bool) -> Form:
    if expand and len(x) > 1 and power == 2:
        return _product(x, x, expand)
    if not x:
        return x
    term, count = _single(x)
    small = abs(power) <= _HIGHEST_POWER and max(abs(count.numerator), count.denominator) < 10**9
    if count == 1 or (power.denominator == 1 and small):
        scale = count if count == 1 else count ** int(power)
        return _whole(_collected((factor, n * power) for factor, n in term), scale)
    return _factor(("power", x, power))
