"""The value of a tree at one point. Each kind of node and operator has a method to override."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import reduce
from itertools import product, zip_longest
from operator import eq, ge, gt, le, lt, ne
from typing import Any

from grader.maths import calculus, matrices
from grader.maths.arithmetic import (
    Real,
    Vanishing,
    divide,
    exp,
    from_float,
    is_infinite,
    mp,
    power,
    size,
    whole,
)
from grader.maths.declarations import WEIGHTS, Declaration, Point
from grader.maths.faults import Undefined, Unsettled
from grader.maths.functions import OF_NUMBERS, generic
from grader.maths.matrices import OF_MATRICES, Matrix, Value, collapsed, describe, magnitude
from grader.maths.roots import FARTHEST, NEAREST, corners, roots
from grader.maths.tree import (
    Apply,
    Binary,
    Binder,
    Call,
    Compare,
    Constant,
    Derivative,
    Index,
    Logic,
    Name,
    Negate,
    Node,
    Number,
)

MOST_PLACES = 50
_METHODS = {
    Number: "number",
    Name: "name",
    Constant: "constant",
    Negate: "negate",
    Binary: "binary",
    Call: "call",
    Apply: "apply",
    Index: "index",
    Binder: "binder",
    Derivative: "derivative",
    Compare: "compare",
    Logic: "logic",
}
_RELATIONS = {"<": lt, "<=": le, ">": gt, ">=": ge, "!=": ne, "=": eq}
_SENSITIVE = {"log", "log2", "log10", "logit", "cos", "acos", "acosh", "loggamma", "digamma"}
"""Near a zero of one of these, digits of the argument cancel. So they do for sin and tan."""
_STEEP = {"asin", "acos", "atanh", "logit", "log1p"}
"""These see only the distance of their argument from 1 or -1, when it is small."""
_FACTORIALS = {"Gamma": 30, "factorial": 30, "factorial2": 60, "Beta": 90, "binomial": 90}
_COSTS = _FACTORIALS | {"loggamma": 30, "digamma": 100, "erf": 50, "erfc": 200}
"""In steps. Any other function costs 4."""


class Budget:
    """Work is counted in steps and not in seconds, so that no mark depends on the machine."""

    def __init__(self, steps: int = 400_000) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise Unsettled("it takes too much work to evaluate")


class Evaluator:
    """Make one for each point and precision, inside `arithmetic.precision`.

    `value` gives an int, an `mp.mpf`, a Matrix or, for a condition, a bool. Or it raises NoValue.
    """

    most_terms = 20_000
    snaps = True
    """Whether a difference that is only rounding counts as exactly zero."""

    def __init__(
        self, declared: Mapping[str, Declaration], point: Point, budget: Budget | None = None
    ) -> None:
        self.declared = declared
        self.point = point
        self.budget = budget or Budget()
        self.bound: dict[str, Value] = {}
        """The running indices and other names that have a value for the moment."""
        self.outcome = 0
        """Which of their joint values the random variables have for the moment."""
        self.lost = 0
        """The most bits that cancelled in any one step."""
        self.lost_in_all = 0
        """A bound on the bits that are lost, since one cancellation can follow another."""
        self._varied: dict[str, Value] = {}
        self._drawn: dict[str, Value] = {}
        self._means: dict[Any, Value] = {}

    def value(self, node: Node) -> Value:
        budget = self.budget
        budget.left -= 1
        if budget.left < 0:
            budget.spend(0)
        return getattr(self, _METHODS[type(node)])(node)

    def scalar(self, node: Node) -> Real:
        return _number(self.value(node))

    def integer(self, node: Node) -> int:
        if (count := whole(self.scalar(node))) is None:
            raise Undefined("an index or a limit in it is not a whole number")
        return count

    def along(self, body: Node, variable: str) -> Callable[[Real], Value]:
        """The body as a function of a running index."""
        scope = dict(self.bound)

        def at(x: Real) -> Value:
            outer, self.bound = self.bound, scope
            scope[variable] = x
            try:
                return self.value(body)
            finally:
                self.bound = outer

        return at

    def varying(self, body: Node, variable: str) -> Callable[[Real], Value]:
        """The body as a function of a variable, with which the names defined from it move."""
        if variable in self.bound:
            return self.along(body, variable)

        def at(x: Real) -> Value:
            outer, self._varied = self._varied, self._varied | {variable: x}
            try:
                return self.value(body)
            finally:
                self._varied = outer

        return at

    # Names

    def number(self, node: Number) -> Real:
        # mpmath cannot read ".0" without a digit before the point.
        return int(node.text) if node.text.isdigit() else mp.mpf(f"0{node.text}")

    def constant(self, node: Constant) -> Value:
        if node.name == "oo":
            raise Undefined("it does arithmetic with infinity")
        return Matrix([[1]], stretches=True) if node.name == "I" else +getattr(mp, node.name)

    def name(self, node: Name) -> Value:
        name = node.name
        if name in self.bound:
            return self.bound[name]
        return self._varied[name] if name in self._varied else self.lookup(name)

    def lookup(self, name: str) -> Value:
        """The value of a declared name. One that the point holds is not worked out again."""
        if name in self._drawn:
            return self._drawn[name]
        declaration = self.declared[name]
        if name not in self.point:
            return (
                self._tabulated(declaration) if declaration.axes else self.defined(declaration, [])
            )
        if declaration.kind == "random":
            return from_float(self.point[name][self.outcome])
        value = self._drawn[name] = _converted(self.point[name], declaration)
        return value

    def defined(self, declaration: Declaration, indices: list[int]) -> Value:
        """The value of a name, or of one entry of it, that is defined from other names."""
        if declaration.definition is None or len(indices) != len(declaration.indices):
            raise Undefined(f"{declaration.name} has the wrong number of indices")
        outer, self.bound = self.bound, dict(zip(declaration.indices, indices))
        try:
            return self.value(declaration.definition)
        finally:
            self.bound = outer

    def _tabulated(self, declaration: Declaration) -> Matrix:
        """The whole of a list or table that is defined entry by entry."""
        rows, *others = (
            range(self.integer(first), self.integer(last) + 1) for first, last in declaration.axes
        )
        entries = [
            [_number(self.defined(declaration, [i, *rest])) for rest in product(*others)]
            for i in rows
        ]
        return Matrix(entries, declaration.first)

    def index(self, node: Index) -> Value:
        indices = [self.integer(index) for index in node.indices]
        if isinstance(base := node.base, Name) and base.name not in self.point:
            declaration = self.declared.get(base.name)
            if declaration and declaration.indices:
                return self.defined(declaration, indices)
        table = self.value(base)
        return (table if isinstance(table, Matrix) else Matrix([[table]])).at(indices)

    def apply(self, node: Apply) -> Value:
        self.budget.spend(20)
        arguments = [self.scalar(argument) for argument in node.arguments]
        return generic(self.declared[node.name].kind, self.point[node.name], arguments)

    # Arithmetic

    def negate(self, node: Negate) -> Value:
        return _negated(self.value(node.operand))

    def binary(self, node: Binary) -> Value:
        operator = node.operator
        if operator == "^" and node.left == _E:
            return self.function("exp", [self.value(node.right)])
        left, right = self.value(node.left), self.value(node.right)
        if operator == "*":
            return self.multiply(left, right)
        if operator == "+":
            return self.add(left, right)
        if operator == "-":
            return self.add(left, _negated(right))
        if operator == "^":
            return self.power(left, _number(right))
        if operator == "@":
            columns = all(isinstance(x, Matrix) and x.shape[1] == 1 for x in (left, right))
            return self.multiply(matrices.transpose(left) if columns else left, right)
        if isinstance(right := collapsed(right), Matrix):
            raise Undefined("it divides by a matrix, where inv(...) is needed")
        if type(left) is Matrix:
            return self.multiply(left, divide(1, right))
        return divide(left, right)

    def add(self, x: Value, y: Value) -> Value:
        if type(x) is Matrix or type(y) is Matrix:
            self.budget.spend(10)
            return self.after_cancelling(matrices.add(x, y), max(magnitude(x), magnitude(y)))
        total = x + y
        if type(total) is int or size(total) > size(x) - 4:
            return total
        return self.after_cancelling(total, size(x))

    def after_cancelling(self, result: Value, operands: int) -> Value:
        """Note how much smaller a result is than its operands, whose `size` is given."""
        lost = operands - magnitude(result)
        self.lose(lost)
        if self.snaps and lost > mp.prec * 0.7:
            return result.map(lambda _: 0) if isinstance(result, Matrix) else mp.zero
        return result

    def lose(self, bits: int) -> None:
        if bits > 3:
            self.lost = max(self.lost, bits)
            self.lost_in_all += bits

    @contextmanager
    def _aside(self) -> Iterator[None]:
        """What cancels in here is of no weight, as within one small term of a series."""
        before = self.lost, self.lost_in_all
        yield
        self.lost, self.lost_in_all = before

    def multiply(self, x: Value, y: Value) -> Value:
        if type(x) is not Matrix and type(y) is not Matrix:
            result = x * y
            return mp.mpf(result) if type(result) is int and size(result) > 400 else result
        self.budget.spend(max(len(a.rows) for a in (x, y) if type(a) is Matrix) ** 3)
        return self.after_cancelling(matrices.multiply(x, y), magnitude(x) + magnitude(y))

    def power(self, base: Value, exponent: Real) -> Value:
        if type(base) is Matrix:
            products = 2 * size(exponent or 1) if type(exponent) is int else 30
            self.budget.spend(len(base.rows) ** 3 * products)
            return matrices.raised(base, exponent)
        if type(exponent) is not int:
            self.budget.spend(5)
            self.lose(size(exponent) - 4)
        elif exponent.bit_length() > 4:
            self.budget.spend(exponent.bit_length() // 2)
        return power(base, exponent)

    # Functions

    def call(self, node: Call) -> Value:
        if node.function in OF_NUMBERS or node.function in OF_MATRICES:
            return self.function(node.function, list(map(self.value, node.arguments)))
        match node.function, node.arguments:
            case "E", (operand,):
                return self.expectation(operand)
            case "Piecewise", branches:
                for value, condition in zip_longest(branches[::2], branches[1::2]):
                    if condition is None or self.value(condition):
                        return self.value(value)
                raise Undefined("none of its cases applies")
            case "Var", (operand,):
                return self.covariance(operand, operand)
        return self.covariance(*node.arguments)

    def function(self, name: str, arguments: list[Value]) -> Value:
        """Any function of `vocabulary.ARITY` but E, Var and Cov."""
        first = arguments[0]
        if type(first) is Matrix and len(arguments) == 1:
            self.budget.spend(len(first.rows) ** (1 if name == "transpose" else 3))
            if name in ("Min", "Max") and first.rows:
                arguments = list(first.entries())
            elif name == "sqrt":
                return self.power(first, mp.mpf(0.5))
            elif name == "Abs":
                # Bars around a matrix are its determinant, and around a column its length.
                name = "norm" if first.shape[1] == 1 else "det"
        if name in OF_MATRICES:
            result = OF_MATRICES[name](first)
            if name in ("eye", "diag") and type(result) is Matrix:
                self.budget.spend(len(result.rows) ** 2)
            return self.after_cancelling(result, magnitude(first)) if name == "trace" else result
        if name in _COSTS and mp.prec > 2000:
            raise Unsettled(f"it needs {name} to too many digits")
        numbers = list(map(_number, arguments))
        small = name in _FACTORIALS and all(type(x) is int and abs(x) < 200 for x in numbers)
        self.budget.spend((10 if small else _COSTS.get(name, 4)) * (1 + mp.prec // 300))
        if name in _STEEP and type(numbers[0]) is not int:
            self.lose(-size(1 - abs(numbers[0])))
        result = OF_NUMBERS[name](*numbers)
        if name in _SENSITIVE and type(first) is not int:
            return self.after_cancelling(result, 0)
        if name in ("sin", "tan"):
            return self.after_cancelling(result, min(0, magnitude(first)))
        return result

    def expectation(self, operand: Node) -> Value:
        """An exact sum over the joint table of the random variables."""
        known = repr(self.bound), repr(self._varied), mp.prec, operand
        if known not in self._means:
            self._means[known] = self.average(operand, self.point[WEIGHTS])
        return self._means[known]

    def average(self, operand: Node, weights: list[float]) -> Value:
        self.budget.spend(3 * len(weights))
        outer = self.outcome
        try:
            terms = []
            for self.outcome, weight in enumerate(weights):
                terms.append(self.multiply(from_float(weight), self.value(operand)))
            return self.total(terms)
        finally:
            self.outcome = outer

    def covariance(self, left: Node, right: Node) -> Value:
        left, right = (Binary("-", x, Call("E", (x,))) for x in (left, right))
        return self.expectation(Binary("*", left, right))

    # Sums, products, integrals and derivatives

    def binder(self, node: Binder) -> Value:
        lower, upper = self.limit(node.lower), self.limit(node.upper)
        if node.kind == "Integral":
            return self.integral(node, lower, upper)
        lower, upper = (x if is_infinite(x) else whole(x) for x in (lower, upper))
        if lower is None or upper is None:
            raise Undefined("a limit in it is not a whole number")
        if lower <= upper and (is_infinite(lower) or is_infinite(upper)):
            return self.series(node, lower, upper)
        if lower > upper:
            return 0 if node.kind == "Sum" else 1
        return self.finite(node, lower, upper)

    def limit(self, node: Node) -> Real:
        """A number, or an infinity, which only a limit or a side of a comparison may be."""
        if isinstance(node, Negate):
            return -self.limit(node.operand)
        return mp.inf if node == _INFINITY else self.scalar(node)

    def finite(self, node: Binder, lower: int, upper: int) -> Value:
        """A sum or product of at least one term."""
        if upper - lower >= self.most_terms:
            raise Unsettled(f"a {node.kind} in it has more than {self.most_terms:,} terms")
        if upper - lower > self.budget.left // 3:
            raise Unsettled("it takes too much work to evaluate")
        self.budget.spend((upper - lower) * (1 + mp.prec // 200))
        terms = list(map(self.along(node.body, node.variable), range(lower, upper + 1)))
        return self.total(terms) if node.kind == "Sum" else reduce(self.multiply, terms)

    def total(self, terms: list[Value]) -> Value:
        total = reduce(self.add, terms)
        # Terms of alternating sign can cancel a little at every step.
        exact = type(total) is int
        return total if exact else self.after_cancelling(total, max(map(magnitude, terms)))

    def series(self, node: Binder, lower: Real, upper: Real) -> Value:
        """An infinite sum or product."""
        if lower == upper:
            raise Undefined("both limits of a sum are the same infinity")
        if node.kind == "Sum":
            return self._approximated(calculus.series, node.body, node.variable, lower, upper)
        try:
            logs = Call("log", (node.body,))
            return exp(self._approximated(calculus.series, logs, node.variable, lower, upper))
        except Undefined:
            # Without a logarithm it may still be zero or negative, unless its factors stay above 1.
            far = (
                upper - 1000
                if is_infinite(lower) and not is_infinite(upper)
                else max(lower, 0) + 1000
            )
            if abs(_supported(self.along(node.body, node.variable)(far))) < 1:
                raise Unsettled("an infinite product in it may be zero or negative") from None
            raise

    def integral(self, node: Binder, lower: Real, upper: Real) -> Value:
        with self._aside():
            cuts = [
                x
                for corner in dict.fromkeys(corners(node.body))
                for x in self.zeros(corner, node.variable, self.along)
            ]
        return self._approximated(calculus.integral, node.body, node.variable, lower, upper, cuts)

    def _approximated(
        self, method: Callable[..., tuple[Real, int]], body: Node, variable: str, *limits: Any
    ) -> Real:
        at = self.along(body, variable)

        def term(x: Real) -> Real:
            self.budget.spend(5 + mp.prec // 50)
            try:
                return _supported(at(x))
            except Vanishing:
                return 0

        with self._aside():
            result, operands = method(term, *limits)
        return self.after_cancelling(result, operands)

    def places(self, nodes: Iterable[Node], variable: str) -> list[Real]:
        """Where any of the nodes is zero as a declared variable runs. Outer nodes come first."""
        places: list[Real] = []
        for node in dict.fromkeys(reversed(list(nodes))):
            for x in self.zeros(node, variable, self.varying, places):
                x = x if abs(x) > NEAREST else mp.zero
                if abs(x) < FARTHEST and all(abs(x - y) > abs(x) * 1e-22 for y in places):
                    places.append(x)
            if len(places) > MOST_PLACES:
                raise Unsettled(f"it has more than {MOST_PLACES} boundaries")
        return sorted(places)

    def zeros(
        self,
        node: Node,
        variable: str,
        function: Callable[..., Callable[[Real], Value]],
        known: Sequence[Real] = (),
    ) -> list[Real]:
        """Where the node is zero. `function` is `along` or `varying`."""
        snaps, self.snaps = self.snaps, False
        try:
            at = function(node, variable)
            return roots(lambda x: _number(at(x)), node, variable, self.declared, known)
        finally:
            self.snaps = snaps

    def derivative(self, node: Derivative) -> Value:
        at = self.varying(node.body, node.variable)
        centre = _supported(self.value(Name(node.variable)))
        if mp.prec > 2000:
            raise Unsettled("it has too many derivatives inside one another")
        self.budget.spend(mp.prec // 4 * node.order)
        result, operands = calculus.derivative(lambda x: _supported(at(x)), centre, node.order)
        return self.after_cancelling(result, operands)

    # Conditions

    def compare(self, node: Compare) -> bool:
        """A comparison with a side that has no value does not hold."""
        try:
            sides = [self.limit(side) for side in node.sides]
        except Undefined:
            return False
        return all(
            _RELATIONS[operator](x, y)
            if is_infinite(x) or is_infinite(y)
            else _RELATIONS[operator](self.add(x, -y), 0)
            for operator, x, y in zip(node.operators, sides, sides[1:])
        )

    def logic(self, node: Logic) -> bool:
        truths = map(self.value, node.parts)
        if node.operator == "not":
            return not any(truths)
        return all(truths) if node.operator == "and" else any(truths)


_E, _INFINITY = Constant("e"), Constant("oo")


def _number(value: Value) -> Real:
    if type(value) is Matrix and type(value := collapsed(value)) is Matrix:
        raise Undefined(f"it has {describe(value)} where a number is needed")
    return value


def _supported(value: Value) -> Real:
    if type(value := collapsed(value)) is Matrix:
        raise Unsettled("series, integrals and derivatives of matrices cannot be worked out")
    return value


def _negated(value: Value) -> Value:
    return value.map(lambda x: -x) if type(value) is Matrix else -value


def _converted(drawn: Any, declaration: Declaration) -> Value:
    """A value of a point in the numbers that are computed with."""
    if isinstance(drawn, float):
        return from_float(drawn)
    if not isinstance(drawn, list):
        return drawn
    rows = [
        [_converted(x, declaration) for x in (row if isinstance(row, list) else [row])]
        for row in drawn
    ]
    table = Matrix(rows, declaration.first)
    return matrices.orthonormal(table) if declaration.kind == "orthogonal" else table
