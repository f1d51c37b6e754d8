"""Whether a chain writes the start and the end of its claim, or only comes near them."""

from typing import NamedTuple

from grader.maths.derivation.moves import REARRANGING, UNCANCELLED, Steps
from grader.maths.derivation.normal import form
from grader.maths.derivation.setting import Values
from grader.maths.derivation.shapes import hard_parts, plain, substituted, terms
from grader.maths.derivation.worlds import Laws
from grader.maths.faults import NoValue
from grader.maths.matrices import Matrix
from grader.maths.tree import Binder, Call, Name, Node, children, free_names, walk
from grader.maths.values import seal

_MATRIX_LAWS: Laws = frozenset({"transpose", "inv"})


class Fingerprint(NamedTuple):
    """Stands for an end that is not printed, which cannot be read from it."""

    exact: bytes
    """Shared by lines that differ only by algebra, that of matrices included."""
    near: bytes
    """Shared also by lines in which a sum or product is split in another way."""


class Claim(NamedTuple):
    start: Node
    end: Node | Fingerprint


def fingerprint(values: Values, line: Node) -> Fingerprint:
    def sealed(laws: Laws) -> bytes:
        value = values.within(plain(line, shortcut=False), laws).value
        if isinstance(value, Matrix):
            value = sum(entry * (n + 0.5) ** 0.5 for n, entry in enumerate(value.entries()))
        return b"" if isinstance(value, NoValue) else seal(value, 14)

    return Fingerprint(sealed(_MATRIX_LAWS), sealed(_MATRIX_LAWS | REARRANGING))


def states(steps: Steps, line: Node, given: Node) -> bool:
    """Whether a line is the given start or end by algebra, with no work begun or left to do."""
    if not any(children(given)):  # Every algebraic line of its value is 1 or p by algebra.
        return line == given or not (free_names(line) or hard_parts(line))
    return any(_states(steps, plain(line, way), plain(given, way)) for way in (False, True))


def _states(steps: Steps, line: Node, given: Node) -> bool:
    return line == given or (
        free_names(line) == free_names(given)
        and len(set(map(form, hard_parts(line)))) <= len(set(map(form, hard_parts(given))))
        and _widest_operand(line) <= _widest_operand(given)
        and steps.holds(line, given)
        and steps.holds(line, given, UNCANCELLED)
    )


def _widest_operand(line: Node) -> int:
    """The most terms under one sum or expectation. Multiplying them out is a step of the work."""
    operands = [part.body for part in walk(line) if isinstance(part, Binder)]
    operands += [x.arguments[0] for x in walk(line) if isinstance(x, Call) and x.function == "E"]
    return max((len(list(terms(operand))) for operand in operands), default=0)


def is_near(steps: Steps, line: Node, given: Node) -> bool:
    """Whether only tidying is left between them, or only the copying in of definitions."""
    if steps.tidies(line, given):
        return True
    declared = steps.values.setting.declared
    meanings: dict[Node, Node] = {
        Name(name): known.definition
        for name, known in declared.items()
        if known.definition and not known.indices
    }
    copied = substituted(given, meanings)
    return given == steps.start and copied != given and _states(steps, line, copied)
