"""Putting values, calls and accidents into words that a student can act on."""

from itertools import groupby
from typing import Any

import numpy as np

from grader import wire
from grader.intake.submission import Submission
from grader.results import Failure
from grader.worker.protocol import Frame, Trouble

LONGEST_CALL = 20_000
LONGEST_VALUE = 600
MOST_CALLS = 3


def show_calls(name: str, calls: list[bytes], sampler: bool = False) -> str:
    """Python that makes the same calls, to the last digit."""
    shown = list(dict.fromkeys(calls))[:1] if sampler else list(dict.fromkeys(calls))[-MOST_CALLS:]
    lines = [f"{name}({', '.join(map(_python, wire.decode(call)))})" for call in shown]
    return "\n".join(_cut(line, LONGEST_CALL) for line in lines)


def _python(value: Any) -> str:
    if isinstance(value, np.ndarray):
        if not value.size:
            return f"np.zeros({value.shape}, dtype={type(value.dtype.type(0).item()).__name__})"
        if value.ndim and value.shape[-1] > 60 and value.dtype.kind == "i" and _digits(value):
            text = "".join(map(str, value.ravel()))
            return f'np.array(list("{text}"), dtype=int).reshape{value.shape}'
        return f"np.array({_python(value.tolist())})"
    if isinstance(value, list):
        return f"[{', '.join(map(_python, value))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(_python, value))}{',' * (len(value) == 1)})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_python(k)}: {_python(v)}" for k, v in value.items()) + "}"
    if isinstance(value, wire.Keywords):
        return ", ".join(f"{name}={_python(x)}" for name, x in value.values.items())
    if isinstance(value, wire.Rng):
        return f"np.random.default_rng({value.seed})"
    if isinstance(value, wire.Large):
        return f"{value.name}({', '.join(map(_python, wire.decode(value.arguments)))})"
    if isinstance(value, float) and not np.isfinite(value):
        return repr(value).replace("nan", "np.nan").replace("inf", "np.inf")
    return repr(value)


def _digits(array: np.ndarray) -> bool:
    return bool(((array >= 0) & (array <= 9)).all())


def show_value(value: Any) -> str:
    return _cut(_readable(value), LONGEST_VALUE)


def _readable(value: Any, depth: int = 0) -> str:
    if depth > 6:
        return "..."
    if isinstance(value, np.ndarray):
        formatter: Any = {"float_kind": _readable}
        return np.array2string(value, 80, separator=", ", threshold=60, formatter=formatter)
    if isinstance(value, list | tuple):
        items = [_readable(item, depth + 1) for item in value[:12]] + ["..."] * (len(value) > 12)
        return "[" + (",\n " if any("\n" in item for item in items) else ", ").join(items) + "]"
    if isinstance(value, dict):
        pairs = list(value.items())[:12]
        return "{" + ", ".join(f"{key!r}: {_readable(x, depth + 1)}" for key, x in pairs) + "}"
    if isinstance(value, int) and value.bit_length() > 1000:
        return f"an integer of {value.bit_length()} bits"
    if isinstance(value, float):
        return f"{value:.10g}"
    return repr(value.item() if isinstance(value, np.generic) else value)


def _cut(text: str, longest: int) -> str:
    if len(text) <= longest:
        return text
    return f"{text[: min(longest, 2000) // 2]} [... cut ...] {text[-min(longest, 2000) // 2 :]}"


def failure_from(trouble: Trouble, submission: Submission) -> Failure:
    """An accident, with the student's own lines and none of the grader's."""
    frames = [frame for frame in trouble.frames[:20] if frame.file in submission.files]
    lines = []
    for (place, code), repeats in groupby(_show_frame(frame, submission) for frame in frames):
        again = ["  (and again, many times)"] * (len(list(repeats)) > 2)
        lines += [place, *([f"    {code}"] if code else []), *again]
    reason = trouble.message[:1200]
    if reason.startswith("PermissionError"):
        reason += (
            "\nWhile it is graded, code can use only its own files, with no network and no other "
            "process."
        )
    failure = Failure(reason, traceback="\n".join(lines))
    if frames:
        failure.file, failure.line = locate(frames[-1].file, frames[-1].line, submission)
    return failure


def locate(file: str, line: int, submission: Submission) -> tuple[str, int]:
    """The place in what was handed in. A notebook's cell has no line in its file."""
    return submission.origins.get(file, file), 0 if file in submission.cells else line


def _show_frame(frame: Frame, submission: Submission) -> tuple[str, str]:
    lines = submission.files[frame.file].splitlines()
    code = lines[frame.line - 1] if 0 < frame.line <= len(lines) else b""
    place = f"line {frame.line}"
    if cells := [cell for cell in submission.cells.get(frame.file, []) if cell[0] <= frame.line]:
        first_line, number = max(cells)
        place = f"code cell {number}, line {frame.line - first_line + 1}"
    name = submission.origins.get(frame.file, frame.file).rpartition("/")[2]
    inside = f", in {frame.function[:80]}" if frame.function not in ("", "<module>") else ""
    return f"{name}, {place}{inside}:", code.decode(errors="replace").strip()[:200]
