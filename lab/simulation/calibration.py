"""Makes a world from a real wiki. Half of its visits set the readers' manner, and the other half check the fit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
from scipy import sparse, stats

from footpath.config.learning import Learning
from footpath.lab.simulation.journal import Journal
from footpath.lab.simulation.reader import Manner, Reader, Web
from footpath.lab.simulation.truth import Truth, pairs, standardised
from footpath.lab.simulation.world import Size, World, link_lists
from footpath.learner.arrays import Doubles, Ids
from footpath.learner.catalogue import Catalogue
from footpath.learner.library.index import Library
from footpath.learner.model import Writing, study
from footpath.learner.ordering import number
from footpath.learner.records import VISIT_GAP, Page, Site
from footpath.learner.views import Views

FEWEST_PAGES, FEWEST_VISITS, FEWEST_TIMED = 20, 200, 50
LONGEST_VISIT = 30
MOST_VIEWS, MOST_MEMBERS, FEWEST_MEMBERS, LEAST_MEMBER_SHARE = 25_000, 300, 10, 0.1
PILOTS, PILOT_VISITS = 4, 3000
MATCHED = (0.1, 0.5, 0.9)
"""The quantiles of reading time that are fitted."""
READ, UNSEEN = 2, 1
"""The weights in the truth of being read together and of what no data shows, beside 1 each for text and links."""


@dataclass(frozen=True, slots=True)
class Reading:
    """The first view of each page in each visit, in reading order."""

    visit: Ids
    page: Ids
    """A position in the world, or −1 for a page that is left out of it."""
    seconds: Doubles
    reader: Ids

    @classmethod
    def of(cls, views: Views, positions: Ids) -> Self:
        order = np.lexsort((views.time, views.visit, number(views.reader)[0]))
        views, opens = views[order], np.ones(len(views), np.bool_)
        opens[1:] = (np.diff(views.reader) != 0) | (np.diff(views.visit) != 0) | (np.diff(views.time) > VISIT_GAP)
        visit = opens.cumsum() - 1
        firsts = np.sort(np.unique(visit << 32 | views.page, return_index=True)[1])
        return cls(visit[firsts], positions[order][firsts], views.seconds[firsts].astype(float), views.reader[firsts])

    def half(self, which: int) -> Self:
        own = self.visit % 2 == which
        return type(self)(self.visit[own] // 2, self.page[own], self.seconds[own], self.reader[own])

    @property
    def lengths(self) -> Ids:
        return np.minimum(np.bincount(self.visit), LONGEST_VISIT)

    @property
    def timed(self) -> Doubles:
        return np.asarray(self.seconds[np.isfinite(self.seconds)].clip(1))

    def popularity(self, pages: int) -> Ids:
        return np.bincount(self.page[self.page >= 0], minlength=pages)


class Fit(NamedTuple):
    """How like the held-out visits some others are."""

    length_gap: float
    """Kolmogorov's distance, in percent."""
    seconds_gap: float | None
    popularity: float
    """Spearman's correlation of the pages' views."""


@dataclass(frozen=True, slots=True)
class Calibration:
    pages: int
    fitted: Reading
    held_out: Reading
    simulated: Reading

    def fit_of(self, reading: Reading) -> Fit:
        real = self.held_out
        timed = min(len(real.timed), len(self.fitted.timed)) >= FEWEST_TIMED
        ours, theirs = reading.popularity(self.pages), real.popularity(self.pages)
        return Fit(
            _gap(reading.lengths, real.lengths),
            _gap(reading.timed.round(), real.timed.round()) if timed else None,
            float(stats.spearmanr(ours, theirs).statistic) if np.ptp(ours) and np.ptp(theirs) else 0,
        )


def calibrate(
    site: Site, pages: Sequence[Page], views: Views, most: int, seed: int
) -> tuple[World, Calibration] | None:
    """A world of the `most` most-read pages. None if the wiki has too few pages or visits."""
    catalogue = Catalogue(site).updated(pages)
    views = views[catalogue.positions(views.page) >= 0]
    if len(catalogue) < FEWEST_PAGES or len(views) < FEWEST_VISITS:
        return None
    positions = catalogue.positions(views.page)
    chosen = np.argsort(-np.bincount(positions, minlength=len(catalogue)), kind="stable")[:most]
    places = np.full(len(catalogue), -1)
    places[chosen] = np.arange(len(chosen))
    reading = Reading.of(replace(views, page=positions.astype(np.int64)), places[positions])
    if len(reading.lengths) < FEWEST_VISITS:
        return None
    articles = _articles(catalogue, pages, chosen)
    site, fitted = replace(site, related_namespaces=(0, *site.related_namespaces)), reading.half(0)  # 0 for the FAQ
    writing = study(site, articles, Learning())
    truth, manner, links = _truth(writing, fitted, seed), _manner(fitted), link_lists(writing)
    for pilot in range(PILOTS):
        truth, manner = _corrected(truth, manner, fitted, _pilot(truth, manner, links, seed + pilot))
    world = World(site, articles, truth, manner, _size(reading, len(articles)), Library.fit(articles, site.language))
    return world, Calibration(len(articles), fitted, reading.half(1), _pilot(truth, manner, links, seed + PILOTS))


