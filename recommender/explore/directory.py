"""Answers a reader who explores: results, branches, added terms and senses."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from footpath.learner.arrays import Flags, Floats, Ids
from footpath.learner.filing.tree import Tree
from footpath.learner.library.index import Library
from footpath.learner.terms import split_words, terms_of
from footpath.recommender.explore.ranking import CANDIDATES, Marks, Ranking, Search
from footpath.recommender.explore.senses import Sense, senses
from footpath.recommender.explore.snippets import Snippets

ROOT = -1
VOTERS, SUGGESTED = 30, 3
MOST_CHILDREN = 200
SENSE_DOCUMENTS = 10
SHUNNED = 4
SHOWN_TERMS, SHOWN_ADDED, ADDED_WORTH = 8, 4, 0.1


@dataclass(frozen=True, slots=True, kw_only=True)
class Request:
    """Documents are positions."""

    text: str = ""
    marks: Marks = Marks()  # noqa: RUF009
    barred: Sequence[int] = ()
    branch: int = ROOT
    sense: int = 0


class Found(NamedTuple):
    ranking: Ranking
    senses: list[Sense]
    columns: Ids
    """The query's own terms."""
    matches: Floats
    """How well each document matches those."""


class Directory:
    def __init__(self, library: Library, tree: Tree, authority: Floats) -> None:
        self.library, self.tree, self._authority = library, tree, authority
        self._present, self._leading = (
            library.where(lambda card: True),
            library.where(lambda card: not card.is_response),
        )
        self._holds = lru_cache(64)(self._find_held)
        self.size_of = cache(lambda node: int((self._holds(node) & self._leading).sum()))

    def find(self, request: Request) -> Found:
        marks, allowed = request.marks, self._holds(request.branch).copy()
        allowed[[*request.barred, *marks.not_relevant]] = False
        search = Search(self.library, request.text, allowed, within=request.branch != ROOT)
        if not (request.text.strip() or marks.relevant):
            return Found(self._browsed(allowed, marks), [], search.columns, search.matches)
        found = senses(self.library, search, self._leading) if request.sense or not marks.relevant else []
        if 0 < request.sense <= len(found):
            meant, others = found[request.sense - 1], found[: request.sense - 1] + found[request.sense :]
            unmeant = [document for other in others for document in other.documents]
            search.drop(unmeant)
            relevant = [*marks.relevant, *meant.documents[:SENSE_DOCUMENTS]]
            marks = replace(marks, relevant=relevant, not_relevant=[*marks.not_relevant, *unmeant])
        ranking = search.rank(marks)
        ranking = ranking if marks.relevant else self._title_first(ranking, request.text)
        return Found(ranking, found, search.columns, search.matches)

    def children(self, branch: int) -> list[int]:
        """The largest first. A top that holds all the others is passed through."""
        if branch == ROOT:
            tops = np.flatnonzero(self.tree.parents < 0).tolist()
            nodes = self.children(tops[0]) or tops if len(tops) == 1 else tops
        else:
            nodes = list(set(self.tree.children[branch].indices.tolist()).difference(self.tree.path(branch)))
        return sorted(nodes, key=lambda node: (-self.size_of(node), self.tree.names[node]))[:MOST_CHILDREN]

    def suggested(self, branch: int, ranking: Ranking) -> list[int]:
        """The best results vote for the categories that they are in, below the branch."""
        starts, nodes, votes = self.tree.filed.indptr, self.tree.filed.indices, Counter[int]()
        for rank, place in enumerate(ranking.positions[:VOTERS].tolist()):
            votes.update(dict.fromkeys(nodes[starts[place] : starts[place + 1]].tolist(), 1000 // (rank + 3)))
        below = set(votes) if branch == ROOT else set(self.tree.subtree(branch).tolist()) - {branch}
        return [node for node, _ in votes.most_common() if node in below][:SUGGESTED]

    def snippets(self, text: str, found: Found) -> Snippets:
        vocabulary = self.library.vocabulary
        own = found.columns[np.argsort(-vocabulary.rarity[found.columns])[:SHOWN_TERMS]].tolist()
        own = [column for column in own if vocabulary.telling[column]] or own
        worth = dict.fromkeys(found.ranking.added[:SHOWN_ADDED].tolist() if not own else (), ADDED_WORTH)
        worth |= {column: vocabulary.rarity.item(column) for column in own}
        weights = {vocabulary.terms[column]: value for column, value in worth.items()}
        typed = [(term, word) for word in split_words(text[:200]) for term in terms_of(word, vocabulary.language)]
        usual = [(vocabulary.terms[column], vocabulary.spellings[column]) for column in worth]
        return Snippets(weights, [*usual, *(pair for pair in typed if pair[0] in weights)], vocabulary.language)

    def _find_held(self, node: int) -> Flags:
        return self._present if node == ROOT else self.tree.holds(node) & self._present

    def _browsed(self, allowed: Flags, marks: Marks) -> Ranking:
        """By authority, with what resembles the pages that are not relevant moved down."""
        places, nothing = self._by_authority[allowed[self._by_authority]][: CANDIDATES + 100], np.zeros(0, np.int64)
        spaces, against = self.library.spaces, list(marks.not_relevant)
        alike = (spaces.themes[places] @ spaces.themes[against].T) * (spaces.home[places, None] == spaces.home[against])
        scores = np.log(self._authority[places] + 0.1) - SHUNNED * marks.weights.not_relevant * alike.max(
            axis=1, initial=0
        )
        order = np.argsort(-scores, kind="stable")
        return Ranking(places[order], scores[order], nothing, nothing)

    @cached_property
    def _by_authority(self) -> Ids:
        """An answer is read on its question's page."""
        order = np.argsort(-self._authority, kind="stable")
        return np.asarray(order[self._leading[order]])

    @cached_property
    def _by_name(self) -> dict[str, int]:
        return {card.name.casefold(): place for place, card in enumerate(self.library.cards) if card}

    def _title_first(self, ranking: Ranking, text: str) -> Ranking:
        named = self._by_name.get(text.strip().casefold())
        return ranking._replace(positions=ranking.positions[np.argsort(ranking.positions != named, kind="stable")])
