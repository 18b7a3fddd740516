"""What a page is known by. Its lead says what kind of thing it is, so each part counts apart."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy import sparse

from footpath.learner.arrays import Matrix, strongest, unit_rows, with_values
from footpath.learner.records import Page
from footpath.learner.terms import count_terms, split_words, tabulate

LEAD, OPENING, BODY = 300, 2000, 30_000
"""Characters."""
MOST_TRAITS = 300
SHARES = {"body": 0.4, "opening": 0.15, "lead": 0.15, "phrases": 0.1, "links": 0.08, "linked": 0.07, "templates": 0.05}


def traits(pages: Sequence[Page], links: Matrix, language: str) -> Matrix:
    """Pages × traits, of unit length."""
    parts = {
        "body": count_terms((page.text[:BODY] for page in pages), language)[0],
        "opening": count_terms((page.text[:OPENING] for page in pages), language)[0],
        "lead": count_terms((f"{page.name} {page.name} {page.text[:LEAD]}" for page in pages), language)[0],
        "phrases": tabulate(dict.fromkeys(map(" ".join, pairwise(split_words(page.text[:LEAD]))), 1) for page in pages)[
            0
        ],
        "links": links,
        "linked": links.T.tocsr(),
        "templates": tabulate(dict.fromkeys(page.templates, 1) for page in pages)[0],
    }
    weighted = [_weighted(parts[name]) * np.float32(share**0.5) for name, share in SHARES.items()]
    return unit_rows(sparse.csr_matrix(sparse.hstack(weighted, format="csr")))


def _weighted(counts: Matrix) -> Matrix:
    """Rarity counts only by its root, since a kind of page shows in words that many pages have."""
    users = np.bincount(counts.indices, minlength=counts.shape[1])
    counts, users = counts[:, users > 1], users[users > 1]
    if not counts.nnz:
        return counts
    rarity = np.sqrt(np.log((counts.shape[0] + 1) / users))
    return unit_rows(strongest(with_values(counts, np.log1p(counts.data) * rarity[counts.indices]), MOST_TRAITS))
