import openpyxl
import pytest

from grader.errors import GraderError
from grader.gradebook import tables
from grader.gradebook.enrolment import enrol
from grader.gradebook.roster import read_roster
from grader.intake.handin import HandIn
from tests.gradebook.classroom import CANVAS, MOODLE, saved

ZOE = [("Zoë Sample", "00124", "zoe@example.edu")]


def people(path):
    return [(entry.name, entry.sid, entry.email) for entry in read_roster(path).entries]


def enrolled(tmp_path, text, *handins):
    return enrol(handins, read_roster(saved(tmp_path / "roster.csv", text)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "name,id,email\nZoë Sample,00124,zoe@example.edu\n",
        "Class list, autumn\r\n\r\nE-Mail;SURNAME;First_Name;Student No.\r\n;;;\r\n"
        "zoe@example.edu;Sample;Zoë;00124\r\nTotal;;;1",
        "sep=\t\nFull Name\tSID\tContact\n Zoë  Sample \t00124\tzoe@example.edu\t\n",
        "```csv\nname,id,email\nZoë\xa0Sample,00124,zoe@example.edu\n---,---,---\n```",
        "Vorname;Name;Matrikelnummer;Mail\nZoë;Sample;00124;zoe@example.edu\n",
    ],
)
def test_a_roster_reads_the_same_however_it_is_saved(tmp_path, text, encoding):
    assert people(saved(tmp_path / "roster.csv", text, encoding)) == ZOE


def test_a_workbook_is_read_from_the_sheet_with_the_list(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet()
    sheet.append(["Name", "ID", "Email"])
    sheet.append(ZOE[0])
    book.save(tmp_path / "roster.xlsx")
    assert people(tmp_path / "roster.xlsx") == ZOE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no table"),
        ("Ada Example,123,ada@example.edu\n", "no column of names"),
        ("name,id\n", "no students"),
        ("name,id\nExample, Ada,1\n", "line 2: there are 3 cells"),
        ('name,id\n"Ada,1\nBo,2\n', "line 2: a quoted cell"),
        ("name,id\nAda,1\nBo,1\n", "line 3: Bo has the id 1"),
        ("name,id\nAda,1.23457E+11\n", "rounded the id"),
        ("name,id,ID\nAda,1,2\n", "two columns"),
        ("PK\x03\x04 no workbook", "neither CSV nor"),
    ],
)
def test_an_unclear_roster_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(GraderError, match=cause):
        read_roster(saved(tmp_path / "roster.csv", text))


def test_a_roster_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "roster.csv").open("wb") as file:
        file.truncate(tables.MAX_BYTES + 1)
    with pytest.raises(GraderError, match="limit of 50 MB"):
        read_roster(tmp_path / "roster.csv")


def test_canvas_namesakes_are_told_apart_by_id(tmp_path):
    handins = [HandIn(f"s{id}", "samplezoë", "canvas", id) for id in ("4023", "4022", "4500")]
    enrolment = enrolled(tmp_path, CANVAS, *handins)
    assert {key: s.sid for key, s in enrolment.students.items()} == {
        "example-ada-4021": "00123",
        "s4022": "00124",
        "s4023": "00125",
        "s4500": "",
    }
    assert enrolment.notes == [
        "Graded, but not found in the roster: s4500.",
        "No hand-in from: Example, Ada.",
    ]


@pytest.mark.parametrize(
    "handin",
    [
        *map(HandIn, ["123", "00123", "ADA", "ada@example.edu", "example_ada", "Ada Example"]),
        HandIn("x", "exampleada", "canvas", "77"),
        HandIn("x", "A. Example", "gradescope", "9", sid="123", email="other@example.org"),
        HandIn("x", "A. Example", "gradescope", "9", sid="X9", email="Ada@Example.edu"),
    ],
)
def test_a_hand_in_finds_its_row_and_keeps_its_student(tmp_path, handin):
    text = "name,id,email\nBo Sample,77,bo@example.edu\nAda Example,00123,ada@example.edu\n"
    enrolment = enrolled(tmp_path, text, handin)
    assert enrolment.students[handin.student].name == "Ada Example"
    assert [student.name for student in enrolment.absent] == ["Bo Sample"]


def test_a_name_that_fits_two_rows_is_tied_to_neither(tmp_path):
    enrolment = enrolled(tmp_path, "name\nAda Example\nAda Example\n", HandIn("Ada-Example"))
    assert list(enrolment.students) == ["Ada-Example", "ada-example-2", "ada-example-3"]
    assert enrolment.students["Ada-Example"].entry is None
    assert "more than one" in enrolment.notes[0]


def test_the_worksheet_of_another_assignment_is_refused(tmp_path):
    with pytest.raises(GraderError, match="own grading worksheet"):
        enrolled(tmp_path, MOODLE, HandIn("ada", "Ada Example", "moodle", "9001"))