def _articles(catalogue: Catalogue, pages: Sequence[Page], chosen: Ids) -> tuple[Page, ...]:
    """Renumbered, with links led past redirects. The simulation keeps a FAQ of its own."""
    records = dict(catalogue.holders(pages))

    def article(number: int, page: Page) -> Page:
        links = tuple(records[catalogue.by_title[title]].title for title in page.links if title in catalogue.by_title)
        return replace(page, id=number, links=links, contribution=None)

    return tuple(article(number, records[position]) for number, position in enumerate(chosen.tolist(), 1))


def _truth(writing: Writing, reading: Reading, seed: int) -> Truth:
    size, own, chance = len(writing.catalogue), reading.page >= 0, np.random.default_rng(seed)
    visit, page = reading.visit[own], reading.page[own]
    read = sparse.csr_matrix((np.ones(len(page)), (visit, page)), (reading.visit[-1] + 1, size))
    views, linked = reading.popularity(size) + 1.0, writing.links.toarray() > 0
    together = np.sqrt((read.T @ read).toarray() / np.sqrt(np.outer(views, views)))
    signs = (writing.text.themes @ writing.text.themes.T, linked + 0.5 * linked.T)
    related = sum(map(standardised, signs), READ * standardised(together) + UNSEEN * pairs(size, chance))
    entries = np.bincount(page[np.diff(visit, prepend=-1) > 0], minlength=size) + 0.1
    return Truth(standardised(related), entries / entries.sum(), np.ones(size))


def _manner(reading: Reading) -> Manner:
    return Manner(lengths=tuple(np.bincount(reading.lengths)[1:].tolist()))


def _pilot(truth: Truth, manner: Manner, links: list[list[int]], seed: int) -> Reading:
    """Visitors on the wiki as its authors left it."""
    web, journal = Web(truth, manner, links, seed), Journal()
    reader = Reader(web)
    for _ in range(PILOT_VISITS):
        journal.add(web.receive(reader), 0)
    web.close()
    views = journal.views()
    return Reading(views.visit - 1, views.page - 1, views.seconds.astype(float), views.reader)


def _corrected(truth: Truth, manner: Manner, real: Reading, pilot: Reading) -> tuple[Truth, Manner]:
    """Scales each page's appeal, and the level and spread of reading times, by how far the pilot was out."""
    wanted, got = (one.popularity(len(truth)) + 1.0 for one in (real, pilot))
    truth = replace(truth, appeal=truth.appeal * wanted / wanted.sum() / (got / got.sum()))
    if len(real.timed) < FEWEST_TIMED:
        return truth, manner
    low, middle, high = np.log(np.quantile(real.timed, MATCHED))
    under, usual, over = np.log(np.quantile(pilot.timed, MATCHED))
    wider = float((high - low + 0.01) / (over - under + 0.01))
    spread, telling, bulk = (wider * part for part in (manner.spread, manner.telling, manner.bulk))
    seconds = manner.seconds * float(np.exp(middle - usual))
    return truth, replace(manner, seconds=seconds, spread=spread, telling=telling, bulk=bulk)


def _size(reading: Reading, pages: int) -> Size:
    """As many views as these pages really had, up to a limit."""
    visits = min(np.count_nonzero(reading.page >= 0), MOST_VIEWS) / reading.lengths.mean()
    members = reading.reader[reading.reader > 0]
    count = min(max(len(np.unique(members)), FEWEST_MEMBERS), MOST_MEMBERS)
    share = max(len(members) / len(reading.reader), LEAST_MEMBER_SHARE)
    return Size(pages, count, share, max(round(visits), FEWEST_VISITS))


def _gap(one: Ids | Doubles, other: Ids | Doubles) -> float:
    return 100 * float(stats.ks_2samp(one, other, method="asymp").statistic)
