"""How derivations are read, recorded and reported. Whole claims are tested beside this."""

import subprocess
import sys
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.errors import CourseError
from grader.maths.derivation import Derivation

START = "Sum((1-theta)**(x-1)*theta, (x, 1, oo))"
MIDDLE = "theta*Sum((1-theta)**k, (k, 0, oo))"
CHAIN = f"{START}\n= {MIDDLE}\n= theta/theta\n= 1"
SERIES = Derivation(START, "1", {"theta": "(0, 1)"})
KEY = SERIES.record(CHAIN, {}, 1, public=False)

LOGIT = Derivation("1/(1 + exp(-t))", "p", {"p": "(0, 1)", "t": "= log(p/(1-p))"})
LOGIT_KEY = LOGIT.record("1/(1 + exp(-t)) = 1/(1 + (1-p)/p) = p", {}, 1, public=False)


def judge(answer):
    return SERIES.judge(answer, {}, KEY)


ALIGN = r"""\begin{align*}
\sum_{x=1}^{\infty} (1-\theta)^{x-1}\theta
  &= \theta \sum_{k=0}^{\infty} (1-\theta)^k && \text{shift} \\
  &= \frac{\theta}{1-\left(1-\theta\right)} \quad \text{(a geometric series)} \\
  &= 1.
\end{align*}"""
WORDY = f"""Let q[k] = (1-theta)^k. We have {START}
= lim_{{N->oo}} theta*(q[0] + q[1] + ... + q[N])  (partial sums)
= theta*(1 + (1-theta) + (1-theta)^2 + ...), and so
= theta/theta = 1"""
NOT_RAW = ALIGN.replace(r"\t", "\t").replace(r"\f", "\f").replace(r"\b", "\b")


