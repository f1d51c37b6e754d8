"""Running a check on its recorded cases, with a student's results in place of the reference's."""

from collections.abc import Callable
from typing import Any, NamedTuple

from hypothesis.errors import UnsatisfiedAssumption

from grader import wire
from grader.authoring.checks import Check
from grader.authoring.compare import Mismatch, absolute_floor, difference
from grader.authoring.plots import read_plot
from grader.authoring.raising import FromAnswer, exception_for
from grader.course.bank import Case, Recording
from grader.errors import CourseError, GraderError
from grader.judge.conform import conform
from grader.results import Kind

REMEMBERED = 6
AUTHORS_FAULTS = (NameError, ImportError, UnsatisfiedAssumption)
"""No result of a student's can be to blame for these."""


class Broken(NamedTuple):
    """A case that failed."""

    reason: str
    values: tuple[Any, ...]
    """What was compared and what it should have been, if the check compared anything."""
    calls: list[bytes]
    results: list[bytes]


class Interrupted(Exception):
    """Raised by a round trip that gave no result. It passes through the check."""


def as_seen(result: bytes, plot: bool) -> Any:
    """What a call with this recorded result does inside a check."""
    value = wire.decode(result)
    if type(value) is wire.Raised:
        raise exception_for(value)
    return read_plot(value) if plot else value


class Replay:
    """One check. What it decodes from the bank is kept for the whole class."""

    def __init__(self, check: Check, recording: Recording, kind: Kind) -> None:
        self.check, self.recording, self.kind = check, recording, kind
        self.calls = [call for case in recording.cases for call in case.calls]
        self.results = [result for case in recording.cases for result in case.results]
        self.size = sum(map(len, self.results))
        self._trials: dict[int, _Trial] = {}
        self._passed = [[case.results] for case in recording.cases]
        """Results known to pass, bit for bit: the reference's, and a few other roundings."""

    def failure(
        self, position: int, results: list[bytes], round_trip: Callable[[bytes], bytes]
    ) -> Broken | None:
        """How the case fails, given the results of its planned calls."""
        case = self.recording.cases[position]
        if results in (passed := self._passed[position]):
            return None
        if not (trial := self._trials.get(position)):
            trial = self._trials[position] = _Trial(self.check, case, self.kind)
        absolute_floor.set(self.recording.floor)
        try:
            trial.run(results, round_trip)
        except (GraderError, Interrupted):
            raise
        except Exception as error:
            if isinstance(error, AUTHORS_FAULTS) and not isinstance(error, FromAnswer):
                name = self.recording.name
                raise CourseError(f"The check `{name}` is faulty: {error!r}") from error
            broken = Broken(*_explain(error), trial.made, trial.returned)
            self._see_that_the_reference_passes(trial)
            return broken
        if trial.made == case.calls and len(passed) < REMEMBERED:  # So it took no round trip.
            passed.append(results)
        return None

    def _see_that_the_reference_passes(self, trial: "_Trial") -> None:
        """The bank may come from another machine, and the check may have been edited since."""
        if not trial.proved:
            results = iter(trial.case.results)
            try:
                trial.run([], lambda call: next(results))
            except Exception as error:
                name = self.recording.name
                raise CourseError(f"The check `{name}` fails on the right answer.") from error
            trial.proved = True


def _explain(error: Exception) -> tuple[str, tuple[Any, ...]]:
    if isinstance(error, FromAnswer):
        return f"The function raised {type(error).__name__}: {error}", ()
    if isinstance(error, Mismatch):
        return error.reason, error.values
    if isinstance(error, AssertionError):
        return str(error).strip()[:1000] or "The result does not have this property.", ()
    return f"The result cannot be used as the question describes ({str(error)[:200]}).", ()


class _Trial:
    """One case, playing the parts of `answer` and `reference`."""

    def __init__(self, check: Check, case: Case, kind: Kind) -> None:
        self.check, self.case, self.kind = check, case, kind
        self.inputs = wire.decode(case.inputs)
        self.models = [wire.decode(result) for result in case.results]
        self.proved = False
        # The drawn objects live as long as this does, so a call on them is known by identity.
        drawn = list(self.inputs.values())
        drawn += [item for value in drawn if type(value) in (tuple, list) for item in value]
        self.lasting = set(map(id, drawn))
        self.encoded: dict[tuple[int, ...], bytes] = {}
        self.asked = {(name, call): value for name, call, value in case.asked}

    def run(self, results: list[bytes], round_trip: Callable[[bytes], bytes]) -> None:
        self.results, self.round_trip = results, round_trip
        self.made: list[bytes] = []
        self.returned: list[bytes] = []
        self.sampled = 0
        self.check.run(self.answer, self.ask, self.inputs)

    def answer(self, /, *arguments: Any, **keywords: Any) -> Any:
        position, case = len(self.made), self.case
        if keywords:
            arguments = wire.arguments_of(arguments, keywords)
        if self.kind == "sampler":
            arguments = wire.with_rng(arguments, case.seed + position)
        call = self._encode(arguments)
        planned = position < len(self.results) and call == case.calls[position]
        self.made.append(call)
        self.returned.append(self.results[position] if planned else self.round_trip(call))
        try:
            value = wire.decode(self.returned[-1])
        except ValueError:
            raise Mismatch("The result is not plain data, or is nested too deeply.") from None
        if type(value) is wire.Raised:
            raise exception_for(value)
        if self.kind == "plot":
            return read_plot(value)
        if position < len(self.models):
            # Only a planned call is known to have a result of the recorded size.
            return conform(value, self.models[position], self.check.any_length or not planned)
        return value

    def ask(self, name: str, arguments: tuple[Any, ...]) -> Any:
        own = name == self.check.part
        if own and self.kind == "sampler":  # Equal arguments gave other draws each time.
            value = [value for asked, _, value in self.case.asked if asked == name][self.sampled]
            self.sampled += 1
        else:
            value = self.asked.get((name, self._encode(arguments))) or self._nearest(
                name, arguments
            )
        return as_seen(value, own and self.kind == "plot")

    def _encode(self, arguments: tuple[Any, ...]) -> bytes:
        identities = tuple(map(id, arguments))
        if not (call := self.encoded.get(identities)):
            call = wire.encode_input(list(arguments))
            if self.lasting.issuperset(identities):
                self.encoded[identities] = call
        return call

    def _nearest(self, name: str, arguments: tuple[Any, ...]) -> bytes:
        """Arguments that the check computes may round differently on another machine."""
        for (asked, call), value in self.asked.items():
            if asked == name and not difference(arguments, wire.decode(call), 1e-9, 1e-12, "it"):
                return value
        raise CourseError(
            f"The check asks `reference` for a value of `{name}` that was not recorded."
        )
