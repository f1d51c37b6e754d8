"""Workers whose replies are altered on their way, as a submission's own code could alter them."""

import random

import numpy as np
from msgspec import json, msgpack

from grader import wire
from grader.course.folders import Course
from grader.course.store import load_bank
from grader.intake.submission import Submission
from grader.judge.marking import Judge
from grader.report.junit import junit_xml
from grader.report.student import student_page
from grader.report.terminal import terminal_text
from grader.sandbox.launch import Terms
from grader.sandbox.workers import Workers
from grader.worker.protocol import LENGTH, framed
from tests.running import EXAMPLE, reference

ODD_VALUES = [
    *(None, True, "", "b", "<script>", "\0" * 9, b"\xff", -1, 0, 2**63, 10**400, 1e308, 2j),
    *(float("nan"), float("inf"), [], [[]], [None], [1, "a"], [[1], [2, 3]], [10**400, 1], {}),
    *({"panels": []}, {"panels": [{"curves": [[[1], [1, 2], True]], "bars": [[1, 2]]}]}, {1: 2}),
    *(np.zeros((0, 3)), np.zeros((1,) * 30), np.array([1j]), np.full(4000, np.nan), (1, (2,))),
    *(wire.Rng(1), wire.Large("x", "raise SystemExit", b""), [wire.Rng(2)], {"a": {"b": (1,)}}),
]
PROBLEMS = {"basics": ["averages", "coins"], "kinds": ["written", "draws", "pictures"]}


def altered(value, rng):
    """The value with one place in it changed."""
    if isinstance(value, dict | list) and value and rng.random() < 0.93:
        place = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if rng.random() < 0.1:
            del value[place]
        else:
            value[place] = altered(value[place], rng)
        return value
    if isinstance(value, bytes) and rng.random() < 0.9:
        deep = b"\x91" * rng.choice([40, 400, 4000]) + b"\x01"
        odd = rng.choice(ODD_VALUES)
        encoded = wire.encode_output(odd) if isinstance(odd, bytes) else wire.encode_input(odd)
        return rng.choice([encoded, encoded, scrambled(encoded, rng), scrambled(value, rng), deep])
    frames = [["averages.py", rng.choice([-5, 0, 3, 2**62]), "<b>"], ["../x", 1, ""]]
    trouble = {
        "kind": rng.choice(["raised", "time", "memory"]),
        "message": "\x1b[2J",
        "frames": frames,
    }
    if isinstance(value, dict):
        return value | {"trouble": trouble}
    return rng.choice([None, -1, 2**62, "broken", "present", "blank", b"", [], {}, trouble])


def scrambled(data, rng):
    data = bytearray(data or b"\0")
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(data) + 1)
        data[at : at + rng.choice([0, 1, 1, 1, 9])] = rng.randbytes(rng.choice([0, 1, 1, 1, 4]))
    return bytes(data)


class Tampered:
    def __init__(self, worker, rng):
        self.worker, self.rng, self.heard, self.started = worker, rng, b"", False
        self.pid, self.send, self.end = worker.pid, worker.send, worker.end

    def receive(self, seconds):
        if not (chunk := self.worker.receive(seconds)):
            return chunk
        self.heard += chunk
        if len(self.heard) < LENGTH.size + LENGTH.unpack_from(self.heard)[0]:
            return None
        reply, self.heard = self.heard[LENGTH.size :], b""
        # The first reply is sent before any of the submission has run.
        luck, self.started = self.rng.random() if self.started else 1, True
        if luck < 0.15:
            return framed(scrambled(reply, self.rng))
        return framed(
            msgpack.encode(altered(msgpack.decode(reply), self.rng)) if luck < 0.8 else reply
        )


def tampered_reports(seeds):
    """One report for each seed, rendered in every format."""
    course, rng = Course(EXAMPLE), random.Random()
    banks = {name: load_bank(course, name) for name in PROBLEMS}
    judges = {name: Judge(course, bank) for name, bank in banks.items()}
    with Workers(Terms()) as workers:
        launcher = workers.launcher()
        launch = launcher.launch
        launcher.launch = lambda: Tampered(launch(), rng)
        for seed in seeds:
            rng.seed(seed)
            name = rng.choice(list(PROBLEMS))
            files = {file: text.encode() for file, text in reference(name).items()}
            only = rng.choices(PROBLEMS[name], [5, 3, 1][: len(PROBLEMS[name])])
            report = judges[name].report(workers, f"seed {seed}", Submission(files), only)
            outline = banks[name].outline()
            student_page(report, outline), terminal_text(report, outline, False), junit_xml(report)
            json.encode(report)
            yield report
