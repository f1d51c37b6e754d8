"""Writing a variant as source in a reference module, with all that it needs.

Top-level statements are copied. What has no statement of its own, such as a lambda, a loop's
variable or a closure, is written from its value.
"""

import ast
import builtins
import copy
import inspect
import math
import sys
import textwrap
from collections.abc import Iterator
from functools import cache, partial
from importlib.util import resolve_name
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from grader.audit.reach import Modules, Name
from grader.audit.source import Code, Edit, global_names, import_of
from grader.course.folders import Course
from grader.errors import CourseError

Function = ast.FunctionDef | ast.Lambda


class Transplant:
    """What is added to one module. `private` names the copies of the parts that are replaced."""

    def __init__(
        self, course: Course, folder: Path, modules: Modules, module: str, private: dict[Name, str]
    ) -> None:
        self.course, self.folder, self.modules = course, folder, modules
        self.module, self.private = module, private
        self.code, self.own = modules.code[module], modules.definitions[module]
        self.taken = {*self.own, *private.values()}
        self.imports: list[str] = []
        self.last_imports: set[str] = set()
        self.pieces: list[str] = []
        self.known: dict[object, str] = {}
        self.used: set[Name] = set()
        """The reference's definitions that the variants use."""

    def answer(self, part: str, value: Any) -> str:
        """The statements to stand in place of the part's."""
        self.pieces = []
        if self._is_authors(value):
            self.known[value] = part
            last = self._under_the_question(self._function(value, part))
        else:
            last = f"{part} = {self._value(value)}"
        return "\n\n\n".join([*self.pieces, last])

    def new_imports(self) -> Iterator[Edit]:
        if self.imports:
            body = self.code.tree.body
            heading = ast.Expr | ast.Import | ast.ImportFrom
            count = next(n for n, node in enumerate(body) if not isinstance(node, heading))
            at = self.code.line_starts[body[count - 1].end_lineno or 0] if count else 0
            yield Edit(at, at, "".join(f"{line}\n" for line in self.imports))

    def _under_the_question(self, function: ast.FunctionDef) -> str:
        """A student keeps the template's signature and docstring."""
        asked = self.own[function.name]
        if not isinstance(asked, ast.FunctionDef) or _bare(asked.args) != _bare(function.args):
            return ast.unparse(function)
        head = self.code.content[self.code.start(asked) : self.code.end(asked.body[0])].decode()
        body = "\n".join(map(ast.unparse, function.body))
        margin = self.code.content[: self.code.start(asked.body[0])].rpartition(b"\n")[2]
        return f"{head}\n{textwrap.indent(body, margin.decode())}"

    def _is_authors(self, value: Any) -> bool:
        return isinstance(value, FunctionType) and self._in_course(value.__globals__["__name__"])

    def _in_course(self, module: str) -> bool:
        return module.startswith(f"{self.course.package}.")

    def _function(self, function: FunctionType, name: str) -> ast.FunctionDef:
        found = copy.deepcopy(_definition_of(function.__code__))
        body = [ast.Return(found.body)] if isinstance(found, ast.Lambda) else found.body
        node = ast.parse(f"def {name}(): pass").body[0]
        assert isinstance(node, ast.FunctionDef)
        node.args, node.body = found.args, list(body)
        if ast.get_docstring(node) is not None:
            node.body = node.body[1:] or [ast.Pass()]
        for argument in ast.walk(node.args):
            if isinstance(argument, ast.arg):
                argument.annotation = None
        node.args.defaults, node.args.kw_defaults = [], [None] * len(node.args.kwonlyargs)
        cells = zip(function.__code__.co_freevars, function.__closure__ or ())
        closure = {name: cell.cell_contents for name, cell in cells}
        self._resolve(node, sys.modules[function.__globals__["__name__"]], closure)
        node.args.defaults = [self._node(value) for value in function.__defaults__ or ()]
        for position, argument in enumerate(node.args.kwonlyargs):
            if argument.arg in (defaults := function.__kwdefaults__ or {}):
                node.args.kw_defaults[position] = self._node(defaults[argument.arg])
        return node

    def _resolve(self, node: ast.AST, home: ModuleType, closure: dict[str, Any]) -> None:
        """Make each name that the node takes from outside mean the same in the new module."""
        attributes = {a.value: a for a in ast.walk(node) if isinstance(a, ast.Attribute)}
        changes: dict[ast.AST, str] = {}
        for name in global_names(node):
            value = vars(home).get(name.id)
            if name.id in closure:
                changes[name] = f"({self._value(closure[name.id])})"
            elif isinstance(value, ModuleType) and self._in_course(value.__name__):
                changes[attributes[name]] = self._global(value, attributes[name].attr)
            elif name.id in vars(home):
                changes[name] = self._global(home, name.id)
            elif name.id in self.own and hasattr(builtins, name.id):
                changes[name] = f"{self._import('builtins')}.{name.id}"
        # In `mean = markov.mean(x)`, the local name would come to hide the function.
        hidden = {
            text.strip("()")
            for mention, text in changes.items()
            if text.strip("()") != getattr(mention, "id", "")
        }
        outer = set(global_names(node))
        for inner in ast.walk(node):
            if isinstance(inner, ast.Name) and inner.id in hidden and inner not in outer:
                inner.id += "_"
            elif isinstance(inner, ast.arg) and inner.arg in hidden:
                inner.arg += "_"
        _Substitute(changes).visit(node)

    def _global(self, home: ModuleType, name: str) -> str:
        """What the new module calls a top-level name of one of the course's files."""
        if (home, name) not in self.known:
            self.known[home, name] = self._bring(home, name)
        return self.known[home, name]

    def _bring(self, home: ModuleType, name: str) -> str:
        file = Path(home.__file__ or "")
        code = _code(file)
        statement = code.definitions().get(name)
        if isinstance(statement, ast.Import | ast.ImportFrom):
            item = import_of(statement, name)
            if isinstance(statement, ast.Import):
                return self._import(item.name, alias=item.asname)
            source = resolve_name(
                "." * statement.level + (statement.module or ""), home.__package__
            )
            if self._in_course(source):
                return self._global(sys.modules[source], item.name)
            return self._import(source, item.name, item.asname)
        if file.parent == self.folder:
            self.used.add(original := Name(file.stem, name))
            name = self.private.get(original, name)
            return name if file.stem == self.module else self._from_sibling(file.stem, name)
        value = vars(home)[name]
        if isinstance(statement, ast.FunctionDef | ast.ClassDef) and not self._is_authors(value):
            new = self.known[home, name] = self._fresh(name)  # A class, or a library's wrapper.
            statement = copy.deepcopy(statement)
            self._resolve(statement, home, {})
            statement.name = new
            self.pieces.append(ast.unparse(statement))
            return new
        if self._is_authors(value):
            return self._value(value, name)
        try:
            text = self._value(value)
        except CourseError:
            if not isinstance(statement, ast.Assign | ast.AnnAssign) or not statement.value:
                raise
            expression = ast.Expr(copy.deepcopy(statement.value))
            self._resolve(expression, home, {})
            text = ast.unparse(expression)
        new = self._fresh(name)
        self.pieces.append(f"{new} = {text}")
        return new

    def _from_sibling(self, sibling: str, name: str) -> str:
        if not any(used.module == self.module for used in self.modules.imported[sibling]):
            return self._import(f".{sibling}", name)
        # Two modules can import each other only whole, and after their definitions.
        self.last_imports.add(f"from . import {sibling}")
        return f"{sibling}.{name}"

    def _import(self, source: str, item: str = "", alias: str | None = None) -> str:
        """The name that an import binds. It is added unless the module has it."""
        head = f"from {source} import {item}" if item else f"import {source}"
        natural = item or source.partition(".")[0]
        name = alias or natural
        line = f"{head} as {alias}" if alias else head
        if isinstance(present := self.own.get(name), ast.Import | ast.ImportFrom):
            single = copy.copy(present)
            single.names = [import_of(present, name)]
            if ast.unparse(single) == line:
                return name
        if line not in self.known:
            package = not item and not alias and "." in source  # `import a.b` binds `a`.
            new = self.known[line] = name if package else self._fresh(name)
            self.imports.append(line if new == name else f"{head} as {new}")
        return self.known[line]

    def _fresh(self, name: str) -> str:
        while name in self.taken or hasattr(builtins, name):
            name += "_"
        self.taken.add(name)
        return name

    def _node(self, value: Any) -> ast.expr:
        return ast.parse(self._value(value), mode="eval").body

    def _value(self, value: Any, name: str = "") -> str:
        """An expression for the value."""
        match value:
            case np.generic():
                return self._value(value.item())
            case float() if not math.isfinite(value):
                return f'float("{value}")'
            case str() if "\n" in value and value.replace("\n", "").isprintable():
                return repr(value) if set(value) & set('"\\') else f'"""{value}"""'
            case None | int() | float() | complex() | str() | bytes() | range() | slice():
                return repr(value)
            case np.ndarray():
                numpy, items = self._import("numpy", alias="np"), self._value(value.tolist())
                return f"{numpy}.array({items}, {value.dtype.name!r})"
            case list():
                return f"[{', '.join(map(self._value, value))}]"
            case tuple() if type(value) is tuple:
                return f"({', '.join(map(self._value, value))}{',' * (len(value) == 1)})"
            case set() | frozenset():
                return f"{type(value).__name__}({self._value(list(value))})"
            case dict() if type(value) is dict:
                pairs = (f"{self._value(k)}: {self._value(v)}" for k, v in value.items())
                return f"{{{', '.join(pairs)}}}"
            case partial():
                arguments = [*map(self._value, [value.func, *value.args])]
                arguments += [f"{k}={self._value(v)}" for k, v in value.keywords.items()]
                return f"{self._import('functools', 'partial')}({', '.join(arguments)})"
            case ModuleType() if not self._in_course(value.__name__):
                return self._import(value.__name__, alias=value.__name__.rpartition(".")[2])
            case FunctionType() if self._is_authors(value):
                return self._helper(value, name or value.__name__.replace("<lambda>", "_step"))
        return self._from_a_library(value)

    def _helper(self, function: FunctionType, name: str) -> str:
        home = sys.modules[function.__globals__["__name__"]]
        if Path(home.__file__ or "").parent == self.folder and vars(home).get(name) is function:
            return self._global(home, name)
        if function not in self.known:
            new = self.known[function] = self._fresh(name)
            self.pieces.append(ast.unparse(self._function(function, new)))
        return self.known[function]

    def _from_a_library(self, value: Any) -> str:
        name = getattr(value, "__name__", "")
        for module in [getattr(value, "__module__", ""), "numpy", "scipy.special"]:
            if getattr(sys.modules.get(module), name, None) is value:
                if self._in_course(module):
                    return self._global(sys.modules[module], name)
                return self._import(module, name)
        kind = type(value)
        if kind.__module__ in ("fractions", "decimal"):
            return f"{self._import(kind.__module__, kind.__name__)}({str(value)!r})"
        raise CourseError(
            f"this variant holds a {kind.__name__} that cannot be written into a submission. "
            "Give it a name at the top of the file, and use that."
        )


