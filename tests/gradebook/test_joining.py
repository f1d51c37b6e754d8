from argparse import Namespace

import pytest
from msgspec.structs import replace

from grader.commands.gradebook import run
from grader.errors import GraderError
from grader.intake.handin import HandIn
from tests.gradebook.classroom import OUTLINE, broken, grade, report, rows, saved


def joined(tmp_path, names="abc", **options):
    defaults = {"drop_lowest": None, "include_incomplete": False, "course": None}
    out = tmp_path / "term.csv"
    assert run(Namespace(runs=[tmp_path / n for n in names], out=out, **defaults | options)) == 0
    return [(row["student"], row["total"]) for row in rows(out)]


@pytest.fixture
def term(tmp_path):
    """Two namesakes, whose submission ids and folders are swapped from one run to the next."""
    for name, scores in {"a": [6, 3], "b": [0, 6], "c": [3]}.items():
        ids = "21" if name == "b" else "12"
        handins = [
            HandIn(f"s{id}", "Ada Example", "gradescope", id, email=f"ada{n}@example.edu")
            for n, id in enumerate(ids[: len(scores)])
        ]
        reports = [report(h.student, score) for h, score in zip(handins, scores)]
        grade(tmp_path / name, reports, handins, outline=replace(OUTLINE, name=name))
    return tmp_path


def test_equal_weights_and_dropping_the_lowest(term, capsys):
    assert joined(term) == [("s1", "30"), ("s2", "30")]
    assert [[row[name] for name in "abc"] for row in rows(term / "term.csv")] == [
        ["60", "0", "30"],
        ["30", "60", "0"],
    ]
    assert "No hand-in for c, which counts as 0: s2." in capsys.readouterr().out
    saved(term / "course.toml", "drop_lowest = 1")
    assert joined(term, course=term) == [("s1", "45"), ("s2", "45")]
    assert [row["dropped"] for row in rows(term / "term.csv")] == ["b", "c"]
    assert joined(term, course=term, drop_lowest=0) == [("s1", "30"), ("s2", "30")]


def test_an_unfinished_mark_gives_no_total(tmp_path):
    grade(tmp_path / "a", [report("ada"), report("bo"), report("cy")])
    grade(tmp_path / "b", [report("ada", 3, why="x"), broken("bo"), report("cy", 0)])
    assert joined(tmp_path, "ab") == [("ada", ""), ("bo", ""), ("cy", "30")]
    assert joined(tmp_path, "ab", include_incomplete=True) == [
        ("ada", "45"),
        ("bo", ""),
        ("cy", "30"),
    ]


def test_a_student_whose_hand_in_may_have_gone_astray_gets_no_zero(tmp_path):
    roster = saved(tmp_path / "class.csv", "name,id\nAda Example,1\n")
    grade(tmp_path / "a", [report("homework-final")], roster=roster)
    assert joined(tmp_path, "a") == [("ada-example-1", ""), ("homework-final", "60")]


def test_namesakes_without_ids_are_refused(tmp_path):
    for name, ids in {"a": "12", "b": "34"}.items():
        handins = [HandIn(f"ada{id}", "Ada Example", "moodle", id) for id in ids]
        grade(tmp_path / name, [report(h.student) for h in handins], handins)
    with pytest.raises(GraderError, match="Cannot tell who is who"):
        joined(tmp_path, "ab")


@pytest.mark.parametrize(
    ("names", "drop", "cause"),
    [("aa", 0, "given twice"), ("ab", 2, "Cannot drop"), ("az", 0, "no students.csv")],
)
def test_bad_requests_are_refused(term, names, drop, cause):
    with pytest.raises(GraderError, match=cause):
        joined(term, names, drop_lowest=drop)
