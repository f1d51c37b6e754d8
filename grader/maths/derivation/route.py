"""The search for a way from start to end through true steps that are each small enough."""

from collections.abc import Iterator
from itertools import pairwise

from grader.authoring.written import Verdict
from grader.maths.derivation import padding
from grader.maths.derivation.ends import Claim, Fingerprint, fingerprint, is_near, states
from grader.maths.derivation.moves import Steps
from grader.maths.derivation.outline import Outline
from grader.maths.derivation.setting import Values
from grader.maths.derivation.shapes import plain, substituted
from grader.maths.tree import Node, walk

_CHECKED = "Each step was checked by evaluation, which is not a formal proof."
_RESTATED = (
    "This only restates the claim: each line is the start or the end in other words. "
    "Write the steps that lead from one to the other."
)
_EXTREME = (
    "A constant is too large or too small for a step to be checked by evaluation. "
    "Write the line without it."
)
_UNSTARTED = "Every step is true, but no line is the start that the question gives."
_UNFINISHED = "Every step is true, but no line is yet the end that the question asks for."
INCOMPLETE = ("restated", "unstarted", "unfinished")
"""The behaviours of a chain in which nothing is false but something is missing."""

Link = tuple[Node, Node]


class Route:
    """`shortcut` says which of its two usual definitions Var has."""

    def __init__(self, values: Values, claim: Claim, outline: Outline, shortcut: bool) -> None:
        def tree(line: Node) -> Node:
            return plain(line, shortcut)

        self.start = tree(claim.start)
        self.runs = [[tree(line.tree) for line in run] for run in outline.main]
        self.lines = [line for run in self.runs for line in run]
        own = [line for run in outline.main for line in run]
        self.written = {
            (tree(step.before.tree), tree(step.after.tree)): str(step)
            for step in outline.steps
            if step.after in own
        }
        typed = [line.tree for line in own]
        if isinstance(claim.end, Fingerprint):
            prints = {tree(line): fingerprint(values, line) for line in typed}
            exact = [line for line in prints if prints[line].exact == claim.end.exact]
            near = [line for line in prints if prints[line].near == claim.end.near]
            self.steps = Steps(
                values, self.start, sorted(exact or near, key=lambda x: len(repr(x)))
            )
            self.lasts = exact
        else:
            self.steps = Steps(values, self.start, [tree(claim.end)])
            self.lasts = [tree(line) for line in typed if states(self.steps, line, claim.end)]
        self.firsts = [tree(line) for line in typed if states(self.steps, line, claim.start)]
        # Var(X) can state both ends of a claim, one by each definition.
        self.lasts = [line for line in self.lasts if not self.steps.holds(line, self.start)]
        self.firsts = [line for line in self.firsts if line not in self.lasts]
        if outline.opens_with_equals:
            self.firsts.append(self.start)
            self.written = {(self.start, self.lines[0]): "The first step", **self.written}
        worked = ([tree(line.tree) for line in run] for run in outline.asides)
        self.asides = [run for run in worked if not padding.repeats_the_question(self.steps, run)]

    def verdict(self) -> Verdict:
        steps, lines = self.steps, self.lines
        firsts = self.firsts or [line for line in lines if is_near(steps, line, self.start)]
        lasts = self.lasts or [x for x in lines if any(is_near(steps, x, e) for e in steps.ends)]
        if not lasts:
            return Verdict("wrong", _UNFINISHED, behaviour="unfinished")
        idle = not self.asides
        if idle and all(padding.is_copy(steps, line) for line in lines):
            reached = {line for line in (self.start, *lines) if steps.holds(self.start, line)}
        else:
            reached = self._reached(firsts, lasts) if firsts else set()
        joined = not reached.isdisjoint(lasts)
        if joined and self.firsts and self.lasts:
            if any(padding.is_extreme(steps.values, line) for line in lines):
                return Verdict("leap", _EXTREME, behaviour="extreme")
            return Verdict("right", _CHECKED)
        if not joined and idle and all(padding.is_padding(steps, line) for line in lines):
            return Verdict("wrong", _RESTATED, behaviour="restated")
        if not firsts:
            return Verdict("wrong", _UNSTARTED, behaviour="unstarted")
        if not self.firsts:
            return Verdict(
                "leap", f"{_UNSTARTED} Write it as the first line.", behaviour="unstarted"
            )
        if not self.lasts:
            return Verdict(
                "leap", f"{_UNFINISHED} Write it as the last line.", behaviour="unfinished"
            )
        return self._leap(reached)

    def _reached(self, firsts: list[Node], lasts: list[Node]) -> set[Node]:
        """The lines that can be reached from the start. A leap on a detour does no harm."""
        links = list(dict.fromkeys(self._links()))
        everything = {*self.lines, *(line for link in links for line in link)}
        reached, waiting = set(firsts), list(dict.fromkeys(firsts))
        while waiting and reached.isdisjoint(lasts):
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

    def _links(self) -> Iterator[Link]:
        # "start = a" and then "start = b" is meant as a = b.
        links = [*self.written, *((a[-1], b[1]) for a, b in pairwise(self.runs) if b[1:])]
        yield from links
        for link in links:
            for here, there in link, link[::-1]:
                yield from self._through_asides(here, there)
        # A chain that would pass without one of its lines is not the worse for that line.
        yield from zip(self.lines, self.lines[2:])

    def _through_asides(self, here: Node, there: Node) -> Iterator[Link]:
        """The step with each calculation on the side carried out in place."""
        path = [here]
        for aside in self.asides:
            old = path[-1]
            if aside[0] in walk(old):
                path += [substituted(old, {aside[0]: line}) for line in aside[1:]]
        return pairwise([*path, there] if path[1:] else [])

    def _leap(self, reached: set[Node]) -> Verdict:
        across = [link for link in self.written if (link[0] in reached) != (link[1] in reached)]
        link = across[-1] if across else (self.start, self.lines[0])
        moves = [move.name for move in self.steps.mixed(*link) or []]
        if moves[1:]:
            reason = f"it uses {', '.join(moves[:-1])}, and {moves[-1]}, all at once"
        elif moves:
            reason = f"it does all the work at once, by {moves[0]}"
        else:
            reason = "it is more than one of the moves that can be checked"
        step = self.written.get(link, "The first step")
        message = f"{step} is true, but {reason}. Add a line there that shows how."
        return Verdict("leap", message, behaviour="leap")
