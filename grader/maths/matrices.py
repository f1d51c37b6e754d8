"""Lists, tables and matrices of numbers. A list is a column."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from grader.maths.arithmetic import Real, divide, mp, power, products, size, whole
from grader.maths.faults import TooLarge, Undefined

LARGEST_SIDE = 20


@dataclass(slots=True)
class Matrix:
    rows: list[list[Real]]
    first: tuple[int, int] = (1, 1)
    """The index of the first row and of the first column."""
    stretches: bool = False
    """Whether it is its one entry times an identity matrix of whatever size fits."""

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0]) if self.rows else 1

    def entries(self) -> Iterator[Real]:
        return (entry for row in self.rows for entry in row)

    def map(self, change: Callable[[Real], Real]) -> "Matrix":
        return Matrix([list(map(change, row)) for row in self.rows], self.first, self.stretches)

    def at(self, indices: list[int]) -> Real:
        height, width = self.shape
        if len(indices) > 2 or (len(indices) == 1 and width > 1):
            raise Undefined("an entry in it has the wrong number of indices")
        row = indices[0] - self.first[0]
        column = indices[1] - self.first[1] if indices[1:] else 0
        if not (0 <= row < height and 0 <= column < width):
            raise Undefined(f"it asks for entry {indices}, which does not exist")
        return self.rows[row][column]


Value = Any
"""A Real or a Matrix."""


def describe(value: Value) -> str:
    return "a {} by {} matrix".format(*value.shape) if isinstance(value, Matrix) else "a number"


def magnitude(value: Value) -> int:
    """About log2 of the largest entry."""
    return (
        max(map(size, value.entries()), default=size(0))
        if isinstance(value, Matrix)
        else size(value)
    )


def diagonal(entries: list[Real]) -> Matrix:
    return Matrix(
        [[x if i == j else 0 for j in range(len(entries))] for i, x in enumerate(entries)]
    )


def collapsed(value: Value) -> Value:
    """A 1 by 1 matrix as the number that it holds."""
    single = isinstance(value, Matrix) and value.shape == (1, 1) and not value.stretches
    return value.rows[0][0] if single else value


def _as_matrix(value: Value) -> Matrix:
    return value if isinstance(value, Matrix) else Matrix([[value]])


def _fitted(a: Matrix, b: Matrix) -> Matrix:
    return diagonal(a.rows[0] * len(b.rows)) if a.stretches and not b.stretches else a


def is_zero(value: Value) -> bool:
    return not any(_as_matrix(value).entries())


def add(x: Value, y: Value) -> Value:
    """A zero has whatever shape the sum needs, as the 0 of c + 0 and of F 0 + c does."""
    a, b = _as_matrix(x), _as_matrix(y)
    if type(x) is type(y):
        a, b = _fitted(a, b), _fitted(b, a)
    if a.shape != b.shape or a.stretches != b.stretches:
        if is_zero(x) or is_zero(y):
            return y if is_zero(x) else x
        raise Undefined(f"it adds {describe(x)} and {describe(y)}")
    rows = [[p + q for p, q in zip(*pair)] for pair in zip(a.rows, b.rows)]
    return collapsed(Matrix(rows, a.first, a.stretches))


def multiply(a: Value, b: Value) -> Value:
    a, b = collapsed(a), collapsed(b)
    if not isinstance(a, Matrix):
        return b.map(lambda entry: a * entry) if isinstance(b, Matrix) else a * b
    if not isinstance(b, Matrix):
        return multiply(b, a)
    if a.stretches or b.stretches:
        return multiply(a.rows[0][0], b) if a.stretches else multiply(b.rows[0][0], a)
    if a.shape[1] != b.shape[0]:
        raise Undefined(f"it multiplies {describe(a)} by {describe(b)}")
    return collapsed(Matrix(products(a.rows, zip(*b.rows)), (a.first[0], b.first[1])))


def transpose(a: Value) -> Value:
    if not isinstance(a, Matrix):
        return a
    return Matrix([list(column) for column in zip(*a.rows)], a.first[::-1], a.stretches)


def _square(value: Value, purpose: str) -> Matrix:
    a = _as_matrix(value)
    if a.shape[0] != a.shape[1]:
        raise Undefined(f"it takes {purpose} of {describe(a)}")
    return a


def _eliminate(a: Matrix) -> tuple[Real, Matrix | None]:
    """The determinant and the inverse, by Gauss-Jordan. mpmath's take far longer."""
    side, noise = len(a.rows), magnitude(a) - mp.prec * 3 // 4
    rows = [row + unit for row, unit in zip(a.rows, diagonal([1] * side).rows)]
    determinant = 1
    for k in range(side):
        best = max(range(k, side), key=lambda i: size(rows[i][k]))
        rows[k], rows[best] = rows[best], rows[k]
        if not (pivot := rows[k][k]) or size(pivot) < noise:
            return 0, None
        determinant *= pivot if best == k else -pivot
        rows[k] = [divide(x, pivot) for x in rows[k]]
        for i, row in enumerate(rows):
            if i != k and (factor := row[k]):
                rows[i] = [x - factor * y if y else x for x, y in zip(row, rows[k])]
    return determinant, Matrix([row[side:] for row in rows], a.first, a.stretches)


