"""Where workers come from: forked from a warm server on Linux, and started afresh elsewhere."""

import contextlib
import gc
import importlib
import os
import signal
import socket
import sys
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
from msgspec import json, msgpack

from grader.worker.protocol import Setup
from grader.worker.requests import serve
from grader.worker.scratch import remove
from grader.worker.surroundings import Surroundings, limit_memory

PR_SET_PDEATHSIG, PR_SET_CHILD_SUBREAPER = 1, 36


def fork_workers() -> NoReturn:
    """Serve the judge on the socket at stdin, one worker at a time, until the judge is gone.

    A message is a list of libraries to import, with a socket if a worker is wanted on it. The
    reply is that worker's id. The next message ends the worker, and is told its exit status.
    """
    import ctypes

    judge = socket.socket(fileno=os.dup(0))
    judge.recv(2)  # The judge has been writing the setup while this process started.
    setup = msgpack.decode(Path("setup").read_bytes(), type=Setup)
    prctl = ctypes.CDLL(None).prctl
    try:
        surroundings = Surroundings(setup)
        confiner = None
        if setup.confinement == "none":
            prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        else:
            from grader.worker.confine import Confiner

            confiner = Confiner(setup)
        _warm_up()
        while True:
            libraries, channels, _, _ = socket.recv_fds(judge, 1 << 16, 1)
            if not libraries:
                break
            _preload(msgpack.decode(libraries))
            if not channels:
                continue
            if not (pid := os.fork()):
                judge.close()
                prctl(PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
                _become_worker(channels[0], setup, surroundings, confiner)
            os.close(channels[0])
            try:
                judge.send(msgpack.encode(pid))
                judge.recv(1)
            finally:
                status = _end(pid, confined=bool(confiner))
            judge.send(msgpack.encode(status))
    except Exception as error:
        with contextlib.suppress(OSError):
            judge.send(msgpack.encode(_why(error)))
            judge.shutdown(socket.SHUT_WR)
            while judge.recv(1 << 16):
                pass
    finally:
        remove(setup.folder)  # Here, so that it also happens when the judge is killed.
        os._exit(0)


def _why(error: Exception) -> str:
    return str(getattr(error, "reason", None) or error)


def _become_worker(
    channel: int, setup: Setup, surroundings: Surroundings, confiner: Any
) -> NoReturn:
    try:
        _deafen()
        with contextlib.suppress(OSError), open("/proc/self/oom_score_adj", "wb", 0) as file:
            file.write(b"1000")  # If memory runs out, the kernel ends this and not the judge.
        limit_memory(setup.megabytes)
        if confiner:
            confiner.enter()
        serve(open(channel, "rb"), open(channel, "wb"), surroundings)  # noqa: SIM115
    except Exception as error:
        os.write(surroundings.dump, _why(error).encode(errors="replace"))
    finally:
        os._exit(1)


def _end(pid: int, confined: bool) -> int:
    os.kill(pid, signal.SIGKILL)
    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    if not confined:  # Then it could start processes, which have now come to this one.
        import psutil

        while strays := psutil.Process().children(recursive=True):
            for stray in strays:
                with contextlib.suppress(psutil.Error):
                    stray.kill()
            psutil.wait_procs(strays, timeout=1)
    return status


def _deafen() -> None:
    """Point the standard streams at nothing."""
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in range(3):
        os.dup2(nothing, stream)
    os.close(nothing)


def _warm_up() -> None:
    """Do once what every worker would otherwise do for itself."""
    np.linalg.eigh(np.eye(200) @ np.eye(200))
    gc.freeze()


def _preload(libraries: list[str]) -> None:
    for library in libraries:
        with contextlib.suppress(Exception):  # The student's own import will say what is wrong.
            importlib.import_module(library)
    if libraries:
        gc.freeze()


def be_one_worker() -> NoReturn:
    """Be a worker without fork or confinement, talking to the judge on stdin and stdout."""
    import threading

    import psutil

    def follow_judge(judge: psutil.Process) -> None:
        judge.wait()
        os._exit(1)

    setup, judge = json.decode(sys.argv[1], type=Setup), psutil.Process(int(sys.argv[2]))
    incoming, outgoing = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
    _deafen()
    threading.Thread(target=follow_judge, args=[judge], daemon=True).start()
    limit_memory(setup.megabytes)
    serve(incoming, outgoing, Surroundings(setup))
