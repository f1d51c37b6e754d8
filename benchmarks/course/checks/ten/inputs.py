"""The arguments of each function, in plain hypothesis, so that pytest alone can draw them too."""

import numpy as np
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays


class Draws:
    """Each public method draws the arguments of the function that has its name."""

    def __init__(self, draw):
        self._draw = draw

    def _count(self, low, high):
        return self._draw(st.integers(low, high))

    def _real(self, low, high, *shape):
        # Rounded, since hypothesis would otherwise try values that differ only by rounding.
        values = st.floats(low, high).map(lambda x: round(x, 6))
        return self._draw(arrays(float, shape, elements=values) if shape else values)

    def _weights(self, *shape):
        sizes = self._real(0.05, 1, *shape)
        return sizes / sizes.sum(-1, keepdims=True)

    def _bits(self, *shape):
        return np.rint(self._real(0, 1, *shape))

    def geometric_pmf(self):
        return self._count(1, 30), self._real(0.01, 0.99)

    def mixture_mean(self):
        K = self._count(1, 5)
        return self._weights(K), self._real(-10, 10, K)

    def mixture_var(self):
        w, mu = self.mixture_mean()
        return w, mu, self._real(0.1, 5, len(w))

    def logistic_posterior(self):
        n, d = self._count(1, 8), self._count(1, 4)
        return self._real(-3, 3, n, d), self._real(-3, 3, d), self._real(-3, 3)

    def markov(self):
        K = self._count(2, 5)
        return self._weights(K), self._weights(K, K), self._count(0, 10)

    def responsibilities(self):
        n, d, K = self._count(1, 8), self._count(1, 4), self._count(1, 4)
        return self._bits(n, d), self._weights(K), self._real(0.05, 0.95, K, d)

    def m_step(self):
        n, d, K = self._count(1, 8), self._count(1, 4), self._count(1, 4)
        return self._bits(n, d), self._weights(n, K)

    def loo_score(self):
        return self._real(0, 1, self._count(2, 30)), self._count(1, 10)

    def whitening(self):
        d = self._count(1, 4)
        root = self._real(-2, 2, d, d)
        return (np.eye(d) + root @ root.T,)

    def beta_mean(self):
        return self._real(0.1, 10), self._real(0.1, 10), self._bits(self._count(0, 20))


NAMES = [name for name in vars(Draws) if not name.startswith("_")]


@st.composite
def arguments_of(draw, name):
    return getattr(Draws(draw), name)()
