"""The senses of a short query: groups of its best matches whose term graphs have little in common."""

from typing import NamedTuple
from zlib import crc32

import numpy as np

from footpath.learner.arrays import TINY, Flags, Floats, Ids, Matrix, only, unit_rows
from footpath.learner.library.index import Library
from footpath.recommender.explore import loops
from footpath.recommender.explore.ranking import Search

LONGEST_QUERY, MATCHES, GOOD_MATCH = 3, 40, 0.5
MOST_SENSES, LEAST_SHARE = 4, 0.1
APART, APART_SHARE = 0.04, 0.3
"""Documents of different senses have a mean cosine below the first, and below this share of that within a sense."""
GRAPH_TERMS, SPOKES = 10, 4


class Node(NamedTuple):
    column: int
    x: float
    y: float
    weight: float


class Sense(NamedTuple):
    documents: list[int]
    """The best match first."""
    nodes: list[Node]
    edges: list[tuple[int, int]]


def senses(library: Library, search: Search, among: Flags) -> list[Sense]:
    """None unless there are several. The strongest comes first. `among` keeps one thread from making a sense."""
    if not 0 < len(search.columns) <= LONGEST_QUERY:
        return []
    found = loops.highest(search.matches * among, search.peak, MATCHES)
    found = found[np.argsort(-search.matches[found], kind="stable")[:MATCHES]]
    found = found[(search.matches[found] >= GOOD_MATCH * search.peak) & search.has_every_term(found)]
    if len(found) < 4:
        return []
    words = library.words_of(found)
    words = unit_rows(only(words, library.vocabulary.telling[words.indices] & ~np.isin(words.indices, search.columns)))
    groups = _groups((words @ words.T).toarray(), search.matches[found])
    own = int(
        search.columns[
            (library.vocabulary.rarity[search.columns] + library.vocabulary.telling[search.columns]).argmax()
        ]
    )
    return [Sense(found[group].tolist(), *_graph(own, words[group])) for group in groups] if len(groups) > 1 else []


def id_of(library: Library, node: Node) -> int:
    """A sense goes by its strongest term, which outlasts a new fit."""
    return crc32(library.vocabulary.terms[node.column].encode()) >> 2 | 1


def chosen(library: Library, found: list[Sense], wanted: int) -> Sense | None:
    """The one in whose graph the term is strongest."""
    ranks = {
        rank: sense
        for sense in found
        for rank, node in enumerate(sense.nodes)
        if rank and id_of(library, node) == wanted
    }
    return ranks[min(ranks)] if ranks else None


def _groups(cosines: Floats, matches: Floats) -> list[Ids]:
    """Average linkage, for as long as two groups are alike."""
    np.fill_diagonal(cosines, 0)
    members = np.eye(len(cosines), dtype=np.float32)
    while len(members) > 1:
        sizes, totals = members.sum(axis=1), members @ cosines @ members.T
        within = np.diag(totals) / (sizes * (sizes - 1) + TINY)
        between = totals / np.outer(sizes, sizes)
        np.fill_diagonal(between, 0)
        between[
            (between < APART)
            & (
                between
                < APART_SHARE * np.minimum.outer(within, within) + APART * np.maximum.outer(sizes == 1, sizes == 1)
            )
        ] = 0
        if not between.any():
            break
        one, other = np.unravel_index(between.argmax(), between.shape)
        members[one] += members[other]
        members = np.delete(members, other, axis=0)
    strengths = members @ matches**4
    kept = np.flatnonzero((members.sum(axis=1) > 1) & (strengths >= LEAST_SHARE * strengths.sum()))
    return [np.flatnonzero(members[group]) for group in kept[np.argsort(-strengths[kept])][:MOST_SENSES]]


def _graph(centre: int, words: Matrix) -> tuple[list[Node], list[tuple[int, int]]]:
    """The query's term, ringed by those that the documents share. Each is joined to the one it occurs with most."""
    columns, local = np.unique(words.indices, return_inverse=True)
    worth = np.bincount(local, words.data) * (np.bincount(local) - 0.9)
    best = np.argsort(-worth, kind="stable")[:GRAPH_TERMS]
    uses = words[:, columns[best]].toarray()
    together = (uses := uses / np.linalg.norm(uses, axis=0)).T @ uses
    ring = [0]
    while len(ring) < len(best):
        ring.append(max((term for term in range(len(best)) if term not in ring), key=together[ring[-1]].__getitem__))
    angles = 2 * np.pi * np.argsort(ring) / len(ring)
    spots = zip(0.5 + 0.5 * np.sin(angles), 0.5 - 0.5 * np.cos(angles), worth[best] / worth.max(), strict=True)
    nodes = [
        Node(column, *(round(float(one), 2) for one in spot))
        for column, spot in zip(columns[best].tolist(), spots, strict=True)
    ]
    edges = [(0 if term < SPOKES else 1 + int(together[term, :term].argmax()), 1 + term) for term in range(len(best))]
    return [Node(centre, 0.5, 0.5, 1), *nodes], edges
