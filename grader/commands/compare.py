"""`grader compare`: whether each answer in a file of pairs equals the expected formula."""

import json
from argparse import Namespace
from typing import Any

from grader.errors import CourseError, GraderError
from grader.files import text_of
from grader.maths.formula import UNREADABLE, Formula


def run(args: Namespace) -> int:
    try:
        text = text_of(args.pairs.read_bytes())
    except OSError as fault:
        raise GraderError(f"{args.pairs} cannot be read: {fault.strerror}.") from None
    # Only a line feed ends a line: JSON strings may hold the other separators of splitlines.
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            print(json.dumps({"line": number} | compare(line)), flush=True)
    return 0


def compare(line: str) -> dict[str, Any]:
    """`same` is None where there is no verdict, and `message` then says why."""
    try:
        pair = json.loads(line)
    except (ValueError, RecursionError) as fault:
        return {"same": None, "message": f"This line is not JSON: {fault}."}
    if not isinstance(pair, dict) or not {"expected", "answer"} <= set(pair):
        return {"same": None, "message": 'Each line needs an "expected" and an "answer".'}
    try:
        verdict = Formula(pair.get("domain") or {}).compare(pair["expected"], pair["answer"])
    except CourseError as fault:
        return {"same": None, "message": f"The expected formula or its domain is at fault: {fault}"}
    if verdict.outcome == "right":
        return {"same": True}
    judged = verdict.outcome == "wrong" and verdict.behaviour != UNREADABLE
    return {"same": False if judged else None, "message": verdict.message}
