"""What several of the worked solutions need."""

from collections.abc import Iterator

from sympy import Basic, Expr, Interval, Piecewise, S, Symbol, factor, solveset

Steps = Iterator[tuple[str, Basic]]


def result(steps: Steps) -> Expr:
    """Where another worked solution ends."""
    *_, (_, last) = steps
    return last


def summed(series: Expr, probability: Symbol) -> Expr:
    """The value of sums whose closed forms hold whenever the probability lies in (0, 1)."""
    unit = Interval.open(0, 1)

    def branch(*pieces: tuple[Expr, Basic]) -> Expr:
        for value, condition in pieces:
            where = unit if condition is S.true else solveset(condition, probability, unit)
            if where == unit:
                return value
            if where is not S.EmptySet:
                break
        raise ValueError(f"no one closed form of {series} holds on all of (0, 1)")

    return factor(series.doit().replace(Piecewise, branch))
