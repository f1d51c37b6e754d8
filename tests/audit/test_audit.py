"""`grader audit` on courses with known flaws."""

import re

import pytest

from tests.audit.courses import write_course
from tests.running import grader

REFERENCE = {
    "_loops": """\
        def total(n):
            found = 0
            while n > 0:
                found += n
                n -= 1
            return found
        """,
    "sums": '''\
        from ._loops import total


        def triangle(n):
            """1 + ... + n, for n >= 0."""
            return total(n)


        def scale(x, factor):
            """x times the factor."""
            return x * factor
        ''',
}
TRIANGLE = '''\
@part("triangle", cases=5)
@given(n=st.integers(0, 9))
@example(n=4)
def test_triangle(answer, reference, n):
    """The sum is right."""
    assert_close(answer(n), reference(n))
'''
SCALE = '''\
@part("scale", cases=5)
@given(x=reals(1, 2), factor=reals(2, 3))
def test_scale(answer, x, factor):
    """The result is right."""
    {}
'''
STRONG = TRIANGLE + SCALE.format("assert_close(answer(x, factor), x * factor)")
WEAK = TRIANGLE + SCALE.format("assert answer(x, factor) > 0")
IMPORTS = "from grader import equivalent, right, wrong\n"


def audit(root, *options):
    done = grader("audit", "--course", root, "--seeds", 1, *options)
    assert done.stderr == ""  # No progress bar, since this is no terminal.
    return done.returncode, done.stdout


def course(root, checks, variants=""):
    return write_course(root, REFERENCE, {"sums": checks}, {"sums": IMPORTS + variants})


def figures(text):
    return re.search(r"^sheet +(\d.*)", text, re.MULTILINE)[1].split()


def test_survivors_are_shown_and_the_printed_excuse_works(tmp_path):
    status, text = audit(course(tmp_path / "weak", WEAK))
    assert status == 1
    assert "reference/sheet/sums.py:11: A mutant of `scale` survives." in text
    assert re.search(r"- return x \* factor\n +\+ return x / factor\n +Some of its results", text)
    assert re.search(r"\+ while n >= 0:\n +On every case its results are the reference's", text)
    assert figures(text)[-4:] == ["11", "9", "0", "2"]

    excuse = re.search(r'equivalent\("_loops.total".*', text)[0].replace('""', '"It adds 0."')
    variants = f"""{excuse}
right("scale", lambda x, factor: x / (1 / factor))
wrong("scale", lambda x, factor: x + factor, "This is a sum.")
"""
    status, text = audit(course(tmp_path / "strong", STRONG, variants))
    assert (status, text.splitlines()[-1]) == (0, "The audit passes.")
    assert figures(text) == ["2", "100%", "1", "1", "1", "11", "10", "1", "0"]


def test_variants_and_excuses_that_do_not_hold(tmp_path):
    variants = """\
right("triangle", lambda n: n * n)
wrong("scale", lambda x, factor: x + factor, "This is a sum.")
wrong("triangle", lambda n: n + 20, "First hint.")
wrong("triangle", lambda n: 20 + n, "Second hint.")
wrong("triangle", lambda n: misspelt(n), "Third hint.")
equivalent("scale", "x * factor", "x - factor", "There is no such mutant.")
equivalent("_loops.total", "found +=", "found -=", "This one is caught.")
equivalent("_loops.total", "n > 0", "n >= 0", "")
"""
    root = course(tmp_path, WEAK, variants)
    (root / "student_template/sheet/sums.py").write_text("# An old template.\n")
    status, text = audit(root)
    assert status == 1
    assert "student_template/sheet/sums.py:1: This is out of date." in text
    assert re.findall(r"variants/sums.py:(\d+): (.*)", text) == [
        ("2", "This right variant does not pass `sums.triangle`."),
        ("5", "This mistake in `sums.triangle` is taken for another."),
        ("6", "This mistake in `sums.triangle` fails only because it cannot run."),
        ("3", "This mistake in `sums.scale` is not caught."),
        ("2", "This right variant does not pass `sums.triangle` on the cases of the kit, seed 1."),
        ("7", "This excuse is stale: `scale` has no such mutant."),
        ("8", "This excuse is for a mutant that is caught. One of the two is mistaken."),
        ("9", "This excuse gives no reason."),
    ]


def test_a_check_that_holds_only_under_some_seeds(tmp_path):
    reference = '''\
def draw(rng):
    """A uniform draw."""
    return rng.random()
'''
    checks = '''\
@part("draw")
def test_draw(answer):
    """A right sampler fails this now and then."""
    assert answer() < 0.75, "Too large."
'''
    root = write_course(tmp_path, {"luck": reference}, {"luck": checks})
    status, text = audit(root, "--seeds", 20, "--no-mutants")
    assert status == 1
    assert "ok    The reference earns" in text
    assert re.search(r"luck.py:1: The reference does not pass `luck.draw` on the cases of ", text)
    assert "checks/sheet/test_luck.py:7: the reference fails its own check" in text


SLIPS = {
    "unchecked": ("", "reference/sheet/unchecked.py:1: the part `f` has no check"),
    "misnamed": (
        '@part("g")\ndef test_g(answer):\n    """G."""\n',
        "checks/sheet/test_misnamed.py:4: `g` is not a part.",
    ),
    "failing": (
        '@part("f")\ndef test_f(answer):\n    """F."""\n    assert_close(answer(1), 2)\n',
        "checks/sheet/test_failing.py:7: the reference fails its own check `test_f`.",
    ),
    "unsendable": (
        '@part("f")\ndef test_f(answer):\n    """F."""\n    answer(lambda: 1)\n',
        "checks/sheet/test_unsendable.py:7: this input cannot be sent to a worker",
    ),
}


@pytest.fixture(scope="module")
def slipped(tmp_path_factory):
    reference = dict.fromkeys(SLIPS, 'def f(x):\n    """The same."""\n    return x\n') | REFERENCE
    checks = {name: check for name, (check, _) in SLIPS.items()} | {"sums": STRONG}
    return write_course(tmp_path_factory.mktemp("slips"), reference, checks)


def test_each_slip_is_placed_and_the_rest_is_audited(slipped):
    status, text = audit(slipped, "--no-mutants")
    assert status == 1
    assert [message for _, message in SLIPS.values() if message not in text] == []
    assert text.count("FAIL") == 1
    assert "ok    The reference earns" in text


def test_only_leaves_out_the_other_problems(slipped):
    status, text = audit(slipped, "--no-mutants", "--only", "sums")
    assert (status, figures(text)[0]) == (0, "2")
    done = grader("audit", "--course", slipped, "--only", "sum")
    assert done.returncode == 2
    assert "There is no problem sum. Choose from: failing, misnamed, sums" in done.stderr


@pytest.mark.parametrize("file", ["sums.py", "_loops.py"])
def test_a_file_that_does_not_parse(tmp_path, file):
    root = course(tmp_path, STRONG)
    (root / "reference/sheet" / file).write_text("x = 1\ndef f(:\n")
    status, text = audit(root)
    assert status == 1
    assert f"reference/sheet/{file}:2: " in text


def test_a_hidden_check_that_breaks_on_wrong_answers(tmp_path):
    body = "assert answer(x, factor) == x * factor, misspelt"
    checks = TRIANGLE + SCALE.format(body).replace("cases=5", "hidden=True")
    status, text = audit(course(tmp_path, checks))
    assert status == 1
    assert "ok    Right answers pass in the kit" in text
    assert re.search(r"sums.py:11: A mutant of `scale` cannot be marked.\n.*\n.*\n.*misspelt", text)
