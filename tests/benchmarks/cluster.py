"""Times log import, link learning and the search index here and on a cluster: `cluster [PAGES [VIEWS [ADDRESS]]]`.

Without an address, it starts two workers on loopback. The share that is spread is that of the local run's processor
time, so it holds on a busy machine and bounds what any cluster can gain.
"""

import pickle
import shutil
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path

from footpath.bridge.jobs import importing, indexing, learning
from footpath.bridge.jobs.cluster import connected
from footpath.bridge.store import pages
from footpath.bridge.store.database import open_store
from footpath.config.settings import ClusterSettings, Settings
from tests.benchmarks.access_log import write_log
from tests.benchmarks.large_wiki import make_links, make_pages, make_views
from tests.cluster import Cluster


class Metered:
    """A Spread that does the parts in turn, and adds up their processor time and their size."""

    def __init__(self):
        self.working = self.weighing = self.size = 0

    def __call__(self, work, shared, parts):
        self._weigh(shared)
        for part in parts:
            began = time.process_time()
            result = work(shared, part)
            self.working += time.process_time() - began
            self._weigh((part, result))
            yield result

    def _weigh(self, value):
        began = time.process_time()
        self.size += len(pickle.dumps(value, 5))
        self.weighing += time.process_time() - began


def ignore(*_):
    pass


def timed(job, home, spread):
    """Seconds by the clock, and of this process."""
    settings = Settings(home=home)
    store, began, used = open_store(settings), time.perf_counter(), time.process_time()
    job(store, settings, spread)
    store.close()
    return time.perf_counter() - began, time.process_time() - used


def main(folder, address, size, views):
    links, log = make_links(size), folder / "access.log"
    store = open_store(Settings(home=folder / "local"))
    with store.writing() as transaction:
        pages.save(transaction, [(page, "") for page in make_pages(links)])
    store.close()
    shutil.copytree(folder / "local", folder / "spread")
    write_log(log, make_views(links, views, days=7))

    def import_log(store, settings, spread):
        importing.import_log(store, settings, log, ignore, ignore, Counter(), spread)

    print(f"{size:,} pages, and {4 * views:,} lines with {views:,} views. Seconds:")
    print(f"{'':8}   local     CPU  spread   MB moved   cluster  CPU left here")
    with connected(ClusterSettings(address=address, timeout_seconds=120)) as spread:
        for name, job in {"Log": import_log, "Model": learning.refit, "Index": indexing.refit}.items():
            if job is learning.refit:
                timed(job, folder / "spread", spread)  # loads the compiled code, here and there
            wall, used = timed(job, folder / "local", local := Metered())
            wall, used = wall - local.weighing, used - local.weighing
            there, left = timed(job, folder / "spread", spread)
            figures = (
                f"{wall:8.1f}{used:8.1f}{local.working / used:8.1%}{local.size / 1e6:11.0f}{there:10.1f}{left:15.1f}"
            )
            print(f"{name:8}{figures}", flush=True)


if __name__ == "__main__":
    size, views, address = [*sys.argv[1:], *(50_000, 250_000, "")[len(sys.argv) - 1 :]]
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        if not address:
            cluster = stack.enter_context(Cluster(Path(scratch)))
            cluster.add_worker()
            cluster.add_worker()
            cluster.wait_for_workers(2)
            address = cluster.address
        main(Path(scratch), address, int(size), int(views))