class _Substitute(ast.NodeTransformer):
    def __init__(self, changes: dict[ast.AST, str]) -> None:
        self.changes = changes

    def visit(self, node: ast.AST) -> ast.AST:
        if node in self.changes:
            return ast.parse(self.changes[node], mode="eval").body
        if isinstance(node, ast.ImportFrom) and node.level == 2:
            node.level = 1  # The code moves up out of variants/.
        return self.generic_visit(node)


def _bare(arguments: ast.arguments) -> str:
    """A signature without its annotations."""
    bare = copy.deepcopy(arguments)
    for node in ast.walk(bare):
        if isinstance(node, ast.arg):
            node.annotation = None
    return ast.unparse(bare)


@cache
def _code(file: Path) -> Code:
    return Code(file.read_bytes())


def _definition_of(code: CodeType) -> Function:
    tree = _code(Path(code.co_filename)).tree
    candidates = [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef | ast.Lambda)
        and getattr(node, "name", "<lambda>") == code.co_name
        and [*getattr(node, "decorator_list", []), node][0].lineno == code.co_firstlineno
    ]
    if len(candidates) == 1:
        return candidates[0]
    return next(node for node in candidates if _gist(_compiled(tree, node)) == _gist(code))


def _compiled(tree: ast.Module, node: Function) -> CodeType:
    """The code of one of several lambdas on a line, known by a line number of its own."""
    lines, marker = (node.lineno, node.end_lineno), 10**6
    node.lineno, node.end_lineno = marker, marker + 1
    codes = [compile(tree, "", "exec")]
    node.lineno, node.end_lineno = lines
    for code in codes:  # It grows.
        codes += filter(inspect.iscode, code.co_consts)
    return next(code for code in codes if code.co_firstlineno == marker)


def _gist(code: CodeType) -> object:
    constants = [_gist(c) if inspect.iscode(c) else repr(c) for c in code.co_consts]
    return code.co_code, code.co_names, code.co_varnames, code.co_freevars, constants
