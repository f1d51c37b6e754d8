"""Damaged formulas. Whatever is typed, the judge must give a verdict and say why."""

from xml.etree.ElementTree import fromstring

from grader.maths.formula import Formula
from grader.maths.vocabulary import FUNCTIONS, SIGNS
from tests.maths.pairs import pairs

PIECES = [
    *SIGNS,
    *(f"{name}(x)" for name in FUNCTIONS),
    *FUNCTIONS,
    *["0", "1", "-1", "99", "1e999", "1e-999", "0.5", "oo", "e", "I", "True", "d", "dx", "in"],
    *["x", "n", "k", "A", "K", "theta", "^9^9", "(k,1,oo)", "<b>"],
    *'\\\0\n\f\t²ₖ½é\u0304\ud800😀"٣①ﷺ',
]


def damaged(rng, text, others):
    for _ in range(rng.randint(1, 3)):
        start = rng.randint(0, len(text))
        end = start + rng.choice([0, 0, 1, 1, 2, 6])
        piece = rng.choice([rng.choice(PIECES), "", text[start:end] * 3, rng.choice(others)])
        text = text[:start] + piece + text[end:]
    return rng.choice([text, text, text, f"{rng.choice(list(FUNCTIONS))}({text})"])


def cases(rng, keep=lambda pair: True):
    """Endless formulas with their keys, each with a damaged answer."""
    known, keys = list(filter(keep, pairs())), {}
    while True:
        pair = rng.choice(known)
        if (name := (pair["expected"], str(pair["domain"]))) not in keys:
            formula = Formula(pair["domain"])
            keys[name] = formula, formula.record(pair["expected"], {}, 0, True)
        others = [other["answer"] for other in known if other["domain"] is pair["domain"]]
        yield *keys[name], damaged(rng, pair["answer"], others)


def check(formula, key, answer):
    verdict = formula.judge(answer, {}, key)
    assert verdict.outcome == "right" or verdict.message
    verdict.message.encode()
    for markup in verdict.typeset:
        assert fromstring(markup).tag == "math"
    return verdict