@pytest.mark.parametrize(
    "answer",
    [
        CHAIN.replace("\n", " "),
        CHAIN.replace("\n", "\r\n"),
        CHAIN.replace("\n=", " =\n"),
        CHAIN.replace("= ", ""),
        CHAIN.replace("=", "=="),
        CHAIN.replace("\n", "  # a = b, then (\n"),
        "\ufeff" + CHAIN.replace(" ", "\xa0").replace("-", "−"),
        CHAIN.replace("= ", f"{START} = "),
        CHAIN.replace("= ", "").split("\n"),
        tuple(CHAIN.split("\n")),
        ALIGN,
        NOT_RAW.replace(r"\r", "\r").replace("\\\\", "\\"),
        f"1 = theta/theta = {MIDDLE} = {START}",
        f"= {MIDDLE} = theta/theta = 1",
        f"S = {START}\nS = {MIDDLE}\nS = theta/theta = 1",
        f"{START} = 1\n\nProof:\n{CHAIN}",
        f"{START} = {MIDDLE}\n1 = theta/theta = {MIDDLE}",
        f"{START} = {MIDDLE}  (shift the index)\n= theta/theta by the geometric series\n= 1 ∎",
        f"{START} = theta\n   * Sum((1-theta)**k,\n   (k, 0, oo)) = theta/theta = 1",
        "let q = 1 - theta\nSum(q^(x-1) theta, (x,1,oo)) = theta/(1 - q) = 1",
        "Sum(q^(x-1) p, (x,1,oo)) = p/(1 - q) = 1, where p = theta and q = 1 - p",
        f"Sum((1-theta)**k, (k, 0, oo)) = 1/theta\nSo {START} = {MIDDLE} = 1",
        f"{START} = {MIDDLE}, where k = x - 1\n= theta/theta = 1",
        f"(1-theta)^x/(1-theta) = (1-theta)^(x-1)\nI = {CHAIN}",
        f"We want the total.\n{CHAIN}\nas required.",
        CHAIN.replace("\n", "\nTake out theta, as it is constant.\n"),
        f"Start: {START}\nShift the index: {MIDDLE}\nSum it: theta/theta\nEnd: 1",
        f"{START}\n= {MIDDLE}  [reindex]\n= theta/theta, geometric series\n= 1  -- done",
        f"{START} = {MIDDLE}\nSince theta > 0 and Sum(r^k, (k,0,oo)) = 1/(1-r),\n= theta/theta = 1",
        f"{START} = {MIDDLE}\n1 - (1 - theta) = theta\n= theta/theta = 1",
        f"{START} = {MIDDLE}\n0 < 1 - theta < 1\nwhich equals theta/theta = 1, for theta > 0",
        f"Since 1 - (1 - theta) = theta, we have {START} = {MIDDLE} = theta/theta = 1",
        f"Let q denote 1 - theta.\n{START} => theta/(1 - q) => 1",
        f"Sum(P(X = x)) = {CHAIN}",
        "Σ_{x=1}^∞ (1−θ)^(x−1) θ = θ/(1−(1−θ)) = 1",
    ],
)
def test_each_way_of_laying_a_chain_out_is_read(answer):
    verdict = judge(answer)
    assert verdict.outcome == "right", verdict.message
    assert "not a formal proof" in verdict.message


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (None, "it is None"),
        (1, "of type int"),
        ({"a": 1}, "of type dict"),
        ([["1"]], "of type list"),
        (f"let q = 1 - thetta\n{START} = theta/(1 - q) = 1", '"thetta" is unknown'),
        (f"{START} = theta*(1-theta)^x = 1", '"x" is unknown'),
        (" # soon", "no derivation here"),
        ("It is a geometric series", "remarks after a #"),
        (f"{START} >= 1", "joined only by ="),
        (f"{START} = {MIDDLE}", "no line is yet the end"),
        ("theta/theta = 1", "no line is the start"),
        (f"{START}\nThis is obvious.\n= 1", "restates"),
        (f"{START} = {MIDDLE}\n= theta/2 by the usual rule\n= theta/theta = 1", "is false"),
        (f"{START} = {MIDDLE}\nThis gives theta/2 = theta/theta = 1", "is false"),
        ("1", "restates"),
        ("Sum((1-theta)**x*theta, (x, 1, oo)) = 1 - theta", "does not follow from the start"),
        (f"{START} = Sum(2**k, (k, 0, oo)) = 1", "diverges"),
        (f"theta^2 = theta\n{CHAIN}", "Step 1 (line 1) is false"),
        ("= 1\n" * 100, "60 steps at most"),
        ("1" * 30_000, "20,000 characters at most"),
        ("a = theta*theta*theta*theta\nb = a*a*a*a*a\nc = b*b*b*b*b\n= c*c*c*c = 1", "too long"),
    ],
)
def test_what_is_no_derivation_of_the_claim_is_told_why(answer, words):
    verdict = judge(answer)
    assert verdict.outcome == "wrong"
    assert words in verdict.message


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (f"{START} = theta*(1 + (1-theta) + ...) = theta/theta = 1", "Write Sum("),
        (f"{START} = Limit(theta/q, q, theta) = 1", "Limit(expression, N, oo)"),
        (f"{START}\nFirst term over one minus ratio is theta/theta, so we get\n= 1", "after a #"),
        (f"{START} = {MIDDLE} = theta/(1 - (1-theta))", "the last line"),
        (f"{MIDDLE} = theta/(1 - (1-theta)) = 1", "the first line"),
        (f"{START} = {MIDDLE} = theta/theta = won", '"won" is unknown'),
    ],
)
def test_a_slip_of_form_waits_and_is_told_what_to_write(answer, words):
    verdict = judge(answer)
    assert verdict.outcome == "leap"
    assert words in verdict.message


def test_a_limit_that_does_not_exist_is_not_taken_for_a_value():
    assert judge(f"{START} = Limit((-1)^N, N, oo) = 1").outcome == "undecided"


def test_the_first_false_step_gets_a_counterexample():
    verdict = judge(f"\n{START}\n= {MIDDLE}\n= theta/(1 + theta)\n= 2")
    assert verdict.message == (
        "Step 2 (line 3) is false: at theta = 0.5 the expression before it is 1 "
        "and the one after it is 0.3333."
    )


