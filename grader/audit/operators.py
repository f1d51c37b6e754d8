"""The small changes that make a mutant, as edits of the source, so that a diff shows only them."""

import ast
import re
from collections.abc import Iterator
from typing import Any

from grader.audit.source import Code, Edit, annotations_of


def _both_ways(*pairs: str) -> dict[str, str]:
    return {a: b for pair in pairs for a, b in [pair.split(), pair.split()[::-1]]}


ARITHMETIC = _both_ways("+ -", "* /", "& |", "<< >>") | {"//": "/", "%": "//", "**": "*", "@": "*"}
OPERATORS = {old: [new] for old, new in ARITHMETIC.items()}
OPERATORS |= {f"{old}=": [f"{new}=", "="] for old, new in ARITHMETIC.items()}
OPERATORS |= {"<": ["<=", ">"], "<=": ["<", ">="], ">": [">=", "<"], ">=": [">", "<="]}
OPERATORS |= {old: [new] for old, new in _both_ways("== !=", "and or").items()}
OPERATORS |= {"in": ["not in"], "not in": ["in"], "is": ["is not"], "is not": ["is"]}

COUNTERPARTS = _both_ways(
    *("min max", "argmin argmax", "minimum maximum", "any all", "floor ceil", "sin cos"),
    *("zeros ones", "zeros_like ones_like", "triu tril", "cumsum cumprod", "hstack vstack"),
)
LIBRARY_COUNTERPARTS = COUNTERPARTS | _both_ways("sum mean", "std var", "exp log")
LIBRARY_COUNTERPARTS |= {"prod": "sum", "log2": "log", "log10": "log", "log1p": "log"}
FORGETTABLE = {"abs", "sqrt", "square", "sorted", "sort", "reversed", "transpose", "inv", "conj"}
SYMMETRIC = {
    *("min", "max", "minimum", "maximum", "add", "multiply", "logaddexp", "hypot", "gcd", "lcm"),
    *("isclose", "allclose", "array_equal", "logical_and", "logical_or", "union1d", "convolve"),
    *("isinstance", "einsum", "map", "filter", "reduce", "getattr", "asarray", "array"),
}
"""Calls whose first two arguments may be swapped freely, or only to raise at once."""

STYLE_OPTIONS = re.compile(
    r"figsize|dpi|alpha|\w*label\w*|\w*colou?rs?|c|s|\w*width|lw|ls|\w*style|marker\w*|ms|font\w*"
    r"|zorder|share[xy]|\w*layout|\w*title|[xy]lim|cmap|rotation"
)
STYLE_CALLS = re.compile(
    r"set|set_\w+|[xy](label|lim|ticks|scale)|\w*title|legend|grid|\w*layout|text|annotate"
    r"|ax[hv]line|axis|margins|tick_params|subplots_adjust|colorbar"
)
ATOMS = ast.Name | ast.Constant | ast.Call | ast.Attribute | ast.Subscript


def code_edits(code: Code, node: ast.AST, plot: bool, parent: Any = None) -> Iterator[Edit]:
    """Every change within the node, apart from what says nothing of a result."""
    match node:
        case ast.Raise() | ast.Assert() | ast.JoinedStr() | ast.arg():
            return
        case ast.keyword(arg=str(option)) if plot and STYLE_OPTIONS.fullmatch(option):
            return
        case ast.Call() if plot and STYLE_CALLS.fullmatch(_called(node)):
            return
        case ast.Constant(value=bool(value)):
            yield code.replace(node, str(not value))
            return
        case ast.Constant(value=int() | float()) | ast.UnaryOp(ast.USub(), ast.Constant(int())):
            others = _other_numbers(ast.literal_eval(node), parent)
            yield from (code.replace(node, repr(other)) for other in others)
            return
    yield from _operator_edits(code, node)
    yield from (
        _call_edits(code, node) if isinstance(node, ast.Call) else _other_edits(code, node, parent)
    )
    for child in ast.iter_child_nodes(node):
        if child not in [*annotations_of(node), *getattr(node, "decorator_list", [])]:
            yield from code_edits(code, child, plot, node)


