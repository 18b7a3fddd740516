"""What Footpath adds to a page view and to a four-page visit: `python -m tests.benchmarks.page_view`.

Two wikis with the same pages, one of them with the extension, take turns at being visited by an anonymous reader.
The measure is PHP's CPU time, which includes SQLite's and the work done after the answer is sent. A reader who
scrolls to "For you" makes one more request, which is measured apart, against a stand-in for the query service.
"""

import argparse
import random
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from demo.mediawiki import find_mediawiki
from demo.wiki import Wiki
from tests.extension.protocol import Sidecar, beacon, for_you, gzipped_sizes, listing, view
from tests.extension.service import StandIn

VIEW_TARGET = 1.05
VISIT_TARGET = 1.15
SIZE_TARGET = 3000
PAGES = 20
VISIT_LENGTH = 4
WARM_UP = 10

STOPWATCH = r"""
$wgFootpathViewsPerMinute = $wgFootpathForYouPerMinute = PHP_INT_MAX;
if ( PHP_SAPI === 'cli-server' ) {
    $cpu = static function () {
        $used = getrusage();
        return 1e3 * ( $used['ru_utime.tv_sec'] + $used['ru_stime.tv_sec'] )
            + ( $used['ru_utime.tv_usec'] + $used['ru_stime.tv_usec'] ) / 1e3;
    };
    $start = $cpu();
    register_shutdown_function(
        static fn () => file_put_contents( "$throwawayFolder/cpu", ( $cpu() - $start ) . "\n", FILE_APPEND )
    );
}
"""


def article(number: int) -> str:
    """A short article, since a long one would make Footpath's share look smaller."""
    links = ", ".join(f"[[Variety {(number + step) % PAGES}]]" for step in range(1, 6))
    section = "It crops heavily on a warm wall and keeps until spring. " * 8
    return f"Variety {number} is a dessert pear, kin to {links}.\n== Growing ==\n{section}\n[[Category:Pears]]"


def publish_lists(wiki: Wiki, ids: list[int]) -> None:
    sidecar = Sidecar(wiki)
    for page in sidecar.pages(*ids)["pages"]:
        others = [other for other in ids if other != page["id"]][:16]
        description = f"{page['title']} is a dessert pear that keeps until spring."
        sidecar.publish(
            listing(page["id"], *others, linked=others[1::2], description=description, revision=page["revision"])
        )


class Visitor:
    def __init__(self, wiki: Wiki, pages: dict[str, int], *, has_footpath: bool) -> None:
        self.wiki, self.pages, self.has_footpath = wiki, pages, has_footpath
        self.session = wiki.session()
        self.log = wiki.folder / "cpu"
        self.log.unlink(missing_ok=True)
        self.views: list[float] = []
        self.visits: list[float] = []
        self.recommendations: list[float] = []

    def read(self, title: str) -> None:
        html = self.session.http.get(self.wiki.page_url(title)).text
        assert html.count("footpath-box-description") == 6 * self.has_footpath
        self.views.append(self._milliseconds())

    def leave(self, titles: list[str]) -> None:
        """The script sends one beacon for the whole visit."""
        cost = sum(self.views[-len(titles) :])
        if self.has_footpath:
            assert beacon(self.session, [view(self.pages[title]) for title in titles])["recorded"] == len(titles)
            cost += self._milliseconds()
        self.visits.append(cost)

    def scroll_to_for_you(self, titles: list[str]) -> None:
        *earlier, current = (self.pages[title] for title in titles)
        visit = [{"page": page, "seconds": 30, "age": 60} for page in earlier]
        assert [page["reason"] for page in for_you(self.session, current, visit)] == ["reading"] * 6
        self.recommendations.append(self._milliseconds())

    def _milliseconds(self) -> float:
        while not (self.log.exists() and (line := self.log.read_text())):
            time.sleep(0.001)
        self.log.unlink()
        return float(line)


def report(name: str, stock: list[float], footpath: list[float], target: float) -> bool:
    """The ratio is the median over the pairs, with a bootstrap's 95% interval."""
    ratios = [ours / theirs for ours, theirs in zip(footpath, stock, strict=True)]
    medians = sorted(statistics.median(random.choices(ratios, k=len(ratios))) for _ in range(1000))
    ratio = statistics.median(ratios)
    print(
        f"{name}: {statistics.median(stock):.1f} ms stock, {statistics.median(footpath):.1f} ms with Footpath, "
        f"ratio {ratio:.3f} ({medians[25]:.3f} to {medians[974]:.3f}, {len(ratios)} pairs), target {target}"
    )
    return ratio <= target


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visits", type=int, default=150)
    visits = parser.parse_args().visits
    random.seed(0)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        plain = Wiki.install(folder / "stock", find_mediawiki())
        pages = plain.add_pages({f"Variety {number}": article(number) for number in range(PAGES)})
        extended = plain.copy(folder / "footpath")
        extended.load_footpath()
        for wiki in (plain, extended):
            wiki.configure(STOPWATCH)
            wiki.run_jobs()
            wiki.start()
            stack.callback(wiki.stop)
        publish_lists(extended, list(pages.values()))
        service = StandIn(extended.secret)
        stack.callback(service.stop)
        service.announce(Sidecar(extended))
        service.recommend(*pages.values(), because=pages["Variety 0"])
        for wiki in (plain, extended):
            for title in pages:
                wiki.session().view(title)
        time.sleep(1)

        stock, footpath = Visitor(plain, pages, has_footpath=False), Visitor(extended, pages, has_footpath=True)
        for _ in range(WARM_UP + visits):
            titles = random.sample(sorted(pages), VISIT_LENGTH)
            for title in titles:
                for visitor in random.sample([stock, footpath], 2):
                    visitor.read(title)
            stock.leave(titles)
            footpath.leave(titles)
        for _ in range(WARM_UP + visits):
            footpath.scroll_to_for_you(random.sample(sorted(pages), VISIT_LENGTH))
        script, style = gzipped_sizes(footpath.session)

    skipped = WARM_UP * VISIT_LENGTH
    met = [
        report("Page view", stock.views[skipped:], footpath.views[skipped:], VIEW_TARGET),
        report("Four-page visit", stock.visits[WARM_UP:], footpath.visits[WARM_UP:], VISIT_TARGET),
        script + style < SIZE_TARGET,
    ]
    request = statistics.median(footpath.recommendations[WARM_UP:])
    print(f'"For you": {request:.1f} ms a request, {request / statistics.median(stock.views):.2f} of a stock view')
    print(f"Gzipped: {script} bytes of script and {style} of style, {script + style} in all, target {SIZE_TARGET}")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
