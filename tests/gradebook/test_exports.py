import subprocess
import sys
from zipfile import ZipFile

import pytest

from grader.errors import GraderError
from grader.intake.handin import HandIn
from tests.gradebook.classroom import (
    CANVAS,
    MOODLE,
    MOODLE_GERMAN,
    broken,
    grade,
    report,
    rows,
    saved,
)

FOLDER = "Ada Example_3107_assignsubmission_file"
ON_CANVAS = [HandIn("ada", "exampleada", "canvas", "4021"), HandIn("zoe", "z", "canvas", "4022")]


def test_grades_have_no_zero_that_was_not_earned(tmp_path):
    roster = saved(tmp_path / "class.csv", "name\nEve Absent\n")
    reports = [report("zoë", 0), broken("cy"), report("Example, Bo", why="x"), report("=cmd()")]
    grade(tmp_path, reports, roster=roster)
    assert (tmp_path / "grades.csv").read_bytes().decode().splitlines() == [
        "student,score,max_score,dice.mean,dice.why",
        "'=cmd(),6,10,6,0",
        '"Example, Bo",6,10,6,',
        "cy,,10,,",
        "eve-absent,,10,,",
        "zoë,0,10,0,0",
    ]
    assert rows(tmp_path / "students.csv")[0]["name"] == "'=cmd()"


def test_the_canvas_import_is_scaled_and_holds_only_final_marks(tmp_path):
    roster, path = saved(tmp_path / "class.csv", CANVAS), tmp_path / "canvas-import.csv"
    reports = [report("ada"), report("zoe", why="x")]
    _, outcome = grade(tmp_path, reports, ON_CANVAS, roster=roster)
    assert path.read_text().splitlines() == [
        "Student,ID,Section,HW 1 (5501)",
        "Points Possible,,,20.00",
        '"Example, Ada",4021,,12.00',
    ]
    assert outcome.left_out == {"sample-zoë-4023": "no hand-in", "zoe": "waits for a person"}
    assert "Scores are scaled from 10 points to Canvas's 20." in outcome.notes

    grade(tmp_path, reports, ON_CANVAS, roster=roster, include_incomplete=True)
    assert [row["ID"] for row in rows(path)] == ["", "4021", "4022"]
    grade(tmp_path, [broken("ada"), broken("zoe")], ON_CANVAS, include_incomplete=True)
    assert not path.exists()


def test_another_assignments_canvas_column_is_filled_only_on_request(tmp_path):
    roster = saved(tmp_path / "class.csv", CANVAS.replace("HW 1", "HW 10"))

    def title(wanted):
        grade(tmp_path, [report("ada")], ON_CANVAS, roster=roster, canvas_column=wanted)
        return list(rows(tmp_path / "canvas-import.csv")[0])[-1]

    assert [title(""), title("hw 10"), title("5500")] == [
        "Sampling",
        "HW 10 (5501)",
        "Warm-up (5500)",
    ]
    with pytest.raises(GraderError, match="should be one of"):
        title("HW 2")
    saved(roster, CANVAS.replace("20.00", "#REF!"))
    with pytest.raises(GraderError, match="Points Possible"):
        title("HW 1")


@pytest.mark.parametrize(
    ("text", "separator", "column", "cell"),
    [(MOODLE, ",", "Grade", "50.00"), (MOODLE_GERMAN, ";", "Bewertung", "50,00")],
)
def test_the_moodle_worksheet_changes_in_its_grades_alone(tmp_path, text, separator, column, cell):
    roster = saved(tmp_path / "class.csv", text)
    rules = 'timezone = "UTC"\nlate.per_day = "10%"\nassignments.hw1.deadline = 2026-10-02 17:00'
    saved(tmp_path / "course.toml", rules)
    handin = HandIn("ada", "Ada Example", "moodle", "3107", folder=FOLDER)
    grade(tmp_path, [report("ada")], [handin], roster=roster, course=tmp_path)
    ada, zoe = rows(roster, separator)
    assert rows(tmp_path / "moodle-worksheet.csv", separator) == [ada | {column: cell}, zoe]
    with ZipFile(tmp_path / "moodle-feedback.zip") as archive:
        assert archive.namelist() == [f"{FOLDER}/report.html"]
        assert archive.read(f"{FOLDER}/report.html") == b"<p>ada</p>"


def test_a_moodle_groups_mark_goes_to_its_members_and_not_to_its_number(tmp_path):
    text = (
        "Identifier,Full name,Group,Grade,Maximum grade\n"
        "Participant 1,Ada,Team A,,10\nParticipant 2,=Bo(),Team A,,10\n"
        "Participant 3,Cy,Team B,,10\n"
    )
    roster = saved(tmp_path / "class.csv", text)
    grade(tmp_path, [report("a")], [HandIn("a", "Team A", "moodle", "3")], roster=roster)
    filled = [(row["Full name"], row["Grade"]) for row in rows(tmp_path / "moodle-worksheet.csv")]
    assert filled == [("Ada", "6.00"), ("'=Bo()", "6.00"), ("Cy", "")]


def test_a_run_never_overwrites_its_roster(tmp_path):
    with pytest.raises(GraderError, match="overwrite the roster"):
        grade(tmp_path, [report("ada")], roster=saved(tmp_path / "students.csv", "name\nada\n"))


def test_libraries_for_files_are_not_loaded_at_start_up():
    script = "import sys, grader.gradebook.book; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"ftfy", "dateutil", "tomli", "openpyxl"} & set(loaded)
