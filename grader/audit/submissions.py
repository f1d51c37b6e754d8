"""Submissions made from a course's own answers, for the audit, the demo and tests."""

import ast
from collections.abc import Mapping
from functools import lru_cache

from grader.audit.reach import Modules, Name
from grader.audit.source import Edit, global_names
from grader.audit.transplant import Transplant
from grader.authoring.variants import Variant
from grader.course.folders import Course
from grader.course.reading import problem_names

NOT_HANDED_IN = {"variants", "worked", "__pycache__"}


def reference_files(course: Course, assignment: str) -> dict[str, bytes]:
    """The reference, as in `Submission.files`."""
    folder = course.root / "reference" / assignment
    paths = (file.relative_to(folder) for file in sorted(folder.rglob("[!.]*")) if file.is_file())
    return {
        path.as_posix(): (folder / path).read_bytes()
        for path in paths
        if NOT_HANDED_IN.isdisjoint(path.parts)
    }


def variants_of(course: Course, assignment: str, problem: str = "") -> dict[str, list[Variant]]:
    """The variants of one problem or of all, by the id of their part. This runs their files."""
    found: dict[str, list[Variant]] = {}
    for name in [problem] if problem else problem_names(course, assignment):
        if (file := course.variants_file(assignment, name)).exists():
            for variant in getattr(course.load(file), "__variants__", []):
                found.setdefault(f"{name}.{variant.part}", []).append(variant)
    return found


def submission_files(
    course: Course, assignment: str, chosen: Mapping[str, Variant]
) -> dict[str, bytes]:
    """The reference with a variant as the answer to each of these parts, given by their ids.

    Whatever used a replaced part gets a private copy of the right one, and so stays right.
    """
    files = reference_files(course, assignment)
    modules = _parsed(tuple(files.items()))
    variants = {Name(*id.split(".")): variant for id, variant in chosen.items()}
    private = {part: _private_name(part, modules) for part in variants}
    folder = course.root / "reference" / assignment
    transplants = {
        module: Transplant(course, folder, modules, module, private) for module in modules.code
    }
    answers = {
        part: transplants[part.module].answer(part.name, variant.answer)
        for part, variant in variants.items()
    }
    kept = _still_used(modules, set(variants), {n for t in transplants.values() for n in t.used})
    for module, code in modules.code.items():
        if not any(part.name in code.words for part in variants):
            continue
        edits = set(transplants[module].new_imports())
        ending = sorted(transplants[module].last_imports)
        replaced = {modules.definitions[module][p.name]: p for p in variants if p.module == module}
        for node in code.tree.body:
            if not (part := replaced.get(node)):
                edits |= _renames(modules, module, node, private)
                continue
            pieces = [_private_copy(modules, part, private)] if part in kept else []
            early = _needs_later_lines(answers[part], node, modules.definitions[module])
            (ending if early else pieces).append(answers[part])
            first = min([node, *getattr(node, "decorator_list", [])], key=code.start)
            start = code.line_starts[first.lineno - 1]
            edits.add(Edit(start, code.end(node), "\n\n\n".join(pieces)))
        if edits:
            appended = "".join(f"\n\n{text}\n" for text in ending)
            files[f"{module}.py"] = code.edited(edits) + appended.encode()
    return files


@lru_cache(maxsize=8)
def _parsed(files: tuple[tuple[str, bytes], ...]) -> Modules:
    return Modules(dict(files))


def _needs_later_lines(answer: str, place: ast.stmt, definitions: dict[str, ast.stmt]) -> bool:
    """Whether it uses, as soon as it is defined, what the module defines only further down."""
    at_once = [getattr(node, "args", node) for node in ast.parse(answer).body]
    used = {name.id for node in at_once for name in global_names(node)}
    return any(definitions[name].lineno > place.lineno for name in used & definitions.keys())


def _private_name(part: Name, modules: Modules) -> str:
    name = f"_{part.name}"
    while name in modules.code[part.module].words:
        name += "_"
    return name


def _still_used(modules: Modules, replaced: set[Name], by_variants: set[Name]) -> set[Name]:
    """The replaced parts whose right definitions are needed all the same."""
    users = by_variants.union(modules.uses.keys() - replaced, *modules.imported.values())
    return replaced & {name for user in users for name in modules.needed_by(user)}


def _renames(modules: Modules, module: str, node: ast.stmt, private: dict[Name, str]) -> set[Edit]:
    """The edits that turn a statement from replaced parts to their private copies."""
    code, edits = modules.code[module], set()
    for mention, name in modules.mentions(module, node):
        if name not in private:
            continue
        if isinstance(mention, ast.alias):
            edits.add(code.replace(mention, f"{private[name]} as {mention.asname or mention.name}"))
        else:
            end = code.end(mention)
            edits.add(Edit(end - len(name.name.encode()), end, private[name]))
    return edits


def _private_copy(modules: Modules, part: Name, private: dict[Name, str]) -> str:
    node = ast.parse(ast.unparse(modules.definitions[part.module][part.name])).body[0]
    for mention, name in list(modules.mentions(part.module, node)):
        if name in private and isinstance(mention, ast.Name):
            mention.id = private[name]
        elif name in private and isinstance(mention, ast.Attribute):
            mention.attr = private[name]
    if isinstance(node, ast.FunctionDef):
        node.name, node.body = private[part], node.body[1:]
    return ast.unparse(node)
