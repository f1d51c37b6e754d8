"""The world that students' code runs in: seeded, without a keyboard, and short of memory."""

import builtins
import faulthandler
import io
import os
import random
import signal
import site
import sys
import traceback
import warnings
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
import numpy.random.bit_generator

from grader.worker.protocol import OUT_OF_MEMORY, Frame, Progress, Setup, Trouble

PRINTED_PER_CALL = 400
LONGEST_MESSAGE = 1000
RESERVE_MEGABYTES = 64
"""Kept back, so that a worker that has run out of memory can still say where."""


class Printed(io.TextIOBase):
    """Takes the place of stdout and stderr, and keeps the start of what each call prints."""

    encoding = "utf-8"

    def __init__(self, progress: Progress) -> None:
        self.call = progress.call
        self.by_call: dict[int, str] = {}
        self.buffer = open(os.devnull, "wb")  # noqa: SIM115

    def write(self, text: str) -> int:
        kept = self.by_call.get(self.call[0], "")
        if len(kept) < PRINTED_PER_CALL:
            self.by_call[self.call[0]] = kept + _clean(text[: PRINTED_PER_CALL - len(kept)])
        return len(text)

    def fileno(self) -> int:
        return self.buffer.fileno()

    def close(self) -> None:
        """Stays open, for the sake of the next answer."""

    def reconfigure(self, **_: Any) -> None:
        """Scripts call this on the real stdout."""


class Surroundings:
    """Made once, before any worker is forked or confined."""

    def __init__(self, setup: Setup) -> None:
        folder = Path(setup.folder)
        self.scratch = os.path.join(setup.folder, "scratch", "")
        self.progress = Progress(folder)
        self.printed = Printed(self.progress)
        self.dump = os.open(folder / "dump", os.O_WRONLY | os.O_APPEND)
        self.entropy = random.Random(0)
        # Every unseeded numpy generator, a bare default_rng() included, takes its seed from here.
        numpy.random.bit_generator.randbits = self.entropy.getrandbits  # type: ignore[attr-defined]
        # Taken now, since `np.random.seed = 42` is a common slip.
        self.seeders = random.seed, np.random.seed, self.entropy.seed
        builtins.input = _no_input
        site.setquit()
        warnings.simplefilter("ignore")
        faulthandler.enable(self.dump, all_threads=False)
        if sys.platform != "win32":
            faulthandler.register(signal.SIGUSR1, self.dump, all_threads=False)

    def enter(self, files: dict[str, bytes]) -> None:
        """Lay out the submission in the scratch folder, and work there."""
        os.chdir(self.scratch)
        for name, content in files.items():
            if folder := os.path.dirname(name):
                os.makedirs(folder, exist_ok=True)
            with open(name, "wb", buffering=0) as file:
                file.write(content)
        sys.argv = [""]
        sys.stdout = sys.stderr = self.printed

    def begin_request(self) -> None:
        """Start from the same random state and a clean slate, whatever ran before."""
        for seed in self.seeders:
            seed(0)
        self.printed.by_call = {}
        if sys.platform == "win32":  # It has no signal with which the judge could ask for a dump.
            faulthandler.dump_traceback_later(2, file=self.dump)

    def trouble(self, error: BaseException) -> Trouble:
        """An exception, with the student's own lines. Running out of memory ends the worker."""
        if isinstance(error, MemoryError):
            self._give_up(error)
        if isinstance(error, SystemExit):
            message = "The code called sys.exit() or exit(), which ends the program."
        else:
            message = "".join(traceback.format_exception_only(type(error), error)).strip()
        if len(message) > LONGEST_MESSAGE:
            half = LONGEST_MESSAGE // 2
            message = f"{message[:half]} [... cut ...] {message[-half:]}"
        return Trouble("raised", _clean(message).replace(self.scratch, ""), self.frames(error))

    def frames(self, error: BaseException) -> list[Frame]:
        frames = [
            Frame(code.co_filename.removeprefix(self.scratch), line or 0, code.co_name)
            for frame, line in traceback.walk_tb(error.__traceback__)
            if (code := frame.f_code).co_filename.startswith(self.scratch)
        ]
        return frames if len(frames) <= 20 else frames[:10] + frames[-10:]

    def _give_up(self, error: MemoryError) -> NoReturn:
        """What filled the memory may still be held, so only a new worker is fair to the rest."""
        try:
            _release_reserve()
            for frame in reversed(self.frames(error)):
                place = f'  File "{self.scratch}{frame.file}", line {frame.line}'
                os.write(self.dump, f"{place} in {frame.function}\n".encode())
        finally:
            os._exit(OUT_OF_MEMORY)


def limit_memory(megabytes: int) -> None:
    """Let this process grow by so much. Elsewhere than on Linux only the judge's watch holds."""
    if sys.platform == "linux":
        import resource

        pages = int(os.pread(_statm(), 200, 0).split()[5])
        _, ceiling = resource.getrlimit(resource.RLIMIT_DATA)
        hard = pages * resource.getpagesize() + (megabytes + RESERVE_MEGABYTES << 20)
        if ceiling != resource.RLIM_INFINITY:
            hard = min(hard, ceiling)
        resource.setrlimit(resource.RLIMIT_DATA, (hard - (RESERVE_MEGABYTES << 20), hard))


_STATM: dict[int, int] = {}


def _statm() -> int:
    """This process's memory figures, opened at the first use since confinement hides /proc."""
    pid = os.getpid()
    if pid not in _STATM:
        _STATM[pid] = os.open("/proc/self/statm", os.O_RDONLY)
    return _STATM[pid]


def _release_reserve() -> None:
    if sys.platform == "linux":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_DATA)
        resource.setrlimit(resource.RLIMIT_DATA, (hard, hard))


def _no_input(prompt: object = "") -> NoReturn:
    raise EOFError("input() was called, but nobody is at the keyboard during grading")


def _clean(text: str) -> str:
    return text.encode(errors="replace").decode()
