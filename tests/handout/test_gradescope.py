"""The autograder zip, unpacked into Gradescope's layout, with both of its scripts run for real."""

import contextlib
import json
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import psutil
import pytest

from grader.commands.demo import made_up_class
from grader.course.folders import Course
from tests.downloads import write_folder
from tests.running import EXAMPLE, NO_LANDLOCK, ROOT, grade, grader, parts_of, reference

CAP = 768 << 20
as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can become another user")
MACHINES = [pytest.param("", id="Landlock"), pytest.param(NO_LANDLOCK, id="none", marks=as_root)]


class Container:
    def __init__(self, root):
        self.root = root

    def upload(self, assignment, course=EXAMPLE):
        archive = self.root / "autograder.zip"
        done = grader("gradescope", "-a", assignment, "--course", course, "--out", archive)
        assert done.returncode == 0, done.stderr
        shutil.rmtree(self.root / "source", ignore_errors=True)
        with zipfile.ZipFile(archive) as zipped:
            for entry in zipped.infolist():
                os.chmod(zipped.extract(entry, self.root / "source"), entry.external_attr >> 16)
        archive.unlink()
        shutil.copy(self.root / "source/run_autograder", self.root)

    def submit(self, files, machine=""):
        """The results. No process may map more than the cap, nor all together hold more."""
        shutil.rmtree(self.root / "submission", ignore_errors=True)
        write_folder(self.root / "submission", files)
        (self.root / "submission_metadata.json").write_text('{"previous_submissions": []}')
        program = f"{machine}\nimport os; os.execv('./run_autograder', ['run_autograder'])"
        script = psutil.Popen([sys.executable, "-c", program], cwd=self.root)
        script.rlimit(resource.RLIMIT_AS, (CAP, CAP))
        held = 0
        while script.poll() is None:
            time.sleep(0.05)
            with contextlib.suppress(psutil.Error):
                family = script.children(recursive=True)
                held = max(held, sum(process.memory_full_info().pss for process in family))
        assert (script.returncode, held < CAP) == (0, True)
        return json.loads((self.root / "results/results.json").read_bytes())


@pytest.fixture(scope="module")
def container():
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        container = Container(Path(folder))
        container.upload("basics")
        subprocess.run([container.root / "source/setup.sh"], check=True)
        yield container


def scores(results):
    return {test["name"]: test.get("score") for test in results["tests"]}


def same_marks(results, report):
    expected = {
        id: None if part["status"] == "pending" else part["score"]
        for id, part in parts_of(report).items()
    }
    return (scores(results), results["score"]) == (expected, report["score"])


@pytest.mark.parametrize("machine", MACHINES)
def test_it_gives_the_marks_of_a_class_run(container, tmp_path, machine):
    files = reference("kinds")
    files["draws.py"] = "def waits(n, rng): return [bytearray(b'x') * 10**7 for _ in range(999)]"
    files["written.py"] = "import fractions, scipy.stats, sympy\n" + files["written.py"]
    container.upload("kinds")
    results = container.submit(files, machine)
    assert same_marks(results, grade(tmp_path, {"ada": files}, "kinds")["ada"]), results
    assert results["score"] == 9.6


@as_root
def test_a_built_in_sheet_gets_the_same_marks_without_landlock(container, tmp_path):
    *_, (_, files) = made_up_class(Course(ROOT), "probability", 4)
    container.upload("probability", ROOT)
    results = container.submit(files, NO_LANDLOCK)
    assert same_marks(results, grade(tmp_path, {"ada": files}, "probability", course=ROOT)["ada"])
    assert 40 < results["score"] < 79


def test_resubmitting_reveals_no_choice_and_no_grading_case(container):
    container.upload("kinds")
    seen = []
    for letter, sign in [("a", "1"), ("b", "1 if x > 0 else -1")]:
        files = {"written.py": f"pick = '{letter}'", "costs.py": f"def sign(x): return {sign}"}
        results = container.submit(files)
        assert {test["visibility"] for test in results["tests"]} == {"after_published"}
        seen.append((results["output"], results["score"]))
    assert seen[0][0] == seen[1][0]
    assert (seen[0][1], seen[1][1]) == (0, 1.3)


@pytest.mark.parametrize("machine", MACHINES)
def test_the_students_code_is_confined(container, machine):
    container.upload("basics")
    root = container.root
    files = {
        "averages.py": f"half = open('{root}/submission_metadata.json') and 0.5\n"
        f"def mean(xs): open('{root}/source/grading/bank/basics.bank', 'rb')\n"
        f"def centred(xs): open('{root}/results/results.json', 'w')",
        "coins.py": "def all_heads(p, n): __import__('socket').socket()",
    }
    outputs = [test["output"] for test in container.submit(files, machine)["tests"]]
    assert ["PermissionError" in output for output in outputs] == [True] * 4


def test_a_slow_submission_keeps_the_marks_that_it_earned(container):
    container.upload("basics")
    script = container.root / "run_autograder"
    script.write_text(script.read_text().replace("seconds=510", "seconds=10"))
    stuck = "import time\nhalf = time.sleep(1000)"
    results = container.submit(reference("basics") | {"averages.py": stuck})
    assert scores(results) == dict.fromkeys(
        ["averages.half", "averages.mean", "averages.centred"]
    ) | {"coins.all_heads": 1}
    assert "time for the whole submission ran out" in results["tests"][0]["output"]


def test_a_broken_autograder_still_leaves_valid_results(container):
    container.upload("basics")
    (container.root / "source/grading/bank/basics.bank").write_bytes(b"damaged")
    assert "not your mark" in container.submit(reference("basics"))["output"]
