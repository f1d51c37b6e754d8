"""`grader check`: its exit status, its formats, and machines without fork."""

import os
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from tests.downloads import write_folder
from tests.running import EXAMPLE, NO_FORK, check, command, grader, parts_of, reference

RIGHT = reference("basics")
WRONG = RIGHT | {"coins.py": "def all_heads(p, n):\n    return p * n  # é"}
OPTIONS = ["--assignment", "basics", "--course", EXAMPLE]


def test_the_report_keeps_the_contract(tmp_path):
    status, report = check(tmp_path / "ada", RIGHT, "basics")
    assert status == 0
    assert report | {"parts": []} == {
        "format": 1,
        "student": "ada",
        "assignment": "basics",
        "score": 10,
        "max_score": 10,
        "parts": [],
    }
    assert all(
        {"id", "score", "max_score", "status", "message"} <= p.keys() for p in report["parts"]
    )


def test_points_add_up_exactly_and_pending_words_do_not_fail(tmp_path):
    status, report = check(tmp_path, reference("kinds"), "kinds", "--only", "written")
    assert (status, report["score"], report["max_score"]) == (0, 0.6, 3)


def test_a_failure_exits_1_and_shows_in_junit(tmp_path):
    done = grader("check", write_folder(tmp_path, WRONG), *OPTIONS, "--format", "junit")
    failed = ElementTree.fromstring(done.stdout).findall(".//testcase[failure]")
    assert (done.returncode, [case.get("name") for case in failed]) == (1, ["all_heads"])


def test_an_ascii_console_gets_the_same_verdict(tmp_path):
    files = RIGHT | {"coins.py": "def all_heads(p, n):\n    raise ValueError('é ∑')"}
    environment = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = grader("check", write_folder(tmp_path, files), *OPTIONS, env=environment)
    assert (done.returncode, "9 / 10" in done.stdout) == (1, True)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["nowhere/at/all", *OPTIONS], "There is no nowhere/at/all"),
        (["coinz", *OPTIONS], "averages, coins"),
        (["coins.tails", *OPTIONS], "coins.all_heads"),
        (["--course", EXAMPLE], "basics, kinds"),
        (["--course", EXAMPLE / "checks", "-a", "basics"], "is not a course"),
    ],
)
def test_a_bad_request_exits_2_and_names_the_cause(tmp_path, arguments, words):
    done = grader("check", *arguments, cwd=tmp_path)
    assert (done.returncode, words in done.stderr) == (2, True), done.stderr


def test_one_part_can_be_named(tmp_path):
    done = grader("check", "averages.mean", *OPTIONS, cwd=write_folder(tmp_path, WRONG))
    assert (done.returncode, "3 / 3" in done.stdout) == (0, True)


def test_in_a_course_the_template_is_checked_and_not_the_reference(tmp_path):
    course = shutil.copytree(EXAMPLE, tmp_path / "course")
    assert grader("template", "--check", cwd=course).returncode == 1
    assert grader("template", cwd=course).returncode == 0
    assert grader("template", "--check", cwd=course).returncode == 0
    done = grader("check", "-a", "basics", cwd=course)
    assert (done.returncode, "0 / 10" in done.stdout) == (1, True)


def test_a_fault_of_the_course_is_no_zero(tmp_path):
    course = shutil.copytree(EXAMPLE, tmp_path / "course")
    (course / "reference/basics/coins.py").write_text('def all_heads(p, n):\n    "Q."\n    1 / 0')
    status, report = check(tmp_path / "ada", RIGHT, "basics", course=course)
    part = parts_of(report)["coins.all_heads"]
    assert (status, part["status"], report["score"]) == (2, "error", 9)
    assert "reference/basics/coins.py:3" in part["message"]


def test_without_fork_accidents_still_cost_one_part(tmp_path):
    averages = RIGHT["averages.py"].replace("return xs.mean()", "while True: pass")
    coins = "import ctypes\nctypes.string_at(0)\nprint('hello')\n" + RIGHT["coins.py"]
    files = {"averages.py": averages, "coins.py": coins}
    status, report = check(tmp_path, files, "basics", prelude=NO_FORK)
    assert (status, report["score"]) == (1, 7)
    assert "time limit" in parts_of(report)["averages.mean"]["message"]
    assert "coins.py, line 2" in report["notes"][0]


def test_watching_checks_again_on_save(tmp_path):
    write_folder(tmp_path, WRONG)
    arguments = command("check", tmp_path, *OPTIONS, "--watch")
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as watcher:
        try:
            scores = (line.partition(":")[0] for line in watcher.stdout if " / 10" in line)
            assert next(scores) == "9 / 10"
            (tmp_path / "draft").write_text(RIGHT["coins.py"])
            (tmp_path / "draft").replace(tmp_path / "coins.py")
            assert "10 / 10" in scores
        finally:
            watcher.terminate()


@pytest.mark.parametrize("option", ["--html", "--junit"])
def test_a_report_is_never_written_over_the_work(tmp_path, option):
    (tmp_path / "coins.py").write_text("work")
    done = grader("check", "-a", "basics", "--course", EXAMPLE, option, "coins.py", cwd=tmp_path)
    assert (done.returncode, (tmp_path / "coins.py").read_text()) == (2, "work")


def test_the_student_is_the_folders_whole_name(tmp_path):
    assert check(tmp_path / "ada.b\udce9", {}, "basics")[1]["student"] == "ada.b\ufffd"
