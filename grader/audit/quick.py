"""Marking a mutant: the judge's own verdict, without the work that goes into feedback."""

import time

from grader import wire
from grader.audit.findings import Fate
from grader.authoring.compare import difference
from grader.course.bank import ProblemBank
from grader.course.folders import Course
from grader.errors import GraderError
from grader.intake.submission import Submission
from grader.judge.called import Examination
from grader.judge.marking import ProblemJudge
from grader.results import Failure, PartResult
from grader.sandbox.launch import Launcher
from grader.sandbox.session import Session
from grader.sandbox.watch import Deadline
from grader.worker.protocol import Call, Called

LEAST_SECONDS, SLOWDOWN = 0.5, 10
"""A mutant's call is taken for endless after this, or this many times the whole part's time."""


class Witness(Session):
    """A session that keeps every result, and waits less long for one."""

    patience = float("inf")
    results: dict[bytes, bytes]

    def call(self, request: Call, seconds: float) -> Called:
        called = super().call(request, min(seconds, self.patience))
        self.results.update(zip(request.calls, called.results))
        return called


class QuickJudge(ProblemJudge):
    def __init__(
        self, course: Course, assignment: str, bank: ProblemBank, reference: dict[str, bytes]
    ) -> None:
        super().__init__(course, assignment, bank, pictures=False)
        self.assignment, self.reference = assignment, reference
        self.baselines: dict[str, tuple[float, dict[bytes, bytes]]] = {}

    def fate(self, launcher: Launcher, part: str, files: dict[str, bytes]) -> Fate:
        if part not in self.baselines:
            launcher.launch().end()  # This waits for any libraries that the server is loading.
            start = time.monotonic()
            _, results = self._trial(launcher, part, self.reference, float("inf"))
            self.baselines[part] = SLOWDOWN * (time.monotonic() - start), results
        patience, expected = self.baselines[part]
        result, results = self._trial(launcher, part, files, max(LEAST_SECONDS, patience))
        if result.status == "error":
            raise GraderError(result.message)
        if result.status in ("failed", "unanswered"):
            return "caught"
        if result.status == "pending":
            return "pending"
        pairs = [(got, expected[call]) for call, got in results.items() if call in expected]
        changed = [(wire.decode(got), wire.decode(due)) for got, due in pairs if got != due]
        # A constant has no other inputs, so one that keeps its first two digits is still right.
        rtol = 0.01 if result.kind == "number" else 1e-9
        if any(difference(got, due, rtol, 1e-12, "it") for got, due in changed):
            return "different"
        if result.kind in ("number", "formula"):
            return "idle"
        return "close" if changed else "same"

    def _trial(
        self, launcher: Launcher, part: str, files: dict[str, bytes], patience: float
    ) -> tuple[PartResult, dict[bytes, bytes]]:
        """In a worker of its own, so that no failure has to be confirmed."""
        session = Witness(launcher, self.assignment, files, Deadline())
        session.patience, session.results = patience, {}
        try:
            questions = self.questions([f"{self.name}.{part}"])
            (result,) = self.marks(session, Submission(files), questions, [])
            if not questions[0].signature and self.name in session.loaded:
                session.results[b""] = session.loaded[self.name].answers[part].value
        finally:
            session.close()
        return result, session.results

    def _mark_function(self, result: PartResult, examination: Examination) -> None:
        if any(examination.losses([replay]) for replay in self.replays[result.name]):
            result.failure = Failure("A check failed.")
