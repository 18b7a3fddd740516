"""Finds questions by their wording."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from footpath.learner.arrays import (
    Floats,
    Matrix,
    Numbers,
    matrix_of,
    only,
    rows_of,
    top_product,
    unit_rows,
    with_values,
)
from footpath.learner.dots import sparse_dots
from footpath.learner.model import Model
from footpath.learner.terms import count_terms

ALIKE, SAME, HELD = 0.15, 0.45, 0.75
MOST_WRITTEN = 200
COMMON = 300
"""A term in more titles than this makes no pair a duplicate, and would make finding them slow."""


class Questions:
    """Titles have an index of their own: the text space lacks terms that only one page has, or that are new."""

    def __init__(self, model: Model) -> None:
        self.model, pages = model, model.catalogue.pages
        asked = [
            place
            for place, page in enumerate(pages)
            if page and page.contribution and page.contribution.kind == "question"
        ]
        self.positions = np.array(asked, np.int32)
        self.ids = model.catalogue.id_at[self.positions]
        self.titles = [model.catalogue.page(position).name for position in asked]

    @cached_property
    def _index(self) -> tuple[Matrix, dict[str, int], Numbers]:
        """Questions × terms, each term's column, and its weight."""
        counts, terms = count_terms(self.titles, self.model.text.language)
        rarity = np.log1p(len(self.titles) / np.bincount(counts.indices, minlength=len(terms)))
        weights = rarity**2 * self.model.text.weights_of(terms)
        return (
            unit_rows(with_values(counts, weights[counts.indices])),
            {term: n for n, term in enumerate(terms)},
            weights,
        )

    def like(self, text: str, limit: int) -> tuple[list[int], list[int]]:
        """The positions of the questions, and of the other pages, that are most like a text."""
        titles, columns, weights = self._index
        terms = count_terms([text], self.model.text.language)[1]
        known = np.array([columns[term] for term in terms if term in columns], np.int32)
        length = (
            np.sqrt((weights[known] ** 2).sum() + (len(terms) - len(known)) * np.median(weights) ** 2)
            if len(known)
            else 1
        )
        query = matrix_of(weights[known] / length, known, np.array([0, len(known)]), len(columns))
        likeness = self.model.text.likeness_to(text)
        asked = np.maximum((titles @ query.T).toarray().ravel(), likeness[self.positions])
        likeness[self.positions] = 0
        return self.positions[_best(asked, limit)].tolist(), _best(likeness, 10 * limit).tolist()

    def duplicates(self, demand: Numbers) -> dict[int, int]:
        """For each question that probably repeats one in more demand, that one. By id."""
        titles = self._index[0]
        rare = only(titles, np.bincount(titles.indices, minlength=titles.shape[1])[titles.indices] <= COMMON)
        if not rare.nnz:
            return {}
        pairs = top_product(rare, rare.T.tocsr(), 6)
        # "Why do pears rot?" is close to "Why do plums rot?" too, so one title must hold nearly all of the other.
        mass, present = with_values(titles, titles.data**2), with_values(titles, np.ones(titles.nnz))
        held = np.maximum(sparse_dots(mass, present, pairs), sparse_dots(present, mass, pairs))
        likeness = sparse_dots(titles, titles, pairs) * (held >= HELD)
        rank = np.argsort(np.lexsort((self.ids, -demand)))
        rows = rows_of(pairs.indptr)
        found = np.flatnonzero((likeness >= SAME) & (rank[pairs.indices] < rank[rows]))
        found = found[np.argsort(likeness[found])]
        return dict(zip(self.ids[rows[found]].tolist(), self.ids[pairs.indices[found]].tolist(), strict=True))

    def for_writer(self, written: Sequence[int], open_ids: Sequence[int], limit: int) -> list[tuple[int, int]]:
        """The positions of those open questions that are most like a page written, each with that page's."""
        text, own = self.model.text, np.array(written[-MOST_WRITTEN:], np.int32)
        asked = self.positions[np.isin(self.ids, open_ids) & ~np.isin(self.positions, written)]
        if not (len(own) and len(asked)):
            return []
        words = (text.word_rows[asked] @ text.word_rows[own].T).toarray()
        likeness = np.sqrt(words * (text.theme_rows[asked] @ text.theme_rows[own].T).clip(0))
        best = _best(likeness.max(axis=1), limit)
        return list(zip(asked[best].tolist(), own[likeness[best].argmax(axis=1)].tolist(), strict=True))


def _best(likeness: Floats, limit: int) -> Numbers:
    alike = np.flatnonzero(likeness >= ALIKE)
    return alike[np.argsort(-likeness[alike], kind="stable")[:limit]]
