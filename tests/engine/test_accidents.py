"""One accident costs one part. The whole class is graded once, and each test reads one report."""

import os
import textwrap

import psutil
import pytest

from tests.running import grade, parts_of, reference

RIGHT = reference("basics")
LINE_OF_MEAN = RIGHT["averages.py"].split("\n").index("    return xs.mean()") + 1


def in_mean(body):
    """The right answers, with this as the body of `mean`."""
    code = textwrap.indent(body, "    ")
    return RIGHT | {"averages.py": RIGHT["averages.py"].replace("    return xs.mean()", code)}


def at_top(code):
    """The right answers, with a statement between two of them."""
    return RIGHT | {
        "averages.py": RIGHT["averages.py"].replace("def centred", f"{code}\ndef centred")
    }


# What `mean` does, and what the report must say of it.
FATAL = {
    "loop": ("while True: pass", "time limit"),
    "deaf loop": (
        "import signal; [signal.signal(s, signal.SIG_IGN) for s in (2, 14, 15)]; sum(iter(int, 1))",
        "time limit",
    ),
    "sleep": ("import time; time.sleep(10**6)", "time limit"),
    "hog": ("return [bytes(10**8) for _ in range(10**4)]", "out of memory"),
    "huge array": ("return np.ones((10**5, 10**5))", "out of memory"),
    "exit": ("import sys; sys.exit(0)", "sys.exit"),
    "segfault": ("import ctypes; ctypes.string_at(0)", "segmentation fault"),
    "input": ("return float(input('mean? '))", "input()"),
    "changed": ("xs.sort(); return xs.mean()", "changed its argument `xs`"),
    "recursion": ("return mean(xs)", "RecursionError"),
    "long message": ("raise ValueError('start' + 'x' * 5_000_000 + 'end')", "cut"),
    "interrupt": ("raise KeyboardInterrupt", "KeyboardInterrupt"),
    "syntax": ("return xs.mean((", "SyntaxError"),
    "indent": ("   y = 1\nreturn y", "IndentationError"),
    "sabotage": ("np.ndarray.mean.__get__(xs); np.zeros = np.ndarray = None; 1 / 0", "ZeroDiv"),
    "disk hog": ("for n in range(10**9): open(f'{n}', 'wb').truncate(10**7)", "disk"),
    "endless print": ("while True: print('x' * 1000)", "time limit"),
}
UNPLACED = {
    "hard exit": ("import os; os._exit(0)", "exit on the spot"),
    "closed pipes": ("import os; os.closerange(0, 100); return xs.mean()", "exit|connection"),
    "no return": ("xs.mean()", "`return` missing"),
    "flood of data": ("return np.zeros(5_000_000)", "far larger"),
    "generator": ("yield xs.mean()", "generator"),
    "nan": ("return float('nan')", "nan"),
    "self holding": ("a = []; a.append(a); return a", "Recursion|nested"),
    "always equal": (
        "return type('Same', (), {'__eq__': lambda *_: True, '__sub__': lambda *_: 0})()",
        "Same object",
    ),
}
HARMLESS = {
    "debug print": in_mean("print('\\x00\\ud800 é' * 10**5); return xs.mean()"),
    "raw output": in_mean("import os; os.write(1, b'junk' * 10**4); return xs.mean()"),
    "closed stdout": in_mean("import sys; sys.stdout.close(); return xs.mean()"),
    "own file": in_mean("np.savetxt('xs.txt', xs); return np.loadtxt('xs.txt').mean()"),
    "thread": in_mean(
        "import threading, time\n"
        "threading.Thread(target=time.sleep, args=[10**6]).start()\nreturn xs.mean()"
    ),
    "main guard": at_top("if __name__ == '__main__':\n    input()"),
    "unknown type hint": RIGHT | {"coins.py": "def all_heads(p: Chance, n): return p**n"},
    "helper": RIGHT
    | {
        "coins.py": "from tools import power\nfrom .tools import power as again\nall_heads = again",
        "tools.py": "def power(p, n): return p**n",
    },
    "data file": RIGHT
    | {"coins.py": "ONE = int(open('one.txt').read())\ndef all_heads(p, n): return ONE * p**n"}
    | {"one.txt": "1"},
    "seed overwritten": at_top("import random\nnp.random.seed = random.seed = 42"),
    "low recursion limit": in_mean("import sys; sys.setrecursionlimit(15); return xs.mean()"),
    "long name " + "x" * 230: RIGHT,
    "windows file": {name: "\ufeff" + text.replace("\n", "\r\n") for name, text in RIGHT.items()},
}
SKIPPED = {
    "top loop": ("while True: pass", "time limit"),
    "top raise": ("print(1 / 0)", "ZeroDivisionError"),
    "top exit": ("exit()", "exit()"),
    "top input": ("name = input()", "input()"),
    "top import": ("import no_such_library", "no_such_library"),
    "top segfault": ("__import__('ctypes').string_at(0)", "segmentation fault"),
    "top hog": ("hoard = [bytes(10**8) for _ in range(10**4)]", "out of memory"),
    "top prose": ("Here's my answer (I hope):", "SyntaxError"),
}

