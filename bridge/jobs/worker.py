"""Performs the upkeep away from the loop that serves the wiki."""

import logging
import multiprocessing
import os
import signal
import sys
import time
from multiprocessing.process import BaseProcess
from threading import Thread

from footpath.bridge import vitals
from footpath.bridge.jobs import logs, marks
from footpath.bridge.jobs.setbacks import Setbacks
from footpath.bridge.jobs.upkeep import Task, perform
from footpath.bridge.store.database import open_store
from footpath.bridge.wiki.clock import CLOCK
from footpath.config.settings import Settings

LONGEST_RETRY_SECONDS = 300

log = logging.getLogger(__name__)


class Worker:
    """A process of its own for each round of tasks, which also gives its memory back."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._process: BaseProcess | None = None
        self._retry_at = self._pause = 0.0

    def idle(self) -> bool:
        if self._process and not self._process.is_alive():
            self._note_end(self._process.exitcode or 0)
            self._process = None
        return self._process is None and time.monotonic() >= self._retry_at

    def start(self, tasks: set[Task]) -> None:
        context = multiprocessing.get_context("spawn")
        process = context.Process(target=_work, args=[self._settings, tasks, CLOCK.offset], daemon=True)
        process.start()
        self._process = process

    def _note_end(self, status: int) -> None:
        """The pause doubles, so that a passing failure costs seconds, and a lasting one little work."""
        vitals.HEALTH.note("worker", failed=bool(status))
        longer = min(2 * self._pause or self._settings.schedule.poll_seconds, LONGEST_RETRY_SECONDS)
        self._pause = longer if status else 0
        self._retry_at = time.monotonic() + self._pause
        if status:
            log.error("The worker stopped with status %d. It will be tried again in %g s.", status, self._pause)


def _work(settings: Settings, tasks: set[Task], clock_offset: float | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the sidecar ends its worker
    Thread(target=_end_with_sidecar, daemon=True).start()
    os.nice(10)  # the query service comes first
    logs.start()
    CLOCK.offset, setbacks = clock_offset, Setbacks("The worker stops.")
    with setbacks.endured():
        store = open_store(settings)
        perform(store, settings, marks.wiki_for(store, settings), tasks)
    sys.exit(setbacks.in_a_row)


def _end_with_sidecar() -> None:
    """The worker of a killed sidecar would hold its locks and memory, and write to a home that passes for unused."""
    if sidecar := multiprocessing.parent_process():
        sidecar.join()
        os._exit(1)
