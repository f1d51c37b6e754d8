"""Judges on this machine: one process for each core."""

from concurrent.futures import BrokenExecutor, Executor, Future
from functools import partial
from typing import TYPE_CHECKING

from grader.batch.jobs import Job
from grader.course.bank import Bank
from grader.course.folders import Course
from grader.pools import can_fork, process_pool
from grader.results import Report
from grader.sandbox.launch import Terms
from grader.sandbox.workers import Workers

if TYPE_CHECKING:
    from grader.judge.marking import Judge


class LocalJudges:
    """Nothing is started until there is a job."""

    deaths: tuple[type[Exception], ...] = (BrokenExecutor,)

    def __init__(self, course: Course, bank: Bank, terms: Terms, size: int) -> None:
        self.course, self.bank, self.terms, self.size = course, bank, terms, size
        self.pool: Executor | None = None

    def room(self) -> int:
        return 4 * self.size

    def submit(self, job: Job) -> Future[Report]:
        if not self.pool:
            self.terms.see_that_the_system_allows()
            # A forked process inherits the judge, and with it the time that its imports took.
            judge = _judge(self.course, self.bank) if can_fork() else None
            prepare = partial(_Seat.take, judge, self.course, self.bank, self.terms)
            self.pool = process_pool(self.size, prepare)
        try:
            return self.pool.submit(_Seat.mark, job)
        except BrokenExecutor:
            self.close()
            return self.submit(job)

    def close(self) -> None:
        if self.pool:
            self.pool.shutdown(cancel_futures=True)
            self.pool = None


def _judge(course: Course, bank: Bank) -> "Judge":
    from grader.judge.marking import Judge  # A run with nothing to mark is spared its imports.

    return Judge(course, bank, pictures=True)


class _Seat:
    """What a process of the pool keeps from one job to the next."""

    judge: "Judge"
    workers: Workers

    @classmethod
    def take(cls, judge: "Judge | None", course: Course, bank: Bank, terms: Terms) -> None:
        from multiprocessing.util import Finalize

        cls.judge, cls.workers = judge or _judge(course, bank), Workers(terms)
        Finalize(None, cls.workers.close, exitpriority=0)

    @classmethod
    def mark(cls, job: Job) -> Report:
        return cls.judge.report(cls.workers, *job)