# A slip in the text of averages.py: what it replaces, the parts that it costs, and their reason.
MEAN_ON = RIGHT["averages.py"][RIGHT["averages.py"].index("def mean") :]
SLIPS = {
    "open string": (
        (MEAN_ON, f'why = """\nx\n= y\n{MEAN_ON.replace(chr(34) * 3, "#")}how = """\nx\n= y\n"""'),
        set(),
        "",
    ),
    "open docstring": (
        (MEAN_ON, MEAN_ON.replace('values."""', "values.").replace('"""(4', '"""\n(4')),
        {"averages.mean"},
        "unterminated",
    ),
    "indented def": (("def centred", " def centred"), {"averages.centred"}, "IndentationError"),
    "unindented body": (("    return xs.mean()", "return xs.mean()"), {"averages.mean"}, "outside"),
    "import of two": (("half = 0.5", "import nmpy, math\nhalf = math.sqrt(0.25)"), set(), ""),
    "discarded code": (("half = 0.5", 'half = 0.5\nMy old try:\n"""\nhalf = 2\n"""'), set(), ""),
    "magic before a loop": (("half = 0.5", "%cd x\nfor n in [2]:\n    half = 1 / n"), set(), ""),
    "indent after lines": (("half = 0.5", 'half = float("""\n0.5\n""")\n x = 1'), set(), ""),
    "prose before a pair": (("half = 0.5", "My answer is\nhalf, whole = 0.5, 1"), set(), ""),
}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("accidents")
    students = {name: in_mean(body) for name, (body, _) in (FATAL | UNPLACED).items()}
    students |= {name: at_top(code) for name, (code, _) in SKIPPED.items()}
    for name, (change, _, _) in SLIPS.items():
        students[name] = RIGHT | {"averages.py": RIGHT["averages.py"].replace(*change)}
    students |= HARMLESS | {"right": RIGHT, "one file": {"coins.py": RIGHT["coins.py"]}}
    students["spoils numpy"] = RIGHT | {
        "averages.py": RIGHT["averages.py"] + "\nnp.power = None",
        "coins.py": "import numpy as np\ndef all_heads(p, n): return np.power(p, n)",
    }
    (folder / "tmp").mkdir()
    environment = os.environ | {"TMPDIR": str(folder / "tmp")}
    return folder, grade(folder, students, "basics", env=environment)


def lost(report):
    return {part["id"] for part in report["parts"] if part["status"] != "passed"}


@pytest.mark.parametrize("name", FATAL | UNPLACED)
def test_an_accident_in_one_function_costs_that_function(run, name):
    report = run[1][name]
    part = parts_of(report)["averages.mean"]
    assert lost(report) == {"averages.mean"}
    assert (part["status"], report["score"]) == ("failed", 7)
    assert any(cause in part["message"] for cause in (FATAL | UNPLACED)[name][1].split("|"))
    assert len(part["message"]) < 3000
    assert "grader/" not in part["message"]
    if name in FATAL:
        assert part["failure"]["line"] == LINE_OF_MEAN


@pytest.mark.parametrize("name", SKIPPED)
def test_a_failing_statement_is_skipped_and_named(run, name):
    report = run[1][name]
    assert lost(report) == set()
    (note,) = report["notes"]
    assert SKIPPED[name][1] in note
    assert f"averages.py, line {LINE_OF_MEAN + 3}" in note


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_in_the_text_spares_its_neighbours(run, name):
    report, (_, touched, reason) = run[1][name], SLIPS[name]
    assert lost(report) == touched
    assert report["notes"]
    assert all(reason in parts_of(report)[id]["message"] for id in touched)


@pytest.mark.parametrize("name", [*HARMLESS, "right", "spoils numpy"])
def test_what_is_harmless_costs_nothing(run, name):
    assert (lost(run[1][name]), run[1][name]["score"]) == (set(), 10)


def test_a_missing_module_is_unanswered_and_named(run):
    parts = parts_of(run[1]["one file"])
    assert parts["coins.all_heads"]["status"] == "passed"
    assert parts["averages.mean"]["status"] == "unanswered"
    assert "averages.py" in parts["averages.mean"]["message"]


def test_nothing_outlives_the_run(run):
    temporary = run[0] / "tmp"
    assert list(temporary.iterdir()) == []
    places = [process.info["cwd"] or "" for process in psutil.process_iter(["cwd"])]
    assert [place for place in places if place.startswith(str(temporary))] == []
