"""Other answers to a part: typical mistakes with their hints, and other ways to be right.

They live in `reference/<assignment>/variants/<problem>.py`, which students never see.
"""

import inspect
import sys
from collections.abc import Callable
from typing import Any, TypeVar

from msgspec import Struct

F = TypeVar("F", bound=Callable[..., Any])


class Variant(Struct):
    part: str
    right: bool
    line: int
    answer: Any
    """A function or a written answer."""
    hint: str = ""
    fails: str = ""


class Excuse(Struct):
    name: str
    before: str
    after: str
    reason: str
    line: int


def right(part: str, answer: Any = ...) -> Callable[[F], F]:
    """Another right answer, as a value or a decorated function. The audit sees that it passes.

    For a choice, it is one more option that is accepted.
    """
    return _declare(Variant(part, True, 0, answer))


def wrong(part: str, answer: Any = ..., hint: str = "", fails: str = "") -> Callable[[F], F]:
    """A typical mistake, as a value with a hint or as a function whose docstring is the hint.

    A student whose results match it is shown the hint. A mistake that shows in its cost or in a
    distribution names the check that it `fails`, and whoever fails that check is shown the hint.
    """
    return _declare(Variant(part, False, 0, answer, " ".join(hint.split()), fails))


def equivalent(name: str, before: str, after: str, reason: str) -> None:
    """Excuse a mutant that no check could catch: the definition `name` with `before` as `after`.

    A definition in another module is named as in `_trees.order`.
    """
    caller = sys._getframe(1)
    excuse = Excuse(name, before, after, reason, caller.f_lineno)
    caller.f_globals.setdefault("__excuses__", []).append(excuse)


def _declare(variant: Variant) -> Callable[[F], F]:
    caller = sys._getframe(2)
    variant.line = caller.f_lineno
    caller.f_globals.setdefault("__variants__", []).append(variant)

    def decorate(function: F) -> F:
        variant.answer = function
        variant.hint = variant.hint or " ".join((inspect.getdoc(function) or "").split())
        return function

    return decorate
