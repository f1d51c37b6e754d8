"""What students do with their files."""

from itertools import product

import msgspec
import pytest

from grader.errors import GraderError
from grader.intake.collect import collect_path
from tests.downloads import notebook, tarred, under, write_folder, zipped
from tests.intake.homework import BLANK, COINS, DICE, HOME, OTHER_COINS, OUTLINE, WORK, texts

WRONG = {"coins.py": OTHER_COINS, "dice.py": DICE + "# another\n"}
IN_PLACE = under(HOME, WORK)

LAYOUTS = {
    "template": IN_PLACE,
    "loose": WORK,
    "wrapped": under("hw/final", IN_PLACE),
    "zip in a zip": {"a.zip": zipped({"b.ZIP": zipped(IN_PLACE)})},
    "tar": {"hw.tar": tarred(IN_PLACE, "")},
    "tar.gz": {"hw.tar (1).gz": tarred(under(".", IN_PLACE))},
    "tar.xz": {"hw-1.tar.xz": tarred(WORK, "xz")},
    "backslashes": {"hw.zip": zipped({"hw\\coins.py": COINS, "hw\\dice.py": DICE})},
    "macOS": {**WORK, "__MACOSX/._coins.py": b"\0\5", "._dice.py": b"\0", ".DS_Store": b"\0"},
    "checkpoints": {**WORK, **under(".ipynb_checkpoints", WRONG)},
    "environment": {**WORK, "e/pyvenv.cfg": "", **under("e/lib", WRONG)},
    "environment at the root": {**WORK, "pyvenv.cfg": "", **under("bin", WRONG)},
    "node_modules": {**WORK, **under("node_modules/x", WRONG)},
    "other assignments": {**IN_PLACE, **under("student_template/later", WRONG)},
    "kit": {**IN_PLACE, "checks/chance/test_coins.py": "", **under(".grader/grader", WRONG)},
    "course": {**IN_PLACE, **under("reference/chance", WRONG), **under("tests", WRONG)},
    "backup": {**under("work", WORK), **under("old_backup", WRONG)},
    "identical copies": {**under("a", WORK), "b/coins.py": COINS.replace("\n", "\r\n")},
    "a folder named as an author's": under("worked", WORK),
    "wrapped in the assignment's name": under("chance/mine", IN_PLACE),
    "a folder for each": {"coins/coins.py": COINS, "dice/dice.py": DICE},
}


@pytest.mark.parametrize("files", LAYOUTS.values(), ids=LAYOUTS)
def test_layouts(hand_in, files):
    submission = hand_in(files)
    assert texts(submission) == WORK
    assert not (submission.error or submission.missing or submission.ambiguous)


@pytest.mark.parametrize(
    "name",
    [
        "Coins.PY",
        "coins (1).py",
        "coins(2).py",
        "coins-2.py",
        "coins copy 2.py",
        "coins - Copy.py",
        "coins-0f8fad5b-d9cb-469f-a165-70867728950e.py",
        "coins .py",
        "coins.py.txt",
        "coins.py.py",
        "coins.txt",
        "AdaExample_coins.py",
        "answers.py",
    ],
)
@pytest.mark.parametrize("beside", [{}, {f"{HOME}/coins.py": BLANK}], ids=["alone", "with blank"])
def test_a_renamed_module_is_taken_and_said(hand_in, name, beside):
    submission = hand_in({name: COINS, "dice.py": DICE, **beside})
    assert texts(submission) == WORK
    assert submission.origins["coins.py"] == name
    assert any(name in note for note in submission.notes)


def test_a_clean_submission_has_no_notes(hand_in):
    assert hand_in(IN_PLACE).notes == []


@pytest.mark.parametrize(
    "folder",
    ["reference/chance", f"{HOME}/variants", f"{HOME}/worked", "student_template/later", "checks"],
)
def test_a_blank_template_is_not_filled_from_the_course(hand_in, folder):
    submission = hand_in({f"{HOME}/coins.py": BLANK, **under(folder, WORK)})
    assert texts(submission)["coins.py"] == BLANK
    assert list(submission.missing) == ["dice"]


def test_a_copy_of_the_reference_is_read(hand_in):
    submission = hand_in({**IN_PLACE, **under(f"{HOME}/variants", WRONG)})
    assert WORK.items() <= texts(submission).items()
    assert submission.notes == []


@pytest.mark.parametrize(
    "files",
    [
        {"coins (1).py": COINS, "coins (2).py": OTHER_COINS},
        {"a/coins.py": COINS, "b/coins.py": OTHER_COINS},
        {"coins.py": "p_heads = 0.5", "homework.ipynb": notebook(COINS)},
    ],
)
def test_differing_candidates_are_left_to_staff(hand_in, files):
    submission = hand_in({**files, "dice.py": DICE})
    assert texts(submission) == {"dice.py": DICE}
    assert list(submission.ambiguous) == ["coins"]
    assert all(path in submission.ambiguous["coins"] for path in files)


