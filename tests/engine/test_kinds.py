"""For each kind of part, right answers written in other ways pass, and wrong ones fail."""

import numpy as np
import pytest

from tests.running import check, grade, parts_of

HEAD = "import math, random\nimport numpy as np\nfrom fractions import Fraction\n"
PLOT = "import matplotlib.pyplot as plt; figure, axes = plt.subplots(); {}; return figure"
FORMS = {
    "averages.half": "half = {}",
    "averages.mean": "def mean(xs): {}",
    "averages.centred": "def centred(xs): {}",
    "coins.all_heads": "def all_heads(p, n): {}",
    "written.moments": "moments = {}",
    "written.pick": "pick = {}",
    "written.why": "why = {}",
    "draws.waits": "def waits(n, rng): {}",
    "costs.repeats": "def repeats(xs): {}",
    "costs.sum_of_squares": "def sum_of_squares(n): {}",
    "costs.sign": "def sign(x): {}",
    "pictures.squares": f"def squares(xs): {PLOT}",
    "pictures.histogram": f"def histogram(xs): {PLOT}",
}
RIGHT = [
    ("averages.half", "Fraction(1, 2)"),
    ("averages.half", "np.float32(0.5)"),
    ("averages.half", "0.5009"),
    ("averages.half", "__import__('sympy').Rational(1, 2)"),
    ("averages.mean", "return sum(map(Fraction, xs)) / len(xs)"),
    ("averages.mean", "return np.array(math.fsum(xs) / len(xs))"),
    ("averages.mean", "return np.longdouble(xs.mean())"),
    ("averages.mean", "import sympy; return sympy.Float(xs.mean())"),
    ("averages.centred", "return [x - sum(xs) / len(xs) for x in xs]"),
    ("averages.centred", "return tuple(xs + 7 - (xs + 7).mean())"),
    ("averages.centred", "return xs - xs.mean() + 1e-18j * (xs - xs.mean())"),
    ("coins.all_heads", "return math.exp(n * math.log(p))"),
    ("written.moments", "[5.0, 20]"),
    ("written.moments", "np.array([5, 20])"),
    ("written.pick", "'(B)'"),
    ("draws.waits", "return [-math.log(1 - rng.random()) for _ in range(n)]"),
    ("draws.waits", "return np.random.default_rng().gamma(1, size=n)"),
    ("costs.repeats", "return float(len(xs) - len(set(xs.tolist())))"),
    ("costs.sum_of_squares", "return (n - 1) * n * (2 * n - 1) // 6"),
    ("pictures.squares", "axes.scatter(xs, xs * xs); axes.axhline(1)"),
    ("pictures.squares", "plt.plot(list(xs), [x * x for x in xs], 'o-'); plt.show()"),
    ("pictures.histogram", "axes.remove(); figure.subfigures(2)[1].subplots().hist(xs, 4, (0, 1))"),
    ("pictures.histogram", "axes.hist(xs, 4, (0, 1), histtype='step')"),
    ("pictures.histogram", "axes.stairs(*np.histogram(xs, 4, (0, 1)))"),
    (
        "pictures.histogram",
        "axes.bar(np.arange(4) / 4 + 1 / 8, np.histogram(xs, 4, (0, 1))[0], 0.25)",
    ),
]
WRONG = [
    ("averages.half", "0.502", "not the right value"),
    ("averages.half", "float('nan')", "not the right value"),
    ("averages.half", "(0.5, 0.5)", "a single number"),
    ("averages.mean", "return xs.mean() * 1.00001", "The mean is right for any values."),
    ("averages.mean", "return [xs.mean()]", "shape (1,), but should be a single number"),
    ("averages.mean", "return str(xs.mean())", "a string"),
    ("averages.mean", "return sum(xs) / (len(xs) - 1)", "Hint: A mean divides by the number"),
    ("averages.centred", "return (xs - xs.mean())[:, None]", ", 1), but should be"),
    ("averages.centred", "return xs - 1", "Centring twice"),
    ("averages.centred", "return 0 * xs", "The centred values are right."),
    ("coins.all_heads", "return 0", "however unlikely"),
    ("written.moments", "(5, 25)", "entry 2"),
    ("written.pick", "'a'", "(a) is not right"),
    ("written.pick", "'abc'", "one of"),
    ("draws.waits", "return rng.exponential(1.3, n)", "should"),
    ("draws.waits", "return np.repeat(rng.exponential(size=n // 2), 2)", "not independent"),
    ("draws.waits", "return rng.exponential(size=n - 1)", "shape (3999,)"),
    ("costs.repeats", "return len(set(xs))", "The count is right."),
    ("costs.repeats", "return len(xs[:99]) - len(set(xs[:99]))", "Many values"),
    ("averages.centred", "return xs - xs.mean() + 1e-3j", "complex"),
    ("costs.sign", "return 1", "A hidden check failed."),
    ("pictures.squares", "axes.plot(xs, 2 * xs)", "through the squares"),
    ("pictures.squares", "axes.plot(xs, xs**2); figure = axes", "matplotlib Figure"),
    ("pictures.histogram", "axes.hist(xs, 4)", "The bars are the counts."),
]
PARTLY = [
    ("costs.repeats", "return sum(x in list(xs[:i]) for i, x in enumerate(xs))", 3, "time limit"),
    ("costs.sum_of_squares", "return (np.arange(n, dtype=float) ** 2).sum()", 1, "50 MB"),
]
ANSWERS = [case[:2] for case in RIGHT + WRONG + PARTLY] + [("written.why", "'So it is.'")]


