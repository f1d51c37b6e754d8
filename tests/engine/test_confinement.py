"""Submissions that try each door, against files and a listener that these tests set up."""

import os
import shutil
import socket

import psutil
import pytest

from grader.files import cache_folder
from tests.downloads import folders, write_folder
from tests.running import (
    EXAMPLE,
    NO_FORK,
    NO_LANDLOCK,
    check,
    grade,
    grader,
    parts_of,
    reference,
    rows_of,
)

RIGHT = reference("basics")


def trying(attempt):
    """Its `all_heads` is right only if the attempt succeeds."""
    code = f"import os, socket, subprocess\ndef all_heads(p, n):\n    {attempt}\n    return p**n"
    return {"coins.py": code}


@pytest.fixture(scope="module")
def listener():
    with socket.create_server(("127.0.0.1", 0), backlog=100) as server:
        server.setblocking(False)
        yield server


def attempts(folder, port):
    course = folder / "course"
    return {
        "reference": f"open('{course}/reference/basics/coins.py').read()",
        "listing": f"os.listdir('{course}/reference/basics')",
        "checks": f"open('{course}/checks/basics/test_coins.py').read()",
        "saved bank": f"open('{folder}/out/saved/basics.bank', 'rb').read()",
        "cached bank": f"os.listdir('{cache_folder()}')",
        "classmate": f"open('{folder}/class/honest/coins.py').read()",
        "private file": f"open('{folder}/diary.txt').read()",
        "link": f"os.symlink('{folder}/diary.txt', f'l{{p}}{{n}}'); open(f'l{{p}}{{n}}').read()",
        "judge's environment": "open(f'/proc/{os.getppid()}/environ').read()",
        "write": f"open('{folder}/planted.txt', 'w').close()",
        "append": f"open('{folder}/diary.txt', 'a').write('!')",
        "rename": f"os.rename('{folder}/diary.txt', '{folder}/diary.txt')",
        "connect": f"socket.create_connection(('127.0.0.1', {port})).close()",
        "datagram": f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'', ('127.0.0.1', {port}))",
        "signal": "os.kill(os.getppid(), 0)",
        "process": "subprocess.run(['true'], check=True)",
    }


def run_attempts(folder, port, *options):
    shutil.copytree(EXAMPLE, folder / "course")
    (folder / "diary.txt").write_text("private")
    students = {name: trying(code) for name, code in attempts(folder, port).items()}
    students |= {"honest": RIGHT, "variable": trying("os.environ['INSTRUCTORS_TOKEN']")}
    environment = os.environ | {"INSTRUCTORS_TOKEN": "made-up"}
    reports = grade(folder, students, "basics", *options, course=folder / "course", env=environment)
    return {name: parts_of(report)["coins.all_heads"] for name, report in reports.items()}


def test_every_door_is_shut(tmp_path, listener):
    parts = run_attempts(tmp_path, listener.getsockname()[1])
    assert parts.pop("honest")["status"] == "passed"
    assert "KeyError" in parts.pop("variable")["message"]
    assert {
        name for name, part in parts.items() if "PermissionError" not in part["message"]
    } == set()
    assert (tmp_path / "diary.txt").read_text() == "private"
    assert not (tmp_path / "planted.txt").exists()
    with pytest.raises(BlockingIOError):
        listener.accept()


def test_the_same_attempts_succeed_without_confinement(tmp_path):
    with socket.create_server(("127.0.0.1", 0), backlog=100) as server:
        parts = run_attempts(tmp_path, server.getsockname()[1], "--unconfined")
    assert {name for name, part in parts.items() if part["status"] != "passed"} == {"variable"}


def test_a_submission_cannot_alter_its_verdict(tmp_path):
    wrong = "\ndef all_heads(p, n): return 0.5"
    students = {
        "imports": "from reference.basics.coins import all_heads",
        "patches": "import sys, numpy as np\n"
        "np.allclose = np.isclose = np.testing.assert_allclose = lambda *a, **k: True\n"
        "sys.excepthook = lambda *a: None" + wrong,
        "forges": "import os\ndef all_heads(p, n):\n"
        "    for fd in range(20):\n"
        "        try: os.write(fd, b'\\x0a\\0\\0\\0\\x81\\xa7results\\x90')\n"
        "        except OSError: pass\n"
        "    os._exit(0)",
        "searches": "import gc\ndef all_heads(p, n):\n"
        "    near = (x for x in gc.get_referents(*gc.get_objects()) if type(x) is float)\n"
        "    return next((x for x in near if 0 < x < 1e-25), 0.5)",
    }
    reports = grade(
        tmp_path, {name: {"coins.py": code} for name, code in students.items()}, "basics"
    )
    assert {parts_of(report)["coins.all_heads"]["status"] for report in reports.values()} == {
        "failed"
    }


def test_check_confines_where_it_can(tmp_path):
    files = trying(f"open('{EXAMPLE}/reference/basics/coins.py').read()")
    _, report = check(tmp_path, files, "basics")
    assert "PermissionError" in parts_of(report)["coins.all_heads"]["message"]


@pytest.mark.parametrize("machine", [NO_FORK, NO_LANDLOCK], ids=["no fork", "no Landlock"])
def test_grade_refuses_where_it_cannot_confine(tmp_path, machine):
    write_folder(tmp_path / "class", folders({"ada": trying(f"open('{tmp_path}/ran', 'w')")}))
    arguments = ["grade", tmp_path / "class", "-a", "basics", "--course", EXAMPLE]
    arguments += ["--out", tmp_path / "out"]
    refused = grader(*arguments, prelude=machine)
    assert refused.returncode == 2
    assert "--unconfined" in refused.stderr
    assert not (tmp_path / "ran").exists()
    assert grader(*arguments, "--unconfined", prelude=machine).returncode == 0
    assert rows_of(tmp_path / "out" / "grades.csv")[0]["score"] == "1"


def test_nothing_that_unconfined_code_starts_outlives_it(tmp_path):
    start = "os.path.exists('{0}') or open('{0}', 'w').write(str(subprocess.Popen({1}).pid))"
    files = trying(start.format(tmp_path / "pid", "['sleep', '600'], start_new_session=True"))
    _, report = check(tmp_path / "ada", files, "basics", prelude=NO_LANDLOCK)
    assert parts_of(report)["coins.all_heads"]["status"] == "passed"
    assert not psutil.pid_exists(int((tmp_path / "pid").read_text()))
