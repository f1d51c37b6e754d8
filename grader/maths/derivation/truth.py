"""Whether two lines are equal, and a counterexample where they are not."""

from grader.maths.derivation.setting import Place, Values, point_at
from grader.maths.derivation.standard import close
from grader.maths.faults import NoValue, Undefined, Unsettled
from grader.maths.matrices import Value, describe
from grader.maths.tree import Node, is_endless, walk
from grader.maths.values import show, show_apart, show_point

_SIMPLE = [Place(0, "simple", turn) for turn in range(4)]
_FEWEST_PLACES = 2


class Referee:
    def __init__(self, values: Values, start: Node, seed: int) -> None:
        self.values = values
        self.start = start
        # Four turns give each name both signs. The generic point, None, has the longest lists.
        self.places = [None, *(Place(seed, "moderate", turn) for turn in range(4))]

    def counterexample(self, before: Node, after: Node, sides: tuple[str, str]) -> str | None:
        """In words that call the two lines `sides`. Raises NoValue if evaluation cannot tell."""
        if before == after:
            return None
        costly = any(is_endless(node) for line in (before, after) for node in walk(line))
        agreed = 0
        fault: NoValue = Unsettled("the claim has a value at too few of the points tried")
        for place in self.places:
            if costly and agreed > _FEWEST_PLACES:
                break
            x, y = self.values.real(before, place), self.values.real(after, place)
            unsure = [v for v in (x, y) if isinstance(v, NoValue) and not isinstance(v, Undefined)]
            if unsure:
                fault = unsure[0]
            elif close(x, y):
                agreed += 1
            elif self._refutes(place, x, y):
                return self._in_words(before, after, place, sides)
        if agreed < _FEWEST_PLACES:
            raise fault
        return None

    def behaviour(self, line: Node) -> str:
        values = (self.values.real(line, place) for place in (None, _SIMPLE[0]))
        return "; ".join("none" if isinstance(x, NoValue) else show(x, 10) for x in values)

    def _refutes(self, place: Place | None, x: Value, y: Value) -> bool:
        """A line may lack a value at an integer that only some seeds meet, as 1/(n - 2) does."""
        if not any(isinstance(value, NoValue) for value in (x, y)):
            return True
        return place is None and not isinstance(self.values.real(self.start), NoValue)

    def _in_words(
        self, before: Node, after: Node, found: Place | None, sides: tuple[str, str]
    ) -> str:
        def values(place: Place | None) -> list[Value]:
            return [self.values.real(line, place) for line in (before, after)]

        def kinds(place: Place | None) -> list[bool]:
            return [isinstance(value, NoValue) for value in values(place)]

        alike = (p for p in _SIMPLE if kinds(p) == kinds(found) and not close(*values(p)))
        place = next(alike, found)
        setting = self.values.setting
        shown = show_point(setting.domain, point_at(setting, place) or {})
        at = f"{'for' if shown.startswith('one ') else 'at'} {shown} " if shown else ""
        x, y = values(place)
        for side, value in zip(sides, (x, y)):
            if isinstance(value, NoValue):
                return f"{at}{side} has no value, because {value}."
        fits = describe(x) == describe(y) or any(getattr(v, "stretches", False) for v in (x, y))
        first, second = show_apart(x, y) if fits else (describe(x), describe(y))
        return f"{at}{sides[0]} is {first} and {sides[1]} is {second}."
