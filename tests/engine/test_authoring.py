"""Checks written the way people write tests: each either marks rightly or says what to change."""

import subprocess
import sys

import pytest

from tests.downloads import write_folder
from tests.running import check, grade, grader, parts_of

IMPORTS = """\
import numpy as np, pytest; from pathlib import Path; from grader import *
from hypothesis import given, note, settings, strategies as st; from grader.strategies import reals
"""
REFERENCE = '''\
from dataclasses import dataclass
import numpy as np

@dataclass
class Split:
    lower: np.ndarray
    upper: np.ndarray

def root(x):
    """[2 pts] Raise ValueError if x is negative."""
    if x < 0:
        raise ValueError("negative")
    return x**0.5

def shift(A, *, by=1.0): """A + by I."""; return A + by * np.eye(len(A))

def spectrum(A):
    """The eigenvalues, in any order."""
    return np.linalg.eigvals(A)

def split(A) -> Split:
    """The two triangles."""
    return Split(np.tril(A), np.triu(A))

def identity(n):
    """Sparse or dense."""
    return np.eye(n)

def twice(f, x):
    """f(f(x))."""
    return f(f(x))

def noise(n, scale=1.0, rng=None):
    """Uniform on (0, scale)."""
    return rng.uniform(0, scale, n)

def total(xs):
    """The sum."""
    return sum(xs)
'''
CHECKS = '''\
@part("root")
@pytest.mark.parametrize("x, due", [(4.0, 2), pytest.param(9.0, 3, id="nine")])
def test_root(answer, x, due):
    """Roots."""
    assert answer(x) == pytest.approx(due)
    with pytest.raises(ValueError):
        answer(-answer(x))

@part("shift")
@settings(max_examples=3, deadline=0.001)
@given(reals(-1, 1, 2, 2))
def test_shift(answer, reference, A):
    """Shifts."""
    np.testing.assert_allclose(answer(A, by=3.0), reference(A, by=3.0))

@part("spectrum", cases=10)
@given(A=reals(-1, 1, 2, 2))
def test_spectrum(answer, reference, A):
    """Eigenvalues."""
    assert_close(np.sort_complex(answer(A)), np.sort_complex(reference(A)))

@part("split", cases=2)
@given(A=reals(-1, 1, 2, 2))
def test_split(answer, reference, A):
    """Triangles."""
    assert_close(answer(A), reference(A))

@part("identity")
@pytest.mark.parametrize("n", [2, 3])
def test_identity(answer, n):
    """Ones."""
    if not np.array_equal(answer(n), np.eye(n)):
        pytest.fail("It is not the identity.")

def times(a):
    return lambda x: a * x

@part("twice")
def test_twice(answer):
    """Composes."""
    assert_close(answer(x=1.0, f=large(times, 3.0)), 9)

@part("noise")
def test_noise(answer):
    """Uniform."""
    assert_distribution(answer(2000, scale=2.0), lambda x: x / 2)

@part("total")
def test_total(answer, reference):
    """Adds."""
    xs = np.loadtxt(Path(__file__).parent / "open.csv")
    assert_close(answer(xs), reference(xs))

@part("total", hidden=True)
def test_total_again(answer):
    """Adds."""
    assert_close(answer(np.loadtxt(Path(__file__).parent / "secret.csv")), 7)
'''
RIGHT = """
import numpy as np, scipy.sparse
class Negative(ValueError): ...
def root(x):
    if x < 0: raise Negative
    return x**0.5 + 1e-12
def shift(A, by): return (A + np.diag([by, by])).tolist()
def spectrum(A): return list(np.linalg.eigvals(A)[::-1] + 0j)
def split(A): return {"upper": np.triu(A), "lower": np.tril(A)}
def identity(n): return scipy.sparse.identity(n, format="csr")
def twice(f, x): return f(f(x)) + 1e-12
def noise(n, scale, rng): return scale * rng.random(n)
def total(xs): return xs.sum() + 1e-12
"""
WRONG = [
    ("root", "def root(x): return abs(x)**0.5", "should raise ValueError"),
    ("root", "def root(x): return x**0.5 if x > 0 else oops", "raised NameError"),
    ("root", "def root(x): raise ValueError('always')", "raised ValueError: always"),
    ("shift", "def shift(A, by): return A + by", "by=3.0)"),
    ("shift", "def shift(A, by):\n    A += by * np.eye(2)\n    return A", "argument `A`"),
    ("spectrum", "def spectrum(A): return np.linalg.eigvals(A).real", "j."),
    ("split", "def split(A): return {'upper': A, 'lower': A}", "['lower']"),
    ("identity", "def identity(n): return np.eye(n) * (n < 3)", "It is not the identity."),
    ("twice", "def twice(f, x): return f(x)", "f=times(3.0)"),
    ("noise", "def noise(n, scale, rng): return rng.random(n)", "scale=2.0, rng="),
]


