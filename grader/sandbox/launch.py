"""Starting and ending workers, by fork on Linux and as new interpreters elsewhere."""

import contextlib
import os
import queue
import select
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Protocol

from msgspec import Struct, json, msgpack

from grader.errors import GraderError
from grader.files import cache_folder
from grader.pools import ONE_THREAD, can_fork
from grader.sandbox.readable import ENGINE, allowed, library_path
from grader.worker import scratch
from grader.worker.protocol import Confinement, Progress, Setup

MEGABYTES = 1024
"""How far a worker's memory may grow."""
INHERITED = ("SYSTEMROOT", "WINDIR", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")
"""All that a worker gets of the user's environment: Python cannot start without these."""
BOOT = """\
import importlib, sys
sys.path[:] = [{engine!r}]
import grader
sys.path[:] = {libraries!r}
from grader.worker.server import {entry}
{entry}()
"""


class Unconfinable(GraderError):
    """This machine cannot hold a worker as asked."""


class Terms(Struct, frozen=True):
    """The terms on which submitted code runs."""

    confinement: Confinement = "landlock"
    private: tuple[str, ...] = ()
    """Paths that stay unreadable even if they lie among the libraries."""
    megabytes: int = MEGABYTES

    def see_that_the_system_allows(self) -> None:
        if self.confinement != "none" and not can_fork():
            raise Unconfinable("confinement needs Linux")


class Process(Protocol):
    """A running worker."""

    pid: int

    def send(self, data: bytes) -> None: ...

    def receive(self, seconds: float) -> bytes | None:
        """What has arrived: None if nothing yet, and no bytes if the worker is gone."""

    def end(self) -> int:
        """Kill it and all that it started, and give its exit status."""


class Launcher:
    """Makes one worker at a time, each in the same emptied scratch folder."""

    def __init__(self, terms: Terms) -> None:
        terms.see_that_the_system_allows()
        self.terms = terms
        self.folder = Path(tempfile.mkdtemp(prefix="propgrade-")).resolve()
        self.scratch = self.folder / "scratch"
        self.scratch.mkdir()
        self.dump = self.folder / "dump"
        self.dump.touch()
        (self.folder / "progress").write_bytes(bytes(Progress.SIZE))
        self.progress = Progress(self.folder)
        self.server: subprocess.Popen[bytes] | None = None
        self.lost = False
        """Whether the server has failed, so that no more workers can be had."""
        self.preloaded: set[str] = set()
        self.setup = Setup(str(self.folder), terms.confinement, [], [], terms.megabytes)
        if can_fork():
            self.control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            with theirs:
                self.server = self._python("fork_workers", stdin=theirs, stdout=subprocess.DEVNULL)
            if terms.confinement == "landlock":
                self.setup.readable, self.setup.listable = allowed(map(Path, terms.private))
            (self.folder / "setup").write_bytes(msgpack.encode(self.setup))
            self.control.send(b"go")

    def preload(self, libraries: Iterable[str]) -> None:
        """Have the server import these, so that no worker has to. It does so in the background."""
        if self.server and (new := sorted(set(libraries) - self.preloaded)):
            self.preloaded.update(new)
            with contextlib.suppress(OSError):  # The next launch reports a server that is gone.
                self.control.send(msgpack.encode(new))

    def launch(self) -> Process:
        self.progress.step = "", 0
        if self.server:
            return Forked(self)
        setup = json.encode(self.setup).decode()
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        return Spawned(self._python("be_one_worker", setup, str(os.getpid()), **pipes))

    def tidy(self) -> str:
        """Clear up after a worker that has ended, and give what it wrote to the dump."""
        scratch.clear(str(self.scratch))
        if not self.dump.stat().st_size:
            return ""
        with self.dump.open("r+b") as file:
            last_words = file.read(1 << 16)
            file.truncate(0)
        return last_words.decode(errors="replace")

    def hear(self) -> int:
        """The server's reply."""
        try:
            reply = msgpack.decode(self.control.recv(1 << 16))
        except (OSError, ValueError):
            self.lost = True
            raise GraderError(f"The worker server has stopped. {self.tidy()}".strip()) from None
        if isinstance(reply, str):
            self.lost = True
            raise Unconfinable(reply)
        return reply

    def close(self) -> None:
        self.progress.close()
        if self.server:
            self.control.close()
            self.server.wait()
        scratch.remove(str(self.folder))

    def _python(self, entry: str, *arguments: str, **streams: Any) -> subprocess.Popen[bytes]:
        boot = BOOT.format(engine=str(ENGINE.parent), libraries=library_path(), entry=entry)
        environment = {
            **{name: os.environ[name] for name in INHERITED if name in os.environ},
            **dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP"], str(self.scratch)),
            **ONE_THREAD,
            "MPLBACKEND": "Agg",
            "MPLCONFIGDIR": str(cache_folder() / "matplotlib"),
            "PYTHONBREAKPOINT": "0",
            "PYTHONHASHSEED": "0",
            "PYTHONUTF8": "1",
        }
        with self.dump.open("ab") as dump:
            return subprocess.Popen(
                [sys.executable, "-s", "-c", boot, *arguments],
                cwd=self.folder,
                env=environment,
                stderr=dump,
                start_new_session=True,
                **streams,
            )


class Forked:
    def __init__(self, launcher: Launcher) -> None:
        self.launcher = launcher
        self.channel, theirs = socket.socketpair()
        with theirs, contextlib.suppress(OSError):
            socket.send_fds(launcher.control, [msgpack.encode([])], [theirs.fileno()])
        try:
            self.pid = launcher.hear()
        except GraderError:
            self.channel.close()
            raise
        self.channel.setblocking(False)
        self.unsent = memoryview(b"")
        self.poll = select.poll()
        self.poll.register(self.channel, select.POLLIN)

    def send(self, data: bytes) -> None:
        """Never waits, since a worker may have stopped listening: `receive` sends the rest."""
        try:
            self.unsent = memoryview(data)[self.channel.send(data) :]
        except BlockingIOError:
            self.unsent = memoryview(data)
        except OSError:
            self.unsent = memoryview(b"")
        self.poll.modify(self.channel, select.POLLIN | select.POLLOUT * bool(self.unsent))

    def receive(self, seconds: float) -> bytes | None:
        while self.poll.poll(1000 * seconds):
            try:
                return self.channel.recv(1 << 17)
            except BlockingIOError:
                self.send(self.unsent)  # type: ignore[arg-type]
            except OSError:
                return b""
        return None

    def end(self) -> int:
        with self.channel:
            with contextlib.suppress(OSError):
                self.launcher.control.send(b"end")
            return self.launcher.hear()


class Spawned:
    """Pipes cannot be polled on Windows, so threads do the waiting."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self.process = process
        self.pid = process.pid
        self.arrived: queue.Queue[bytes] = queue.Queue(maxsize=64)
        self.reader = threading.Thread(target=self._read, daemon=True)
        self.reader.start()

    def _read(self) -> None:
        assert self.process.stdout
        with self.process.stdout as pipe:
            while chunk := os.read(pipe.fileno(), 1 << 17):
                self.arrived.put(chunk)
        self.arrived.put(b"")

    def _write(self, data: bytes) -> None:
        assert self.process.stdin
        with contextlib.suppress(OSError, ValueError):
            self.process.stdin.write(data)
            self.process.stdin.flush()

    def send(self, data: bytes) -> None:
        threading.Thread(target=self._write, args=[data], daemon=True).start()

    def receive(self, seconds: float) -> bytes | None:
        try:
            return self.arrived.get(timeout=seconds)
        except queue.Empty:
            return None

    def end(self) -> int:
        import psutil

        with contextlib.suppress(psutil.Error):
            for child in psutil.Process(self.pid).children(recursive=True):
                child.kill()
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.killpg(self.pid, signal.SIGKILL)
        self.process.kill()
        status = self.process.wait()
        while self.reader.is_alive() and self.receive(0.1):
            pass
        assert self.process.stdin
        with contextlib.suppress(OSError):
            self.process.stdin.close()
        return status
