"""Which names a module gives an answer to, judged from its text, which need not parse."""

import re

from msgspec import Struct

from grader.intake.notebook import STRING_OR_COMMENT

_STRING_OR_COMMENT = re.compile(STRING_OR_COMMENT, re.X | re.S)
_STATEMENT = re.compile(r"^[^\s)\]}].*(?:\n(?![^\s)\]}]).*)*", re.M)
_FUNCTION = re.compile(r"(?:def|class) +(\w+)")
_ASSIGNMENT = re.compile(r"(\w[\w, ]*)(?::[^=\n]+)?=(?!=)(.*)", re.S)
_IMPORT = re.compile(r"from +\S+ +import\b(.*)", re.S)
# After the signature, which ends at the first colon that ends a line, only the placeholder.
_BLANK_BODY = re.compile(r'\s*(?:r?""\s*)?raise NotImplementedError(?:\((?:"")?\))?\s*')


class Definitions(Struct):
    """The top-level names of a module, each by the last statement that binds it."""

    answered: set[str] = set()
    blank: set[str] = set()
    """Still the template's placeholder."""
    imported: set[str] = set()
    """With `*` for an import of everything."""
    repeated: set[str] = set()
    """Answered more than once."""


def definitions(text: str) -> Definitions:
    found = Definitions()
    bare = _STRING_OR_COMMENT.sub(lambda token: "" if token[0][0] == "#" else '""', text)
    for statement in _STATEMENT.findall(bare):
        if function := _FUNCTION.match(statement):
            names = {function[1]}
            body = re.split(r":[ \t]*\n", statement, maxsplit=1)[-1]
            group = found.blank if _BLANK_BODY.fullmatch(body) else found.answered
        elif imported := _IMPORT.match(statement):
            names, group = set(re.findall(r"\w+|\*", imported[1])), found.imported
        elif assignment := _ASSIGNMENT.match(statement):
            names = set(re.findall(r"\w+", assignment[1]))
            is_blank = assignment[2].strip() == "..."
            group = found.blank if is_blank else found.answered
        else:
            continue
        if group is found.answered:
            found.repeated |= names & group
        for other in (found.answered, found.blank, found.imported):
            other -= names
        group |= names
    return found
