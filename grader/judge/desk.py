"""A judge together with the workers that it commands: all that it takes to mark."""

from collections.abc import Collection

from grader.course.bank import Bank
from grader.course.folders import Course
from grader.files import cache_folder
from grader.intake.submission import Submission
from grader.judge.marking import Judge
from grader.results import Report
from grader.sandbox.canary import best_launcher
from grader.sandbox.launch import Launcher, Terms
from grader.sandbox.watch import Deadline


class Desk:
    """It marks on the first of the terms that this machine keeps, or raises Unconfinable."""

    def __init__(self, judge: Judge, *terms: Terms) -> None:
        self.judge, self.terms = judge, terms
        self._launcher: Launcher | None = None

    @property
    def launcher(self) -> Launcher:
        if not self._launcher or self._launcher.lost:
            self.close()
            self._launcher = best_launcher(*self.terms)
        return self._launcher

    def mark(
        self,
        student: str,
        submission: Submission,
        only: Collection[str] = (),
        deadline: Deadline | None = None,
    ) -> Report:
        launcher = self.launcher
        report = self.judge.report(launcher, student, submission, only, deadline)
        if launcher.lost:  # The submission need not be to blame, so it gets a second try.
            report = self.judge.report(self.launcher, student, submission, only, deadline)
        return report

    def close(self) -> None:
        if self._launcher:
            self._launcher.close()
            self._launcher = None

    def __enter__(self) -> "Desk":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def own_desk(course: Course, bank: Bank) -> Desk:
    """For the user's own code: confined where that is possible, and working everywhere."""
    return Desk(Judge(course, bank), Terms("landlock", secrets_of(course)), Terms("none"))


def secrets_of(course: Course) -> tuple[str, ...]:
    """The folders that hold answers."""
    return str(course.root), str(cache_folder())
