"""What holds for every sheet. The audit's mutants take minutes, and are left to `grader audit`."""

import pytest

from grader.course.folders import Course
from tests.running import ROOT, grade, grader, reference

ASSIGNMENTS = Course(ROOT).assignments()


def test_the_template_is_fresh():
    done = grader("template", "--check", "--course", ROOT)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_the_reference_earns_all_and_the_template_nothing(tmp_path, assignment):
    blank = {f.name: f.read_bytes() for f in (ROOT / "student_template" / assignment).glob("*.py")}
    students = {"right": reference(assignment, ROOT), "blank": blank}
    reports = grade(tmp_path, students, assignment, "--jobs", 1, course=ROOT)
    assert {part["status"] for part in reports["blank"]["parts"]} == {"unanswered"}
    right = reports["right"]
    assert [
        p["id"] for p in right["parts"] if p["status"] != "passed" and p["kind"] != "text"
    ] == []
    assert right["score"] >= 0.95 * right["max_score"]


@pytest.mark.parametrize("assignment", ASSIGNMENTS)
def test_other_right_answers_pass_and_each_mistake_gets_its_hint(assignment):
    done = grader("audit", "-a", assignment, "--course", ROOT, "--no-mutants", "--seeds", 1)
    assert done.returncode == 0, done.stdout + done.stderr


def test_worked_solutions_are_typeset(tmp_path):
    done = grader("solutions", "-a", "probability", "--course", ROOT, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    page = (tmp_path / "probability-solutions.html").read_text("utf-8")
    assert all(piece in page for piece in ("<munderover>", "def m_step", "The answer is"))
