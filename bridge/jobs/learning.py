"""Fits a model to the store, and keeps it current between fits."""

from dataclasses import replace
from hashlib import sha256
from importlib.metadata import version

from filelock import FileLock

from footpath.bridge.jobs.sealing import seal
from footpath.bridge.store import facts, model_file, pages, totals, views
from footpath.bridge.store.database import Store, Transaction
from footpath.bridge.store.model_file import Learned
from footpath.bridge.wiki.clock import CLOCK
from footpath.config.errors import FootpathError
from footpath.config.learning import Learning
from footpath.config.settings import Settings
from footpath.learner import updates
from footpath.learner.catalogue import Catalogue
from footpath.learner.model import Model, Writing, combine, count, describe, study
from footpath.learner.spread import Spread, over_threads
from footpath.recommender.offers import Offers
from footpath.recommender.personal import for_you
from footpath.recommender.profile import Step, profile

HOW_TO_GET_PAGES = "Read an export with `footpath import dump FILE`, or fetch a wiki's with `footpath run --once`."
MOST_FOLDED = 30_000
"""Changed pages. Past that, as after an edit to a common template, a fit costs less than folding them in."""
_VERSION = version("footpath")


def parameters(transaction: Transaction, settings: Settings) -> Learning:
    return settings.learning.resolved(facts.TUNED.read(transaction))


def read_writing(transaction: Transaction, learning: Learning) -> Writing:
    return study(facts.SITE.read(transaction), pages.Every(transaction), learning)


def refit(store: Store, settings: Settings, spread: Spread = over_threads) -> Learned:
    """Also seals the views that are past their time."""
    with FileLock(settings.home / "learn.lock"):
        learned = model_file.MODEL.write(settings.home, _fit(store, settings, spread))
        seal(store, learned.model, learned.fitted_at)
        with store.writing() as transaction:
            if views.purge(transaction, learned.generation) + pages.purge(transaction, learned.generation):
                facts.OLDEST_USABLE.write(transaction, max(facts.OLDEST_USABLE.read(transaction), learned.generation))
    return learned


def _fit(store: Store, settings: Settings, spread: Spread) -> Learned:
    """The views are counted and let go before the texts are read, since each takes much of the memory."""
    began = CLOCK.now()
    with store.reading() as transaction:
        learning, basis = parameters(transaction, settings), _basis(transaction, settings)
        catalogue = Catalogue(facts.SITE.read(transaction)).updated(pages.Every(transaction))
        reading = count(catalogue, views.current(transaction), learning, spread)
        reading = reading.with_sealed(totals.read(transaction), catalogue)
        writing = describe(catalogue, pages.Every(transaction), learning)
    model = combine(writing, reading, learning)
    _rehearse(model)
    return Learned(model, transaction.generation, basis, began, CLOCK.now() - began)


def _rehearse(model: Model) -> None:
    """Compiles here what the sidecar needs to use a model. Compiling takes memory that a process never gives back."""
    if len(model.catalogue):
        for_you(model, Offers(model), profile([Step(0)]), 1)
        model.recent.pairs.leading_to(model.by_activation[:1])


def catch_up(store: Store, settings: Settings, learned: Learned) -> tuple[Learned, list[int]] | None:
    """The model with the store's changes, and the positions whose lists they touch. None if it takes a new fit."""
    with store.reading() as transaction:
        usable = facts.OLDEST_USABLE.read(transaction) <= learned.generation <= transaction.generation
        if not usable or learned.basis != _basis(transaction, settings):
            return None
        if learned.generation == transaction.generation:
            return learned, []
        if learned.pages_changed + pages.count_since(transaction, learned.generation) > MOST_FOLDED:
            return None
        model, site = learned.model, facts.SITE.read(transaction)
        changed, gone = pages.since(transaction, learned.generation)
        catalogue = model.catalogue.updated(changed, gone) if changed or gone else model.catalogue
        moved = updates.remapped(model.catalogue, catalogue).tolist() if changed or gone else []
        before, after = views.changes(transaction, learned.generation, moved)
    if len(before) + len(after) > views.MOST_COUNTED:
        return None
    touched: set[int] = set()
    if site != catalogue.site:
        catalogue = replace(catalogue, site=site)
        touched.update(range(len(catalogue)))
    if len(before) or len(after):
        model, recounted = updates.with_views(model, before, after, catalogue)
        touched.update(recounted.tolist())
    if catalogue is not model.catalogue:
        model, edited = updates.with_pages(model, catalogue, changed)
        touched.update(edited.tolist())
    pages_changed = learned.pages_changed + len(changed) + len(gone)
    return replace(learned, model=model, generation=transaction.generation, pages_changed=pages_changed), sorted(
        touched
    )


def stored_model(store: Store, settings: Settings) -> Learned | None:
    """The last fit with all that has happened since, unless that takes a new fit."""
    learned = model_file.MODEL.read(settings.home)
    current = learned and catch_up(store, settings, learned)
    return current[0] if current else None


def require_pages(store: Store) -> None:
    with store.reading() as transaction:
        if not pages.any_stored(transaction):
            raise FootpathError(f"There are no pages yet. {HOW_TO_GET_PAGES}")


def _basis(transaction: Transaction, settings: Settings) -> str:
    site = facts.SITE.read(transaction)
    learning = parameters(transaction, settings).model_dump_json()
    parts = (
        _VERSION,
        facts.IDENTITY.read(transaction),
        learning,
        site.language,
        site.related_namespaces,
        site.answer_links,
    )
    return sha256(repr(parts).encode()).hexdigest()
