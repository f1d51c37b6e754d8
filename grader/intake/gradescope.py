"""The `submission_metadata.yml` of a Gradescope export: who handed in each folder, and when."""

import re
from collections.abc import Iterator
from datetime import datetime, timezone
from typing import Any

import yaml

from grader.errors import GraderError
from grader.files import text_of
from grader.intake.handin import HandIn
from grader.intake.layout import METADATA

_KEY = re.compile(r"( *)(:?\w[^:]*):(?: |$)")


def read_metadata(raw: bytes) -> dict[str, list[HandIn]]:
    """The submitters, by the name of their folder. `student` is not yet made unique."""
    try:
        # This loader leaves every value as text, so an id keeps its leading zeros.
        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
        entries = yaml.load("\n".join(_lines_of_interest(text_of(raw))), loader)
        return {key: _submitters(key, _fields(entry)) for key, entry in entries.items()}
    except (yaml.YAMLError, AttributeError, TypeError) as error:
        mark = getattr(error, "problem_mark", None)
        where = f" at line {mark.line + 1}" if mark else ""
        raise GraderError(
            f"{METADATA} is not as Gradescope writes it{where}. Export the submissions again."
        ) from error


def _lines_of_interest(text: str) -> Iterator[str]:
    """Blank out old results, which are nearly all of the file, and a stray end of document."""
    skipping_below = -1
    for match in re.finditer(r"^.*", text, re.M):
        line = match[0]
        key = _KEY.match(line)
        if key and (skipping_below < 0 or len(key[1]) <= skipping_below):
            skipping_below = len(key[1]) if key[2] in (":results", ":history") else -1
        yield "" if skipping_below >= 0 or line.rstrip() == "..." else line


def _fields(entry: Any) -> dict[str, Any]:
    """A Ruby hash, without the colons on its keys and without its nils."""
    return {k.lstrip(":").lower(): v for k, v in entry.items() if v not in ("", "~", "null")}


def _submitters(key: str, entry: dict[str, Any]) -> list[HandIn]:
    submitted_at = _moment(key, entry["created_at"]) if "created_at" in entry else None
    handins = []
    for person in map(_fields, entry.get("submitters") or [{}]):
        name, sid, email = (person.get(field, "").strip() for field in ("name", "sid", "email"))
        handins.append(
            HandIn(
                # Not by the submission's id, which changes when the student hands in again.
                student=email.lower() or sid or f"{name}_{key}".lstrip("_"),
                name=name,
                platform="gradescope",
                platform_id=key.removeprefix("submission_"),
                sid=sid,
                email=email,
                submitted_at=submitted_at,
            )
        )
    return handins


def _moment(key: str, text: str) -> datetime:
    try:
        moment = yaml.constructor.SafeConstructor().construct_yaml_timestamp(
            yaml.ScalarNode("", text.strip())
        )
    except (AttributeError, ValueError):
        moment = None
    if not isinstance(moment, datetime):
        raise GraderError(
            f"{METADATA} dates {key} as {text!r}, where Gradescope writes the likes of "
            "2026-10-01 17:34:00 Z. Export the submissions again."
        )
    return moment if moment.tzinfo else moment.replace(tzinfo=timezone.utc)  # As YAML has it.
