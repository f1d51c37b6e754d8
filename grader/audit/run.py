"""The audit of one assignment, step by step."""

from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import Executor
from typing import Any, NamedTuple, TypeVar

from tqdm import tqdm

from grader.audit import bench, verdicts
from grader.audit.excuses import sort_out
from grader.audit.findings import LEAST_CAUGHT, Figures, Finding, Step
from grader.audit.mutants import mutants_of
from grader.audit.reach import Modules, Name
from grader.audit.show import percent, survivor_finding, unmarked_finding
from grader.audit.submissions import reference_files, submission_files, variants_of
from grader.authoring.variants import Variant
from grader.course.bank import ProblemBank
from grader.course.folders import Course
from grader.course.store import load_bank, load_outline
from grader.course.template import outdated_files, template_files
from grader.errors import CourseError, GraderError
from grader.report.text import counted
from grader.results import PartResult

T = TypeVar("T")
NO_SLIP = "The course has no slip"


class Answer(NamedTuple):
    """A variant, ready to be marked."""

    id: str
    variant: Variant
    place: str
    files: dict[str, bytes]


class Audit:
    """Of the `only` problems, or of all. `figures` fills as the steps are taken."""

    pool: Executor

    def __init__(self, course: Course, assignment: str, only: Collection[str]) -> None:
        self.course, self.assignment, self.only = course, assignment, only
        self.figures = Figures(assignment)

    def steps(self, seeds: int, mutants: bool, jobs: int) -> Iterator[Step]:
        """After a slip, they go on with the parts that it does not touch."""
        try:
            self._prepare()
        except CourseError as error:
            yield Step(NO_SLIP, [Finding("", str(error))])
            return
        slips = self.bank.faults() + self._prepare_variants()
        yield Step(NO_SLIP, [Finding("", slip) for slip in slips])
        if not self.problems:
            return
        self.pool = bench.benches(self.course, self.bank, jobs)
        try:
            yield (reference := self._reference())
            yield self._template()
            yield self._right_variants()
            yield self._mistakes()
            yield self._seeds(seeds)
            if mutants and not reference.failed:  # Or else every mutant would seem caught.
                yield self._mutants()
        finally:
            self.pool.shutdown(cancel_futures=True)

    def _prepare(self) -> None:
        course, assignment = self.course, self.assignment
        outline = load_outline(course, assignment)
        self.problems = [p.name for p in outline.problems if not self.only or p.name in self.only]
        self.blank = template_files(course, assignment)
        self.reference = reference_files(course, assignment)
        try:
            self.modules = Modules(self.reference)
        except SyntaxError as error:
            file = course.root / "reference" / assignment / (error.filename or "")
            raise CourseError(f"{course.place(file, error.lineno or 1)}: {error.msg}") from None
        # A helper module's mutant may be caught by any problem that uses it.
        parts = [Name(*id.split(".")) for id in outline.questions()]
        helpers = {part: set(self.modules.needed_by(part)).difference(parts) for part in parts}
        ours = {name for part in parts if part.module in self.problems for name in helpers[part]}
        sharing = {part.module for part in parts if helpers[part] & ours}
        self.bank = load_bank(course, assignment, only={*self.problems, *sharing})
        self.banks = {
            f"{p.problem.name}.{name}": part
            for p in self.bank.problems
            for name, part in p.parts.items()
        }
        self.faulty = {id for id, part in self.banks.items() if part.fault}
        self.questions = outline.questions() | self.bank.outline().questions()
        asked = [q for id, q in self.questions.items() if id.split(".")[0] in self.problems]
        marked = sum(question.points for question in asked if question.kind != "text")
        self.figures.parts = len(asked)
        self.figures.marked = marked / (sum(question.points for question in asked) or 1)
        self.sound = [p.problem.name for p in self.bank.problems if _is_sound(p)]
        self.problems = [problem for problem in self.problems if problem in self.sound]

    def _prepare_variants(self) -> list[str]:
        self.right: list[Answer] = []
        self.wrong: list[Answer] = []
        slips = []
        for problem in self.problems:
            file = self.course.variants_file(self.assignment, problem)
            for id, variants in variants_of(self.course, self.assignment, problem).items():
                for variant in variants if self._is_marked(id) else []:
                    place = self.course.place(file, variant.line)
                    try:
                        files = submission_files(self.course, self.assignment, {id: variant})
                    except CourseError as error:
                        slips.append(f"{place}: {error}")
                    else:
                        answers = self.right if variant.right else self.wrong
                        answers.append(Answer(id, variant, place, files))
        self.figures.right, self.figures.mistakes = len(self.right), len(self.wrong)
        return slips

    def _is_marked(self, id: str) -> bool:
        return id not in self.faulty and self.questions[id].kind != "text"

    def _reference(self) -> Step:
        results = self._marks("reference", [(self.reference, p) for p in self.problems])
        found = map(self._of_reference, results)
        share = percent(self.figures.marked)
        return _step(f"The reference earns all that the grader marks: {share} of the points", found)

    def _template(self) -> Step:
        files = {name: text.encode() for name, text in self.blank.items()}
        found = [
            verdicts.of_blank(result, self._place(result.id))
            for result in self._marks("template", [(files, p) for p in self.problems])
        ]
        found += [
            Finding(self.course.place(file, 1), "This is out of date. Run `grader template`.")
            for file, text in outdated_files(self.course, self.assignment).items()
            if text is not None and (not self.only or file.stem in self.problems)
        ]
        return _step("The template is current, and earns nothing", found)

    def _right_variants(self) -> Step:
        results = self._marks("right variants", [(a.files, a.id) for a in self.right])
        found = map(_of_right_variant, self.right, results)
        return _step(f"Every right variant passes ({len(self.right)})", found)

    def _mistakes(self) -> Step:
        results = self._marks("mistakes", [(a.files, a.id) for a in self.wrong])
        found = (
            verdicts.of_mistake(result, answer.place, answer.variant, self.banks[answer.id])
            for answer, result in zip(self.wrong, results)
        )
        return _step(f"Every known mistake is caught and recognised ({len(self.wrong)})", found)

    def _seeds(self, seeds: int) -> Step:
        self.figures.seeds = seeds
        right = {p: [a for a in self.right if a.id.split(".")[0] == p] for p in self.problems}
        entries = {
            p: [(self.reference, p), *((a.files, a.id) for a in right[p])] for p in self.problems
        }
        tasks = [(p, salt, entries[p]) for p in self.problems for salt in range(seeds + 1)]
        found: dict[tuple[str, str], tuple[Finding, list[str]]] = {}
        for (problem, salt, _), marks in zip(tasks, self._each("seeds", bench.mark_afresh, tasks)):
            unrecorded = {result.id for result in marks[0] if result.status == "error"}
            findings = [self._of_reference(r) for r in marks[0] if r.id not in self.faulty]
            findings += [
                _of_right_variant(answer, result)
                for answer, results in zip(right[problem], marks[1:])
                for result in results
                if result.id not in unrecorded
            ]
            for finding in filter(None, findings):
                _, where = found.setdefault((finding.place, finding.summary), (finding, []))
                where.append(f"seed {salt}" if salt else "the kit")
        for finding, where in found.values():
            finding.summary = f"{finding.summary[:-1]} on the cases of {', '.join(where)}."
        claim = f"Right answers pass in the kit, and under {counted(seeds, 'other seed')}"
        return _step(claim, (finding for finding, _ in found.values()))

    def _mutants(self) -> Step:
        kinds = {Name(*id.split(".")): question.kind for id, question in self.questions.items()}
        every = list(mutants_of(self.modules, kinds))
        mutants = [m for m in every if any(part.module in self.problems for part in m.parts)]
        mutants = [m for m in mutants if self.faulty.isdisjoint(map(str, m.parts))]
        fates = self._each("mutants", bench.fate, [(mutant,) for mutant in mutants])
        tried = [(mutant, fate) for mutant, fate in zip(mutants, fates) if isinstance(fate, str)]
        excused, survivors, findings = sort_out(
            self.course, self.assignment, self.sound, every, tried
        )
        findings += [
            unmarked_finding(self.course, self.assignment, mutant, error)
            for mutant, error in zip(mutants, fates)
            if isinstance(error, GraderError)
        ]
        figures = self.figures
        figures.caught, figures.excused = fates.count("caught"), excused
        figures.survivors = len(survivors)
        too_many = figures.catch_rate < LEAST_CAUGHT
        findings += [
            survivor_finding(self.course, self.assignment, survivor, too_many)
            for survivor in survivors
        ]
        tally = f"{figures.caught} of {figures.caught + figures.survivors}, with {excused} excused"
        return Step(f"At least {percent(LEAST_CAUGHT)} of mutants are caught: {tally}", findings)

    def _marks(self, what: str, entries: list[bench.Entry]) -> list[PartResult]:
        marks = self._each(what, bench.mark, [(entry,) for entry in entries])
        return [result for results in marks for result in results if result.id not in self.faulty]

    def _each(self, what: str, task: Callable[..., T], arguments: list[Any]) -> list[T]:
        futures = [self.pool.submit(task, *each) for each in arguments]
        bar = tqdm(futures, f"  {what}", leave=False, disable=None, unit="")
        return [future.result() for future in bar]

    def _of_reference(self, result: PartResult) -> Finding | None:
        return verdicts.of_right_answer(result, self._place(result.id), "The reference")

    def _place(self, id: str) -> str:
        problem, name = id.split(".")
        file = self.course.reference_file(self.assignment, problem)
        return self.course.place(file, self.modules.definitions[problem][name].lineno)


def _of_right_variant(answer: Answer, result: PartResult) -> Finding | None:
    return verdicts.of_right_answer(result, answer.place, "This right variant")


def _is_sound(problem: ProblemBank) -> bool:
    """Whether any of its parts could be recorded."""
    return any(not part.fault for part in problem.parts.values())


def _step(claim: str, findings: Iterable[Finding | None]) -> Step:
    return Step(claim, [finding for finding in findings if finding])
