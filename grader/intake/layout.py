"""Telling a class from a folder that only wraps one, and from a single submission."""

import os
import re
from collections.abc import Iterator
from itertools import islice

from grader.course.outline import Outline
from grader.intake import limits, platforms
from grader.intake.choice import Naming, named_problem
from grader.intake.inventory import COURSE
from grader.intake.limits import Unreadable
from grader.intake.names import ARCHIVE, CLUTTER, CODE, LIBRARIES, TEMPLATE
from grader.intake.tree import Node, OnDisk

METADATA = "submission_metadata.yml"

_NAME_OF_A_CLASS = re.compile(r"(.*[-_ ])?(submissions|class|students|downloads?)([-_ ].*)?", re.I)
_TOOLS = {".git", ".github", ".grader", ".idea", ".ipynb_checkpoints", ".venv", ".vscode"}
_NOBODY = CLUTTER | LIBRARIES | _TOOLS


def entries(folder: Node, out: str = "") -> list[Node]:
    """What a folder holds, without what tools leave behind."""
    return [
        node
        for node in _children(folder)
        if node.name.lower() not in _NOBODY
        and not node.name.startswith("._")
        and not (node.name.startswith(".") and node.kind == "folder" and not _holds_work(node))
        and not (isinstance(node, OnDisk) and _is_results(node, out))
    ]


def _is_results(node: OnDisk, out: str) -> bool:
    """Whether this folder is, or is there only for, the results of this run or an earlier one."""
    if node.path == out:
        return True
    is_earlier = os.path.exists(f"{node.path}/saved") and os.path.exists(f"{node.path}/students")
    return (is_earlier or out.startswith(node.path + os.sep)) and not _holds_work(node)


def find_class(root: Node, name: str, outline: Outline, out: str) -> tuple[str, Node]:
    """The folder whose entries are the students, and its path with a closing slash.

    A lone folder is a wrapper if a class lies inside it, and otherwise the only student.
    """
    found, prefix, folder = ("", root), "", root
    for depth in range(limits.FOLDER_DEPTH):
        inner = _lone_entry(folder, out)
        if not inner or inner.kind != "folder" or platforms.moodle(inner):
            break
        if any(node.name == METADATA for node in _children(folder)):
            break
        prefix, folder = f"{prefix}{inner.name}/", inner
        # The zip of a folder `ada` is named `ada.zip`, and is no class of one.
        is_the_zipped_folder = not depth and not isinstance(root, OnDisk) and inner.name == name
        if is_the_zipped_folder or is_class(folder, inner.name, outline):
            found = prefix, folder
        if is_one_submission(folder, outline, out):
            break
    return found


def lone_zip(folder: Node, out: str) -> Node | None:
    """The zip that is all that a folder holds, unless a platform named it for a student."""
    node = _lone_entry(folder, out)
    if not node or node.kind != "file" or not node.name.lower().endswith(".zip"):
        return None
    return None if platforms.canvas(node) or platforms.moodle(node) else node


def is_class(folder: Node, name: str, outline: Outline) -> bool:
    """Whether a folder that could be a student's shows that it is a class."""
    if is_one_submission(folder, outline):
        return False
    nodes = entries(folder)
    if any(node.name == METADATA or platforms.moodle(node) for node in nodes):
        return True
    if platforms.has_canvas_names(nodes):
        return True
    if _NAME_OF_A_CLASS.fullmatch(name):
        return any(map(_holds_work, nodes))
    return _has_several_students(nodes, outline)


def is_one_submission(folder: Node, outline: Outline, out: str = "") -> bool:
    """Whether the work itself lies here, and not just a stray file among several students."""
    nodes = entries(folder, out)
    own = [node for node in nodes if _is_the_work(node, outline)]
    if not own or any(node.name == METADATA for node in nodes):
        return False
    beside_template = COURSE if any(node.name == TEMPLATE for node in own) else ()
    others = [node for node in nodes if node not in own and node.name not in beside_template]
    return not _has_several_students(others, outline)


def _has_several_students(nodes: list[Node], outline: Outline) -> bool:
    students = (node for node in nodes if _is_a_students(node, outline))
    return len(list(islice(students, 2))) == 2


def _lone_entry(folder: Node, out: str) -> Node | None:
    nodes = entries(folder, out)
    if platforms.has_canvas_names(nodes):
        return None
    nodes = [node for node in nodes if platforms.moodle(node) or not platforms.is_paperwork(node)]
    return nodes[0] if len(nodes) == 1 else None


def _is_the_work(node: Node, outline: Outline) -> bool:
    """Whether this is a problem's module, or a folder that the template puts them in."""
    if node.kind == "file":
        is_code = bool(CODE.search(node.name))
        return is_code and named_problem(node.name, outline)[1] == Naming.ALIKE
    if node.name == TEMPLATE:
        return all(child.name != TEMPLATE for child in _children(node))
    is_named = node.name == outline.name or any(node.name == p.name for p in outline.problems)
    return is_named and any(c.kind == "file" and _is_the_work(c, outline) for c in _children(node))


def _is_a_students(node: Node, outline: Outline) -> bool:
    """Whether a module of this assignment may lie here, as it does not in another's folder."""
    if node.kind != "folder":
        return bool(ARCHIVE.search(node.name) or platforms.canvas(node) or platforms.moodle(node))
    return any(
        named_problem(file.name, outline)[0] or not file.name.endswith(".py")
        for file in _work_in(node)
    )


def _holds_work(node: Node) -> bool:
    return any(True for _ in _work_in(node))


def _work_in(node: Node) -> Iterator[Node]:
    """The code and archives at or below a node."""
    waiting = [node]
    for node in islice(waiting, limits.LISTED):
        if node.kind == "file" and (CODE.search(node.name) or ARCHIVE.search(node.name)):
            yield node
        waiting += [child for child in _children(node) if child.name.lower() not in _NOBODY]


def _children(node: Node) -> list[Node]:
    """Nothing for a folder that cannot be listed, which is reported as its student's error."""
    try:
        return node.children() if node.kind == "folder" else []
    except Unreadable:
        return []
