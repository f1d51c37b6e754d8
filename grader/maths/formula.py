"""A part whose answer is a formula: anything equal to the key on the domain is right."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from hashlib import blake2b
from typing import Any, NamedTuple

from msgspec import msgpack

from grader.authoring.written import Verdict
from grader.errors import CourseError
from grader.maths import conditions, expressions
from grader.maths.arithmetic import precision
from grader.maths.domain import Domain
from grader.maths.faults import Ambiguous, NoValue, Unreadable, Unsettled
from grader.maths.from_sympy import number_text
from grader.maths.keys import VERSION, Key
from grader.maths.lexemes import lexemes
from grader.maths.parser import parse_tokens
from grader.maths.tokens import tokenise, top_level
from grader.maths.tree import (
    Binder,
    Call,
    Derivative,
    Name,
    Node,
    Number,
    is_condition,
    is_endless,
    walk,
)
from grader.maths.typeset import mathml
from grader.maths.values import EXACT
from grader.maths.vocabulary import ARITY, FUNCTIONS
from grader.results import Kind

UNREADABLE = "unreadable"
"""The behaviour of every answer that cannot be read, or is past the limit of size."""

_OPEN_FORMS = {
    "Sum": "a sum",
    "Product": "a product",
    "endless Sum": "an infinite sum",
    "endless Product": "an infinite product",
    "endless Integral": "an integral",
    "Derivative": "a derivative",
    "E": "an expectation",
    "Var": "a variance",
    "Cov": "a covariance",
}
_NOT_IN_A_LABEL = {"PLUS", "MINUS", "TIMES", "RELATION", "BIG", "COMMA"}
_DISGUISES = {"Gamma": ["Beta", "factorial", "factorial2", "binomial", "loggamma"]}


class _Mistake(NamedTuple):
    message: str
    behaviour: str
    """The same for answers that are wrong in the same way."""


class Formula:
    """`domain` says what each name stands for, in the language of docs/formulas.md.

    `closed` forbids sums, products, integrals, derivatives and expectations, but for the kinds
    that the key itself has. `without` names functions or operators that are forbidden.
    """

    kind: Kind = "formula"
    uses: tuple[str, ...] = ()

    def __init__(
        self, domain: Mapping[str, str], *, closed: bool = False, without: Sequence[str] = ()
    ) -> None:
        self.domain = Domain(domain)
        self.closed = closed
        self.without: set[str] = set()
        for word in [without] if isinstance(without, str) else without:
            name = word if word in ARITY else FUNCTIONS.get(word.lower())
            if name not in (*ARITY, "Sum", "Product", "Integral", "Derivative"):
                raise CourseError(f'"without" names {word!r}, which is no function or operator')
            self.without.update([name, *_DISGUISES.get(name, [])])

    def record(self, answer: Any, others: Mapping[str, Any], seed: int, public: bool) -> bytes:
        """Every key is fit for a kit, so a kit and the instructor's run judge alike."""
        return msgpack.encode(self._key(self._reference(answer), seed))

    def judge(self, answer: Any, others: Mapping[str, Any], key: bytes) -> Verdict:
        return self._judge(answer, _decoded(key))

    def compare(self, expected: Any, answer: Any) -> Verdict:
        """For a single answer. The key is not recorded in full if its first point settles it."""
        reference = self._reference(expected)
        if not is_condition(reference):
            with suppress(Unreadable, NoValue), precision(EXACT.digits[0]):
                tree = _read(self.domain, _text(answer), False, None)
                key = expressions.glance(self.domain, reference, seed=0)
                if mistake := self._wrong_value(tree, key):
                    return Verdict("wrong", mistake.message, [], mistake.behaviour)
        return self._judge(answer, self._key(reference, seed=0))

    def _reference(self, answer: Any) -> Node:
        try:
            return _read(self.domain, _text(answer), True, None)
        except Unreadable as fault:
            raise CourseError(f"the formula cannot be read. {fault}") from None

    def _key(self, tree: Node, seed: int) -> Key:
        try:
            key = (conditions if is_condition(tree) else expressions).record(
                self.domain, tree, seed
            )
        except NoValue as fault:
            raise CourseError(f"the formula has no value on its domain, because {fault}") from None
        key.operators = sorted(_operators(tree) & set(_OPEN_FORMS)) if self.closed else []
        return key

    def _judge(self, answer: Any, wanted: Key) -> Verdict:
        subject = Name(wanted.subject) if wanted.subject else None
        doubt = ""
        try:
            try:
                tree = _read(self.domain, _text(answer), wanted.condition, subject)
            except Ambiguous as fault:
                doubt = f"\n{fault}{_pointer(answer, fault.column)}"
                tree = _read(
                    self.domain, _text(answer), wanted.condition, subject, by_precedence=True
                )
        except Unreadable as fault:
            message = f"{fault}{_pointer(answer, fault.column)}"
            return Verdict("wrong", message, behaviour=UNREADABLE)
        typeset = [mathml(tree)]
        try:
            with precision(EXACT.digits[0]):
                mistake = self._wrong_value(tree, wanted) or self._wrong_form(tree, wanted)
        except Unsettled as fault:
            if not (mistake := self._wrong_form(tree, wanted, "Your formula")):
                message = f"Your formula was not checked, because {fault}."
                return Verdict("undecided", message + doubt, typeset)
        except NoValue as fault:
            mistake = _Mistake(f"Your formula cannot be evaluated, because {fault}.", UNREADABLE)
        if mistake:
            return Verdict("wrong", mistake.message + doubt, typeset, mistake.behaviour)
        return Verdict("right", "", typeset)

    def _wrong_value(self, tree: Node, key: Key) -> _Mistake | None:
        if key.condition and not is_condition(tree):
            example = f"1 < {key.subject or 'x'} <= 7"
            return _Mistake(f"The answer should be a condition, such as {example}.", "form")
        if is_condition(tree) and not key.condition:
            return _Mistake(
                "The answer should be one expression, not an equation or an inequality.", "form"
            )
        if key.condition:
            message = conditions.difference(self.domain, tree, key)
            behaviour = message and conditions.behaviour(self.domain, tree, key)
        else:
            comparison = expressions.Comparison(self.domain, tree, key)
            message = comparison.difference()
            behaviour = message and comparison.behaviour()
        if not message:
            return None
        digest = blake2b(f"{behaviour} {message}".encode(), digest_size=8).hexdigest()
        if any(
            isinstance(node, Number) and re.search(r"\.\d{3}", node.text) for node in walk(tree)
        ):
            message += " A decimal counts as exactly what is written, so give the exact value."
        return _Mistake(message, digest)

    def _wrong_form(
        self, tree: Node, key: Key, opening: str = "This has the right value, but it"
    ) -> _Mistake | None:
        used = _operators(tree) if self.closed or self.without else set()
        if self.closed and (
            left := sorted(used.intersection(_OPEN_FORMS).difference(key.operators))
        ):
            message = f"{opening} still contains {_OPEN_FORMS[left[0]]}. Give a closed form."
            return _Mistake(message, "not closed")
        if left := sorted({name.removeprefix("endless ") for name in used} & self.without):
            message = f"{opening} still contains {left[0]}. Give a form without it."
            return _Mistake(message, f"has {left[0]}")
        return None


