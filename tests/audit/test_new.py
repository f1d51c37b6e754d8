"""`grader new`, and the course that it starts."""

import re
import subprocess
import sys
from typing import get_args

import pytest

from grader.course.folders import Course
from grader.course.store import load_bank
from grader.gradebook.policy import find_policy, read_policy
from grader.results import Kind
from tests.running import grader


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("new") / "my course"
    done = grader("new", root)
    assert done.returncode == 0, done.stderr
    return root


def test_it_passes_the_audit_with_one_part_of_each_kind(course):
    done = grader("audit", "--seeds", 1, cwd=course)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "survives" not in done.stdout
    questions = load_bank(Course(course), "homework1").outline().questions().values()
    assert sorted(question.kind for question in questions) == sorted(get_args(Kind))


def test_plain_pytest_runs_its_checks(course):
    command = [sys.executable, "-m", "pytest", "checks"]
    done = subprocess.run(command, cwd=course, capture_output=True, text=True)
    assert "9 passed" in done.stdout, done.stdout


def test_its_course_file_sets_nothing_until_it_is_uncommented(course, tmp_path):
    assert find_policy(course).rules("homework1") is None
    _, settings = (course / "course.toml").read_text().split("\n", 1)
    (tmp_path / "course.toml").write_text(re.sub(r"(?m)^# ", "", settings))
    rules = read_policy(tmp_path / "course.toml").rules("homework1")
    assert (rules.deadline.year, rules.late.per_day.size) == (2030, 10)


@pytest.mark.parametrize("target", [".", "notes.txt"])
def test_it_overwrites_nothing(tmp_path, target):
    (tmp_path / "notes.txt").write_text("mine")
    done = grader("new", tmp_path / target)
    assert done.returncode == 2
    assert "is not an empty folder" in done.stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == ["mine"]
