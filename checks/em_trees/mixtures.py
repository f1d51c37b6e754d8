"""Parameters and data for the checks of `em`. A model is a tuple (alpha, p, q)."""

from functools import cache
from itertools import product

import numpy as np
from hypothesis import strategies as st

from grader import large
from grader.strategies import seeded


@cache
def all_bit_strings(length):
    return np.array(list(product([0, 1], repeat=length)))


def random_model(rng, bits):
    p, q = rng.integers(2, 99, (2, bits)) / 100
    return rng.integers(5, 96) / 100, p, q


def random_rows(rng, m, alpha, p, q):
    classes = rng.random((m, 1)) < alpha
    return (rng.random((m, len(p))) < np.where(classes, p, q)).astype(int)


def models(most_bits):
    return st.integers(2, most_bits).flatmap(lambda bits: seeded(lambda r: random_model(r, bits)))


def sized(make, rows=(1, 6), bits=(2, 5)):
    """Whatever `make(rng, m, bits)` builds, for sizes in these ranges."""
    return seeded(lambda rng: make(rng, *(rng.integers(a, b + 1) for a, b in (rows, bits))))


def rows_and_model(rng, m, bits):
    return rng.integers(0, 2, (m, bits)), *random_model(rng, bits)


def rows_and_certain_bits(rng, m, bits):
    """Some entries of p and q are 0 or 1. The rows come from the model, so each is possible."""
    alpha, p, q = random_model(rng, bits)
    p, q = np.where(rng.random((2, bits)) < 0.4, rng.integers(0, 2, (2, bits)), [p, q])
    return random_rows(rng, m, alpha, p, q), alpha, p, q


def rows_and_weights(rng, m, bits):
    return rng.integers(0, 2, (m, bits)), rng.integers(1, 100, m) / 100


def rows_and_start(rng, m, bits):
    return random_rows(rng, m, *random_model(rng, bits)), *random_model(rng, bits)


def separate_clusters(rng, m, bits):
    """Two clusters with little noise, and a bit that is always 1: EM drives entries to 0 and 1."""
    centre = rng.integers(0, 2, bits)
    X = random_rows(rng, m, 0.5, abs(centre - 0.02), abs(centre - 0.98))
    X[:, rng.integers(bits)] = 1
    return X, *random_model(rng, bits)


def nearly_certain_start(rng, m, bits):
    """Bits 0 and 1 are twins, and one class starts almost sure of them: it soon is, to rounding."""
    X, alpha, p, q = rows_and_model(rng, m, bits)
    X[:, :2] = (np.arange(m) % 4 > 0)[:, np.newaxis]
    (p, q)[rng.integers(2)][:2] = 0.9999
    return X, alpha, p, q


def contested(rng, bits):
    """A model whose two classes favour different values of bit 0."""
    alpha, p, q = random_model(rng, bits)
    p[0], q[0] = rng.permutation([rng.integers(2, 50), rng.integers(51, 99)]) / 100
    return alpha, p, q


def long_input(name, kind, seed):
    """One array of a case with 3000 bits. Rows 0 and 1 of X are typical of Z = 1 and of Z = 2."""
    rng = np.random.default_rng(seed)
    p, q = rng.integers(4, 125, (2, 3000)) / 128  # Short fractions keep exact arithmetic quick.
    if kind == "alike":  # Even 3000 bits leave the class in doubt.
        q = p + rng.integers(-1, 2, 3000) / 128
    p[0], q[0] = (0.85, 0.3) if seed % 2 else (0.2, 0.65)
    X = (rng.random((4, 3000)) < [p, q, 1 - p, np.full(3000, 0.5)]).astype(int)
    if kind == "certain":  # Row 0 looks like Z = 1 in all but its first bit, which rules that out.
        p[0], q[1] = 0, 1
        X[:, :2] = [[1, 1], [0, 1], [0, 0], [0, 1]]
    return {"X": X, "p": p, "q": q, "rest of row 0": X[0, 1:], "rest of row 1": X[1, 1:]}[name]


def long_case(data, alpha, kind, seed):
    """The tuple (data, alpha, p, q), whose arrays are built where they are used."""
    data, p, q = (large(long_input, name, kind, seed) for name in (data, "p", "q"))
    return data, alpha, p, q


def many_rows(m):
    return np.random.default_rng(m).integers(0, 2, (m, 3))
