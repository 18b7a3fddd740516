"""`footpath search`."""

import json
import time
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import typer

from footpath.bridge.cli.batches import are_titles, queries
from footpath.bridge.cli.terminal import AsJson, notes, open_home, progress
from footpath.config.errors import FootpathError

if TYPE_CHECKING:
    from footpath.learner.records import Site
    from footpath.recommender.explore.directory import Directory

EXAMPLE = '{"query": "pear rot", "relevant": ["Pear"], "not_relevant": []}'
Marked = Annotated[list[str] | None, typer.Option(metavar="TITLE", help="A page marked so. May be repeated.")]


class Query(NamedTuple):
    text: str
    relevant: list[str]
    not_relevant: list[str]


def search(
    text: Annotated[list[str] | None, typer.Argument(metavar="TEXT", help="A few words, or a whole document.")] = None,
    batch: Annotated[
        typer.FileBinaryRead | None, typer.Option(help='Lines of {"query": "…"}, or - for standard input.')
    ] = None,
    relevant: Marked = None,
    not_relevant: Marked = None,
    category: Annotated[str, typer.Option(help="Search only in this category and those below it.")] = "",
    limit: Annotated[int, typer.Option(min=1, max=1000, help="Results for each query.")] = 10,
    as_json: AsJson = False,
) -> None:
    """Search the pages by words and by theme, steered by pages marked as relevant or not."""
    if bool(text or relevant) == (batch is not None):
        raise FootpathError("Give some text or a relevant page, or else use --batch.")
    searcher = _Searcher(category, limit, as_json)
    if batch is None:
        searcher.answer(Query(" ".join(text or ()), relevant or [], not_relevant or []))
        return
    for number, query in queries(batch, _query, EXAMPLE):
        searcher.answer(query, number)


def _query(line: Any) -> Query | None:
    match line:
        case {"query": str(text)}:
            marks = line.get("relevant") or [], line.get("not_relevant") or []
            return Query(text, *marks) if all(map(are_titles, marks)) else None
    return None


class _Searcher:
    def __init__(self, category: str, limit: int, as_json: bool) -> None:
        from footpath.importer.titles import Titles

        self._limit, self._as_json = limit, as_json
        self._directory, site = _directory()
        self._titles, names = Titles(site), [name.casefold() for name in self._directory.tree.names]
        self._places = {
            card.title: place for place, card in enumerate(self._directory.library.cards) if card and not card.url
        }
        wanted = category.replace("_", " ").strip().casefold().removeprefix("category:")
        if category and wanted not in names:
            raise FootpathError(f"No page is in a category called {category!r}.")
        self._branch = names.index(wanted) if category else -1

    def answer(self, query: Query | None, line: int = 0) -> None:
        from footpath.recommender.explore.directory import Request
        from footpath.recommender.explore.ranking import Marks

        directory, entries, added = self._directory, [], []
        marks = Marks(self._marked(query.relevant, line), self._marked(query.not_relevant, line)) if query else Marks()
        if query and (query.text.strip() or marks.relevant):
            found = directory.find(Request(text=query.text, marks=marks, branch=self._branch))
            added = [directory.library.vocabulary.spellings[column] for column in found.ranking.added.tolist()]
            for place, score in zip(
                found.ranking.positions[: self._limit].tolist(), found.ranking.scores.tolist(), strict=False
            ):
                card, why = directory.library.cards[place], "has its words" if found.matches[place] else "on its theme"
                if card:
                    entries.append({"page": card.title, "score": round(score, 6), "why": card.url or why})
        if self._as_json:
            print(json.dumps({"pages": entries, "added": added}), flush=True)
            return
        lines = [f"{one['score']:7.3f}  {one['page']}  ({one['why']})" for one in entries]
        typer.echo(
            "\n".join([*(lines or ["Nothing was found."]), *([f"Added terms: {', '.join(added)}"] * bool(added))])
        )

    def _marked(self, titles: Iterable[str], line: int) -> list[int]:
        places = []
        for title in titles:
            if (place := self._places.get(title, self._places.get(self._titles.normalise(title)))) is not None:
                places.append(place)
            elif line:
                notes.print(f"Line {line} of the batch: no page that can be found is called {title[:80]!r}.")
            else:
                raise FootpathError(f"No page that can be found is called {title[:80]!r}.")
        return list(dict.fromkeys(places))


def _directory() -> tuple["Directory", "Site"]:
    from footpath.bridge.jobs import exploring, indexing, learning
    from footpath.bridge.store import facts, topics

    store, settings = open_home()
    learning.require_pages(store)
    indexed = indexing.catch_up(store, indexing.FILE.read(settings.home))
    if not indexed or indexing.fit_is_due(indexed, settings, time.time()):
        with progress("Indexing"):
            indexed = indexing.refit(store, settings)
    with store.reading() as transaction:
        return exploring.directory_of(indexed, topics.read(transaction)), facts.SITE.read(transaction)
