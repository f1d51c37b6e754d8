"""A made-up class of 300 in each platform's layout goes from the zip to the upload."""

import zipfile

import pytest

from tests import downloads
from tests.downloads import LAYOUTS, notebook, under, write_zip, zipped
from tests.engine.test_accidents import FATAL, HARMLESS, RIGHT, SKIPPED, UNPLACED, at_top, in_mean
from tests.running import EXAMPLE, grader, rows_of

CLASS_SIZE = 300
WRONG = in_mean("return xs.sum() / (len(xs) - 1)")
PACKINGS = [
    (RIGHT, 10),
    (WRONG, 7),
    (under("hw/student_template/basics", RIGHT) | {"__MACOSX/._coins.py": "junk"}, 10),
    ({"outer.zip": zipped({"inner.zip": zipped(WRONG)})}, 7),
    ({"Averages (1).py": WRONG["averages.py"], "coins-2.py": RIGHT["coins.py"]}, 7),
    ({"averages.ipynb": notebook("%%time\n" + RIGHT["averages.py"])}, 9),
    (RIGHT | {"env/pyvenv.cfg": "", "env/lib/site-packages/coins.py": "1 / 0"}, 10),
]
# A spinning loop stands for the other accidents that wait for a time limit.
ONCE = [
    (in_mean(body), 7) for n, (body, cause) in FATAL.items() if "time" not in cause or n == "loop"
]
ONCE += [(in_mean(body), 7) for body, _ in UNPLACED.values()]
ONCE += [(at_top(code), 10) for code, cause in SKIPPED.values() if "time" not in cause]
ONCE += [(files, 10) for files in HARMLESS.values()]
ONCE += [({"work.zip": b"PK\x03\x04 cut short"}, None), ({"essay.pdf": "%PDF"}, 0)]
WORK = (ONCE + PACKINGS * CLASS_SIZE)[:CLASS_SIZE]
NAMES = ["=Zoë, Example", "Twin Example", "twin example", *(f"Ada Sample{n}" for n in range(297))]


def roster(platform):
    """The whole class, and one more who handed in nothing."""
    people = list(enumerate([*NAMES, "Absent Example"]))
    if platform == "moodle":
        head = "Identifier,Full name,Email address,Grade,Maximum grade,Last modified (grade)"
        row = 'Participant {id},"{name}",{email},,10.00,-'
    else:
        head = "Student,ID,SIS User ID,SIS Login ID,Section,Basics (5501)\nPoints Possible,,,,,10"
        row = '"{name}",{id},{sid},{email},Lab,'
    ids = "moodle" if platform == "moodle" else "canvas"
    rows = [
        row.format(
            name=name,
            id=downloads.platform_id(ids, n),
            sid=downloads.sid(n),
            email=downloads.email(n),
        )
        for n, name in people
    ]
    return "\n".join([head, *rows])


@pytest.mark.parametrize("platform", ["canvas", "moodle", "gradescope"])
def test_from_the_download_to_the_upload(tmp_path, platform):
    students = {name: files for name, (files, _) in zip(NAMES, WORK, strict=True)}
    download, out = (
        write_zip(tmp_path / "download.zip", LAYOUTS[platform](students)),
        tmp_path / "out",
    )
    (tmp_path / "roster.csv").write_text(roster(platform), "utf-8-sig")
    options = ["-a", "basics", "--course", EXAMPLE, "--roster", tmp_path / "roster.csv"]
    done = grader("grade", download, "--out", out, *options)
    assert done.returncode == 0, done.stderr
    assert "Graded 300 submissions" in done.stdout
    assert "Handed in nothing: Absent Example." in done.stdout

    if platform == "moodle":
        rows = rows_of(out / "moodle-worksheet.csv")
        uploaded = {row["Identifier"].split()[1]: row["Grade"] for row in rows}
        assert len(zipfile.ZipFile(out / "moodle-feedback.zip").namelist()) == CLASS_SIZE - 1
    else:
        uploaded = {row["ID"]: row["Basics (5501)"] for row in rows_of(out / "canvas-import.csv")}
    ids = "moodle" if platform == "moodle" else "canvas"
    due = {
        downloads.platform_id(ids, n): score
        for n, (_, score) in enumerate(WORK)
        if score is not None
    }
    assert {id: float(score) for id, score in uploaded.items() if id and score} == due
    assert "A mean divides by the number of values." in (out / "index.html").read_text("utf-8")
