"""Judging a sampler by its distribution.

Each assertion rests on an inequality that holds at every sample size, so independent draws from
the right distribution fail it with probability at most RISK. Nothing here is asymptotic.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from grader.authoring.compare import Mismatch

RISK = 1e-10
"""An assignment may make 10,000 assertions before a right answer fails once in a million."""


def assert_distribution(draws: Any, cdf: Callable[[np.ndarray], Any], what: str = "draws") -> None:
    """Independent draws have this continuous distribution function.

    By the Dvoretzky-Kiefer-Wolfowitz inequality. It sees a gap of 3.5 / sqrt(len(draws)).
    """
    x = np.sort(_finite(draws, what))
    right = np.asarray(cdf(x), dtype=float)
    ranks = np.arange(len(x) + 1) / len(x)
    gaps = np.maximum(ranks[1:] - right, right - ranks[:-1])
    if not gaps.max() <= _band(len(x), RISK):
        at = gaps.argmax()
        share = ranks[at + (ranks[at + 1] > right[at])]
        raise Mismatch(
            f"Of {len(x)} {what}, {share:.1%} lie below {x[at]:.4g}, "
            f"but about {right[at]:.1%} should."
        )


def assert_same_distribution(draws: Any, others: Any, what: str = "draws") -> None:
    """Two independent samples, such as the answer's and the reference's, share a distribution.

    By the same inequality, once for each sample. Values within rounding count as equal.
    """
    x, y = np.sort(_finite(draws, what)), np.sort(np.ravel(others))
    points = np.concatenate([x, y])
    points = points + 1e-9 * abs(points) + 1e-300
    ours, theirs = (np.searchsorted(z, points, side="right") / len(z) for z in (x, y))
    at = abs(ours - theirs).argmax()
    if abs(ours[at] - theirs[at]) > _band(len(x), RISK / 2) + _band(len(y), RISK / 2):
        raise Mismatch(
            f"Of {len(x)} {what}, {ours[at]:.1%} are at most {points[at]:.4g}, "
            f"but about {theirs[at]:.1%} should be."
        )


def assert_frequencies(draws: Any, probabilities: Any, what: str = "draws") -> None:
    """Independent draws take each value 0, 1, 2, ... with these probabilities.

    What the probabilities leave over belongs to all larger values. By Chernoff's bound on each
    count and each running total, which is sharp for rare values too.
    """
    x, p = _finite(draws, what), np.asarray(probabilities, dtype=float)
    if (strays := x[(x != np.round(x)) | (x < 0)]).size:
        raise Mismatch(f"The {what} hold {strays[0]:g}, which cannot occur.")
    shares = np.bincount(np.minimum(x, len(p)).astype(int), minlength=len(p) + 1)[:-1] / len(x)
    for relation, seen, due in [("", shares, p), ("at most ", shares.cumsum(), p.cumsum())]:
        surprise = len(x) * _divergence(seen, due)
        if surprise.max() > math.log(4 * len(p) / RISK):
            value = surprise.argmax()
            raise Mismatch(
                f"Of {len(x)} {what}, {seen[value]:.2%} are {relation}{value}, "
                f"but about {due[value]:.2%} should be."
            )


def assert_mean(draws: Any, mean: float, low: float, high: float, what: str = "draws") -> None:
    """Independent draws that always lie in [low, high] have this mean. By Hoeffding's bound.

    For the probability of an event, pass its indicators, with low 0 and high 1.
    """
    x = _finite(draws, what)
    seen, due = ((value - low) / (high - low) for value in (x.mean(), mean))
    if len(x) * _divergence(seen, due) > math.log(2 / RISK):
        raise Mismatch(f"The mean of {len(x)} {what} is {x.mean():.4g}, not about {mean:.4g}.")


def assert_independent(first: Any, second: Any, what: str = "the two") -> None:
    """In independent pairs (first[i], second[i]), one tells nothing of the other.

    The pairs in which both exceed a quartile then have a hypergeometric count, for which
    Hoeffding's bound holds. Neighbours in one sample are `draws[0::2]` and `draws[1::2]`.
    """
    x, y = _finite(first, "values"), _finite(second, "values")
    quartiles = [0.25, 0.5, 0.75]
    x_high, y_high = ([z > cut for cut in np.quantile(z, quartiles)] for z in (x, y))
    for chosen in [*x_high, *(~high for high in x_high)]:
        for high in y_high:
            count, usual = chosen.sum(), high.mean()
            if count and count * _divergence(high[chosen].mean(), usual) > math.log(36 / RISK):
                raise Mismatch(
                    f"{what} are not independent: the second is high in "
                    f"{usual:.0%} of all pairs, but in {high[chosen].mean():.0%} of those that "
                    "were picked by the first."
                )


def _finite(draws: Any, what: str) -> np.ndarray:
    x = np.ravel(draws).astype(float)
    if not np.isfinite(x).all():
        raise Mismatch(f"The {what} hold NaN or infinity.")
    return x


def _band(size: int, risk: float) -> float:
    return math.sqrt(math.log(2 / risk) / (2 * size))


def _divergence(seen: Any, due: Any) -> Any:
    """Between two coins: exp(-n * this) bounds the chance of so large a gap in n tosses."""
    seen, due = np.clip(seen, 1e-300, 1 - 1e-15), np.clip(due, 1e-300, 1 - 1e-15)
    return seen * np.log(seen / due) + (1 - seen) * np.log((1 - seen) / (1 - due))
