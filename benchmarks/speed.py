"""CPU per submission on ten functions with 100 cases each: propgrade, its peers, and the floor.

    python -m benchmarks.speed [--peers DIR]

With --peers, each other grader is installed into its own environment under DIR, and timed too.
"""

import argparse
import csv
import pickle
import random
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from benchmarks import peers
from benchmarks.measure import GRADER, cost_of, print_table, write_files
from grader import wire
from grader.audit.submissions import submission_files, variants_of
from grader.course.bank import read_bank
from grader.course.folders import Course

COURSE = Course(Path(__file__).parent / "course")
CLASS_SIZE, PEERS_SAMPLE, REPEATS = 100, 10, 3
OWN_WAY, MISTAKEN = 0.6, 0.03
"""How often a function is right in another way than the reference's, and how often it is wrong."""


def made_up_class(size: int) -> list[str]:
    rng, variants, sources = random.Random(0), variants_of(COURSE, "ten"), []
    for number in range(size):
        chosen = {}
        for id, known in variants.items():
            if (luck := rng.random()) < OWN_WAY + MISTAKEN:
                chosen[id] = known[-1 if luck < MISTAKEN else 0]
        source = submission_files(COURSE, "ten", chosen)["functions.py"].decode()
        # Of another length each, so that Python never takes one's bytecode for the next one's.
        sources.append(f"{source}\nSTUDENT = {'x' * number!r}\n")
    return sources


def propgrade(home: Path, name: str, cache: str) -> tuple[float, list[int]]:
    command = [*GRADER, "grade", home / "class", "--course", COURSE.root, "--out", home / name]
    cpu = cost_of(*command, env={"PROPGRADE_CACHE": str(home / cache)}).cpu
    with open(home / name / "grades.csv", encoding="utf-8-sig") as file:
        return cpu / CLASS_SIZE, [int(row["score"]) for row in csv.DictReader(file)]


def floor(sources: list[str], cases: dict[str, list[Any]]) -> float:
    modules: list[dict[str, Any]] = [{} for _ in sources]
    for source, module in zip(sources, modules):
        exec(source, module)
    start = time.process_time()
    for module in modules:
        for name, calls in cases.items():
            for arguments in calls:
                module[name](*arguments)
    return (time.process_time() - start) / len(sources)


def installed(folder: Path, peer: str) -> Path:
    tools = folder.resolve() / peer / "bin"
    if not tools.exists():
        cost_of(sys.executable, "-m", "venv", tools.parent)
    kernel = ["ipykernel"] * (peer in ("nbgrader", "otter-grader"))
    cost_of(tools / "pip", "install", peer, "numpy", *kernel)
    return tools


def main(home: Path, peers_folder: Path | None, only: list[str]) -> None:
    sources = made_up_class(CLASS_SIZE)
    write_files(home / "class", {f"s{n:03}/functions.py": s for n, s in enumerate(sources)})
    costs = {}
    costs["propgrade, recording the cases too"], scores = propgrade(home, "first", "cache")
    ours = min(propgrade(home, f"run{n}", "cache")[0] for n in range(REPEATS))
    costs["**propgrade**"] = ours

    (problem,) = read_bank(home / "first/saved/ten.bank").problems
    cases = {
        name: [wire.decode(case.calls[0]) for case in part.recordings[0].cases]
        for name, part in problem.parts.items()
    }
    costs["the calls alone, in one warm process"] = min(
        floor(sources, cases) for _ in range(REPEATS)
    )
    shared = {
        "solution.py": COURSE.reference_file("ten", "functions").read_text(),
        "comparing.py": peers.COMPARE.format(cases=str(home / "cases.pickle")),
    }
    write_files(home, {"cases.pickle": pickle.dumps(cases)})

    others = {"pytest with hypothesis": peers.pytest_with_hypothesis}
    others |= peers.PEERS if peers_folder else {}
    for name, grade in others.items():
        if only and name.split()[0] not in only:
            continue
        tools = installed(peers_folder, name) if peers_folder and name in peers.PEERS else Path()
        timings = []
        for repeat in range(2):  # The first also compiles bytecode.
            place = write_files(home / f"{name}-{repeat}".replace(" ", "-"), shared)
            cpu, passed = grade(tools, place, sources[:PEERS_SAMPLE])
            assert passed == scores[:PEERS_SAMPLE], (name, passed, scores[:PEERS_SAMPLE])
            timings.append(cpu / PEERS_SAMPLE)
        costs[name] = min(timings)

    print(
        f"{sum(map(len, cases.values()))} cases, {sum(s < 10 for s in scores)} students with a slip"
    )
    rows = [[name, f"{1000 * cpu:.1f}", f"{cpu / ours:.2f}"] for name, cpu in costs.items()]
    rows.sort(key=lambda row: float(row[1]))
    print_table(["", "CPU per submission, ms", "Ratio to propgrade"], rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", type=Path, metavar="DIR")
    parser.add_argument("--only", nargs="+", default=[], choices=["pytest", *peers.PEERS])
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder), args.peers, args.only)
