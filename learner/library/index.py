"""BM25's weights by term, and log-entropy vectors by document."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from footpath.learner.arrays import (
    Flags,
    Floats,
    Ids,
    Matrix,
    Numbers,
    matrix_of,
    padded,
    row_sums,
    rows_of,
    strongest,
    unit_rows,
    values_at,
    with_values,
)
from footpath.learner.library.spaces import Spaces
from footpath.learner.records import Page
from footpath.learner.spread import Spread, over_threads
from footpath.learner.terms import Counted, count_terms, is_telling
from footpath.learner.text import entropy_weights

LONGEST_TEXT = 100_000
TITLE_REPEATS, TITLE_BONUS = 3, 1.5
"""BM25 saturates, so repeating the title would do little for a long page."""
TERMS_PER_DOCUMENT = 150
SATURATION, LENGTH_SHARE = 1.5, 0.75
"""BM25's k₁ and b."""
BLOCK = 5000
"""Documents that are weighed at once."""


@dataclass(frozen=True)
class Vocabulary:
    language: str
    terms: tuple[str, ...]
    spellings: tuple[str, ...]
    telling: Flags
    rarity: Floats
    weights: Floats

    @cached_property
    def columns(self) -> dict[str, int]:
        return {term: column for column, term in enumerate(self.terms)}


@dataclass(frozen=True)
class Library:
    cards: tuple[Page | None, ...]
    """By position, without text. A document that changes leaves its position empty, and takes a new one."""
    vocabulary: Vocabulary
    usual_length: float
    usual_impact: float
    """The length of a document's column of `impacts`."""
    impacts: Matrix
    """Terms × documents, as of the fit."""
    recent: Matrix
    """The same, for those added since."""
    words: Matrix
    """Documents × terms, as of the fit."""
    recent_words: Matrix
    """The rows that follow. They are kept apart, so that an edit copies none of the others."""
    spaces: Spaces

    @classmethod
    def fit(
        cls, documents: Iterable[Page], language: str, spread: Spread = over_threads, *, split: bool = True
    ) -> Self:
        """Reads the documents once, and keeps no text."""
        cards, counts, vocabulary = _read(documents, language)
        usual_length = float(row_sums(counts).sum() + 1) / (len(cards) + 1)
        impacts, words = _weighed(cards, counts, vocabulary, usual_length)
        del counts
        usual_impact = float(np.sqrt((impacts.data**2).sum(dtype=float) / (len(cards) + 1) + 1))
        impacts, nothing = impacts.T.tocsr(), impacts[:0].T.tocsr()
        spaces = Spaces.fit(words, spread, split=split)
        return cls(cards, vocabulary, usual_length, usual_impact, impacts, nothing, words, words[:0], spaces)

    def folded(self, documents: Sequence[Page], gone: Collection[int]) -> Self:
        """Adds new and edited documents without changing any weight or space."""
        outdated = {page.id for page in documents}.union(gone)
        kept = tuple(None if card and card.id in outdated else card for card in self.cards)
        if not documents:
            return replace(self, cards=kept)
        counted, old = Counted(map(_wording, documents), self.vocabulary.language), self.vocabulary
        columns = np.array([old.columns.get(term, -1) for term in counted.terms], np.int64)
        new = np.flatnonzero(columns < 0)
        columns[new] = len(old.terms) + np.arange(len(new))
        vocabulary = old if not len(new) else _extended(old, counted, new, len(kept) + 1)
        width = len(vocabulary.terms)
        impacts, words = _weighed(documents, _renumbered(counted.counts, columns, width), vocabulary, self.usual_length)
        earlier = self.recent.T.tocsr()
        earlier = matrix_of(earlier.data, earlier.indices, padded(earlier.indptr, len(kept) + 1, earlier.nnz), width)
        return replace(
            self,
            cards=(*kept, *map(_card, documents)),
            vocabulary=vocabulary,
            recent=_stacked(earlier, impacts).T.tocsr(),
            recent_words=_stacked(self.recent_words, words),
            spaces=self.spaces.with_more(words),
        )

    @cached_property
    def positions(self) -> dict[int, int]:
        """By id."""
        return {card.id: position for position, card in enumerate(self.cards) if card}

    def words_of(self, positions: Ids) -> Matrix:
        recent = positions >= self.words.shape[0]
        rows = _stacked(self.words[positions[~recent]], self.recent_words[positions[recent] - self.words.shape[0]])
        return rows[np.argsort(np.argsort(recent, kind="stable"))]

    def where(self, test: Callable[[Page], bool]) -> Flags:
        return np.array([card is not None and test(card) for card in self.cards], np.bool_)


