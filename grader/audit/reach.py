"""Which of the reference's definitions use which, across an assignment's modules."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from grader.audit.source import Code, annotations_of, global_names, import_of


class Name(NamedTuple):
    """A top-level name."""

    module: str
    name: str

    def __str__(self) -> str:
        return f"{self.module}.{self.name}"


class Modules:
    """The Python files of a submission, by module name."""

    def __init__(self, files: dict[str, bytes]) -> None:
        python = {file: content for file, content in files.items() if file.endswith(".py")}
        self.code = {file[:-3]: Code(content, file) for file, content in python.items()}
        self.definitions = {module: code.definitions() for module, code in self.code.items()}
        self.uses: dict[Name, set[Name]] = {}
        self.imported: dict[str, set[Name]] = {module: set() for module in self.code}
        """What each module takes from the others."""
        for module, code in self.code.items():
            for node in code.tree.body:
                used = {name for _, name in self.mentions(module, node)}
                self.imported[module].update(name for name in used if name.module != module)
                for name in self.set_by(module, node):
                    self.uses.setdefault(name, set()).update(used)

    def set_by(self, module: str, node: ast.stmt) -> list[Name]:
        """What a top-level statement defines. One such as `_A[0] = 1` goes with what it names."""
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            return [Name(module, node.name)]
        targets = [*getattr(node, "targets", []), *filter(None, [getattr(node, "target", None)])]
        simple = isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign)
        names = [name.id for at in (targets if simple else [node]) for name in global_names(at)]
        own = self.definitions[module]
        return [
            Name(module, name)
            for name in dict.fromkeys(names)
            if name in own and not isinstance(own[name], ast.Import | ast.ImportFrom)
        ]

    def mentions(self, module: str, node: ast.AST) -> Iterator[tuple[ast.AST, Name]]:
        """Each `name`, `sibling.name` and imported item in the node, with what it stands for."""
        attributes = {a.value: a for a in ast.walk(node) if isinstance(a, ast.Attribute)}
        annotations = (annotation for at in ast.walk(node) for annotation in annotations_of(at))
        types = {inner for annotation in annotations for inner in ast.walk(annotation)}
        for name in set(global_names(node)) - types:
            source = self.definitions[module].get(name.id)
            if isinstance(source, ast.ImportFrom) and source.level == 1:
                item = import_of(source, name.id).name
                if source.module:
                    yield import_of(source, name.id), Name(source.module, item)
                elif attribute := attributes.get(name):
                    yield attribute, Name(item, attribute.attr)
            elif source:
                yield name, Name(module, name.id)
        for inner in ast.walk(node):
            if isinstance(inner, ast.ImportFrom) and inner.level == 1 and inner.module:
                yield from ((alias, Name(inner.module, alias.name)) for alias in inner.names)

    def needed_by(self, part: Name) -> list[Name]:
        """The part and all that it uses, the nearest first."""
        found = [part]
        for name in found:  # It grows.
            found += sorted(self.uses.get(name, set()).difference(found))
        return found
