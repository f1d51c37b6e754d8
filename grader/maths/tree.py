"""A formula as it was typed. Nodes are immutable and hashable, and nothing is ever simplified."""

from collections.abc import Callable, Iterator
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


def children(node: Node) -> Iterator[Node]:
    for field in astuple(node):
        if isinstance(field, Node):
            yield field
        elif isinstance(field, tuple):
            yield from (item for item in field if isinstance(item, Node))


def walk(node: Node) -> Iterator[Node]:
    """The node and everything under it."""
    waiting = [node]
    while waiting:
        yield (node := waiting.pop())
        waiting.extend(children(node))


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
        case Name(name):
            return {name}
        case Binder(_, body, variable, lower, upper):
            return free_names(body) - {variable} | free_names(lower) | free_names(upper)
        case Derivative(body, variable, _):
            return free_names(body) | {variable}
        case Apply(name, arguments):
            return {name}.union(*map(free_names, arguments))
    return set().union(*map(free_names, children(node)))


def is_condition(node: Node) -> bool:
    return isinstance(node, Compare | Logic)


def is_endless(node: Node) -> bool:
    """Whether this is an integral or an infinite sum or product, which can only be approximated."""
    return isinstance(node, Binder) and (
        node.kind == "Integral" or Constant("oo") in (*walk(node.lower), *walk(node.upper))
    )
