"""A formula as it was typed. Nodes are immutable and hashable, and nothing is ever simplified."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple


class Node(Struct, frozen=True, cache_hash=True):
    """Any part of a formula."""


class Number(Node, frozen=True):
    text: str
    """Digits, which stand for their exact value."""


class Name(Node, frozen=True):
    """A declared name or a running index."""

    name: str


class Constant(Node, frozen=True):
    name: str
    """pi, e, oo, or I for an identity matrix of whatever size fits."""


class Negate(Node, frozen=True):
    operand: Node


class Binary(Node, frozen=True):
    operator: str
    """One of + - * / ^ @. The last differs from * only in giving two lists their inner product."""
    left: Node
    right: Node


class Call(Node, frozen=True):
    """A built-in function under its name in `vocabulary.ARITY`: also n!, |x|, A.T and E[X]."""

    function: str
    arguments: tuple[Node, ...]


class Apply(Node, frozen=True):
    """A declared function, of which nothing is known but its kind."""

    name: str
    arguments: tuple[Node, ...]


class Index(Node, frozen=True):
    base: Node
    indices: tuple[Node, ...]


class Binder(Node, frozen=True):
    kind: str
    """Sum, Product or Integral."""
    body: Node
    variable: str
    lower: Node
    upper: Node


class Derivative(Node, frozen=True):
    body: Node
    variable: str
    order: int


class Compare(Node, frozen=True):
    """A chain such as a < b <= c."""

    operators: tuple[str, ...]
    """Each is one of < <= > >= = !=."""
    sides: tuple[Node, ...]


class Logic(Node, frozen=True):
    operator: str
    """and, or, not."""
    parts: tuple[Node, ...]


class Group(Node, frozen=True):
    """Items between brackets, while a tree is being built. No finished tree holds one."""

    brackets: str
    items: tuple[Node, ...]


_SWITCHES = {"Abs", "Min", "Max", "sign", "floor", "ceiling", "Piecewise"}


def children(node: Node) -> list[Node]:
    found = []
    for field in astuple(node):
        if type(field) is tuple:
            found += [item for item in field if type(item) is not str]
        elif isinstance(field, Node):
            found.append(field)
    return found


@lru_cache(maxsize=1024)
def walk(node: Node) -> tuple[Node, ...]:
    """The node and everything under it."""
    found, waiting = [], [node]
    while waiting:
        found.append(node := waiting.pop())
        waiting += children(node)
    return tuple(found)


def rebuild(node: Node, change: Callable[[Node], Node]) -> Node:
    """The node with `change` applied to each of its children."""

    def changed(field: Any) -> Any:
        if isinstance(field, tuple):
            return tuple(map(changed, field))
        return change(field) if isinstance(field, Node) else field

    return type(node)(*map(changed, astuple(node)))


def free_names(node: Node) -> set[str]:
    """The names on which the value depends, so not the running indices."""
    match node:
        case Binary():
            return free_names(node.left) | free_names(node.right)
        case Name():
            return {node.name}
        case Number():
            return set()
        case Binder(_, body, variable, lower, upper):
            return free_names(body) - {variable} | free_names(lower) | free_names(upper)
        case Derivative(body, variable, _):
            return free_names(body) | {variable}
        case Apply(name, arguments):
            return {name}.union(*map(free_names, arguments))
    return set().union(*map(free_names, children(node)))


def is_condition(node: Node) -> bool:
    return isinstance(node, Compare | Logic)


def is_switch(node: Node) -> bool:
    """Whether this function is made of separate branches."""
    return isinstance(node, Call) and node.function in _SWITCHES


def is_endless(node: Node) -> bool:
    """Whether this is an integral or an infinite sum or product, which can only be approximated."""
    return isinstance(node, Binder) and (
        node.kind == "Integral" or Constant("oo") in (*walk(node.lower), *walk(node.upper))
    )
