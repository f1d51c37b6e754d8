"""Recording one problem: a single pass of its checks over the reference."""

import contextlib
import io
import os
import tempfile
import warnings
from hashlib import blake2b
from pathlib import Path
from types import ModuleType
from typing import Any

import hypothesis
import numpy as np
from hypothesis.internal.conjecture import providers

from grader import wire
from grader.authoring.checks import Check, checks_in
from grader.authoring.compare import ABSOLUTE, absolute_floor
from grader.authoring.constants import Number
from grader.authoring.variants import Variant
from grader.course.bank import Case, Mistake, PartBank, ProblemBank, Recording
from grader.course.dependence import see_that_it_replays, unplan_dependent_calls
from grader.course.folders import Course
from grader.course.mistakes import fails_case, record_mistakes
from grader.course.outline import Question
from grader.course.reading import read_source
from grader.course.rehearse import rehearse, rows_of, search, sendable
from grader.course.slips import refuse_imports, refuse_lost_checks, refuse_lost_questions
from grader.errors import CourseError
from grader.judge.replay import Replay
from grader.worker.calls import encode_written


class Enough(BaseException):
    """Ends hypothesis's search, without its taking this for a failure to shrink."""


def record_problem(
    root: Path, assignment: str, name: str, digest: str, public: bool, salt: int = 0
) -> ProblemBank:
    """An author's slip becomes a fault of the parts that it touches. `salt` gives other cases."""
    # Hypothesis would take constants from the modules that are loaded, the reference among them.
    providers._get_local_constants = lambda: providers._local_constants
    os.environ["MPLBACKEND"] = "Agg"
    with (
        tempfile.TemporaryDirectory() as home,
        contextlib.redirect_stdout(io.StringIO()),
        warnings.catch_warnings(),
    ):
        warnings.simplefilter("ignore")
        hypothesis.configuration.set_hypothesis_home_dir(home)
        return Recorder(Course(root), assignment, name, public, salt).problem(digest)


