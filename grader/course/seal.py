"""An assignment as files that can be graded with and hold no reference: checks and a bank."""

import ast
import re
from collections.abc import Collection

from msgspec import msgpack

from grader.authoring.checks import checks_in
from grader.course.bank import Bank
from grader.course.folders import Course
from grader.course.reading import imported_words, names_used
from grader.errors import CourseError
from grader.worker.statements import names_bound


def sealed_files(course: Course, bank: Bank) -> dict[str, bytes]:
    """By their paths in a new course's folder. A public bank goes without the hidden checks."""
    folder = course.checks_file(bank.name, "").parent
    files = [course.checks_file(bank.name, problem.problem.name) for problem in bank.problems]
    files += [folder / "__init__.py", folder.parent / "__init__.py"]
    helpers = course.check_helpers(bank.name)
    sealed = {f"bank/{bank.name}.bank": msgpack.encode(bank)}
    for file in files:  # It grows as imports are followed.
        content = file.read_bytes() if file.exists() else b""
        if bank.public and content:
            hidden = [name for name, check in checks_in(course.load(file)).items() if check.hidden]
            content = without(content.decode("utf-8-sig"), hidden).encode() if hidden else content
        sealed[file.relative_to(course.root).as_posix()] = content
        words = imported_words(content)
        files += [helper for helper in helpers if helper.stem in words and helper not in files]
    code = [content for path, content in sealed.items() if path.endswith(".py")]
    for data in course.data_files(folder):  # One that only a hidden check names stays behind.
        whole_name = re.compile(rb"""["'/]%b["']""" % re.escape(data.name.encode()))
        if not bank.public or any(map(whole_name.search, code)):
            sealed[data.relative_to(course.root).as_posix()] = data.read_bytes()
    return sealed


def refuse_faults(bank: Bank) -> Bank:
    """The bank, if it is fit to be handed to others."""
    if faults := bank.faults():
        raise CourseError("Mend the course first.\n" + "\n".join(faults))
    return bank


def without(source: str, names: Collection[str]) -> str:
    """The module less these top-level names, their comments, and all that only they used."""
    body = ast.parse(source).body
    used = {node: names_used(node) - set(names_bound(node)) for node in body}
    cut = {node for node in body if not set(names).isdisjoint(names_bound(node))}
    if lost := set(names) - {name for node in cut for name in names_bound(node)}:
        raise CourseError(f"The hidden check `{min(lost)}` must be written at the top level.")
    while True:
        orphaned = {name for node in cut for name in used[node]}
        orphaned -= {name for node in body if node not in cut for name in used[node]}
        more = {
            node
            for node in body
            if node not in cut and (bound := set(names_bound(node))) and bound <= orphaned
        }
        if not more:
            break
        cut |= more
    lines = source.replace("\r\n", "\n").split("\n")
    ends = [0, *(node.end_lineno or 0 for node in body)]
    kept = (lines[start:end] for node, start, end in zip(body, ends, ends[1:]) if node not in cut)
    return "\n".join(line for block in kept for line in block).strip() + "\n"
