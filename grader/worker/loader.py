"""Importing a submission's modules one top-level statement at a time."""

import __future__

import ast
import importlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from grader.worker.protocol import Frame, Start, Trouble
from grader.worker.statements import Unparsed, lacks_body, names_bound, statements
from grader.worker.surroundings import Surroundings

ROOT = "student_template"
SECONDS_TO_DEFINE = 20
"""For a statement that sets a name, since it may be the simulation that works out an answer."""
SECONDS_TO_RUN = 5


class Loader:
    """An import hook for the student's files, under each name that a student might use.

    `markov`, `.markov`, `probability.markov` and `student_template.probability.markov` are
    one module.
    """

    def __init__(self, start: Start, surroundings: Surroundings) -> None:
        self.files = start.files
        self.skip = start.skip
        self.assignment = start.assignment
        self.package = f"{ROOT}.{start.assignment}"
        self.surroundings = surroundings
        self.troubles: list[Trouble] = []
        self.definitions: dict[tuple[str, str], ast.stmt] = {}
        """The statement that last set each (file, name)."""
        self.broken: dict[tuple[str, str], Trouble] = {}
        """Why a later statement did not."""
        sys.meta_path.insert(0, self)

    def load(self, name: str) -> ModuleType:
        return importlib.import_module(f"{self.package}.{name}")

    @contextmanager
    def step(self, label: str, seconds: int) -> Iterator[None]:
        """Note what is under way, so that it can be skipped if it hangs or ends this worker."""
        progress = self.surroundings.progress
        outer, progress.step = progress.step, (label, seconds)
        try:
            yield
        finally:
            progress.step = outer

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name == ROOT:
            return ModuleSpec(name, None, is_package=True)
        inner = name.split(".")
        if inner[0] in sys.stdlib_module_names:
            return None
        for wrapper in (ROOT, self.assignment):
            if inner[:1] == [wrapper] and (name != wrapper or f"{name}.py" not in self.files):
                del inner[0]
        file = "/".join(inner) + ".py"
        folder = "".join(f"{word}/" for word in inner)
        is_package = file not in self.files
        if is_package and inner:
            beneath = (path for path in self.files if path.startswith(folder))
            if not any(path.endswith(".py") for path in beneath):
                return None
        spec = ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]
        canonical = ".".join([self.package, *inner])
        spec.loader_state = canonical, f"{folder}__init__.py" if is_package else file
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        canonical, _ = spec.loader_state
        if spec.name != canonical:
            importlib.import_module(canonical)

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        canonical, file = module.__spec__.loader_state
        if module.__name__ != canonical:
            sys.modules[module.__name__] = sys.modules[canonical]
        elif file in self.files:
            module.__file__ = self.surroundings.scratch + file
            self._run(file, vars(module))

    def source(self, file: str) -> str:
        text = self.files[file].decode("utf-8-sig", "replace")
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def _run(self, file: str, namespace: dict[str, Any]) -> None:
        flags = 0
        bodiless: list[str] = []
        for node in statements(self.source(file)):
            trouble: Trouble | None
            if isinstance(node, Unparsed):
                names = [node.name]
                trouble = Trouble("syntax", node.message, [Frame(file, node.line, "")])
            else:
                names = list(names_bound(node))
                if isinstance(node, ast.ImportFrom) and node.module == "__future__":
                    flags |= __future__.annotations.compiler_flag * ("annotations" in names)
                trouble = self._execute(node, file, namespace, flags, bool(names))
                if not trouble:
                    self.definitions.update({(file, name): node for name in names})
            if trouble:
                self.troubles.append(trouble)
                names += bodiless  # This may be its body, with the indentation lost.
            bodiless = [node.name] if isinstance(node, ast.FunctionDef) and lacks_body(node) else []
            for name in names:
                if trouble:
                    self.broken[file, name] = trouble
                else:
                    self.broken.pop((file, name), None)

    def _execute(
        self, node: ast.stmt, file: str, namespace: dict[str, Any], flags: int, defines: bool
    ) -> Trouble | None:
        label = f"{file}:{node.lineno}:{node.col_offset}"
        if label in self.skip:
            return self.skip[label]
        path = self.surroundings.scratch + file
        with self.step(label, SECONDS_TO_DEFINE if defines else SECONDS_TO_RUN):
            try:
                exec(compile(ast.Module([node], []), path, "exec", flags, True), namespace)
            except BaseException as error:
                if isinstance(error, SyntaxError) and error.filename == path:
                    place = Frame(file, error.lineno or node.lineno, "")
                    return Trouble("syntax", f"SyntaxError: {error.msg}", [place])
                if isinstance(node, ast.FunctionDef) and _drop_annotations(node):
                    # A type hint that names nothing says nothing about the answer.
                    return self._execute(node, file, namespace, flags, defines)
                return self.surroundings.trouble(error)
        return None


def _drop_annotations(function: ast.FunctionDef) -> bool:
    """Whether there were any to drop."""
    arguments = [node for node in ast.walk(function.args) if isinstance(node, ast.arg)]
    annotated = bool(function.returns) or any(argument.annotation for argument in arguments)
    function.returns = None
    for argument in arguments:
        argument.annotation = None
    return annotated
