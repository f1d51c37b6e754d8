"""Writing files so that a killed run leaves none half written."""

import os
from pathlib import Path


def write_whole(path: Path, content: bytes | str) -> None:
    """Replace the file in one step. Text is written as UTF-8, with its line ends as they are."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.draft")
    draft.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)
    draft.replace(path)
