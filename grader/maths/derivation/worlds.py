"""Evaluation in a world in which only some laws hold.

All lines of a true chain have one value, so values alone cannot tell a derivation from
`start = end`. In a world, each operator whose law is switched off is *frozen*: it is some other
smooth function of its operand's values. Two lines that still agree differ only by algebra and by
the laws that are on.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache, reduce
from itertools import dropwhile, islice
from random import Random

from grader.maths import matrices
from grader.maths.arithmetic import Real, divide, mp, precision, size
from grader.maths.declarations import WEIGHTS, Declaration, Point
from grader.maths.derivation import shapes, standard
from grader.maths.evaluator import Budget, Evaluator
from grader.maths.faults import NoValue, Unsettled
from grader.maths.matrices import Matrix, Value
from grader.maths.tree import Binary, Binder, Call, Index, Name, Negate, Node, free_names

Laws = frozenset[str]

USUAL: Laws = frozenset(
    ["linear", "first", "last", "shift", "geometric", "integral", "independence"]
    + ["logarithm", "beta", "gamma", "transpose", "inv"]
)
"""With these on, a world differs from the real one only in the facts of the problem."""
CONSTRAINED = ("symmetric", "orthogonal", "diagonal", "simplex", "joint", "counts", "transition")
"""The kinds of value whose constraint is a law, under the value's name."""
_CUT_OFF = 12
_MARKED_INDEX = 3
_FAR_OUT = (10**10, 10**12 + 1), (10**24, 10**26 + 1)
"""A power is too small to work out at the second pair, where 1/N first stops showing."""
_MINUS_ONE = Negate(shapes.ONE)
_JUMPY = ("sign", "floor", "ceiling", "Min", "Max")


def fact(name: str) -> str:
    """The law that a name obeys its definition, its constraint or its given."""
    return f"fact {name}"


class _Sharing(Evaluator):
    """Lines have sums and expectations in common, and `shared` gives those already known."""

    shared: Callable[[Node], Value | None] | None = None

    def _known(self, node: Node) -> Value | None:
        return self.shared(node) if self.shared and not self.bound and not self._varied else None

    def add(self, x: Value, y: Value) -> Value:
        """A derivation may write a zero matrix as 0."""
        if (type(x) is Matrix) != (type(y) is Matrix) and (x == 0 or y == 0):
            return y if x == 0 else x
        return super().add(x, y)

    def binder(self, node: Binder) -> Value:
        if (known := self._known(node)) is not None:
            return known
        return self._far_out(node) if node.kind == "Limit" else super().binder(node)

    def _far_out(self, node: Binder) -> Value:
        """A limit, if the body has all but stopped changing at two huge indices, even and odd."""
        for indices in _FAR_OUT:
            with suppress(NoValue):
                near, far = map(self.along(node.body, node.variable), indices)
                if standard.close(near, far):
                    return far
                if type(far) is not Matrix and max(size(near), size(far)) < -mp.prec * 0.6:
                    return 0
        raise Unsettled("a limit in it could not be found")

    def expectation(self, operand: Node) -> Value:
        known = self._known(Call("E", (operand,)))
        return super().expectation(operand) if known is None else known


class Truth(_Sharing):
    """The real world, with short cuts for the series and integrals that have a closed form."""

    def settled(self, node: Node) -> Value:
        """The value, worked out again with more digits if many of them cancel."""
        value = self.value(node)
        if mp.prec // 4 < self.lost < mp.prec * 0.8:
            with precision(2 * mp.dps):
                value = Truth(self.declared, self.point, self.budget).value(node)
        return matrices.collapsed(value)

    def finite(self, node: Binder, lower: int, upper: int) -> Value:
        if node.kind == "Sum" and upper - lower > 8 and node.variable not in free_names(node.body):
            return self.multiply(upper - lower + 1, self.value(node.body))
        return super().finite(node, lower, upper)

    def series(self, node: Binder, lower: Real, upper: Real) -> Value:
        if node.kind == "Sum" and lower != upper:
            term = self.along(node.body, node.variable)
            halves = [(lambda k: term(-k), 1 if mp.isinf(upper) else -upper)] * mp.isinf(lower)
            halves += [(term, 0 if mp.isinf(lower) else lower)] * mp.isinf(upper)
            sums = [standard.geometric(*half) for half in halves]
            if all(sums):
                return self.total([quoted.value for quoted in sums if quoted])
        return super().series(node, lower, upper)

    def integral(self, node: Binder, lower: Real, upper: Real) -> Value:
        if shapes.is_whole_density(node, self.declared):
            return 1
        f = self.along(node.body, node.variable)
        quoted = standard.integral(f, lower, upper, self.function)
        return quoted.value if quoted else super().integral(node, lower, upper)


