"""The benchmark's assignment as each other grader's docs would have it written.

Each function grades the submissions, and gives its CPU seconds and the number of functions that it
passed for each student, by which the benchmark sees that every tool did the same job.
"""

import csv
import json
import re
import sys
from pathlib import Path

from benchmarks.course.checks.ten import inputs
from benchmarks.course.checks.ten.inputs import NAMES
from benchmarks.measure import cost_of, write_files

Result = tuple[float, list[int]]

COMPARE = """
import pickle
import numpy as np
import solution

CASES = pickle.load(open({cases!r}, "rb"))

def compare(name, function, cases=None):
    for arguments in cases or CASES[name]:
        expected = getattr(solution, name)(*arguments)
        np.testing.assert_allclose(function(*arguments), expected, rtol=1e-7, atol=1e-9)
"""


def for_each_function(text: str) -> str:
    return "".join(text.replace("NAME", name) for name in NAMES)


def notebook(*cells: tuple[str, dict[str, object]]) -> str:
    blank = {"cell_type": "code", "execution_count": None, "outputs": []}
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    listed = [blank | {"source": code, "metadata": metadata} for code, metadata in cells]
    book = {"nbformat": 4, "nbformat_minor": 4, "metadata": {"kernelspec": kernel}}
    return json.dumps(book | {"cells": listed})


def pytest_with_hypothesis(_: Path, home: Path, submissions: list[str]) -> Result:
    head = "from hypothesis import given, settings\nfrom inputs import arguments_of\n"
    head += "from comparing import compare\nimport functions\n"
    tests = for_each_function("""
@settings(max_examples=100, deadline=None, database=None, derandomize=True)
@given(arguments_of("NAME"))
def test_NAME(arguments):
    compare("NAME", functions.NAME, [arguments])
""")
    write_files(home, {"test_ten.py": head + tests, "inputs.py": Path(inputs.__file__).read_text()})
    cpu, passed = 0.0, []
    for source in submissions:
        write_files(home, {"functions.py": source})
        command = [sys.executable, "-m", "pytest", "-q", "--tb=line", "test_ten.py"]
        cost = cost_of(
            *command, cwd=home, allow=(0, 1), env={"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        )
        cpu += cost.cpu
        passed.append(int(re.findall(r"(\d+) passed", cost.output)[-1]))
    return cpu, passed


def gradescope_utils(tools: Path, home: Path, submissions: list[str]) -> Result:
    head = "import unittest\nfrom gradescope_utils.autograder_utils.decorators import weight\n"
    head += "from comparing import compare\nimport functions\n\nclass Ten(unittest.TestCase):"
    tests = for_each_function("""
    @weight(1)
    def test_NAME(self):
        compare("NAME", functions.NAME)
""")
    runner = """import unittest
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner
JSONTestRunner(visibility="visible").run(unittest.defaultTestLoader.discover("tests"))
"""
    write_files(home, {"tests/test_ten.py": head + tests, "run_tests.py": runner})
    cpu, passed = 0.0, []
    for source in submissions:
        write_files(home, {"functions.py": source})
        cost = cost_of(tools / "python", "run_tests.py", cwd=home)
        cpu += cost.cpu
        passed.append(round(json.loads(cost.output)["score"]))
    return cpu, passed


def check50(tools: Path, home: Path, submissions: list[str]) -> Result:
    head = "import check50, check50.py\nfrom comparing import compare\n"
    checks = for_each_function('''
@check50.check()
def NAME():
    """NAME is right"""
    try:
        compare("NAME", check50.py.import_("functions.py").NAME)
    except AssertionError as error:
        raise check50.Failure(str(error))
''')
    write_files(home / "checks", {".cs50.yml": "check50: true\n", "__init__.py": head + checks})
    cpu, passed = 0.0, []
    for source in submissions:
        work = write_files(home / "work", {"functions.py": source})
        command = [tools / "check50", "--dev", home / "checks", "-o", "json"]
        cost = cost_of(*command, cwd=work, env={"PYTHONPATH": str(home)}, allow=(0, 1))
        cpu += cost.cpu
        passed.append(sum(bool(check["passed"]) for check in json.loads(cost.output)["results"]))
    return cpu, passed


def otter_grader(tools: Path, home: Path, submissions: list[str]) -> Result:
    test = """from otter.test_files import test_case
OK_FORMAT = False
name = "NAME"
points = 1

@test_case()
def test_values(NAME):
    from comparing import compare
    compare("NAME", NAME)
"""
    write_files(home / "tests", {f"{name}.py": test.replace("NAME", name) for name in NAMES})
    environment = {"PYTHONPATH": str(home), "PATH": f"{tools}:/usr/bin:/bin"}
    cost_of(tools / "otter", "generate", "-t", "tests", "-o", "ag.zip", cwd=home, env=environment)
    cpu, passed = 0.0, []
    for source in submissions:
        write_files(home, {"work.ipynb": notebook((source, {}))})
        command = [tools / "otter", "run", "-a", "ag.zip", "work.ipynb"]
        cpu += cost_of(*command, cwd=home, env=environment).cpu
        tests = json.loads((home / "results.json").read_text())["tests"]
        passed.append(round(sum(test.get("score", 0) for test in tests)))
    return cpu, passed


def nbgrader(tools: Path, home: Path, submissions: list[str]) -> Result:
    """In one batch, which is its cheapest way."""

    def cell(id: str, solution: bool, **more: object) -> dict[str, object]:
        flags = {"grade": not solution, "solution": solution, "locked": not solution, "task": False}
        return {"nbgrader": {"grade_id": id, "schema_version": 3, **flags, **more}}

    tests = [
        (f"from comparing import compare\ncompare({name!r}, {name})", cell(name, False, points=1))
        for name in NAMES
    ]
    books = {"source/ten": (home / "solution.py").read_text()}
    books |= {f"submitted/s{n:03}/ten": source for n, source in enumerate(submissions)}
    for folder, source in books.items():
        write_files(home / folder, {"work.ipynb": notebook((source, cell("work", True)), *tests)})
    options = {"cwd": home, "env": {"PYTHONPATH": str(home), "PATH": f"{tools}:/usr/bin:/bin"}}
    cost_of(tools / "nbgrader", "generate_assignment", "ten", **options)
    cpu = cost_of(tools / "nbgrader", "autograde", "ten", **options).cpu
    cost_of(tools / "nbgrader", "export", **options)
    with open(home / "grades.csv") as file:
        rows = sorted(csv.DictReader(file), key=lambda row: row["student_id"])
    return cpu, [round(float(row["score"])) for row in rows]


PEERS = {
    "gradescope-utils": gradescope_utils,
    "check50": check50,
    "nbgrader": nbgrader,
    "otter-grader": otter_grader,
}
