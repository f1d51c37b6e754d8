"""Signs of real work that lie in how a line is written, for steps that no world can judge."""

from collections.abc import Iterator

from grader.maths.derivation.limits import INFINITY, is_limit
from grader.maths.derivation.normal import Form, difference, form, number, survives
from grader.maths.derivation.setting import Values
from grader.maths.derivation.shapes import (
    Factor,
    factors,
    hard_parts,
    has_operator,
    is_operator,
    outer_parts,
    product,
    substituted,
    terms,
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
    free_names,
    is_endless,
    rebuild,
    walk,
)

Pair = tuple[Node, Node]

_IDENTITY = Constant("I")
_FAR = 10**6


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


def shows_partial_sums(values: Values, old: Node, new: Node) -> bool:
    """Whether a series has become the limit of a closed form for the sum of its first terms."""

    def cut_off(node: Node, count: int) -> Node:
        last = Number(str(count))
        if isinstance(node, Binder) and is_limit(node):
            return substituted(node.body, {Name(node.variable): last})
        return last if node == INFINITY else rebuild(node, lambda child: cut_off(child, count))

    if {part.kind for part in walk(new) if isinstance(part, Binder)} != {"Limit"}:
        return False
    if any(map(is_limit, walk(old))) or not any(map(is_endless, walk(old))):
        return False
    return any(
        all(close(values.real(cut_off(old, n + lag)), values.real(cut_off(new, n))) for n in (4, 7))
        for lag in (0, -1, 1)
    )


def quotes_in_place(old: Node, new: Node, claim: Pair) -> bool:
    """Whether a sum or integral that has been made ready has given way to its value.

    Its constant factors must still stand, so that the value can be seen.
    """
    match list(hard_parts(old)):
        case [Binder(body=body, lower=lower) as operator] if INFINITY not in walk(lower):
            inside = [x for x in factors(body) if operator.variable not in free_names(x[0])]
            constants = _beside(old) | _beside(product(inside))
            return (
                not any(isinstance(part, Index) for part in walk(body))
                and form(operator) not in {form(p) for side in claim for p in hard_parts(side)}
                and not has_operator(new)
                and constants <= _shown_factors(new)
                and not constants <= _shown_factors(claim[1])
            )
    return False


def _beside(line: Node) -> set[tuple[Form, int]]:
    """The factors that stand beside a line's sums and integrals."""
    plain = [(part, side) for part, side in factors(line) if not hard_parts(part)]
    return {(form(part), side) for part, side in plain if free_names(part)}


def _shown_factors(line: Node) -> set[tuple[Form, int]]:
    return {(form(part), side) for part, side in _factors_within(line)}


def _factors_within(node: Node) -> Iterator[Factor]:
    """The factors of the node, and those of each term of any sum among them."""
    for factor, side in factors(node):
        yield factor, side
        for term in terms(factor):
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
    parts = outer_parts(new)
    pieces = hard_parts(old)
    if pieces:
        # One special function may be the claim itself, and a bare fraction may be a guess.
        parts = [part for part in parts if hard_parts(part)]
        if len(pieces) < 2 or pieces & hard_parts(new) or any(map(is_operator, pieces)):
            return False
    else:
        gone = free_names(old) - free_names(new)
        defined = {name for name in gone if values.setting.declared[name].definition}
        pieces = {x for x in outer_parts(old) if _is_exponential(x) and defined & free_names(x)}
        if not pieces or hard_parts(new) or any(map(_is_exponential, parts)):
            return False
    written = [x for x in map(values.real, parts) if not close(x, values.real(new))]
    return all(any(close(values.real(piece), value) for value in written) for piece in pieces)


def shows_gammas(line: Node, claim: Pair) -> bool:
    """Whether a line has, in place of a Beta function, two of the Gammas that it stands for."""
    betas = [x for x in hard_parts(claim[0]) if isinstance(x, Call) and x.function == "Beta"]
    wanted = [x for beta in betas for x in (*beta.arguments, Binary("+", *beta.arguments))]

    def belongs(part: Node) -> bool:
        if not isinstance(part, Call) or part.function not in ("Gamma", "factorial"):
            return False
        gaps = (number(form(Binary("-", part.arguments[0], argument))) for argument in wanted)
        return any(gap is not None and abs(gap) <= 1 for gap in gaps)

    gone = set(map(form, betas)) - set(map(form, hard_parts(line)))
    gammas = {form(part) for part in hard_parts(line) if belongs(part)}
    return bool(gone) and len(gammas) > 1 and claim[1] not in walk(line)


def changed_terms(values: Values, old: Node, new: Node) -> list[Pair]:
    """The terms that differ, each with what it became, if all pair off by their values."""
    left, pairs = list(terms(new)), []
    for term in terms(old):
        match = next((x for x in left if close(values.real(x), values.real(term))), None)
        if match is None:
            return []
        left.remove(match)
        pairs += [(term, match)] * (form(term) != form(match))
    return [] if left else pairs


def has_new_length(line: Node, claim: Pair) -> bool:
    """Whether a finite sum or product in the line has more or fewer terms than any in the claim."""

    def lengths(line: Node) -> set[Form]:
        binders = (x for x in hard_parts(line) if isinstance(x, Binder) and not is_endless(x))
        return {form(Binary("-", x.upper, x.lower)) for x in binders if survives(x, form(line))}

    known = lengths(claim[0]) | lengths(claim[1])
    return bool(known and lengths(line) - known)


def shows_definition(values: Values, old: Node, new: Node) -> bool:
    """Whether a name has given way to a sum that has each of its definition's compound terms."""
    written = [values.real(part) for part in outer_parts(new)]
    for name in sorted(free_names(old) - free_names(new)):
        known = values.setting.declared[name]
        parts = terms(known.definition) if known.definition and not known.indices else ()
        wanted = [values.real(term) for term in parts if isinstance(term, Binary)]
        if wanted[1:] and all(any(close(term, value) for value in written) for term in wanted):
            return True
    return False


def _is_exponential(node: Node) -> bool:
    match node:
        case Call("exp", _) | Binary("^", Constant("e"), _):
            return True
    return False


def with_units(values: Values, line: Node, claim: Pair) -> Node:
    """The line with I for each product in brackets that is the identity: they point at the step."""
    units: dict[Node, Node] = {
        part: _IDENTITY
        for part in set(outer_parts(line)) - {line, *walk(claim[0]), *walk(claim[1])}
        if isinstance(part, Binary) and close(values.real(part), values.real(_IDENTITY))
    }
    return substituted(line, units)


def is_small(step: Pair, claim: Pair) -> bool:
    """Whether a step touches at most a third as many sums and the like as the claim does."""
    return 0 < 3 * _touched(*step) <= _touched(*claim)


def _touched(before: Node, after: Node) -> int:
    changed = difference(form(before, expand=True), form(after, expand=True))
    parts = hard_parts(before) | hard_parts(after)
    return len({form(part) for part in parts if survives(part, changed)})
