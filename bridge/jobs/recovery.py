"""Brings the store and the wiki back in step, after either was lost or restored."""

import logging
import time

import numpy as np

from footpath.bridge.jobs import faq, filing, scoring
from footpath.bridge.jobs import topics as charting
from footpath.bridge.jobs.differences import UNKNOWN
from footpath.bridge.store import archives, facts, forgetting, listings, ratings, topics
from footpath.bridge.store.contact import CONTACT, Contact
from footpath.bridge.store.database import Store, Transaction
from footpath.bridge.store.rollback import Kept, roll_back
from footpath.bridge.wiki import recovery as on_wiki
from footpath.bridge.wiki.client import Wiki
from footpath.bridge.wiki.messages import Pull
from footpath.bridge.wiki.recovery import Parting
from footpath.learner.arrays import Ids
from footpath.learner.records import DAY
from footpath.recommender.topics.atlas import Atlas

HELD = ("scores", "contributors", "answers", "questions", "topics", "filings", "corrections")
REPORT_SECONDS = 3600

log = logging.getLogger(__name__)


def recover(store: Store, wiki: Wiki, contact: Contact, pull: Pull) -> None:
    """The store changes last and at once, so after a failure all of this is done again.

    The sweep that must follow mends the pages, the ratings and the lists.
    """
    claim = on_wiki.claim(wiki, contact.mark, contact.drained, contact.founded)
    wiki.session.mark = claim.mark
    in_step = Contact(claim.mark, claim.mark, contact.drained, claim.founded)
    if not (contact.mark or pull.mark):
        with store.writing() as transaction:
            CONTACT.write(transaction, in_step)
        return
    _tell(contact, pull, claim.parting)
    kept = claim.parting and _kept(store, wiki, claim.parting)
    if kept:
        _pass_over_events(wiki, contact.drained - DAY)
    held = {kind: on_wiki.holdings(wiki, kind) for kind in HELD}
    forgot = forgetting.latest(*on_wiki.forgettings(wiki)) if pull.mark > contact.offered else {}
    with store.renewing() as transaction:
        if kept:
            roll_back(transaction, kept)
        forgetting.catch_up(transaction, forgetting.missed(transaction, forgot), pull.time)
        _mirror_corrections(transaction, held["corrections"])
        _doubt_publications(transaction, held, pull.time)
        CONTACT.write(transaction, in_step)


def _tell(contact: Contact, pull: Pull, parting: Parting | None) -> None:
    if parting:
        when = time.strftime("of %Y-%m-%d %H:%M UTC", time.gmtime(parting.time)) if parting.time else "without Footpath"
        log.warning(
            "The wiki was restored from a backup %s. Footpath drops the reading of later accounts and pages, "
            "and publishes everything again.",
            when,
        )
    elif not contact.mark:
        log.warning("The store is new, and the wiki is not. Footpath rebuilds all but the reading history from it.")
    elif contact.restored or pull.mark <= contact.offered:
        log.info("The store was restored. Footpath brings it in step with the wiki.")
    else:
        log.warning(
            "The store is older than the wiki remembers, and is brought in step. "
            "If no backup was put back, a clone of this machine is running a sidecar too: stop it."
        )


def _kept(store: Store, wiki: Wiki, parting: Parting) -> Kept:
    """A page may have been made between the last acknowledgement and the backup."""
    later = set[int]()
    after: int | None = parting.page
    while after is not None:
        stretch = wiki.stretch(after)
        with store.reading() as transaction:
            known = listings.between(transaction, after, stretch.next)
        later.update(page.id for page in stretch.pages if page.id in known and known[page.id].title == page.title)
        after = stretch.next
    return Kept(parting.member, parting.page, parting.revision, max(parting.revision, parting.old_revision), later)


def _pass_over_events(wiki: Wiki, before: int) -> None:
    """A restored outbox holds events that were taken long ago. Receipts remember only the later ones."""
    while old := [event.id for event in wiki.pull().events if event.time < before]:
        wiki.acknowledge(old)


def _mirror_corrections(transaction: Transaction, rows: Ids) -> None:
    wanted = {(member, page): level for member, page, level in rows.tolist()}
    held = {(one.member, one.page): one.correction for one in ratings.everything(transaction) if one.correction}
    for key in wanted.keys() | held.keys():
        if wanted.get(key) != held.get(key):
            ratings.change(transaction, *key, correction=wanted.get(key, 0))


def _doubt_publications(transaction: Transaction, held: dict[str, Ids], now: int) -> None:
    """Each row that the wiki has gets a digest that no record has, so it will be replaced or withdrawn."""
    stale = {kind: np.column_stack([rows[:, 0], np.full(len(rows), UNKNOWN)]) for kind, rows in held.items()}
    archives.write(transaction, scoring.PUBLISHED, {"pages": stale["scores"], "users": stale["contributors"]})
    of_faq = {"answers": stale["answers"], "questions": stale["questions"], "groups": held["questions"]}
    archives.write(transaction, faq.PUBLISHED, of_faq)
    archives.write(transaction, charting.PUBLISHED, {"members": stale["topics"]})
    archives.write(transaction, filing.PUBLISHED, {"pages": stale["filings"]})
    if len(held["topics"]):
        topics.write(transaction, Atlas())  # the editors' names go by the wiki's ids, which are read back
    facts.SCORED_AT.write(transaction, 0)
    facts.TRIALS_LISTED.write(transaction, {})
    facts.REPORT_DUE.write(transaction, min(facts.REPORT_DUE.read(transaction), now + REPORT_SECONDS))
