"""The value of a formula at a point, to a known accuracy, and how values are stored and shown."""

from hashlib import blake2b
from typing import Any, NamedTuple

from grader.maths.arithmetic import Real, from_float, mp, parts, precision, size
from grader.maths.declarations import WEIGHTS, Point
from grader.maths.domain import Domain
from grader.maths.evaluator import Budget, Evaluator
from grader.maths.faults import NoValue, Undefined
from grader.maths.matrices import Matrix, Value, add, collapsed, magnitude, multiply
from grader.maths.tree import Name, Node, is_endless, walk


class Accuracy(NamedTuple):
    digits: tuple[int, ...]
    """Worked with at first, and again where too many of them cancel."""
    agreeing: int
    """The digits to which two values must agree."""


EXACT = Accuracy((70, 110, 400), 45)
APPROXIMATE = Accuracy((36, 60), 20)
FINE = Accuracy((200,), 120)
"""For one point, at which a term as small as exp(-200) then shows."""


def accuracy_of(tree: Node) -> Accuracy:
    return APPROXIMATE if any(map(is_endless, walk(tree))) else EXACT


def evaluate(
    domain: Domain, tree: Node, point: Point, digits: int, budget: Budget
) -> tuple[Value, float]:
    """The value or its NoValue, and how many of its digits can be relied on."""
    with precision(digits):
        evaluator = Evaluator(domain.declared, point, budget)
        try:
            value = collapsed(evaluator.value(tree))
        except NoValue as fault:
            value = fault
        return value, 0.8 * digits - 0.3 * evaluator.lost_in_all


def agree(x: Value, y: Value, digits: int) -> bool:
    """The tolerance is relative only, so that a tiny number is not zero."""
    if isinstance(x, NoValue) or isinstance(y, NoValue):
        return False
    if isinstance(x, Matrix) or isinstance(y, Matrix):
        try:
            gap = add(x, multiply(-1, y))
        except Undefined:
            return False
        return magnitude(gap) <= max(magnitude(x) - digits * 3.32, size(0))
    return not (gap := x - y) or size(gap) <= size(x) - digits * 3.32


def packed(value: Value) -> Any:
    """Plain data that holds the digits of the working precision."""
    if isinstance(value, Matrix):
        return {
            "rows": [list(map(packed, row)) for row in value.rows],
            "stretches": value.stretches,
        }
    negative, mantissa, exponent, bits = parts(+value)
    return [int(mantissa).to_bytes((bits + 7) // 8, "big"), negative, exponent]


def unpacked(data: Any) -> Value:
    if isinstance(data, dict):
        return Matrix(
            [list(map(unpacked, row)) for row in data["rows"]], stretches=data["stretches"]
        )
    mantissa = int.from_bytes(data[0], "big")
    return mp.make_mpf((data[1], mantissa, data[2], mantissa.bit_length()))


def seal(x: Real, digits: int) -> bytes:
    """A digest by which a number can be recognised but not read."""
    # No number that a person writes lies on a boundary of rounding once it is scaled like this.
    text = mp.nstr(x * from_float(0.7390851332151607), digits)
    return blake2b(text.encode(), digest_size=12).digest()


def show(value: Value, digits: int = 4) -> str:
    if not isinstance(value, Matrix):
        if isinstance(value, int) and size(value) < 40:
            return str(value)
        text = mp.nstr(mp.convert(value), digits, min_fixed=-5, max_fixed=max(digits, 7))
        return str(text).replace(".0e", "e").removesuffix(".0")
    if value.stretches:
        return f"{show(value.rows[0][0], digits)} times the identity"
    rows = [", ".join(show(x, digits) for x in row) for row in value.rows]
    return f"({', '.join(rows)})" if value.shape[1] == 1 else f"[[{'], ['.join(rows)}]]"


def show_apart(x: Value, y: Value) -> tuple[str, str]:
    """Both values, with just enough digits to tell them apart."""
    digits = next((n for n in range(4, 60) if show(x, n) != show(y, n)), 4)
    return show(x, digits), show(y, digits)


def show_point(domain: Domain, point: Point, leave_out: str = "") -> str:
    """Such as "n = 2, x = (0.5, 3)", in the author's order. Call it inside `precision`."""
    evaluator = Evaluator(domain.declared, point)
    hidden = [n for n, known in domain.declared.items() if known.hidden and n not in domain.sizes]
    kinds = {name: domain.declared[name].kind for name in [*domain.names, *hidden] if name in point}
    shown = [
        f"{name} = {show(evaluator.value(Name(name)), 12 if kind == 'number' else 5)}"
        for name, kind in kinds.items()
        if name != leave_out and kind not in ("random", "function", "density", "identity")
    ]
    if generic := [name for name, kind in kinds.items() if kind in ("function", "density")]:
        shown.append(f"one choice of {' and '.join(generic)}")
    if WEIGHTS in point:
        variables = [name for name, kind in kinds.items() if kind == "random"]
        shown.append(f"one distribution of {' and '.join(variables)}")
    return ", ".join(shown)
