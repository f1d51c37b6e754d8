"""What the benchmarks share: timing a command, and printing a table."""

import os
import resource
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, NamedTuple

from grader.files import write_whole
from grader.pools import ONE_THREAD

GRADER = [sys.executable, "-m", "grader"]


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
