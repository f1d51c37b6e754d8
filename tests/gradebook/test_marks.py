import pytest

from grader.errors import GraderError
from tests.gradebook.classroom import broken, grade, report, rows, save_rows, saved

HEAD = "part,student,group,score,comment\n"


@pytest.mark.parametrize(
    ("separator", "encoding"), [(",", "utf-8"), (";", "cp1252"), ("\t", "utf-16")]
)
def test_a_text_answer_waits_and_is_then_marked(tmp_path, separator, encoding):
    path, answers = tmp_path / "marks.csv", [report("ada", why="Linearity,\nof course.")]
    grade(tmp_path, answers)
    assert rows(tmp_path / "grades.csv")[0]["dice.why"] == ""
    (row,) = rows(path)
    assert row["answer"] == "Linearity,\nof course."
    row |= {"score": "2,5", "comment": "Très bien", "checked by": "=A1"}
    save_rows(path, [row], separator, encoding)

    final, outcome = grade(tmp_path, [*answers, report("bo", why="=1+1")])
    part = final["ada"].parts[1]
    assert (final["ada"].score, part.status, part.by_person) == (8.5, "failed", True)
    assert part.message == "Marked by a person: 2.5 of 4.\nTrès bien"
    kept, added = rows(path, separator)
    assert kept == row
    assert (added["student"], added["answer"]) == ("bo", "'=1+1")
    assert outcome.notes == []


def test_a_students_own_row_beats_the_groups(tmp_path):
    saved(
        tmp_path / "marks.csv", f"{HEAD}dice.mean,,G1,3,Close\ndice.mean,bo,,6,\ndice.mean,cy,,,Hi"
    )
    wrong = [report(student, 0, behaviour="g1") for student in ("ada", "bo", "cy")]
    final, _ = grade(tmp_path, [*wrong, report("di", 0, behaviour="g2")])
    assert [(r.score, r.parts[0].status, r.parts[0].comment) for r in final.values()] == [
        (3, "failed", "Close"),
        (6, "passed", ""),
        (3, "failed", "Close\nHi"),
        (0, "failed", ""),
    ]


def test_a_mark_on_a_changed_answer_waits_for_a_new_one(tmp_path):
    path = tmp_path / "marks.csv"
    grade(tmp_path, [report("ada", why="one")])
    save_rows(path, [rows(path)[0] | {"score": "0"}])
    assert grade(tmp_path, [report("ada", why="one")])[0]["ada"].complete

    final, outcome = grade(tmp_path, [report("ada", why="two")])
    assert final["ada"].parts[1].status == "pending"
    assert "line 2 does not count: the answer of ada to dice.why has changed" in outcome.flagged[0]
    old, new = rows(path)
    assert (old["score"], old["flag"][:8], new["answer"]) == ("0", "OUTDATED", "two")

    save_rows(path, [old, new | {"score": "4"}])
    final, outcome = grade(tmp_path, [report("ada", why="two")])
    assert (final["ada"].score, outcome.flagged) == (10, [])


@pytest.mark.parametrize("run_between", [False, True])
def test_a_row_typed_by_hand_notices_a_change_too(tmp_path, run_between):
    grade(tmp_path, [report("ada", 0)])
    saved(tmp_path / "marks.csv", f"{HEAD}dice.mean,ada,,2,\n")
    if run_between:
        assert grade(tmp_path, [report("ada", 0)])[0]["ada"].score == 2
    final, outcome = grade(tmp_path, [report("ada", 6, code="b")])
    assert final["ada"].parts[0].status == "pending"
    assert len(outcome.flagged) == 1
    assert "would give 6 of 6" in rows(tmp_path / "marks.csv")[1]["answer"]


def test_new_rows_join_their_question_and_a_second_run_changes_nothing(tmp_path):
    path, answers = tmp_path / "marks.csv", [report("ada", why="a"), report("bo", why="b")]
    saved(path, f"{HEAD}dice.why,bo,,,\ndice.mean,,g1,,\n")
    grade(tmp_path, answers)
    assert [row["student"] for row in rows(path)] == ["bo", "ada", ""]
    before = path.read_bytes()
    grade(tmp_path, answers)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (f"{HEAD}dice.why,ada,,3,\n", "Run again"),
        (f"{HEAD}dice.why,ada,,30,\n", "No rows were added"),
    ],
)
def test_a_file_saved_during_the_run_loses_nothing(tmp_path, text, note):
    path, answers = tmp_path / "marks.csv", [report("ada", why="a"), report("bo", why="b")]
    _, outcome = grade(tmp_path, answers, meanwhile=lambda: saved(path, text))
    assert rows(path)[0]["score"] == text.split(",")[-2]
    assert note in outcome.notes[0]


def test_ids_survive_a_spreadsheet(tmp_path):
    path, answers = tmp_path / "marks.csv", [report("00123", why="a")]
    grade(tmp_path, answers)
    (row,) = rows(path)
    assert row["student"] == "'00123"
    for student in ("'00123", "123", "123.0"):
        save_rows(path, [row | {"student": student, "score": "1"}])
        assert grade(tmp_path, answers)[0]["00123"].score == 7


def test_rows_that_reach_nobody_are_flagged(tmp_path):
    text = "dice.mean,eve,,1,\ndice.mode,ada,,1,\ndice.mean,,g9,1,\ndice.mean,,,1,\n"
    saved(tmp_path / "marks.csv", HEAD + text)
    final, outcome = grade(tmp_path, [report("ada")])
    assert final["ada"].score == 6
    assert [flag.partition("count: ")[2] for flag in outcome.flagged] == [
        "there is no student 'eve'.",
        "there is no part 'dice.mode'.",
        "it names neither a student nor a group.",
        "no answer to dice.mean is in the group 'g9'.",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{HEAD}dice.why,ada,,5,", "line 2: the score 5 is outside 0 to 4"),
        (f"{HEAD}dice.why,ada,,-1,", "outside 0 to 4"),
        (f'{HEAD}dice.mean,ada,,1,"a\nb"\ndice.why,ada,,nan,', r"row 3 \(line 4\).*not a number"),
        (f"{HEAD}dice.why,ada,,1,5", "write it with a point"),
        (f"{HEAD}dice.why,ada,,1,\ndice.why,ADA,,2,", "line 3: line 2 gives this answer another"),
        ("part,student,score,format\ndice.why,ada,1,2", "this version reads 1"),
        ("part,student\ndice.why,ada", "no column called score"),
    ],
)
def test_a_bad_marks_file_is_refused_before_any_work(tmp_path, text, cause):
    path = saved(tmp_path / "marks.csv", text)
    with pytest.raises(GraderError, match=cause):
        grade(tmp_path, [report("ada")])
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == text


def test_a_person_can_mark_what_the_grader_could_not_or_never_saw(tmp_path):
    roster = saved(tmp_path / "class.csv", "name\nada\nBo Sample\n")
    text = "dice.mean,ada,,5,\ndice.why,ada,,4,\ndice.why,Bo Sample,,3,On paper\n"
    saved(tmp_path / "marks.csv", HEAD + text)
    for _ in range(2):
        final, _ = grade(tmp_path, [broken("ada")], roster=roster)
        assert final["ada"].error == ""
        assert [row["score"] for row in rows(tmp_path / "grades.csv")] == ["9", "3"]
