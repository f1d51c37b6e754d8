"""A sympy object as text. This runs beside the student's code, so only text reaches the judge."""

import math
from fractions import Fraction
from functools import cache
from typing import Any


def as_text(expr: Any) -> str:
    """The expression, condition or matrix expression, written as the formula reader reads it."""
    return str(_printer().doprint(expr))


def number_text(x: float) -> str:
    """What was typed to get this float: the shortest decimal, or a fraction such as 1/3."""
    if len(repr(x)) > 14 and math.isfinite(x):
        simple = Fraction(x).limit_denominator(10_000)
        if math.isclose(simple, x, rel_tol=1e-15):
            return f"({simple})"
    return repr(x)


@cache
def _printer() -> Any:
    from sympy.printing.precedence import PRECEDENCE
    from sympy.printing.str import StrPrinter

    class Printer(StrPrinter):
        """Sympy's own notation, except where that means something else to the reader."""

        def _print_Float(self, number: Any) -> str:
            return number_text(float(number))

        def _print_Exp1(self, _: Any) -> str:
            return "exp(1)"

        def _print_ImaginaryUnit(self, _: Any) -> str:
            return "sqrt(-1)"

        def _print_Dummy(self, symbol: Any) -> str:
            return f"{symbol.name.strip('_')}{symbol.dummy_index}"

        def _print_Relational(self, relation: Any) -> str:
            sign = "=" if relation.rel_op == "==" else relation.rel_op
            return f"{self._print(relation.lhs)} {sign} {self._print(relation.rhs)}"

        def _print_And(self, condition: Any) -> str:
            return " and ".join(f"({self._print(part)})" for part in condition.args)

        def _print_Or(self, condition: Any) -> str:
            return " or ".join(f"({self._print(part)})" for part in condition.args)

        def _print_Not(self, condition: Any) -> str:
            return f"not ({self._print(condition.args[0])})"

        def _print_Contains(self, condition: Any) -> str:
            member, values = condition.args
            return str(self._print(values.as_relational(member)))

        def _print_Interval(self, interval: Any) -> str:
            left, right = "[("[bool(interval.left_open)], "])"[bool(interval.right_open)]
            return f"{left}{self._print(interval.start)}, {self._print(interval.end)}{right}"

        def _print_Union(self, union: Any) -> str:
            return " ∪ ".join(map(self._print, union.args))

        def _print_Transpose(self, matrix: Any) -> str:
            return f"{self.parenthesize(matrix.arg, PRECEDENCE['Pow'])}.T"

        _print_Adjoint = _print_Transpose

        def _print_Inverse(self, matrix: Any) -> str:
            return f"inv({self._print(matrix.arg)})"

        def _print_Identity(self, matrix: Any) -> str:
            return f"eye({self._print(matrix.rows)})"

        def _print_Determinant(self, expr: Any) -> str:
            return f"det({self._print(expr.arg)})"

        def _print_MatrixElement(self, entry: Any) -> str:
            matrix = self.parenthesize(entry.parent, PRECEDENCE["Pow"])
            return f"{matrix}[{self._print(entry.i)}, {self._print(entry.j)}]"

        # The capitals cannot be taken for the variables gamma and beta.
        def _print_gamma(self, call: Any) -> str:
            return f"Gamma({self.stringify(call.args, ', ')})"

        def _print_beta(self, call: Any) -> str:
            return f"Beta({self.stringify(call.args, ', ')})"

        def _print_Expectation(self, call: Any) -> str:
            return f"E({self.stringify(call.args, ', ')})"

    return Printer()
