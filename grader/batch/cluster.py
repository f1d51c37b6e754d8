"""Judges on a Dask cluster. Each node is sent the checks and the bank, and shares no disk."""

import shutil
import socket
import tempfile
import threading
import uuid
from concurrent.futures import Future
from pathlib import Path

from distributed import Client, KilledWorker, Worker, WorkerPlugin, get_worker

from grader.batch.jobs import Job
from grader.course.bank import Bank, read_bank
from grader.course.folders import Course
from grader.course.seal import sealed_files
from grader.course.store import engine_digest
from grader.errors import GraderError
from grader.files import write_whole
from grader.judge.marking import Judge
from grader.results import Report
from grader.sandbox.launch import Terms, Unconfinable
from grader.sandbox.workers import Workers
from grader.worker.protocol import Confinement

SECONDS_TO_CONNECT = 30

_one_at_a_time = threading.Lock()
"""A judge is not made for threads, and would gain nothing from them."""


class ClusterJudges:
    deaths: tuple[type[Exception], ...] = (KilledWorker,)

    def __init__(self, address: str, course: Course, bank: Bank, confinement: Confinement) -> None:
        try:
            self.client = Client(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
            self.client.wait_for_workers(1, timeout=SECONDS_TO_CONNECT)
        except Exception as error:
            problem = f"There is no Dask scheduler with workers at {address}: {error}"
            raise GraderError(problem) from None
        self.size = len(self.client.nthreads())
        self.name = f"propgrade-{uuid.uuid4().hex}"
        node = Node(sealed_files(course, bank), bank.name, confinement, engine_digest())
        try:
            self.client.register_plugin(node, name=self.name)
        except ImportError as error:
            raise GraderError(f"Install propgrade on every node of the cluster: {error}") from None
        self.executor = self.client.get_executor(pure=False)

    def room(self) -> int:
        return 8 * self.size

    def submit(self, job: Job) -> Future[Report]:
        return self.executor.submit(mark, self.name, job)

    def close(self) -> None:
        self.executor.shutdown(wait=False)
        self.client.unregister_worker_plugin(self.name)
        self.client.close()


class Node(WorkerPlugin):
    """One run's judge on one Dask worker. Dask also hands it to workers that join later."""

    def __init__(
        self, files: dict[str, bytes], assignment: str, confinement: Confinement, engine: str
    ) -> None:
        self.files, self.assignment = files, assignment
        self.confinement, self.engine = confinement, engine
        self.judge: Judge | None = None

    def setup(self, worker: Worker) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="course-", dir=worker.local_directory))
        self.workers = Workers(Terms(self.confinement, Course(self.folder).secrets))

    def mark(self, job: Job) -> Report:
        host = socket.gethostname()
        if engine_digest() != self.engine:
            raise GraderError(
                f"The node {host} has another version of propgrade. Install this one."
            )
        if not self.judge:
            for path, content in self.files.items():
                write_whole(self.folder / path, content)
            course = Course(self.folder)
            self.judge = Judge(course, read_bank(course.bank_file(self.assignment)), pictures=True)
        try:
            return self.judge.report(self.workers, *job)
        except Unconfinable as reason:
            raise Unconfinable(f"on the node {host}, {reason}") from None

    def teardown(self, worker: Worker) -> None:
        with _one_at_a_time:
            self.workers.close()
            shutil.rmtree(self.folder, ignore_errors=True)


def mark(run: str, job: Job) -> Report:
    node = get_worker().plugins[run]
    assert isinstance(node, Node)
    with _one_at_a_time:
        return node.mark(job)
