"""Recording how a function's known mistakes behave, so that a bank needs none of their code."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from grader import wire
from grader.authoring.checks import Check
from grader.authoring.variants import Variant
from grader.course.bank import Case, Mistake, PartBank
from grader.course.outline import Question
from grader.errors import CourseError
from grader.judge.replay import Replay
from grader.worker import calls

SPREAD, TELLING = 6, 3
"""Probes taken evenly from the cases, and for each mistake from the cases that it fails."""


def record_mistakes(
    bank: PartBank,
    question: Question,
    checks: dict[str, Check],
    variants: list[Variant],
    place: Callable[[Variant], str],
) -> None:
    mistakes = [variant for variant in variants if not variant.right]
    for mistake in mistakes:
        if mistake.fails and mistake.fails not in checks:
            raise CourseError(f"{place(mistake)}: `{mistake.fails}` is no check of this part")
        if not callable(mistake.answer):
            raise CourseError(f"{place(mistake)}: a mistake in a function must be a function")
    bank.mistakes = [Mistake(m.hint, fails=m.fails) for m in mistakes if m.fails]
    if question.kind == "sampler":
        return
    plot = question.kind == "plot"
    replays = [Replay(checks[r.name], r, question.kind) for r in bank.recordings]
    replays = [replay for replay in replays if not replay.check.costly]
    quick = [replay for replay in replays if not replay.check.seconds] or replays
    slow = [replay for replay in replays if replay not in quick]
    cases = [case for replay in quick for case in replay.recording.cases]
    chosen = cases[:: len(cases) // SPREAD + 1] if not plot else cases[:1]
    told_by_results = []
    for mistake in (mistake for mistake in mistakes if not mistake.fails):
        failed = list(islice(_failed_cases(mistake.answer, quick), 1 if plot else TELLING))
        # One that fails no case here would be taken for every answer that is right on the probes.
        if failed := failed or list(islice(_failed_cases(mistake.answer, slow), 1)):
            chosen += failed
            told_by_results.append(mistake)
    bank.probes = list(dict.fromkeys(call for case in chosen for call in case.calls[:2] if call))
    for mistake in told_by_results:
        results = [_result(mistake.answer, probe, plot) for probe in bank.probes]
        bank.mistakes.append(Mistake(mistake.hint, results))


def _failed_cases(function: Callable[..., Any], replays: list[Replay]) -> Iterator[Case]:
    for replay in replays:
        for position, case in enumerate(replay.recording.cases):
            if fails_case(function, replay, position):
                yield case


def fails_case(function: Callable[..., Any], replay: Replay, position: int) -> bool:
    """Whether a function of the author's, called in this process, fails one recorded case."""
    run = partial(_result, function, plot=replay.kind == "plot", catching=replay.recording.raises)
    results = [call and run(call) for call in replay.recording.cases[position].calls]
    return replay.failure(position, results, run) is not None


def _result(function: Callable[..., Any], call: bytes, plot: bool, catching: bool = False) -> bytes:
    try:
        return calls.call(function, call, plot)
    except Exception as error:
        return wire.encode_raised(error) if catching else wire.encode_opaque(type(error).__name__)
