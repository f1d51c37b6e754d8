"""One submission's code, in a worker that is replaced whenever an accident ends it."""

import contextlib
import os
import re
import signal
import sys
import time
from typing import Any, TypeVar

from msgspec import DecodeError, msgpack

from grader.errors import GraderError
from grader.sandbox.launch import Launcher, Process, Unconfinable
from grader.sandbox.watch import INTERVAL, Deadline, Watch, out_of_memory
from grader.worker.protocol import (
    LENGTH,
    OUT_OF_MEMORY,
    Call,
    Called,
    Frame,
    Load,
    Loaded,
    Start,
    Trouble,
    framed,
)

MOST_SKIPPED = 12
"""Fatal statements in one file, beyond which it is not loaded again."""
REPLY_OVERHEAD = 8 << 20
SECONDS_TO_START = 120
SECONDS_TO_PARSE = 10
DUMPED_FRAME = re.compile(r'File ".*?scratch[\\/]+(.+)", line (\d+) in (.*)')

Reply = TypeVar("Reply")


class Accident(Exception):
    """The worker was lost during a request."""

    def __init__(self, trouble: Trouble, call: int, step: str) -> None:
        self.trouble = trouble
        self.call = call
        """The index of the call that was under way."""
        self.step = step


class Session:
    def __init__(
        self, launcher: Launcher, assignment: str, files: dict[str, bytes], deadline: Deadline
    ) -> None:
        self.launcher = launcher
        self.start = Start(assignment, files, {})
        self.deadline = deadline
        self.worker: Process | None = None
        self.loaded: dict[str, Loaded] = {}
        """The modules in the present worker."""
        self.served: set[tuple[str, str]] = set()
        """The (module, function) pairs that it has called."""

    def used_by_others(self, module: str, name: str = "") -> bool:
        """Whether other code has run in this worker, and so could be behind a failure."""
        return bool(self.loaded.keys() - {module} or self.served - {(module, name)})

    def load(self, request: Load) -> Loaded:
        if request.module not in self.loaded:
            loaded = self._ask(request, Loaded, SECONDS_TO_PARSE)
            self.loaded[request.module] = loaded
        return self.loaded[request.module]

    def call(self, request: Call, seconds: float) -> Called:
        called = self._ask(request, Called, seconds)
        self.served.add((request.module, request.name))
        return called

    def reset(self) -> tuple[int, str]:
        """End the worker, if there is one. Gives its exit status and its last words."""
        worker, self.worker = self.worker, None
        self.loaded, self.served = {}, set()
        return (worker.end(), self.launcher.tidy()) if worker else (0, "")

    def close(self) -> None:
        """End the worker. If its server has died, then so has it."""
        with contextlib.suppress(GraderError):
            self.reset()

    def _ask(self, request: Load | Call, kind: type[Reply], seconds: float) -> Reply:
        """A top-level statement that ends the worker is skipped in the next one."""
        while True:
            self.deadline.enforce()
            if not self.worker:
                self._start()
            shared = self.used_by_others(request.module)
            try:
                return self._exchange(request, kind, seconds)
            except Accident as accident:
                file = accident.step.partition(":")[0]
                skipped = sum(label.startswith(f"{file}:") for label in self.start.skip)
                if file not in self.start.files or accident.step in self.start.skip:
                    if shared and isinstance(request, Load):
                        continue  # Another module has left the worker unfit to load this one.
                    raise
                if skipped >= MOST_SKIPPED:
                    raise
                if not shared or accident.trouble.kind == "time":
                    self.start.skip[accident.step] = accident.trouble

    def _start(self) -> None:
        self.worker = self.launcher.launch()
        try:
            self._exchange(self.start, bool, SECONDS_TO_START)
        except Accident as accident:
            fault = Unconfinable if self.launcher.terms.confinement != "none" else GraderError
            raise fault(f"A worker could not start. {accident.trouble.message}") from None

    def _exchange(self, request: Any, kind: type[Reply], seconds: float) -> Reply:
        assert self.worker
        self.launcher.progress.call[0] = 0
        self.worker.send(framed(msgpack.encode(request)))
        megabytes = getattr(request, "megabytes", 0) or self.launcher.terms.megabytes
        largest = getattr(request, "room", 0) + REPLY_OVERHEAD
        reply, watch, trouble = bytearray(), None, None
        next_look = time.monotonic() + INTERVAL
        while not trouble and (chunk := self.worker.receive(INTERVAL)) != b"":
            reply += chunk or b""
            size = LENGTH.unpack_from(reply)[0] if len(reply) >= LENGTH.size else largest
            if size > largest or len(reply) >= LENGTH.size + size:
                with contextlib.suppress(DecodeError, UnicodeError, RecursionError):
                    return msgpack.decode(memoryview(reply)[LENGTH.size :], type=kind)
                trouble = Trouble("crashed", "It wrote over its connection to the grader.")
            elif time.monotonic() >= next_look:
                next_look = time.monotonic() + INTERVAL
                watch = watch or Watch(self.worker.pid, self.launcher, seconds, megabytes)
                trouble = watch.look()
                self.deadline.enforce()
        raise self._post_mortem(trouble, megabytes, starting=kind is bool)

    def _post_mortem(self, trouble: Trouble | None, megabytes: int, starting: bool) -> Accident:
        assert self.worker
        if trouble and sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.kill(self.worker.pid, signal.SIGUSR1)  # It then writes where it is.
            for _ in range(40):
                if self.worker.receive(INTERVAL / 2) == b"" or self.launcher.dump.stat().st_size:
                    break
            self.worker.receive(INTERVAL / 2)
        call, (step, _) = self.launcher.progress.call[0], self.launcher.progress.step
        status, dump = self.reset()
        trouble = trouble or _cause_of_death(status, megabytes)
        if starting:
            trouble.message = dump.strip()[-500:] or trouble.message
        frames = [Frame(f, int(line), name) for f, line, name in DUMPED_FRAME.findall(dump)]
        trouble.frames = frames[:20][::-1]
        if not frames and (place := re.match(r"(.+):(\d{1,9}):", step)):
            trouble.frames = [Frame(place[1], int(place[2]), "")]
        return Accident(trouble, call, step)


def _cause_of_death(status: int, megabytes: int) -> Trouble:
    if status == OUT_OF_MEMORY:
        return out_of_memory(megabytes)
    if status >= 0:
        return Trouble("crashed", f"It made Python exit on the spot, with status {status}.")
    if -status == 9:
        return Trouble("crashed", "It was killed, or it closed its connection to the grader.")
    name = signal.strsignal(-status) or f"signal {-status}"
    return Trouble("crashed", f"It crashed Python ({name.lower()}).")
