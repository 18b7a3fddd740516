"""Classifies the pages afresh when they have changed, and publishes the suggestions that differ."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from zlib import crc32

from filelock import FileLock
from pydantic_core import to_json

from footpath.bridge.jobs import indexing
from footpath.bridge.jobs.differences import difference, note_sending
from footpath.bridge.store import archives, documents, facts, pages
from footpath.bridge.store.database import Store, Transaction, in_parts
from footpath.bridge.store.fitted import FittedFile
from footpath.bridge.wiki.client import Wiki
from footpath.bridge.wiki.clock import CLOCK
from footpath.config.settings import Settings
from footpath.importer.archive.titles import valid_title
from footpath.learner.records import DAY, Page
from footpath.recommender.explore.shelving import category_tree, findable, has_categories, topic_tree
from footpath.recommender.filing import Filing, file_pages
from footpath.recommender.topics.atlas import Atlas

PUBLISHED = "filings"
REST_PER_FIT, LEAST_REST_SECONDS = 10, 15
LONG_SECONDS = 30
"""After a filing that took longer, a run from cron lets it rest too."""
SHOWN, LEAST_CHANCE, MOST_SUGGESTIONS = 3, 0.1, 500


@dataclass(frozen=True, slots=True)
class Filed:
    filings: list[Filing]


FILE = FittedFile("filings", Filed)
_LAST = facts.Fact[tuple[str, int, float, float]]("filed", tuple[str, int, float, float], ("", 0, 0, 0))
"""What the last filing rested on, the store's generation then, its time, and how long it took."""


def is_outdated(transaction: Transaction, settings: Settings, atlas: Atlas, *, publishing: bool = False) -> bool:
    grounds, generation, when, _ = _LAST.read(transaction)
    changed = any(table.changed_since(transaction, generation) for table in (pages, documents))
    same = grounds.startswith(_grounds(transaction, atlas, publishing=publishing))
    return changed or not same or FILE.stamp(settings.home) is None or CLOCK.now() - when > 7 * DAY


def is_due(
    store: Store, settings: Settings, atlas: Atlas, *, publishing: bool, rest: float = LEAST_REST_SECONDS
) -> bool:
    with store.reading() as transaction:
        *_, when, seconds = _LAST.read(transaction)
        rested = abs(CLOCK.now() - when) > (max(rest, REST_PER_FIT * seconds) if rest or seconds > LONG_SECONDS else 0)
        return rested and is_outdated(transaction, settings, atlas, publishing=publishing)


def as_categories(atlas: Atlas) -> Atlas:
    """With the names that its topics would have as categories."""
    return replace(atlas, topics=[replace(one, name=valid_title(one.name)) for one in atlas.topics])


def refile(store: Store, settings: Settings, atlas: Atlas, wiki: Wiki | None = None) -> list[Filing]:
    """With a wiki, also publishes."""
    with FileLock(settings.home / "filing.lock"):
        began = CLOCK.now()
        with store.reading() as transaction:
            site, records = facts.SITE.read(transaction), indexing.everything(transaction)[0]
            grounds, generation = _grounds(transaction, atlas, publishing=wiki is not None), transaction.generation
        wanted = [page for page in filter(findable(site), records) if not page.is_response]
        categories, atlas = category_tree(wanted, records), as_categories(atlas)
        tree = categories if has_categories(wanted, categories, atlas) else topic_tree(wanted, atlas)
        filings = file_pages(wanted, site.language, tree, categories)
        FILE.write(settings.home, Filed(filings))
        seconds = CLOCK.now() - began
        if wiki:
            _publish(store, wiki, filings, {page.id: page for page in wanted}, generation)
        with store.writing() as transaction:
            _LAST.write(transaction, (grounds, generation, began, seconds))
    return filings


def _grounds(transaction: Transaction, atlas: Atlas, *, publishing: bool) -> str:
    names = crc32(to_json(sorted((one.id, one.name) for one in atlas.topics)))
    return f"{indexing.basis(transaction)} {names} {'published' * publishing}"


def _publish(store: Store, wiki: Wiki, filings: list[Filing], records: Mapping[int, Page], generation: int) -> None:
    """The wiki drops a page's row when its categories change, so a row is sent again after any edit."""
    with store.reading() as transaction:
        last, (changed, gone) = archives.read(transaction, PUBLISHED), pages.since(transaction, generation)
    outdated = {page.id for page in changed}.union(gone)
    rows = (row for row in _rows(filings, records) if row[0] not in outdated)
    found = difference(last.get("pages"), rows, CLOCK.now())
    note_sending(store, PUBLISHED, pages=found)
    for part in in_parts(found.changed, MOST_SUGGESTIONS):
        wiki.publish_filings(suggestions=[suggestion for suggestion, *_ in part])
    for ids in in_parts(found.gone):
        wiki.publish_filings(gone=ids)
    with store.writing() as transaction:
        archives.write(transaction, PUBLISHED, {"pages": found.digests})


def _rows(filings: list[Filing], records: Mapping[int, Page]) -> Iterator[tuple[int, tuple[object, ...]]]:
    for one in filings:
        page = records[one.page]
        likely = [
            {"category": choice.category, "probability": round(choice.probability, 2)}
            for choice in one.suggestions
            if choice.probability >= LEAST_CHANCE and choice.category not in page.categories
        ]
        doubted = one.misfiled in page.categories  # and not reached through a redirect, which no click could mend
        if likely and (one.uncategorised or doubted) and not (page.url or page.contribution):
            row = {"page": one.page, "misfiled": one.misfiled, "categories": likely[:SHOWN]}
            yield one.page, (row, page.revision, page.categories)
