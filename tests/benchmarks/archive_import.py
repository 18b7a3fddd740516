"""The import against one mwclient `Page.edit` a page: `python -m tests.benchmarks.archive_import MBOX…`.

Twin wikis take turns with the same threads, and the rival saves the very pages that the import made. Each side's time
runs until its wiki is idle, so it includes the updates that follow a response. Queued jobs are counted, not run.
"""

import argparse
import resource
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

import mwclient

from demo.mariadb import MariaDB
from demo.mediawiki import find_mediawiki
from demo.wiki import ADMIN, PASSWORD, Wiki
from footpath.bridge.jobs.archiving import import_threads
from footpath.importer.mail import read_mail
from footpath.importer.stackexchange import read_dump
from tests.benchmarks.timing import verdict
from tests.bridge.jobs.archives import archive_of
from tests.extension.faq import FAQ

TARGET = 2
METER = r"""
$wgRateLimits = [];
if ( PHP_SAPI === 'cli-server' ) {
    $cpu = static fn ( $used ) => $used['ru_utime.tv_sec'] + $used['ru_stime.tv_sec']
        + ( $used['ru_utime.tv_usec'] + $used['ru_stime.tv_usec'] ) / 1e6;
    $start = $cpu( getrusage() );
    file_put_contents( "$throwawayFolder/begun", "\n", FILE_APPEND );
    register_shutdown_function( static fn () =>
        file_put_contents( "$throwawayFolder/cpu", ( $cpu( getrusage() ) - $start ) . "\n", FILE_APPEND )
    );
}
"""


def php_seconds(wiki: Wiki) -> float:
    """Waits for every request to end."""
    while len(ended := (wiki.folder / "cpu").read_text().split()) < (wiki.folder / "begun").stat().st_size:
        time.sleep(0.002)
    return sum(map(float, ended))


def clocks(wiki: Wiki) -> Counter[str]:
    own = resource.getrusage(resource.RUSAGE_SELF)
    return Counter(cpu=php_seconds(wiki) + own.ru_utime + own.ru_stime, wall=time.perf_counter())


def pages_after(wiki: Wiki, last: int) -> dict[str, str]:
    pages, session = {}, wiki.session()
    for (page,) in wiki.sql(f"SELECT page_id FROM page WHERE page_id > {last} ORDER BY page_id"):
        answer = session.call("query", pageids=page, prop="revisions", rvprop="content", rvslots="main")
        [found] = answer["query"]["pages"]
        pages[found["title"]] = found["revisions"][0]["slots"]["main"]["content"]
    return pages


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", type=Path, nargs="+", help="mbox files, or the folder of a Stack Exchange dump")
    parser.add_argument("--threads", type=int, default=25, help="in each round")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--mariadb", action="store_true")
    arguments = parser.parse_args()
    with ExitStack() as stack:
        folder, paths = Path(stack.enter_context(tempfile.TemporaryDirectory())), arguments.paths
        reader = read_dump(paths[0], print, float) if paths[0].is_dir() else read_mail(paths, print, float)
        threads = stack.enter_context(reader).read()
        if server := MariaDB(folder / "mariadb") if arguments.mariadb else None:
            server.start()
            stack.callback(server.stop)
        ours = Wiki.install(folder / "ours", find_mediawiki(), server)
        ours.configure(FAQ + METER)
        ours.load_footpath()
        theirs = ours.copy(folder / "theirs")
        for wiki in (ours, theirs):
            (wiki.folder / "cpu").touch()
            wiki.start()
            stack.callback(wiki.stop)
        archive, site = archive_of(ours), mwclient.Site(theirs.url.removeprefix("http://"), path="/", scheme="http")
        site.login(ADMIN, PASSWORD)
        archive.check()
        spent, made = {"import": Counter[str](), "Page.edit": Counter[str]()}, 0
        # The first round only warms both wikis up.
        for lap, size in enumerate((4, *[arguments.threads] * arguments.rounds)):
            some, [(last,)] = list(islice(threads, size)), ours.sql("SELECT MAX(page_id) FROM page")
            began = clocks(ours)
            import_threads(archive, some, float)
            importing, pages = clocks(ours) - began, pages_after(ours, last)
            # Making a Page costs a request of its own, which is left out.
            waiting = [(site.pages[title], text) for title, text in pages.items()]
            began = clocks(theirs)
            for page, text in waiting:
                page.edit(text)
            if lap:
                spent["Page.edit"] += clocks(theirs) - began
                spent["import"] += importing
                made += len(pages)
        for (name, seconds), wiki in zip(spent.items(), (ours, theirs), strict=True):
            jobs = int(wiki.maintenance("showJobs"))
            each = {clock: 1000 * total / made for clock, total in seconds.items()}
            print(f"{name}: {made} pages, {each['wall']:.1f} ms each, {each['cpu']:.1f} ms of CPU, {jobs} jobs queued")
    ratios = {clock: spent["Page.edit"][clock] / spent["import"][clock] for clock in ("wall", "cpu")}
    met = [verdict(f"Faster by {clock}", f"{by:.1f} times", by >= TARGET, TARGET) for clock, by in ratios.items()]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
