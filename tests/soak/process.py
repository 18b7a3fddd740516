"""A real `footpath run`, with dials for its clock and its disk."""

import mmap
import os
import resource
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

from demo.server import process_group
from demo.sidecar import FOOTPATH

INJECTED = Path(__file__).with_name("injected")


class SidecarProcess:
    def __init__(self, folder, environment):
        """`folder` is for its log, and is not its home."""
        folder.mkdir(parents=True)
        self._log, dials = folder / "log", folder / "dials"
        dials.write_bytes(bytes(16))
        with dials.open("r+b") as file:
            self._dials = memoryview(mmap.mmap(file.fileno(), 0)).cast("d")
        inherited = {name: value for name, value in os.environ.items() if not name.upper().startswith("FOOTPATH_")}
        path = os.pathsep.join(filter(None, [str(INJECTED), os.environ.get("PYTHONPATH")]))
        self._environment = inherited | environment | {"PYTHONPATH": path, "SOAK_DIALS": str(dials)}
        self._group = ExitStack()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self._group.close()

    def start(self):
        self._group.close()
        with self._log.open("ab") as log:
            self.process = self._group.enter_context(process_group([str(FOOTPATH), "run"], self._environment, log))

    def log(self):
        return self._log.read_text(errors="replace")

    def worker(self):
        for child in psutil.Process(self.process.pid).children():
            with suppress(psutil.NoSuchProcess):
                if "--multiprocessing-fork" in child.cmdline():
                    return child
        return None

    def shift_clock(self, seconds):
        self._dials[0] = seconds

    def limit_files(self, size=resource.RLIM_INFINITY):
        """No file grows past the size, be it the sidecar's, its worker's or a later worker's."""
        limits = size, resource.RLIM_INFINITY
        resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE, limits)
        for child in psutil.Process(self.process.pid).children():
            with suppress(ProcessLookupError):
                resource.prlimit(child.pid, resource.RLIMIT_FSIZE, limits)

    @property
    def refused_writes(self):
        return self._dials[1]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
