import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st

from grader import assert_close, choice, formula, part, text
from grader.strategies import distributions, reals

CASES = [(0.5, 3, 3), (0.5, 2, 2), (0.5, 2, 1), (0.1, 2, 2)]
WEIGHTS = {"K": "integer [1, oo)", "alpha": "simplex K"}
COMPONENTS = {**WEIGHTS, "mu": "real K", "sigma": "positive K"}
OVERHANG = 0.2
"""How far from -5 and 10 a curve may end, since np.arange stops a step short."""


@st.composite
def mixtures(draw):
    K = draw(st.integers(1, 5))
    return draw(distributions(K)), draw(reals(-4, 4, K)), draw(reals(0.3, 3, K))


points = st.integers(1, 5).flatmap(lambda size: reals(-6, 6, size))
NARROW = np.array([0.0, 0.25, 0.75]), np.array([1.0, -2, 0]), np.array([2.0, 0.5, 0.01])


def follows(curve, xs, p):
    """Whether the curve's points from -5 to 10 lie on the finely tabulated function."""
    inside = (xs[0] <= curve.x) & (curve.x <= xs[-1])
    due = np.interp(curve.x[inside], xs, p)
    return inside.sum() > 2 and np.allclose(curve.y[inside], due, rtol=1e-3, atol=1e-6)


def shortfall(curve):
    """What a curve with the right heights still lacks, if anything."""
    if not np.allclose([curve.x.min(), curve.x.max()], [-5, 10], atol=OVERHANG):
        return f"runs from {curve.x.min():.3g} to {curve.x.max():.3g}, not from -5 to 10"
    return f"has only {len(curve.x)} points" if len(curve.x) < 100 else ""


test_valid_because = choice("valid_because")
test_mass = formula("mass", {**WEIGHTS, "c": "unit K"})
test_mean = formula("mean", COMPONENTS)
test_variance = formula("variance", COMPONENTS)
test_interpretation = text("interpretation")


@part("density", cases=30)
@given(xs=points, mixture=mixtures())
@example(xs=np.array([0.0, 0.02, -2, 40]), mixture=NARROW)
def test_density(answer, reference, xs, mixture):
    """The density is right for any number of components."""
    assert_close(answer(xs, *mixture), reference(xs, *mixture))


@part("density", cases=3)
@given(mixture=mixtures())
def test_total_mass(answer, mixture):
    """The density has integral 1."""
    xs = np.arange(-25, 25, 0.25)
    assert_close(answer(xs, *mixture).sum() * 0.25, 1.0, rtol=1e-5, what="the integral")


@part("plot_cases")
def test_plot(answer, reference):
    """Each of the four mixtures has a curve from -5 to 10, with at least 100 points."""
    plot = answer()
    for case in CASES:
        name = "alpha_1 = {}, sigma_1 = {} and sigma_2 = {}".format(*case)
        table = reference.tabulated_density(*case)
        lacks = [shortfall(curve) for curve in plot.curves if follows(curve, *table)]
        assert lacks, f"No curve shows the density for {name}."
        assert "" in lacks, f"The curve for {name} {lacks[0]}."
