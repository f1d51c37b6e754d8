"""What the reader of a formula knows of the declared names."""

from collections.abc import Mapping
from typing import NamedTuple

from grader.maths.tree import Binary, Call, Name, Negate, Node

Axes = tuple[tuple[Node, Node], ...]
"""The first and last value of each index."""


class Symbol(NamedTuple):
    kind: str = "number"
    """number, random, function, list, table or matrix. The last three can be indexed."""
    axes: Axes = ()
    """Empty where they are not known."""

    @property
    def indexed(self) -> bool:
        return self.kind in ("list", "table", "matrix")

    @property
    def has_two_indices(self) -> bool:
        return self.kind == "table" or len(self.axes) == 2


Names = Mapping[str, Symbol]


def axes_of(node: Node, names: Names) -> Axes:
    """The axes of a matrix expression, as far as its text tells them."""
    match node:
        case Name(name):
            return names.get(name, Symbol()).axes
        case Negate(inner) | Binary("^" | "/", inner, _) | Call("inv" | "sqrt", (inner,)):
            return axes_of(inner, names)
        case Call("transpose", (inner,)):
            return axes_of(inner, names)[::-1]
        case Call("diag", (inner,)):
            axes = axes_of(inner, names)
            return axes[:1] if axes[1:] else axes * 2
        case Binary(operator, left, right):
            a, b = axes_of(left, names), axes_of(right, names)
            if operator in "+-" or not (a and b):
                return a or b
            outer = len(a) == len(b) == 1 and isinstance(right, Call)  # u v.T, and not u.T v
            return a + b if outer else a[:-1] + b[1:]
    return ()
