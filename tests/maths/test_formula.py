"""What students and authors are told, and what a key gives away."""

import json
import struct
import subprocess
import sys
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor

import pytest
import sympy

from grader.commands import compare
from grader.errors import CourseError, GraderError
from grader.maths.formula import Formula
from grader.maths.from_sympy import as_text

THETA = {"theta": "(0, 1)"}
VARIANCE = "(1 - theta)/theta^2"


def judged(answer, expected=VARIANCE, domain=THETA, **options):
    formula = Formula(domain, **options)
    return formula.judge(answer, {}, formula.record(expected, {}, 3, True))


def test_a_wrong_formula_gets_a_counterexample_in_simple_numbers():
    assert judged("(2 - theta)/theta^2").message == "At theta = 0.5 yours is 6, not 2."


def test_a_switch_that_only_the_answer_has_gets_a_counterexample():
    verdict = judged("|(x - 20)(x - 21)|", "(x - 20)(x - 21)", {"x": "real"})
    assert verdict.message == "At x = 20.3125 yours is 0.2148, not -0.2148."


def test_a_switch_is_right_where_a_root_hides_one_in_the_key():
    verdict = judged("|(x - 20)(x - 21)|", "sqrt((x - 20)^2 (x - 21)^2)", {"x": "real"})
    assert verdict.outcome == "right"


def test_a_hidden_name_is_shown_in_a_counterexample_but_cannot_be_used():
    domain = {"t": "hidden integer [2, 5]", "x": "positive", "y": "= x^t"}
    assert "t = " in judged("x^3", "x y", domain).message
    assert '"t" is unknown' in judged("x^(t + 1)", "x y", domain).message


def test_an_end_point_of_a_range_is_named():
    verdict = judged("-1 <= r < 1", "|r| < 1", {"r": "real"})
    assert verdict.message == "At r = -1 your condition holds, but it should not."


def test_a_constant_is_neither_told_nor_readable_in_the_key():
    formula = Formula({})
    key = formula.record("123457/8", {}, 0, True)
    assert "15432" not in formula.judge("1", {}, key).message
    for form in (b"123457", b"15432", struct.pack(">d", 123457 / 8), (123457).to_bytes(3, "big")):
        assert form not in key


def test_a_key_holds_no_text_and_no_boundary():
    formula = Formula({"r": "real"})
    assert b"cosh" not in formula.record("cosh(r)", {}, 0, True)
    key = formula.record("r < 123457", {}, 0, True)
    for form in (b"123457", struct.pack(">d", 123457), (123457).to_bytes(3, "big")):
        assert form not in key


def test_answers_that_are_wrong_in_one_way_share_a_behaviour():
    first, same, other = (judged(x).behaviour for x in ["1/theta^2", "θ^-2", "2/theta"])
    assert first == same != other


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("(1 - thetta)/2", 'column 6: the name "thetta" is unknown. Did you mean theta?'),
        ("1/p", "The names allowed are theta."),
        ("(1 - theta/2", 'column 1: this "(" is never closed'),
        ("1 - theta)", 'column 10: this ")" closes no bracket'),
        ("1 + * theta", 'column 5: "*" is not expected'),
        ("theta^", 'missing after "^"'),
        ("1/2theta", "/(2*theta) or /2*theta"),
        ("theta! !", "needs brackets"),
        ("e^2theta", "two ways"),
        ("log 2 theta", "two ways"),
        ("0,5 theta", "written with a point"),
        ("theta + ... + 1", "Write a sum as"),
        ("Sum(theta^k)", "give the range"),
        ("Sum(theta, (k, 1, 2)) + k", '"k" is unknown'),
        ("exp(1, 2)", "exp does not take 2 arguments"),
        ("theta[1]  theta_2", "takes no index"),
        ("E[theta]", "no random variable"),
        ("0 < theta", "one expression"),
        ("__import__('os').getcwd()", "At column"),
        ("  ", "no formula"),
        (None, "it is None"),
        ([1, 2], "of type list"),
        (True, "of type bool"),
        (float("nan"), "not a number"),
        (10**5000, "not a number"),
        ("9**9**9", "more than a million digits"),
        ("9**9**9**9", "more than a million digits"),
        ("(10^9)!", "beyond 200,000"),
        ("(" * 999 + "1" + ")" * 999, "nested more than 40 deep"),
        ("(" * 1000 + "1" + ")" * 1000, "too long"),
        ("-" * 1500 + "1", "more than 100 operations"),
        ("1e9999999", "too long"),
        ("1/(theta - theta)", "divides by zero"),
        ("Sum(1/k, (k, 1, oo))", "diverges"),
    ],
    ids=lambda x: x[:20] if isinstance(x, str) else type(x).__name__,
)
def test_a_refusal_names_its_cause(answer, words):
    verdict = judged(answer)
    assert verdict.outcome == "wrong"
    assert words in verdict.message


