"""Lines that say nothing new. Each is already known to be true."""

from fractions import Fraction

from grader.maths.arithmetic import size
from grader.maths.derivation.moves import PEELING, UNCANCELLED, Steps
from grader.maths.derivation.normal import difference, form
from grader.maths.derivation.setting import Values
from grader.maths.derivation.shapes import factors, hard_parts, outer_parts, terms
from grader.maths.derivation.worlds import fact
from grader.maths.faults import NoValue
from grader.maths.matrices import Matrix
from grader.maths.tree import Binder, Call, Constant, Index, Name, Node, children, free_names, walk

_LARGEST_BITS = 30


def is_copy(steps: Steps, line: Node) -> bool:
    """Padding so plain that no step to it counts, however few moves that step makes."""
    return _is_wrapped(steps, line) or _is_regrouped(steps, line, steps.ends[0])


def _is_wrapped(steps: Steps, line: Node) -> bool:
    """Whether a line is the start or the end, as typed, with something around it that cancels."""
    sides = steps.claim
    inside = [side for side in sides if any(children(side)) and side in walk(line)]
    return line in sides or not free_names(line) or any(steps.holds(line, x) for x in inside)


def is_padding(steps: Steps, line: Node) -> bool:
    """Whether a line is the start or the end in other words, or a blend of the two."""
    start, end = steps.claim
    if _is_wrapped(steps, line):
        # What is added to the end may be just what a terse and honest step leaves to cancel.
        honest = steps.leaves_uncancelled(start, line) or _keeps_a_factor(line, start, end)
        return steps.holds(line, start) or not honest
    if _is_recurrence(steps, line) or _has_root_of_definition(steps, line):
        return False
    if _is_regrouped(steps, line, end):
        return True
    old = {form(part) for side in (start, end) for part in hard_parts(side)}
    if len({form(part) for part in hard_parts(line)} - old) > 1:
        return False  # Several new functions, though they cancel, come from some idea.
    holds_end = any((end, 1) in factors(term) for term in terms(line)) and steps.holds(line, end)
    if holds_end or form(line, False, (form(start), form(end))) == form(end):
        return not _keeps_a_factor(line, start, end)
    if form(line, True) == form(start, True) or form(line) == form(end, True):
        return True
    # A blend is end + share * (start - end).
    gap, excess = (difference(form(x, True), form(end, True)) for x in (start, line))
    term, count = next(iter(gap), (frozenset(), Fraction(1)))
    share = dict(excess).get(term, 0) / count
    return share not in (0, 1) and not difference(excess, gap, share)


def repeats_the_question(steps: Steps, aside: list[Node]) -> bool:
    """Whether a calculation on the side is mere algebra, or only says what a name stands for."""
    name = next((line.name for line in aside if isinstance(line, Name)), None)
    laws = frozenset([fact(name)] if name else [])
    return all(steps.holds(aside[0], line, laws) for line in aside[1:])


def _is_recurrence(steps: Steps, line: Node) -> bool:
    """As S = p + (1 - p)*S, which looks like a blend and comes from splitting off a term."""
    start = steps.start
    if steps.holds(start, line) or steps.is_claim(PEELING):
        return False
    return start in walk(line) and steps.holds(start, line, PEELING)


def _is_regrouped(steps: Steps, line: Node, end: Node) -> bool:
    """Whether it has the end's sums or expectations, and nothing new that is about to cancel."""

    def loose(node: Node) -> set[Node]:
        return {part for part in outer_parts(node) if isinstance(part, Index)}

    if not hard_parts(end) or free_names(line) != free_names(end) or loose(line) != loose(end):
        return False
    return steps.tidies(line, end) and steps.tidies(line, end, UNCANCELLED)


def _has_root_of_definition(steps: Steps, line: Node) -> bool:
    """As sqrt(C) does for M, where C is M*M."""
    declared = steps.values.setting.declared
    names = (Name(name) for name in free_names(line) if declared[name].definition)
    roots = {form(Call("sqrt", (name,))) for name in names}
    return not roots.isdisjoint(map(form, walk(line)))


def _keeps_a_factor(line: Node, start: Node, end: Node) -> bool:
    """As c*(1/c) does of c*Sum(...): it may be the start with one factor worked out."""
    outer = [factor for factor, _ in factors(start)]
    present = [form(part) for part in outer_parts(line)]
    if all(form(factor) in present for factor in outer):
        return False
    if form(end) in present[1:] and not hard_parts(start):
        return False
    inner = [part for f in outer if isinstance(f, Binder) for part, _ in factors(f.body)]
    kept = {form(factor) for factor in outer + inner if free_names(factor)}
    kept -= {form(factor) for factor, _ in factors(end)}
    if end in walk(line) and any(children(end)):
        kept &= set(map(form, hard_parts(start)))
    return any(form(factor) in kept for factor, _ in factors(line))


def is_extreme(values: Values, line: Node) -> bool:
    """Whether it has a constant so large or small that evaluation might not see a difference."""
    if free_names(line):
        return any(is_extreme(values, child) for child in children(line))
    value = 0 if Constant("oo") in walk(line) else values.real(line)
    return not isinstance(value, NoValue | Matrix) and abs(size(value or 1)) > _LARGEST_BITS