def inverse(value: Value) -> Value:
    if (result := _eliminate(_square(value, "the inverse"))[1]) is None:
        raise Undefined("it inverts a singular matrix")
    return collapsed(result)


def raised(value: Matrix, exponent: Real) -> Value:
    """A whole power of any square matrix, or any power of a symmetric one."""
    a = _square(value, "a power")
    if a.shape == (1, 1):
        return collapsed(a.map(lambda x: power(x, exponent)))
    if (count := whole(exponent)) is None:
        return spectral(a, lambda x: power(x, exponent))
    if abs(count) > 10**4 or abs(magnitude(a) * count) > 10**6:
        raise TooLarge("it takes too high a power of a matrix")
    if count <= 1:
        return (
            raised(inverse(a), -count) if count < 0 else a if count else diagonal([1] * len(a.rows))
        )
    half = raised(a, count // 2)
    return multiply(multiply(half, half), a if count % 2 else 1)


def spectral(value: Matrix, function: Callable[[Real], Real]) -> Matrix:
    """The function applied to the eigenvalues of a symmetric matrix."""
    a = _square(value, "a function")
    if magnitude(add(a, multiply(-1, transpose(a)))) > magnitude(a) - mp.prec * 3 // 4:
        raise Undefined("it takes a root of a matrix that is not symmetric")
    values, vectors = mp.eigsy(mp.matrix(a.rows))
    basis = Matrix(vectors.tolist())
    return multiply(multiply(basis, diagonal([function(x) for x in values])), transpose(basis))


def orthonormal(a: Matrix) -> Matrix:
    """By Gram-Schmidt on the rows, so that it is orthogonal to the working precision."""
    rows: list[list[Real]] = []
    for row in a.rows:
        for done in rows:
            overlap = mp.fdot(row, done)
            row = [x - overlap * y for x, y in zip(row, done)]
        length = mp.sqrt(mp.fdot(row, row))
        rows.append([divide(x, length) for x in row])
    return Matrix(rows)


def _diag(value: Value) -> Value:
    a = _as_matrix(value)
    if a.shape[1] == 1:
        return collapsed(diagonal(list(a.entries())))
    return Matrix([[row[i]] for i, row in enumerate(_square(a, "the diagonal").rows)])


def _eye(side: Value) -> Matrix:
    count = None if isinstance(side, Matrix) else whole(side)
    if count is None or not 0 < count <= LARGEST_SIDE:
        raise Undefined(f"the size of an identity matrix must be from 1 to {LARGEST_SIDE}")
    return diagonal([1] * count)


def _sized(value: Value, purpose: str) -> Matrix:
    if (a := _square(value, purpose)).stretches:
        raise Undefined(f"it takes {purpose} of I, whose size is not known")
    return a


OF_MATRICES: dict[str, Callable[[Value], Value]] = {
    "inv": inverse,
    "transpose": transpose,
    "det": lambda a: _eliminate(_sized(a, "the determinant"))[0],
    "trace": lambda a: sum(row[i] for i, row in enumerate(_sized(a, "the trace").rows)),
    "norm": lambda a: mp.sqrt(sum(x * x for x in _as_matrix(a).entries())),
    "len": lambda a: _as_matrix(a).shape[0],
    "diag": _diag,
    "eye": _eye,
}