def test_a_refusal_points_at_the_place():
    assert judged("mean = 1 + ? + 2").message.splitlines()[1:] == [
        "    mean = 1 + ? + 2",
        "               ^",
    ]


@pytest.mark.parametrize(
    "answer",
    [
        "Sum(2^-k, (k, 1, 10^9))",
        "Integral(floor(3x), (x, 0, 1.1))",
        "Integral(sin(x)/x, (x, 0, oo))",
        "Product(1 - 1/k, (k, 2, oo))",
    ],
)
def test_what_cannot_be_worked_out_waits_for_staff_unless_its_form_is_wrong_anyway(answer):
    assert judged(answer, "1", {}).outcome == "undecided"
    assert "Give a closed form" in judged(answer, "1", {}, closed=True).message


def test_latex_in_a_string_that_is_not_raw_is_repaired():
    domain = dict.fromkeys(["alpha", "beta", "theta", "nu", "rho"], "positive")
    answer = "\frac{\alpha}{\beta} \times \\left(\theta + \nu\right)\n + \rho"
    assert judged(answer, "alpha/beta*(theta + nu) + rho", domain).outcome == "right"


@pytest.mark.parametrize(("answer", "expected"), [(1, "1"), (0.25, "1/4"), (1 / 12, "1/12")])
def test_a_number_is_a_formula(answer, expected):
    assert judged(answer, expected).outcome == "right"


def test_a_rounded_decimal_is_asked_to_be_exact():
    assert "give the exact value" in judged(0.0833, "1/12").message


def test_a_closed_form_may_hold_only_the_operators_that_the_key_does():
    series = "Sum(k theta (1 - theta)^(k - 1), (k, 1, oo))"
    assert judged(series, "1/theta").outcome == "right"
    assert (
        "right value, but it still contains an infinite sum"
        in judged(series, "1/theta", closed=True).message
    )
    lists = {"n": "integer [1, oo)", "x": "real n"}
    assert judged("sum(x)", "Sum(x[i], (i, 1, n))", lists, closed=True).outcome == "right"


@pytest.mark.parametrize("answer", ["gamma(a + 1)/gamma(a)", "a!/(a - 1)!", "1/Beta(a, 1)"])
def test_a_forbidden_function_cannot_be_disguised(answer):
    verdict = judged(answer, "a", {"a": "positive"}, without=["gamma"])
    assert verdict.outcome == "wrong" and "Give a form without it" in verdict.message


@pytest.mark.parametrize(
    ("domain", "words"),
    [
        ({"x": "reel"}, 'x is "reel"'),
        ({"x": "(0, y)"}, '"y" is unknown'),
        ({"x": "(0, y)", "y": "(x, 1)"}, "depend on each other"),
        ({"x": "matrix 3"}, "m x n"),
        ({"x": "counts 3"}, "summing to"),
        ({"x": "real where x"}, "needs a condition"),
        ({"x": 3}, "names to strings"),
        (["x"], "is a dict"),
        ({"x": "(2, 1)"}, "no values"),
        ({"x": "negative"}, "logarithm of a negative number"),
    ],
)
def test_a_fault_of_the_course_is_named(domain, words):
    with pytest.raises(CourseError, match=words):
        Formula(domain).record("log(x)", {}, 0, True)