@pytest.fixture(scope="module")
def marks(tmp_path_factory):
    found = {}
    for assignment in ("basics", "kinds"):
        students = {
            f"s{n}": {f"{id.partition('.')[0]}.py": HEAD + FORMS[id].format(code)}
            for n, (id, code) in enumerate(ANSWERS)
            if id.startswith(("averages", "coins")) == (assignment == "basics")
        }
        for student, report in grade(
            tmp_path_factory.mktemp("kinds"), students, assignment
        ).items():
            answer = ANSWERS[int(student[1:])]
            found[answer] = parts_of(report)[answer[0]]
    return found


@pytest.mark.parametrize(("id", "code"), RIGHT)
def test_a_right_answer_passes(marks, id, code):
    part = marks[id, code]
    assert (part["status"], part["score"]) == ("passed", part["max_score"]), part["message"]


@pytest.mark.parametrize(("id", "code", "words"), WRONG)
def test_a_wrong_answer_fails_and_is_told_why(marks, id, code, words):
    part = marks[id, code]
    assert (part["status"], part["score"]) == ("failed", 0)
    assert words in part["message"]


@pytest.mark.parametrize(("id", "code", "score", "words"), PARTLY)
def test_a_costly_answer_loses_only_the_share(marks, id, code, score, words):
    assert (marks[id, code]["status"], marks[id, code]["score"]) == ("failed", score)
    assert words in marks[id, code]["message"]


def test_words_wait_for_a_person(marks):
    part = marks["written.why", "'So it is.'"]
    assert (part["status"], part["answer"]) == ("pending", "So it is.")


def test_the_failing_call_can_be_pasted(marks):
    failure = marks["averages.mean", "return xs.mean() * 1.00001"]["failure"]
    assert eval(failure["call"], {"np": np, "mean": np.mean}) == pytest.approx(
        float(failure["expected"])
    )


def test_a_number_or_a_hidden_input_is_not_given_away(marks):
    assert "20" not in marks["written.moments", "(5, 25)"]["message"]
    assert "7.3125" not in str(marks["costs.sign", "return 1"])


def test_a_plot_comes_with_its_picture(marks):
    assert marks["pictures.squares", "axes.plot(xs, 2 * xs)"]["picture"].startswith("iVBORw0KGgo")


def test_a_trial_plot_in_the_module_is_not_part_of_the_answer(tmp_path):
    code = "import matplotlib.pyplot as plt, numpy as np\n"
    code += "def squares(xs): plt.plot(xs, xs**2); return plt.gcf()\n"
    code += "squares(np.arange(3)); plt.show()"
    assert check(tmp_path, {"pictures.py": code}, "kinds", "--only", "pictures.squares")[0] == 0