def formula_edits(code: Code, node: ast.AST) -> Iterator[Edit]:
    """Signs, products, quotients and whole numbers in the text of a formula."""
    for text in ast.walk(node):
        if isinstance(text, ast.Constant) and isinstance(text.value, str):
            start, source = code.start(text), code.text(text).encode()
            for found in re.finditer(rb"[-+/]|(?<!\*)\*(?!\*)|(?<![\w.])\d+(?![\w.])", source):
                old = found[0].decode()
                new = ARITHMETIC.get(old) or str(int(old) + 1)
                yield Edit(start + found.start(), start + found.end(), new)


def _other_numbers(value: float, parent: Any) -> list[float]:
    if isinstance(value, float):
        # Twice a tolerance is as good a tolerance.
        return [2 * value if abs(value) >= 1e-3 else 1.0]
    if isinstance(parent, ast.keyword) and parent.arg == "axis":
        return [0 if value else 1]
    if value < 0:  # To `reshape`, one negative size is as good as another.
        return [value + 1, -value] if isinstance(parent, ast.Call | ast.Tuple) else [value - 1, 0]
    return [value + 1, value - 1] if 0 < value < 3 else [value + 1]


def _operator_edits(code: Code, node: ast.AST) -> Iterator[Edit]:
    operands: list[ast.expr]
    match node:
        case ast.BinOp(left=left, right=right) | ast.AugAssign(target=left, value=right):
            operands = [left, right]
        case ast.Compare():
            operands = [node.left, *node.comparators]
        case ast.BoolOp():
            operands = node.values
        case _:
            return
    for left, right in zip(operands, operands[1:]):
        start = code.end(left)
        between = code.content[start : code.start(right)]
        between = re.sub(rb"#.*", lambda comment: b" " * len(comment[0]), between)
        found = re.search(rb"not in|is not|[^\s()\\]+", between)
        assert found
        for new in OPERATORS.get(found[0].decode(), []):
            yield Edit(start + found.start(), start + found.end(), new)


def _call_edits(code: Code, call: ast.Call) -> Iterator[Edit]:
    name, arguments = _called(call), call.args
    table = LIBRARY_COUNTERPARTS if isinstance(call.func, ast.Attribute) else COUNTERPARTS
    if name in table:
        yield Edit(code.end(call.func) - len(name), code.end(call.func), table[name])
    if any(isinstance(argument, ast.Starred) for argument in arguments):
        return
    if name in FORGETTABLE and len(arguments) == 1:
        yield code.replace(call, _atom(code, arguments[0]))
    if name == "range":
        stop = arguments[len(arguments) > 1]
        if not any(isinstance(inner, ast.Constant) for inner in ast.walk(stop)):
            yield code.replace(stop, f"{_atom(code, stop)} - 1")
    elif len(arguments) > 1 and name not in SYMMETRIC:
        yield _swap(code, *(arguments[1:] if name == "where" else arguments[:2]))


def _other_edits(code: Code, node: ast.AST, parent: Any) -> Iterator[Edit]:
    match node:
        case ast.Attribute(attr="T", value=value) | ast.UnaryOp(operand=value):
            yield code.replace(node, _atom(code, value))
        case ast.BinOp(op=ast.Sub()) if _loses_sign(parent, node):
            pass
        case ast.BinOp(left, ast.MatMult() | ast.Sub() | ast.Div() as operator, right):
            yield code.replace(node, ast.unparse(ast.BinOp(right, operator, left)))
        case ast.Subscript(slice=ast.Tuple(elts=[first, second, *_])):
            yield _swap(code, first, second)
        case ast.Return(value=ast.Tuple(elts=[first, second, *_])):
            yield _swap(code, first, second)
        case ast.Break():
            yield code.replace(node, "continue")
        case ast.Continue():
            yield code.replace(node, "break")


def _loses_sign(parent: ast.AST, node: ast.AST) -> bool:
    match parent:
        case ast.BinOp(left, ast.Pow(), ast.Constant(2)):
            return left is node
        case ast.Call(args=[first, *_]):
            return first is node and _called(parent) in ("abs", "square", "norm")
    return False


def _called(call: ast.Call) -> str:
    return getattr(call.func, "attr", "") or getattr(call.func, "id", "")


def _atom(code: Code, node: ast.expr) -> str:
    return code.text(node) if isinstance(node, ATOMS) else f"({code.text(node)})"


def _swap(code: Code, first: ast.expr, second: ast.expr) -> Edit:
    between = code.content[code.end(first) : code.start(second)].decode()
    return Edit(code.start(first), code.end(second), code.text(second) + between + code.text(first))
