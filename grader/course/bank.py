"""The case bank: what one pass of the checks over the reference leaves for every later replay."""

from pathlib import Path

from msgspec import DecodeError, Struct, msgpack

from grader.course.outline import Outline, Problem
from grader.errors import CourseError

FORMAT = 1


class Case(Struct, array_like=True):
    """One drawn input. Values are encoded by `grader.wire`."""

    inputs: bytes
    seed: int
    """From which a sampler's generators are seeded."""
    calls: list[bytes]
    """The arguments of each call of the answer. One built from an earlier result is empty."""
    results: list[bytes]
    """What the reference gave for each of those calls."""
    asked: list[tuple[str, bytes, bytes]]
    """What the check asked of the reference: a name, the arguments and the value."""


class Recording(Struct):
    """One check's cases, the simplest first."""

    name: str
    cases: list[Case]
    floor: float
    """The default absolute tolerance."""
    raises: bool = False
    """Whether the reference raises an exception that the check is waiting for."""


class Mistake(Struct):
    """How a known mistake is recognised, without its code or its text."""

    hint: str
    results: list[bytes] = []
    """What a function gives on the part's probes."""
    key: bytes = b""
    """What a written answer is judged against."""
    fails: str = ""
    """The check whose failure is sign enough."""


class PartBank(Struct):
    recordings: list[Recording] = []
    key: bytes = b""
    probes: list[bytes] = []
    """A few calls that tell wrong answers apart."""
    mistakes: list[Mistake] = []
    withheld: bool = False
    """Whether a hidden check was left out."""
    fault: str = ""
    """The author's slip, for which the part cannot be marked."""


class ProblemBank(Struct):
    digest: str
    """Of everything that this was made from."""
    problem: Problem
    parts: dict[str, PartBank]


class Bank(Struct):
    """One assignment."""

    format: int
    name: str
    title: str
    text: str
    public: bool
    """Whether it is for students: other cases, no hidden check and no readable key."""
    problems: list[ProblemBank]

    def outline(self) -> Outline:
        return Outline(self.name, self.title, self.text, [p.problem for p in self.problems])

    def faults(self) -> list[str]:
        parts = (part for problem in self.problems for part in problem.parts.values())
        return list(dict.fromkeys(part.fault for part in parts if part.fault))


class _Versioned(Struct):
    format: int


def read_bank(file: Path) -> Bank:
    content = file.read_bytes()
    try:
        if (version := msgpack.decode(content, type=_Versioned).format) != FORMAT:
            raise CourseError(f"{file} has format {version}, which needs a newer propgrade.")
        return msgpack.decode(content, type=Bank)
    except DecodeError as error:
        raise CourseError(f"{file} is damaged ({error}). Get a fresh copy of it.") from None