class World(_Sharing):
    def __init__(
        self,
        declared: Mapping[str, Declaration],
        point: Point,
        budget: Budget,
        laws: Laws,
        variables: Mapping[str, frozenset[str]],
    ) -> None:
        super().__init__(declared, point, budget)
        self.laws = laws
        self.variables = variables
        self.asked: set[str] = set()
        """The laws on which the values so far depend."""

    def holds(self, law: str) -> bool:
        self.asked.add(law)
        return law in self.laws

    def line(self, node: Node) -> Value:
        """The value of a whole line or definition, to which the laws of writing apply."""
        if self.holds("uncancelled"):
            node = shapes.uncancelled(node)
        if shapes.has_operator(node) and self.holds("split"):
            node = _split(node, tuple(self.variables.items()))
        return self.value(node)

    # The facts of the problem

    def lookup(self, name: str) -> Value:
        value = super().lookup(name)
        if self.declared[name].kind in CONSTRAINED and not self.holds(fact(name)):
            if (key := f"free {name}") not in self._drawn:
                self._drawn[key] = shaken(value, name)
            return self._drawn[key]
        return value

    def defined(self, declaration: Declaration, indices: list[int]) -> Value:
        name = declaration.name
        if declaration.definition is None or len(indices) != len(declaration.indices):
            return super().defined(declaration, indices)
        if self.holds(fact(name)):
            outer, self.bound = self.bound, dict(zip(declaration.indices, indices))
            try:
                return self.line(declaration.definition)
            finally:
                self.bound = outer
        outcome = self.outcome if self.variables.get(name) else 0
        if (key := f"free {name} {indices} {outcome}") not in self._drawn:
            real = Truth(self.declared, self.point, self.budget)
            real.outcome = outcome
            self._drawn[key] = shaken(real.defined(declaration, indices), key, keep_symmetry=True)
        return self._drawn[key]

    # Functions

    def call(self, node: Call) -> Value:
        function, operand = node.function, node.arguments[0]
        if function in ("transpose", "inv") and self._is_compound(operand):
            if self.holds(function):
                return super().call(node)
            match operand:
                case Binary("*" | "@", left, right) if self.holds(f"{function}-as-written"):
                    return self.value(
                        Binary("*", Call(function, (right,)), Call(function, (left,)))
                    )
            value = super().call(node)
            unchanged = isinstance(operand, Name) and standard.close(value, self.value(operand))
            return value if unchanged else frozen(value, function)
        if function == "Piecewise":
            return shaken(super().call(node), function)
        if function != "E" and not free_names(node):  # 3! is a number like any other.
            return Evaluator(self.declared, self.point, self.budget).call(node)
        return super().call(node)

    def binary(self, node: Binary) -> Value:
        if node.operator == "^" and node.right == _MINUS_ONE:
            if type(base := self.value(node.left)) is not Matrix:
                return self.power(base, -1)
            return self.call(Call("inv", (node.left,)))
        return super().binary(node)

    def power(self, base: Value, exponent: Real) -> Value:
        value = super().power(base, exponent)
        return shaken(value, "0^0") if base == 0 == exponent else value  # It jumps there.

    def _is_compound(self, node: Node) -> bool:
        if not isinstance(node, Name):
            return True
        known = self.declared.get(node.name)
        return bool(known and known.definition) and self.holds(fact(node.name))

    def function(self, name: str, arguments: list[Value]) -> Value:
        value = super().function(name, arguments)
        match name, arguments:
            case "log" | "log2" | "log10" | "log1p" | "logit", _:
                return value if self.holds("logarithm") else frozen(value, "log")
            case "Gamma" | "factorial", _:
                return value if self.holds("gamma") else frozen(value, "Gamma")
            case "Beta", [a, b]:
                value = divide(self._gamma(a) * self._gamma(b), self._gamma(a + b))
                return value if self.holds("beta") else frozen(value, "Beta")
            case "binomial", [n, k] if 0 <= k <= n:
                return divide(self._gamma(n + 1), self._gamma(k + 1) * self._gamma(n - k + 1))
        # A function that jumps at zero could tell one world from another, and so join any lines.
        return shaken(value, name) if name in _JUMPY else value

    def _gamma(self, x: Real) -> Real:
        return self.function("Gamma", [x])

    # Expectations, sums, products and integrals

    def average(self, operand: Node, weights: list[float]) -> Value:
        free = frozenset(name for name, known in self.declared.items() if known.independent)
        independent = not free or self.holds("independence")
        if not independent:
            weights = _entangled(tuple(self.point[WEIGHTS]))
        if self.holds("linear"):
            return super().average(operand, weights)
        mean = Call("E", (operand,))
        if independent and (apart := shapes.factorised(mean, self.variables, free)) != mean:
            return self.value(apart)
        outer, outcomes = self.outcome, []
        try:
            for self.outcome in range(len(weights)):
                outcomes.append(self.value(operand))
        finally:
            self.outcome = outer

        def mean_of(f: Callable[[Value], Value]) -> Value:
            return self.total([self.multiply(mp.mpf(w), f(x)) for w, x in zip(weights, outcomes)])

        if self.holds("scale") and all(type(x) is not Matrix for x in outcomes) and any(outcomes):
            return mean_of(lambda x: x * x * x) / mean_of(lambda x: x * x)  # c X gives c times it.
        return frozen(mean_of(_skewed), "E")

    def finite(self, node: Binder, lower: int, upper: int) -> Value:
        if not free_names(node.lower) | free_names(node.upper) or self._is_given_total(node):
            return super().finite(node, lower, upper)
        self.budget.spend(upper - lower)
        terms = list(map(self.along(node.body, node.variable), range(lower, upper + 1)))
        if shapes.is_of_powers(node) and self.holds("binomial") and standard.is_binomial(terms):
            return self.total(terms)
        if upper - lower > 1 and self._telescoping(node, lower) is not None:
            return self._over(node, terms)
        if not self.holds("linear"):
            return self._frozen_over(node, terms)
        # A term that counts more than once cannot be split off, nor can its index be moved.
        extra = [] if self.holds("first") else terms[:1]
        extra += [] if self.holds("last") else terms[-1:] * 2
        if not self.holds("shift") and lower <= _MARKED_INDEX <= upper:
            extra += [terms[_MARKED_INDEX - lower]] * 4
        return self._over(node, terms + extra)

    def _is_given_total(self, node: Binder) -> bool:
        """Whether this adds up a list whose total the domain states."""
        match node:
            case Binder("Sum", Index(Name(name), (Name(node.variable),)), _, lower, upper):
                known = self.declared.get(name)
                if known and known.kind in CONSTRAINED and known.axes == ((lower, upper),):
                    return self.holds(fact(name))
        return False

    def series(self, node: Binder, lower: Real, upper: Real) -> Value:
        at = self.along(node.body, node.variable)
        if mp.isinf(lower) and mp.isinf(upper):
            terms = list(map(at, range(-_CUT_OFF, _CUT_OFF + 1)))
        else:
            first, way = (upper, -1) if mp.isinf(lower) else (lower, 1)
            if node.kind == "Sum" and (value := self._quoted(node, first, way)) is not None:
                return value
            if self.holds("linear") and not self.holds("shift"):
                terms = list(map(at, range(first, way * (_CUT_OFF + 1), way)))
            else:
                count = _CUT_OFF + (self.holds("linear") and self.holds("one more"))
                ahead = map(at, range(first, first + way * 2 * _CUT_OFF, way))
                terms = list(islice(dropwhile(lambda term: term == 0, ahead), count))
        return self._over(node, terms) if self.holds("linear") else self._frozen_over(node, terms)

    def _quoted(self, node: Binder, first: int, way: int) -> Value | None:
        at = self.along(node.body, node.variable)
        for law, result in ("geometric", standard.geometric), ("exponential", standard.exponential):
            quoted = self.holds(law) and result(lambda k: at(way * k), way * first)
            if quoted and (quoted.bare or self.holds("linear")):
                return quoted.value
        return self._telescoping(node, first) if way > 0 else None

    def _telescoping(self, node: Binder, first: int) -> Value | None:
        """What is left of the first term, if each is written as two parts that cancel in turn."""
        match node.kind, node.body:
            case ("Sum", Binary("-", left, right)) | ("Product", Binary("/", left, right)):
                if not self.holds("telescope"):
                    return None
                up, down = (self.along(part, node.variable) for part in (left, right))
                if all(standard.close(up(k + 1), down(k)) for k in (first, first + 1)):
                    return up(first)
                if all(standard.close(up(k), down(k + 1)) for k in (first, first + 1)):
                    return self.multiply(-1, down(first))
        return None

    def integral(self, node: Binder, lower: Real, upper: Real) -> Value:
        f = self.along(node.body, node.variable)
        if self.holds("integral"):
            quoted = standard.integral(f, lower, upper, self.function)
            if quoted and (quoted.bare or self.holds("linear")):
                return quoted.value
            if shapes.is_whole_density(node, self.declared):
                return 1
        terms = [self.multiply(n, f(x)) for n, x in enumerate(standard.nodes(lower, upper, 3), 1)]
        return self.total(terms) if self.holds("linear") else self._frozen_over(node, terms)

    def _over(self, node: Binder, terms: list[Value]) -> Value:
        if node.kind == "Product":
            return reduce(self.multiply, terms or [1])
        return self.total(terms or [0])

    def _frozen_over(self, node: Binder, terms: list[Value]) -> Value:
        """It depends on the terms and not on their order, so a change of index is mere algebra."""
        return frozen(self.total([_skewed(term) for term in terms] or [0]), node.kind)


