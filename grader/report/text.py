"""Plain-text helpers that every format shares. The terminal imports this, so it stays light."""

import re

from grader.results import points

# Control characters, marks that reorder the text around them, and what UTF-8 or XML cannot hold.
_UNSAFE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def visible(text: str) -> str:
    """The text with each character that would act, and not show, spelt as Python spells it."""
    if text.isprintable():
        return text
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def clipped(text: str, limit: int) -> str:
    """The start and the end of a long text, with a mark at the cut."""
    if len(text) <= limit:
        return text
    half = limit // 2
    return f"{text[:half]}\n[... {len(text) - 2 * half:,} characters left out ...]\n{text[-half:]}"


def counted(count: float, noun: str) -> str:
    """A count with its noun: 1 part, 2 parts."""
    return f"{points(count)} {noun}{'' if count == 1 else 's'}"
