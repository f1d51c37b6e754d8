"""The page shows what was read, with the brackets that say so."""

from xml.etree.ElementTree import fromstring

import pytest

from grader.maths.domain import Domain
from grader.maths.typeset import mathml, typeset_text

DOMAIN = Domain({"theta": "unit", "x_prev": "real", "n": "integer [1, oo)", "mu": "real n"})


def characters(markup):
    return "".join(fromstring(markup).itertext())


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("2 theta(1 - theta)", "2θ(1−θ)"),
        ("1 - (n - theta)", "1−(n−θ)"),
        ("((n)) * 2", "n⋅2"),
        ("(-n)^2 - n^2", "(−n)2−n2"),
        ("(2n)! + 2n!", "(2n)!+2n!"),
        ("sum(mu) x_prev", "(∑k=1nμk)xprev"),
        ("Sum(mu[i] - 1, (i, 1, n))", "∑i=1n(μi−1)"),
        ("theta in (0, 1]", "0<θ≤1"),
    ],
)
def test_a_formula_keeps_the_brackets_that_matter(text, shown):
    assert characters(mathml(DOMAIN.parse(text))) == shown


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        (r"\sum_{k=1}^K \alpha_k p_k(x)", "∑k=1Kαkpk(x)"),
        (r"P(Y=1 \mid x)", "P(Y=1∣x)"),
        (r"x_1, \dots, x_n", "x1,…,xn"),
        ("0 < theta <= 2**(n-1)", "0<θ≤2n−1"),
        (r"\text{<script>beta}", "<script>beta"),
    ],
)
def test_the_mathematics_of_a_question(text, shown):
    markup = typeset_text(text)
    assert characters(markup) == shown
    assert "<script" not in markup
