"""Keeps a home to one sidecar at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from footpath.config.errors import FootpathError

NAME = "run.lock"


@contextmanager
def sole_sidecar(home: Path) -> Iterator[None]:
    try:
        held = FileLock(home / NAME).acquire(timeout=1)  # `sidecar_runs` takes it for a moment
    except Timeout:
        raise FootpathError(f"A sidecar is already running in {home}.") from None
    with held:
        yield


def sidecar_runs(home: Path) -> bool:
    lock = home / NAME
    # Under sudo, making the file would keep the sidecar's own account from opening it.
    if not lock.exists():
        return False
    try:
        with FileLock(lock, timeout=0):
            return False
    except Timeout:
        return True
