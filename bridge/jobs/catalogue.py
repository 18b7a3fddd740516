"""Keeps the store's pages in step with the wiki's."""

import logging
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from footpath.bridge.jobs import halving
from footpath.bridge.store import authors, facts, listings, pages, totals, views
from footpath.bridge.store.database import Store
from footpath.bridge.wiki.client import MOST_PAGES, Wiki
from footpath.bridge.wiki.messages import Listing, Pull, RenderedPage, Rendering, Stretch
from footpath.importer.disambiguation import lists_meanings
from footpath.importer.parsed import read_html
from footpath.importer.titles import Titles
from footpath.learner.records import Page, Site

log = logging.getLogger(__name__)


def note_site(store: Store, pull: Pull) -> Site:
    site = Site(**dict(pull.site), **dict(pull.faq or ()))
    with store.reading() as transaction:
        known = facts.SITE.read(transaction)
    if site != known:
        with store.writing() as transaction:
            facts.SITE.write(transaction, site)
    return site


def sweep(store: Store, wiki: Wiki) -> None:
    after: int | None = 0
    while after is not None:
        after = sweep_stretch(store, wiki, after).next


def sweep_stretch(store: Store, wiki: Wiki, after: int) -> Stretch:
    """Marks for fetching whatever changed without an event: by a template, a script, or while the outbox was full."""
    stretch = wiki.stretch(after)
    with store.reading() as transaction:
        following = facts.FOLLOWS_WIKI.read(transaction)
    if not following:
        if not stretch.pages:
            return stretch
        _follow(store, wiki)
    with store.reading() as transaction:
        known = {page: one.stamp for page, one in listings.between(transaction, after, stretch.next).items()}
    outdated = {page.id: page.title for page in stretch.pages if known.pop(page.id, None) != page.stamp}
    if outdated or known:
        with store.writing() as transaction:
            pages.want(transaction, outdated, pages.Waiting.SWEEP)
            # The rest may be newer than the listing, so the wiki is asked before they go.
            pages.want(transaction, dict.fromkeys(known, ""), pages.Waiting.EVENT)
    return stretch


def fetch(store: Store, wiki: Wiki, titles: Titles) -> list[Listing]:
    """Fetches some of the pages that are waiting, and returns them."""
    with store.reading() as transaction:
        wanted = pages.waiting(transaction, MOST_PAGES)
    if not wanted:
        return []
    rendering = _render(store, wiki, wanted)
    stamped = [(_record(page, titles), page.stamp) for page in rendering.pages]
    with store.writing() as transaction:
        pages.save(transaction, stamped)
        pages.remove(transaction, rendering.gone)
        authors.want(transaction, [page.id for page in rendering.pages if not page.redirect])
        authors.remove(transaction, [*rendering.gone, *(page.id for page in rendering.pages if page.redirect)])
    return list(rendering.pages)


def _render(store: Store, wiki: Wiki, wanted: Sequence[int]) -> Rendering:
    if rendering := halving.answer_for_some(wiki, wiki.render, wanted):
        return rendering
    log.warning("The wiki fails to render the page with id %d. It will be asked again within the hour.", wanted[0])
    with store.writing() as transaction:
        pages.postpone(transaction, wanted[:1])
    return Rendering(pages=(), gone=())


def _record(page: RenderedPage, titles: Titles) -> Page:
    content = read_html(page.html, page.title, titles)
    told = {name: value for name, value in page if name not in ("html", "stamp", "digest")}
    told["disambiguation"] |= lists_meanings(page.title, content.text)
    return Page(**told, text=content.text, links=content.links, description=content.description)


def _follow(store: Store, wiki: Wiki) -> None:
    """What was learned in a trial on an export passes to the wiki's pages of the same titles."""
    with store.reading() as transaction:
        tried = pages.ids_by_title(transaction)
    new_ids = {tried[page.title]: page.id for page in wiki.catalogue() if page.title in tried} if tried else {}
    with store.writing() as transaction:
        if facts.FOLLOWS_WIKI.read(transaction):  # an import and the sidecar may both have come this way
            return
        views.renumber(transaction, new_ids)
        sealed = totals.read(transaction)
        ids = np.array([new_ids.get(old, old) for old in sealed.ids.tolist()], np.int64)
        totals.write(transaction, replace(sealed, ids=ids))
        pages.clear(transaction)
        facts.FOLLOWS_WIKI.write(transaction, True)
        facts.demand_fit(transaction)