class Recorder:
    def __init__(self, course: Course, assignment: str, name: str, public: bool, salt: int) -> None:
        self.course, self.name, self.public = course, name, public
        self.reference_file = course.reference_file(assignment, name)
        self.checks_file = course.checks_file(assignment, name)
        self.variants_file = course.variants_file(assignment, name)
        self.source = read_source(course, self.reference_file)
        # Students lack the reference, so they cannot work out the grading seed from the kit's.
        self.secret = f"{public} {salt} {self.source.text}"

    def problem(self, digest: str) -> ProblemBank:
        questions = [part.question for part in self.source.parts]
        try:
            self.load()
            parts = {q.name: self.part(q, node.lineno) for q, node in self.source.parts}
        except CourseError as error:
            parts = {question.name: PartBank(fault=str(error)) for question in questions}
        return ProblemBank(digest, self.source.problem(self.name), parts)

    def load(self) -> None:
        course = self.course
        refuse_imports(course, [self.reference_file, self.variants_file, self.checks_file])
        refuse_lost_questions(course, self.reference_file, self.source)
        self.modules: list[ModuleType] = [course.load(self.reference_file)]
        if self.variants_file.exists():
            self.modules.append(course.load(self.variants_file))
        self.variants: list[Variant] = getattr(self.modules[-1], "__variants__", [])
        module = course.load(self.checks_file) if self.checks_file.exists() else ModuleType("none")
        self.checks = checks_in(module)
        named = [(check.part, check.file, check.line) for check in self.checks.values()]
        named += [(v.part, str(self.variants_file), v.line) for v in self.variants]
        names = [part.question.name for part in self.source.parts]
        for name, file, line in named:
            if name not in names:
                raise CourseError(
                    f"{course.place(file, line)}: `{name}` is not a part. A part is a public name "
                    f"with a docstring in {self.reference_file.name}: {', '.join(names) or 'none'}."
                )
        refuse_lost_checks(course, self.checks_file, module)

    def part(self, question: Question, line: int) -> PartBank:
        checks = {name: c for name, c in self.checks.items() if c.part == question.name}
        if not checks:
            return PartBank(
                fault=f"{self.course.place(self.reference_file, line)}: the part `{question.name}` "
                f"has no check in {self.checks_file.name}. Start a helper's name with _."
            )
        shown = {name: c for name, c in checks.items() if not (self.public and c.hidden)}
        bank = PartBank(withheld=len(shown) < len(checks))
        variants = [variant for variant in self.variants if variant.part == question.name]
        check = next(iter(checks.values()))
        try:
            for check in checks.values():
                self.see_that_it_fits(check, question, len(checks))
            if check.written:
                question.kind = check.written.kind
                if shown:
                    self.written(bank, check, question, variants)
                return bank
            # The checks that cost most, and those that cost only a share, come last.
            for name, check in sorted(shown.items(), key=lambda c: (c[1].share > 0, c[1].costly)):
                bank.recordings.append(self.recording(name, check, question))
            record_mistakes(bank, question, checks, variants, self.place)
        except (Exception, SystemExit) as error:
            placed = isinstance(error, CourseError) and str(error).startswith("reference/")
            fault = error if placed else self.course.blame(error, check.file, check.line)
            return PartBank(fault=str(fault))
        return bank

    def see_that_it_fits(self, check: Check, question: Question, count: int) -> None:
        name = question.name
        if question.signature and check.written:
            raise CourseError(f"`{name}` is a function, so its checks are written with @part")
        if not question.signature and not (check.written and count == 1):
            raise CourseError(
                f"`{name}` is a written answer, so it has one check: a formula, derivation, "
                "number, choice or text"
            )
        if not check.written and not check.title:
            raise CourseError("the check needs a docstring, which is its line in the report")

    def place(self, variant: Variant) -> str:
        return self.course.place(self.variants_file, variant.line)

    def seed(self, *names: object) -> int:
        return int(blake2b(f"{names} {self.secret}".encode(), digest_size=6).hexdigest(), 16)

    def written(
        self, bank: PartBank, check: Check, question: Question, variants: list[Variant]
    ) -> None:
        assert check.written
        written, values, seed = check.written, vars(self.modules[0]), self.seed(question.name)
        others = {name: plain(values[name], "formula") for name in written.uses}

        def key(*answers: Any) -> bytes:
            answer = plain(answers[0], written.kind)
            if written.kind == "choice":
                answer = question.text, answers
            return written.record(answer, others, seed, self.public)

        answer = values[question.name]
        bank.key = key(answer, *(variant.answer for variant in variants if variant.right))
        verdict = written.judge(plain(answer, written.kind), others, bank.key)
        if isinstance(written, Number) and written.takes_for_zero(plain(answer, "number")):
            raise CourseError("the answer is so small that 0 would pass. Give a smaller `within`.")
        by_person = written.kind == "text" or (written.kind == "choice" and self.public)
        if verdict.outcome != "right" and not by_person:
            raise CourseError(f"the reference fails its own check: {verdict.message}")
        if by_person or written.kind == "derivation":
            return
        for variant in variants:
            # A mistake that cannot be a key, such as a sum left unevaluated, has its own message.
            if not variant.right:
                with contextlib.suppress(CourseError):
                    bank.mistakes.append(Mistake(variant.hint, key=key(variant.answer)))

    def recording(self, name: str, check: Check, question: Question) -> Recording:
        cases: dict[bytes, Case] = {}
        failures: list[BaseException] = []
        inputs_seen: set[bytes] = set()
        per_row = check.cases + len(getattr(check.test, "hypothesis_explicit_examples", ()))

        def try_case(inputs: dict[str, Any]) -> None:
            if failures or len(cases) == wanted:
                raise Enough
            try:
                seed = self.seed(name, len(inputs_seen))
                if (encoded := sendable(inputs)) not in inputs_seen:
                    inputs_seen.add(encoded)
                    cases[encoded] = rehearse(check, question.kind, self.modules, inputs, seed)
            except hypothesis.errors.UnsatisfiedAssumption:
                raise
            except Exception as error:
                failures.append(error)

        absolute_floor.set(ABSOLUTE)
        for row in rows_of(check):
            wanted = len(cases) + per_row
            with contextlib.suppress(Enough):  # Some draws come out alike, so more are asked for.
                search(check, row, try_case, self.seed(name), 2 * check.cases)
        for error in failures:
            if isinstance(error, AssertionError):
                refusal = CourseError(f"the reference fails its own check `{name}`. {error}")
                raise refusal.with_traceback(error.__traceback__)
            raise error
        kept = sorted((case for case in cases.values() if case.calls), key=_complexity)
        if not kept:
            raise CourseError(f"the check `{name}` never calls `answer`")
        see_that_it_replays(check, question.kind, kept[-1])
        for case in kept:
            unplan_dependent_calls(check, question.kind, case)
        results = [wire.decode(result) for case in kept for result in case.results]
        raises = any(isinstance(result, wire.Raised) for result in results)
        recording = Recording(name, kept, _floor(results), raises)
        if question.kind == "function" and not (check.costly or check.limited):
            # While recording, `answer` and `reference` share one result, so chance goes unseen.
            function = getattr(self.modules[0], question.name)
            if fails_case(function, Replay(check, recording, "function"), len(kept) - 1):
                raise CourseError(
                    f"`{question.name}` gives another result each time, and so fails `{name}`. A "
                    "random function takes `rng` as its last argument, and is judged as a sampler."
                )
        return recording


def plain(answer: Any, kind: str) -> Any:
    """A written answer as it would come back from a worker."""
    return wire.decode(encode_written(answer, kind))


def _complexity(case: Case) -> tuple[int, float]:
    return len(case.inputs), _largest(wire.decode(case.inputs))


def _floor(results: list[Any]) -> float:
    """Where all results are tiny, an absolute tolerance of the usual size would accept zero."""
    largest = _largest(results)
    return ABSOLUTE * min(1, 1000 * largest) if largest > 1e-300 else ABSOLUTE


def _largest(value: Any) -> float:
    if isinstance(value, dict | list | tuple):
        return max(map(_largest, value.values() if isinstance(value, dict) else value), default=0)
    if isinstance(value, float | complex | np.ndarray) or (
        isinstance(value, int) and abs(value) < 2**63
    ):
        return float(np.max(np.abs(value), initial=0, where=np.isfinite(value)))
    return 0
