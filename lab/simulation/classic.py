"""Bollen and Heylighen's experiment: pages with no text show their ten strongest links, which begin at random."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from footpath.config.learning import Learning
from footpath.lab.simulation.comparison import Measure
from footpath.lab.simulation.journal import Journal
from footpath.lab.simulation.reader import Manner, Reader, Web
from footpath.lab.simulation.truth import Structure, Truth, strongest_others
from footpath.lab.simulation.world import made_up_word
from footpath.learner import hebbian
from footpath.learner.arrays import only
from footpath.learner.model import Writing, fit, study
from footpath.learner.recency import Recency
from footpath.learner.records import Page, Site
from footpath.learner.sealed import Sealed
from footpath.learner.strengths import READERS, STRENGTH
from footpath.learner.views import Views
from footpath.recommender.box import box
from footpath.recommender.offers import Offers
from footpath.recommender.related import related

PAGES, LINKS, CLICKS, STAGE = 150, 10, 2500, 125
PAUSE = 600
"""Seconds from the start of one visit to the next."""
MANNER = Manner(lengths=tuple(0.9**pages * (pages > 0) for pages in range(40)), focus=0, skimming=0, searching=0)
"""About ten clicks a visit, each on a link that looks related to the page that it is on."""

Links = Sequence[Sequence[int]]


class Ranker(NamedTuple):
    rank: Callable[[Writing, Views], Links]
    """Each page's strongest links. Starting links fill the places that are left."""
    interval: int
    """The clicks between two rankings."""


def three_rules(min_readers: int = 1) -> Ranker:
    """By accumulated strength alone, with no prior."""
    learning = Learning(preset="classic").resolved({})

    def rank(writing: Writing, views: Views) -> Links:
        recency = Recency.fit(views.time, PAGES, learning.old_view)
        pairs = hebbian.learn(views, writing.catalogue, recency, learning).pairs
        strength = only(pairs.matrix(STRENGTH, PAGES), pairs.values[:, READERS] >= min_readers).toarray()
        return [row[strength[page, row] > 0].tolist() for page, row in enumerate(strongest_others(strength, LINKS))]

    return Ranker(rank, STAGE // 5)


def footpath(learning: Learning, *, boxed: bool = False) -> Ranker:
    """By the `discover` list of a full fit, or by the box, which takes only what enough readers have read together."""

    def rank(writing: Writing, views: Views) -> Links:
        model = fit(writing, views, Sealed.empty(), learning)
        offers = Offers(model)
        lists = (
            box(model, offers, page, LINKS) if boxed else related(model, offers, page, LINKS).discover
            for page in range(PAGES)
        )
        return [[entry.position for entry in entries] for entries in lists]

    return Ranker(rank, STAGE)


def organise(structure: Structure, manner: Manner, ranker: Ranker, seed: int) -> list[dict[Measure, float]]:
    """Recovery at the start and after each stage. The seed fixes the truth, the starting links and the readers."""
    chance = np.random.default_rng([seed, 1])
    truth = Truth.even(structure(PAGES, chance))
    start = strongest_others(chance.random((PAGES, PAGES)), LINKS).tolist()
    pages = [
        Page(id=page + 1, title=made_up_word(page), links=tuple(map(made_up_word, start[page])))
        for page in range(PAGES)
    ]
    writing, web, journal = study(Site(), pages, Learning()), Web(truth, manner, start, seed), Journal()
    reader, curve = Reader(web), [truth.recovery(start)]
    for due in range(ranker.interval, CLICKS + 1, ranker.interval):
        while journal.clicks < due:
            journal.add(web.receive(reader), journal.visits * PAUSE)
        ranked = ranker.rank(writing, journal.views())
        web.links = [list(dict.fromkeys([*best, *first]))[:LINKS] for best, first in zip(ranked, start, strict=True)]
        if due % STAGE == 0:
            curve.append(truth.recovery(web.links))
    web.close()
    return [{Measure.RECOVERY: recovery} for recovery in curve]
