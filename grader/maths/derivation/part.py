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
        key = Key(VERSION, seed, used)
        with precision(DIGITS):
            try:
                values, claim = self._claim(used, key)
                chain = read(answer, values.setting.names)
                end = chain.runs[-1][-1].tree if isinstance(claim.end, bytes) else claim.end
                if isinstance(claim.end, bytes):
                    key.end = fingerprint(values, end)
                    claim = Claim(claim.start, key.end)
                verdict = mark(values, claim, chain, seed)
                bare = Chain([[Line(side, side, 1) for side in (claim.start, end)]], False)
                needs_no_steps = mark(values, claim, bare, seed).outcome == "right"
            except Unreadable as fault:
                raise CourseError(f"the derivation cannot be read. {fault}") from None
            except NoValue as fault:
                raise CourseError(f"the derivation cannot be checked, because {fault}") from None
        if needs_no_steps:
            raise CourseError("the claim is a single move, so it has no steps to ask for")
        if verdict.outcome != "right":
            raise CourseError(f"the reference's derivation does not pass. {verdict.message}")
        key.used = None if public else used
        return msgpack.encode(key)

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
                values, claim = self._claim(used, wanted)
            except (CourseError, NoValue):
                if wanted.used is not None or not used:
                    raise
                message = f"The claim does not hold with what you gave for {_listed(self.uses)}."
                return Verdict("undecided", f"{message} Put that right, and this will be checked.")
            return _judged(values, claim, answer, wanted.seed)

    def _formulas(self, others: Mapping[str, Any]) -> dict[str, str]:
        """The text of each answer that is used, without a label such as "mean =" before it."""
        answers = {name: others.get(name) for name in self.uses}
        found = {n: runs(str(x)) for n, x in answers.items() if isinstance(x, str | int | float)}
        return {name: pieces[-1][-1].text for name, pieces in found.items() if pieces}

    def _claim(self, used: dict[str, str], key: Key) -> tuple[Values, Claim]:
        setting, claim = _parsed(self.start, self.end, self.domain, self.givens, (*used.items(),))
        values = Values(setting)
        if isinstance(claim.end, bytes):
            return values, Claim(claim.start, key.end)
        referee = Referee(values, claim.start, key.seed)
        if why := referee.counterexample(claim.start, claim.end, ("the start", "the end")):
            raise CourseError(f"the claim is false: {why}")
        return values, claim


@lru_cache(maxsize=64)
def _parsed(
    start: str, end: str | None, domain: Texts, givens: Texts, used: Texts
) -> tuple[Setting, Claim]:
    try:
        setting = Setting(dict(domain), dict(givens), dict(used))
        return setting, Claim(setting.parse(start), b"" if end is None else setting.parse(end))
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
