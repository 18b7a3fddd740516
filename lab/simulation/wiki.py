"""The simulated wiki: what its members have written and said, and what Footpath last made of it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from footpath.config.learning import Learning
from footpath.lab.simulation.journal import Journal
from footpath.lab.simulation.reader import Web
from footpath.lab.simulation.world import World, link_lists
from footpath.learner import updates
from footpath.learner.model import fit
from footpath.learner.records import DAY, Contribution, Importance, Page, Rating
from footpath.learner.sealed import Sealed
from footpath.recommender import scores
from footpath.recommender.box import displayed
from footpath.recommender.faq import ranking
from footpath.recommender.offers import Offers

REGISTERED = -365 * DAY
BY_TITLE = 0.5
QUALITY_HOLDS = 0.2
"""What log reading time gains with each unit of a page's quality."""


class Wiki(Web):
    """Pages go by position, except in what is handed to the recommender. The FAQ's come after the articles."""

    def __init__(self, world: World, learning: Learning, seed: int, *, shown: bool) -> None:
        writing = world.writing(learning)
        super().__init__(world.truth, world.manner, link_lists(writing), seed)
        self.world, self.shown, self.now, self.journal = world, shown, 0.0, Journal()
        self.pages, self._changed = list(world.pages), set[int]()
        self.quality = [0.0] * len(self.pages)
        """Hidden, and in standard deviations. An answer's is its worth, and a question's its importance."""
        for page, quality in enumerate(self.rng.normal(size=len(self.pages)).tolist()):
            self.improve(page, quality)
        self.owners: list[int] = self.rng.integers(1, world.size.members + 1, len(self.pages)).tolist()
        self.questions: dict[int, int] = {}
        """By the article that each is about."""
        self.ratings: dict[tuple[int, int], Rating] = {}
        self.importance: dict[tuple[int, int], Importance] = {}
        self.question_readers = Counter[int]()
        self.learned = fit(writing, self.journal.views(), Sealed.empty(), learning)
        self._publish()

    def results(self, wanted: int) -> Sequence[int]:
        return self.world.search(self.world.query(wanted, self.random.random() < BY_TITLE))

    def improve(self, page: int, gain: float) -> None:
        self.quality[page] += gain
        self.holding[page] += QUALITY_HOLDS * gain

    def link(self, page: int, target: int) -> None:
        self.links[page].append(target)
        self.pages[page] = replace(self.pages[page], links=(*self.pages[page].links, self.pages[target].title))
        self._changed.add(page)

    def post(self, kind: Literal["question", "answer"], member: int, about: int, quality: float) -> int:
        """A question about an article, or an answer to a question."""
        position, targets = len(self.pages), (about + 1,) if kind == "answer" else ()
        contribution = Contribution(kind=kind, user=member, time=int(self.now), targets=targets)
        title, text = f"{kind.capitalize()}:{position}", self.pages[about].text[:100]
        self.pages.append(Page(id=position + 1, title=title, text=text, contribution=contribution))
        self.quality.append(quality)
        self.owners.append(member)
        self._changed.add(position)
        return position

    def rate(self, member: int, page: int, rating: int) -> None:
        self.ratings[member, page] = Rating(member, page + 1, rating, 0, REGISTERED)

    def rate_question(self, member: int, page: int, rating: int) -> None:
        self.importance[member, page] = Importance(member, page + 1, rating, int(self.now), REGISTERED)
        self.question_readers[page + 1] += 1

    def refit(self) -> None:
        model, changed = self.learned, [self.pages[page] for page in sorted(self._changed)]
        if changed:
            model, _ = updates.with_pages(model, model.catalogue.updated(changed), changed)
        self._changed.clear()
        self.learned = fit(model, self.journal.views(), Sealed.empty(), model.learning)
        self._publish()

    def _publish(self) -> None:
        model, ratings = self.learned, list(self.ratings.values())
        self.offers = Offers(model)
        self.published = [
            [entry.position for entry in displayed(model, self.offers, page)] for page in range(len(self.truth))
        ]
        if self.shown:
            self.boxes = self.published
        authors = {page + 1: {owner: 1.0} for page, owner in enumerate(self.owners)}
        earned = scores.earned(model, self.journal.views(), authors, ratings, self.now)
        self.scores = scores.score(model, earned, authors, ratings, self.now).score
        by_id = dict(zip(model.catalogue.id_at.tolist(), self.scores.tolist(), strict=True))
        said = ranking.Evidence(ratings, list(self.importance.values()), 0, authors, self.question_readers, by_id, {})
        faq = ranking.rank(model, said, self.now)
        wanted = sorted((row for row in faq.demands if row.wanted), key=lambda row: -row.demand)
        self.wanted = np.array([row.page - 1 for row in wanted], np.int64)
        self.answers = {row.page - 1: [one.page - 1 for one in row.attached] for row in faq.standings}
        """Of each question, in the order shown."""
