"""Reads new revisions from the wiki, and works out who wrote each page."""

import logging
import time
from collections.abc import Sequence
from typing import NamedTuple

from footpath.bridge.jobs.halving import answer_for_some
from footpath.bridge.store import authors, histories, pages
from footpath.bridge.store.database import Store
from footpath.bridge.store.histories import Known
from footpath.bridge.wiki.client import MOST_PAGES, Wiki
from footpath.bridge.wiki.messages import History, HistoryQuestion
from footpath.learner import authorship
from footpath.learner.blame import ID, Blame, Revision
from footpath.learner.records import Page

BATCH = 50
MOST_TRANSCLUDED = 200
TURN_SECONDS = 3
_UNREAD = Known("", Blame.empty())

log = logging.getLogger(__name__)


class _Reading(NamedTuple):
    """By title."""

    grown: dict[str, Known]
    gone: set[str]
    unfinished: set[str]
    """There was no time to read these to their end."""
    failed: set[str]
    """These count as having no news."""


def credit(store: Store, wiki: Wiki) -> int:
    """Works on some of the pages that are due, and returns how many are left. A long history takes several calls."""
    with store.reading() as transaction:
        if not (due := authors.due(transaction, BATCH)):
            return 0
        records = pages.named(transaction, due)
        titles = list(dict.fromkeys(title for page in records for title in (page.title, *_transcluded(page))))
        known = histories.read(transaction, titles)
    read, gone, waiting, failed = _read_on(wiki, titles, known)
    blames = {title: one.blame for title, one in (known | read).items() if title not in gone}
    done = [page for page in records if waiting.isdisjoint((page.title, *_transcluded(page)))]
    credited = []
    for page in done:
        own, parts = blames.get(page.title, _UNREAD.blame), filter(None, map(blames.get, _transcluded(page)))
        credited.append((page.id, authorship.authors(own, parts, page.text), list(authorship.substantial_edits(own))))
    with store.writing() as transaction:
        histories.write(transaction, read)
        histories.remove(transaction, list(gone))
        authors.remove(transaction, list(set(due).difference(page.id for page in records)))
        for one in credited:
            authors.save(transaction, *one)
        if failed:
            pages.doubt(transaction, [page.id for page in records if failed & {page.title, *_transcluded(page)}])
        return authors.count_due(transaction)


def _transcluded(page: Page) -> Sequence[str]:
    return page.templates[:MOST_TRANSCLUDED]


def _read_on(wiki: Wiki, titles: list[str], known: dict[str, Known]) -> _Reading:
    read: dict[str, Known] = {}
    gone, failed = set[str](), set[str]()
    end = None
    while titles and (end is None or time.monotonic() < end):
        held = {title: read.get(title) or known.get(title, _UNREAD) for title in titles[:MOST_PAGES]}
        answer = answer_for_some(wiki, wiki.histories, [_question(title, one) for title, one in held.items()])
        if not answer:
            log.warning("The wiki fails to give the history of %r. It will be asked again within the hour.", titles[0])
            failed.add(titles.pop(0))
            continue
        for history in answer.pages:
            if history.revisions or history.restart:
                read[history.title] = _extended(held[history.title], history)
                end = end or time.monotonic() + TURN_SECONDS  # only a turn that got somewhere may end early
        gone.update(answer.gone)
        finished = gone.union(history.title for history in answer.pages if not history.more)
        titles = [title for title in titles if title not in finished]
    return _Reading(read, gone, set(titles), failed)


def _question(title: str, known: Known) -> HistoryQuestion:
    rows = known.blame.revisions
    return HistoryQuestion(title=title, after=rows.item(-1, ID) if len(rows) else 0, seal=known.seal)


def _extended(known: Known, history: History) -> Known:
    revisions = (Revision(one.id, one.user, one.time, one.text) for one in history.revisions)
    return Known(history.seal, (Blame.empty() if history.restart else known.blame).after(revisions))
