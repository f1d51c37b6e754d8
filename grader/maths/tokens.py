"""Lexemes to the parser's tokens. Everything that depends on the declared names is decided here."""

import re

from grader.maths.faults import Unreadable
from grader.maths.lexemes import Token, lexemes
from grader.maths.symbols import Names as Names
from grader.maths.symbols import Symbol as Symbol
from grader.maths.vocabulary import (
    ACCENTS,
    CONDITIONS,
    CONSTANTS,
    FUNCTIONS,
    GREEK,
    KEYWORDS,
    LETTER_FUNCTIONS,
    NICKNAMES,
)

MOST_BRACKETS = 40
OPERAND_ENDS = {"NUMBER", "NAME", "CONSTANT", "CLOSE", "BAR_CLOSE", "BANG", "TRANSPOSE", "INVERSE"}
_AFTER_A_TERM = {"", "PLUS", "MINUS", "CLOSE", "COMMA", "RELATION", "BARE"}
_PAIRS = {"()", "[]", "{}", "⌊⌋", "⌈⌉"}
_DIFFERENTIAL = re.compile(f"d({'|'.join(GREEK)}|[A-Za-z])$")
_NOTHING = Token("", "", -1, -1)


def tokenise(text: str, names: Names, offset: int = 0) -> list[Token]:
    """`offset` is added to every position, for text that is cut out of a longer line."""
    found = lexemes(text, offset, frozenset(names))
    if found and found[-1].type == "COMMA":
        found.pop()
    return _Tokeniser(_subscripts_first(found), names).run()


def top_level(tokens: list[Token], text: str | None = "=") -> list[int]:
    """The positions in `tokens` of the relation `text`, or of any token, outside all brackets."""
    places, depth = [], 0
    for place, token in enumerate(tokens):
        depth += (token.type == "OPEN") - (token.type == "CLOSE")
        if depth == 0 and (text is None or token[:2] == ("RELATION", text)):
            places.append(place)
    return places


def _subscripts_first(found: list[Token]) -> list[Token]:
    """sigma^2_k as sigma_k^2, which in LaTeX is the same."""
    if all(lexeme.type != "SUB" for lexeme in found):
        return found
    ends = {opener: closer for closer, opener in _match_brackets(found)[0].items()}
    ordered = list(found)
    padded = [*found, _NOTHING, _NOTHING, _NOTHING]
    for place, base in enumerate(found):
        if (
            base.type != "WORD"
            or padded[place + 1].type != "POWER"
            or padded[place - 1].type == "SUB"
        ):
            continue
        exponent = padded[place + 2]
        sub = ends.get(place + 2, place + 2) + 1
        if (exponent.type == "NUMBER" or exponent.text in ("{", "T", "top")) and padded[
            sub
        ].type == "SUB":
            end = ends.get(sub + 1, sub + 1) + 1
            ordered[place + 1 : end] = ordered[sub:end] + ordered[place + 1 : sub]
    return ordered


def _bracket_multiples(tokens: list[Token]) -> list[Token]:
    """log 2x as log(2x), which is how print means it, unless more factors or a power follow."""
    padded = [*tokens, _NOTHING, _NOTHING, _NOTHING]
    for place in reversed([n for n, token in enumerate(tokens) if token.type == "BARE"]):
        number, name, after = padded[place + 1 : place + 4]
        multiple = number.type == "NUMBER" and name.type in ("NAME", "CONSTANT")
        if multiple and name.start <= number.end and after.type in _AFTER_A_TERM:
            opener, closer = Token("OPEN", "(", *number[2:]), Token("CLOSE", ")", *name[2:])
            tokens[place + 1 : place + 3] = [opener, number, name, closer]
    return tokens


def _plain(spelling: str) -> str:
    """What the spellings of one name share: mu_0 and mu0, or lambda and lam."""
    spelling = spelling.replace("_", "")
    return NICKNAMES.get(spelling, spelling)


