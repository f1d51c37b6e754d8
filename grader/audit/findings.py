"""What an audit of one assignment finds."""

from typing import Literal

from msgspec import Struct

from grader.audit.mutants import Mutant

LEAST_CAUGHT = 0.99

Fate = Literal["caught", "same", "close", "different", "pending", "idle"]
"""A survivor's results are the reference's bit for bit, or to rounding, or differ from them;
or it is left for staff. An idle mutant reaches only constants, and leaves them as they were."""


class Finding(Struct):
    place: str
    """A file and a line, where there is one."""
    summary: str
    details: str = ""
    fault: bool = True


class Step(Struct):
    """One thing that the audit confirms."""

    claim: str
    findings: list[Finding]

    @property
    def failed(self) -> bool:
        return any(finding.fault for finding in self.findings)


class Survivor(Struct):
    mutant: Mutant
    fate: Fate


class Figures(Struct):
    assignment: str
    parts: int = 0
    marked: float = 0
    """The share of the points that the grader marks."""
    right: int = 0
    mistakes: int = 0
    seeds: int = 0
    caught: int = 0
    excused: int = 0
    survivors: int = 0

    @property
    def mutants(self) -> int:
        return self.caught + self.excused + self.survivors

    @property
    def catch_rate(self) -> float:
        return self.caught / (self.caught + self.survivors) if self.survivors else 1
