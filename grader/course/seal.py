"""An assignment as files that can be graded with and hold no reference: checks and a bank."""

from msgspec import msgpack

from grader.course.bank import Bank
from grader.course.folders import Course


def sealed_files(course: Course, bank: Bank) -> dict[str, bytes]:
    """By their paths in a new course's folder."""
    checks = [course.checks_file(bank.name, problem.problem.name) for problem in bank.problems]
    files = {
        file.relative_to(course.root).as_posix(): file.read_bytes()
        for file in [*course.check_helpers(bank.name), *checks]
        if file.exists()
    }
    return files | {f"bank/{bank.name}.bank": msgpack.encode(bank)}
