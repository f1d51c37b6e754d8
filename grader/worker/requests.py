"""A worker's life: take a submission, then answer the judge's requests about it."""

import os
import sys
import zlib
from collections.abc import Callable
from types import ModuleType
from typing import Any, BinaryIO, NoReturn

import numpy as np
from msgspec import msgpack

from grader import wire
from grader.worker import calls
from grader.worker.figures import picture_of
from grader.worker.loader import SECONDS_TO_RUN, Loader
from grader.worker.protocol import (
    LENGTH,
    Call,
    Called,
    Found,
    Frame,
    Load,
    Loaded,
    Start,
    Trouble,
    framed,
)
from grader.worker.statements import is_placeholder
from grader.worker.surroundings import Surroundings, limit_memory

LONGEST_WRITTEN = 100_000
"""In bytes, for one written answer."""

_decode = msgpack.Decoder(Start | Load | Call).decode


def serve(incoming: BinaryIO, outgoing: BinaryIO, surroundings: Surroundings) -> NoReturn:
    def receive() -> Any:
        if not (header := incoming.read(LENGTH.size)):
            os._exit(0)
        return _decode(incoming.read(*LENGTH.unpack(header)))

    def send(reply: Any) -> None:
        outgoing.write(framed(msgpack.encode(reply)))
        outgoing.flush()

    start = receive()
    surroundings.enter(start.files)
    loader = Loader(start, surroundings)
    send(True)  # From here on the student's code runs, and accidents are its own.
    while True:
        request = receive()
        surroundings.begin_request()
        send(_load(request, loader) if isinstance(request, Load) else _call(request, loader))


def _load(request: Load, loader: Loader) -> Loaded:
    module = loader.load(request.module)
    file = f"{request.module}.py"
    lines = loader.source(file).split("\n")
    answers = {
        name: _find(module, name, kind, loader, file, lines) for name, kind in request.kinds.items()
    }
    return Loaded(answers, loader.troubles[:100])


def _find(
    module: ModuleType, name: str, kind: str, loader: Loader, file: str, lines: list[str]
) -> Found:
    value = vars(module).get(name)
    node = loader.definitions.get((file, name))
    line = node.lineno if node else 0
    blank = value is None or value is ... or (isinstance(value, str) and not value.strip())
    if blank or (node and is_placeholder(node)):
        if trouble := loader.broken.get((file, name)):
            return Found("broken", line, trouble=trouble)
        return Found("blank" if name in vars(module) else "absent", line)
    if kind in ("function", "sampler", "plot"):
        source = "\n".join(lines[line - 1 : node.end_lineno]) if node else ""
        return Found("present", line, zlib.crc32(source.encode()).to_bytes(4, "big"))
    label = f"{file}:{line}:{name}"
    if label in loader.skip:
        return Found("broken", line, trouble=loader.skip[label])
    with loader.step(label, SECONDS_TO_RUN):
        try:
            encoded = calls.encode_written(value, kind)
        except BaseException as error:
            return Found("broken", line, trouble=loader.surroundings.trouble(error))
    if len(encoded) > LONGEST_WRITTEN:
        message = f"This answer is longer than {LONGEST_WRITTEN:,} bytes."
        return Found("broken", line, trouble=Trouble("oversize", message, [Frame(file, line, "")]))
    return Found("present", line, encoded)


def _call(request: Call, loader: Loader) -> Called:
    surroundings = loader.surroundings
    function = vars(loader.load(request.module)).get(request.name)
    reply = Called([], printed=surroundings.printed.by_call)

    def photograph(figure: Any) -> None:
        if request.picture and not reply.picture:
            reply.picture = picture_of(figure)

    if not callable(function):
        reply.trouble = Trouble("raised", f"`{request.name}` must be a function.")
        return reply
    # Decoding, calling and comparing each run faster in a loop of their own than by turns.
    inputs = [wire.decode(encoded) if encoded else None for encoded in request.calls]
    if request.megabytes:
        limit_memory(request.megabytes)
    room, under_way, plot = request.room, surroundings.progress.call, request.plot
    for under_way[0], given in enumerate(inputs):
        try:
            result = b"" if given is None else calls.result_of(function, given, plot, photograph)
        except BaseException as error:
            if isinstance(error, MemoryError) or not (request.keep_going or request.catching):
                reply.trouble = surroundings.trouble(error)
                break
            name = type(error).__name__
            result = wire.encode_opaque(name) if request.keep_going else wire.encode_raised(error)
        if (room := room - len(result)) < 0:
            message = "The result is far larger than the one asked for."
            reply.trouble = Trouble("oversize", message)
            break
        reply.results.append(result)
    for index, (given, encoded, _) in enumerate(zip(inputs, request.calls, reply.results)):
        if given and (position := calls.changed_argument(given, encoded)) is not None:
            if request.keep_going:
                reply.results[index] = wire.encode_opaque(calls.ChangedArgument.__name__)
            else:
                under_way[0], reply.results = index, reply.results[:index]
                reply.trouble = _changed(function, encoded, position, surroundings)
                break
    return reply


def _changed(
    function: Callable[..., Any], encoded: bytes, position: int, surroundings: Surroundings
) -> Trouble:
    """Call again, looking at the argument after every line, to find the line that changes it."""
    given = wire.decode(encoded)
    arguments, keywords = calls.realised(given), calls.keywords_in(given)
    watched = arguments[position]
    before = wire.encode_output(watched)
    place: list[Frame] = []
    lines_left = 20_000_000 // (len(before) + 1000)

    def trace(frame: Any, event: str, _: Any) -> Any:
        nonlocal lines_left
        code = frame.f_code
        if not code.co_filename.startswith(surroundings.scratch):
            return None
        if (lines_left := lines_left - 1) < 0:
            place.clear()
        if lines_left < 0 or wire.encode_output(watched) != before:
            raise KeyboardInterrupt
        file = code.co_filename.removeprefix(surroundings.scratch)
        place[:] = [Frame(file, frame.f_lineno or 0, code.co_name)]
        return trace

    sys.settrace(trace)
    try:
        calls.apply(function, arguments, keywords)
    except BaseException:
        pass
    finally:
        sys.settrace(None)
    code = getattr(function, "__code__", None)
    names = dict(enumerate(code.co_varnames[: code.co_argcount] if code else ()))
    names.update(enumerate(keywords, len(arguments) - len(keywords)))
    name = f"`{names[position]}`" if position in names else f"number {position + 1}"
    copy = "Work on a copy" + (", made with .copy()." if isinstance(watched, np.ndarray) else ".")
    return Trouble("changed", f"The function changed its argument {name}. {copy}", place)