def test_chains_that_are_wrong_alike_behave_alike():
    slips = "theta/(1 + theta)", "1 - 1/(theta + 1)", "theta"
    first, second, third = (judge(f"{START} = {slip} = 1").behaviour for slip in slips)
    assert first == second != third


def test_unreadable_text_is_pointed_at():
    message = judge(f"{START}\n= theta/thetta\n= 1").message
    assert message.startswith('Line 2 cannot be read: the name "thetta" is unknown.')
    assert message.endswith("\n    theta/thetta\n          ^")


def test_a_leap_names_its_step_and_its_moves():
    verdict = judge(f"{START}\n= Sum(theta*(1-theta)**k, (k, 0, oo))\n= 1")
    assert verdict.outcome == "leap"
    assert verdict.message.startswith("Step 2 (line 3) is true")
    assert "geometric series" in verdict.message and "splitting" in verdict.message


def test_every_line_is_typeset():
    lines = judge(CHAIN).typeset
    assert [ElementTree.fromstring(line).tag for line in lines] == ["math"] * 4
    assert "<mfrac>" in lines[2]


def test_what_cannot_be_evaluated_is_undecided():
    assert judge(f"{START} = 9**9**9**9/9**9**9**9 = 1").outcome == "undecided"


@pytest.mark.parametrize(
    "switch",
    [
        "G^2/(G^2 + 1e-50)",
        "sign(G^2)",
        "Min(1, 10^8*G^2)",
        "(1 - 0^(G^2))",
        "Piecewise((1, G^2 > 0), (0, True))",
    ],
)
def test_a_line_that_tells_worlds_apart_does_not_pass(switch):
    crafted = f"p + (1/(1 + exp(-t)) - p)*{switch}".replace("G", "(t - log(p/(1-p)))")
    assert LOGIT.judge(f"1/(1 + exp(-t)) = {crafted} = p", {}, LOGIT_KEY).outcome != "right"


@pytest.mark.parametrize(
    ("aside", "outcome"),
    [
        ("t = log(p/(1-p))", "wrong"),
        ("p + p = 2*p", "wrong"),
        ("exp(t) = p/(1-p)", "leap"),
        ("exp(-t) = exp(log((1-p)/p)) = (1-p)/p", "right"),
    ],
)
def test_a_calculation_on_the_side_counts_if_it_does_work(aside, outcome):
    assert LOGIT.judge([aside, "1/(1 + exp(-t)) = p"], {}, LOGIT_KEY).outcome == outcome


def test_the_deepest_line_that_can_be_read_gets_a_verdict():
    line = f"Sum(theta*(1-theta)**k{'*1' * 85}, (k, 0, oo))"
    assert judge([START, line, "theta/(1 - (1-theta))", "1"]).outcome == "right"


WRAPPERS = ["({}) + 0", "3*({})/3", "-(-({}))", "({}) + theta - theta", "({})^1", "2*({}) - ({})"]


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.lists(
        st.tuples(st.sampled_from([START, "1"]), st.lists(st.sampled_from(WRAPPERS), max_size=3)),
        max_size=4,
    )
)
def test_no_amount_of_padding_helps(recipes):
    lines = []
    for line, wrappers in recipes:
        for wrapper in wrappers:
            line = wrapper.replace("{}", line)
        lines.append(line)
    assert judge([START, *lines, "1"]).behaviour == "restated"


@settings(max_examples=80, deadline=None, derandomize=True)
@given(st.data())
def test_a_damaged_chain_always_gets_a_verdict(data):
    text = data.draw(st.sampled_from([CHAIN, ALIGN, WORDY]))
    first = data.draw(st.integers(0, len(text)))
    last = first + data.draw(st.integers(0, 12))
    patch = data.draw(st.text("=()[]{}\\\n#&,;:.…-+*/^ 01xNIe!|", max_size=4))
    assert judge(text[:first] + patch + text[last:]).message


