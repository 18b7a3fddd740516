"""Python runs this as the sidecar and each of its workers start. It gives the soak a hold on their clock."""

import mmap
import os
import signal
import sys
import time

with open(os.environ["SOAK_DIALS"], "r+b") as file:  # noqa: PTH123
    dials = memoryview(mmap.mmap(file.fileno(), 0)).cast("d")
real_time = time.time


def note_refused_write(*_):
    dials[1] += 1


time.time = lambda: real_time() + dials[0]
signal.signal(signal.SIGXFSZ, note_refused_write)
os.nice = lambda _: 0  # on a loaded machine a polite worker would hardly run
sys.dont_write_bytecode = True  # under the limit on files, Python would leave a .pyc cut short for good
