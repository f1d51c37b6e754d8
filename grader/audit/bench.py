"""The audit's tasks, each run in one of a pool of processes that has workers of its own."""

import warnings
from concurrent.futures import Executor
from functools import partial
from multiprocessing.util import Finalize
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from grader.audit.findings import Fate
from grader.audit.mutants import Mutant
from grader.audit.quick import QuickJudge
from grader.audit.source import Code
from grader.audit.submissions import reference_files
from grader.course.bank import Bank, ProblemBank
from grader.course.folders import Course
from grader.course.record import record_problem
from grader.errors import GraderError
from grader.intake.submission import Submission
from grader.judge.marking import Judge
from grader.pools import process_pool
from grader.results import PartResult
from grader.sandbox.libraries import libraries_of
from grader.sandbox.workers import Workers

Entry = tuple[dict[str, bytes], str]
"""A submission's files, and the problem or part to mark."""


class Bench:
    def __init__(self, root: Path, bank: Bank) -> None:
        self.course, self.bank = Course(root), bank
        self.workers = Workers.for_own_code(self.course.secrets)
        Finalize(self, self.workers.close, exitpriority=0)  # A pool's process skips atexit.
        self.judge = Judge(self.course, bank)
        self.reference = reference_files(self.course, bank.name)
        self.quick = {
            p.problem.name: QuickJudge(self.course, bank.name, _without_hints(p), self.reference)
            for p in bank.problems
        }


_bench: Bench


def benches(course: Course, bank: Bank, jobs: int) -> Executor:
    return process_pool(jobs, partial(_set_up, course.root, bank))


def _set_up(root: Path, bank: Bank) -> None:
    global _bench
    warnings.simplefilter("ignore")
    np.seterr(all="ignore")
    _bench = Bench(root, bank)


def mark(entry: Entry, judge: Judge | None = None) -> list[PartResult]:
    """As a student's work is marked."""
    files, only = entry
    return (judge or _bench.judge).report(_bench.workers, "audit", Submission(files), [only]).parts


def mark_afresh(problem: str, salt: int, entries: list[Entry]) -> list[list[PartResult]]:
    """On the cases of another seed. Seed 0 is the kit's, less what a kit leaves for later."""
    course, bank = _bench.course, _bench.bank
    recorded = record_problem(course.root, bank.name, problem, "", not salt, salt)
    judge = Judge(course, replace(bank, problems=[recorded]))

    def waits(result: PartResult) -> bool:
        later = result.kind == "choice" or recorded.parts[result.name].withheld
        return not salt and later and result.status == "pending"

    return [[result for result in mark(entry, judge) if not waits(result)] for entry in entries]


def fate(mutant: Mutant) -> Fate | GraderError:
    try:
        return _fate(mutant)
    except GraderError as error:
        return error


def _fate(mutant: Mutant) -> Fate:
    file, launcher = f"{mutant.home.module}.py", _bench.workers.launcher()
    files = _bench.reference | {file: Code(_bench.reference[file]).edited([mutant.edit])}
    fates = set()
    for problem, part in mutant.parts:
        launcher.preload(libraries_of(_bench.reference, [problem]))
        if (found := _bench.quick[problem].fate(launcher, part, files)) == "caught":
            return found
        fates.add(found)
    order: list[Fate] = ["pending", "different", "close", "same", "idle"]
    return min(fates, key=order.index)


def _without_hints(bank: ProblemBank) -> ProblemBank:
    return replace(bank, parts={n: replace(part, mistakes=[]) for n, part in bank.parts.items()})
