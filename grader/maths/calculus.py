"""Infinite sums, integrals and derivatives of a function of one number.

Each gives its result and the `size` of what was added up to get it. mpmath's own methods answer
where they should not: `nsum` gives -1 for the sum of 2^k, and `quad` stops short of a singular end.
"""

import math
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise

from mpmath.calculus.quadrature import GaussLegendre

from grader.maths.arithmetic import ZERO_SIZE, Real, mp, size
from grader.maths.faults import TooLarge, Undefined, Unsettled

Function = Callable[[Real], Real]

_FIRST_TERMS, _MOST_TERMS = 120, 4000
_FAR = 2**13
_FIRST_STEP, _MOST_STEPS, _FINEST_LEVEL = 0.25, 26, 8


def series(term: Function, lower: Real, upper: Real) -> tuple[Real, int]:
    if mp.isinf(lower) and mp.isinf(upper):
        return _joined([series(term, 0, upper), series(term, lower, -1)])
    if mp.isinf(lower):
        return series(lambda k: term(-k), -upper, mp.inf)

    total, largest, quiet = mp.zero, ZERO_SIZE, 0
    for count in range(_MOST_TERMS):
        if count == _FIRST_TERMS:
            if not _converges(term, lower):
                raise Undefined("an infinite sum in it diverges")
            if (tail := _accelerated(term, lower + count, count, largest)) is not None:
                return total + tail, max(largest, size(tail))
        x = term(lower + count)
        total, largest = total + x, max(largest, size(x))
        quiet = quiet + 1 if size(x) < largest - mp.prec else 0
        # Terms that are exactly zero may be a gap, after which the sum goes on.
        if quiet >= (6 if x else 60) or (count > 200 and largest == ZERO_SIZE):
            return total, largest
    raise Unsettled("an infinite sum in it converges too slowly")


def _converges(term: Function, lower: int) -> bool:
    """Far out, terms must fall like k^-p with p above 1, or above 0 if signs alternate."""
    try:
        near, far = ([term(lower + start + k) for k in range(4)] for start in (_FAR, 2 * _FAR))
    except TooLarge:
        return False
    before, after = max(map(abs, near)), max(map(abs, far))
    alternating = min(far) < 0 < max(far)
    return not after or before > after * (1.01 if alternating else 2.01)


def _accelerated(term: Function, start: int, passed: int, scale: int) -> Real | None:
    """The sum from `start` on, after `passed` terms, if two orders of Levin's u transform agree."""
    wanted = mp.prec
    order = wanted // 4
    with mp.workprec(4 * wanted):
        terms = [mp.mpf(term(start + k)) for k in range(order + 7)]
        if not all(terms) and any(terms):  # Perhaps every other term is zero.
            passed //= 2
            terms = [mp.mpf(term(k) + term(k + 1)) for k in range(start, start + 2 * len(terms), 2)]
        if not all(terms):
            return None
        estimates = []
        for n in (order, order + 6):
            partial = above = below = mp.zero
            for k, x in enumerate(terms[: n + 1]):
                partial += x
                weight = (-1) ** k * math.comb(n, k) * (passed + k) ** (n - 2) / x
                above, below = above + weight * partial, below + weight
            if not below:
                return None
            estimates.append(above / below)
    rough, fine = estimates
    return +fine if size(fine - rough) < max(scale, size(fine)) - wanted * 0.8 else None


def integral(f: Function, lower: Real, upper: Real, cuts: list[Real]) -> tuple[Real, int]:
    """`cuts` are the places where f may have a corner, a jump or a pole."""
    if lower > upper:
        result, operands = integral(f, upper, lower, cuts)
        return -result, operands
    inside = {x for x in cuts if lower < x < upper}
    if mp.isinf(lower) and mp.isinf(upper) and not inside:
        # The nodes crowd around a cut, so the peak gets one. The offset keeps clear of poles.
        inside = {max((mp.mpf(k) / 2 + 2**-7 for k in range(-16, 17)), key=lambda x: abs(f(x)))}
    ends = [lower, *sorted(inside), upper]
    return _joined([_piece(f, a, b) for a, b in pairwise(ends) if a != b] or [(0, ZERO_SIZE)])


def _joined(pieces: list[tuple[Real, int]]) -> tuple[Real, int]:
    return sum(result for result, _ in pieces), max(operands for _, operands in pieces)


def _smooth_piece(f: Function, a: Real, b: Real) -> tuple[Real, int] | None:
    """By Gauss's rule, which needs few nodes for a polynomial and so allows a double integral."""
    middle, half = (a + b) / mp.mpf(2), (b - a) / mp.mpf(2)
    before = None
    for degree in range(1, 5):
        try:
            terms = [weight * half * f(middle + half * x) for x, weight in _gauss(degree, mp.prec)]
        except Undefined:  # Perhaps only at the middle, which is a node.
            return None
        estimate, largest = mp.fsum(terms), max(map(size, terms))
        if before is not None and size(estimate - before) <= max(
            largest - mp.prec * 0.85, ZERO_SIZE
        ):
            return estimate, largest
        before = estimate
    return None


