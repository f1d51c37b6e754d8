"""Whose each entry of a class's folder is, going by the names that the platforms give."""

import re

from grader.course.outline import Outline
from grader.intake.handin import HandIn
from grader.intake.names import ARCHIVE, CODE, printable, without_copy_marks
from grader.intake.tree import Node

_CANVAS_FILE = r"_(?:[1-9]\d*_(?P<file>.+)|(?P<entry>(?:text|link)\.html))"
_CANVAS = re.compile(r"(?P<name>[^\s.]*?)_(?P<late>LATE_)?(?P<id>[1-9]\d*)" + _CANVAS_FILE, re.S)
_CANVAS_ANONYMOUS = re.compile(
    r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[a-zA-Z0-9]+)" + _CANVAS_FILE, re.S
)
_MOODLE = re.compile(
    r"(?P<who>(?P<name>.*?)(?:_(?P<id>\d+))?_*)_assignsubmission_(?P<plugin>[a-z]+)"
    r"(?:_(?P<file>.*))?",
    re.S,
)
_PAPERWORK = re.compile(r"\.(csv|tsv|xlsx?|ods|html?|md|txt|json|ya?ml|toml|log|sh)$", re.I)

Claim = tuple[HandIn, str]
"""Whose an entry is, and what they called it: nothing, if it is their whole folder."""


def is_paperwork(node: Node) -> bool:
    """Whether this is a file of the instructor's, such as a roster, and nobody's work."""
    is_plain = node.kind == "file" and not CODE.search(node.name)
    return is_plain and bool(_PAPERWORK.search(node.name) or node.name.startswith((".", "~$")))


def canvas(node: Node) -> Claim | None:
    name = printable(node.name)
    match = _CANVAS_ANONYMOUS.fullmatch(name) or _CANVAS.fullmatch(name)
    if not match or node.kind == "folder":
        return None
    handin = HandIn(
        student=f"{match['name']}_{match['id']}",
        name=match["name"],
        platform="canvas",
        platform_id=match["id"],
        late=bool(match["late"]),
    )
    return handin, match["file"] or match["entry"]


def moodle(node: Node) -> Claim | None:
    name = printable(node.name)
    if not (match := _MOODLE.fullmatch(name)):
        return None
    is_whole = match["plugin"] == "file" and not match["file"]
    handin = HandIn(
        student=match["who"].rstrip("_"),
        name=match["name"],
        platform="moodle",
        platform_id=match["id"] or "",
        folder=name if is_whole else f"{match['who']}_assignsubmission_file",
    )
    return handin, match["file"] or ""


def plain(node: Node, outline: Outline) -> Claim:
    """A folder, archive or file named after its student, perhaps as in `ada_geometric.py`."""
    name = printable(node.name)
    if node.kind != "folder" and CODE.search(name):
        stem = CODE.sub("", name)
        problems = "|".join(re.escape(problem.name) for problem in outline.problems)
        named = re.fullmatch(rf"(.+?)[-_ ]+(?:{problems})", without_copy_marks(stem), re.I)
        name = named[1] if named else stem or name
    elif node.kind != "folder":
        name = ARCHIVE.sub("", name) or name
    return HandIn(student=name, name=name), ""


def has_canvas_names(nodes: list[Node]) -> bool:
    """Whether Canvas named these files. A `marks_2026_10_final.csv` alone does not show that."""
    return any(
        canvas(node) and (not is_paperwork(node) or node.name.endswith(("text.html", "link.html")))
        for node in nodes
    )
