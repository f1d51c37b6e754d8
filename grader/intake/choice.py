"""Which of the files handed in is the module of each problem."""

import re
from enum import IntEnum
from functools import cached_property

from msgspec import Struct

from grader.course.outline import Outline, Problem
from grader.intake import limits
from grader.intake.answers import Definitions, definitions
from grader.intake.inventory import File, Folder, Inventory
from grader.intake.limits import Unreadable
from grader.intake.names import ARCHIVE, CODE, TEMPLATE, listed, squash, without_copy_marks
from grader.intake.notebook import Code, read_code

_STALE = re.compile(r"(?<![a-z])(old|backups?|bak|drafts?|scratch)(?![a-z])", re.I)
_AUTHORS_FOLDERS = {"variants", "worked"}  # In a copy of `reference/`, beside the modules.


class Naming(IntEnum):
    """How near a file's name is to `geometric.py`, nearest first."""

    EXACT = 0
    ALIKE = 1  # Geometric (1).py, geometric.py.txt, geometric.ipynb
    WITHIN = 2  # ada_geometric.py, but also geometric_helpers.py
    UNLIKE = 3  # homework.ipynb


class Candidate:
    """A file that may hold answers. It is read and examined only if that is needed."""

    def __init__(
        self, file: File, problem: str, naming: Naming, inventory: Inventory, assignment: str
    ) -> None:
        self.file, self.problem, self.naming = file, problem, naming
        self._inventory, self._assignment = inventory, assignment
        self.fault = ""
        self.is_snapshot = False
        """Whether it is in an archive left in or beside the template, as `grader pack` leaves."""

    @cached_property
    def code(self) -> Code:
        is_notebook = ".ipynb" in self.file.name.lower()
        try:
            limit = limits.NOTEBOOK_BYTES if is_notebook else limits.MODULE_BYTES
            return read_code(self._inventory.read(self.file, limit), self._inventory.allowance)
        except Unreadable as reason:
            self.fault = f"`{self.file.path}` {reason}."
            return Code("")

    @cached_property
    def defines(self) -> Definitions:
        self._inventory.allowance.examine(self.code.text)
        return definitions(self.code.text)

    def is_named(self, problem: str) -> bool:
        return self.problem == problem and self.naming <= Naming.ALIKE

    def answers(self, problem: str, parts: set[str]) -> set[str]:
        """A module may import its answers from a helper, but a script that tries them has none."""
        if not self.is_named(problem):
            return parts & self.defines.answered
        if "*" in self.defines.imported:
            return parts - self.defines.blank
        return parts & (self.defines.answered | self.defines.imported)

    def rank(self, problem: str) -> tuple[bool, Naming, int, bool]:
        """The lowest is what the student most likely meant."""
        folder = self.file.folder
        in_place = (folder[-2:] == (TEMPLATE, self._assignment)) + (
            folder[-1:] == (self._assignment,)
        )
        naming = self.naming if self.problem == problem else Naming.UNLIKE
        is_old = self.is_snapshot or bool(_STALE.search(self.file.path))
        return is_old, naming, -in_place, bool(self.code.cells)


class Choice(Struct):
    """The module of one problem, or why there is none."""

    module: Candidate | None = None
    passed_over: list[Candidate] = []
    doubt: str = ""
    """Why a person has to look."""


def candidates(inventory: Inventory, outline: Outline) -> list[Candidate]:
    """The files that could be some problem's module, going by their names and places."""
    exact = {f"{problem.name}.py": problem.name for problem in outline.problems}
    folders = {file.folder for file in inventory.files}
    roots = {folder[: folder.index(TEMPLATE)] for folder in folders if TEMPLATE in folder}
    shelves = {f[:n] for f in folders for n, name in enumerate(f) if name == outline.name}
    furthest = {f: _furthest_naming(f, outline.name, bool(roots), shelves) for f in folders}
    homes = {file.folder for file in inventory.files if file.name in exact}
    homes |= {(*shelf, outline.name) for shelf in shelves}
    for folder in folders:
        if any(name in _AUTHORS_FOLDERS and folder[:n] in homes for n, name in enumerate(folder)):
            furthest[folder] = None
    found = []
    for file in inventory.files:
        if (allowed := furthest[file.folder]) is None:
            continue
        if file.name in exact:
            problem, naming = exact[file.name], Naming.EXACT
        else:
            problem, naming = named_problem(file.name, outline)
        is_code = CODE.search(file.name) or naming == Naming.ALIKE
        if is_code and naming <= allowed:
            found.append(Candidate(file, problem, naming, inventory, outline.name))
            found[-1].is_snapshot = _is_snapshot(file.folder, roots)
    return found


