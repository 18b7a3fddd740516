"""What pages are about: log-entropy term weights, and latent semantic indexing on top of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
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
    padded,
    rows_of,
    strongest,
    top_product,
    unit_rows,
    with_rows,
    with_values,
)
from footpath.learner.records import Page
from footpath.learner.terms import Counted, count_terms, is_telling
from footpath.learner.threads import Threads

OPENING = 5000
"""The characters of a page that are read. The rest adds time and no accuracy."""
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
    words: Matrix
    """Pages × terms. A dot product of two rows is their cosine."""
    themes: Floats
    """Pages × factors, of unit length."""

    @classmethod
    def fit(cls, pages: Sequence[Page], threads: Threads, language: str, factors: int) -> Self:
        counted = Counted(map(_wording, pages), language)
        counts, terms, weights = counted.counts, counted.terms, entropy_weights(counted.counts)
        users = np.bincount(counts.indices, minlength=len(terms))
        shared = np.argsort(-users, kind="stable")[: min(MOST_TERMS, np.count_nonzero(users > 1))]
        columns = np.full(len(terms), -1)
        columns[shared] = np.arange(len(shared))
        words = _weigh(counts, weights, columns, len(shared))
        words = _with_responses(words, threads.responses, words)
        leading = only(words, ~threads.is_response[rows_of(words.indptr)])
        basis = factorise(leading, min(factors, int((~threads.is_response).sum()) // PAGES_PER_FACTOR + 1))
        postings = strongest(leading.T.tocsr(), PAGES_PER_TERM)
        vocabulary = tuple(terms[column] for column in shared), tuple(counted.spellings(shared))
        return cls(language, *vocabulary, weights[shared], basis, postings, words, _project(words, basis))

    @cached_property
    def _columns(self) -> dict[str, int]:
        return {term: column for column, term in enumerate(self.terms)}

    @cached_property
    def telling(self) -> Flags:
        return np.array([is_telling(word, self.language) for word in self.spellings], np.bool_)

    def folded(self, rows: Positions, pages: Sequence[Page], threads: Threads) -> Self:
        """Places new or edited pages in the space, without changing the space."""
        words, size = self.placed(map(_wording, pages)), len(threads.asked)
        words = _with_responses(words, threads.responses[rows], with_rows(self.words, rows, words, size))
        themes = padded(self.themes, size)
        themes[rows] = _project(words, self.basis)
        postings = matrix_of(self.postings.data, self.postings.indices, self.postings.indptr, size)
        return replace(self, words=with_rows(self.words, rows, words, size), themes=themes, postings=postings)

    def weights_of(self, terms: Sequence[str]) -> Floats:
        """Near 0 for a term that all pages use, and 1 for one that the space lacks."""
        return np.append(self.weights, np.float32(1))[self._columns_of(terms)]

    def likeness_to(self, text: str) -> Floats:
        """Of each page: the geometric mean of its cosines by terms and by themes."""
        words = self.placed([text[:OPENING]])
        by_theme = self.themes @ _project(words, self.basis)[0]
        return np.asarray(np.sqrt((self.words @ words.toarray()[0]) * by_theme.clip(0)))

    def _columns_of(self, terms: Sequence[str]) -> Numbers:
        return np.array([self._columns.get(term, -1) for term in terms], np.int64)

    def placed(self, texts: Iterable[str]) -> Matrix:
        """Rows like those of `words`."""
        counts, terms = count_terms(texts, self.language)
        return _weigh(counts, self.weights_of(terms), self._columns_of(terms), len(self.terms))

    def neighbours(self, rows: Positions, most: int) -> Matrix:
        """For each page, those that share most of its key terms. The page itself is among them."""
        return top_product(strongest(self.words[rows], KEY_TERMS), self.postings, most)


def entropy_weights(counts: Matrix) -> Floats:
    """Of each term: 1 if one text has it, and near 0 if all have it alike."""
    shares = counts.data / np.bincount(counts.indices, counts.data)[counts.indices]
    entropy = -np.bincount(counts.indices, shares * np.log(shares), counts.shape[1])
    return np.asarray(1 - entropy / np.log(counts.shape[0] + 1), np.float32)


def _wording(page: Page) -> str:
    """A question's categories are its tags."""
    tags = " ".join(page.categories).lower() if page.contribution else ""
    return f"{page.name} {page.name} {tags} {page.text[:OPENING]}"


def _with_responses(own: Matrix, responses: Matrix, words: Matrix) -> Matrix:
    if not responses.nnz:
        return own
    said = RESPONSES_WEIGHT * unit_rows(responses @ words)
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
