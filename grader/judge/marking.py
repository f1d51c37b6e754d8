"""From a submission to the mark for each part."""

import contextlib
import warnings
from collections.abc import Collection, Iterator
from typing import Any

import numpy as np

from grader import wire
from grader.authoring.checks import Check, checks_in
from grader.course.bank import Bank, PartBank, ProblemBank
from grader.course.folders import Course
from grader.course.outline import Question
from grader.errors import CourseError, GraderError
from grader.intake.submission import Submission
from grader.judge.behaviour import label
from grader.judge.called import Examination
from grader.judge.feedback import failure_from, locate, show_value
from grader.judge.replay import Replay
from grader.results import Failure, PartResult, Report, Status, report_of, total
from grader.sandbox.launch import Launcher
from grader.sandbox.libraries import libraries_of
from grader.sandbox.session import Accident, Session
from grader.sandbox.watch import Deadline
from grader.sandbox.workers import Workers
from grader.worker.protocol import Found, Load, Loaded

MOST_NOTES = 10


class Judge:
    """Marks any number of submissions to one assignment."""

    def __init__(self, course: Course, bank: Bank, pictures: bool = False) -> None:
        """Drawing a plot's picture takes longer than marking it, so it is done only for pages."""
        self.assignment = bank.name
        self.problems = [ProblemJudge(course, bank.name, p, pictures) for p in bank.problems]

    def report(
        self,
        workers: Workers,
        student: str,
        submission: Submission,
        only: Collection[str] = (),
        deadline: Deadline | None = None,
    ) -> Report:
        """The marks for all parts, or `only` for some problems and parts."""
        for _ in range(2):  # The submission need not be to blame for the loss of a worker server.
            launcher = workers.launcher()
            report = self._report(launcher, student, submission, only, deadline or Deadline())
            if not launcher.lost:
                break
        return report

    def _report(
        self,
        launcher: Launcher,
        student: str,
        submission: Submission,
        only: Collection[str],
        deadline: Deadline,
    ) -> Report:
        report = report_of(student, self.assignment, [])
        report.notes, report.error = list(submission.notes), submission.error
        chosen = [(judge, qs) for judge in self.problems if (qs := judge.questions(only))]
        launcher.preload(libraries_of(submission.files, [judge.name for judge, _ in chosen]))
        session = Session(launcher, self.assignment, submission.files, deadline)
        try:
            with warnings.catch_warnings(), np.errstate(all="ignore"):
                warnings.simplefilter("ignore")
                for judge, questions in chosen:
                    report.parts += judge.marks(session, submission, questions, report.notes)
        finally:
            session.close()
        report.score = report.raw_score
        report.max_score = total(part.max_score for part in report.parts)
        return report