def test_an_importer_of_a_doubtful_module_waits_too(hand_in):
    files = {"a/coins.py": COINS, "b/coins.py": OTHER_COINS, "dice.py": "import coins\n" + DICE}
    assert list(hand_in(files).ambiguous) == ["coins", "dice"]


@pytest.mark.parametrize("rival", ["coins (1).py", "coins_old.py", "extra/Coins.py"])
def test_the_name_asked_for_wins(hand_in, rival):
    submission = hand_in({**WORK, rival: OTHER_COINS})
    assert texts(submission)["coins.py"] == COINS
    assert rival in submission.notes[0]


@pytest.mark.parametrize("line", ["from mine import *", "from mine import (p_heads,\n toss)"])
def test_a_module_may_import_its_answers(hand_in, line):
    files = {"coins.py": line, "mine.py": COINS, "dice.py": DICE}
    assert texts(hand_in(files)) == files


def test_a_missing_module_is_named_beside_what_arrived(hand_in):
    files = {"coins.py": COINS, "essay.pdf": "", "test_dice.py": "from dice import roll"}
    assert hand_in(files).missing == {
        "dice": "Expected `dice.py`, but found `coins.py`, `essay.pdf`, `test_dice.py`."
    }


@pytest.mark.parametrize(
    "files",
    [
        under("student_template/later", {"coins.py": COINS, "cards.py": "def deal(): pass"}),
        {"coins.py": "p_heads = 1", "cards.py": "def deal(): pass"},
        {"hw2.ipynb": notebook("def deal(): pass")},
    ],
)
def test_another_assignment_is_pointed_out(hand_in, files):
    assert any("another assignment" in note for note in hand_in(files).notes)


def test_helpers_and_data_lie_beside_the_modules(hand_in):
    coins = "import utils\nopen('tables/a.csv')\n" + COINS
    submission = hand_in(
        {
            **under(HOME, {"coins.py": coins, "dice.py": DICE, "data/x.csv": "1", "own.py": "a"}),
            "student_template/utils.py": "import deeper",
            "student_template/later/cards.py": "",
            "own.py": "further away",
            "deeper.py": "b",
            "unused.py": "",
            "tables/a.csv": "2",
            "seed.txt": "3",
        }
    )
    assert texts(submission) == {
        "coins.py": coins,
        "dice.py": DICE,
        "data/x.csv": "1",
        "own.py": "a",
        "utils.py": "import deeper",
        "deeper.py": "b",
        "tables/a.csv": "2",
        "seed.txt": "3",
    }


def test_renamed_helpers_get_their_names_back(hand_in):
    coins = "import helpers\nopen('x.csv')\n" + COINS
    files = texts(hand_in({"coins-1.py": coins, "helpers-1.py": "a", "x (1).csv": "b"}))
    assert (files["helpers.py"], files["x.csv"]) == ("a", "b")


def test_files_can_always_be_written_out(hand_in, tmp_path):
    clash = {"hw/data": "file", "Data/x": "", "hw/COINS.py/x": "", "hw/" + "n" * 300: ""}
    submission = hand_in({"a.zip": zipped({**under("hw", WORK), **clash, "hw/../../up.txt": ""})})
    assert set(submission.files) == {*WORK, "data", "up.txt"}
    write_folder(tmp_path / "scratch", submission.files)


ACCENTS = "# Écrit par Zoë – “naïve”\nformula = '±x ÷ 2'\n" + COINS

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"]


@pytest.mark.parametrize(
    ("encoding", "line_end"),
    [
        *product(UNICODE, ["\n", "\r\n", "\r"]),
        ("cp1252", "\n"),
        ("cp1252", "\r\n"),
        ("macroman", "\r"),
    ],
)
def test_any_editor_gives_the_same_text(tmp_path, encoding, line_end):
    mark = "\ufeff" if encoding == "utf-16-be" else ""
    saved = (mark + ACCENTS.replace("\n", line_end)).encode(encoding)
    folder = write_folder(tmp_path, {"coins.py": saved, "helper.py": saved})
    assert texts(collect_path(folder, OUTLINE)) == {"coins.py": ACCENTS, "helper.py": ACCENTS}


@pytest.mark.parametrize(
    ("encoding", "word"), [("latin-1", "é"), ("cp1251", "монета"), ("shift_jis", "表と裏")]
)
def test_a_module_in_another_encoding_still_runs(hand_in, encoding, word):
    source = f"# -*- coding: {encoding} -*-\np_heads = 0.5  # {word}\n"
    names = {}
    exec(hand_in({"coins.py": source.encode(encoding)}).files["coins.py"].decode(), names)
    assert names["p_heads"] == 0.5


def test_a_single_file(tmp_path):
    write_folder(tmp_path, WORK)
    submission = collect_path(tmp_path / "coins.py", OUTLINE)
    assert texts(submission) == {"coins.py": COINS}
    assert msgspec.msgpack.encode(submission)


def test_a_path_that_is_not_there(tmp_path):
    with pytest.raises(GraderError, match="There is no"):
        collect_path(tmp_path / "nowhere", OUTLINE)
