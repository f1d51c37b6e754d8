"""A part whose answer is a derivation."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from msgspec import Struct, msgpack

from grader.authoring.written import Verdict
from grader.errors import CourseError
from grader.maths.arithmetic import precision
from grader.maths.derivation.layout import runs
from grader.maths.derivation.marking import Claim, fingerprint, mark
from grader.maths.derivation.reading import Chain, Line, read
from grader.maths.derivation.setting import DIGITS, Setting, Values
from grader.maths.derivation.truth import Referee
from grader.maths.faults import NoValue, Unreadable
from grader.maths.tree import Node
from grader.maths.typeset import mathml
from grader.results import Kind

VERSION = 1
Texts = tuple[tuple[str, str], ...]


class Key(Struct):
    version: int
    seed: int
    used: dict[str, str] | None
    """The reference's answers that the claim builds on. A public key has none."""
    end: bytes = b""
    """The fingerprint of an end that is not printed."""


class Derivation:
    """A chain of equalities from `start` to `end`, for every value in `domain`.

    An `end` of None is the last line of the reference's own chain. Each of `givens` is an equation,
    under the name that is chosen to satisfy it. In all of these texts, the name of a part in `uses`
    stands for that part's answer. docs/derivations.md has examples.
    """

    kind: Kind = "derivation"

    def __init__(
        self,
        start: str,
        end: str | None,
        domain: Mapping[str, str],
        *,
        givens: Mapping[str, str] | None = None,
        uses: Sequence[str] = (),
    ) -> None:
        self.start, self.end = start, end
        self.domain, self.givens = tuple(domain.items()), tuple((givens or {}).items())
        self.uses = (uses,) if isinstance(uses, str) else tuple(uses)

    def record(self, answer: Any, others: Mapping[str, Any], seed: int, public: bool) -> bytes:
        used = self._formulas(others)
        if missing := [name for name in self.uses if name not in used]:
            raise CourseError(f"the derivation uses {missing[0]}, which is no formula")
        with precision(DIGITS):
            try:
                fingerprint_of_end = self._proved(answer, used, seed)
            except Unreadable as fault:
                raise CourseError(f"the derivation cannot be read. {fault}") from None
            except NoValue as fault:
                raise CourseError(f"the derivation cannot be checked, because {fault}") from None
        return msgpack.encode(Key(VERSION, seed, None if public else used, fingerprint_of_end))

    def _proved(self, answer: Any, used: dict[str, str], seed: int) -> bytes:
        """See that the reference's chain passes and the bare claim does not. Gives `Key.end`."""
        values, start, end = self._claim(used, seed)
        chain = read(answer, values.setting.names)
        end = end or chain.runs[-1][-1].tree
        printed = self.end is not None and self.end.strip() not in self.uses
        hidden = b"" if printed else fingerprint(values, end)
        claim = Claim(start, hidden or end)
        if (verdict := mark(values, claim, chain, seed)).outcome != "right":
            raise CourseError(f"the reference's derivation does not pass. {verdict.message}")
        bare = Chain([[Line(side, side, 1) for side in (start, end)]], opens_with_equals=False)
        if mark(values, claim, bare, seed).outcome == "right":
            raise CourseError("the claim is a single move, so it has no steps to ask for")
        return hidden

    def judge(self, answer: Any, others: Mapping[str, Any], key: bytes) -> Verdict:
        wanted = msgpack.decode(key, type=Key)
        if wanted.version != VERSION:
            raise CourseError("this derivation was recorded by another version of the grader")
        used = self._formulas(others) if wanted.used is None else wanted.used
        if missing := [name for name in self.uses if name not in used]:
            message = (
                f"This builds on {_listed(missing)}. Answer that first, and it will be checked."
            )
            return Verdict("undecided", message)
        with precision(DIGITS):
            try:
                values, start, end = self._claim(used, wanted.seed, check=not wanted.end)
            except (CourseError, NoValue):
                if wanted.used is not None or not used:
                    raise
                message = f"The claim does not hold with what you gave for {_listed(self.uses)}."
                return Verdict("undecided", f"{message} Put that right, and this will be checked.")
            return _judged(values, Claim(start, wanted.end or end or b""), answer, wanted.seed)

    def _formulas(self, others: Mapping[str, Any]) -> dict[str, str]:
        """The text of each answer that is used, without a label such as "mean =" before it."""
        answers = {name: others.get(name) for name in self.uses}
        found = {n: runs(str(x)) for n, x in answers.items() if isinstance(x, str | int | float)}
        return {name: pieces[-1][-1].text for name, pieces in found.items() if pieces}

    def _claim(
        self, used: dict[str, str], seed: int, check: bool = True
    ) -> tuple[Values, Node, Node | None]:
        texts = self.start, self.end, self.domain, self.givens, tuple(used.items())
        setting, start, end = _parsed(*texts)
        values, sides = Values(setting), ("the start", "the end")
        if (
            check
            and end
            and (why := Referee(values, start, seed).counterexample(start, end, sides))
        ):
            raise CourseError(f"the claim is false: {why}")
        return values, start, end


@lru_cache(maxsize=64)
def _parsed(
    start: str, end: str | None, domain: Texts, givens: Texts, used: Texts
) -> tuple[Setting, Node, Node | None]:
    try:
        setting = Setting(dict(domain), dict(givens), dict(used))
        return setting, setting.parse(start), None if end is None else setting.parse(end)
    except Unreadable as fault:
        raise CourseError(f"the claim cannot be read. {fault}") from None


def _judged(values: Values, claim: Claim, answer: Any, seed: int) -> Verdict:
    try:
        chain = read(answer, values.setting.names)
    except Unreadable as fault:
        return Verdict("wrong", str(fault), behaviour="unreadable")
    try:
        verdict = mark(values, claim, chain, seed)
    except NoValue as fault:
        verdict = Verdict("undecided", f"Your derivation was not checked, because {fault}.")
    verdict.typeset = [mathml(line.typed) for run in chain.runs for line in run]
    return verdict


def _listed(names: Sequence[str]) -> str:
    return " and ".join(names)
