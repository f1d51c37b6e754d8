"""One student's work, ready to be graded."""

from msgspec import Struct


class Submission(Struct):
    """The files of one submission, laid out as in the assignment's template folder."""

    files: dict[str, bytes]
    """By relative POSIX path: `<problem>.py` for each problem found, and the student's helpers."""
    origins: dict[str, str] = {}
    """For each of `files`, its path as it was handed in."""
    cells: dict[str, list[tuple[int, int]]] = {}
    """For a module made from a notebook: (first line in the module, code cell number) pairs."""
    missing: dict[str, str] = {}
    """For each problem without a module, a message with the file expected and the files found."""
    ambiguous: dict[str, str] = {}
    """For each problem with several likely modules, a message naming them. Staff must choose."""
    notes: list[str] = []
    """What was assumed, in words for the student."""
    error: str = ""
    """Why nothing can be graded, such as a damaged archive or one past the limits."""
