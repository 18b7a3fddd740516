"""Names a topic after the pages that it turns on, or else after the words that set it apart."""

import re
from functools import cached_property

import numpy as np

from footpath.learner.arrays import Doubles, Ids, Matrix, Positions
from footpath.learner.model import Model
from footpath.learner.terms import count_terms, terms_of

PARTS, LONGEST_PART = 3, 40
SEPARATOR = ", "
PIVOT, SOLE = 0.4, 0.65
"""How well the pages that are linked with a page must match a topic for it to name the topic, or do so alone."""
TITLE_WEIGHT = 1.5


class Namer:
    """Topics are given as indexes into `positions`."""

    def __init__(self, model: Model, positions: Positions) -> None:
        self._text, self._pages = model.text, [model.catalogue.page(position) for position in positions.tolist()]
        links = model.link_rows[positions][:, positions].sign()
        self._links_in, self._links_out = links, links.T.tocsr()
        self._words = model.text.word_rows[positions]
        self._titled = model.text.placed([page.name for page in self._pages]).sign()
        self._users = np.bincount(self._words.indices, minlength=self._words.shape[1])
        self._articles = np.array([not page.contribution for page in self._pages])

    def name(self, own: Ids, taken: set[str]) -> str:
        """It differs from those `taken`."""
        fit = (_fit(self._links_in, own, self._linked[0]) * self._articles)[own]
        best = np.argsort(-fit, kind="stable")[: PARTS - 1]
        titles = [self._pages[index].name for index in own[best[fit[best] >= PIVOT]].tolist()]
        parts = self._distinct([*titles, *self._terms(own), *(self._pages[index].name for index in own[:PARTS])])
        shortest = 1 if fit[best[0]] >= SOLE else PARTS
        names = (SEPARATOR.join(parts[:length]) for length in range(shortest, max(len(parts), shortest) + 1))
        name = next((name for name in map(_capitalised, names) if name not in taken), "")
        return name or f"{_capitalised(SEPARATOR.join(parts[:PARTS]))} ({len(taken)})"

    def holds(self, name: str, own: Ids) -> bool:
        """Whether each part of an old name is still a title or a word of the topic's pages."""
        titles = [self._pages[index].name.casefold() for index in own.tolist()]
        used = set(map(self._text.terms.__getitem__, np.unique(self._words[own].indices).tolist()))
        known = {part for title in titles for part in title[:LONGEST_PART].split(SEPARATOR)}
        parts = set(re.sub(r" \(\d+\)$", "", name).casefold().split(SEPARATOR)) - known
        return all(len(terms := terms_of(part, self._text.language)) == 1 and terms[0] in used for part in parts)

    def overview(self, own: Ids) -> int:
        """The id of the topic's page that is linked with most of the others, and with little else; or 0."""
        fit = np.maximum(_fit(self._links_in, own, self._linked[0]), _fit(self._links_out, own, self._linked[1]))
        best = own[(fit := fit * self._articles)[own].argmax()]
        return self._pages[best].id if fit[best] >= PIVOT else 0

    @cached_property
    def _linked(self) -> list[Ids]:
        return [np.bincount(links.indices, minlength=len(self._pages)) for links in (self._links_in, self._links_out)]

    def _terms(self, own: Ids) -> list[str]:
        """Words that titles use are more often names of things."""
        words = self._words[own]
        salience = np.sqrt(np.bincount(words.indices, words.data, words.shape[1]) / len(own))
        titled = np.bincount(self._titled[own].indices, minlength=words.shape[1]) / len(own)
        worth = _fit(self._words, own, self._users) * salience * self._text.telling
        worth *= 1 + TITLE_WEIGHT * (np.sqrt(titled) + (titled > 0))
        best = np.argsort(-worth, kind="stable")[: min(4 * PARTS, np.count_nonzero(worth))].tolist()
        return [self._text.spellings[column] for column in best]

    def _distinct(self, parts: list[str]) -> list[str]:
        """Without those that repeat a word."""
        counts, seen, kept = count_terms(parts, self._text.language)[0], set[int](), []
        for part, terms in zip(parts, np.split(counts.indices, counts.indptr[1:-1]), strict=True):
            if seen.isdisjoint(terms.tolist()) and len(part) <= LONGEST_PART:
                kept.append(part)
                seen.update(terms.tolist())
        return kept or [parts[0][:LONGEST_PART]]


def _fit(rows: Matrix, own: Ids, everywhere: Ids) -> Doubles:
    """For each column, the F-measure of its rows against the topic's."""
    chosen = rows[own]
    return np.asarray(2 * np.bincount(chosen.indices, minlength=rows.shape[1]) / (everywhere + chosen.shape[0] + 2))


def _capitalised(name: str) -> str:
    return name[:1].upper() + name[1:] if name.partition(",")[0].islower() else name
