"""Where an expression is zero, or changes its behaviour, as one of its variables runs."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations, pairwise

from grader.maths.arithmetic import Real, mp, size
from grader.maths.declarations import Declaration
from grader.maths.faults import TooLarge, Undefined
from grader.maths.tree import (
    Binary,
    Binder,
    Call,
    Compare,
    Constant,
    Name,
    Negate,
    Node,
    Number,
    children,
    free_names,
    rebuild,
    walk,
)

_STEPS = [
    *[1e-34, 1e-18, 1e-9, 1e-5, 0.002, 0.03, 0.15, 0.4, 0.7, 0.95, 1.3, 1.8, 2.6, 3.7, 5.5, 9],
    *[17, 60, 700, 1e5, 1e9, 1e16, 1e24],
]
NEAREST, FARTHEST = 1e-32, 1e22
"""Only within the grid is a root found however the expression is written."""
_SHIFTS = Negate(Number("1")), Number("0"), Number("1")
_GRID = [*(-x for x in reversed(_STEPS)), 0, *_STEPS]


def corners(node: Node) -> Iterator[Node]:
    """Expressions at whose zeros the node may have a corner, a jump, a pole, a peak or an end."""
    match node:
        case Call("Abs" | "sign", (inner,)):
            yield inner
        case Compare(_, sides):
            finite = [side for side in sides if Constant("oo") not in walk(side)]
            for gap in (Binary("-", a, b) for a, b in pairwise(finite)):
                yield gap
                # floor(x) - n leaves zero where x - n is 0 or 1, which no search would hit exactly.
                if any(map(_is_rounding, walk(gap))):
                    yield from (_unrounded(gap, shift) for shift in _SHIFTS)
        case Call() if _is_rounding(node):
            yield from (_unrounded(node, shift) for shift in _SHIFTS)
        case Call("Min" | "Max", arguments):
            yield from (Binary("-", a, b) for a, b in combinations(arguments, 2))
        case Call("sqrt" | "log" | "log2" | "log10", (inner, *_)) | Binary("^", inner, _):
            yield inner
        case Binary("/", _, below):
            yield below
        case Binder(variable=index):
            yield from (c for c in corners(node.body) if index not in free_names(c))
            return
    for child in children(node):
        yield from corners(child)


def _is_rounding(node: Node) -> bool:
    return isinstance(node, Call) and node.function in ("floor", "ceiling")


def _unrounded(node: Node, shift: Node) -> Node:
    """With x + shift for each floor(x) and ceiling(x)."""
    node = rebuild(node, lambda child: _unrounded(child, shift))
    return Binary("+", children(node)[0], shift) if _is_rounding(node) else node


def roots(
    f: Callable[[Real], Real],
    node: Node,
    variable: str,
    declared: Mapping[str, Declaration],
    known: Sequence[Real],
) -> list[Real]:
    """The zeros of f, which is the value of `node`, and the places where it comes close to one.

    f may have a pole or a corner at each of the `known` places, so it is tried beside them.
    """
    moving = {variable}
    for name, declaration in declared.items():
        if declaration.definition and free_names(declaration.definition) & moving:
            moving.add(name)

    def tried(x: Real) -> Real | None:
        try:
            return mp.mpf(f(x))
        except (Undefined, TooLarge):
            return None

    for inverse in (False, True):
        if (degree := _degree(node, variable, moving, inverse)) == 0:
            return []
        if degree == 1:
            at_one, at_two = tried(mp.one), tried(mp.mpf(0.5 if inverse else 2))
            if at_one is None or at_two is None or at_one == at_two:
                return []
            root = (2 * at_one - at_two) / (at_one - at_two)
            return ([1 / root] if root else []) if inverse else [root]

    beside = [x * (1 + side) for x in known if x for side in (-mp.ldexp(1, -60), mp.ldexp(1, -60))]
    samples = [(x, tried(x)) for x in sorted([*map(mp.mpf, _GRID), *beside])]
    samples = sorted(samples + list(_edges(tried, samples)), key=lambda sample: sample[0])
    dips = list(_dips(tried, samples))
    samples = sorted(samples + dips, key=lambda sample: sample[0])
    found = [x for x, y in samples if y == 0 and y is not None][:3] + [x for x, _ in dips]
    for (a, at_a), (b, at_b) in pairwise(samples):
        if at_a and at_b and (at_a < 0) != (at_b < 0) and not any(a < x < b for x in known):
            found.append(_crossing(tried, a, at_a, b, at_b))
    return found


def _degree(node: Node, variable: str, moving: set[str], inverse: bool) -> int:
    """0 for a constant, 1 if linear in the variable (or in its `inverse`), and otherwise 2."""
    match node:
        case Number():
            return 0
        case Name(name):
            return 1 if name == variable and not inverse else 2 * (name in moving)
        case Negate(operand):
            return _degree(operand, variable, moving, inverse)
        case Binary("/", above, Name(name)) if inverse and name == variable:
            return min(2, 1 + _degree(above, variable, moving, inverse))
        case Binary("+" | "-" | "*" | "/" as operator, left, right):
            a, b = (_degree(side, variable, moving, inverse) for side in (left, right))
            return min(2, {"*": a + b, "/": a + 2 * b}.get(operator, max(a, b)))
    return 2 * bool(free_names(node) & moving)


Tried = Callable[[Real], Real | None]
Sample = tuple[Real, Real | None]


def _edges(f: Tried, samples: list[Sample]) -> Iterator[Sample]:
    """A sample just inside each place at which f stops having a value."""
    for first, second in pairwise(samples):
        if (first[1] is None) != (second[1] is None):
            (outside, _), inside = (first, second) if first[1] is None else (second, first)
            for _ in range(40 if outside else 0):
                middle = (outside + inside[0]) / 2
                if (y := f(middle)) is None:
                    outside = middle
                else:
                    inside = middle, y
            if inside not in (first, second):
                yield inside


def _dips(f: Tried, samples: list[Sample]) -> Iterator[Sample]:
    """Where f turns back towards its sign: it may touch zero there, or cross it twice."""

    def slope(x: Real) -> Real | None:
        # A touch counts as a zero only if it is placed to nearly all digits.
        step = mp.ldexp(abs(x) or 1, -mp.prec // 2)
        with mp.workprec(2 * mp.prec):
            ahead, behind = f(x + step), f(x - step)
        return None if ahead is None or behind is None else (ahead - behind) / step

    for (a, at_a), (_, y), (b, at_b) in zip(samples, samples[1:], samples[2:]):
        if at_a and y and at_b and at_a / y > 1 and at_b / y >= 1:
            falling, rising = slope(a), slope(b)
            if falling and rising and (falling < 0) != (rising < 0):
                x = _crossing(slope, a, falling, b, rising, mp.prec * 9 // 10)
                yield x, f(x)


def _crossing(f: Tried, a: Real, at_a: Real, b: Real, at_b: Real, bits: int = 0) -> Real:
    """Where the sign changes between a and b, by Ridders' method, which also finds a jump."""
    bits = bits or mp.prec - 8
    x = a
    for _ in range(bits):
        middle = a + (b - a) / 2
        if not (at_middle := f(middle)):
            return middle
        shift = (middle - a) * at_middle / mp.sqrt(at_middle**2 - at_a * at_b)
        before, x = x, middle + (shift if at_a > 0 else -shift)
        if not (y := f(x)) or size(b - a) < size(x) - bits:
            return x
        if (
            size(x - before) < size(x) - bits
            and size(y) < max(size(at_a), size(at_b), 0) - bits // 2
        ):
            return x
        ordered = sorted([(a, at_a), (middle, at_middle), (x, y), (b, at_b)])
        (a, at_a), (b, at_b) = next(p for p in pairwise(ordered) if (p[0][1] < 0) != (p[1][1] < 0))
    return x
