r"""Undirected graphical models.

Log-linear models. A distribution on `d` bits is log-linear if

    log p(x) = sum over subsets A of the variables of beta[A] * (product of x[j] for j in A).

(This general form is reconstructed: the sheet's formula breaks off after the linear terms.) In
code, `beta` is a dict from sorted tuples of indices to numbers, such as
`{(): -1.2, (1,): 0.4, (0, 2, 3): 2.0}`. A subset may have any size, a missing one has the
coefficient 0, and `()` holds the constant. The first two parts lead to this fact: if no term holds
both variable 0 and variable 1, then the two are independent given all the others.

Modes. Each of `d` variables takes one of `K` states. A mode of `p` is a point at which `p` is
largest. The max-marginal $m_i(v)$ is the largest $p(x)$ among the points with $x_i = v$. The claim
is that if each $m_i$ is larger at one state than at every other, then these states make up the
only mode of `p`.

Trees. A random vector has the marginal densities $p_i$ and the positive pair densities $p_{ij}$.
For a graph without cycles on its `d` coordinates, and integer powers $m_i$, let

    f(x) = (product over nodes i of p_i(x_i)**m_i) * (product over edges (i, j) of p_ij(x_i, x_j)).
"""

import numpy as np

Coefficients = dict[tuple[int, ...], float]


def log_odds_first(beta: Coefficients, x: np.ndarray) -> float:
    """(1.5 points) The log-odds of 1 against 0 for variable 0, given the other entries of `x`.

    `x` has shape `(d,)` and holds 0s and 1s. The value of `x[0]` plays no part. `beta` is any dict
    of coefficients on these `d` variables.
    """
    raise NotImplementedError


def log_odds_ratio(beta: Coefficients, x: np.ndarray) -> float:
    """(1.5 points) The value of log(p11 * p00 / (p10 * p01)).

    Here puv is `p` at the point `x` with `x[0]` replaced by u and `x[1]` by v. `x` has shape `(d,)`
    with d >= 2, and holds 0s and 1s. `beta` is any dict of coefficients on these `d` variables, so
    a term may well hold both 0 and 1.
    """
    raise NotImplementedError


def max_marginals(p: np.ndarray) -> np.ndarray:
    """(1 point) All max-marginals, with shape `(d, K)`: entry `[i][v]` is $m_i(v)$.

    `p` is a table of probabilities with d >= 1 axes, one for each variable, all of length K >= 2.
    """
    raise NotImplementedError


def decode_mode(m: np.ndarray) -> np.ndarray | None:
    """(1.5 points) The `d` states of the mode if the max-marginals prove it unique, else `None`.

    `m` holds the max-marginals of some table, with shape `(d, K)` as above. Two values are tied
    only if they are exactly equal.
    """
    raise NotImplementedError


# (1.5 points) Which fact drives the proof of the claim about modes?
#
# (a) p is the product of its max-marginals.
# (b) Each coordinate of a mode maximises the ordinary marginal of that variable.
# (c) The values of each m_i add up to 1.
# (d) At any mode y, m_i(y_i) equals p(y), and m_i takes no larger value.
mode_argument = ...

# (2 points) On a tree, which power m_i makes f a density, whatever the distribution?
#
# A formula in `deg` >= 1, the number of edges at node i, and `d` >= 2, the number of nodes. It need
# not use both.
exponent = ...


def exponents(d: int, edges: list[tuple[int, int]]) -> np.ndarray:
    """(1 point) The powers of all nodes, with shape `(d,)`, that make `f` a density.

    `edges` lists the edges of a graph without cycles on the nodes 0..d-1, each edge once and with
    its ends in either order. The graph need not be connected, and a node may have no edge.
    """
    raise NotImplementedError