@lru_cache(maxsize=1024)
def _split(node: Node, variables: tuple[tuple[str, frozenset[str]], ...]) -> Node:
    return shapes.split(node, dict(variables))


@lru_cache(maxsize=4096)
def _noise(salt: str) -> float:
    return Random(salt).uniform(0.3, 0.9)


@lru_cache(maxsize=16)
def _entangled(weights: tuple[float, ...]) -> list[float]:
    """A joint table that is no product. Its entries are binary fractions that add up to 1."""
    shares = [
        round(_noise(f"cell {n}") * 2**20 / len(weights)) / 2**20 for n in range(len(weights))
    ]
    return [*shares[1:], 1 - sum(shares[1:])]


def frozen(value: Value, salt: str) -> Value:
    """A smooth function with no laws, except that it keeps signs, 0 and 1."""
    if type(value) is Matrix:
        return value.map(lambda entry: frozen(entry, salt))
    return value * (1 + mp.sin(_noise(salt) * mp.log(abs(value))) / 2) if value else value


def _skewed(value: Value) -> Value:
    """A cheap function that is not linear, for the many terms of a sum."""
    if type(value) is Matrix:
        return value.map(_skewed)
    return value + divide(value, 2 + abs(value - 1))


def shaken(value: Value, salt: str, keep_symmetry: bool = False) -> Value:
    """Another value of the same shape and sign, which has nothing to do with this one."""
    if type(value) is not Matrix:
        return value * mp.mpf(_noise(salt)) if value else mp.mpf(_noise(salt))
    height, width = value.shape
    noise = Matrix(
        [[mp.mpf(_noise(f"{salt} {i} {j}")) for j in range(width)] for i in range(height)]
    )
    if keep_symmetry and standard.close(value, matrices.transpose(value)):
        noise = matrices.multiply(noise, matrices.transpose(noise))
    return matrices.add(value, noise)
