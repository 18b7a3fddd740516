"""The memory and time of a huge wiki's sidecar and of its worker's jobs: `python -m tests.benchmarks.memory HOME`.

The store in HOME is filled on the first run. Each job has a process of its own, and sends to a wiki that keeps nothing.
After `seal` the store has totals, so a later `fit` is that of a wiki which has run for months.
"""

import argparse
import multiprocessing
import sys
import time
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import psutil

from footpath.bridge.jobs import learning, notifying, reporting, scoring, sealing, tuning
from footpath.bridge.jobs.intake import keep_views
from footpath.bridge.jobs.publisher import Publisher
from footpath.bridge.store import pages, schema, totals
from footpath.bridge.store.database import open_store
from footpath.config.settings import Settings
from footpath.learner.sealed import Sealed
from footpath.recommender.offers import Offers
from footpath.recommender.personal import for_you
from footpath.recommender.profile import Step, profile
from tests.benchmarks.large_wiki import as_records, fill_authors, fill_store, make_links, make_views
from tests.benchmarks.timing import verdict

GB = 2**30
NOWHERE = SimpleNamespace(
    publish=lambda lists: None,
    publish_scores=lambda fewest, **lists: None,
    pull=lambda limit=0: SimpleNamespace(scores=True, for_you=True, events=()),
)


def fill(store, settings, arguments):
    links = make_links(arguments.pages)
    fill_store(store, links, make_views(links, arguments.views))
    fill_authors(store, arguments.pages)


def fit(store, settings, arguments):
    learning.refit(store, settings)


def seal(store, settings, arguments):
    """An hour's views come of age, and the totals are as large as all that has been read."""
    model = learning.stored_model(store, settings).model
    with store.writing() as transaction:
        totals.write(transaction, Sealed(model.catalogue.id_at, model.strengths))
        aged = schema.view.update().where(schema.view.c.id % (90 * 24) == 0).values(arrived=0)
        transaction.connection.execute(aged)
    sealing.seal(store, model, time.time())


def score(store, settings, arguments):
    scored = scoring.measure(store, learning.stored_model(store, settings).model)
    impacts = scored.impacts()
    scoring.keep(store, scored)
    scoring.publish(store, NOWHERE, scored, impacts)
    notifying.due(store, scored, NOWHERE, impacts, settings.notices)


def tune(store, settings, arguments):
    tuning.tune(store, settings, adopt=False)


def report(store, settings, arguments):
    reporting.compose(store, settings, learning.stored_model(store, settings).model, None)


def sidecar(store, settings, arguments):
    """Publishes every list, takes in views and edits, and then takes up a new fit while it still serves the old."""
    learned, publisher = learning.stored_model(store, settings), Publisher(store, NOWHERE, 1e9)
    publisher.check(learned.model, range(len(learned.model.catalogue)), urgent=False)
    while publisher.waiting:
        publisher.publish(learned.model)
    with store.reading() as transaction:
        [page] = pages.named(transaction, [7])
    edited = replace(page, text=f"{page.text} {time.time()}")
    new = replace(edited, id=len(learned.model.catalogue) + 1, title=f"Page {time.time()}")
    read = as_records(make_views(make_links(1000), 1000, time.time_ns(), days=0.1))
    for name, change in {
        "1,000 views": lambda transaction: keep_views(transaction, read, time.time()),
        "an edit": lambda transaction: pages.save(transaction, [(edited, "")]),
        "a new page": lambda transaction: pages.save(transaction, [(new, "")]),
    }.items():
        with store.writing() as transaction:
            change(transaction)
        began = time.process_time()
        learned, _ = learning.catch_up(store, settings, learned)
        for_you(learned.model, Offers(learned.model), profile([Step(6)]), 6)
        print(f"Taking in {name}: {time.process_time() - began:.2f} s", flush=True)
    learning.stored_model(store, settings)


JOBS = {job.__name__: job for job in (fit, seal, score, report, tune, sidecar)}


def perform(job, arguments):
    settings = Settings(home=arguments.home)
    job(open_store(settings), settings, arguments)


def measure(job, arguments):
    """Returns the peaks of all its resident memory, and of the part that is its own and not the model's file."""
    process = multiprocessing.get_context("spawn").Process(target=perform, args=[job, arguments])
    began, resident, own, cpu = time.perf_counter(), 0, 0, 0
    process.start()
    watched = psutil.Process(process.pid)
    while process.is_alive():
        memory, cpu = watched.memory_info(), sum(watched.cpu_times()[:2])
        resident, own = max(resident, memory.rss), max(own, memory.rss - memory.shared)
        process.join(0.02)
    if process.exitcode:
        sys.exit(f"{job.__name__} failed.")
    spent = f"{time.perf_counter() - began:.0f} s ({cpu:.0f} s of processor time)"
    print(f"{job.__name__}: {spent}, {resident / GB:.2f} GiB resident, {own / GB:.2f} GiB its own", flush=True)
    return resident, own


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    parser.add_argument("--pages", type=int, default=1_000_000)
    parser.add_argument("--views", type=int, default=50_000_000)
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=list(JOBS))
    arguments = parser.parse_args()
    if not (arguments.home / "store.db").exists():
        measure(fill, arguments)
    peaks = {name: measure(JOBS[name], arguments) for name in arguments.jobs}
    for name in ("store.db", "model.fitted"):
        print(f"{name}: {(arguments.home / name).stat().st_size / GB:.2f} GiB")
    resident, own = peaks.pop("sidecar", (0, 0))
    total = max([resident, *(own + worker for worker, _ in peaks.values())]) / GB
    sys.exit(not verdict("The sidecar with its largest job", f"{total:.2f} GiB", total < 8, "under 8 GiB"))


if __name__ == "__main__":
    main()
