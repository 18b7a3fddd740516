"""A trial makes an input of a given size, hands it to the product, and returns the complaint, if there is one."""

import math
import os
import resource
import signal
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing import Pipe
from pathlib import Path

from footpath.config.errors import FootpathError
from tests.fuzz.limits.stated import TRIED

CUT = "not all of it was taken"
"""The complaint where the product goes on without one."""
TRIALS = {}


@dataclass(frozen=True)
class Trial:
    what: str
    attempt: Callable[..., str]
    says: str = CUT
    """Is in the complaint."""
    slack: float = 0
    """For a limit that an input cannot meet exactly, as a share of it."""
    far: int = 20
    megabytes: int = 200
    """Beyond what the interpreter and its libraries take. Making the input counts too, as it does for the time."""
    seconds: int = 3
    quick: bool = True
    on_wiki: bool = False
    """Then it takes a `Visitors` first, and the caps are PHP's."""

    def run(self, visitors=None) -> str:
        """Raises `AssertionError`, or returns what each size cost."""
        limit, costs = TRIED[self.what].figure, []
        under, past = math.floor(limit * (1 - self.slack)), math.ceil(limit * (1 + self.slack)) + 1
        for size in dict.fromkeys((under, past, max(past, self.far * limit))):
            complaint, cost = visitors.timed(self.attempt, size) if self.on_wiki else self._capped(size)
            if size == under:
                assert not complaint, f"{self.what}: {size:,} is within the limit, but: {complaint}"
            else:
                assert self.says in complaint, f"{self.what}: {size:,} is past the limit, but: {complaint or 'taken'}"
                assert "\n" not in complaint, complaint
            costs.append(f"{size:,} in {cost}")
        return "; ".join(costs)

    def _capped(self, size: int) -> tuple[str, str]:
        ours, theirs = Pipe(duplex=False)
        if not (child := os.fork()):
            try:
                theirs.send(self._in_child(size)[:5000])
                os._exit(0)
            except BaseException:
                traceback.print_exc()
                os._exit(1)
        _, status, usage = os.wait4(child, 0)
        assert not status, f"{self.what}: {size:,} failed, or took over {self.seconds} s or {self.megabytes} MB"
        return ours.recv(), f"{usage.ru_utime + usage.ru_stime:.2f} s, {usage.ru_maxrss // 1000} MB"

    def _in_child(self, size: int) -> str:
        mapped = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (mapped + self.megabytes * 10**6,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (self.seconds,) * 2)
        signal.alarm(30 * self.seconds)  # for a wait that takes no CPU time
        try:
            return self.attempt(size)
        except FootpathError as error:
            return str(error)


def trial(what: str, says: str = CUT, **options):
    def register(attempt):
        TRIALS[what] = Trial(what, attempt, says, **options)
        return attempt

    return register


def whole(taken: object) -> str:
    return "" if taken else CUT


def complaints(read: Callable[[Callable[..., None]], object]) -> str:
    """`read` takes the function that hears of what is skipped. Gives the first such report."""
    heard = []
    read(lambda *report: heard.append(report[-1]))
    return "".join(heard[:1])