class ProblemJudge:
    def __init__(self, course: Course, assignment: str, bank: ProblemBank, pictures: bool) -> None:
        self.bank, self.name, self.pictures = bank, bank.problem.name, pictures
        self.request = Load(self.name, {q.name: q.kind for q in bank.problem.questions})
        self.written: dict[str, Check] = {}
        self.replays: dict[str, list[Replay]] = {}
        self.fault = ""
        try:
            checks = checks_in(course.load(course.checks_file(assignment, self.name)))
            self.written = {check.part: check for check in checks.values() if check.written}
            for question in bank.problem.questions:
                self.replays[question.name] = [
                    Replay(checks[recording.name], recording, question.kind)
                    for recording in bank.parts[question.name].recordings
                ]
        except CourseError as error:
            self.fault = str(error)
        except KeyError as name:
            self.fault = f"The check {name} is missing from test_{self.name}.py."

    def questions(self, only: Collection[str]) -> list[Question]:
        everything = not only or self.name in only
        questions = self.bank.problem.questions
        return [q for q in questions if everything or f"{self.name}.{q.name}" in only]

    def marks(
        self, session: Session, submission: Submission, questions: list[Question], notes: list[str]
    ) -> Iterator[PartResult]:
        loaded: Loaded | None = None
        for question in questions:
            bank = self.bank.parts[question.name]
            result = PartResult(
                f"{self.name}.{question.name}", 0, question.points, "failed", "", question.kind
            )
            try:
                if self._can_be_marked(result, bank, submission):
                    loaded = loaded or self._load(session, submission, notes)
                    self._mark(result, question, loaded, session, submission)
            except GraderError as error:
                session.close()
                _settle(result, "error", str(error))
            yield result

    def _can_be_marked(self, result: PartResult, bank: PartBank, submission: Submission) -> bool:
        if fault := bank.fault or self.fault:
            raise CourseError(f"This part cannot be marked, by a fault in the course. {fault}")
        if obstacle := submission.error or submission.ambiguous.get(self.name):
            raise GraderError(obstacle)
        if f"{self.name}.py" in submission.files:
            return True
        _settle(result, "unanswered", submission.missing.get(self.name, f"No {self.name}.py."))
        return False

    def _load(self, session: Session, submission: Submission, notes: list[str]) -> Loaded:
        try:
            shared = session.used_by_others(self.name)
            earlier = [trouble for other in session.loaded.values() for trouble in other.troubles]
            loaded = session.load(self.request)
            if shared and any(t.kind == "raised" and t not in earlier for t in loaded.troubles):
                session.reset()  # Another module may be to blame.
                loaded = session.load(self.request)
        except Accident as accident:
            broken = Found("broken", trouble=accident.trouble)
            return Loaded(dict.fromkeys(self.request.kinds, broken), [])
        for trouble in loaded.troubles:
            failure = failure_from(trouble, submission)
            note = f"A statement was skipped. {failure.reason}\n{failure.traceback}".strip()
            if note not in notes and len(notes) < len(submission.notes) + MOST_NOTES:
                notes.append(note)
        return loaded

    def _mark(
        self,
        result: PartResult,
        question: Question,
        loaded: Loaded,
        session: Session,
        submission: Submission,
    ) -> None:
        bank = self.bank.parts[question.name]
        found = loaded.answers.get(question.name, Found("absent"))
        if found.state in ("absent", "blank"):
            absent = f"{self.name}.py does not define `{question.name}`."
            _settle(result, "unanswered", absent if found.state == "absent" else "Not answered.")
            return
        result.fingerprint = label("answer", found.value)
        if found.trouble:
            result.failure = failure_from(found.trouble, submission)
            result.behaviour = label("group", found.trouble.kind)
        elif question.signature:
            examination = Examination(session, submission, self.name, question, self.pictures)
            self._mark_function(result, examination)
        elif bank.key or not bank.withheld:
            self._mark_written(result, loaded)
        if failure := result.failure:
            if not failure.file:
                failure.file, failure.line = locate(f"{self.name}.py", found.line, submission)
            result.message = failure.text() + f"\nHint: {result.hint}" * bool(result.hint)
        elif result.status == "pending":
            pass
        elif bank.withheld:
            passed = "The public checks passed. " * bool(bank.recordings)
            _settle(result, "pending", f"{passed}This part is marked in the instructor's run.")
        else:
            result.status, result.score = "passed", result.max_score

    def _mark_function(self, result: PartResult, examination: Examination) -> None:
        if losses := examination.losses(self.replays[result.name]):
            lost = sum(loss.share for loss in losses)
            result.score = round(result.max_score * max(0, 1 - lost), 2)
            result.failure = losses[0].failure
            bank = self.bank.parts[result.name]
            result.behaviour, result.hint = examination.diagnosis(losses[0], bank)
        result.picture = examination.picture

    def _mark_written(self, result: PartResult, loaded: Loaded) -> None:
        bank = self.bank.parts[result.name]
        if result.name not in self.written:
            raise CourseError(f"The check of `{result.name}` is missing from test_{self.name}.py.")
        written = self.written[result.name].written
        assert written
        answer = _value(loaded.answers[result.name])
        present = {n: found for n, found in loaded.answers.items() if found.state == "present"}
        others = {name: _value(present[name]) for name in written.uses if name in present}
        try:
            verdict = written.judge(answer, others, bank.key)
        except Exception as error:
            raise GraderError(f"The grader failed on this answer: {error!r}") from error
        result.answer = answer.strip("\n") if isinstance(answer, str) else show_value(answer)
        result.typeset = verdict.typeset
        if verdict.outcome == "wrong":
            result.failure = Failure(verdict.message)
            known = (
                m for m in bank.mistakes if written.judge(answer, others, m.key).outcome == "right"
            )
            result.hint = next((mistake.hint for mistake in known), "")
            result.behaviour = label("group", result.hint or verdict.behaviour or verdict.message)
        elif verdict.outcome != "right":
            _settle(result, "pending", verdict.message)
            result.unfinished = verdict.outcome == "leap"
        else:
            result.message = verdict.message


def _value(found: Found) -> Any:
    with contextlib.suppress(ValueError):
        return wire.decode(found.value)
    return wire.Opaque("not plain data")


def _settle(result: PartResult, status: Status, message: str) -> None:
    result.status, result.score, result.message, result.failure = status, 0, message, None
