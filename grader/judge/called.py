"""Marking a function, a sampler or a plot."""

import contextlib
from typing import NamedTuple

from grader import wire
from grader.authoring.plots import read_plot
from grader.course.bank import PartBank
from grader.course.outline import Question
from grader.intake.submission import Submission
from grader.judge.behaviour import behaviour_of, label, matching_hint
from grader.judge.feedback import failure_from, show_calls, show_value
from grader.judge.replay import Broken, Interrupted, Replay
from grader.results import Failure
from grader.sandbox import pace
from grader.sandbox.session import Accident, Session
from grader.worker.protocol import Call, Called, Trouble

SECONDS_PER_CALL = 4
SPARE_ROOM = 4 << 20
"""Results may take this many bytes, and ten times those of the reference."""
PNG = b"\x89PNG\r\n\x1a\n"


class Loss(NamedTuple):
    """A check that failed."""

    replay: Replay
    failure: Failure
    trouble: Trouble | None

    @property
    def share(self) -> float:
        """Of the part's points. A share for a cost is for answers that are slow, and not wrong."""
        check = self.replay.check
        return check.share if check.share and (self.trouble or not check.limited) else 1


class Examination:
    """One student's function under one part's checks."""

    def __init__(
        self,
        session: Session,
        submission: Submission,
        module: str,
        question: Question,
        photograph: bool,
    ) -> None:
        self.session, self.submission = session, submission
        self.module, self.question = module, question
        self.photograph, self.picture = photograph, b""

    def losses(self, replays: list[Replay]) -> list[Loss]:
        """The checks that fail, up to the first that costs the whole part."""
        losses = []
        for replay in replays:
            if loss := self._confirmed_loss(replay):
                losses.append(loss)
                if loss.share == 1:
                    return [loss]
        return losses

    def _confirmed_loss(self, replay: Replay) -> Loss | None:
        """Other code may have spoilt the worker, so a failure counts only in an unshared one."""
        session = self.session
        if replay.check.megabytes:
            session.reset()
        shared = session.used_by_others(self.module, self.question.name)
        loss = self._loss(replay)
        if loss and shared and not (loss.trouble and loss.trouble.kind == "time"):
            session.reset()
            loss = self._loss(replay)
        if replay.check.megabytes:
            session.reset()  # Its limit cannot be raised again.
        return loss

    def _loss(self, replay: Replay) -> Loss | None:
        def round_trip(call: bytes) -> bytes:
            reply, _ = self._call(replay, [call])
            if reply.trouble:
                raise Interrupted(call, reply)
            return reply.results[0]

        reply, stopped_at = self._call(replay, replay.calls)
        if reply.results == replay.results:
            return None
        start = 0
        for position, case in enumerate(replay.recording.cases):
            end = start + len(case.calls)
            if end > len(reply.results):
                assert reply.trouble
                printed = reply.printed.get(stopped_at, "")
                return self._accident(replay, reply.trouble, replay.calls[stopped_at], printed)
            try:
                broken = replay.failure(position, reply.results[start:end], round_trip)
            except Interrupted as interrupted:
                call, lone = interrupted.args
                return self._accident(replay, lone.trouble, call, lone.printed.get(0, ""))
            if broken:
                return self._broken(replay, broken, reply.printed.get(start, ""))
            start = end
        return None

    def _call(
        self, replay: Replay, calls: list[bytes], keep_going: bool = False
    ) -> tuple[Called, int]:
        """The reply, with a result for every call or else a trouble, and where that struck."""
        check, plot = replay.check, self.question.kind == "plot"
        room = SPARE_ROOM + 10 * replay.size
        wanted = plot and self.photograph and not self.picture
        request = Call(
            self.module, self.question.name, calls, room, plot, wanted, keep_going, check.megabytes
        )
        request.catching = replay.recording.raises
        seconds = check.seconds or SECONDS_PER_CALL
        if check.flops:  # The watch stretches seconds on a slow machine, and these are real ones.
            seconds = check.flops * pace.seconds_per_flop() / pace.slowness()
        try:
            reply = self.session.call(request, seconds)
        except Accident as accident:
            return Called([], accident.trouble), min(accident.call, len(calls) - 1)
        del reply.results[len(calls) - bool(reply.trouble) :]
        if len(reply.results) < len(calls) and not reply.trouble:
            reply.trouble = Trouble("crashed", "It wrote over its connection to the grader.")
        if wanted and reply.picture.startswith(PNG):
            self.picture = reply.picture
        return reply, len(reply.results)

    def _accident(self, replay: Replay, trouble: Trouble, call: bytes, printed: str) -> Loss:
        failure = failure_from(trouble, self.submission)
        return self._described(Loss(replay, failure, trouble), [call], printed)

    def _broken(self, replay: Replay, broken: Broken, printed: str) -> Loss:
        failure = Failure(broken.reason)
        if replay.check.hidden:
            failure.reason = "A hidden check failed."
        elif broken.values:
            failure.got, failure.expected = map(show_value, broken.values)
        elif broken.results:
            with contextlib.suppress(ValueError, AssertionError):
                got = wire.decode(broken.results[0 if self.question.kind == "sampler" else -1])
                failure.got = show_value(read_plot(got) if self.question.kind == "plot" else got)
        return self._described(Loss(replay, failure, None), broken.calls, printed)

    def _described(self, loss: Loss, calls: list[bytes], printed: str) -> Loss:
        check, failure = loss.replay.check, loss.failure
        failure.property = check.title
        if not check.hidden:
            failure.call = show_calls(self.question.name, calls, self.question.kind == "sampler")
            failure.printed = printed[:400].rstrip()
        elif loss.trouble and loss.trouble.kind == "raised":
            # An exception's message is the student's to write, and could spell out the input.
            failure.reason = f"A hidden check ended in {failure.reason.partition(':')[0][:40]}."
        return loss

    def diagnosis(self, loss: Loss, bank: PartBank) -> tuple[str, str]:
        """The label of the answer's behaviour, and the hint of the known mistake that it is."""
        name, trouble = loss.replay.recording.name, loss.trouble
        hint = next((mistake.hint for mistake in bank.mistakes if mistake.fails == name), "")
        check = loss.replay.check
        if check.costly and (trouble.kind == "raised" if trouble else check.limited):
            hint = ""  # It is about the cost, and that is not what went wrong.
        behaviour = label("group", name, trouble and trouble.kind)
        if trouble and trouble.kind != "raised":
            return behaviour, hint if trouble.kind in ("time", "memory") else ""
        if bank.probes and not check.costly:
            reply, _ = self._call(loss.replay, bank.probes, keep_going=True)
            if not reply.trouble:
                hint = matching_hint(reply.results, bank.mistakes) or hint
                behaviour = behaviour_of(reply.results)
        return label("group", hint) if hint else behaviour, hint
