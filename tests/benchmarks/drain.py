"""How fast one sidecar empties the outbox, beside how fast the wiki serves pages: `python -m tests.benchmarks.drain`.

In each round `footpath run` is paused while a backlog builds up, and is timed from then until it tells the wiki that
it has all the views, by when it has stored them and learned from them. Then anonymous readers fetch short
articles from the parser cache on all cores. On a busy machine only the rates by CPU time hold: they
take the sidecar, PHP and the database to work one after the other, and page views to fill every core.
"""

import argparse
import json
import os
import random
import signal
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

from demo.mariadb import MariaDB
from demo.mediawiki import find_mediawiki
from demo.sidecar import Sidecar
from demo.wiki import Wiki
from tests.benchmarks.large_wiki import as_records, make_links, make_views
from tests.benchmarks.timing import verdict

TARGET = 50
CORES = len(os.sched_getaffinity(0))
MEMBERS, MEMBERS_SHARE = 1000, 0.3
ARTICLES_READ, PAGE_VIEWS = 20, 300
AS_IN_PRODUCTION = """
$wgMainCacheType = $wgParserCacheType = CACHE_ACCEL;
$wgEnableSidebarCache = $wgLocalisationCacheConf['manualRecache'] = PHP_SAPI === 'cli-server';
ini_set( 'opcache.validate_timestamps', '0' );
"""


def article(targets):
    section = "It crops heavily on a warm wall and keeps until spring. " * 8
    return f"A pear, kin to {', '.join(f'[[Page {target}]]' for target in targets[:5])}.\n== Growing ==\n{section}"


def beacons(links, ids, count, size, seed):
    """A day's reading, in beacons of up to `size` views. Members come back in every round, and other readers never."""
    chance, readers, waiting = random.Random(seed), {}, {}
    for view in as_records(make_views(links, count, seed, days=1)):
        member = chance.randint(1, MEMBERS) if chance.random() < MEMBERS_SHARE else 0
        reader = readers.setdefault(view.reader, (member, "" if member else chance.randbytes(8).hex()))
        sent = {"id": chance.randbytes(8).hex(), "visit": f"{-view.visit:016x}", "page": ids[view.page - 1]}
        sent |= {"time": round(view.time, 3), "seconds": round(view.seconds, 1), "boxShown": chance.random() < 0.4}
        waiting.setdefault(reader, []).append(sent)
        if len(waiting[reader]) == size:
            yield [*reader, waiting.pop(reader)]
    yield from ([*reader, views] for reader, views in waiting.items())


def cpu_seconds():
    """Of the sidecar and its worker, PHP and MariaDB."""
    total = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def cpu_during(seconds):
    used = cpu_seconds()
    time.sleep(seconds)
    return cpu_seconds() - used


def rates(count, work, cores):
    """By the clock and by CPU time."""
    used, began = cpu_seconds(), time.perf_counter()
    work()
    return count / (time.perf_counter() - began), cores * count / (cpu_seconds() - used)


def await_status(wiki, process, condition):
    while True:
        rows = wiki.sql("SELECT fps_value FROM footpath_status WHERE fps_name = 'sidecar'")
        if rows and condition(json.loads(rows[0][0])):
            return
        if process.poll() is not None:
            sys.exit("The sidecar stopped.")
        time.sleep(0.1)


def settle(wiki, process):
    """Until the sidecar and its worker are at rest."""
    await_status(wiki, process, lambda told: told["learnedAt"] and not told["pagesWaiting"] + told["listsWaiting"])
    while cpu_during(1) > 0.02:
        pass


def read_pages(wiki, count):
    def read(_):
        session = wiki.session()
        for number in range(count // (2 * CORES)):
            assert "footpath-box" in session.http.get(wiki.page_url(f"Page {number % ARTICLES_READ}")).text

    with ThreadPoolExecutor(2 * CORES) as readers:
        list(readers.map(read, range(2 * CORES)))


def measure(wiki, process, backlog, total):
    process.send_signal(signal.SIGSTOP)
    wiki.maintenance(str(Path(__file__).with_name("FillOutbox.php")), stdin="\n".join(map(json.dumps, backlog)))

    def drain():
        process.send_signal(signal.SIGCONT)
        await_status(wiki, process, lambda told: told["views"] == total)

    drained = rates(sum(len(views) for *_, views in backlog), drain, 1)
    settle(wiki, process)
    read_pages(wiki, 2 * CORES * ARTICLES_READ)
    count = PAGE_VIEWS // (2 * CORES) * 2 * CORES
    return drained, rates(count, lambda: read_pages(wiki, count), CORES)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sqlite", action="store_true", help="keep the wiki on SQLite, not MariaDB")
    parser.add_argument("--mariadb-store", action="store_true", help="keep the store on MariaDB, not SQLite")
    parser.add_argument("--pages", type=int, default=200)
    parser.add_argument("--views", type=int, default=100_000, help="in each round's backlog")
    parser.add_argument("--beacon", type=int, default=1, help="the most views in one event")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    links, rounds = make_links(options.pages), []
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        mariadb = MariaDB(folder / "mariadb")
        mariadb.start()
        stack.callback(mariadb.stop)
        wiki = Wiki.install(folder / "wiki", find_mediawiki(), None if options.sqlite else mariadb)
        pages = wiki.add_pages({f"Page {number}": article(targets) for number, targets in enumerate(links.tolist())})
        wiki.load_footpath()
        wiki.configure(AS_IN_PRODUCTION)
        wiki.start()
        stack.callback(wiki.stop)
        (folder / "home").mkdir()
        store = mariadb.store_url(mariadb.new_database()) if options.mariadb_store else ""
        (folder / "home/footpath.toml").write_text(f'[store]\nurl = "{store}"\n')
        process = stack.enter_context(Sidecar(wiki, folder / "home").running("run"))
        settle(wiki, process)
        total = 0
        # The first round is short and does not count: code is compiled and caches fill.
        for seed, count in enumerate([2000, *[options.views] * options.rounds]):
            backlog = list(beacons(links, list(pages.values()), count, options.beacon, seed))
            total += sum(len(views) for *_, views in backlog)
            drained, served = measure(wiki, process, backlog, total)
            if seed:
                rounds.append([ours / theirs for ours, theirs in zip(drained, served, strict=True)])
                print(
                    f"{len(backlog):,} events: {drained[0]:,.0f} views a second drained and {served[0]:.1f} served; "
                    f"by CPU time {drained[1]:,.0f} and {served[1]:.1f}",
                    flush=True,
                )
    ratios = zip(("By the clock", "By CPU time"), map(statistics.median, zip(*rounds, strict=True)), strict=True)
    met = [verdict(name, f"{ratio:.0f} times", ratio >= TARGET, f"at least {TARGET}") for name, ratio in ratios]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