@lru_cache(maxsize=32)
def _gauss(degree: int, bits: int) -> list[tuple[Real, Real]]:
    with mp.workprec(bits + 20):
        return GaussLegendre(mp).calc_nodes(degree, bits)


def _piece(f: Function, a: Real, b: Real, may_split: bool = True) -> tuple[Real, int]:
    """By the double exponential rule, whose nodes may come as near to an end as f demands."""
    if mp.isinf(a):
        return _piece(lambda x: f(-x), -b, mp.inf, may_split)
    endless, wanted = mp.isinf(b), mp.prec
    if not endless and (found := _smooth_piece(f, a, b)):
        return found

    peak = ZERO_SIZE, a

    def weighted(t: float) -> Real:
        nonlocal peak
        gap, weight = _node(t, endless, wanted)
        if not endless:
            gap, weight = gap * (b - a), weight * (b - a)
        # Next to an end, f needs the digits that tell the node from the end.
        with mp.workprec(wanted + 2 * max(0, -size(gap) - 8)):
            x = a + gap if endless or t < 0 else b - gap
            term = weight * f(x)
        peak = max(peak, (size(term), x))
        return term

    step = _FIRST_STEP
    terms = [weighted(0.0)]
    reach = []
    for direction in (-1, 1):
        outward = _outward(weighted, direction, terms)
        terms += outward
        reach.append(direction * step * (len(outward) - 1))

    largest, estimate = max(map(size, terms)), step * mp.fsum(terms)
    for _ in range(2, _FINEST_LEVEL):
        count = round((reach[1] - reach[0]) / step)
        terms = [weighted(reach[0] + (k + 0.5) * step) for k in range(count)]
        step /= 2
        largest = max(largest, *map(size, terms))
        before, estimate = estimate, estimate / 2 + step * mp.fsum(terms)
        # Each halving of the step nearly doubles the digits that are right.
        if size(estimate - before) <= largest - wanted * 0.65 or estimate == before:
            return estimate, largest
    if may_split:  # A narrow peak is easy once it lies at an end.
        return _joined([_piece(f, a, peak[1], False), _piece(f, peak[1], b, False)])
    raise Unsettled("an integral in it could not be worked out accurately")


def _outward(weighted: Callable[[float], Real], direction: int, known: list[Real]) -> list[Real]:
    """The terms from the middle towards one end, until two in a row are negligible."""
    terms: list[Real] = []
    largest, quiet = max(map(size, known)), 0
    while quiet < 2 and len(terms) < _MOST_STEPS:
        try:
            x = weighted(direction * _FIRST_STEP * (len(terms) + 1))
        except TooLarge:
            if not quiet:
                break
            x = 0
        terms.append(x)
        largest = max(largest, size(x))
        negligible = not x or size(x) <= largest - mp.prec * 0.9
        quiet = quiet + 1 if negligible and len(terms) > 4 else 0
    if quiet == 2:
        return terms
    last = terms[-6:]
    if last[1:] and all(b / a >= 1 for a, b in pairwise(last) if a):
        raise Undefined("an integral in it diverges")
    raise Unsettled("an integral in it converges too slowly, if at all")


@lru_cache(maxsize=8192)
def _node(t: float, endless: bool, bits: int) -> tuple[Real, Real]:
    """The distance from the nearer end, and the weight, on (0, oo) or (0, 1)."""
    with mp.workprec(bits + 20):
        if endless:
            gap = mp.exp(mp.pi / 2 * mp.sinh(t))
            return gap, gap * mp.pi / 2 * mp.cosh(t)
        gap = 1 / (1 + mp.exp(mp.pi * mp.sinh(abs(t))))
        return gap, gap * (1 - gap) * mp.pi * mp.cosh(t)


def derivative(f: Function, x: Real, order: int) -> tuple[Real, int]:
    """A central difference, with enough further digits that neither of its errors shows."""
    scale, fineness = min(size(x), 0) if x else 0, mp.prec // 2 + 40
    with mp.workprec(2 * mp.prec + order * (fineness + max(size(x), 0))):
        step = mp.ldexp(1, scale - fineness)
        values = [f(x + (order - 2 * k) * step) for k in range(order + 1)]
        difference = sum((-1) ** k * math.comb(order, k) * y for k, y in enumerate(values))
        result = difference / (2 * step) ** order
    operands = max(map(size, values)) - order * max(size(x), 0)
    return +result, operands
