"""Seeded values for one point. Constrained values are binary fractions, so they are exact."""

import math
from functools import cached_property, lru_cache
from hashlib import blake2b
from itertools import pairwise
from random import Random
from typing import Any, NamedTuple

from grader.maths.faults import NoValue

_SIMPLE = [2.0, 3.0, 0.5, 1.5, 4.0, 5.0, 2.5]
_SIMPLE_SHARES = [0.5, 0.25, 0.75, 0.125, 0.375]
_STRATA = 6
_DECADES = {"wide": (0.8, 1.5), "spread": (1.2, 4), "extreme": (7, 9)}


class Interval(NamedTuple):
    low: float = -math.inf
    high: float = math.inf
    closed: tuple[bool, bool] = (False, False)
    integer: bool = False
    options: tuple[float, ...] = ()


@lru_cache(maxsize=1024)
def _strata(place: int) -> list[int]:
    """The order in which the name in this place goes through its range. It starts on both sides."""
    rng = Random(place)
    lower, upper = rng.sample(range(3), 3), rng.sample(range(3, _STRATA), 3)
    # The sides follow the bits of the place, so that a few names meet in every pattern of signs.
    sides = [0, 1, 0, 1, 0, 1], [0, 0, 1, 1, 1, 0], [1, 0, 0, 1, 0, 1], [1, 0, 1, 0, 0, 1]
    return [(upper if side else lower).pop() for side in sides[place % 4]]


@lru_cache(maxsize=256)
def _drawn_before(salt: str) -> dict[tuple[int, Interval], float]:
    """A number depends only on the salt, its place and its range, which most domains share."""
    return {}


def _short(x: float) -> float:
    """With few enough digits to type into a calculator."""
    return float(f"{x:.4g}")


