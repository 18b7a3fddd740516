"""Answers `/explore`, as `docs/protocol-explore.md` describes it."""

from collections.abc import Callable, Iterable

from footpath.bridge.service.answers import Answer
from footpath.bridge.service.questions import Exploration
from footpath.bridge.store import documents, pages
from footpath.bridge.store.database import Store
from footpath.config.errors import FootpathError
from footpath.learner.records import Page
from footpath.recommender.explore.directory import ROOT, VOTERS, Directory, Found, Request
from footpath.recommender.explore.ranking import Marks, Weights
from footpath.recommender.explore.senses import chosen, id_of

Fields = dict[str, object]


class ExploreAnswers:
    def __init__(self, store: Store, current: Callable[[], Directory | None]) -> None:
        self._store, self._current = store, current

    def explore(self, question: Exploration) -> Answer:
        if not (directory := self._current()):
            raise FootpathError("Explore is off, or the pages have not been indexed yet.")
        request, spellings = _request(directory, question), directory.library.vocabulary.spellings
        found, branch, end = directory.find(request), request.branch, question.offset + question.limit
        drawn_from = [*found.ranking.sources.tolist(), *(place for sense in found.senses for place in sense.documents)]
        asked = bool(question.text.strip() or request.marks.relevant)
        drawn_from += found.ranking.positions[: VOTERS * asked].tolist()
        meant = chosen(directory.library, found.senses, question.sense)
        return {
            "results": self._results(directory, question, found),
            "more": len(found.ranking.positions) > end,
            "added": [spellings[column] for column in found.ranking.added.tolist()],
            "path": _branches(directory, [] if branch == ROOT else directory.tree.path(branch)),
            "children": _branches(directory, directory.children(branch)),
            "suggested": _branches(directory, directory.suggested(branch, found.ranking) if asked else []),
            "senses": [
                {
                    "id": question.sense if one is meant else id_of(directory.library, one.nodes[1]),
                    "terms": [
                        {"term": spellings[column], "x": x, "y": y, "weight": weight}
                        for column, x, y, weight in one.nodes
                    ],
                    "edges": one.edges,
                }
                for one in found.senses
            ],
            "sources": [
                {"page": card.id, "revision": card.revision} for card in _cards(directory, dict.fromkeys(drawn_from))
            ],
        }

    def _results(self, directory: Directory, question: Exploration, found: Found) -> list[Fields]:
        """From the store, which may be newer than the index."""
        shown = found.ranking.positions[question.offset : question.offset + question.limit]
        ids, snippets = (
            [card.id for card in _cards(directory, shown.tolist())],
            directory.snippets(question.text, found),
        )
        with self._store.reading() as transaction:
            records = {page.id: page for page in pages.named(transaction, ids)}
            if outside := [page for page in ids if page in documents.IDS]:
                records |= {page.id: page for page in documents.named(transaction, outside)}
        return [
            {
                "page": page.id,
                "revision": page.revision,
                "url": page.url,
                "title": page.title,
                "snippet": snippets.of(page.text),
            }
            for page in filter(None, map(records.get, ids))
        ]


def _request(directory: Directory, question: Exploration) -> Request:
    def places(ids: list[int], barred: Iterable[int] = ()) -> list[int]:
        known = directory.library.positions
        return [known[page] for page in dict.fromkeys(ids) if page in known and page not in barred]

    barred, weights = set(question.barred), Weights(**dict(question.weights))
    relevant = places(question.relevant, barred.union(question.not_relevant))
    return Request(
        text=question.text,
        marks=Marks(relevant, places(question.not_relevant, barred), question.removed, weights),
        barred=places(question.barred),
        branch=directory.tree.numbers.get(question.branch, ROOT),
        sense=question.sense,
    )


def _branches(directory: Directory, nodes: list[int]) -> list[Fields]:
    tree = directory.tree
    return [{"branch": tree.keys[node], "name": tree.names[node], "pages": directory.size_of(node)} for node in nodes]


def _cards(directory: Directory, places: Iterable[int]) -> list[Page]:
    return list(filter(None, map(directory.library.cards.__getitem__, places)))
