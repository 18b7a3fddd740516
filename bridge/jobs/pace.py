"""Keeps work that follows every change from taking over the sidecar's loop."""

import time
from collections.abc import Iterator
from contextlib import contextmanager


class Pace:
    def __init__(self, rest: float) -> None:
        """After each run, the work rests `rest` times as long as it took."""
        self._rest, self._rested_at = rest, 0.0
        self._subject: object = None
        self._basis: object = None

    def is_due(self, subject: object, basis: object = None) -> bool:
        """`subject` is too large to compare, so it counts as changed when it is another object."""
        return (subject is not self._subject or basis != self._basis) and time.monotonic() >= self._rested_at

    @contextmanager
    def run(self, subject: object, basis: object = None) -> Iterator[None]:
        """A run that fails stays due. Only the processor's time counts, and not waiting for the wiki."""
        began = time.thread_time()
        yield
        self._subject, self._basis = subject, basis
        self._rested_at = time.monotonic() + self._rest * (time.thread_time() - began)
