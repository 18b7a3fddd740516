"""What the fuzzer, the pump and the tests share: a parser with its seeds, and how one input is judged."""

import re
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from footpath.config.errors import FootpathError

FIELDS = "\x1e"
"""Parts an input, for a parser that takes several texts."""
TOKEN = re.compile(r"[^\W\d_]+|\d+|(.)\1{0,2}", re.DOTALL)
TARGETS = {}


class TooSlowError(BaseException):
    """Not an `Exception`, so that no parser can swallow it."""


@dataclass(frozen=True)
class Target:
    name: str
    check: Callable[[str], None]
    """Bytes that are not UTF-8 reach it as surrogates."""
    seeds: tuple[str, ...]

    def run(self, text: str, cpu_seconds: float) -> float:
        """Returns the CPU time. The only error that it lets pass is a refusal of one line."""
        began = time.process_time()
        with _alarm(cpu_seconds):
            try:
                self.check(text)
            except FootpathError as error:
                if "\n" in str(error):
                    raise
        return time.process_time() - began

    def words(self) -> list[str]:
        """Its seeds' tokens, alone and in twos and threes."""
        lists = [[token[0] for token in TOKEN.finditer(seed)] for seed in self.seeds]
        runs = ("".join(one[at : at + size]) for one in lists for at in range(len(one)) for size in (1, 2, 3))
        return list(dict.fromkeys(runs))


def target(*seeds: str, raw: bool = False):
    """Without `raw`, the parser gets valid Unicode, as its callers guarantee."""

    def register(check):
        taking = check if raw else lambda text: check(as_bytes(text).decode(errors="replace"))
        name = check.__name__.replace("_", "-")
        TARGETS[name] = Target(name, taking, seeds)
        return check

    return register


def as_bytes(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def as_text(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


def fields(text: str, count: int) -> list[str]:
    return [*text.split(FIELDS, count - 1), *[""] * count][:count]


def ignore(*_: object) -> None:
    """For reports of progress and of bad lines."""


@contextmanager
def saved(text: str, name: str = "input") -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_bytes(as_bytes(text))
        yield path


@contextmanager
def _alarm(cpu_seconds: float) -> Iterator[None]:
    def ring(*_: object) -> None:
        raise TooSlowError

    before = signal.signal(signal.SIGPROF, ring)
    signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)
