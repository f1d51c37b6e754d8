"""Signs of real work, and of its absence, that lie in how a line is written."""

from collections.abc import Iterator

from grader.maths.arithmetic import size
from grader.maths.derivation.normal import Form, difference, form
from grader.maths.derivation.setting import Values
from grader.maths.derivation.shapes import (
    ONE,
    Factor,
    factors,
    has_operator,
    is_operator,
    substituted,
)
from grader.maths.derivation.standard import close
from grader.maths.faults import NoValue
from grader.maths.matrices import Matrix
from grader.maths.tree import (
    Binary,
    Binder,
    Call,
    Constant,
    Index,
    Name,
    Node,
    Number,
    children,
    free_names,
    is_endless,
    walk,
)

Pair = tuple[Node, Node]

_SPECIAL = ("Beta", "Gamma", "factorial", "binomial")
_IDENTITY = Constant("I")
_FAR = 10**6
_LARGEST_BITS = 30


def is_padding(line: Node, claim: Pair) -> bool:
    """Whether a line is only the start or the end again, dressed up, or a blend of the two."""
    if not free_names(line):
        return True
    old = {form(part) for side in claim for part in _hard_parts(side)}
    if len({form(part) for part in _hard_parts(line)} - old) > 1:
        return False  # Several new functions, though they cancel, come from some idea.
    start, end = map(form, claim)
    plain = form(line, same={start: end})
    if plain == end and _keeps_a_factor(line, claim):
        return False
    if plain == end or form(line) in (form(side, expand=True) for side in claim):
        return True
    gap, excess = (difference(form(x, True), form(claim[1], True)) for x in (claim[0], line))
    term, count = next(iter(gap), (frozenset(), 1))
    share = dict(excess).get(term, 0) / count
    return share not in (0, 1) and not difference(excess, gap, share)  # type: ignore[arg-type]


def _keeps_a_factor(line: Node, claim: Pair) -> bool:
    """As theta*(1/theta) does: it may be the start with one factor worked out."""
    start, end = claim
    outer = [factor for factor, _ in factors(start)]
    present = {form(part) for part in _closed_parts(line)}
    if all(form(factor) in present for factor in outer):
        return False
    if form(end) in {form(part) for part in _closed_parts(line)[1:]} and not _hard_parts(start):
        return False
    inner = [part for f in outer if isinstance(f, Binder) for part, _ in factors(f.body)]
    kept = {form(factor) for factor in outer + inner if free_names(factor)}
    kept -= {form(factor) for factor, _ in factors(end)}
    return any(form(factor) in kept for factor, _ in factors(line))


def shows_series(values: Values, old: Node, new: Node, claim: Pair) -> bool:
    """Whether a series has become a fraction with "1 - ratio" below, which then does not cancel."""
    names = set(values.setting.names)
    summed = [
        node
        for node in set(walk(old)) - set(walk(new))
        if isinstance(node, Binder) and node.kind == "Sum" and is_endless(node)
    ]
    ratios = [values.real(_far_ratio(node)) for node in summed if free_names(node) <= names]
    marks: dict[Node, Node] = {}
    for node in walk(new) if ratios else ():
        match node:
            case Binary("-", Number("1"), r) if free_names(r) <= names:
                if any(_is_near(values.real(r), ratio) for ratio in ratios):
                    marks[node] = Name("1 - ratio")
    if not marks or any(map(is_endless, walk(new))):
        return False
    marked = substituted(new, marks)
    below = [
        factor.left if isinstance(factor, Binary) and factor.operator == "^" else factor
        for factor, side in _factors_within(marked)
        if side < 0
    ]
    return (
        Name("1 - ratio") in below
        and _beside(old) <= _shown_factors(new)
        and form(marked) != form(substituted(claim[1], marks))
    )


def quotes_in_place(old: Node, new: Node, claim: Pair) -> bool:
    """Whether a sum or integral that has been stripped bare has given way to its value.

    The factors that were taken outside must still stand, so that the value can be seen.
    """
    match list(_hard_parts(old)):
        case [Binder(body=body, lower=lower) as operator] if Constant("oo") not in walk(lower):
            return (
                all(operator.variable in free_names(part) for part, _ in factors(body))
                and not any(isinstance(part, Index) for part in walk(body))
                and form(operator) not in {form(p) for side in claim for p in _hard_parts(side)}
                and not has_operator(new)
                and _beside(old) <= _shown_factors(new)
                and not _beside(old) <= _shown_factors(claim[1])
            )
    return False


def _beside(line: Node) -> set[tuple[Form, int]]:
    """The factors that stand beside a line's sums and integrals."""
    plain = [(part, side) for part, side in factors(line) if not _hard_parts(part)]
    return {(form(part), side) for part, side in plain if free_names(part)}


def _shown_factors(line: Node) -> set[tuple[Form, int]]:
    return {(form(part), side) for part, side in _factors_within(line)}


