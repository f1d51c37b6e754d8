"""What the benchmarks share: timing a command, and printing a table."""

import contextlib
import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from grader.files import write_whole
from grader.pools import ONE_THREAD

GRADER = [sys.executable, "-m", "grader"]
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed program has its bytecode.


class Cost(NamedTuple):
    cpu: float
    """User and system seconds, of the command and of every process that it waited for."""
    wall: float
    output: str


def cost_of(*command: object, allow: tuple[int, ...] = (0,), **options: Any) -> Cost:
    """Every tool gets one thread for its linear algebra, since idle ones spin."""
    environment = os.environ | ONE_THREAD | options.pop("env", {})
    before, start = _cpu(), time.perf_counter()
    done = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, env=environment, **options
    )
    if done.returncode not in allow:
        sys.exit(f"{command} exited with {done.returncode}:\n{done.stdout}\n{done.stderr}")
    return Cost(_cpu() - before, time.perf_counter() - start, done.stdout)


class Peaks(NamedTuple):
    cpu: float
    wall: float
    megabytes: float
    """Resident in the command and its judges together, without the workers."""
    descriptors: int


def watched(*command: object, env: dict[str, str] | None = None) -> Peaks:
    before, start, megabytes, descriptors = _cpu(), time.perf_counter(), 0.0, 0
    arguments, environment = list(map(str, command)), os.environ | (env or {})
    process = psutil.Popen(arguments, stdout=subprocess.DEVNULL, env=environment)
    while process.poll() is None:
        with contextlib.suppress(psutil.Error):
            judges = [process, *process.children()]
            servers = [server for judge in judges[1:] for server in judge.children()]
            megabytes = max(megabytes, sum(judge.memory_info().rss for judge in judges) / 2**20)
            descriptors = max(descriptors, *(each.num_fds() for each in judges + servers))
        time.sleep(0.1)
    if process.returncode:
        sys.exit(f"{command} exited with {process.returncode}")
    return Peaks(_cpu() - before, time.perf_counter() - start, megabytes, descriptors)


def _cpu() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def write_files(folder: Path, files: dict[str, Any]) -> Path:
    for name, content in files.items():
        write_whole(folder / name, content)
    return folder


def print_table(header: list[str], rows: list[list[str]]) -> None:
    """In Markdown, ready for the docs."""
    for cells in [header, ["---", *["--:"] * (len(header) - 1)], *rows]:
        print("| " + " | ".join(cells) + " |", flush=True)
