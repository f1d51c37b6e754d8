"""Equal formulas pass and no others do."""

import random
from itertools import groupby, islice
from operator import itemgetter

import pytest

from grader.maths.formula import UNREADABLE, Formula
from tests.maths import fuzzing, rewriting
from tests.maths.pairs import pairs
from tests.maths.sheets import FORMULAS

KEYS = [list(group) for _, group in groupby(pairs(), itemgetter("domain", "expected"))]


def quick(pair):
    return not any(word in pair["answer"] for word in ("Integral", "oo", "int", "infty"))


@pytest.mark.parametrize("seed", range(len(KEYS)), ids=lambda n: KEYS[n][0]["expected"][:40])
def test_the_labelled_answers_to_one_key(seed):
    formula = Formula(KEYS[seed][0]["domain"])
    key = formula.record(KEYS[seed][0]["expected"], {}, seed, True)
    for pair in KEYS[seed]:
        verdict = formula.judge(pair["answer"], {}, key)
        assert verdict.outcome == ("right" if pair["same"] else "wrong"), (pair, verdict.message)
        assert verdict.behaviour != UNREADABLE, (pair, verdict.message)


def test_comparing_one_pair_gives_the_verdict_of_marking():
    for pair in islice(filter(quick, pairs()), 0, None, 15):
        verdict = Formula(pair["domain"]).compare(pair["expected"], pair["answer"])
        assert verdict.outcome == ("right" if pair["same"] else "wrong"), pair


@pytest.mark.parametrize("name", FORMULAS)
def test_a_formula_of_the_sheets_passes_and_its_slip_gets_a_counterexample(name):
    domain, expected, slip = FORMULAS[name]
    formula = Formula(domain)
    key = formula.record(expected, {}, 7, True)
    assert formula.judge(expected, {}, key).outcome == "right"
    verdict = formula.judge(slip, {}, key)
    assert verdict.outcome == "wrong"
    assert " = " in verdict.message and verdict.message.startswith("At ")


@pytest.mark.parametrize("seed", range(60))
def test_a_random_rewrite_is_right_exactly_when_it_is_equal(seed):
    rng = random.Random(seed)
    plain, rewritten = rewriting.expression(rng)
    formula = Formula(rewriting.DOMAIN)
    key = formula.record(plain, {}, seed, True)
    assert formula.judge(rewritten, {}, key).outcome == "right", (plain, rewritten)
    verdict = formula.judge(spoiled := rewriting.spoiled(rng, rewritten), {}, key)
    assert verdict.outcome == "wrong" and verdict.behaviour != UNREADABLE, (plain, spoiled)


def test_damaged_text_always_gets_a_verdict_with_a_reason():
    outcomes = {
        fuzzing.check(*case).outcome for case in islice(fuzzing.cases(random.Random(1), quick), 200)
    }
    assert {"right", "wrong"} <= outcomes
