"""A part whose answer is a derivation."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from msgspec import Struct, msgpack

from grader.authoring.written import Verdict
from grader.errors import CourseError
from grader.maths.arithmetic import precision
from grader.maths.derivation.ends import Claim, Fingerprint, fingerprint
from grader.maths.derivation.layout import runs
from grader.maths.derivation.marking import BEST_FIRST, bare_claim, mark
from grader.maths.derivation.reading import Chain, Unchecked, read
from grader.maths.derivation.route import INCOMPLETE
from grader.maths.derivation.setting import DIGITS, Setting, Values
from grader.maths.derivation.truth import Referee
from grader.maths.faults import NoValue, Unreadable
from grader.maths.tree import Node
from grader.maths.typeset import mathml
from grader.results import Kind

VERSION = 2
Texts = tuple[tuple[str, str], ...]


class Key(Struct):
    version: int
    seed: int
    used: dict[str, str] | None
    """The reference's answers that the claim builds on. A public key has none."""
    end: Fingerprint | None
    """Only for an end that is not printed."""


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

    def _proved(self, answer: Any, used: dict[str, str], seed: int) -> Fingerprint | None:
        """See that the reference's chain passes and the bare claim does not. Gives `Key.end`."""
        values, start, end = self._sides(used)
        if end:
            _require_true(values, start, end, seed)
        chain = read(answer, values.setting.names)
        end = end or chain.runs[-1][-1].tree
        printed = self.end is not None and self.end.strip() not in self.uses
        hidden = None if printed else fingerprint(values, end)
        claim = Claim(start, hidden or end)
        if (verdict := mark(values, claim, chain, seed)).outcome != "right":
            raise CourseError(f"the reference's derivation does not pass. {verdict.message}")
        bare = Chain([bare_claim(start, end)], opens_with_equals=False)
        if mark(values, claim, bare, seed).outcome == "right":
            raise CourseError("the claim is a single move, so it has no steps to ask for")
        return hidden

    def judge(self, answer: Any, others: Mapping[str, Any], key: bytes) -> Verdict:
        wanted = msgpack.decode(key, type=Key)
        if wanted.version != VERSION:
            raise CourseError("this derivation was recorded by another version of the grader")
        own = self._formulas(others)
        with precision(DIGITS):
            if wanted.used is None:
                return self._on_own_answers(answer, own, wanted)
            verdict = _judged(*self._posed(wanted.used, wanted), answer, wanted.seed)
            # How an answer is written bears on the size of a step, and the kit went by the own.
            if verdict.outcome != "right" and self._is_rewording(own, wanted.used, wanted.seed):
                in_kit = self._on_own_answers(answer, own, wanted)
                if in_kit.outcome != "undecided":
                    return min(verdict, in_kit, key=lambda x: BEST_FIRST.index(x.outcome))
            return verdict

    def _on_own_answers(self, answer: Any, own: dict[str, str], key: Key) -> Verdict:
        if missing := [name for name in self.uses if name not in own]:
            message = f"This builds on {_listed(missing)}. Answer that first"
            return Verdict("undecided", f"{message}, and it will be checked.")
        try:
            posed = self._posed(own, key)
        except (CourseError, NoValue):
            if not own:
                raise
            message = f"The claim does not hold with what you gave for {_listed(self.uses)}."
            return Verdict("undecided", f"{message} Put that right, and this will be checked.")
        return _judged(*posed, answer, key.seed)

    def _is_rewording(self, own: dict[str, str], used: dict[str, str], seed: int) -> bool:
        """Whether the student's answers are the reference's in other words, givens aside."""
        if own == used or own.keys() != used.keys():
            return False
        try:
            for name, text in own.items():
                setting, right, given = _parsed(name, text, self.domain, (), tuple(used.items()))
                if given is None or _difference(Values(setting), right, given, seed):
                    return False
        except (CourseError, NoValue):
            return False
        return True

    def _formulas(self, others: Mapping[str, Any]) -> dict[str, str]:
        """The text of each answer that is used, without a label such as "mean =" before it."""
        answers = {name: others.get(name) for name in self.uses}
        found = {n: runs(str(x)) for n, x in answers.items() if isinstance(x, str | int | float)}
        return {name: pieces[-1][-1].text for name, pieces in found.items() if pieces}

    def _posed(self, used: dict[str, str], key: Key) -> tuple[Values, Claim]:
        values, start, end = self._sides(used)
        if key.end or end is None:
            return values, Claim(start, key.end or Fingerprint(b"", b""))
        _require_true(values, start, end, key.seed)
        return values, Claim(start, end)

    def _sides(self, used: dict[str, str]) -> tuple[Values, Node, Node | None]:
        texts = self.start, self.end, self.domain, self.givens, tuple(used.items())
        setting, start, end = _parsed(*texts)
        return Values(setting), start, end


def _difference(values: Values, start: Node, end: Node, seed: int) -> str | None:
    return Referee(values, start, seed).counterexample(start, end, ("the start", "the end"))


def _require_true(values: Values, start: Node, end: Node, seed: int) -> None:
    if why := _difference(values, start, end, seed):
        raise CourseError(f"the claim is false: {why}")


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
        return _unread(fault)
    try:
        verdict = mark(values, claim, chain, seed)
    except NoValue as fault:
        verdict = Verdict("undecided", f"Your derivation was not checked, because {fault}.")
    if chain.unread and verdict.behaviour in INCOMPLETE:
        verdict = _unread(chain.unread, waits=verdict.outcome == "leap")
    verdict.typeset = [mathml(line.typed) for run in chain.runs for line in run]
    return verdict


def _unread(fault: Unreadable, waits: bool = False) -> Verdict:
    waits = waits or isinstance(fault, Unchecked)
    return Verdict("leap" if waits else "wrong", str(fault), behaviour="unreadable")


def _listed(names: Sequence[str]) -> str:
    return " and ".join(names)
