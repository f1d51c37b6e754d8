"""Each platform's download, and what instructors do to it."""

import multiprocessing
import os
import pickle
from datetime import datetime, timezone
from functools import partial

import msgspec
import pytest

from grader.errors import GraderError
from grader.intake.collect import collect
from grader.intake.download import open_download
from grader.intake.handin import HandIn
from tests import downloads
from tests.downloads import LAYOUTS, notebook, under, write_folder, write_zip, zipped
from tests.intake.homework import COINS, DICE, HOME, OUTLINE, WORK, texts

IN_PLACE = under(HOME, WORK)
CLASS = {
    "Ada Example": {**WORK, "coins.py": COINS + "# Ada\n"},
    "Zoë O'Sample, Jr.": under(HOME, {**WORK, "coins.py": COINS + "# Zoë\n"}),
    "Bo Placeholder": {"hw.zip": zipped({**WORK, "coins.py": COINS + "# Bo\n"})},
}
PACKINGS = {
    "as it comes": lambda files: files,
    "wrapped": lambda files: {**under("week 1/all", files), "__MACOSX/._x": "", "roster.csv": ""},
    "zipped": lambda files: {"week 1.zip": zipped(files), ".DS_Store": ""},
}


def read(path, **options):
    with open_download(path, OUTLINE, **options) as handins:
        assert len({handin.student.casefold() for handin in handins}) == len(handins)
        return {handin.student: (handin, collect(handin, OUTLINE)) for handin in handins}


@pytest.mark.parametrize("packing", PACKINGS)
@pytest.mark.parametrize("platform", LAYOUTS)
def test_each_student_gets_their_own_work(write, platform, packing):
    found = read(write(PACKINGS[packing](LAYOUTS[platform](CLASS))))
    assert len(found) == len(CLASS)
    assert list(found) == sorted(found)
    for index, name in enumerate(CLASS):
        handin, submission = found[downloads.student(platform, name, index)]
        assert handin.platform == platform
        assert texts(submission) == {**WORK, "coins.py": f"{COINS}# {name.split()[0]}\n"}
        assert msgspec.msgpack.decode(msgspec.msgpack.encode(handin), type=HandIn) == handin
        assert pickle.loads(pickle.dumps(handin)) == handin


@pytest.mark.parametrize("platform", LAYOUTS)
@pytest.mark.parametrize("name", CLASS)
def test_a_class_of_one(write, platform, name):
    found = read(write(LAYOUTS[platform]({name: CLASS[name]})))
    assert list(found) == [downloads.student(platform, name, 0)]


@pytest.mark.parametrize(
    "files",
    [
        {"ada.zip": zipped(IN_PLACE)},
        {"ada.zip": zipped(under("homework", WORK))},
        {"ada.zip": b"PK damaged"},
        {"ada/": ""},
        {**under("ada/homework", WORK), "ada/data/x.csv": ""},
        {**under("ada/chance", WORK), "ada/later/cards.py": ""},
        under("submissions/ada", WORK),
    ],
)
def test_a_lone_student_is_not_taken_for_a_wrapper(write, files):
    assert list(read(write(files))) == ["ada"]


def test_nobody_is_dropped_from_a_folder(write):
    files = {
        **under("ada", IN_PLACE),
        **under("reference", IN_PLACE),
        "bo.v2.zip": zipped(WORK),
        "cy.tar.gz": downloads.tarred(WORK),
        "di.ipynb": notebook(COINS, DICE),
        "ed_coins.py": COINS,
        "ed_dice (1).py": DICE,
        "empty/": "",
        "fay.pdf": "",
        "gus.zip": "damaged",
        **dict.fromkeys(["marks_2026_10_a.csv", "index.html", ".DS_Store", ".git/HEAD"], ""),
    }
    found = {student: submission for student, (_, submission) in read(write(files)).items()}
    complete = [student for student in found if set(found[student].files) == set(WORK)]
    assert complete == ["ada", "bo.v2", "cy", "di", "ed", "reference"]
    assert set(found) - set(complete) == {"empty", "fay.pdf", "gus"}
    assert found["empty"].missing["coins"] == "Expected `coins.py`, but found no files."
    assert "damaged" in found["gus"].error


def test_names_that_a_disk_would_confuse_stay_apart_and_stable(tmp_path):
    files = {**under("Ada", WORK), **under("ada", WORK), "ada.zip": zipped(WORK)}
    before = set(read(write_zip(tmp_path / "a.zip", files)))
    after = set(read(write_zip(tmp_path / "b.zip", {**files, **under("Aa", WORK)})))
    assert len(before) == 3
    assert after == before | {"Aa"}


def test_a_path_cannot_reach_into_another_students_folder(tmp_path):
    files = {"bo/dice.py": DICE, "ada/../bo/coins.py": COINS}
    assert list(read(write_zip(tmp_path / "a.zip", files))["bo"][1].missing) == ["coins"]


