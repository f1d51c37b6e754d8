"""Numbers, choices and texts: the written answers that need no formula reader."""

import math
import re
from collections.abc import Mapping
from fractions import Fraction
from hashlib import blake2b
from typing import Any

import numpy as np
from msgspec import msgpack

from grader.authoring.written import Verdict
from grader.errors import CourseError
from grader.results import Kind

Seal = tuple[float, bytes]
"""Where a grid of cells starts, and the digest of the cell that holds the answer."""


class Number:
    """A constant or a tuple of them. None and NaN both mean "undefined"."""

    kind: Kind = "number"
    uses: tuple[str, ...] = ()

    def __init__(self, within: float = 0.001) -> None:
        if not within > 0:
            raise CourseError("`within` must be above 0. For a whole number, use 0.001.")
        self.width = 2 * within * (1 + 1e-9)

    def record(self, answer: Any, others: Mapping[str, Any], seed: int, public: bool) -> bytes:
        """The key is a cell as wide as the tolerance, centred on the answer and known by digest."""
        values = _numbers(answer)
        if values is None:
            raise CourseError("the answer is not a number or a tuple of numbers")
        salt = seed.to_bytes(8, "big")
        starts = [x % self.width if math.isfinite(x) else 0.0 for x in values]
        seals = [
            (start, self._digest(x, start, salt, n))
            for n, (x, start) in enumerate(zip(values, starts))
        ]
        return msgpack.encode((salt, seals))

    def takes_for_zero(self, answer: Any) -> bool:
        """Whether the tolerance swallows the whole answer."""
        return 0 < max(map(abs, _numbers(answer) or [0])) <= self.width / 2

    def judge(self, answer: Any, others: Mapping[str, Any], key: bytes) -> Verdict:
        salt, seals = msgpack.decode(key, type=tuple[bytes, list[Seal]])
        values = _numbers(answer)
        if values is None or len(values) != len(seals):
            wanted = f"a tuple of {len(seals)} numbers" if len(seals) > 1 else "a single number"
            return Verdict("wrong", f"The answer should be {wanted}.", behaviour="form")
        wrong = [
            str(n + 1)
            for n, (x, (start, digest)) in enumerate(zip(values, seals))
            if self._digest(x, start, salt, n) != digest
        ]
        if not wrong:
            return Verdict("right")
        message = "This is not the right value."
        if len(seals) > 1:
            entries = f"entries {', '.join(wrong)} are" if wrong[1:] else f"entry {wrong[0]} is"
            message = f"Counting from 1, {entries} not right."
        return Verdict("wrong", message, behaviour=" ".join(f"{x:.3g}" for x in values))

    def _digest(self, x: float, start: float, salt: bytes, position: int) -> bytes:
        cell = (x - start) / self.width
        name = f"{position} {round(cell) if math.isfinite(cell) else cell}"
        return blake2b(name.encode(), key=salt, digest_size=12).digest()


def _numbers(answer: Any) -> list[float] | None:
    if isinstance(answer, np.ndarray):
        answer = answer.tolist()
    try:
        return [_number(x) for x in (answer if isinstance(answer, list | tuple) else [answer])]
    except (TypeError, ValueError, ArithmeticError):
        return None


def _number(value: Any) -> float:
    if isinstance(value, str) and re.fullmatch(r"\s*[-+]?\d{1,50} ?/ ?\d{1,50}\s*", value):
        return float(Fraction(value.replace(" ", "")))
    return math.nan if value is None else float(value)


class Choice:
    """The letter of an option. A kit checks its form only, or trying each would give it away."""

    kind: Kind = "choice"
    uses: tuple[str, ...] = ()

    def record(self, answer: Any, others: Mapping[str, Any], seed: int, public: bool) -> bytes:
        """The answer comes as the question's text and the list of right options."""
        question, accepted = answer
        options = sorted(set(re.findall(r"(?<!\S)\(([a-z])\)\s", question)))
        letters = [_letter(option) for option in accepted]
        if not set(letters) <= set(options):
            raise CourseError('the answer is not the letter of an option such as "(a) ..."')
        return msgpack.encode((options, None if public else letters))

    def judge(self, answer: Any, others: Mapping[str, Any], key: bytes) -> Verdict:
        options, accepted = msgpack.decode(key)
        letter = _letter(answer)
        if letter not in options:
            listed = ", ".join(f'"{option}"' for option in options)
            return Verdict("wrong", f"The answer should be one of {listed}.", behaviour="form")
        if accepted is None:
            return Verdict("undecided", "A choice is marked in the instructor's run.")
        if letter in accepted:
            return Verdict("right")
        return Verdict("wrong", f"Option ({letter}) is not right.", behaviour=letter)


def _letter(answer: Any) -> str:
    return answer.strip(" \t\n().").lower() if isinstance(answer, str) else ""


class Text:
    """Words, which a person marks."""

    kind: Kind = "text"
    uses: tuple[str, ...] = ()

    def record(self, answer: Any, others: Mapping[str, Any], seed: int, public: bool) -> bytes:
        return b""

    def judge(self, answer: Any, others: Mapping[str, Any], key: bytes) -> Verdict:
        return Verdict("undecided", "A person marks this answer.")
