"""A copy of the engine to carry along, without any course."""

from importlib import metadata

from grader.course.folders import ENGINE, Course

LEFT_BEHIND = ("builtin", "starter")
"""These hold answers."""


def engine_files() -> dict[str, bytes]:
    files = (file.relative_to(ENGINE) for file in sorted(ENGINE.rglob("*")) if file.is_file())
    return {
        f"grader/{file.as_posix()}": (ENGINE / file).read_bytes()
        for file in files
        if file.parts[0] not in LEFT_BEHIND
        and not any(name.startswith(".") or name == "__pycache__" for name in file.parts)
    }


def requirements(course: Course) -> list[str]:
    """What the engine needs, and what the course adds in a `requirements.txt` of its own."""
    needed = [line for line in metadata.requires("propgrade") or [] if "extra ==" not in line]
    file = course.root / "requirements.txt"
    lines = file.read_text("utf-8-sig").splitlines() if file.exists() else []
    added = (line.partition(" #")[0].strip() for line in lines)
    return needed + [line for line in added if line[:1].isalnum() and "propgrade" not in line]