def test_links_odd_bytes_and_the_results_in_a_class_folder(tmp_path):
    write_folder(tmp_path, {**under(os.fsdecode(b"z\xe9"), WORK), "out/grades.csv": ""})
    (tmp_path / "bo").symlink_to(tmp_path / os.fsdecode(b"z\xe9"))
    found = read(tmp_path, out=tmp_path / "out")
    assert list(found) == ["bo", "z\ufffd"]
    assert "link" in found["bo"][1].error
    assert texts(found["z\ufffd"][1]) == WORK
    assert msgspec.msgpack.encode(found)


def test_canvas_names(write):
    files = {
        "exampleada_LATE_4021_88231_coins-2.py": COINS,
        "exampleada_LATE_4021_88232_2026_10_dice.py": DICE,
        "exampleada_4022_text.html": "",
        "LATE_anon_x7Yz2_88233_coins.py": COINS,
        **under("added by hand", WORK),
    }
    found = read(write(files))
    assert {
        student: (h.platform_id, h.late, len(s.files)) for student, (h, s) in found.items()
    } == {
        "added by hand": ("", False, 2),
        "anon_x7Yz2": ("x7Yz2", True, 1),
        "exampleada_4021": ("4021", True, 2),
        "exampleada_4022": ("4022", False, 0),
    }


@pytest.mark.parametrize(
    ("separator", "folder"), [("/", "file"), ("_/", "file_"), ("_", "file")], ids=str
)
def test_moodle_names(write, separator, folder):
    files = downloads.moodle({"Ada Example": WORK}, separator)
    files["Ada Example_3101_assignsubmission_onlinetext/onlinetext.html"] = ""
    ((handin, submission),) = read(write(files)).values()
    assert (handin.name, handin.platform_id) == ("Ada Example", "3101")
    assert handin.folder == f"Ada Example_3101_assignsubmission_{folder}"
    assert WORK.items() <= texts(submission).items()


METADATA = """---
submission_1:
  :submitters:
  - :name: Ada Example
    :sid: 00123
    :email: Ada@example.edu
  - :name: 'No'
    :sid:
    :email: no@example.edu
  :created_at: 2026-10-01 10:34:00.861687000 -07:00
  :results:
    output: 'printed

'
    tests:
    - :created_at: 1
  :history:
  - :created_at: 2026-12-01 00:00:00 Z
    :submitters: []
...
submission_2:
  :submitters:
  - :name: Bo Placeholder
    :sid: '7'
"""


def test_gradescope_records(write):
    files = {**under("submission_1", WORK), **under("submission_3", WORK)}
    found = read(write({**files, "submission_metadata.yml": METADATA}))
    assert list(found) == ["7", "ada@example.edu", "no@example.edu", "submission_3"]
    ada, partner = found["ada@example.edu"][0], found["no@example.edu"][0]
    assert (ada.sid, ada.platform_id, ada.partners) == ("00123", "1", [partner.student])
    assert (partner.name, partner.sid, partner.partners) == ("No", "", [ada.student])
    assert ada.submitted_at == datetime(2026, 10, 1, 17, 34, 0, 861687, timezone.utc)
    assert texts(found[partner.student][1]) == WORK
    assert "not in the download" in found["7"][1].error


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"roster.csv": ""}, "no submissions"),
        (WORK, "one submission"),
        (IN_PLACE, "one submission"),
        ({**under("chance", WORK), "b/cards.py": "", "c/urns.py": ""}, "one submission"),
        ({**IN_PLACE, **under("reference", WORK), **under("tests", WORK)}, "one submission"),
        ({"submission_metadata.yml": "a: [", "submission_1/": ""}, "Export the submissions"),
        ({"submission_metadata.yml": "a:\n  :created_at: 1/2/26", "a/": ""}, "1/2/26"),
    ],
)
def test_what_is_no_class(write, files, message):
    with pytest.raises(GraderError, match=message):
        read(write(files))


@pytest.mark.parametrize(
    ("name", "message"),
    [("no", "There is no"), ("a.py", "neither"), ("a.zip", "damaged"), ("ada.zip", "one sub")],
)
def test_a_path_that_is_no_class(tmp_path, name, message):
    write_folder(tmp_path, {"a.py": "", "a.zip": "PK", "ada.zip": zipped(under("ada", WORK))})
    with pytest.raises(GraderError, match=message):
        read(tmp_path / name)


def test_forked_processes_share_a_zip(tmp_path):
    students = {f"Student {n}": {"coins.py": f"p_heads = {n}\n#{'x' * n}"} for n in range(300)}
    path = write_zip(tmp_path / "class.zip", downloads.moodle(students))
    fork = multiprocessing.get_context("fork")
    with open_download(path, OUTLINE) as handins, fork.Pool(3) as pool:
        submissions = pool.map(partial(collect, outline=OUTLINE), handins, chunksize=1)
    assert {h.name: texts(s) for h, s in zip(handins, submissions)} == students