def _is_snapshot(folder: Folder, roots: set[Folder]) -> bool:
    """A root is a folder that holds the template."""
    return any(
        (folder[:depth] in roots or TEMPLATE in folder[:depth]) and ARCHIVE.search(name)
        for depth, name in enumerate(folder)
    )


def _furthest_naming(
    folder: Folder, assignment: str, has_template: bool, shelves: set[Folder]
) -> Naming | None:
    """How freely a module in this folder may be named, or None if it can hold none.

    A shelf is a folder that holds this assignment's folder, and so perhaps the others' too.
    """
    if (
        has_template
        and "reference" in folder
        and TEMPLATE not in folder[folder.index("reference") :]
    ):
        return None
    if any(squash(assignment) in squash(name) for name in folder[-1:]):
        return Naming.UNLIKE
    for depth, name in enumerate(folder):
        if folder[:depth] in shelves and squash(assignment) not in squash(name):
            return None if folder[:depth][-1:] == (TEMPLATE,) else Naming.ALIKE
    return Naming.UNLIKE


def named_problem(name: str, outline: Outline) -> tuple[str, Naming]:
    """The problem that a file's name points to, if any."""
    stem = CODE.sub("", name).removesuffix(".txt")
    problems = {squash(problem.name): problem.name for problem in outline.problems}
    for spelling in (CODE.sub("", without_copy_marks(stem)), stem):
        if squash(spelling) in problems:
            return problems[squash(spelling)], Naming.ALIKE
    if within := [key for key in problems if key in squash(stem)]:
        return problems[max(within, key=len)], Naming.WITHIN
    return "", Naming.UNLIKE


def choose(problem: Problem, outline: Outline, files: list[Candidate]) -> Choice:
    parts = {question.name for question in problem.questions}
    shared = parts & {q.name for p in outline.problems if p is not problem for q in p.questions}
    rivals = [file for file in files if _may_hold(file, problem.name, parts, shared)]
    readable = [file for file in rivals if file.code.text or not file.fault]
    faults = " ".join(file.fault for file in rivals if file.fault)
    if len(rivals) == 1 and readable and rivals[0].is_named(problem.name):
        return Choice(rivals[0])

    readable.sort(key=lambda file: (file.rank(problem.name), file.file.path))
    answers = {file: file.answers(problem.name, parts) for file in readable}
    filled = [file for file in readable if answers[file]]
    if not filled:
        if faults or not readable:
            return Choice(doubt=faults)
        return Choice(min(readable, key=lambda file: parts <= file.defines.blank))

    best = filled[0]
    rank = best.rank(problem.name)
    if any(file.fault and file.rank(problem.name) <= rank for file in rivals):
        return Choice(doubt=faults)
    others = [file for file in filled if file.code.text.strip() != best.code.text.strip()]
    # A file with a worse name still casts doubt if it goes further, unless it is marked as old.
    close = [
        file
        for file in others
        if file.rank(problem.name) == rank
        or (answers[file] > answers[best] and file.rank(problem.name)[0] == rank[0])
    ]
    if close:
        paths = listed(file.file.path for file in (best, *close))
        return Choice(
            doubt=f"Expected one `{problem.name}.py`, but found differing answers in {paths}. "
            "Keep only the one to be graded."
        )
    if not best.is_named(problem.name) and (twice := shared & best.defines.repeated):
        return Choice(
            doubt=f"`{best.file.path}` defines {listed(sorted(twice))} more than once, and several "
            f"problems ask for that name. Put this problem's answers in `{problem.name}.py`."
        )
    return Choice(best, others + [file for file in readable if not answers[file]])


def _may_hold(file: Candidate, problem: str, parts: set[str], shared: set[str]) -> bool:
    """Whether the file's name, or else the names of the parts that it answers, point here."""
    if file.is_named(problem) and CODE.search(file.file.name):
        return True
    text = file.code.text
    if file.fault:
        return file.problem in ("", problem) and ".ipynb" in file.file.name.lower()
    if file.problem == problem:
        telling = parts
    else:
        telling = parts - shared if file.problem else (parts - shared or parts)
    return any(part in text for part in telling) and bool(telling & file.defines.answered)
