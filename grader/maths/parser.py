"""Text to a tree. Nothing here or anywhere else runs the text."""

import sys
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from functools import cache
from itertools import pairwise
from typing import Any

import lark

from grader.files import cache_folder
from grader.maths.building import Builder
from grader.maths.faults import Ambiguous, Unreadable
from grader.maths.lexemes import Token
from grader.maths.symbols import Names
from grader.maths.tokens import OPERAND_ENDS, tokenise
from grader.maths.tree import (
    Call,
    Constant,
    Group,
    Logic,
    Name,
    Node,
    Number,
    children,
    free_names,
    is_condition,
    walk,
)
from grader.maths.vocabulary import ARITY

MOST_LEVELS = 100
_LETTERS = ("NAME", "CONSTANT")
_TWO_WAYS = "this can be read in two ways."

# Where a rule could stop or go on, it goes on: a summation sign takes the whole product after it.
_GRAMMAR = """
?start: item | item (COMMA item)+ -> conditions
?item: choice | choice FOR NAME IN sum -> comprehension | sum CHOOSE sum -> choose
?choice: either | either IF either ELSE choice -> conditional
?either: both | either OR both -> logic
?both: denial | both AND denial -> logic
?denial: sum | sum (RELATION sum)+ -> compare | NOT denial -> deny
    | sum IN sum -> within | sum RELATION sum DOTS sum -> span
?sum: term | sum PLUS term -> binary | sum MINUS term -> binary | sum UNION term -> union
?term: signed | term TIMES signed -> binary | term OVER signed -> binary | term factor -> beside
?signed: factor | MINUS signed -> negate | PLUS signed -> second
?factor: postfix | postfix POWER signed -> binary | BARE signed -> bare | ROOT factor -> bare
    | BIG term -> big | BIG limits term -> big | DERIVATIVE term -> derivative
    | INTEGRAL limits sum DIFFERENTIAL -> integral
limits: SUB limit | SUB limit POWER limit | POWER limit SUB limit
?limit: simple | MINUS simple -> negate
?postfix: atom | postfix SUB simple -> index
    | postfix BANG -> suffix | postfix TRANSPOSE -> suffix | postfix INVERSE -> suffix
?atom: simple | FUNCTION group -> call | DECLARED group -> apply
    | FUNCTION SUB simple postfix -> based | FUNCTION POWER simple postfix -> raised
    | FRACTION simple simple -> fraction | BAR_OPEN sum BAR_CLOSE -> bars
?simple: NUMBER -> number | NAME -> name | CONSTANT -> constant | group -> bracketed
group: OPEN item (COMMA item)* CLOSE
%declare NUMBER NAME CONSTANT FUNCTION DECLARED BARE ROOT BIG DERIVATIVE INTEGRAL DIFFERENTIAL
%declare FRACTION OPEN CLOSE BAR_OPEN BAR_CLOSE COMMA DOTS SUB POWER BANG TRANSPOSE INVERSE
%declare PLUS MINUS TIMES OVER UNION RELATION AND OR NOT IN FOR CHOOSE IF ELSE
"""


class _Feed(lark.lexer.Lexer):
    def __init__(self, _: object) -> None:
        pass

    def lex(self, tokens: list[Token]) -> Iterator[lark.Token]:  # type: ignore[override]
        return (lark.Token(token.type, token.text, token.start) for token in tokens)


@cache
def _parser() -> lark.Lark:
    tables = cache_folder() / f"grammar-{sys.implementation.cache_tag}"
    return lark.Lark(_GRAMMAR, parser="lalr", lexer=_Feed, cache=str(tables))


def parse(text: str, names: Names, offset: int = 0) -> Node:
    """One expression or condition in the declared `names`. `offset` is added to each column."""
    return parse_tokens(tokenise(text, names, offset), names)


