"""The mutants of an assignment's reference, each with the parts that should notice it."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from grader.audit.operators import code_edits, formula_edits
from grader.audit.reach import Modules, Name
from grader.audit.source import Code, Edit
from grader.authoring.variants import Excuse
from grader.results import Kind


class Mutant(NamedTuple):
    home: Name
    """The definition that is changed."""
    edit: Edit
    line: int
    before: str
    """The whole lines that the edit touches."""
    after: str
    parts: list[Name]
    """It is caught if one of these loses marks."""

    def name_in(self, problem: str) -> str:
        """What that problem's variants file calls the definition."""
        return self.home.name if self.home.module == problem else str(self.home)

    def matches(self, excuse: Excuse, problem: str) -> bool:
        """An excuse quotes the lines, or any piece of them that holds the change."""
        if excuse.name not in (self.name_in(problem), str(self.home)):
            return False
        texts = self.before, self.after, excuse.before, excuse.after
        before, after, old, new = ("".join(text.split()) for text in texts)
        places = (at for at in range(len(before)) if before.startswith(old, at))
        return any(before[:at] + new + before[at + len(old) :] == after for at in places)


def mutants_of(modules: Modules, kinds: dict[Name, Kind]) -> Iterator[Mutant]:
    """`kinds` has every part of the assignment."""
    marked = [part for part, kind in kinds.items() if kind not in ("text", "choice", "derivation")]
    needs = {part: modules.needed_by(part) for part in marked}
    for module, code in modules.code.items():
        for node in code.tree.body:
            names = modules.set_by(module, node)
            # A part's own checks must catch its faults, whatever else it is used for.
            parts = [name for name in names if name in kinds] or sorted(
                (part for part in marked if any(name in needs[part] for name in names)),
                key=lambda part: (kinds[part] == "plot", len(needs[part])),
            )
            if not parts or parts[0] not in needs:
                continue
            found = {kinds[part] for part in parts}
            edits = list(code_edits(code, node, plot="plot" in found))
            edits += formula_edits(code, node) if found == {"formula"} else []
            for edit in _distinct(code, node, edits):
                yield Mutant(names[0], edit, *_lines(code, edit), parts)


def _distinct(code: Code, node: ast.stmt, edits: list[Edit]) -> Iterator[Edit]:
    """Those that leave the statement valid Python, and unlike itself and each other."""
    start, end = code.start(node), code.end(node)
    seen = {ast.dump(ast.parse(code.content[start:end]))}
    for edit in sorted(edits):
        text = code.content[start : edit.start] + edit.text.encode() + code.content[edit.end : end]
        try:
            meaning = ast.dump(ast.parse(text))
        except SyntaxError:
            continue
        if meaning not in seen:
            seen.add(meaning)
            yield edit


def _lines(code: Code, edit: Edit) -> tuple[int, str, str]:
    head, tail = code.content[: edit.start], code.content[edit.end :]
    left, right = head.rpartition(b"\n")[2].decode(), tail.partition(b"\n")[0].decode()
    old = code.content[edit.start : edit.end].decode()
    return head.count(b"\n") + 1, left + old + right, left + edit.text + right