def write_course(root):
    """The names of the assignment and of the problem are awkward on purpose."""
    assert grader("new", root).returncode == 0
    files = {
        "reference/hw-1/random.py": REFERENCE.replace("\n", "\r\n"),
        "checks/hw-1/test_random.py": IMPORTS + "from .shared import UNUSED\n" + CHECKS,
        "checks/hw-1/shared.py": "UNUSED = 1",
        "checks/hw-1/open.csv": "1\n2\n",
        "checks/hw-1/secret.csv": "3\n4\n",
    }
    write_folder(root, files)
    return root


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return write_course(tmp_path_factory.mktemp("authoring") / "course")


@pytest.fixture(scope="module")
def reports(course):
    students = {"right": {"random.py": RIGHT}}
    for n, (_, code, _) in enumerate(WRONG):
        students[f"wrong{n}"] = {"random.py": f"import numpy as np\n{code}"}
    return grade(course.parent, students, "hw-1", course=course)


def run_pytest(folder, *arguments):
    command = [sys.executable, "-m", "pytest", "-q", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_right_answers_pass(reports):
    assert (reports["right"]["score"], reports["right"]["max_score"]) == (9, 9), reports["right"]


@pytest.mark.parametrize("n", range(len(WRONG)))
def test_a_wrong_answer_fails_and_is_told_why(reports, n):
    name, _, words = WRONG[n]
    part = parts_of(reports[f"wrong{n}"])[f"random.{name}"]
    assert part["status"] == "failed" and words in part["message"], part["message"]


def test_pytest_runs_the_checks_on_the_reference(course):
    done = run_pytest(course, "checks/hw-1")
    assert "9 passed" in done.stdout, done.stdout


def test_the_kit_has_the_open_data_and_no_answer(course, tmp_path):
    done = grader("kit", "--course", course, "--assignment", "hw-1", "--out", tmp_path / "kit")
    assert done.returncode == 0, done.stderr
    assert [file.name for file in tmp_path.glob("kit/checks/*/*.csv")] == ["open.csv"]
    answers = tmp_path / "kit/student_template/hw-1/random.py"
    assert "class Split" in answers.read_text() and "return" not in answers.read_text()
    answers.write_text(RIGHT)
    done = run_pytest(tmp_path / "kit", "-k", "total")
    assert "1 passed" in done.stdout, done.stdout


@pytest.mark.parametrize(
    "start, file",
    [
        ("m = int(open(__file__.replace('p.py', 'm.txt')).read()[4:])", "m.txt"),
        ("\ufefffrom ._m import m", "_m.py"),
    ],
)
def test_a_changed_helper_or_data_file_is_recorded_again(tmp_path, start, file):
    files = {
        "reference/a/p.py": f"{start}\nn = m\n'''A number.'''",
        "checks/a/test_p.py": "from grader import number\ntest_n = number('n')",
    }
    for n, status in (("1", 0), ("22", 1)):
        write_folder(tmp_path / "course", files | {f"reference/a/{file}": f"m = {n}"})
        assert check(tmp_path / n, {"p.py": "n = 1"}, "a", course=tmp_path / "course")[0] == status


def test_a_name_that_breaks_imports_is_refused(tmp_path):
    name, words = "hw1.2", "a dot"
    files = {f"reference/{name}/p.py": F, f"checks/{name}/test_p.py": "from . import shared"}
    write_folder(tmp_path, files)
    done = grader("kit", "--course", tmp_path, "--out", tmp_path / "kit")
    assert done.returncode and words in done.stderr and "p.py:1" in done.stderr, done.stderr


F = 'def f(x):\n    """Double."""\n    return 2 * x\n'
SAMPLER = 'def f(n, scale=1, rng=None):\n    """Draw."""\n    return rng.random(n)\n'
CHANCY = F.replace("2 * x", "random.random()") + "import random\n"
BOTH = "answer, reference, x"
GIVEN = '@part("f", cases=2)\n@given(x=reals(0, 1))'


def a_check(body="assert answer(x) == 2 * x", top=GIVEN, takes="answer, x"):
    return f'{top}\ndef test_f({takes}):\n    """Doubles."""\n    {body}\n'


# The reference, the checks, the line at fault in the checks (below 0, in the reference), words.
SLIPS = {
    "unchecked": (F, "", -1, "has no check"),
    "misnamed": (F, a_check(top='@part("g")'), 3, "`g` is not a part"),
    "failing": (F, a_check("assert answer(x) == 3"), 7, "fails its own check"),
    "crashing": (F.replace("2 * x", "x / 0"), a_check(), -3, "ZeroDivisionError"),
    "function": (F, a_check("answer(lambda: x)"), 7, "`large(builder"),
    "lambda_built": (F, a_check("answer(large(lambda: 1))"), 7, "made with `def`"),
    "data": (F, a_check(top='@part("f")\n@given(x=st.data())'), 3, "@st.composite"),
    "fixture": (F, a_check(takes="answer, size, x"), 3, "nothing supplies the argument `size`"),
    "no_answer": (F, a_check("assert x", takes="x"), 3, "first argument is `answer`"),
    "order": (F, a_check(top=f"@settings(deadline=None)\n{GIVEN}"), 4, "above all"),
    "in_a_class": (F, a_check() + "class TestMore: ...", 8, "not in a class"),
    "marked": (F, a_check(top=f"{GIVEN}\n@pytest.mark.skip"), 3, "no effect on grading"),
    "skipped": (F, a_check("pytest.skip()"), 7, "`assume`"),
    "noted": (F, a_check("note(answer(x))"), 7, "remove note"),
    "unseeded": (F, a_check("assert answer(np.random.default_rng().random())"), 7, "seed the"),
    "unasserted": (F, a_check("np.allclose(answer(x), 5)"), 7, "without `assert`"),
    "returned": (F, a_check("return answer(x) == 5"), 3, "returns a value"),
    "tupled": (F, a_check("assert (answer(x) == 5, 'No.')"), 7, "always true"),
    "attribute": (F, a_check("answer(np.eye(2)).toarray()"), 7, "sparse matrix as an array"),
    "opaque": (F.replace("2 * x", "object()"), a_check("answer(x)"), 7, "cannot come back"),
    "absolute": (F, "from checks.a.shared import y", 3, "`from .shared import"),
    "bare": (F, "from shared import y", 3, "`from .shared import"),
    "peeking": (F, "from ...reference.a.peeking import f", 3, "without the reference"),
    "sampler": (SAMPLER, a_check("answer(5)"), 7, "every argument before `rng`"),
    "chancy": (CHANCY, a_check("assert answer(x) == reference(x)", takes=BOTH), 3, "takes `rng`"),
    "tiny": ('f = 2e-16\n"""Epsilon."""', 'test_f = number("f")', 3, "0 would pass"),
    "late_points": (F.replace("Double.", "Double. (3 points)"), a_check(), -1, "at the start"),
    "class_part": (F + 'class C:\n    """(3 points) A class."""', a_check(), -4, "a class cannot"),
    "lost_data": (F.replace("Double", "Use xs.csv"), a_check(), -1, "do not get xs.csv"),
}


@pytest.fixture(scope="module")
def slips(tmp_path_factory):
    root = tmp_path_factory.mktemp("slips")
    files = {"checks/a/shared.py": "y = 1", "reference/a/xs.csv": "1"}
    for name, (reference, checks, _, _) in SLIPS.items():
        files[f"reference/a/{name}.py"] = reference
        files[f"checks/a/test_{name}.py"] = IMPORTS + checks
    write_folder(root / "course", files)
    answers = {f"{name}.py": F for name in SLIPS}
    return parts_of(check(root / "work", answers, "a", course=root / "course")[1])


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_is_placed_and_costs_no_student(slips, name):
    _, _, line, words = SLIPS[name]
    place = f"checks/a/test_{name}.py:{line}:" if line > 0 else f"reference/a/{name}.py:{-line}:"
    part = slips[f"{name}.f"]
    assert part["status"] == "error", part
    assert place in part["message"] and words in part["message"], part["message"]