def parse_tokens(
    tokens: list[Token], names: Names, subject: Node | None = None, by_precedence: bool = False
) -> Node:
    """With a `subject`, a bare interval is read as the condition that the subject lies in it.

    Text that is Ambiguous is refused, unless it is to be read `by_precedence`.
    """
    if not tokens:
        raise Unreadable("there is no formula here.")
    _refuse_unclear(tokens, by_precedence)
    try:
        shape = _parser().parse(tokens)
    except lark.UnexpectedToken as fault:
        raise _unexpected(fault.token, tokens) from None
    if long := len(tokens) > MOST_LEVELS // 2:
        _limit_depth(shape, lambda rule: (x for x in rule.children if isinstance(x, lark.Tree)))
    tree = Builder(names).finish(shape, subject)
    if long:
        _limit_depth(tree, children)
    if unknown := free_names(tree) - set(names):
        raise _unknown(unknown, tokens, names)
    for node in walk(tree):
        if not isinstance(node, Name | Number):
            _check_kinds(node)
    return tree


def _limit_depth(root: Any, below: Callable[[Any], Iterable[Any]]) -> None:
    level = [root]
    for _ in range(MOST_LEVELS):
        if not (level := [child for node in level for child in below(node)]):
            return
    raise Unreadable(f"it has more than {MOST_LEVELS} operations in a row or inside one another.")


def _refuse_unclear(tokens: list[Token], by_precedence: bool) -> None:
    """1/2x, e^2x and log 2 x each have two common readings, and 2 3 has none."""
    blank = Token("", "", 0, 0)
    kept = [
        t for before, t in pairwise([blank, *tokens]) if (before.type, t.type) != ("POWER", "MINUS")
    ]
    for base, sign, first, second in zip([blank, blank, *kept], [blank, *kept], kept, kept[1:]):
        if first.type == second.type == "BANG":
            raise Unreadable("a factorial of a factorial needs brackets.", first.start + 1)
        if first.type == second.type == "NUMBER" and sign.type not in ("FRACTION", "POWER", "SUB"):
            raise Unreadable("an operator is missing between two numbers.", second.start + 1)
        if first.type not in ("NUMBER", *_LETTERS) or second.type not in _LETTERS:
            continue
        s, a, b = sign.text, first.text[:20], second.text[:20]
        if sign.type == "BARE":
            raise Unreadable(f"{_TWO_WAYS} Write {s}({a}*{b}) or {s}({a})*{b}.", sign.start + 1)
        loose = sign.type == "OVER" or (sign.type, *base[:2]) == ("POWER", "CONSTANT", "e")
        if loose and second.start <= first.end and not by_precedence:
            raise Ambiguous(f"{_TWO_WAYS} Write {s}({a}*{b}) or {s}{a}*{b}.", sign.start + 1)


def _unexpected(token: lark.Token, tokens: list[Token]) -> Unreadable:
    if token.type != "$END":
        return Unreadable(f'"{token}" is not expected here.', (token.start_pos or 0) + 1)
    types = [token.type for token in tokens]
    if types.count("BAR_OPEN") > types.count("BAR_CLOSE"):
        return Unreadable('this "|" is never closed.', tokens[types.index("BAR_OPEN")].start + 1)
    if "INTEGRAL" in types and types[-1] in OPERAND_ENDS:
        return Unreadable("an integral must end with its variable, as in dx.", tokens[-1].end)
    return Unreadable(f'something is missing after "{tokens[-1].text}".', tokens[-1].end)


def _unknown(unknown: set[str], tokens: list[Token], names: Names) -> Unreadable:
    token = next((t for t in tokens if t.type == "NAME" and t.text in unknown), None)
    word = token.text if token else min(unknown)
    spellings = {name.lower(): name for name in [*ARITY, *names] if name[1:] or name in names}
    close = get_close_matches(word.lower(), spellings, n=1, cutoff=0.7)
    guess = f" Did you mean {spellings[close[0]]}?" if close else ""
    allowed = f"The names allowed are {', '.join(names)}." if names else "No variable is allowed."
    return Unreadable(
        f'the name "{word[:40]}" is unknown.{guess} {allowed}', token and token.start + 1
    )


def _check_kinds(node: Node) -> None:
    if isinstance(node, Group):
        raise Unreadable("items in brackets with commas between them are not expected here.")
    if node == Constant("True"):
        raise Unreadable("True can only stand for the last case of a Piecewise.")
    cases = isinstance(node, Call) and node.function == "Piecewise"
    for place, child in enumerate(children(node)):
        wanted = isinstance(node, Logic) or (cases and place % 2 == 1)
        if wanted and not is_condition(child):
            raise Unreadable("a value stands where a comparison, such as x > 0, should.")
        if is_condition(child) and not wanted:
            raise Unreadable("a comparison stands where a value should.")
