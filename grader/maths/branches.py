"""Switches that only an answer has, such as the bars of |(x - 20)(x - 21)|.

The key holds no value where such a switch turns. But a key without switches is analytic, so it
equals everywhere the branch that it equals at the points. That branch can stand in for the key.
"""

from collections.abc import Iterable
from contextlib import suppress

from grader.maths.declarations import Point
from grader.maths.domain import Domain
from grader.maths.evaluator import Budget, Evaluator
from grader.maths.faults import NoValue
from grader.maths.tree import (
    Binary,
    Binder,
    Call,
    Derivative,
    Negate,
    Node,
    Number,
    is_switch,
    rebuild,
    walk,
)

_ANALYTIC = {
    *["exp", "expm1", "log", "log1p", "log2", "log10", "logit", "sigmoid", "erf", "erfc"],
    *["sin", "cos", "tan", "sinh", "cosh", "tanh", "factorial", "Gamma", "Beta"],
}


def is_smooth(domain: Domain, tree: Node) -> bool:
    """False if there may be a switch, even a hidden one as in sqrt(x^2) or an empty sum."""
    if any(declaration.definition for declaration in domain.declared.values()):
        return False
    for node in walk(tree):
        if isinstance(node, Binary):
            whole = isinstance(node.right, Number) and node.right.text.isdigit()
            if node.operator == "^" and not whole and not _is_linear(node.left):
                return False
        elif isinstance(node, Call) and node.function == "sqrt":
            if not _is_linear(node.arguments[0]):
                return False
        elif isinstance(node, Binder) or (
            isinstance(node, Call) and node.function not in _ANALYTIC
        ):
            return False
    return True


def _is_linear(node: Node) -> bool:
    return not any(
        isinstance(x, Call | Derivative) or (isinstance(x, Binary) and x.operator not in "+-")
        for x in walk(node)
    )


def without_idle_switches(domain: Domain, tree: Node, points: Iterable[Point]) -> Node:
    """The tree with each switch replaced by its branch, if it takes that one at all the points."""
    budget = Budget(20_000)
    evaluators = [Evaluator(domain.declared, point, budget) for point in points]

    def settled(node: Node) -> Node:
        if isinstance(node, Binder | Derivative):
            return node
        if isinstance(node, Call) and is_switch(node):
            with suppress(NoValue):
                for branch in _branches(node, evaluators[0]):
                    if all(at.value(branch) == at.value(node) for at in evaluators):
                        return settled(branch)
        return rebuild(node, settled)

    return settled(tree)


def _branches(switch: Call, at: Evaluator) -> tuple[Node, ...]:
    match switch.function, switch.arguments:
        case "Abs", (inner,):
            return inner, Negate(inner)
        case "Min" | "Max", options:
            return options
        case "Piecewise", cases:
            return cases[::2]
    step = at.integer(switch)
    return (Number(str(step)) if step >= 0 else Negate(Number(str(-step))),)
