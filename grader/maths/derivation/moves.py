"""Which true steps are small enough to count as one."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, product
from typing import NamedTuple

from grader.maths.derivation import signs
from grader.maths.derivation.setting import Setting, Values
from grader.maths.derivation.shapes import is_operator
from grader.maths.derivation.standard import close
from grader.maths.derivation.worlds import CONSTRAINED, Laws, fact
from grader.maths.matrices import Value
from grader.maths.tree import Node, free_names, is_endless, walk

ALGEBRA: Laws = frozenset()
REARRANGING: Laws = frozenset({"split", "linear", "shift"})
"""Splitting a sum or product in any way that leaves all its terms under a sign."""
PEELING: Laws = REARRANGING | {"first", "last"}
"""Also splitting a term off."""
UNCANCELLED: Laws = frozenset({"uncancelled"})
"""No law but a way of looking: lines agree only if both still show what will cancel."""
_OF_GAMMA: Laws = frozenset({"beta", "gamma"})
_MOST_MOVES, _MOST_NEEDED = 4, 3


class Move(NamedTuple):
    name: str
    """Completes "this step uses ..."."""
    forms: tuple[Laws, ...]
    """The laws of the whole move, then of its parts, which serve where it is the whole claim."""
    defines: bool = False


def _move(name: str, *forms: str) -> Move:
    return Move(name, tuple(frozenset(form.split()) for form in forms))


GENERAL = [
    _move("taking a constant out of an expectation", "scale"),
    _move("a telescoping sum or product", "telescope"),
    _move("the binomial theorem", "binomial gamma"),
    _move("the exponential series", "exponential gamma"),
    _move("the sum of a geometric series", "geometric"),
    _move("a standard integral", "integral"),
    _move(
        "the rules for splitting and rearranging sums, products, integrals or expectations",
        "split linear first last shift",
        "split linear first last",
        "split linear first shift",
        "split linear last shift",
        "split",
    ),
    _move("independence", "independence"),
    _move("the laws of logarithms", "logarithm"),
    _move("the Beta function in terms of Gamma", "beta"),
    _move("the recurrence of Gamma or the factorial", "gamma"),
    _move("the transpose of a product", "transpose", "transpose-as-written"),
    _move("the laws of inverses", "inv", "inv-as-written"),
]


def _facts(setting: Setting) -> Iterator[Move]:
    given = {given.name for given in setting.givens}
    for name in setting.names:
        known, forms = setting.declared[name], (frozenset([fact(name)]),)
        if known.definition:
            yield Move(f"the definition of {name}", forms, defines=True)
        elif name in given or known.kind in CONSTRAINED:
            yield Move(f"what is given about {name}", forms)


def _all_of(moves: Sequence[Move]) -> Laws:
    return ALGEBRA.union(*(move.forms[0] for move in moves))


class Steps:
    """The steps of one claim. `ends` has each way in which its end is written."""

    def __init__(self, values: Values, start: Node, ends: list[Node]) -> None:
        self.values = values
        self.start = start
        self.ends = ends
        self.moves = [*GENERAL, *_facts(values.setting)]

    @property
    def claim(self) -> tuple[Node, Node]:
        return self.start, self.ends[0]

    def holds(self, before: Node, after: Node, laws: Laws = ALGEBRA) -> bool:
        def value(line: Node, *more: str) -> Value:
            return self.values.within(line, laws.union(more)).value

        # A world cuts a series off, so one that has had a term split off goes one term further.
        return (
            close(value(before), value(after))
            or close(value(before, "one more"), value(after))
            or close(value(before), value(after, "one more"))
        )

    def is_claim(self, laws: Laws) -> bool:
        """Whether these laws alone give `start = end`, so that a step may not use them all."""
        return any(self.holds(self.start, end, laws) for end in self.ends)

    def allows(self, before: Node, after: Node) -> bool:
        """Whether a teacher would take this true step as one, in either direction."""
        return (
            self._is_few_moves(before, after)
            or self._is_term_by_term(before, after)
            or self._shows_work(before, after)
            or self._shows_work(after, before)
            or signs.is_small((before, after), self.claim)
        )

    def tidies(self, line: Node, side: Node, more: Laws = ALGEBRA) -> bool:
        """Whether a line is a side of the claim, but for algebra and constants that have moved."""
        if self.holds(line, side, more):
            return True
        alike = sum(map(is_operator, walk(line))) == sum(map(is_operator, walk(side)))
        return (
            alike and self.holds(line, side, REARRANGING | more) and not self.is_claim(REARRANGING)
        )

    def leaves_uncancelled(self, before: Node, after: Node) -> bool:
        """Any number of moves may be made if the line still shows everything that will cancel."""
        laws = _all_of(self.moves) | UNCANCELLED
        return self.holds(before, after, laws) and not self.is_claim(laws)

    def mixed(self, before: Node, after: Node) -> list[Move] | None:
        """The moves that a step needs, or None if the known ones do not give it."""
        moves = self._relevant(before, after)
        if not self.holds(before, after, _all_of(moves)):
            return None
        for move in list(moves):
            fewer = [other for other in moves if other != move]
            moves = fewer if self.holds(before, after, _all_of(fewer)) else moves
        return moves

    def _shows_work(self, old: Node, new: Node) -> bool:
        values, claim = self.values, self.claim
        if (
            signs.shows_series(values, old, new, claim)
            or signs.shows_partial_sums(values, old, new)
            or signs.quotes_in_place(old, new, claim)
            or signs.shows_each_piece(values, old, new)
            or signs.shows_definition(values, old, new)
            or (signs.shows_gammas(new, claim) and self.holds(old, new, _OF_GAMMA))
            or (self._is_half_peeled(new) and self.holds(old, new, PEELING))
        ):
            return True
        pointed = signs.with_units(values, old, claim)
        by_one_move = pointed != old and len(self.mixed(old, pointed) or ()) == 1
        return by_one_move and self._is_few_moves(pointed, new)

    @cached_property
    def _needed(self) -> list[Move] | None:
        return self.mixed(*self.claim)

    def _is_few_moves(self, before: Node, after: Node) -> bool:
        # Each form of a move cuts a series off in its own way, so a lesser one may still fit.
        endless = any(is_endless(node) for line in (before, after) for node in walk(line))
        for whole, *lesser in self._worlds(before, after):
            if endless or self.holds(before, after, whole):
                for laws in (whole, *lesser):
                    if self.holds(before, after, laws) and not self.is_claim(laws):
                        return True
        return self.leaves_uncancelled(before, after)

    def _is_term_by_term(self, before: Node, after: Node) -> bool:
        """Small steps that are made side by side, each in a term of its own, count as one."""
        pairs = signs.changed_terms(self.values, before, after)
        return (
            len(pairs) > 1
            and len(signs.changed_terms(self.values, *self.claim)) < 2
            and all(self._writes_out(*pair) or self._is_few_moves(*pair) for pair in pairs)
        )

    def _writes_out(self, old: Node, new: Node) -> bool:
        """Whether a defined name has given way to its value, however the definition was worded."""
        declared = self.values.setting.declared
        gone = free_names(old) - free_names(new)
        return any(declared[name].definition for name in gone) and self.ends[0] not in walk(new)

    def _is_half_peeled(self, line: Node) -> bool:
        """Whether a term has been split off or put in, and the line is then neither end."""
        if not signs.has_new_length(line, self.claim):
            return False
        return not any(self.holds(line, side, REARRANGING) for side in self.claim)

    def _worlds(self, before: Node, after: Node) -> Iterator[list[Laws]]:
        """For each set of moves that one step may make, the worlds of its forms."""
        yield [ALGEBRA]
        relevant = self._relevant(before, after)
        for count in range(1, _MOST_MOVES + 1):
            for moves in filter(self._is_modest, combinations(relevant, count)):
                yield [ALGEBRA.union(*forms) for forms in product(*(move.forms for move in moves))]

    def _is_modest(self, moves: Sequence[Move]) -> bool:
        """Whether these are at most half of what the claim needs. Definitions count as one."""
        needed = self._needed
        counted = [move for move in moves if needed is None or move in needed]
        weight = sum(not move.defines for move in counted) + any(move.defines for move in counted)
        return weight <= min(_MOST_NEEDED, (len(needed) + 1) // 2 if needed else _MOST_NEEDED)

    def _relevant(self, *lines: Node) -> list[Move]:
        """The moves that can change the value of one of the lines."""
        facts = _all_of(self.moves[len(GENERAL) :])
        asked = ALGEBRA.union(*(self.values.within(line, facts).asked for line in lines))
        return [move for move in self.moves if _key(move) & asked]


def _key(move: Move) -> Laws:
    """The laws that are the move's own, without those that it borrows."""
    return move.forms[0] - {"gamma"} or move.forms[0]
