"""Suggests where pages belong, and tells which are probably misfiled."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from footpath.learner.arrays import Matrix, marked, only, rows_of, values_at
from footpath.learner.filing.classifier import Lessons, classify
from footpath.learner.filing.traits import traits
from footpath.learner.filing.tree import Tree
from footpath.learner.records import Page

KEPT = 5
MISFILED, OWN_CHANCE, ESTABLISHED = 0.75, 0.03, 5
"""A page is misfiled if another category is at least this likely, while its own is hardly so and has enough pages to
be known by."""


@dataclass(frozen=True, slots=True)
class Suggestion:
    branch: str
    category: str
    probability: float


@dataclass(frozen=True, slots=True)
class Filing:
    page: int
    title: str
    uncategorised: bool
    misfiled: str
    suggestions: tuple[Suggestion, ...]
    """Best first, and without those that editors have rejected. A page's own categories may be among them."""


def file_pages(pages: Sequence[Page], language: str, tree: Tree, categories: Tree) -> list[Filing]:
    """`tree` is the one to learn, which is that of `categories` or of the topics."""
    places, nodes = {page.title: place for place, page in enumerate(pages) if not page.url}, len(tree.keys)
    linked = [(place, places[title]) for place, page in enumerate(pages) for title in page.links if title in places]
    links, named = marked(linked, len(pages), len(pages)), {name: node for node, name in enumerate(tree.names)}
    rejected = [(place, named[name]) for place, page in enumerate(pages) for name in page.refused if name in named]
    refused = marked(rejected, len(pages), nodes)
    filed = only(tree.filed, values_at(refused, tree.filed) == 0) if tree is not categories else tree.filed
    chances = classify(Lessons(traits(pages, links, language), links, filed, refused, tree.parents))
    chances = only(chances, values_at(refused, chances) == 0)
    order = np.lexsort((-chances.data, rows_of(chances.indptr)))
    doubted, filings = _doubted(tree, chances) if tree is categories else {}, []
    for place, (page, entries) in enumerate(zip(pages, np.split(order, chances.indptr[1:-1]), strict=False)):
        best = zip(chances.indices[entries[:KEPT]].tolist(), chances.data[entries[:KEPT]].tolist(), strict=True)
        suggestions = tuple(Suggestion(tree.keys[node], tree.names[node], round(chance, 4)) for node, chance in best)
        alone = categories.filed.indptr[place] == categories.filed.indptr[place + 1]
        filings.append(Filing(page.id, page.title, bool(alone), doubted.get(place, ""), suggestions))
    return filings


def _doubted(tree: Tree, chances: Matrix) -> dict[int, str]:
    """A category above or below the page's own is a matter of taste, and no mistake."""
    sizes, found = np.bincount(tree.filed.indices, minlength=len(tree.keys)), {}
    sure = only(chances, (chances.data >= MISFILED) & (values_at(tree.filed, chances) == 0))
    for place, other in zip(rows_of(sure.indptr).tolist(), sure.indices.tolist(), strict=True):
        own = tree.filed[place].indices.tolist()
        kin = any(node in tree.subtree(other) or other in tree.subtree(node) for node in own)
        if own and not kin and sizes[own].min() >= ESTABLISHED and chances[place][:, own].sum() < OWN_CHANCE:
            found[place] = tree.names[min(own, key=lambda node: (chances[place, node], -sizes[node]))]
    return found
