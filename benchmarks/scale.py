"""Classes of 300 and 3,000 on `em_trees`: time, memory, a regrade, and opening the class page.

python -m benchmarks.scale [SIZE ...]
"""

import shutil
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.classes import COURSE, write_class
from benchmarks.measure import GRADER, print_table, watched
from grader.course.store import load_bank

ASSIGNMENT = "em_trees"
WRONG, OWN_WAY = 0.15, 0.25


def seconds_to_open(page: Path) -> float:
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        start = time.perf_counter()
        tab.goto(page.as_uri())
        tab.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        return time.perf_counter() - start


def row(home: Path, size: int) -> list[str]:
    students = write_class(home / "class", ASSIGNMENT, size, WRONG, OWN_WAY)
    command = [*GRADER, "grade", students, "-a", ASSIGNMENT, "--course", COURSE.root]
    first, again = (watched(*command, "--out", home / "out") for _ in range(2))
    figures = [first.wall, first.cpu / size, again.wall, seconds_to_open(home / "out/index.html")]
    return [f"{size:,}", *(f"{figure:.3g}" for figure in figures), f"{first.megabytes:.0f}"]


if __name__ == "__main__":
    load_bank(COURSE, ASSIGNMENT)
    rows = []
    for size in map(int, sys.argv[1:] or [300, 3000]):
        with tempfile.TemporaryDirectory() as folder:
            rows.append(row(Path(folder), size))
    header = ["Wall, s", "CPU each, s", "Regrade, s", "Class page, s", "Judges' memory, MB"]
    print_table(["Students", *header], rows)
