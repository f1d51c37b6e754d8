from datetime import datetime
from pathlib import Path

import pytest

from grader.errors import GraderError
from grader.gradebook.policy import read_policy
from grader.intake.handin import HandIn
from tests.gradebook.classroom import CANVAS, grade, report, rows, saved

COURSE = """\
timezone = "America/New_York"
[late]
per_day = "10%"
cap = "3 points"
[assignments.hw1]
deadline = 2026-10-31 23:59
"""


def graded(tmp_path, text, at, mean=6):
    saved(tmp_path / "course.toml", text)
    handin = HandIn("ada", email="ada@example.edu", submitted_at=datetime.fromisoformat(at))
    return grade(tmp_path, [report("ada", mean)], [handin], course=tmp_path)[0]["ada"]


@pytest.mark.parametrize(
    ("at", "penalty"),
    [
        ("2026-10-31 23:59:59-04:00", 0),
        ("2026-11-01 04:00:00+00:00", 1),
        ("2026-11-01 23:59:00-05:00", 1),  # The clocks went back, and this day had 25 hours.
        ("2026-11-02 00:00:00-05:00", 2),
        ("2026-12-01 00:00:00-05:00", 3),
    ],
)
def test_each_day_begun_costs_until_the_cap(tmp_path, at, penalty):
    result = graded(tmp_path, COURSE, at)
    assert (result.raw_score, result.penalty, result.score) == (6, penalty, 6 - penalty)
    assert bool(result.penalty_reason) == bool(penalty)


def test_grace_and_the_floor_of_zero(tmp_path):
    text = f'{COURSE}late.grace = "15 minutes"\n'
    assert graded(tmp_path, text, "2026-11-01 00:14:30-04:00").penalty == 0
    assert graded(tmp_path, text, "2026-11-01 00:15:00-04:00").penalty == 1
    assert graded(tmp_path, text, "2026-12-01 00:00:00-05:00", mean=2).score == 0


@pytest.mark.parametrize("extension", ['"2 days"', "2026-11-02", '"Nov 2, 2026 9am"'])
def test_an_extension_lifts_an_earlier_runs_penalty(tmp_path, extension):
    at = "2026-11-02 08:00:00-05:00"
    assert graded(tmp_path, COURSE, at).score == 4
    result = graded(tmp_path, f'{COURSE}extensions."ADA@example.edu" = {extension}', at)
    assert (result.score, result.penalty_reason) == (6, "")


@pytest.mark.parametrize(
    "written",
    [
        "2026-10-31",
        "2026-11-01T03:59:00Z",
        '"31/10/2026 23:59"',
        '"10/31/2026 11:59 PM"',
        '"31.10.2026"',
        '"sábado, 31 out. 2026, 23:59"',
        '"Saturday, 31 October 2026"',
        '"2026/11/01 05:59 UTC+2"',
    ],
)
def test_a_deadline_in_any_clear_spelling(tmp_path, written):
    text = f'Time-Zone = "america/new york"\n[Assignments.HW1]\nDEADLINE = {written}'
    rules = read_policy(saved(tmp_path / "course.toml", text, "utf-8-sig")).rules("hw1")
    assert (
        rules.deadline.timestamp() == datetime.fromisoformat("2026-11-01 03:59+00:00").timestamp()
    )


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("2026-10-31 23:59", '"01/10/2026"', "more than one day"),
        ("2026-10-31 23:59", '"October 31"', "more than one day"),
        ("2026-10-31 23:59", '"2026-10-31 23:59 CST"', "time zone by letters"),
        ("2026-10-31 23:59", '"2026-10-31 23.59"', "assignments.hw1.deadline"),
        ('timezone = "America/New_York"', "", "needs a time zone"),
        ("America/New_York", "EST", "not a time zone"),
        ('"10%"', "0.1", "late.per_day.*unclear"),
        ('"10%"', "10%", "not valid TOML.*line 3"),
        ("cap", "cup", "late.cup.*unknown key"),
        ("[late]", "format = 2\n[late]", "cannot read"),
        ("23:59", "23:59\nextensions.ada = 2026-10-01", "before the deadline"),
        ("23:59", '23:59\nextensions.ada.example = "1 day"', "needs quotes"),
    ],
)
def test_an_unclear_course_file_is_refused(tmp_path, old, new, cause):
    with pytest.raises(GraderError, match=cause):
        read_policy(saved(tmp_path / "course.toml", COURSE.replace(old, new)))


def test_canvas_late_flag_holds_a_student_back_until_the_time_is_given(tmp_path):
    policy = saved(tmp_path / "rules.toml", COURSE)
    handins = [HandIn("ada", "", "canvas", "4021", late=True), HandIn("zoe", "", "canvas", "4022")]
    options = {"policy": policy, "roster": saved(tmp_path / "class.csv", CANVAS)}
    _, outcome = grade(tmp_path, [report("ada"), report("zoe")], handins, **options)
    assert outcome.left_out["ada"] == "late penalty unknown"
    assert any("[assignments.hw1.submitted]" in note for note in outcome.notes)

    saved(policy, f"{COURSE}submitted.00123 = 2026-11-01 09:00")
    grade(tmp_path, [report("ada"), report("zoe")], handins, **options)
    assert [r["HW 1 (5501)"] for r in rows(tmp_path / "canvas-import.csv")[1:]] == [
        "10.00",
        "12.00",
    ]

    saved(policy, f'{COURSE}extensions.adda = "1 day"')
    with pytest.raises(GraderError, match="'adda' is in neither"):
        grade(tmp_path, [], handins, **options)


def test_a_deadline_that_cannot_apply_is_reported(tmp_path):
    saved(tmp_path / "course.toml", COURSE)
    assert "No time of submission" in grade(tmp_path, [report("ada")], course=tmp_path)[1].notes[0]
    saved(tmp_path / "course.toml", COURSE.replace("hw1", "hw2"))
    assert "no [assignments.hw1]" in grade(tmp_path, [report("ada")], course=tmp_path)[1].notes[0]


def test_the_manuals_course_file_is_read_as_described(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "gradebooks.md").read_text(encoding="utf-8")
    text = manual.split("```toml")[1].split("```")[0]
    rules = read_policy(saved(tmp_path / "course.toml", text)).rules("probability")
    assert (rules.late.per_day.of(20), rules.late.cap.of(20)) == (1, 10)
    assert [f"{at:%d %H:%M %Z}" for at in rules.extensions.values()] == [
        "04 23:59 BST",
        "03 23:59 BST",
    ]
