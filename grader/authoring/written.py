"""What the engine needs from each kind of answer that is written down and not called."""

from collections.abc import Mapping
from typing import Any, Literal, Protocol

from msgspec import Struct

from grader.results import Kind


class Verdict(Struct):
    """What a judge makes of one written answer."""

    outcome: Literal["right", "wrong", "leap", "undecided"]
    """A leap waits for another line or for a person. Undecided waits for staff."""
    message: str = ""
    """For the student. It never holds the right answer."""
    typeset: list[str] = []
    """Each line as it was read, as a MathML element in which the student's text is escaped."""
    behaviour: str = ""
    """Equal for answers that are wrong in the same way."""


class Written(Protocol):
    """The public description of a number, formula, derivation, choice or text."""

    @property
    def kind(self) -> Kind: ...

    @property
    def uses(self) -> tuple[str, ...]:
        """The other parts of the problem whose answers this one builds on."""

    def record(self, answer: Any, others: Mapping[str, Any], seed: int, public: bool) -> bytes:
        """The key by which `judge` knows this answer. `others` has the reference's `uses`.

        A public key goes into a student's kit, so no answer can be read from it. An answer that
        is unfit to be a key raises CourseError.
        """

    def judge(self, answer: Any, others: Mapping[str, Any], key: bytes) -> Verdict:
        """The verdict on any plain data. `others` has those of `uses` that the student gave."""