class Dice:
    """The values of one point, in one of these styles:

    simple     numbers that a person can work with, the same for every seed
    moderate   ordinary sizes, at which sums and integrals converge well
    wide       as large or small as sums and integrals can bear
    spread     many magnitudes
    extreme    very large, very small, or very near an end
    lowest     each name at its lower end if that is allowed; likewise highest
    edge       some names at an end
    corner     the names at their lower and upper ends in turn, in lists of ordinary length

    Small integers are the same for every seed, so no seed alone finds a fault at n = 1.
    """

    def __init__(self, seed: int, style: str, turn: int, attempt: int) -> None:
        self.style = style
        self.turn = turn + attempt + {"lowest": 3, "highest": 4, "spread": 2}.get(style, 0)
        self.place = 7 * attempt - 1
        self.retrying = attempt > 0
        self._salt = f"{0 if style == 'simple' else seed} {style} {turn} {attempt}"
        self._numbers = _drawn_before(self._salt)
        self._ends_met = 0

    @cached_property
    def rng(self) -> Random:
        """For values with a structure. Seeding it takes longer than drawing a few numbers."""
        return Random(self._salt)

    def _chance(self, low: float = 0, high: float = 1) -> float:
        """Uniform, and fixed for the present place."""
        digest = blake2b(f"{self._salt} {self.place}".encode(), digest_size=6).digest()
        return low + (high - low) * int.from_bytes(digest, "big") / 2**48

    def next_name(self) -> "Dice":
        self.place += 1
        return self

    def turn_corner(self) -> None:
        """In the style "corner", the next name goes to its other end."""
        self._ends_met += 1

    def _stratum(self) -> int:
        return _strata(self.place)[self.turn % _STRATA]

    def _end(self, interval: Interval) -> float | None:
        """The closed end at which this value should lie, if it should."""
        side = {"lowest": 0, "highest": 1}.get(self.style)
        if self.style == "edge" and (self.place + self.turn) % 2:
            side = int(self._stratum() > 2 and math.isfinite(interval.high))
        if self.style == "corner":
            side = (self._ends_met + self.turn) % 2
        if side is None or (self.retrying and self._stratum() % 2):
            return None
        end = (interval.low, interval.high)[side]
        return end if interval.closed[side] and math.isfinite(end) else None

    def size(self, interval: Interval) -> float:
        """A length, or another number that must stay small."""
        if not interval.integer:
            return self.number(interval)
        if self.style != "corner" and self._end(interval) == interval.low:
            return interval.low
        low = max(interval.low, 0)
        top = min(interval.high, max(low + 2, 4) + 2 * (self.style == "extreme"))
        if self.style == "simple":
            return int(min(max(low, 2) + (self.turn + self.place) % 2, top))
        low = min(max(low, 2), top) if self.style in ("moderate", "corner") else low
        return int(top - (self._stratum() + self.turn // 3) % (top - low + 1))

    def number(self, interval: Interval) -> float:
        if self.style == "corner":
            return self._number(interval)
        if (known := (self.place, interval)) not in self._numbers:
            self._numbers[known] = self._number(interval)
        return self._numbers[known]

    def _number(self, interval: Interval) -> float:
        if interval.options:
            return interval.options[self._stratum() % len(interval.options)]
        if (end := self._end(interval)) is not None or interval.low == interval.high:
            return interval.low if end is None else end
        if interval.integer:
            return self._integer(interval.low, interval.high)
        x = self._real(interval.low, interval.high)
        if not interval.low < x < interval.high:
            raise NoValue
        return x

    def _integer(self, low: float, high: float) -> int:
        width = high - low
        if self.style == "simple":
            offset = (self.place + self.turn) % 3 + 1 + (low == 0)
            if math.isinf(low) and self.turn % 2:
                offset = -offset
        elif self.style in ("wide", "spread"):
            offset = int(self._chance(0, min(width, 40) + 1))
        elif self.style == "extreme":
            offset = int(min(width + 1, 10 ** (2 + self.turn % 4)) * self._chance(0.2, 1))
        else:
            offset = (1, 2, 3, 4, 6, 7)[self._stratum()] - (self.style != "moderate")
        if math.isinf(low) and math.isinf(high):
            offset *= self.style != "lowest"
            return offset if self.style == "simple" or self._stratum() % 2 else -offset
        offset = abs(offset) if offset <= width else offset % int(width + 1)
        return int(low + offset if math.isfinite(low) else high - offset)

    def _real(self, low: float, high: float) -> float:
        bounded = math.isfinite(low) and math.isfinite(high)
        upper_half = self._stratum() >= _STRATA // 2
        if self.style == "simple":
            choices = _SIMPLE_SHARES if bounded else _SIMPLE
            x = choices[(self.place + self.turn) % len(choices)]
            if bounded and low == -high and x == 0.5:
                x = 0.875  # Zero makes a poor example.
            upper_half = self.turn == 0 or (self.place + self.turn) % 2 == 0
        elif self.style in _DECADES:
            # In four turns each name is large and small with either sign, in an order of its own.
            corner = [n for n in _strata(self.place) if n < 4][self.turn % 4]
            large, upper_half = corner % 2 == 1, corner > 1
            decades = self._chance(*_DECADES[self.style])
            x = _short(10 ** (decades if large and not bounded else -decades))
            x = 1 - x if bounded and large else x
        else:
            x = (self._stratum() + self._chance()) / _STRATA
            if bounded:
                x = _short(0.1 + 0.8 * x)
            else:
                x = _short(0.35 * 10 ** (x * 2 % 1 if math.isinf(low) and math.isinf(high) else x))
        if bounded:
            return low + x * (high - low)
        if math.isinf(low) and math.isinf(high):
            return x if upper_half else -x
        return low + x if math.isfinite(low) else high - x

    def array(self, interval: Interval, shape: list[int]) -> list[Any]:
        if shape[1:]:
            return [self.array(interval, shape[1:]) for _ in range(shape[0])]
        return [self.next_name().number(interval) for _ in range(shape[0])]

    def shares(self, count: int, bits: int = 40) -> list[float]:
        """Positive, and adding up to exactly 1."""
        parts = max(8, 2 ** (count.bit_length() + 1)) if self.style == "simple" else 2**bits
        cuts = sorted(self.rng.sample(range(1, parts), count - 1))
        if self.style == "extreme" and cuts and cuts[0] > 1000:
            cuts[0] = self.rng.randint(1, 1000)
        return [(b - a) / parts for a, b in pairwise([0, *cuts, parts])]

    def counts(self, count: int, total: int, least: int) -> list[int]:
        if (spare := total - count * least) < 0:
            raise NoValue
        cuts = sorted(self.rng.randint(0, spare) for _ in range(count - 1))
        if self.style == "wide":  # All in the last, and then all in the first.
            cuts = [spare * (self.turn % 2)] * len(cuts)
        return [least + b - a for a, b in pairwise([0, *cuts, spare])]

    def _entry(self) -> float:
        if self.style == "simple":
            return float(self.rng.choice([-2, -1, 1, 2, 3]))
        return self.rng.randint(-(2**21), 2**21) / 2**20

    def structured(self, kind: str, shape: list[int]) -> list[Any]:
        """An orthogonal matrix is drawn as any matrix, and made orthogonal when it is used."""
        rows, columns = range(shape[0]), range(shape[-1])
        if kind == "simplex":
            return self.shares(shape[0])
        if kind == "transition":
            return [self.shares(shape[0]) for _ in rows]
        if kind == "joint":
            cells = iter(self.shares(shape[0] * shape[1]))
            return [[next(cells) for _ in columns] for _ in rows]
        if kind == "column":
            return [self._entry() for _ in rows]
        if kind == "identity":
            return [[int(i == j) for j in columns] for i in rows]
        a = [[self._entry() for _ in columns] for _ in rows]
        if kind == "diagonal":
            return [[(abs(a[i][i]) + 0.5) * (i == j) for j in columns] for i in rows]
        if kind == "orthogonal":  # The half keeps a matrix of integers from being singular.
            return [[a[i][j] + 0.5 * (i == j) for j in columns] for i in rows]
        if kind == "symmetric":
            return [[a[i][j] + a[j][i] for j in columns] for i in rows]
        if kind == "spd":  # A A' + I
            return [
                [sum(x * y for x, y in zip(a[i], a[j])) + (i == j) for j in columns] for i in rows
            ]
        return a