class _Tokeniser:
    def __init__(self, found: list[Token], names: Names) -> None:
        self.found = found
        self.names = names
        self.random = tuple(name for name, symbol in names.items() if symbol.kind == "random")
        self.position = 0
        self.tokens: list[Token] = []
        self.closers, self.listing = _match_brackets(found)
        self.bars: list[list[str]] = [[]]  # Those still open, inside each open bracket.
        self.integrals = 0  # How many still wait for their dx.
        spellings = [*self._running_indices(), *names]
        self.known = {_plain(name): name for name in spellings} | {n: n for n in spellings}

    def run(self) -> list[Token]:
        while self.position < len(self.found):
            lexeme = self.peek()
            if not (lexeme.type in ("WORD", "FRACTION") and self._phrase()):
                self.position += 1
                if lexeme.type in ("WORD", "LIBRARY"):
                    self._word(lexeme)
                else:
                    self._sign(lexeme)
        return _bracket_multiples(self.tokens)

    def peek(self, ahead: int = 0) -> Token:
        place = self.position + ahead
        return self.found[place] if place < len(self.found) else _NOTHING

    def last(self, back: int = 1) -> Token:
        return self.tokens[-back] if back <= len(self.tokens) else _NOTHING

    def emit(self, type: str, text: str, place: Token) -> None:
        self.tokens.append(Token(type, text, place.start, place.end))

    def _take(self, count: int, type: str, text: str) -> bool:
        """Make one token of the next `count` lexemes."""
        self.emit(type, text, self.peek()._replace(end=self.peek(count - 1).end))
        self.position += count
        return True

    def _texts(self, count: int) -> list[str]:
        texts = [lexeme.text for lexeme in self.found[self.position : self.position + count]]
        return texts + [""] * (count - len(texts))

    def _running_indices(self) -> list[str]:
        """Names that the text binds itself. Whether each is used in its scope is checked later."""
        texts = ["", "", *(lexeme.text for lexeme in self.found), ""]
        integral = "Integral" in texts or "int" in texts
        indices = []
        for lexeme, far, before, after in zip(self.found, texts, texts[1:], texts[3:]):
            if lexeme.type != "WORD":
                continue
            if (
                (far == "," and before in ("(", "[") and after == ",")
                or before == "for"
                or (before == "_" and far.lower() in ("sum", "product", "prod"))
                or (before in ("{", "(", ",") and after == "=")
                or (integral and before == "d")
            ):
                indices.append(lexeme.text)
            elif integral and (differential := _DIFFERENTIAL.search(lexeme.text)):
                indices.append(differential[1])
        return indices

    def _d(self, ahead: int) -> tuple[str, int] | None:
        """The variable of a dx, d x or ∂x that starts `ahead`, and how far ahead it ends."""
        first, second = self.peek(ahead), self.peek(ahead + 1)
        if first.type != "WORD":
            return None
        if (
            first.text in ("d", "partial")
            and second.type == "WORD"
            and _plain(second.text) in self.known
        ):
            return self.known[_plain(second.text)], ahead + 2
        if first.text[0] == "d" and first.text not in self.names and first.text[1:] in self.known:
            return self.known[first.text[1:]], ahead + 1
        return None

    def _phrase(self) -> bool:
        """Read several lexemes as one token, if they are one."""
        return self._derivative() or self._differential() or self._joined_name()

    def _derivative(self) -> bool:
        """d/dx or its LaTeX fraction, of any order."""
        fraction = self.peek().type == "FRACTION"
        ahead = 2 if fraction else 0
        if (d := self.peek(ahead).text) not in ("d", "partial") or (
            d in self.names and not fraction
        ):
            return False
        order, ahead = self._exponent(ahead + 1)
        between = ["}", "{"] if fraction else ["/"]
        if self._texts(ahead + len(between))[ahead:] != between:
            return False
        if not (below := self._d(ahead + len(between))):
            return False
        again, ahead = self._exponent(below[1])
        if again != order or (fraction and self.peek(ahead).text != "}"):
            return False
        return self._take(ahead + fraction, "DERIVATIVE", f"{below[0]} {order}")

    def _exponent(self, ahead: int) -> tuple[str, int]:
        match self._texts(ahead + 4)[ahead:]:
            case ["^", "{", order, "}"]:
                return order, ahead + 4
            case ["^", order, _, _]:
                return order, ahead + 2
        return "1", ahead

    def _differential(self) -> bool:
        if not self.integrals or not (found := self._d(0)):
            return False
        self.integrals -= 1
        return self._take(found[1], "DIFFERENTIAL", found[0])

    def _joined_name(self) -> bool:
        """A declared name that is typed in pieces: x_prev, sigma_{0}, x^* or an accented x."""
        if self.peek().type != "WORD":
            return False
        texts = self._texts(7)
        options = []  # The spelling, and the lexemes that it takes.
        if accent := ACCENTS.get(texts[0]):
            options.append((texts[2] + accent, 4) if texts[1] == "{" else (texts[1] + accent, 2))
        if texts[1] == "_":
            if texts[3] == texts[5] == "_":
                options.append(("".join(texts), 7))
            if texts[3] == "_":
                options.append(("".join(texts[:5]), 5))
        if texts[1] in ("_", "^"):
            script, count = (texts[3], 5) if texts[2] + texts[4] == "{}" else (texts[2], 3)
            script = "star" if script == "*" else script
            if script and (texts[1] == "_" or script == "star"):
                options.append((texts[0] + script, count))
        if self.peek(1).type == "NUMBER" and self.peek(1).start == self.peek().end:
            options.append((texts[0] + texts[1], 2))  # A Greek letter and a digit.
        for spelling, count in options:
            if (name := self.known.get(_plain(spelling), "")) in self.names:
                symbol = self.names[name]
                return self._take(count, "DECLARED" if symbol.kind == "function" else "NAME", name)
        return False

    def _word(self, lexeme: Token) -> None:
        word, following = lexeme.text, self.peek()
        called = following.type == "OPEN"
        name = self.known.get(word) or self.known.get(_plain(word))
        if lexeme.type == "LIBRARY" or (word == "beta" and self.position in self.listing):
            name = None
        letter = LETTER_FUNCTIONS.get(word) if called or (word == "E" and self.random) else None
        function = FUNCTIONS.get(word.lower()) or letter
        big = {"Sigma": "Sum", "Pi": "Product"}.get(word, function)
        if (
            big in ("Sum", "Product")
            and following.type == "SUB"
            and (not name or self.peek(3).text == "=")
        ):
            self.emit("BIG", big, lexeme)
        elif name:
            self._name(name, lexeme)
        elif word in ("T", "top") and self._end_transpose():
            self.emit("TRANSPOSE", "T", lexeme)
        elif word == "U" and self.last().type == "CLOSE" and self.position in self.listing:
            self.emit("UNION", "∪", lexeme)
        elif word in CONDITIONS and called and self.last().type not in OPERAND_ENDS:
            self.emit("FUNCTION", word, lexeme)
        elif word.lower() in KEYWORDS and not (
            word == "choose" and self.last().type not in OPERAND_ENDS
        ):
            self.emit(KEYWORDS[word.lower()], word.lower(), lexeme)
        elif function == "Integral" and following.type == "SUB":
            self._sign(lexeme._replace(type="INTEGRAL"))
        elif function and (called or word not in GREEK):
            self.emit(
                "FUNCTION" if called or following.type in ("SUB", "POWER") else "BARE",
                function,
                lexeme,
            )
        elif word in CONSTANTS and (word != "I" or any(s.indexed for s in self.names.values())):
            self.emit("CONSTANT", CONSTANTS[word], lexeme)
        else:
            self._run_together(lexeme)

    def _name(self, name: str, place: Token) -> None:
        declared = self.names.get(name, Symbol()).kind == "function"
        self.emit("DECLARED" if declared else "NAME", name, place)

    def _end_transpose(self) -> bool:
        """Take back the ^ of A^T or the ^{ of A^{T}, if that is what came before."""
        if self.last().type == "POWER":
            self.tokens.pop()
            return True
        if (self.last(2).type, self.last().type, self.peek().type) == ("POWER", "OPEN", "CLOSE"):
            del self.tokens[-2:]
            self.bars.pop()
            self.position += 1
            return True
        return False

    def _run_together(self, lexeme: Token) -> None:
        """Names with nothing between them, as in 2ab. An unknown word is left for the parser."""
        word = lexeme.text
        stem = word.rstrip("0123456789")
        if stem != word and self.names.get(stem, Symbol()).kind == "list":
            for type, text in [("NAME", stem), ("SUB", "_"), ("NUMBER", word[len(stem) :])]:
                self.emit(type, text, lexeme)
            return
        pieces = None if word in GREEK or len(word) > 30 else self._split(word)
        if not pieces:
            self.emit("NAME", word, lexeme)
        elif self.last().type == "SUB" and self._takes_two_indices(self.last(2)):
            self.emit("OPEN", "{", lexeme)
            for piece in pieces:
                self._name(piece, lexeme)
            self.emit("CLOSE", "}", lexeme)
        else:
            # Each piece is read in its turn, since the last may go on: the x of ax_0.
            self.position -= 1
            parts = [lexeme._replace(type="WORD", text=piece) for piece in pieces]
            self.found[self.position : self.position + 1] = parts
            self.closers, self.listing = _match_brackets(self.found)

    def _split(self, word: str) -> list[str] | None:
        stems = {name.partition("_")[0].rstrip("0123456789") for name in self.names}
        last = {"exp", "sqrt"}
        last |= {"_": stems, "^": {"e"}}.get(self.peek().text, set())
        last |= {f"d{name}" for name in self.known if self.integrals}
        called = self.peek().type == "OPEN"
        splits: dict[int, list[str]] = {len(word): []}  # How the word goes on from each place.
        for start in reversed(range(len(word))):
            for end in sorted(splits, reverse=True):
                piece = word[start:end]
                transpose = piece == "T" and start == 0 and self.last().type == "POWER"
                function = piece.lower() in FUNCTIONS or piece == "E"
                if piece != word and (
                    piece in self.known
                    or piece in ("pi", "ln", "log")
                    or transpose
                    or (piece == "E" and word.startswith(self.random, end))
                    or (end == len(word) and (piece in last or (function and called)))
                ):
                    splits[start] = [piece, *splits[end]]
                    break
        return splits.get(0)

    def _takes_two_indices(self, base: Token) -> bool:
        return base.type == "CLOSE" or self.names.get(base.text, Symbol()).has_two_indices

    def _sign(self, lexeme: Token) -> None:
        type, text = lexeme[:2]
        if type == "OPEN":
            if self._opens_index(text):
                self.emit("SUB", "_", lexeme)
            self.bars.append([])
        elif type == "CLOSE":
            self.bars.pop()
        elif type == "BAR" and self._after_comparison():
            type, text = "OR", "or"  # As Python writes it: (x < 0) | (x > 1).
        elif type == "BAR":
            closes = self.bars[-1][-1:] == [text] and self.last().type in OPERAND_ENDS
            type = "BAR_CLOSE" if closes else "BAR_OPEN"
            self.bars[-1] = self.bars[-1][:-1] if closes else [*self.bars[-1], text]
        elif type == "INTEGRAL":
            self.integrals += 1
        elif type == "ROOT" and self.peek().text in ("(", "{"):
            type = "FUNCTION"
        elif type == "ROOT" and self.peek().text == "[":
            type = "FRACTION"  # \sqrt[3]{x} has two arguments, as a fraction has.
        elif type == "NUMBER" and self.last().type == "FRACTION" and text.isdigit() and text[1:]:
            self.emit(type, text[0], lexeme)  # \frac12
            text = text[1:]
        self.emit(type, text, lexeme)

    def _opens_index(self, bracket: str) -> bool:
        last, listing = self.last(), self.position - 1 in self.listing
        if last.type == "NAME":
            kind = self.names.get(last.text, Symbol()).kind
            if bracket == "(":
                return kind == "list" or (kind in ("table", "matrix") and listing)
            return bracket == "[" and kind in ("list", "table", "matrix")
        if bracket != "[" or last.type not in ("CLOSE", "TRANSPOSE"):
            return False
        # (A*A)[i, j], the first bracket of (A*A)[i][j], or the second of A[i][j].
        if listing or (last.text == ")" and self._texts(3)[1:] == ["]", "["]):
            return True
        opener = self.closers.get(self.position - 2, 0)
        if last.text != "]" or not opener or opener in self.listing:
            return False
        base = self.found[opener - 1]
        return base.text != "]" and self._takes_two_indices(base)

    def _after_comparison(self) -> bool:
        if (opener := self.closers.get(self.position - 2)) is None or self.last().text != ")":
            return False
        inside = self.found[opener : self.position]
        compares = any(x.type == "RELATION" and x.text != "=" for x in inside)
        return compares and not self.bars[-1] and self.peek().text == "("


def _match_brackets(found: list[Token]) -> tuple[dict[int, int], set[int]]:
    """Where each closing bracket was opened, and the opening ones that hold a comma."""
    closers, listing = {}, set()
    waiting: list[int] = []
    for place, lexeme in enumerate(found):
        if lexeme.type == "OPEN":
            waiting.append(place)
            if len(waiting) > MOST_BRACKETS:
                raise Unreadable(
                    f"brackets are nested more than {MOST_BRACKETS} deep.", lexeme.start + 1
                )
        elif lexeme.type == "COMMA" and waiting:
            listing.add(waiting[-1])
        elif lexeme.type == "CLOSE":
            if not waiting:
                raise Unreadable(f'this "{lexeme.text}" closes no bracket.', lexeme.start + 1)
            closers[place] = opener = waiting.pop()
            pair = found[opener].text + lexeme.text
            if pair not in _PAIRS and not (opener in listing and pair in ("(]", "[)")):
                raise Unreadable(
                    f'this "{pair[1]}" does not match the "{pair[0]}" before it.', lexeme.start + 1
                )
    if waiting:
        opened = found[waiting[-1]]
        raise Unreadable(f'this "{opened.text}" is never closed.', opened.start + 1)
    return closers, listing