@pytest.mark.parametrize(
    ("derivation", "chain", "words"),
    [
        (SERIES, f"{START} = 1", "does not pass"),
        (SERIES, f"{START} = = (", "cannot be read"),
        (Derivation(START, "2", {"theta": "(0, 1)"}), CHAIN, "the claim is false"),
        (Derivation(START, "1", {"p": "(0, 1)"}), CHAIN, "the claim cannot be read"),
        (Derivation("x*(x+1)", "x^2 + x", {"x": "real"}), "x*(x+1) = x^2 + x", "only by algebra"),
        (Derivation("x", "1", {"x": "real"}, givens={"y": "x = 1"}), "x = 1", "a given is"),
        (Derivation("x", "mean", {"x": "real"}, uses=["mean"]), "x = x", "uses mean"),
    ],
)
def test_an_unfit_claim_or_reference_is_the_courses_fault(derivation, chain, words):
    with pytest.raises(CourseError, match=words):
        derivation.record(chain, {}, 1, public=False)


WHITENED = Derivation(
    "At*At.T",
    "I",
    {"A": "matrix 3x3", "V": "matrix 3x3", "C": "= visible", "At": "= mixing"},
    givens={"V": "transformed = I"},
    uses=["transformed", "visible", "mixing"],
)
WHITENING = "At*At.T = V*A*A.T*V.T = V*C*V.T = I"
ANSWERS = {"transformed": "V*C*V.T", "visible": "A*A.T", "mixing": "V*A"}


def test_a_private_key_needs_none_of_the_students_other_answers():
    key = WHITENED.record(WHITENING, ANSWERS, 1, public=False)
    assert WHITENED.judge(WHITENING, {"mixing": "A*V"}, key).outcome == "right"


@pytest.mark.parametrize(
    ("changes", "outcome", "words"),
    [
        ({"transformed": "VCV^T", "visible": "cov = AA'", "mixing": "V @ A"}, "right", ""),
        ({"transformed": "V*(V*C).T"}, "right", ""),
        ({"mixing": None}, "undecided", "builds on mixing"),
        ({"mixing": "A*V"}, "undecided", "does not hold with what you gave"),
        ({"mixing": "V*(A"}, "undecided", "does not hold with what you gave"),
        ({"mixing": "At"}, "undecided", "does not hold with what you gave"),
    ],
)
def test_a_public_key_holds_no_formula_and_uses_the_students_own(changes, outcome, words):
    key = WHITENED.record(WHITENING, ANSWERS, 1, public=True)
    assert not any(text.encode() in key for text in ANSWERS.values())
    verdict = WHITENED.judge(WHITENING, ANSWERS | changes, key)
    assert verdict.outcome == outcome
    assert words in verdict.message


def test_an_end_that_is_not_printed_is_known_only_by_its_form():
    start = "s[1]*Product(p[i]/s[i], (i, 1, n-1))"
    middle = "Product(p[i], (i, 1, n-1))/Product(s[i], (i, 2, n-1))"
    domain = {"n": "integer [3, oo)", "s": "positive n", "p": "positive n-1"}
    derivation = Derivation(start, None, domain)
    key = derivation.record([start, middle, "s[n]*Product(p[i]/s[i+1], (i, 1, n-1))"], {}, 1, True)
    assert b"Product" not in key
    shifted = "Product(p[k-1]/s[k], (k, 2, n))*s[n]"
    assert derivation.judge([start, middle, shifted], {}, key).outcome == "right"
    assert derivation.judge([start, middle], {}, key).behaviour == "unfinished"
    assert derivation.judge([start, shifted], {}, key).behaviour == "restated"


def test_marking_imports_no_computer_algebra():
    script = (
        "import sys; from grader.maths.derivation import Derivation\n"
        f"Derivation({START!r}, '1', {{'theta': '(0, 1)'}}).record({CHAIN!r}, {{}}, 1, False)\n"
        "assert not {'sympy', 'scipy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
