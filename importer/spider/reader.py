"""Reads pages in a process of its own, since a small page can be made to cost a parser any time and memory."""

import resource
import signal
import warnings
from contextlib import suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection

from footpath.importer.spider.fetch import Response
from footpath.importer.spider.records import Reading

CPU_SECONDS = 10
MOST_MEMORY = 2**30


class Reader:
    """The process starts with the first page, and ends when this object or its process does."""

    def __init__(self, cpu_seconds: float = CPU_SECONDS) -> None:
        self._cpu_seconds = cpu_seconds
        self._line: Connection | None = None

    def read(self, response: Response) -> Reading:
        # A process that was killed while idle is no fault of this page.
        if not self._line or self._line.poll():
            self._line = self._start()
        try:
            self._line.send(response)
            reading: Reading = self._line.recv()
        except (EOFError, OSError):
            self._line = None
            return Reading(junk="It takes too much time or memory to read.")
        return reading

    def _start(self) -> Connection:
        context = get_context("spawn")
        ours, theirs = context.Pipe()
        with theirs:
            context.Process(target=_serve, args=(theirs, self._cpu_seconds), daemon=True).start()
        ours.recv()
        return ours


def _serve(line: Connection, cpu_seconds: float) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    warnings.simplefilter("ignore")  # cron would mail the libraries' remarks
    from footpath.importer.spider.reading import read

    with suppress(ValueError):  # the admin has set a lower limit
        resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
    with suppress(EOFError, OSError, MemoryError):
        line.send(None)
        while True:
            response = line.recv()
            signal.setitimer(signal.ITIMER_PROF, cpu_seconds)  # its signal ends the process
            line.send(read(response))
