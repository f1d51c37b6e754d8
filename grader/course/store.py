"""Getting an assignment's bank: from a seal, from the cache, or by recording what has changed."""

import contextlib
import sys
from collections.abc import Collection, Iterable
from functools import cache
from hashlib import blake2b

from msgspec import DecodeError, msgpack

from grader.course.bank import FORMAT, Bank, ProblemBank, read_bank
from grader.course.folders import ENGINE, Course
from grader.course.outline import Outline
from grader.course.reading import imported_words, problem_names, read_source
from grader.errors import CourseError
from grader.files import cache_folder, write_whole


def load_outline(course: Course, assignment: str) -> Outline:
    """The questions, without recording anything. Only a bank tells the written kinds apart."""
    if course.sealed:
        return read_bank(course.bank_file(assignment)).outline()
    sources = {
        name: read_source(course, course.reference_file(assignment, name))
        for name in problem_names(course, assignment)
    }
    problems = [source.problem(name) for name, source in sources.items()]
    return Outline(assignment, *_heading(course, assignment), problems)


def _heading(course: Course, assignment: str) -> tuple[str, str]:
    index = read_source(course, course.reference_file(assignment, "__init__"))
    return index.title or assignment, index.statement


def load_bank(
    course: Course,
    assignment: str,
    public: bool = False,
    only: Collection[str] = (),
    earlier: Iterable[ProblemBank] = (),
) -> Bank:
    """The bank for all problems, or `only` some. `earlier` ones are used where still current."""
    if course.sealed:
        bank = read_bank(course.bank_file(assignment))
        bank.problems = [p for p in bank.problems if not only or p.problem.name in only]
        return bank
    names = [name for name in problem_names(course, assignment) if not only or name in only]
    digests = {name: _digest(course, assignment, name, public) for name in names}
    known = {p.digest: p for p in earlier if not _faulty(p)}
    found = {name: known.get(digest) or _cached(digest) for name, digest in digests.items()}
    missing = {name: digests[name] for name in names if not found[name]}
    for problem in _record(course, assignment, missing, public) if missing else []:
        found[problem.problem.name] = problem
        if not _faulty(problem):
            with contextlib.suppress(OSError):
                write_whole(cache_folder() / f"{problem.digest}.cases", msgpack.encode(problem))
    problems = [problem for problem in found.values() if problem]
    return Bank(FORMAT, assignment, *_heading(course, assignment), public, problems)


def _faulty(problem: ProblemBank) -> bool:
    """The cause may lie outside the course, as a missing library does, so it is tried again."""
    return any(part.fault for part in problem.parts.values())


def _cached(digest: str) -> ProblemBank | None:
    try:
        return msgpack.decode((cache_folder() / f"{digest}.cases").read_bytes(), type=ProblemBank)
    except (OSError, DecodeError):
        return None


def _record(
    course: Course, assignment: str, digests: dict[str, str], public: bool
) -> list[ProblemBank]:
    """In other processes, so that the judge never holds the reference or what it imports."""
    from concurrent.futures.process import BrokenProcessPool

    from grader.course.record import record_problem
    from grader.pools import cores, process_pool

    with process_pool(min(cores(), len(digests))) as pool:
        futures = [
            pool.submit(record_problem, course.root, assignment, name, digest, public)
            for name, digest in digests.items()
        ]
        try:
            return [future.result() for future in futures]
        except BrokenProcessPool:
            raise CourseError(
                "Python died while running the reference. `pytest checks` will show where."
            ) from None


def _digest(course: Course, assignment: str, problem: str, public: bool) -> str:
    reference = course.reference_file(assignment, problem)
    files = [reference, course.variants_file(assignment, problem)]
    files += [course.checks_file(assignment, problem), *course.check_helpers(assignment)]
    neighbours = [*reference.parent.glob("*.py"), *reference.parent.glob("variants/*.py")]
    neighbours += [*course.root.glob("reference/*.py"), *files[2].parent.glob("test_*.py")]
    digest = blake2b(f"{engine_digest()} {assignment} {problem} {public}".encode(), digest_size=16)
    for file in files:  # It grows as imports are followed.
        content = file.read_bytes() if file.exists() else b""
        digest.update(b"%d " % len(content) + content)
        words = imported_words(content)
        files += sorted(n for n in neighbours if n.stem in words and n not in files)
    for data in [*course.data_files(reference.parent), *course.data_files(files[2].parent)]:
        digest.update(blake2b(data.read_bytes()).digest())
    return digest.hexdigest()


@cache
def engine_digest() -> str:
    """Changes with any code that could change a case or a verdict."""
    digest = blake2b(sys.implementation.name.encode(), digest_size=16)
    for name in ("", "authoring", "course", "judge", "maths", "sandbox", "worker"):
        for file in sorted((ENGINE / name).glob("**/*.*" if name else "*.py")):
            if file.suffix in (".py", ".lark"):
                digest.update(file.read_bytes())
    return digest.hexdigest()