@lru_cache(maxsize=16)
def _read(
    domain: Domain, text: str, condition: bool, subject: Node | None, by_precedence: bool = False
) -> Node:
    """A label such as "mean =" is passed over, unless it may be a side of an equation."""
    names, start = domain.names, _after_label(text)
    if condition and start:
        with suppress(Unreadable):
            return parse_tokens(tokenise(text, names), names, subject, by_precedence)
    return parse_tokens(tokenise(text[start:], names, start), names, subject, by_precedence)


@lru_cache(maxsize=512)
def _decoded(key: bytes) -> Key:
    decoded = msgpack.decode(key, type=Key)
    if decoded.version != VERSION:
        raise CourseError("this formula was recorded by another version of the grader")
    return decoded


def _text(answer: Any) -> str:
    if isinstance(answer, str):
        return answer.rstrip().removesuffix(";").removesuffix(".")
    if isinstance(answer, int | float) and not isinstance(answer, bool):
        if not -1e199 < answer < 1e199:
            raise Unreadable("the answer is not a number of ordinary size.")
        return str(answer) if isinstance(answer, int) else number_text(float(answer))
    given = "None" if answer is None else f"of type {type(answer).__name__}"
    raise Unreadable(
        f'the answer should be a formula in a string, such as "2*x + 1", but it is {given}.'
    )


def _after_label(text: str) -> int:
    """Where the formula starts in "E[X^2] = ..." and the like, which is 0 if there is no label."""
    if "=" not in text:
        return 0
    found = lexemes(text)
    for place in top_level(found)[:1]:
        outside = [found[n] for n in top_level(found[:place], None)]
        if place and not any(x.type in _NOT_IN_A_LABEL or x.text == "if" for x in outside):
            return found[place].end
    return 0


def _operators(tree: Node) -> set[str]:
    used = set()
    for node in walk(tree):
        if isinstance(node, Binder):
            used.add(f"endless {node.kind}" if is_endless(node) else node.kind)
        elif isinstance(node, Call | Derivative):
            used.add(node.function if isinstance(node, Call) else "Derivative")
    return used


def _pointer(answer: Any, column: int | None) -> str:
    """The text around the column, with a mark under the place."""
    if not column or not isinstance(answer, str):
        return ""
    start = max(0, column - 40)
    shown = "".join(c if c.isprintable() else " " for c in answer[start : column + 30])
    return f"\n    {shown}\n    {'^':>{column - start}}"
