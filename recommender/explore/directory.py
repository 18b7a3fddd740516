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
from footpath.learner.terms import split_words
from footpath.recommender.explore.ranking import CANDIDATES, Marks, Ranking, Search
from footpath.recommender.explore.senses import Sense, chosen, senses
from footpath.recommender.explore.snippets import Snippets, known_terms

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
        self.children = cache(self._children)
        self._holds = lru_cache(64)(self._find_held)
        self.size_of = cache(lambda node: int(self._leading[np.unique(tree.below(node))].sum()))

    def find(self, request: Request) -> Found:
        marks, allowed = request.marks, self._allowed(request.branch, [*request.barred, *request.marks.not_relevant])
        search = Search(self.library, request.text, allowed, within=request.branch != ROOT)
        if not (request.text.strip() or marks.relevant):
            return Found(self._browsed(allowed, marks), [], search.columns, search.matches)
        found, narrowed = [], marks.relevant or marks.not_relevant or request.branch != ROOT
        if request.sense or not narrowed:  # senses belong to the words, whatever the reader does next
            whole = Search(self.library, request.text, self._allowed(ROOT, request.barred)) if narrowed else search
            found = senses(self.library, whole, self._leading)
        if meant := chosen(self.library, found, request.sense):
            others = {document for other in found if other is not meant for document in other.documents}
            unmeant = sorted(others.difference(marks.relevant))
            search.drop(unmeant)
            relevant = [one for one in meant.documents[:SENSE_DOCUMENTS] if one not in marks.not_relevant]
            marks = replace(marks, relevant=[*marks.relevant, *relevant], not_relevant=[*marks.not_relevant, *unmeant])
        ranking = search.rank(marks)
        ranking = ranking if marks.relevant else self._title_first(ranking, request.text)
        return Found(ranking, found, search.columns, search.matches)

    def _children(self, branch: int) -> list[int]:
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
        typed = [(term, word) for word in split_words(text[:200]) for term in known_terms(word, vocabulary.language)]
        usual = [(vocabulary.terms[column], vocabulary.spellings[column]) for column in worth]
        return Snippets(weights, [*usual, *(pair for pair in typed if pair[0] in weights)], vocabulary.language)

    def _allowed(self, node: int, unwanted: Sequence[int]) -> Flags:
        allowed = self._holds(node).copy()
        allowed[list(unwanted)] = False
        return allowed

    def _find_held(self, node: int) -> Flags:
        held: Flags = np.full(len(self._present), node == ROOT)
        if node != ROOT:
            held[self.tree.below(node)] = True
        return held & self._present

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
        return {card.name.casefold(): place for place, card in enumerate(self.library.cards) if card and not card.url}

    def _title_first(self, ranking: Ranking, text: str) -> Ranking:
        named = self._by_name.get(text.strip().casefold())
        return ranking._replace(positions=ranking.positions[np.argsort(ranking.positions != named, kind="stable")])
