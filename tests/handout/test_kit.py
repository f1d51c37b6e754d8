"""A kit, used as a student would: in an environment of its own, without propgrade installed."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
import yaml

from grader import wire
from grader.course.bank import read_bank
from grader.course.folders import Course
from grader.course.seal import without
from tests.downloads import write_folder
from tests.handout.searching import leaks, readable_keys
from tests.running import EXAMPLE, ROOT, grader, parts_of, reference, rows_of

BARE_PYTHON = Path(sys.base_prefix, "bin", "python3")
WRONG_MEAN = reference("basics")["averages.py"].replace("n xs.mean()", "n sum(xs) / (len(xs) - 1)")


def make_kit(folder, assignment, course=EXAMPLE):
    done = grader("kit", "--assignment", assignment, "--course", course, "--out", folder)
    assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """The `.venv` that a first `python run.py` sets up."""
    kit = make_kit(tmp_path_factory.mktemp("first") / "my kit", "basics")
    done = run(kit, "python run.py")
    assert (done.returncode, "0 / 10" in done.stdout) == (1, True), done.stderr
    return kit / ".venv"


@pytest.fixture
def new_kit(tmp_path, environment):
    def new_kit(assignment, answers, course=EXAMPLE):
        kit = make_kit(tmp_path / "kit", assignment, course)
        (kit / ".venv").symlink_to(environment)
        write_folder(kit / "student_template" / assignment, answers)
        return kit

    return new_kit


def run(kit, line, **variables):
    words = [str(BARE_PYTHON) if word == "python" else word for word in shlex.split(line)]
    environment = {k: v for k, v in os.environ.items() if not k.startswith("PYTEST")} | variables
    return subprocess.run(words, cwd=kit, env=environment, capture_output=True, text=True)


def test_the_grader_command_is_installed_too(environment):
    done = run(environment.parent, ".venv/bin/grader check")
    assert (done.returncode, "0 / 10" in done.stdout) == (1, True), done.stderr


def test_what_only_the_instructor_can_mark_is_pending(new_kit):
    kit = new_kit("kinds", reference("kinds"))
    done = run(kit, "python run.py --format json")
    statuses = {id: part["status"] for id, part in parts_of(json.loads(done.stdout)).items()}
    waiting = {id for id, status in statuses.items() if status != "passed"}
    assert (done.returncode, waiting) == (0, {"costs.sign", "written.pick", "written.why"})
    assert {statuses[id] for id in waiting} == {"pending"}
    assert "7.3125" not in (kit / "checks/kinds/test_costs.py").read_text()
    tested = run(kit, ".venv/bin/python -m pytest -q")
    assert (tested.returncode, "9 passed, 2 skipped" in tested.stdout) == (0, True), tested.stdout


def test_hints_work_and_pytest_gives_the_same_verdict(new_kit):
    kit = new_kit("basics", reference("basics") | {"averages.py": WRONG_MEAN})
    for line in ("python run.py averages", ".venv/bin/python -m pytest -q"):
        done = run(kit, line)
        assert (done.returncode, "Hint: A mean divides" in done.stdout) == (1, True), done.stdout
    assert "1 failed, 4 passed" in done.stdout


def test_a_debugger_stops_in_the_students_code(new_kit):
    kit = new_kit("basics", {"coins.py": "def all_heads(p, n):\n    breakpoint()\n    return p**n"})
    arguments = [kit / ".venv/bin/python", "-m", "pytest", "-q", "-k", "tiny"]
    done = subprocess.run(arguments, cwd=kit, input="a\nc\n", capture_output=True, text=True)
    assert "all_heads()" in done.stdout
    assert "1 passed" in done.stdout


def test_a_table_of_the_kits_values_earns_nothing(new_kit, tmp_path):
    kit = new_kit("basics", {})
    (recording,) = read_bank(kit / "bank/basics.bank").problems[1].parts["all_heads"].recordings
    table = {tuple(wire.decode(c.calls[0])): wire.decode(c.results[0]) for c in recording.cases}
    code = f"def all_heads(p, n): return {table}.get((p, n), 0.5)"
    write_folder(kit / "student_template/basics", {"coins.py": code})
    assert run(kit, "python run.py coins").returncode == 0
    assert (
        grader("check", kit, "-a", "basics", "--course", EXAMPLE, "--only", "coins").returncode == 1
    )


def test_the_packed_zip_and_the_whole_repository_are_graded_alike(new_kit, tmp_path):
    kit = new_kit("basics", reference("basics") | {"averages.py": WRONG_MEAN})
    assert run(kit, "python run.py pack").returncode == 0
    (tmp_path / "class").mkdir()
    shutil.copy(kit / "basics.zip", tmp_path / "class/ada.zip")
    # The zip stays behind, and the work goes on.
    (kit / "student_template/basics/averages.py").write_text(reference("basics")["averages.py"])
    assert run(kit / "checks", "python ../run.py pack").returncode == 0
    shutil.copy(kit / "basics.zip", tmp_path / "class/cy.zip")
    shutil.copy(tmp_path / "class/ada.zip", kit / "basics.zip")
    assert grader("check", cwd=kit / "checks").returncode == 0
    shutil.copytree(kit, tmp_path / "class/bo", symlinks=True)
    grader(
        "grade", tmp_path / "class", "-a", "basics", "--course", EXAMPLE, "--out", tmp_path / "out"
    )
    assert [row["score"] for row in rows_of(tmp_path / "out/grades.csv")] == ["7", "10", "10"]


def test_the_workflows_run_in_a_clean_clone(new_kit, tmp_path, environment):
    kit = new_kit("basics", reference("basics") | {"averages.py": WRONG_MEAN})
    (kit / ".venv").unlink()
    who = "-c user.name=Example -c user.email=student@example.edu"
    for line in ("init -q", "add .", f"{who} commit -qm Answer", "clone -q . ../clone"):
        assert run(kit, f"git {line}").returncode == 0
    clone = tmp_path / "clone"
    (clone / ".venv").symlink_to(environment)

    steps = yaml.safe_load((clone / ".github/workflows/check.yml").read_text())["jobs"]["check"][
        "steps"
    ]
    (line,) = [step["run"] for step in steps if "run" in step]
    done = run(clone, line, GITHUB_STEP_SUMMARY=str(tmp_path / "summary.md"))
    assert done.returncode == 1
    assert "::error file=student_template/basics/averages.py,line=9," in done.stdout
    assert "| **averages** | | **6 / 9** |" in (tmp_path / "summary.md").read_text()
    assert "A mean divides" in (clone / steps[-1]["with"]["path"]).read_text()

    job = yaml.safe_load((clone / ".gitlab-ci.yml").read_text())["check"]
    assert [run(clone, line).returncode for line in job["script"]] == [1]
    results = ElementTree.parse(clone / job["artifacts"]["reports"]["junit"])
    assert [case.get("name") for case in results.findall(".//testcase[failure]")] == ["mean"]


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_the_github_workflow_is_valid(tmp_path):
    linted = run(make_kit(tmp_path, "basics"), "actionlint .github/workflows/check.yml")
    assert linted.returncode == 0, linted.stdout


@pytest.mark.parametrize("assignment", Course(ROOT).assignments())
def test_each_sheets_kit_holds_no_answer_and_goes_from_blank_to_passing(new_kit, assignment):
    kit = new_kit(assignment, {}, ROOT)
    assert (
        leaks(kit, Course(ROOT), assignment) == readable_keys(kit, Course(ROOT), assignment) == []
    )
    blank = json.loads(run(kit, "python run.py --format json").stdout)
    assert {part["status"] for part in blank["parts"]} == {"unanswered"}

    write_folder(kit / "student_template" / assignment, reference(assignment, ROOT))
    done = run(kit, "python run.py --format json")
    parts = json.loads(done.stdout)["parts"]
    unsettled = [
        p for p in parts if p["status"] != "passed" and p["kind"] not in ("choice", "text")
    ]
    assert (done.returncode, unsettled) == (0, [])
    assert len(leaks(kit, Course(ROOT), assignment)) > 20  # The search can find.


def test_a_kit_can_be_renewed_but_never_over_anyones_work(tmp_path):
    make_kit(tmp_path, "kinds")
    make_kit(tmp_path, "basics")
    assert not (tmp_path / "bank/kinds.bank").exists()
    work = tmp_path / "student_template/basics/coins.py"
    work.write_text("mine")
    done = grader("kit", "-a", "basics", "--course", EXAMPLE, "--out", tmp_path)
    assert (done.returncode, "coins.py" in done.stderr, work.read_text()) == (2, True, "mine")


def test_a_class_is_never_graded_on_a_kits_cases(tmp_path):
    write_folder(tmp_path / "class/ada", reference("basics"))
    done = grader("grade", "../class", "--out", "../out", cwd=make_kit(tmp_path / "kit", "basics"))
    assert (done.returncode, "is a kit" in done.stderr) == (2, True)


def test_a_hidden_check_takes_along_what_only_it_used():
    kept = "import numpy as np\n\nSHARED = np.ones(2)\n\n\ndef test_open(): SHARED\n"
    hidden = (
        "# The trap.\nTRAP = 7\ndef sly(): TRAP\n\n# Secret.\n@part(sly)\ndef test_shut(): SHARED\n"
    )
    assert without(kept + hidden, ["test_shut"]) == kept
