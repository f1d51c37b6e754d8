"""Holding a worker to its limits from outside, by CPU time, so that load changes no mark."""

import contextlib
import sys
import time

from grader.errors import GraderError
from grader.sandbox.launch import Launcher
from grader.sandbox.pace import slowness
from grader.worker import scratch
from grader.worker.protocol import Trouble

INTERVAL = 0.05
STEPS_IN_ALL = 5
"""A whole request may take as long as this many steps at their limit."""
STARVED = 100
"""A worker that gets less than one part in so many of a core is not being tried fairly."""


class Watch:
    """Looks at a worker now and then while one request is under way."""

    def __init__(self, pid: int, launcher: Launcher, seconds: float, megabytes: int) -> None:
        import psutil

        self.pid = pid
        self.progress, self.scratch = launcher.progress, str(launcher.scratch)
        self.seconds = self.longest = seconds
        self.megabytes = megabytes
        self.psutil = psutil
        self.cpu, self.baseline, _ = self._usage()
        self.looked = time.monotonic()
        self.step: object = None
        self.in_step = self.in_all = self.waited = 0.0

    def look(self) -> Trouble | None:
        """The limit that has been passed, if any."""
        # A judge that was itself held up must not count its own pause against the worker.
        passed, self.looked = min(time.monotonic() - self.looked, 2 * INTERVAL), time.monotonic()
        cpu, memory, idle = self._usage()
        if memory - self.baseline > self.megabytes << 20:
            return out_of_memory(self.megabytes)
        if scratch.is_full(self.scratch):
            limits = f"{scratch.MEGABYTES} MB and {scratch.ENTRIES:,} files"
            return Trouble("oversize", f"It wrote too much to the disk: the limit is {limits}.")
        # Sleeping counts as working, or `time.sleep(10**9)` would never end.
        spent = max(cpu - self.cpu, 0) or passed * idle
        self.cpu = cpu
        label, own_seconds = self.progress.step
        if (step := (label, self.progress.call[0])) != self.step:
            self.step, self.in_step = step, 0.0
        self.in_step += spent
        self.in_all += spent
        self.waited += passed
        seconds = min(own_seconds, 60) if label else self.seconds
        self.longest = max(self.longest, seconds)
        if self.in_step > seconds and self.in_step > seconds * slowness():
            return _out_of_time(f"It did not finish within its time limit of {seconds:.2g} s")
        whole = STEPS_IN_ALL * self.longest
        if self.in_all > whole and self.in_all > whole * slowness():
            return _out_of_time(f"The calls together passed their time limit of {whole:.3g} s")
        if self.waited > STARVED * (self.in_all + 1):
            raise GraderError("The machine is too busy to run the submission. Try again later.")
        return None

    def _usage(self) -> tuple[float, int, bool]:
        """CPU seconds, resident bytes and whether it is idle, with the children that it has."""
        cpu, memory, idle = 0.0, 0, True
        with contextlib.suppress(self.psutil.Error):
            worker = self.psutil.Process(self.pid)
            # In a virtual environment on Windows, python.exe only starts the real interpreter.
            for process in [worker, *(worker.children() if sys.platform == "win32" else [])]:
                with process.oneshot():
                    cpu += sum(process.cpu_times()[:2])
                    memory += process.memory_info().rss
                    # Only Linux tells waiting for a core or a disk apart from sleeping.
                    idle = sys.platform != "linux" or process.status() not in (
                        "running",
                        "disk-sleep",
                    )
        return cpu, memory, idle


def _out_of_time(message: str) -> Trouble:
    return Trouble("time", f"{message}: it loops without end, waits, or is far too slow.")


def out_of_memory(megabytes: int) -> Trouble:
    return Trouble("memory", f"It ran out of memory: the limit is {megabytes} MB.")


class Deadline:
    """A moment after which no more of a submission is run."""

    def __init__(self, seconds: float = float("inf")) -> None:
        self.moment = time.monotonic() + seconds

    def enforce(self) -> None:
        if time.monotonic() > self.moment:
            raise GraderError("The time for the whole submission ran out before this was marked.")
