"""Links, damage, bombs and junk."""

import io
import os
import stat
import tarfile
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.intake import limits
from grader.intake.collect import collect_path
from tests.downloads import tarred, under, write_folder, zipped
from tests.intake.homework import BLANK, COINS, DICE, OUTLINE, WORK, texts


def test_links_and_pipes_in_a_folder_are_not_opened(tmp_path):
    write_folder(tmp_path, {**under("bob", WORK), "ada/dice.py": DICE})
    (tmp_path / "ada/coins.py").symlink_to(tmp_path / "bob/coins.py")
    (tmp_path / "ada/more").symlink_to(tmp_path / "bob")
    os.mkfifo(tmp_path / "ada/pipe.py")
    submission = collect_path(tmp_path / "ada", OUTLINE)
    assert texts(submission) == {"dice.py": DICE}
    assert "`coins.py`, `more`, `pipe.py`" in submission.notes[0]


@pytest.mark.parametrize("kind", [tarfile.SYMTYPE, tarfile.LNKTYPE, tarfile.FIFOTYPE])
def test_links_in_a_tar_are_not_opened(hand_in, kind):
    buffer = io.BytesIO(tarred({".hidden": COINS, "dice.py": DICE}, ""))
    with tarfile.open(fileobj=buffer, mode="a") as archive:
        link = tarfile.TarInfo("coins.py")
        link.type, link.linkname = kind, ".hidden"
        archive.addfile(link)
    assert texts(hand_in({"hw.tar": buffer.getvalue()})) == {"dice.py": DICE}


def test_a_link_in_a_zip_is_not_opened(hand_in):
    link = zipfile.ZipInfo("coins.py")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    submission = hand_in({"hw.zip": zipped({link: "../bob/coins.py", "dice.py": DICE})})
    assert texts(submission) == {"dice.py": DICE}


def test_a_large_dataset_is_left_out_with_a_note(tmp_path):
    write_folder(tmp_path, {**WORK, "big.csv": "", "small.csv": "1"})
    os.truncate(tmp_path / "big.csv", 200 * limits.MB)
    submission = collect_path(tmp_path, OUTLINE)
    assert texts(submission) == {**WORK, "small.csv": "1"}
    assert "big.csv" in submission.notes[0]


def test_a_crowded_folder_is_left_out_with_a_note(hand_in):
    images = {f"images/{n}.png": "" for n in range(limits.EXTRA_FILES + 1)}
    submission = hand_in({**WORK, **images})
    assert texts(submission) == WORK
    assert "images" in submission.notes[0]


def nested(depth):
    files = WORK
    for _ in range(depth):
        files = {"a.zip": zipped(files)}
    return files


def locked():
    archive = bytearray(zipped({"coins.py": COINS}))
    archive[archive.index(b"PK\1\2") + 8] |= 1
    return {"a.zip": bytes(archive)}


REFUSED = {
    "damaged": lambda: {"a.zip": zipped(WORK)[:-30]},
    "archives deep": lambda: nested(limits.ARCHIVE_DEPTH + 1),
    "deeper than": lambda: under("/".join("a" * (limits.FOLDER_DEPTH + 1)), WORK),
    "larger than": lambda: {"a.zip": zipped({"coins.py": b"#" * (limits.MODULE_BYTES + 1)})},
    "password": locked,
    "RAR": lambda: {"a.rar": b"Rar!\x1a\x07\0"},
}


@pytest.mark.parametrize("reason", REFUSED)
def test_refusals_name_the_cause(hand_in, reason):
    submission = hand_in(REFUSED[reason]())
    assert reason in submission.error
    assert submission.files == {}


@pytest.mark.parametrize(
    ("limit", "value", "files", "reason"),
    [
        ("UNPACKED_BYTES", limits.MB, {"a.tgz": tarred({"0": bytes(2 * limits.MB)})}, "unpacks"),
        ("ARCHIVE_ENTRIES", 1, {"a.zip": zipped(WORK)}, "entries"),
        ("ARCHIVE_ENTRIES", 1, {"a.tgz": tarred(WORK)}, "entries"),
        ("ARCHIVE_INDEX_BYTES", 100, {"a.zip": zipped(WORK)}, "index"),
        ("ARCHIVES", 1, {"a.zip": zipped({}), "b.zip": zipped(WORK)}, "archives a submission"),
        ("EXAMINED_BYTES", 10, {"answers.py": COINS}, "code to search"),
        ("LISTED", 2, under("a/b/c", WORK), "search ended"),
    ],
)
def test_each_limit_holds(tmp_path, monkeypatch, limit, value, files, reason):
    monkeypatch.setattr(limits, limit, value)
    assert reason in collect_path(write_folder(tmp_path, files), OUTLINE).error


def test_a_damaged_archive_costs_nothing_beside_finished_work(hand_in):
    submission = hand_in({**WORK, "extra.zip": b"PK"})
    assert (texts(submission), submission.ambiguous) == (WORK, {})
    assert "extra.zip" in submission.notes[0]


def test_a_damaged_archive_beside_a_blank_module_waits_for_staff(hand_in):
    submission = hand_in({"coins.py": BLANK, "dice.py": DICE, "work.zip": b"PK"})
    assert "work.zip" in submission.ambiguous["coins"]


@settings(max_examples=100, deadline=None, derandomize=True, database=None)
@given(st.sampled_from([zipped(WORK), tarred(WORK), tarred(WORK, "bz2")]), st.data())
def test_a_corrupted_archive_never_raises_or_changes_a_module(tmp_path_factory, archive, data):
    damaged = bytearray(archive)
    damaged[data.draw(st.integers(0, len(archive) - 1))] = data.draw(st.integers(0, 255))
    path = tmp_path_factory.getbasetemp() / "corrupted.zip"
    path.write_bytes(damaged)
    submission = collect_path(path, OUTLINE)
    assert set(texts(submission).values()) <= {COINS, DICE}
    assert submission.files or submission.error or submission.missing
