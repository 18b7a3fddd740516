"""A wiki and its community, as they are before a simulation begins."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from footpath.config.learning import Learning
from footpath.lab.simulation.reader import Manner
from footpath.lab.simulation.truth import DIMENSIONS, Truth, pairs, standardised, strongest_others, topic_places
from footpath.learner.library.index import Library
from footpath.learner.model import Writing, study
from footpath.learner.records import Page, Site
from footpath.recommender.explore.ranking import Marks, Search

RESULTS, QUERY_WORDS = 10, 3
LINKS, WORDS, WORDS_PER_PAGE = 5, 40, 6
"""A made-up page has so many links and words, and adds so many to the vocabulary."""
USE_SHARE, AUTHOR_NOISE, WORD_PULL = 0.6, 1.0, 6.0
"""Beside 1 for their topics, pages are related by a use that no text shows. Authors link by topic, and err."""


class Size(NamedTuple):
    pages: int
    members: int
    member_share: float
    """Of the visits. Each of the others is by a new reader."""
    visits: int


SIZES = {"small": Size(80, 15, 0.7, 500), "large": Size(400, 300, 0.2, 5000)}


@dataclass(frozen=True)
class World:
    site: Site
    pages: tuple[Page, ...]
    """A page's id is its position plus one."""
    truth: Truth
    manner: Manner
    size: Size
    library: Library
    _found: dict[str, list[int]] = field(default_factory=dict)
    _studied: dict[int, Writing] = field(default_factory=dict)

    def writing(self, learning: Learning) -> Writing:
        """The simulation's FAQ is kept out of the lists, since the truth is about articles."""
        if learning.factors not in self._studied:
            site = replace(self.site, exclusions=(*self.site.exclusions, "Question:*", "Answer:*"))
            self._studied[learning.factors] = study(site, self.pages, learning)
        return self._studied[learning.factors]

    def query(self, page: int, by_title: bool) -> str:
        """The title, or a few words of the page."""
        record = self.pages[page]
        words = [] if by_title else record.text[:500].split()
        return " ".join(words[len(words) // 2 :][:QUERY_WORDS]) or record.title

    def search(self, query: str) -> list[int]:
        if query not in self._found:
            ranking = Search(self.library, query, np.ones(len(self.pages), np.bool_)).rank(Marks())
            self._found[query] = ranking.positions[:RESULTS].tolist()
        return self._found[query]


def made_up(size: Size, manner: Manner, seed: int) -> World:
    chance = np.random.default_rng([seed, 1])
    places = topic_places(size.pages, chance)
    by_topic = standardised(places @ places.T)
    popularity = chance.lognormal(size=size.pages)
    related = standardised(by_topic + USE_SHARE * pairs(size.pages, chance))
    truth = Truth(related, popularity / popularity.sum(), np.sqrt(popularity))

    links = strongest_others(by_topic + chance.gumbel(scale=AUTHOR_NOISE, size=by_topic.shape), LINKS).tolist()
    meanings = chance.normal(size=(WORDS_PER_PAGE * size.pages, DIMENSIONS)) / np.sqrt(DIMENSIONS)
    pulls = np.exp(WORD_PULL * places @ meanings.T)
    words = [size.pages + chance.choice(len(pull), WORDS, p=pull / pull.sum()) for pull in pulls]
    pages = tuple(
        Page(
            id=page + 1,
            title=made_up_word(page),
            text=" ".join(map(made_up_word, words[page])),
            links=tuple(map(made_up_word, links[page])),
        )
        for page in range(size.pages)
    )
    return World(Site(), pages, truth, manner, size, Library.fit(pages, "en"))


def made_up_word(number: int) -> str:
    """Consonants only, so that no stemmer makes two of them alike."""
    return "P" + "".join("bcdfghjklm"[int(digit)] for digit in f"{number:04}")


def link_lists(writing: Writing) -> list[list[int]]:
    """Each page's links, in their order on the page."""
    links = writing.links
    rows = (slice(*links.indptr[page : page + 2]) for page in range(links.shape[0]))
    return [links.indices[row][np.argsort(links.data[row])].tolist() for row in rows]
