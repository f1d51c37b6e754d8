"""An autograder for mathematical homework. These are the words in which checks are written."""

from importlib import import_module

_HOMES = {
    "checks": ["part", "large", "formula", "derivation", "number", "choice", "text"],
    "compare": ["assert_close"],
    "distributions": [
        "assert_distribution",
        "assert_frequencies",
        "assert_independent",
        "assert_mean",
        "assert_same_distribution",
    ],
    "variants": ["right", "wrong", "equivalent"],
}
__all__ = [word for words in _HOMES.values() for word in words]


def __getattr__(word: str):  # type: ignore[no-untyped-def]
    """Each word is imported when it is first used, which keeps `grader --help` quick."""
    for home, words in _HOMES.items():
        if word in words:
            return getattr(import_module(f"grader.authoring.{home}"), word)
    raise AttributeError(f"module 'grader' has no attribute {word!r}")
