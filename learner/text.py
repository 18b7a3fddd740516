"""What pages are about: log-entropy term weights, and latent semantic indexing on top of them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Self

import numpy as np

from footpath.learner.arrays import (
    TINY,
    Flags,
    Floats,
    Matrix,
    Numbers,
    Positions,
    matrix_of,
    only,
    rows_of,
    stacked,
    strongest,
    top_product,
    unit_rows,
    widened,
    with_values,
)
from footpath.learner.blocks import batches, blocks, every
from footpath.learner.dots import dense_dots, sparse_dots
from footpath.learner.patched import Patched, times
from footpath.learner.records import Page
from footpath.learner.terms import Counted, count_terms, is_telling
from footpath.learner.threads import Threads

OPENING = 5000
"""The characters of a page that are read. The rest adds time and no accuracy."""
SAMPLE = 100_000
MOST_TERMS = 100_000
TERMS_PER_PAGE = 150
PAGES_PER_FACTOR = 3
KEY_TERMS = 30
PAGES_PER_TERM = 100
RESPONSES_WEIGHT = 1.0
"""A question is short, so its responses together say as much about it as its own words."""


@dataclass(frozen=True)
class TextSpace:
    language: str
    terms: tuple[str, ...]
    spellings: tuple[str, ...]
    weights: Floats
    basis: Floats
    """Terms × factors."""
    postings: Matrix
    """Terms × the pages that use each most, so that finding neighbours takes no pass over all pages."""
    word_rows: Patched[Matrix]
    """Pages × terms. A dot product of two rows is their cosine."""
    theme_rows: Patched[Floats]
    """Pages × factors, of unit length."""

    @classmethod
    def fit(cls, pages: Callable[[], Iterable[Page]], threads: Threads, language: str, factors: int) -> Self:
        """A large wiki's terms and factors come from a sample, and its pages are then read again to be placed."""
        size = len(threads.asked)
        step = size // (SAMPLE + 1) + 1
        terms, spellings, weights, words = _vocabulary(islice(pages(), 0, None, step), language)
        if step > 1:
            columns = {term: column for column, term in enumerate(terms)}
            placed = (_placed(map(_wording, some), language, columns, weights) for some in batches(pages()))
            words = stacked(placed, len(terms))
        if threads.responses.nnz:
            own = Patched.of(words)
            joined = (_with_responses(own[rows], threads.responses[rows], own) for rows in blocks(every(size)))
            words = stacked(joined, len(terms))
        leading = np.flatnonzero(~threads.is_response).astype(np.int32)
        basis = factorise(words[leading[::step]], min(factors, len(leading) // PAGES_PER_FACTOR + 1))
        themes = np.empty((size, basis.shape[1]), np.float32)
        for rows in blocks(every(size)):
            themes[rows] = _project(words[rows], basis)
        postings = _postings(words, leading)
        return cls(language, terms, spellings, weights, basis, postings, Patched.of(words), Patched.of(themes))

    @property
    def words(self) -> Matrix:
        return self.word_rows.whole

    @property
    def themes(self) -> Floats:
        return self.theme_rows.whole

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {term: column for column, term in enumerate(self.terms)}

    @cached_property
    def telling(self) -> Flags:
        return np.array([is_telling(word, self.language) for word in self.spellings], np.bool_)

    def folded(self, rows: Positions, pages: Sequence[Page], threads: Threads) -> Self:
        """Places new or edited pages in the space, without changing the space."""
        words, size = self.placed(map(_wording, pages)), len(threads.asked)
        words = _with_responses(words, threads.responses[rows], self.word_rows.with_rows(rows, words, size))
        return replace(
            self,
            word_rows=self.word_rows.with_rows(rows, words, size),
            theme_rows=self.theme_rows.with_rows(rows, _project(words, self.basis), size),
            postings=widened(self.postings, size),
        )

    def weights_of(self, terms: Sequence[str]) -> Floats:
        """Near 0 for a term that all pages use, and 1 for one that the space lacks."""
        return _looked_up(terms, self._columns, self.weights)[1]

    def likeness_to(self, text: str) -> Floats:
        """Of each page: the geometric mean of its cosines by terms and by themes."""
        words = self.placed([text[:OPENING]])
        by_theme = times(self.theme_rows, _project(words, self.basis)[0])
        return np.asarray(np.sqrt(times(self.word_rows, words.toarray()[0]) * by_theme.clip(0)))

    def placed(self, texts: Iterable[str]) -> Matrix:
        """Rows like those of `words`."""
        return _placed(texts, self.language, self._columns, self.weights)

    def word_cosines(self, rows: Positions, pairs: Matrix) -> Floats:
        """For each stored entry of `pairs`, which has a row for each of `rows`."""
        return sparse_dots(self.word_rows[rows], *self.word_rows.reached(pairs))

    def theme_cosines(self, rows: Positions, pairs: Matrix) -> Floats:
        return dense_dots(self.theme_rows[rows], *self.theme_rows.reached(pairs))

    def neighbours(self, rows: Positions, most: int) -> Matrix:
        """For each page, those that share most of its key terms. The page itself is among them."""
        return top_product(strongest(self.word_rows[rows], KEY_TERMS), self.postings, most)


def entropy_weights(counts: Matrix) -> Floats:
    """Of each term: 1 if one text has it, and near 0 if all have it alike."""
    shares = counts.data / np.bincount(counts.indices, counts.data)[counts.indices]
    entropy = -np.bincount(counts.indices, shares * np.log(shares), counts.shape[1])
    return np.asarray(1 - entropy / np.log(counts.shape[0] + 1), np.float32)


def _wording(page: Page) -> str:
    """A question's categories are its tags."""
    tags = " ".join(page.categories).lower() if page.contribution else ""
    return f"{page.name} {page.name} {tags} {page.text[:OPENING]}"


def _vocabulary(pages: Iterable[Page], language: str) -> tuple[tuple[str, ...], tuple[str, ...], Floats, Matrix]:
    """The terms that pages share, their spellings and weights, and the pages' rows."""
    counted = Counted(map(_wording, pages), language)
    counts, terms, weights = counted.counts, counted.terms, entropy_weights(counted.counts)
    users = np.bincount(counts.indices, minlength=len(terms))
    shared = np.argsort(-users, kind="stable")[: min(MOST_TERMS, np.count_nonzero(users > 1))]
    columns = np.full(len(terms), -1)
    columns[shared] = np.arange(len(shared))
    words = _weigh(counts, weights, columns, len(shared))
    return tuple(terms[column] for column in shared), tuple(counted.spellings(shared)), weights[shared], words


def _looked_up(terms: Sequence[str], columns: Mapping[str, int], weights: Floats) -> tuple[Numbers, Floats]:
    found = np.array([columns.get(term, -1) for term in terms], np.int64)
    return found, np.append(weights, np.float32(1))[found]


def _placed(texts: Iterable[str], language: str, columns: Mapping[str, int], weights: Floats) -> Matrix:
    counts, terms = count_terms(texts, language)
    found, their_weights = _looked_up(terms, columns, weights)
    return _weigh(counts, their_weights, found, len(weights))


def _postings(words: Matrix, leading: Positions) -> Matrix:
    size, terms = words.shape
    postings = matrix_of(np.zeros(0), np.zeros(0), np.zeros(terms + 1), size)
    for rows in np.array_split(leading, len(leading) // (SAMPLE + 1) + 1):
        users = words[rows].T.tocsr()
        more = matrix_of(users.data, rows[users.indices], users.indptr, size)
        postings = strongest(postings + more, PAGES_PER_TERM)
    return postings


def _with_responses(own: Matrix, responses: Matrix, words: Patched[Matrix]) -> Matrix:
    if not responses.nnz:
        return own
    theirs, responses = words.reached(responses)
    said = RESPONSES_WEIGHT * unit_rows(responses @ theirs)
    answered = np.diff(said.indptr) > 0
    joined = strongest(unit_rows(only(own, answered[rows_of(own.indptr)]) + said), TERMS_PER_PAGE)
    return joined + only(own, ~answered[rows_of(own.indptr)])


def _weigh(counts: Matrix, weights: Numbers, columns: Numbers, width: int) -> Matrix:
    # Terms that no other page has still count towards a page's length, or stubs made to one pattern would be equal.
    weighted = unit_rows(with_values(counts, np.log1p(counts.data) * weights[counts.indices]))
    known = only(weighted, columns[weighted.indices] >= 0)
    return strongest(matrix_of(known.data, columns[known.indices], known.indptr, width), TERMS_PER_PAGE)


def factorise(words: Matrix, factors: int, rounds: int = 3) -> Floats:
    """A randomised SVD (Halko, Martinsson and Tropp). Importing scikit-learn's takes longer than most wikis' fits."""
    if not words.nnz:
        return np.zeros((words.shape[1], 1), np.float32)
    mixed = np.random.default_rng(0).standard_normal((words.shape[1], factors + 10), np.float32)
    for _ in range(rounds):
        mixed = words.T @ np.linalg.qr(words @ mixed).Q
    squares, turns = np.linalg.eigh((mixed.T @ mixed).astype(np.float64))
    kept = np.flatnonzero(squares > 1e-5 * squares[-1])[::-1][:factors]
    return np.asarray(mixed @ (turns[:, kept] / np.sqrt(squares[kept])).astype(np.float32))


def _project(words: Matrix, basis: Floats) -> Floats:
    themes = words @ basis
    return np.asarray(themes / (np.linalg.norm(themes, axis=1, keepdims=True) + TINY), np.float32)
