"""Fits the search index to the store, and keeps it current between fits."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from importlib.metadata import version
from itertools import chain

from filelock import FileLock

from footpath.bridge.store import documents, facts, pages
from footpath.bridge.store.database import Store, Transaction
from footpath.bridge.store.fitted import FittedFile
from footpath.bridge.wiki.clock import CLOCK
from footpath.config.settings import Settings
from footpath.learner.library.coarse import Coarse
from footpath.learner.library.index import Library, Vocabulary
from footpath.learner.library.spaces import Spaces
from footpath.learner.records import Page
from footpath.learner.spread import Spread, over_threads
from footpath.recommender.exclusions import CATEGORY
from footpath.recommender.explore.shelving import findable

CHANGED_SHARE, REST_PER_FIT = 0.1, 10


@dataclass(frozen=True, slots=True)
class Indexed:
    library: Library
    categories: tuple[Page, ...]
    generation: int
    basis: str
    fitted_at: float
    fit_seconds: float
    changed: int = 0
    """Documents, since the fit."""


FILE = FittedFile("library", Indexed, (Library, Vocabulary, Spaces, Coarse))


def everything(transaction: Transaction, generation: int = 0) -> tuple[list[Page], list[int]]:
    """The pages and outside documents that changed after a generation, and the ids of those that went."""
    own, outside = pages.since(transaction, generation), documents.since(transaction, generation)
    return own[0] + outside[0], own[1] + outside[1]


def basis(transaction: Transaction) -> str:
    site = facts.SITE.read(transaction)
    identity = facts.IDENTITY.read(transaction), facts.FOLLOWS_WIKI.read(transaction)
    return repr(
        (version("footpath"), identity, site.language, site.related_namespaces, site.exclusions, site.main_page)
    )


def refit(store: Store, settings: Settings, spread: Spread = over_threads) -> Indexed:
    with FileLock(settings.home / "library.lock"):
        began, categories = CLOCK.now(), list[Page]()
        with ExitStack() as reading:
            transaction = reading.enter_context(store.reading())
            site, grounds = facts.SITE.read(transaction), basis(transaction)

            def records() -> Iterator[Page]:
                for page in chain(pages.Every(transaction), documents.since(transaction)[0]):
                    categories.extend(_categories([page]))
                    yield page
                reading.close()  # while a reader is open, the database cannot let go of old rows

            library = Library.fit(filter(findable(site), records()), site.language, spread)
        indexed = Indexed(library, tuple(categories), transaction.generation, grounds, began, CLOCK.now() - began)
        FILE.write(settings.home, indexed)
    return indexed


def catch_up(store: Store, indexed: Indexed | None) -> Indexed | None:
    """None if it takes a new fit."""
    with store.reading() as transaction:
        if not indexed or indexed.basis != basis(transaction) or indexed.generation > transaction.generation:
            return None
        (changed, gone), wanted = everything(transaction, indexed.generation), findable(facts.SITE.read(transaction))
        if indexed.generation < facts.OLDEST_USABLE.read(transaction):  # the rows that told of some may be purged
            known = {*indexed.library.positions, *(page.id for page in indexed.categories)}
            gone += [page for page in known - pages.stamps(transaction).keys() if page not in documents.IDS]
    if not (changed or gone):
        return replace(indexed, generation=transaction.generation)
    outdated = {page.id for page in changed}.union(gone)
    return replace(
        indexed,
        library=indexed.library.folded(list(filter(wanted, changed)), outdated),
        categories=(*(page for page in indexed.categories if page.id not in outdated), *_categories(changed)),
        generation=transaction.generation,
        changed=indexed.changed + len(outdated),
    )


def fit_is_due(indexed: Indexed | None, settings: Settings, now: float) -> bool:
    if indexed is None:
        return True
    age, much = abs(now - indexed.fitted_at), indexed.changed > CHANGED_SHARE * len(indexed.library.cards)
    late = indexed.changed > 0 and age > 60 * settings.schedule.refit_minutes
    return (much or late) and age >= REST_PER_FIT * indexed.fit_seconds


def _categories(records: list[Page]) -> tuple[Page, ...]:
    return tuple(replace(page, text="", links=()) for page in records if page.namespace == CATEGORY)
