"""One student's files, read and laid out as the template has them."""

import os
import re
from contextlib import ExitStack
from pathlib import Path

from grader.course.outline import Outline, Problem
from grader.errors import GraderError
from grader.intake.choice import Candidate, Choice, Naming, candidates, choose
from grader.intake.extras import Extras
from grader.intake.handin import HandIn, Location
from grader.intake.inventory import Inventory
from grader.intake.limits import Unreadable
from grader.intake.names import TEMPLATE, listed, squash
from grader.intake.submission import Submission
from grader.intake.tree import Node, OnDisk


def collect(handin: HandIn, outline: Outline) -> Submission:
    """Read one student's work from the download. Nothing that a student did raises an error."""
    try:
        return _collect(_locate(handin.location), outline)
    except Unreadable as reason:
        return Submission({}, error=f"The submission {reason}.")


def collect_path(path: Path, outline: Outline) -> Submission:
    """Read one submission: a folder, an archive or a single file."""
    if not path.exists():
        raise GraderError(f"There is no {path}. Name the folder, zip or file that holds the work.")
    try:
        return _collect(_contents(OnDisk.at(str(path.resolve())), path.name), outline)
    except Unreadable as reason:
        return Submission({}, error=f"The submission {reason}.")


def _locate(location: Location) -> list[tuple[str, Node]]:
    from grader.intake.archives import open_class

    if not location.sources:
        raise Unreadable("is listed by the platform, but its files are not in the download")
    root = open_class(os.fsdecode(location.download))
    top = []
    for source in location.sources:
        node = root
        for name in source.path.decode(errors="surrogateescape").split("/"):
            node = node.child(name)
        top += [(source.name, node)] if source.name else _contents(node, node.name)
    return top


def _contents(node: Node, name: str) -> list[tuple[str, Node]]:
    if node.kind == "link":
        raise Unreadable("is a link or a special file, which is never opened")
    if node.kind == "file":
        return [(name, node)]
    return [(child.name, child) for child in node.children()]


def _collect(top: list[tuple[str, Node]], outline: Outline) -> Submission:
    with ExitStack() as cleanup:
        inventory = Inventory(outline.name, cleanup)
        inventory.take(top)
        files = candidates(inventory, outline)
        submission = Submission({}, notes=inventory.notes())
        chosen: dict[str, Candidate] = {}
        for problem in outline.problems:
            choice = choose(problem, outline, files)
            if doubt := choice.doubt or _unread_may_hold(problem, choice, inventory):
                submission.ambiguous[problem.name] = doubt
            elif choice.module:
                chosen[problem.name] = choice.module
                _add_module(submission, problem.name, choice.module, choice.passed_over)
            else:
                submission.missing[problem.name] = _not_found(problem, inventory)

        faults = [*inventory.unread, *(file.fault for file in files if file.fault)]
        if faults and not chosen:
            return Submission({}, notes=submission.notes, error=" ".join(faults[:3]))
        submission.notes += faults[:3]
        submission.notes += _other_assignment(submission, chosen, files, outline)
        if chosen:
            _add_extras(submission, chosen, files, inventory, outline)
            _hold_importers(submission, list(chosen))
        submission.notes = list(dict.fromkeys(submission.notes))
        return submission


def _unread_may_hold(problem: Problem, choice: Choice, inventory: Inventory) -> str:
    """Work that could not be opened is for a person to look at, and never a quiet zero."""
    if not inventory.unread:
        return ""
    parts = {question.name for question in problem.questions}
    if choice.module and choice.module.answers(problem.name, parts):
        return ""
    return f"No answers to `{problem.name}.py` were found. {inventory.unread[0]}"


def _add_module(
    submission: Submission, problem: str, module: Candidate, passed_over: list[Candidate]
) -> None:
    name, path, code = f"{problem}.py", module.file.path, module.code
    submission.files[name] = code.text.encode()
    submission.origins[name] = path
    if module.file.name != name or passed_over:
        note = f"Took `{path}` as `{name}`"
        if passed_over:
            note += f", and not {listed(other.file.path for other in passed_over)}"
        submission.notes.append(f"{note}.")
    if code.cells:
        submission.cells[name] = code.cells
        submission.notes.append(f"The code cells of `{path}` were run from top to bottom.")
    if code.skipped:
        magics = listed(dict.fromkeys(code.skipped))
        submission.notes.append(f"Not supported, and so not run, in `{path}`: {magics}.")


def _not_found(problem: Problem, inventory: Inventory) -> str:
    found = listed(file.path for file in inventory.files) or "no files"
    return f"Expected `{problem.name}.py`, but found {found}."


def _other_assignment(
    submission: Submission, chosen: dict[str, Candidate], files: list[Candidate], outline: Outline
) -> list[str]:
    """A warning where the wrong homework would otherwise end as a quiet low score."""
    if not files or any(file.file.folder[-1:] == (outline.name,) for file in files):
        return []
    warning = f"This looks like another assignment than `{outline.name}`"
    shelved = {file.file.folder[-1] for file in files if file.file.folder[-2:-1] == (TEMPLATE,)}
    if submission.missing and shelved and squash(outline.name) not in map(squash, shelved):
        return [f"{warning}: `{TEMPLATE}` holds {listed(sorted(shelved))}."]
    if not submission.missing and len(outline.problems) > 1:
        return []
    parts = {question.name for question in outline.questions().values()}
    sample = [*chosen.values(), *files[:20]]
    defined = set().union(*(file.defines.answered | file.defines.blank for file in sample))
    imported = set().union(*(module.defines.imported for module in chosen.values()))
    known = parts & (defined | imported)
    has_strangers = any(not file.problem for file in files)
    if defined - parts and (not known or (has_strangers and 3 * len(known) <= len(parts))):
        return [f"{warning}: it has {len(known)} of the {len(parts)} names that are asked for."]
    return []


def _add_extras(
    submission: Submission,
    chosen: dict[str, Candidate],
    files: list[Candidate],
    inventory: Inventory,
    outline: Outline,
) -> None:
    # A copy of a problem's module is no helper, whether or not it was chosen.
    modules = {f.file for f in files if f.naming <= Naming.ALIKE and ".py" in f.file.name.lower()}
    modules |= {module.file for module in chosen.values()}
    if others := [file for file in inventory.files if file not in modules]:
        homes = [module.file.folder for module in chosen.values()]
        homes += [f.file.folder for f in files if f.file.folder[-1:] == (outline.name,)]
        reserved = [f"{problem.name}.py" for problem in outline.problems]
        Extras(submission, inventory, reserved).add(others, list(dict.fromkeys(homes)))


def _hold_importers(submission: Submission, problems: list[str]) -> None:
    """A module that imports one in doubt would fail for want of it, so it waits too."""
    doubted = list(submission.ambiguous)
    for problem in doubted:
        name = re.escape(problem.encode())
        imports = re.compile(rb"^[ \t]*(from [\w.]*|(from [\w.]+ )?import .*)\b%s\b" % name, re.M)
        for other in problems:
            if other not in doubted and imports.search(submission.files[f"{other}.py"]):
                doubted.append(other)
                submission.ambiguous[other] = (
                    f"`{other}.py` imports `{problem}`. {submission.ambiguous[problem]}"
                )
