"""`grader grade --cluster`, on a real Dask cluster that these tests start."""

import os
import signal
import subprocess
import time

import pytest
from distributed import Client, LocalCluster

from tests.running import EXAMPLE, command, grade, reference

RIGHT = reference("basics")


@pytest.fixture
def cluster(tmp_path):
    options = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": tmp_path / "dask"}
    with LocalCluster(n_workers=2, threads_per_worker=2, **options) as cluster:
        yield cluster


def test_a_cluster_gives_the_same_grades_even_when_a_worker_is_killed(tmp_path, cluster):
    answers = [
        "import time; time.sleep(0.25)\n" + RIGHT["coins.py"],
        "def all_heads(p, n): return p",
        f"def all_heads(p, n): open('{EXAMPLE}/reference/basics/coins.py'); return p**n",
    ]
    grade(tmp_path, {f"s{n}": RIGHT | {"coins.py": answers[n % 3]} for n in range(60)}, "basics")
    with Client(cluster) as client:
        pids = list(client.run(os.getpid).values())

    out = tmp_path / "clustered"
    arguments = ["grade", tmp_path / "class", "-a", "basics", "--course", EXAMPLE, "--out", out]
    with subprocess.Popen(command(*arguments, "--cluster", cluster.scheduler_address)) as run:
        while run.poll() is None and not any(out.glob("students/*/report.json")):
            time.sleep(0.01)
        assert run.poll() is None
        os.kill(pids[0], signal.SIGKILL)
    assert run.returncode == 0
    assert (out / "grades.csv").read_bytes() == (tmp_path / "out" / "grades.csv").read_bytes()
