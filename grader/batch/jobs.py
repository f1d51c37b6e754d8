"""Getting a report for every job, although the processes that make them may die."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import NamedTuple, Protocol

from grader.intake.submission import Submission
from grader.results import Report


class Job(NamedTuple):
    student: str
    submission: Submission
    problems: list[str]


class Judges(Protocol):
    """Processes that mark, here or on a cluster."""

    deaths: tuple[type[Exception], ...]
    """What a job raises when its judge has died."""

    def room(self) -> int:
        """How many jobs to have under way."""

    def submit(self, job: Job) -> Future[Report]: ...


def reports_for(
    jobs: Iterable[Job], judges: Judges, give_up: Callable[[Job], Report]
) -> Iterator[Report]:
    """In the order in which they finish. Jobs are taken only as there is room for them."""
    running: dict[Future[Report], Job] = {}
    orphans: list[Job] = []

    def finished() -> Iterator[Report]:
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            job = running.pop(future)
            if isinstance(future.exception(), judges.deaths):
                orphans.append(job)
            else:
                yield future.result()

    for job in jobs:
        running[judges.submit(job)] = job
        while len(running) >= judges.room():
            yield from finished()
    while running:
        yield from finished()
    # One at a time, so that a job that kills its judge takes no other job with it again.
    for job in orphans:
        future = judges.submit(job)
        yield give_up(job) if isinstance(future.exception(), judges.deaths) else future.result()
