"""Measuring and clearing away whatever a submission puts into its scratch folder."""

import contextlib
import itertools
import os

MEGABYTES, ENTRIES = 300, 10_000


def is_full(folder: str) -> bool:
    waiting, size, count = [folder], 0, 0
    while waiting:
        with contextlib.suppress(OSError), os.scandir(waiting.pop()) as entries:  # It is in use.
            for entry in entries:
                size, count = size + entry.stat(follow_symlinks=False).st_size, count + 1
                if size > MEGABYTES << 20 or count > ENTRIES:
                    return True
                if entry.is_dir(follow_symlinks=False):
                    waiting.append(entry.path)
    return False


def clear(folder: str) -> None:
    """Empty the folder. Nesting is moved up and never followed, so no depth is too great."""
    fresh_names = (os.path.join(folder, f".cleared-{n}") for n in itertools.count())
    while entries := list(os.scandir(folder)):
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                os.unlink(entry)
                continue
            os.chmod(entry, 0o700)
            for inner in list(os.scandir(entry)):
                if inner.is_dir(follow_symlinks=False):
                    os.chmod(inner, 0o700)
                os.rename(inner, next(name for name in fresh_names if not os.path.lexists(name)))
            os.rmdir(entry)


def remove(folder: str) -> None:
    with contextlib.suppress(FileNotFoundError):
        clear(folder)
        os.rmdir(folder)