def _factors_within(node: Node) -> Iterator[Factor]:
    """The factors of the node, and those of each term of any sum among them."""
    for factor, side in factors(node):
        yield factor, side
        for term in _terms(factor):
            yield from _factors_within(term) if term != factor else ()


def _far_ratio(series: Binder) -> Node:
    """Of two terms so far out that a polynomial factor no longer shows."""
    this, following = (
        substituted(series.body, {Name(series.variable): Number(str(k))}) for k in (_FAR, _FAR + 1)
    )
    return Binary("/", following, this)


def _is_near(x: object, y: object) -> bool:
    return not any(isinstance(v, NoValue | Matrix) for v in (x, y)) and abs(x - y) < 1e-4 * abs(y)  # type: ignore[operator,arg-type]


def shows_each_piece(values: Values, old: Node, new: Node) -> bool:
    """Whether the functions of a line have each been written out in place, before any cancel."""
    parts = _closed_parts(new)
    pieces = _hard_parts(old)
    if pieces:
        # One special function may be the claim itself, and a bare fraction may be a guess.
        parts = [part for part in parts if _hard_parts(part)]
        if len(pieces) < 2 or pieces & _hard_parts(new) or any(map(is_operator, pieces)):
            return False
    else:
        pieces = {part for part in _closed_parts(old)[1:] if _is_exponential(part)}
        if not pieces or any(map(_is_exponential, parts)):
            return False
    written = [values.real(part) for part in parts]
    return all(any(close(values.real(piece), value) for value in written) for piece in pieces)


def shows_definition(values: Values, old: Node, new: Node) -> bool:
    """Whether a name has given way to a sum that has each of its definition's compound terms."""
    written = [values.real(part) for part in _closed_parts(new)]
    for name in sorted(free_names(old) - free_names(new)):
        known = values.setting.declared[name]
        terms = [] if known.indices or not known.definition else list(_terms(known.definition))
        wanted = [values.real(term) for term in terms if isinstance(term, Binary)]
        if wanted[1:] and all(any(close(term, value) for value in written) for term in wanted):
            return True
    return False


def _terms(node: Node) -> Iterator[Node]:
    if isinstance(node, Binary) and node.operator in "+-":
        for side in children(node):
            yield from _terms(side)
    else:
        yield node


def _is_exponential(node: Node) -> bool:
    match node:
        case Call("exp", _) | Binary("^", Constant("e"), _):
            return True
    return False


def with_units(values: Values, line: Node, claim: Pair) -> Node:
    """The line with I for each product in brackets that is the identity: they point at the step."""
    units: dict[Node, Node] = {
        part: _IDENTITY
        for part in set(_closed_parts(line)) - {line, *walk(claim[0]), *walk(claim[1])}
        if isinstance(part, Binary) and close(values.real(part), values.real(_IDENTITY))
    }
    return substituted(line, units)


def is_small(step: Pair, claim: Pair) -> bool:
    """Whether a step touches at most a third as many sums and the like as the claim does."""
    return 0 < 3 * _touched(*step) <= _touched(*claim)


def _touched(before: Node, after: Node) -> int:
    hard = {_only_factor(form(part)) for line in (before, after) for part in _hard_parts(line)}
    changed = difference(form(before, expand=True), form(after, expand=True))
    return len(hard & _all_factors(changed))


def _only_factor(single: Form) -> object:
    return next((factor for term, _ in single for factor, _ in term), None)


def _all_factors(whole: Form) -> set[object]:
    """Those in brackets too, and those inside any function but a hard one."""
    found: set[object] = {factor for term, _ in whole for factor, _ in term}
    for factor in list(found):
        inner = factor if isinstance(factor, tuple) else (factor,)
        if not _is_hard_factor(factor):
            found.update(*(_all_factors(part) for part in inner if isinstance(part, frozenset)))
    return found


def _is_hard_factor(factor: object) -> bool:
    head = factor[0] if isinstance(factor, tuple) else None
    return head in ("Sum", "Product", "Integral") or (isinstance(head, Node) and _is_hard(head))


def is_extreme(values: Values, line: Node) -> bool:
    """Whether it has a constant so large or small that evaluation might not see a difference."""
    if free_names(line):
        return any(is_extreme(values, child) for child in children(line))
    value = ONE if line == Constant("oo") else values.real(line)
    if isinstance(value, Node | NoValue | Matrix):
        return False
    return bool(value) and abs(size(value)) > _LARGEST_BITS


def _is_hard(node: Node) -> bool:
    return is_operator(node) or (isinstance(node, Call) and node.function in _SPECIAL)


def _hard_parts(node: Node) -> set[Node]:
    """The outermost sums, products, integrals, expectations and special functions."""
    return {node} if _is_hard(node) else set().union(*map(_hard_parts, children(node)))


def _closed_parts(node: Node) -> list[Node]:
    """The node and its parts, down to the hard ones."""
    inner = () if _is_hard(node) else children(node)
    return [node, *(part for child in inner for part in _closed_parts(child))]
