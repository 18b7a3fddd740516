"""A Dask scheduler and its workers on loopback, each a process of its own.

Each worker loads this file too. It notes the work that it is given, and kills itself inside the work it was told to.
"""

import functools
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Cluster:
    def __init__(self, folder):
        self.folder, self._processes = folder, []
        self._card = folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self._processes:
            process.kill()
            process.wait()

    @functools.cached_property
    def address(self):
        wait_until(lambda: self._card.exists() and self._card.read_text().endswith("}"))
        return json.loads(self._card.read_text())["address"]

    def add_worker(self, dies_in="", **environment):
        options = "--no-nanny", "--nthreads", "1", "--preload", __file__
        return self._start("worker", *options, JOURNALS=str(self.folder), DIES_IN=dies_in, **environment)

    def wait_for_workers(self, number):
        wait_until(lambda: self.ask(lambda client: len(client.nthreads())) >= number)

    def ask(self, question):
        from distributed import Client

        with Client(self.address, set_as_default=False) as client:
            return question(client)

    def work_of(self, worker):
        """The name of the function of each part that it began."""
        journal = self.folder / f"{worker.pid}.journal"
        return journal.read_text().split() if journal.exists() else []

    def _start(self, role, *options, **environment):
        command = [sys.executable, "-m", f"distributed.cli.dask_{role}", "--scheduler-file", self._card]
        with (self.folder / f"{role}.log").open("a") as log:
            process = subprocess.Popen(
                [*command, *LOOPBACK, *options],
                env=os.environ | {"DASK_TEMPORARY_DIRECTORY": str(self.folder)} | environment,
                cwd=Path(__file__).parents[1],
                stdout=log,
                stderr=log,
            )
        self._processes.append(process)
        return process


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def dask_setup(_):
    from footpath.bridge.jobs import cluster

    perform = cluster._perform

    @functools.wraps(perform)
    def noted(work, *arguments):
        with Path(os.environ["JOURNALS"], f"{os.getpid()}.journal").open("a") as journal:
            print(work.__name__, file=journal)
        if work.__name__ == os.environ["DIES_IN"]:
            os.kill(os.getpid(), signal.SIGKILL)
        return perform(work, *arguments)

    cluster._perform = noted
