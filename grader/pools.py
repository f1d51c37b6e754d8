"""Processes on this machine."""

import gc
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Executor

ONE_THREAD = dict.fromkeys(
    ["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"], "1"
)
"""Work is spread over processes, and a library's own threads would only blur its CPU time."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def can_fork() -> bool:
    """macOS has fork, but its numeric libraries do not survive one."""
    return sys.platform == "linux" and hasattr(os, "fork")


def process_pool(size: int, prepare: Callable[[], object] = object) -> Executor:
    """Forked if possible, and so starting with all that is loaded. None outlives this process."""
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    gc.freeze()  # A collection in a forked process would copy every page that it looks at.
    context = multiprocessing.get_context("fork" if can_fork() else "spawn")
    return ProcessPoolExecutor(size, context, _start, (prepare,))


def _start(prepare: Callable[[], object]) -> None:
    import multiprocessing
    import signal

    def follow_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, lambda *_: os._exit(1))  # The parent says what happened.
    threading.Thread(target=follow_parent, daemon=True).start()
    prepare()
