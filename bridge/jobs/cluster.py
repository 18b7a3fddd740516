"""Spreads work over a Dask cluster.

The scheduler is handed only bytes and the standard library's functions, so it does not need Footpath. It keeps the
shared value as a task's argument, which is how it can give it to another worker when the holder is lost.
"""

import logging
import operator
import pickle
import re
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib.metadata import version
from itertools import count, islice
from multiprocessing.pool import ThreadPool
from typing import Any, NamedTuple, TypeVar

from threadpoolctl import threadpool_limits

from footpath.bridge.store.database import Store
from footpath.config.errors import FootpathError
from footpath.config.settings import ClusterSettings, Settings
from footpath.learner.spread import Part, Shared, Spread

PARTS_PER_THREAD = 2
"""In flight: one to work on, and one to go on with."""
POLL_SECONDS = 0.25
BUSY_SECONDS = 120
"""A scheduler that is taking in gigabytes answers nothing else meanwhile."""
T = TypeVar("T")
_ADDRESS = re.compile(r"(?:(?:tcp|tls)://)?(?:[\w.-]+|\[[\da-fA-F:.]+\]):(\d{1,5})", re.A)

log = logging.getLogger(__name__)


class ClusterError(FootpathError):
    """The cluster failed, and the same work could be done without it."""


@contextmanager
def connected(settings: ClusterSettings, address: str | None = None) -> Iterator[Spread | None]:
    """`address` overrides the setting. None without either. Leaving the block cancels what is left on the cluster."""
    if address is not None:
        settings = settings.model_copy(update={"address": address})
    if not settings.address:
        yield None
        return
    client = _client(settings)
    try:
        yield _Cluster(client, settings)
    finally:
        with suppress(OSError):
            client.close(timeout=2)


def preferred(fit: Callable[..., T], store: Store, settings: Settings) -> T:
    """For the sidecar, which must go on learning and dropping old views while its cluster is away."""
    try:
        with connected(settings.cluster) as spread:
            if spread:
                return fit(store, settings, spread)
    except ClusterError as error:
        log.warning("%s This fit is done here instead.", error)
    return fit(store, settings)


def _client(settings: ClusterSettings) -> Any:
    written = _ADDRESS.fullmatch(settings.address)
    if not written or not 0 < int(written[1]) < 1 << 16:
        raise ClusterError(f"{settings.address!r} is not a scheduler's address, such as tls://dask.example.org:8786.")
    try:
        from distributed import Client
    except ImportError:
        raise ClusterError("A cluster needs Dask. Install it with: pip install 'footpath[cluster]'") from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL + 1)  # it logs a traceback for each failure it raises
    warnings.filterwarnings("ignore", "Sending large graph")
    try:
        with ThreadPool(1) as aside:  # Dask waits for ever for a server that accepts and says nothing
            options = {"timeout": settings.timeout_seconds, "set_as_default": False}
            return aside.apply_async(Client, [settings.address], options).get(2 * settings.timeout_seconds)
    # What answers may be no scheduler, and a missing certificate is a TypeError.
    except Exception as error:
        cause = _in_a_line(error.__cause__ or error)
        raise ClusterError(f"Cannot reach a Dask scheduler at {settings.address} ({cause}).") from error


class _Task(NamedTuple):
    future: Any
    worker: str
    call: tuple[Any, bytes]


class _Cluster:
    def __init__(self, client: Any, settings: ClusterSettings) -> None:
        self._client, self._address, self._patience = client, settings.address, settings.timeout_seconds
        self._threads: list[str] = []
        """The address of each worker, once for each of its threads."""
        self._turns = count()
        self._muster()

    def __call__(self, work: Callable[[Shared, Part], T], shared: Shared, parts: Iterable[Part]) -> Iterator[T]:
        job = self._submit(None, pickle.loads, pickle.dumps(partial(_perform, work, shared), 5))
        waiting, flying = iter(parts), deque[_Task]()
        while True:
            for part in islice(waiting, max(PARTS_PER_THREAD * len(self._threads) - len(flying), 0)):
                # Left to itself, Dask would queue all parts where the shared value is.
                worker, call = self._threads[next(self._turns) % len(self._threads)], (job, pickle.dumps(part, 5))
                flying.append(_Task(self._submit(worker, operator.call, *call), worker, call))
            if not flying:
                return
            yield pickle.loads(self._result(*flying.popleft()))

    def _submit(self, worker: str | None, *call: object) -> Any:
        with self._scheduler():
            return self._client.submit(*call, pure=False, workers=worker, allow_other_workers=bool(worker))

    def _result(self, future: Any, worker: str | None, call: tuple[Any, bytes]) -> bytes:
        """Not in one wait, which would last for ever once the last worker is lost."""
        result: bytes | None = None
        fetching = self._patience / 2
        while result is None:
            if worker and worker not in self._threads and not future.done():
                # Dask never gives a task that prefers a lost worker to one that joins an empty cluster.
                future, worker = self._submit(None, operator.call, *call), None
            with self._scheduler(), suppress(TimeoutError):
                if failure := future.exception(POLL_SECONDS):
                    self._muster()  # which may know the cause
                    raise ClusterError(f"The cluster at {self._address} failed at a task ({_in_a_line(failure)}).")
                result = future.result(fetching := 2 * fetching)
            self._muster()
        return result

    def _muster(self) -> None:
        """Waits until there is a worker that has not paused for lack of memory, and checks those that are new."""
        client, deadline = self._client, time.monotonic() + self._patience
        with self._scheduler():
            while not (workers := client.sync(client.scheduler.ncores_running, callback_timeout=BUSY_SECONDS)):
                if time.monotonic() > deadline:
                    lack = "has lost all its workers" if self._threads else "has no workers"
                    raise ClusterError(f"The cluster at {self._address} {lack}. Start some with `dask worker`.")
                time.sleep(POLL_SECONDS)
            if new := list(workers.keys() - set(self._threads)):
                _check(client.run(version, "footpath", workers=new, on_error="return", callback_timeout=BUSY_SECONDS))
        self._threads = [name for turn in range(max(workers.values())) for name in workers if turn < workers[name]]

    @contextmanager
    def _scheduler(self) -> Iterator[None]:
        try:
            yield
        except ClusterError:
            raise
        # A client that has closed itself fails in several ways.
        except Exception as error:
            raise ClusterError(f"Lost the scheduler at {self._address}.") from error


def _check(versions: dict[str, str | Exception]) -> None:
    """One that cannot be asked has just been lost."""
    own = version("footpath")
    for worker, found in versions.items():
        if found != own and not isinstance(found, OSError):
            has = f"Footpath {found}" if isinstance(found, str) else "no Footpath"
            raise ClusterError(f"The worker at {worker} has {has}. Install Footpath {own} there, and restart it.")


def _perform(work: Callable[[Shared, Part], T], shared: Shared, part: bytes) -> bytes:
    threadpool_limits(1, "blas")  # as where the parts are done locally, or the last bits would differ
    return pickle.dumps(work(shared, pickle.loads(part)), 5)


def _in_a_line(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".splitlines()[0][:200].rstrip(":. ")