def test_a_constraint_holds_at_every_point():
    domain = {"a": "unit", "b": "unit where a + b < 1"}
    assert judged("|1 - a - b|", "1 - a - b", domain).outcome == "right"
    assert judged("|1 - a - b|", "1 - a - b", domain | {"b": "unit"}).outcome == "wrong"


def sympy_answers():
    x, a, n, k = sympy.symbols("x a n k")
    mu, A = sympy.IndexedBase("mu"), sympy.MatrixSymbol("A", 3, 3)
    return [
        (0.1 * x + sympy.E + x ** (1 / 3), "x/10 + e + cbrt(x)"),
        (sympy.Sum(mu[k] ** 2, (k, 1, n)), "sum(mu^2)"),
        (sympy.summation(x**k, (k, 0, sympy.oo)), "1/(1 - x)"),
        (
            sympy.Eq(sympy.Symbol("mean"), sympy.beta(a, x) / sympy.gamma(a)),
            "Gamma(x)/Gamma(a + x)",
        ),
        (sympy.Derivative(x**3, x, 2) * sympy.Integral(k, (k, 0, a)), "3 x a^2"),
        ((A * A + A).T * A.I * sympy.det(A) + sympy.Identity(3), "det(A) (A' A' + A') inv(A) + I"),
        (sympy.Interval.Lopen(0, 1 / a), "a x <= 1"),
        (sympy.Contains(x, sympy.Interval.open(0, 1 / a)), "a x < 1"),
        (
            sympy.Or(x < 0.25, sympy.And(x > 0.5, sympy.Ne(x, 0.75))),
            "not (x in [1/4, 1/2] or x = 3/4)",
        ),
    ]


@pytest.mark.parametrize(("expr", "expected"), sympy_answers(), ids=str)
def test_a_sympy_object_is_read_as_it_was_meant(expr, expected):
    domain = {
        "x": "unit",
        "a": "positive",
        "n": "integer [1, oo)",
        "mu": "real n",
        "A": "matrix 3x3",
    }
    verdict = judged(as_text(expr), expected, domain)
    assert verdict.outcome == "right", verdict.message


def test_threads_do_not_disturb_each_other():
    answers = ["1/theta^2 - 1/theta + Integral(x, (x, -1, 1))", VARIANCE, f"{VARIANCE} + 1e-30"] * 5
    with ThreadPoolExecutor(3) as pool:
        outcomes = [verdict.outcome for verdict in pool.map(judged, answers)]
    assert outcomes == ["right", "right", "wrong"] * 5


def test_the_judge_imports_no_heavy_library():
    code = "import sys, grader.maths.formula; print({'sympy', 'scipy', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_compare_answers_every_line_whatever_came_before(tmp_path, capsys, encoding):
    def line(answer, domain=THETA):
        return json.dumps(
            {"expected": VARIANCE, "answer": answer, "domain": domain}, ensure_ascii=False
        )

    lines = ["{", "[]", line("1/"), line("1", {"theta": "?"}), "", line("1"), line("θ^-2 - 1/θ")]
    path = tmp_path / "pairs.jsonl"
    path.write_bytes("\r\n".join(lines).encode(encoding))
    assert compare.run(Namespace(pairs=path)) == 0
    results = list(map(json.loads, capsys.readouterr().out.splitlines()))
    assert [result["same"] for result in results] == [None, None, None, None, False, True]
    assert all(result["message"] for result in results[:-1])


def test_compare_names_a_missing_file(tmp_path):
    with pytest.raises(GraderError, match="gone.jsonl"):
        compare.run(Namespace(pairs=tmp_path / "gone.jsonl"))
