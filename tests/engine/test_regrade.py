"""A second run redoes only what changed, and a killed one resumes."""

import os
import shutil
import signal
import subprocess
import time

import psutil
import pytest

from tests.downloads import folders, write_folder
from tests.running import EXAMPLE, command, grader, reference, reports_in, rows_of

RIGHT = reference("basics")
WRONG = RIGHT | {"coins.py": "def all_heads(p, n): return p"}
CHANCY = RIGHT | {"coins.py": "import numpy as np\ndef all_heads(p, n): return np.random.rand()"}


class Term:
    """A course, a class and a results folder."""

    def __init__(self, folder, students):
        self.course = shutil.copytree(EXAMPLE, folder / "course")
        self.download = write_folder(folder / "class", folders(students))
        self.out = folder / "out"
        self.arguments = ["grade", self.download, "-a", "basics", "--course", self.course]

    def grade(self, *options, out=None):
        done = grader(*self.arguments, "--out", out or self.out, *options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def start(self, *options):
        """Gives the process once its first report is written."""
        arguments = command(*self.arguments, "--out", self.out, *options)
        process = subprocess.Popen(arguments, stdout=subprocess.DEVNULL)
        while process.poll() is None and not any(self.out.glob("students/*/report.json")):
            time.sleep(0.01)
        return process

    def scores(self):
        return {row["student"]: row["score"] for row in rows_of(self.out / "grades.csv")}


def everything_in(out):
    files = [file for file in out.rglob("*") if file.is_file() and file.parent.name != "saved"]
    return {str(file.relative_to(out)): file.read_bytes() for file in files}


def noting(log):
    """Right answers that add a letter to a file whenever they are loaded."""
    names = ["averages.py", "coins.py"]
    return {name: f"open('{log}', 'a').write('{name[0]}')\n{RIGHT[name]}" for name in names}


def test_only_what_changed_is_run_again(tmp_path):
    log = tmp_path / "log"
    term = Term(tmp_path, {"ada": noting(log), "bo": WRONG, "cy": RIGHT})
    term.grade("--unconfined")
    assert log.read_text() == "ac"

    write_folder(term.download / "bo", RIGHT)
    shutil.rmtree(term.download / "cy")
    said = term.grade("--unconfined")
    assert log.read_text() == "ac"
    assert "Marks that moved: bo (9 to 10)." in said
    assert term.scores() == {"ada": "10", "bo": "10"}
    assert reports_in(term.out).keys() == {"ada", "bo"}

    coins = term.course / "reference/basics/coins.py"
    coins.write_text(coins.read_text().replace("The prob", "(5 points) The prob"))
    term.grade("--unconfined")
    assert log.read_text() == "acc"
    assert term.scores() == {"ada": "14", "bo": "14"}
    term.grade("--unconfined", out=tmp_path / "afresh")
    assert reports_in(term.out) == reports_in(tmp_path / "afresh")


def test_a_mended_course_clears_its_errors(tmp_path):
    term = Term(tmp_path, {"ada": RIGHT})
    checks = term.course / "checks/basics/test_coins.py"
    sound = checks.read_text()
    checks.write_text(sound + "oops(")
    assert "Fault in the course: checks/basics/test_coins.py" in term.grade()
    assert rows_of(term.out / "grades.csv")[0]["coins.all_heads"] == ""
    checks.write_text(sound)
    term.grade()
    assert term.scores() == {"ada": "10"}


def test_an_extension_lifts_the_penalty_and_a_persons_mark_stays(tmp_path):
    term = Term(tmp_path, {"ada": WRONG})
    roster = tmp_path / "roster.csv"
    roster.write_text("name,submitted\nada,2026-10-02 09:00\n")
    rules = 'timezone = "UTC"\n[late]\nper_day = "10%"\n[assignments.basics]\ndeadline = "{}"\n'
    (term.course / "course.toml").write_text(rules.format("2026-10-01 12:00"))
    term.grade("--roster", roster)
    assert term.scores() == {"ada": "8"}
    (term.out / "marks.csv").write_text("part,student,score\ncoins.all_heads,ada,0.5\n")
    (term.course / "course.toml").write_text(rules.format("2026-10-03 12:00"))
    for _ in range(2):
        term.grade("--roster", roster)
        assert term.scores() == {"ada": "9.5"}
    assert "penalty" not in reports_in(term.out)["ada"]


@pytest.fixture
def large_class(tmp_path):
    """And what an undisturbed run with one job makes of it."""
    slow = RIGHT | {"coins.py": "import time; time.sleep(0.15)\n" + RIGHT["coins.py"]}
    term = Term(tmp_path, {f"s{n:02}": [slow, WRONG, CHANCY][n % 3] for n in range(45)})
    term.grade("--jobs", 1, out=tmp_path / "quiet")
    return term, everything_in(tmp_path / "quiet")


def test_a_killed_run_resumes(large_class):
    term, expected = large_class
    process = term.start("--jobs", 2)
    process.kill()
    assert process.wait() == -signal.SIGKILL
    assert "unchanged since the last run" in term.grade("--jobs", 3)
    assert everything_in(term.out) == expected


@pytest.mark.parametrize("depth", [1, 2], ids=["judge", "worker server"])
def test_the_death_of_one_of_the_graders_processes_changes_nothing(large_class, depth):
    term, expected = large_class
    process = term.start("--jobs", 2)
    victims = [psutil.Process(process.pid)]
    for _ in range(depth):
        victims = [child for parent in victims for child in parent.children()]
    os.kill(victims[0].pid, signal.SIGKILL)
    assert process.wait() == 0
    assert everything_in(term.out) == expected


def test_results_among_the_submissions_never_become_students(tmp_path):
    term = Term(tmp_path, {"ada": RIGHT})
    term.grade(out=term.download / "first")
    for _ in range(2):
        assert "Graded 1 submission" in term.grade(out=term.download / "runs" / "second")
    done = grader(*term.arguments, "--out", term.download)
    assert (done.returncode, "folder of its own" in done.stderr) == (2, True)


def test_names_survive_an_ascii_locale(tmp_path):
    term = Term(tmp_path, {"Zoë": RIGHT})
    ascii = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    grader(*term.arguments, "--out", term.out, env=os.environ | ascii)
    assert term.scores() == {"Zoë": "10"}


def test_files_that_are_not_its_own_are_left_alone(tmp_path):
    term = Term(tmp_path, {"ada": RIGHT})
    write_folder(term.out, {"grades.csv": "last year's"})
    done = grader(*term.arguments, "--out", term.out)
    assert (done.returncode, "would be overwritten" in done.stderr) == (2, True)
    assert (term.out / "grades.csv").read_text() == "last year's"
