"""Words among the steps. They are set aside, and the mathematics beside them is kept."""

import re
from collections.abc import Callable

from grader.maths.derivation.layout import NAMING, clauses, sides
from grader.maths.lexemes import MOST_CHARACTERS

# A word that stands free, so not the name in 2*thetta or in sum(x).
_WORD = re.compile(r"""(?<![^\s(\["'])[A-Za-z][a-z]+(?:['’-][a-z]+){0,2}(?![^\s,.:;!?)\]"'])""")
_OPERATORS = tuple("+-*/^")
_MATHEMATICS = re.compile(r"[=+*/^]|\w[(\[]")
_PUNCTUATION = " \t,.:;!?"


class Prose:
    """`is_readable` says whether a text is an expression."""

    def __init__(self, is_readable: Callable[[str], bool]) -> None:
        self.is_readable = is_readable
        self.unread: list[int] = []
        """The rows in which mathematics was set aside with the words."""

    def is_in(self, text: str) -> bool:
        """One stray word within an expression is more likely a slip in a name."""
        if text.isidentifier() or len(text) > MOST_CHARACTERS:
            return False
        words = self._words(text)
        if len(words) != 1:
            return bool(words)
        before, after = text[: words[0].start()], text[words[0].end() :]
        closes = before.endswith((" (", " [")) if after else ", " in before[-4:]
        return closes or not before or after.startswith(":") or not _MATHEMATICS.search(text)

    def without(self, statement: str, row: int) -> list[str]:
        """What is left to read. A line of the chain is never dropped, even if it has a remark."""
        if len(statement) > MOST_CHARACTERS:
            return [statement]
        if _WORD.fullmatch(word := statement.rstrip(_PUNCTUATION)) and not self.is_readable(word):
            return []
        naming = NAMING.match(statement)
        equations = statement[naming.end() :] if naming else statement
        parts = sides(equations)
        if not any(map(self.is_in, parts)):
            return [statement]
        if self._all_readable([side for clause in clauses(equations) for side in sides(clause)]):
            return [statement]
        is_sentence = bool(naming) or self._opens(statement)
        if is_sentence and not parts[1:]:
            kept = [[statement.rpartition(":")[2]]]  # In "take out p", the p is no line.
        else:
            kept = self._equations(parts)
        if all(run[-1] and all(run[1:]) and self._all_readable(run) for run in kept):
            return [" = ".join(run).strip() for run in kept]
        if not is_sentence:
            return [statement]
        if _MATHEMATICS.search(statement):
            self.unread.append(row)
        return []

    def _equations(self, parts: list[str]) -> list[list[str]]:
        """Words between two signs may end one equation and begin the next."""
        found: list[list[str]] = [[]]
        for place, part in enumerate(parts, 1):
            before, after = self._around_words(part) if self.is_in(part) else (part, "")
            if place == len(parts) or not after:
                found[-1].append(before or after)
            elif place == 1 or not before:
                found[-1].append(after)
            else:
                found[-1].append(before)
                found.append([after])
        return found

    def _all_readable(self, texts: list[str]) -> bool:
        return all(self.is_readable(text) for text in texts if text)

    def _words(self, text: str) -> list[re.Match[str]]:
        free = (
            x for x in _WORD.finditer(text) if not text[: x.start()].rstrip().endswith(_OPERATORS)
        )
        return [word for word in free if not self.is_readable(word[0])]

    def _opens(self, statement: str) -> bool:
        """Whether words come before any mathematics."""
        words = self._words(statement)
        return bool(words) and not _MATHEMATICS.search(statement[: words[0].start()])

    def _around_words(self, side: str) -> tuple[str, str]:
        """The expression before the words, if there is one, and the text after them."""
        words = self._words(side)
        before = side[: words[0].start()].rstrip(_PUNCTUATION + "([")
        heads = before, before.rpartition(",")[0], before.rpartition(" (")[0]
        head = next((head for head in heads if head and self.is_readable(head)), "")
        return head, side[words[-1].end() :].lstrip(_PUNCTUATION + ")]")
