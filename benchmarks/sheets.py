"""Every command on every built-in sheet, cold and warm.

python -m benchmarks.sheets [ASSIGNMENT ...]
"""

import sys
import tempfile
import time
from pathlib import Path

from benchmarks.classes import COURSE, made_up, write_class
from benchmarks.measure import GRADER, Cost, cost_of, print_table, write_files
from grader.course.reading import problem_names
from grader.course.store import load_bank
from grader.course.template import template_files
from grader.intake.submission import Submission
from grader.judge.marking import Judge
from grader.report.student import student_page
from grader.sandbox.workers import Workers

SMALL, LARGE = 2, 12


def timings(home: Path, assignment: str) -> dict[str, float]:
    def grader(*arguments: object) -> Cost:
        command = [*GRADER, *arguments, "-a", assignment, "--course", COURSE.root]
        return cost_of(*command, allow=(0, 1), env={"PROPGRADE_CACHE": str(home / "cache")})

    def best(*arguments: object) -> float:
        return min(grader(*arguments).wall for _ in range(2))

    right = write_files(home / "right", made_up(assignment, 0, 0, 0))
    blank = write_files(home / "blank", template_files(COURSE, assignment))
    wrong = write_files(home / "wrong", made_up(assignment, 0, 0.8, 0))
    found = {"`check`, right, cold": grader("check", right).wall}
    for name, folder in [("right", right), ("blank", blank), ("mostly wrong", wrong)]:
        found[f"`check`, {name}"] = best("check", folder)
    found["`kit`, cold"] = grader("kit", "--out", home / "kit").wall
    found["`gradescope`"] = grader("gradescope", "--out", home / "autograder.zip").wall
    found["`solutions`"] = grader("solutions", "--out", home / "solutions.html").wall
    found["`template --check`"] = best("template", "--check")

    kit = home / "kit"
    write_files(kit / "student_template" / assignment, made_up(assignment, 0, 0, 0))
    each = sorted(
        min(cost_of(*GRADER, "check", problem, cwd=kit).wall for _ in range(2))
        for problem in problem_names(COURSE, assignment)
    )
    found["one problem in a kit, median"] = each[len(each) // 2]
    found["one problem in a kit, slowest"] = each[-1]
    found["`pack`"] = cost_of(*GRADER, "pack", cwd=kit).wall

    cpu = {}
    for size in (SMALL, LARGE):
        students = write_class(home / f"class{size}", assignment, size, 0, 0)
        cpu[size] = grader("grade", students, "--out", home / f"out{size}", "--jobs", 1).cpu
    found["`grade`, one more right submission (CPU)"] = (cpu[LARGE] - cpu[SMALL]) / (LARGE - SMALL)
    found["the judge's share of it (CPU)"] = judges_share(assignment, 0)
    found["the same, mostly wrong (CPU)"] = judges_share(assignment, 0.8)
    checks = COURSE.root / "checks" / assignment
    found["`pytest checks/<sheet>` (CPU)"] = cost_of(sys.executable, "-m", "pytest", checks).cpu
    return found


def judges_share(assignment: str, wrong: float) -> float:
    """Marking and the student's page, in the judge's own process."""
    bank = load_bank(COURSE, assignment)
    judge, spent = Judge(COURSE, bank), []
    with Workers.for_own_code(COURSE.secrets) as workers:
        for number in range(LARGE):
            submission = Submission(made_up(assignment, number + 100 * bool(wrong), wrong, 0))
            start = time.process_time()
            student_page(judge.report(workers, "student", submission), bank.outline())
            spent.append(time.process_time() - start)
    return sum(spent[SMALL:]) / (LARGE - SMALL)


if __name__ == "__main__":
    print(f"`grader --help`: {min(cost_of(*GRADER, '--help').wall for _ in range(5)):.3f} s")
    columns = {}
    for assignment in sys.argv[1:] or COURSE.assignments():
        with tempfile.TemporaryDirectory() as folder:
            columns[assignment] = timings(Path(folder), assignment)
    names = next(iter(columns.values()))
    rows = [[name, *(f"{column[name]:.2f}" for column in columns.values())] for name in names]
    print_table(["Seconds", *columns], rows)
