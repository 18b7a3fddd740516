"""1,000 more views beside a full refit, both through the store: `python -m tests.benchmarks.intake`."""

import argparse
import statistics
import sys
import tempfile
import time
from pathlib import Path

from footpath.bridge.jobs import learning
from footpath.bridge.jobs.intake import keep_views
from footpath.bridge.store.database import open_store
from footpath.config.settings import Settings
from footpath.recommender.box import box
from footpath.recommender.offers import Offers
from tests.benchmarks.large_wiki import as_records, fill_store, make_links, make_views
from tests.benchmarks.timing import seconds, verdict


def rank(model, pages):
    offers = Offers(model)
    return seconds(lambda: [box(model, offers, page) for page in pages])


def measure(home, size, count):
    settings = Settings(home=home)
    store, links = open_store(settings), make_links(size)
    fill_store(store, links, make_views(links, count))
    began = time.perf_counter()
    learned = learning.refit(store, settings)
    refit, all_lists = time.perf_counter() - began, rank(learned.model, range(size))
    laps = []
    for seed in range(1, 10):
        records = as_records(make_views(links, 1000, seed, days=0.1))
        began = time.perf_counter()
        with store.writing() as transaction:
            keep_views(transaction, records, time.time())
        learned, touched = learning.catch_up(store, settings, learned)
        laps.append((time.perf_counter() - began, rank(learned.model, touched)))
    intake, lists = map(statistics.median, zip(*laps, strict=True))
    print(f"Refit {refit:.1f} s, all lists {all_lists:.1f} s; 1,000 views {intake:.3f} s, their lists {lists:.3f} s")
    shares = {"Share of a refit": intake / refit, "With the lists": (intake + lists) / (refit + all_lists)}
    return [verdict(name, f"{share:.2%}", share < 0.01, "under 1%") for name, share in shares.items()]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=100_000)
    parser.add_argument("--views", type=int, default=5_000_000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        sys.exit(not all(measure(Path(home), arguments.pages, arguments.views)))


if __name__ == "__main__":
    main()
