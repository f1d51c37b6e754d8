"""Judges on this machine: one process for each core."""

from concurrent.futures import BrokenExecutor, Executor, Future
from functools import partial

from grader.batch.jobs import Job
from grader.course.bank import Bank
from grader.course.folders import Course
from grader.judge.marking import Judge
from grader.pools import can_fork, process_pool
from grader.results import Report
from grader.sandbox.launch import Terms
from grader.sandbox.workers import Workers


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
            judge = Judge(self.course, self.bank, pictures=True) if can_fork() else None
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


class _Seat:
    """What a process of the pool keeps from one job to the next."""

    judge: Judge
    workers: Workers

    @classmethod
    def take(cls, judge: Judge | None, course: Course, bank: Bank, terms: Terms) -> None:
        from multiprocessing.util import Finalize

        cls.judge, cls.workers = judge or Judge(course, bank, pictures=True), Workers(terms)
        Finalize(None, cls.workers.close, exitpriority=0)

    @classmethod
    def mark(cls, job: Job) -> Report:
        return cls.judge.report(cls.workers, *job)
