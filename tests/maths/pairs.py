"""The pairs of pairs.txt, as the objects that `grader compare` reads."""

from pathlib import Path


def pairs():
    for line in Path(__file__).with_name("pairs.txt").read_text(encoding="utf-8").splitlines():
        mark, text = line[:1], line[2:]
        if mark == "@":
            domain = dict(item.split(": ") for item in text.split("; ") if item)
        elif mark == "?":
            expected = text
        elif mark in ("=", "!"):
            yield {"expected": expected, "answer": text, "domain": domain, "same": mark == "="}
