"""What the judge and a worker say to each other. The judge trusts nothing that it hears."""

import mmap
import struct
from pathlib import Path
from typing import Literal

from msgspec import Struct

Confinement = Literal["landlock", "user", "none"]
"""Landlock with seccomp; an unprivileged user id with seccomp; or nothing."""

LENGTH = struct.Struct("<I")
OUT_OF_MEMORY = 77
"""The exit status of a worker that reached its memory limit."""


def framed(message: bytes) -> bytes:
    return LENGTH.pack(len(message)) + message


class Setup(Struct):
    """How the workers of one server are to be run."""

    folder: str
    """Holds `scratch`, and the files `progress` and `dump`, which outlast a worker's death."""
    confinement: Confinement
    readable: list[str]
    listable: list[str]
    megabytes: int


class Frame(Struct, array_like=True):
    """A line of the student's own code."""

    file: str
    line: int
    function: str


class Trouble(Struct):
    """Why a statement or a call gave no result."""

    kind: Literal["raised", "syntax", "changed", "oversize", "crashed", "time", "memory"]
    message: str
    frames: list[Frame] = []
    """Outermost first."""


class Start(Struct, tag=True):
    """The first message to a worker. It has no reply."""

    assignment: str
    files: dict[str, bytes]
    skip: dict[str, Trouble]
    """The steps that ended earlier workers, by their label."""


class Load(Struct, tag=True):
    """Import a module and look for the answers in it."""

    module: str
    kinds: dict[str, str]


class Found(Struct):
    """What a module holds under the name of one part."""

    state: Literal["present", "absent", "blank", "broken"]
    line: int = 0
    value: bytes = b""
    """A written answer itself, or a digest of a function's source."""
    trouble: Trouble | None = None


class Loaded(Struct):
    answers: dict[str, Found]
    troubles: list[Trouble]
    """Every statement that this worker has skipped, in any module."""


class Call(Struct, tag=True):
    """Call one function on each list of arguments. An empty one is passed over."""

    module: str
    name: str
    calls: list[bytes]
    room: int
    """How many bytes the results may take."""
    plot: bool = False
    picture: bool = False
    """Also send the first figure as PNG."""
    keep_going: bool = False
    """An exception is just another result."""
    megabytes: int = 0
    catching: bool = False
    """The check expects exceptions, so they are sent back for it to judge."""


class Called(Struct):
    results: list[bytes]
    trouble: Trouble | None = None
    """What stopped the call after the last result."""
    printed: dict[int, str] = {}
    picture: bytes = b""


class Progress:
    """Shared memory in which a worker notes its step, to be read when it hangs or dies."""

    SIZE = 1024

    def __init__(self, folder: Path) -> None:
        with open(folder / "progress", "r+b") as file:
            self.memory = mmap.mmap(file.fileno(), self.SIZE)
        self.call = memoryview(self.memory)[:4].cast("I")
        """Its one item is the index of the call under way."""

    @property
    def step(self) -> tuple[str, int]:
        """The label of the loading step under way, if any, and the seconds that it may take."""
        label = self.memory[5:].partition(b"\0")[0]
        return label.decode(errors="replace"), self.memory[4]

    @step.setter
    def step(self, step: tuple[str, int]) -> None:
        label, seconds = step
        data = bytes([seconds]) + label.encode(errors="replace")[: self.SIZE - 6] + b"\0"
        self.memory[4 : 4 + len(data)] = data

    def close(self) -> None:
        self.call.release()
        self.memory.close()
