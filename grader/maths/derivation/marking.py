"""The verdict on a chain that could be read: whether it is true, and whether it shows the work."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from grader.authoring.written import Verdict
from grader.maths.derivation import padding
from grader.maths.derivation.moves import ALGEBRA, Steps
from grader.maths.derivation.reading import Chain, Line
from grader.maths.derivation.setting import Values
from grader.maths.derivation.shapes import substituted, unfolded
from grader.maths.derivation.standard import close
from grader.maths.derivation.truth import Referee
from grader.maths.faults import NoValue, Unsettled
from grader.maths.matrices import Matrix
from grader.maths.tree import Call, Node, walk
from grader.maths.values import seal

_CHECKED = "Each step was checked by evaluation, which is not a formal proof."
_RESTATED = (
    "This only restates the claim: each line is the start or the end in other words. "
    "Write the steps that lead from one to the other."
)
_MATRIX_LAWS = frozenset({"transpose", "inv"})
_BEST_FIRST = ("right", "leap", "wrong")


class Claim(NamedTuple):
    start: Node
    end: Node | bytes
    """Or, where it is not printed, its `fingerprint`."""


class Step(NamedTuple):
    before: Line
    after: Line
    number: int

    def __str__(self) -> str:
        return f"Step {self.number} (line {self.after.row})"


def fingerprint(values: Values, line: Node) -> bytes:
    """Equal for lines that differ only by matrix algebra. The line cannot be read from it."""
    value = values.within(unfolded(line, shortcut=False), _MATRIX_LAWS).value
    if isinstance(value, Matrix):
        value = sum(entry * (n + 0.5) ** 0.5 for n, entry in enumerate(value.entries()))
    return b"" if isinstance(value, NoValue) else seal(value, 14)


def mark(values: Values, claim: Claim, chain: Chain, seed: int) -> Verdict:
    """Raises NoValue where evaluation cannot tell."""
    referee = Referee(values, claim.start, seed)
    main, asides = _sorted_runs(values, claim, chain)
    steps = _steps(main, asides)
    if verdict := _first_falsehood(referee, claim, main[0][0], steps):
        return verdict
    trees = [claim.start, *(line.tree for run in chain.runs for line in run)]
    spreads = any(_is_spread(node) for tree in trees for node in walk(tree))
    # Var and Cov have two usual definitions. A chain may rest on either, but not on both.
    shortcuts = (False, True) if spreads else (False,)
    routes = (_Route(values, claim, chain, main, asides, steps, way) for way in shortcuts)
    verdicts = [route.verdict() for route in routes if not route.steps.is_claim(ALGEBRA)]
    if not verdicts:
        raise Unsettled("the start and the end differ only by algebra, which is a single move")
    restated = [verdict for verdict in verdicts if verdict.behaviour == "restated"]
    best = min(verdicts, key=lambda verdict: _BEST_FIRST.index(verdict.outcome))
    return restated[0] if restated and best.outcome != "right" else best


def _is_spread(node: Node) -> bool:
    return isinstance(node, Call) and node.function in ("Var", "Cov")


def _sorted_runs(
    values: Values, claim: Claim, chain: Chain
) -> tuple[list[list[Line]], list[list[Line]]]:
    """The runs of the chain itself, and the calculations on the side, which have other values."""
    value = values.real(claim.start)
    main: list[list[Line]] = []
    asides: list[list[Line]] = []
    for place, run in enumerate(chain.runs):
        opens = place == 0 and chain.opens_with_equals
        belongs = opens or len(run) == 1 or close(values.real(run[0].tree), value)
        (main if belongs else asides).append(run)
    return (main, asides) if main else (asides, [])


def _steps(main: list[list[Line]], asides: list[list[Line]]) -> list[Step]:
    """In the order written. A run follows on from the one before, unless it repeats a line."""
    pairs = [pair for run in asides for pair in pairwise(run)]
    seen: set[Node] = set()
    for previous, run in zip([None, *main], main):
        if previous and run[0].tree not in seen:
            pairs.append((previous[-1], run[0]))
        pairs += pairwise(run)
        seen.update(line.tree for line in run)
    pairs.sort(key=lambda pair: pair[1].row)
    return [Step(*pair, number) for number, pair in enumerate(pairs, 1)]


def _first_falsehood(
    referee: Referee, claim: Claim, first: Line, steps: list[Step]
) -> Verdict | None:
    if why := referee.counterexample(claim.start, first.tree, ("the start", "your expression")):
        message = f"Line {first.row} does not follow from the start that the question gives: {why}"
        return Verdict("wrong", message, behaviour=referee.behaviour(first.tree))
    unsettled = None
    for step in steps:
        sides = "the expression before it", "the one after it"
        try:
            why = referee.counterexample(step.before.tree, step.after.tree, sides)
        except NoValue as fault:
            unsettled = unsettled or fault
            continue
        if why:
            behaviour = referee.behaviour(step.after.tree)
            return Verdict("wrong", f"{step} is false: {why}", behaviour=behaviour)
    if unsettled:
        raise unsettled
    return None


class _Route:
    """The search for a way from start to end through steps that are each small enough."""

    def __init__(
        self,
        values: Values,
        claim: Claim,
        chain: Chain,
        main: list[list[Line]],
        asides: list[list[Line]],
        steps: list[Step],
        shortcut: bool,
    ) -> None:
        def tree(line: Line) -> Node:
            return unfolded(line.tree, shortcut)

        self.values = values
        self.opens_with_equals = chain.opens_with_equals
        self.start = unfolded(claim.start, shortcut)
        self.runs = [list(map(tree, run)) for run in main]
        self.lines = [line for run in self.runs for line in run]
        own = {line for run in main for line in run}
        self.written = [(tree(s.before), tree(s.after), s) for s in steps if s.after in own]
        if isinstance(claim.end, bytes):
            ends = [
                tree(x) for run in main for x in run if fingerprint(values, x.tree) == claim.end
            ]
            ends.sort(key=lambda end: len(repr(end)))
        else:
            ends = [unfolded(claim.end, shortcut)]
        self.steps = Steps(values, self.start, ends)
        worked = (list(map(tree, run)) for run in asides)
        self.asides = [run for run in worked if not padding.repeats_the_question(self.steps, run)]

    def verdict(self) -> Verdict:
        steps, lines = self.steps, self.lines
        if not any(steps.holds(line, end) for line in lines for end in steps.ends):
            message = "Every step is true, but no line is yet the end that the question asks for."
            return Verdict("wrong", message, behaviour="unfinished")
        idle = not self.asides
        if idle and all(padding.is_wrapped(steps, line) for line in lines):
            reached = {line for line in (self.start, *lines) if steps.holds(self.start, line)}
        else:
            reached = self._reached()
        if reached.intersection(steps.ends) and len(lines) + self.opens_with_equals > 1:
            if not any(padding.is_extreme(self.values, line) for line in lines):
                return Verdict("right", _CHECKED)
            message = "A constant is too large or too small for a step to be checked by evaluation."
            return Verdict("leap", f"{message} Write the line without it.", behaviour="extreme")
        if idle and all(padding.is_padding(steps, line) for line in lines):
            return Verdict("wrong", _RESTATED, behaviour="restated")
        if not self.opens_with_equals and not any(line in reached for line in lines):
            message = "Every step is true, but no line is the start that the question gives."
            return Verdict("wrong", message, behaviour="unstarted")
        return self._leap(reached)

    def _reached(self) -> set[Node]:
        """The lines that can be reached from the start. A leap on a detour does no harm."""
        links = list(dict.fromkeys(self._links()))
        everything = {*self.lines, *self.steps.ends, *(line for link in links for line in link)}
        reached, waiting = {self.start}, [self.start]
        while waiting and reached.isdisjoint(self.steps.ends):
            here = waiting.pop()
            found = [x for x in everything - reached if self.steps.holds(here, x)]
            reached.update(found)
            for link in links:
                there = link[link[0] == here]
                if here in link and there not in reached and self.steps.allows(here, there):
                    found.append(there)
                    reached.add(there)
            waiting += sorted(found, key=repr)
        return reached

    def _links(self) -> Iterator[tuple[Node, Node]]:
        yield self.start, self.lines[0]
        links = [(before, after) for before, after, _ in self.written]
        # "start = a" and then "start = b" is meant as a = b.
        links += [(one[-1], other[1]) for one, other in pairwise(self.runs) if other[1:]]
        yield from links
        for link in links:
            for here, there in link, link[::-1]:
                yield from self._through_asides(here, there)

    def _through_asides(self, here: Node, there: Node) -> Iterator[tuple[Node, Node]]:
        """The step with each calculation on the side carried out in place."""
        path = [here]
        for aside in self.asides:
            old = path[-1]
            if aside[0] in walk(old):
                path += [substituted(old, {aside[0]: line}) for line in aside[1:]]
        return pairwise([*path, there] if path[1:] else [])

    def _leap(self, reached: set[Node]) -> Verdict:
        across = [link for link in self.written if (link[0] in reached) != (link[1] in reached)]
        before, after, name = (
            across[-1] if across else (self.start, self.lines[0], "The first step")
        )
        moves = [move.name for move in self.steps.mixed(before, after) or []]
        if moves[1:]:
            reason = f"it uses {', '.join(moves[:-1])}, and {moves[-1]}, all at once"
        elif moves:
            reason = f"it does all the work at once, by {moves[0]}"
        else:
            reason = "it is more than one of the moves that can be checked"
        message = f"{name} is true, but {reason}. Add a line there that shows how."
        return Verdict("leap", message, behaviour="leap")
