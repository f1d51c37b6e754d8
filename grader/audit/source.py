"""Python source as the audit handles it: edited in place, with its names resolved."""

import ast
import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any, NamedTuple

from grader.worker.statements import names_bound

SCOPES = (ast.FunctionDef, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class Edit(NamedTuple):
    """Text to stand in place of a range of bytes."""

    start: int
    end: int
    text: str


class Code:
    """One file. Positions count bytes, as those of `ast` do."""

    def __init__(self, content: bytes, file: str = "") -> None:
        self.content = re.sub(r"\r\n?", "\n", content.decode("utf-8-sig", "replace")).encode()
        self.tree = ast.parse(self.content, file)
        self.words = set(re.findall(r"\w+", self.content.decode()))
        self.line_starts = [0, *accumulate(map(len, self.content.splitlines(keepends=True)))]

    def start(self, node: Any) -> int:
        return self.line_starts[node.lineno - 1] + node.col_offset

    def end(self, node: Any) -> int:
        return self.line_starts[node.end_lineno - 1] + node.end_col_offset

    def text(self, node: ast.AST) -> str:
        return self.content[self.start(node) : self.end(node)].decode()

    def replace(self, node: ast.AST, text: str) -> Edit:
        return Edit(self.start(node), self.end(node), text)

    def edited(self, edits: Iterable[Edit]) -> bytes:
        content = self.content
        for start, end, text in sorted(edits, reverse=True):
            content = content[:start] + text.encode() + content[end:]
        return content

    def definitions(self) -> dict[str, ast.stmt]:
        """The top-level statement that last sets each name."""
        return {name: node for node in self.tree.body for name in names_bound(node)}


def global_names(node: ast.AST, local: frozenset[str] = frozenset()) -> Iterator[ast.Name]:
    """Each mention of a name that no function or comprehension within the node binds."""
    if isinstance(node, ast.Name) and node.id not in local:
        yield node
    inner = local | _local_names(node) if isinstance(node, SCOPES) else local
    for child in ast.iter_child_nodes(node):
        # Defaults are worked out where the function is defined, as in `lambda x, k=k: ...`.
        yield from global_names(child, local if isinstance(child, ast.arguments) else inner)


def _local_names(scope: ast.AST) -> set[str]:
    names, pending = set(), list(ast.iter_child_nodes(scope))
    for node in pending:  # It grows, but not into nested scopes.
        match node:
            case ast.Name(id=name, ctx=ast.Store()) | ast.arg(arg=name):
                names.add(name)
            case ast.FunctionDef() | ast.ClassDef() | ast.alias():
                names.update(names_bound(node))
        if not isinstance(node, SCOPES):
            pending += ast.iter_child_nodes(node)
    return names


def annotations_of(node: ast.AST) -> list[ast.expr]:
    found = getattr(node, "returns", None), getattr(node, "annotation", None)
    return [annotation for annotation in found if annotation]


def import_of(statement: ast.Import | ast.ImportFrom, name: str) -> ast.alias:
    """The item of an import that binds the name."""
    return [alias for alias in statement.names if name in names_bound(alias)][-1]
