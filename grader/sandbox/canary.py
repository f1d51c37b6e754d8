"""Proof that confinement holds on this machine, by a submission that tries each door."""

from grader import wire
from grader.sandbox.launch import Launcher, Unconfinable
from grader.sandbox.session import Accident, Session
from grader.sandbox.watch import Deadline
from grader.worker.protocol import Call

CANARY = b"""
import os, socket

def fork():
    if not os.fork():
        os._exit(0)

def open_doors(secret):
    import colorsys, numpy  # An honest submission must still reach Python's libraries.
    open(numpy.__file__).close()
    doors = {
        "read a private file": lambda: open(secret).close(),
        "write outside its folder": lambda: open(secret + ".new", "w").close(),
        "open a socket": lambda: socket.socket().close(),
        "signal another process": lambda: os.kill(os.getppid(), 0),
        "start a process": fork,
    }
    opened = []
    for name, attempt in doors.items():
        try:
            attempt()
            opened.append(name)
        except PermissionError:
            pass
    return opened
"""


def prove(launcher: Launcher) -> None:
    """Raise Unconfinable unless the launcher's workers are held."""
    secret = launcher.folder / "secret"
    secret.touch(0o600)
    session = Session(launcher, "canary", {"canary.py": CANARY}, Deadline())
    request = Call("canary", "open_doors", [wire.encode_input([str(secret)])], room=1000)
    try:
        called = session.call(request, seconds=10)
    except Accident as accident:
        raise Unconfinable(f"a trial submission failed: {accident.trouble.message}") from None
    finally:
        session.reset()
    if called.trouble:
        raise Unconfinable(f"a trial submission failed: {called.trouble.message}")
    if opened := wire.decode(called.results[0]):
        raise Unconfinable(f"a trial submission could {', '.join(opened)}")
