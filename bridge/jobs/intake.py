"""Takes events from the wiki's outbox into the store, each exactly once."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import compress

from footpath.bridge.store import arrivals, facts, importance, pages, ratings, receipts, tallies, views
from footpath.bridge.store.database import Store, Transaction
from footpath.bridge.wiki.messages import (
    CorrectionEvent,
    DiscardEvent,
    Event,
    ForgetEvent,
    ImportanceEvent,
    Overflow,
    PageEvent,
    RatingEvent,
    RoundEvent,
    ViewsEvent,
)
from footpath.learner.records import DAY, RATING_SHIFT, Mark, View

LATEST_SECONDS = 2 * DAY
"""No view reaches the wiki later than this."""
_OVERFLOW_TOLD = facts.Fact[tuple[int, int]]("overflow_told", tuple[int, int], (0, 0))

log = logging.getLogger(__name__)


def take_events(store: Store, events: Sequence[Event], now: float) -> None:
    """The receipts and the effects are one commit, so an event that is pulled again changes nothing."""
    with store.writing() as transaction:
        unseen = receipts.claim(transaction, [event.id for event in events], now)
        arrived: list[View] = []
        changed = {}
        for event in (event for event in events if event.id in unseen):
            match event:
                case ViewsEvent():
                    arrived.extend(_views_of(event))
                case PageEvent():
                    changed[event.page] = ""
                case DiscardEvent():
                    _discard(transaction, event, now)
                case CorrectionEvent():
                    ratings.change(transaction, event.member, event.page, correction=event.level)
                case ForgetEvent():
                    arrived = [v for v in arrived if v.reader != event.member or event.page not in (0, v.page)]
                    _forget(transaction, event)
                case _:
                    _note_rating(transaction, event)
        pages.want(transaction, changed, pages.Waiting.EVENT)
        keep_views(transaction, _as_members_said(transaction, arrived), now)
        if arrived and facts.RECORDING_SINCE.read(transaction) is None:
            facts.RECORDING_SINCE.write(transaction, min(view.time for view in arrived))
    if any(isinstance(event, ForgetEvent) for event in events):
        store.scrub()


def tell_of_overflow(store: Store, overflow: Overflow) -> None:
    """Once for each loss, also where cron starts the sidecar anew for every turn."""
    loss = overflow.day, overflow.views
    with store.reading() as transaction:
        news = loss > _OVERFLOW_TOLD.read(transaction)
    if news:
        log.warning("%s", overflow)
        with store.writing() as transaction:
            _OVERFLOW_TOLD.write(transaction, loss)


def keep_views(transaction: Transaction, arrived: Sequence[View], now: float) -> Counter[str]:
    """Views may arrive after an admin has discarded their time. Returns what was tallied."""
    kept = arrived
    for start, end in facts.DISCARDED.read(transaction):
        kept = [view for view in kept if not start <= view.time < end]
    counts = arrivals.add(transaction, kept, now) + Counter(discarded=len(arrived) - len(kept))
    tallies.add(transaction, counts, now)
    return counts


def source_reader(digest: int) -> int:
    """Sources are negative, so that none can be taken for a member's id."""
    return -1 - (digest & (1 << 63) - 1)


def _views_of(event: ViewsEvent) -> Iterator[View]:
    reader = event.member or source_reader(int(event.source, 16))
    for sent in event.views:
        marks = _marks(sent.printed, sent.watched, sent.box_shown, sent.from_box)
        # A member is one person in any browser, with or without JavaScript, so only pauses part their visits.
        visit = 0 if event.member else _signed(sent.visit)
        yield View(reader, _signed(sent.id), visit, sent.page, sent.time, sent.seconds, marks)


@cache
def _marks(*flags: bool) -> int:
    return sum(mark.value for mark in compress((Mark.PRINTED, Mark.WATCHED, Mark.BOX_SHOWN, Mark.FROM_BOX), flags))


def _signed(digits: str) -> int:
    return int.from_bytes(bytes.fromhex(digits), signed=True)


def _discard(transaction: Transaction, event: DiscardEvent, now: float) -> None:
    facts.DISCARDED.write(transaction, (*facts.DISCARDED.read(transaction), (event.start, event.end)))
    if count := views.discard(transaction, event.start, event.end):
        tallies.add(transaction, Counter(discarded=count), now)
        facts.demand_fit(transaction)


def _note_rating(transaction: Transaction, event: RatingEvent | ImportanceEvent | RoundEvent) -> None:
    match event:
        case RatingEvent():
            ratings.change(transaction, event.member, event.page, rating=event.rating, registered=event.registered)
        case ImportanceEvent():
            importance.save(transaction, event.record())
        case RoundEvent():
            facts.ROUND.write(transaction, event.start)
    facts.note_rating(transaction)


def _forget(transaction: Transaction, event: ForgetEvent) -> None:
    views.forget(transaction, event.member, event.page)
    ratings.forget(transaction, event.member, event.page)
    facts.note_rating(transaction)
    if not event.page:
        importance.forget(transaction, event.member)
        recent = {
            who: when for who, when in facts.ERASED.read(transaction).items() if when > event.time - LATEST_SECONDS
        }
        facts.ERASED.write(transaction, recent | {event.member: event.time})


def _as_members_said(transaction: Transaction, arrived: list[View]) -> list[View]:
    """With their ratings, and without what they read before they erased their history."""
    members = list({view.reader for view in arrived if view.reader > 0})
    if not members:
        return arrived
    erased, levels = facts.ERASED.read(transaction), {one[:2]: one.rating for one in ratings.of(transaction, members)}
    return [
        view._replace(marks=view.marks | level << RATING_SHIFT)
        if (level := levels.get((view.reader, view.page)))
        else view
        for view in arrived
        if view.time >= erased.get(view.reader, 0)
    ]