def rarity_of(users: Numbers, documents: int) -> Floats:
    return np.asarray(np.log1p((documents - users + 0.5) / (users + 0.5)), np.float32)


def _read(documents: Iterable[Page], language: str) -> tuple[tuple[Page, ...], Matrix, Vocabulary]:
    """The cards, and their counts of terms with the commonest first."""
    cards = []

    def wordings() -> Iterator[str]:
        for page in documents:
            cards.append(_card(page))
            yield _wording(page)

    counted = Counted(wordings(), language)
    users = np.bincount(counted.counts.indices, minlength=len(counted.terms))
    order = np.argsort(-users, kind="stable")
    weights = entropy_weights(counted.counts)[order]
    vocabulary = _vocabulary(counted, order, language, rarity_of(users[order], len(cards)), weights)
    return tuple(cards), _renumbered(counted.counts, np.argsort(order).astype(np.int32), len(order)), vocabulary


def _wording(page: Page) -> str:
    """An answer's title only repeats its question."""
    return f"{page.name} " * (1 if page.is_response else TITLE_REPEATS) + page.text[:LONGEST_TEXT]


def _card(page: Page) -> Page:
    return replace(page, text="", description="", links=(), pins=(), vetoes=())


def _vocabulary(counted: Counted, chosen: Numbers, language: str, rarity: Floats, weights: Floats) -> Vocabulary:
    spellings = tuple(counted.spellings(chosen))
    telling = np.array([is_telling(word, language) for word in spellings], np.bool_)
    return Vocabulary(language, tuple(map(counted.terms.__getitem__, chosen)), spellings, telling, rarity, weights)


def _extended(old: Vocabulary, counted: Counted, new: Numbers, documents: int) -> Vocabulary:
    ones = np.ones(len(new), np.float32)
    more = _vocabulary(counted, new, old.language, rarity_of(ones, documents), ones)
    arrays: Iterable[Numbers] = (
        np.append(getattr(old, name), getattr(more, name)) for name in ("telling", "rarity", "weights")
    )
    return Vocabulary(old.language, old.terms + more.terms, old.spellings + more.spellings, *arrays)


def _renumbered(counts: Matrix, columns: Numbers, width: int) -> Matrix:
    return matrix_of(counts.data, columns[counts.indices], counts.indptr, width)


def _weighed(
    documents: Sequence[Page], counts: Matrix, vocabulary: Vocabulary, usual_length: float
) -> tuple[Matrix, Matrix]:
    """BM25's impacts and the log-entropy vectors, both documents × terms."""
    values, words = np.empty_like(counts.data), []
    for start in range(0, max(len(documents), 1), BLOCK):
        block, first = counts[start : start + BLOCK], counts.indptr[start]
        values[first : first + block.nnz] = _impacts(documents[start : start + BLOCK], block, vocabulary, usual_length)
        weighted = unit_rows(with_values(block, np.log1p(block.data) * vocabulary.weights[block.indices]))
        words.append(strongest(weighted, TERMS_PER_DOCUMENT))
    impacts = sparse.csr_matrix((values, counts.indices, counts.indptr), counts.shape)
    return impacts, sparse.csr_matrix(sparse.vstack(words, format="csr"))


def _impacts(documents: Sequence[Page], counts: Matrix, vocabulary: Vocabulary, usual_length: float) -> Numbers:
    damping = SATURATION * (1 - LENGTH_SHARE + LENGTH_SHARE * row_sums(counts) / usual_length)
    saturated = counts.data * (SATURATION + 1) / (counts.data + damping[rows_of(counts.indptr)])
    titles, terms = count_terms(("" if page.is_response else page.name for page in documents), vocabulary.language)
    titles = _renumbered(titles, np.array([vocabulary.columns[term] for term in terms]), counts.shape[1])
    saturated += TITLE_BONUS * values_at(unit_rows(titles), counts)
    return np.asarray(saturated * vocabulary.rarity[counts.indices])


def _stacked(upper: Matrix, lower: Matrix) -> Matrix:
    starts = np.append(upper.indptr, lower.indptr[1:] + upper.nnz)
    parts = np.append(upper.data, lower.data), np.append(upper.indices, lower.indices), starts
    return sparse.csr_matrix(parts, (len(starts) - 1, lower.shape[1]))
