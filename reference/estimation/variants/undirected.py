"""Other answers to the problem on undirected graphical models."""

import math
from itertools import product
from typing import Any

import numpy as np

from grader import right, wrong

from .. import undirected as model
from ..undirected import Coefficients


def log_p(beta: Coefficients, x: Any) -> float:
    return sum(value * math.prod(x[j] for j in subset) for subset, value in beta.items())


@right("log_odds_first")
def odds_from_two_points(beta: Coefficients, x: np.ndarray) -> float:
    one, zero = (math.exp(log_p(beta, [u, *x[1:]])) for u in (1, 0))
    chance = one / (one + zero)
    return math.log(chance / (1 - chance))


@wrong("log_odds_first")
def pairs_only(beta: Coefficients, x: np.ndarray) -> float:
    """A term may hold any number of variables. You use only those with one or two."""
    return model.log_odds_first({A: value for A, value in beta.items() if len(A) <= 2}, x)


@wrong("log_odds_first")
def uses_first_bit(beta: Coefficients, x: np.ndarray) -> float:
    """Your result depends on x[0]. The odds compare both of its values, whichever one is given."""
    return log_p(beta, x) - log_p(beta, [0, *x[1:]])


@wrong("log_odds_first")
def ignores_the_others(beta: Coefficients, x: np.ndarray) -> float:
    """What does a term add to log p when one of its other bits is 0?"""
    return model.log_odds_first(beta, np.ones_like(x))


@wrong("log_odds_first")
def odds_without_log(beta: Coefficients, x: np.ndarray) -> float:
    """These are the odds. The question asks for their logarithm."""
    return math.exp(model.log_odds_first(beta, x))


@right("log_odds_ratio")
def ratio_from_the_table(beta: Coefficients, x: np.ndarray) -> float:
    p = {y: math.exp(log_p(beta, y)) for y in product((0, 1), repeat=len(x))}
    p00, p01, p10, p11 = (p[(u, v, *x[2:])] for u, v in product((0, 1), repeat=2))
    return math.log(p11 * p00 / (p10 * p01))


@wrong("log_odds_ratio")
def always_independent(beta: Coefficients, x: np.ndarray) -> float:
    """The ratio is 1 if no term holds both 0 and 1, but here `beta` may have such terms."""
    return 0.0


@wrong("log_odds_ratio")
def pair_term_only(beta: Coefficients, x: np.ndarray) -> float:
    """The term (0, 1) is not the only one that can survive. Try a model with the term (0, 1, 2)."""
    return beta.get((0, 1), 0.0)


@wrong("log_odds_ratio")
def padded_probabilities(beta: Coefficients, x: np.ndarray) -> float:
    """A small constant added to a probability swamps a rare point. Work with log p throughout."""
    corners = [log_p(beta, [u, v, *x[2:]]) for u, v in product((0, 1), repeat=2)]
    return float(np.log(np.exp(corners) + 1e-12) @ [1, -1, -1, 1])


@wrong("log_odds_ratio")
def two_corners(beta: Coefficients, x: np.ndarray) -> float:
    """This compares p11 with p00. The ratio has four probabilities in it."""
    return log_p(beta, [1, 1, *x[2:]]) - log_p(beta, [0, 0, *x[2:]])


@right("max_marginals")
def one_pass(p: np.ndarray) -> list[list[float]]:
    m = [[0.0] * len(p) for _ in p.shape]
    for x in np.ndindex(p.shape):
        for i, v in enumerate(x):
            m[i][v] = max(m[i][v], p[x])
    return m


@wrong("max_marginals")
def ordinary_marginals(p: np.ndarray) -> Any:
    """These are the ordinary marginals. A max-marginal does not add up the other variables."""
    return [np.moveaxis(p, i, 0).reshape(len(p), -1).sum(axis=1) for i in range(p.ndim)]


@wrong("max_marginals")
def normalised(p: np.ndarray) -> np.ndarray:
    """A max-marginal is not a distribution, so its values need not add up to 1."""
    m = model.max_marginals(p)
    return m / m.sum(axis=1, keepdims=True)


@wrong("max_marginals")
def over_its_own_axis(p: np.ndarray) -> Any:
    """Row i holds variable i fixed and maximises over the others. You maximise over variable i."""
    return [p.max(axis=i) for i in range(p.ndim)]


@right("decode_mode")
def by_sorting(m: np.ndarray) -> tuple[int, ...] | None:
    rows = m.tolist()
    if all(sorted(row)[-1] > sorted(row)[-2] for row in rows):
        return tuple(row.index(max(row)) for row in rows)
    return None


@wrong("decode_mode")
def ignores_ties(m: np.ndarray) -> np.ndarray:
    """Where a row's maximum is tied, the best states of the rows need not even make up a mode."""
    return m.argmax(axis=1)


@wrong("decode_mode")
def any_tie(m: np.ndarray) -> np.ndarray | None:
    """You give up on a tie between two states that are not the best of their row."""
    return None if any(len(set(row)) < len(row) for row in m) else m.argmax(axis=1)


@wrong("decode_mode")
def near_ties(m: np.ndarray) -> np.ndarray | None:
    """Two values that are close are not tied. Only exactly equal ones are."""
    tied = np.isclose(m, m.max()).sum() > len(m)
    return None if tied else m.argmax(axis=1)


@wrong("decode_mode")
def needs_every_row_tied(m: np.ndarray) -> np.ndarray | None:
    """Two modes may differ in a single variable. What do the other rows look like then?"""
    return None if ((m == m.max()).sum(axis=1) > 1).all() else m.argmax(axis=1)


wrong("mode_argument", "a", "Try it on two fair coins that always agree.")
wrong("mode_argument", "b", "A state can collect much probability from many unlikely points.")
wrong("mode_argument", "c", "Work out a max-marginal of two independent fair coins.")

right("exponent", "-(deg - 1)")
right("exponent", "(1 - deg**2)/(1 + deg)")
wrong("exponent", "deg - 1", "Check the sign: on a path of three nodes, integrate out both ends.")
wrong("exponent", "-deg", "Try two nodes and one edge. The pair density is a density already.")
wrong("exponent", "2 - d", "This holds for the centre of a star. Does it hold for a leaf?")


@right("exponents")
def node_by_node(d: int, edges: list[tuple[int, int]]) -> list[float]:
    return [1.0 - sum(node in edge for edge in edges) for node in range(d)]


@wrong("exponents")
def one_end_only(d: int, edges: list[tuple[int, int]]) -> list[int]:
    """An edge has no direction: it touches both of its ends."""
    return [1 - sum(node == first for first, _ in edges) for node in range(d)]


@wrong("exponents")
def never_positive(d: int, edges: list[tuple[int, int]]) -> np.ndarray:
    """A node with no edge is in no pair density. How can f still integrate to 1 over it?"""
    return np.minimum(model.exponents(d, edges), 0)


@wrong("exponents")
def opposite_sign(d: int, edges: list[tuple[int, int]]) -> np.ndarray:
    """Check the sign. The powers multiply the pair densities, and are not in a denominator."""
    return -model.exponents(d, edges)
