"""Takes events from the wiki's outbox into the store, each exactly once."""

from collections import Counter
from collections.abc import Iterator, Sequence

from footpath.bridge.store import facts, pages, receipts, tallies, views
from footpath.bridge.store.database import Store, Transaction
from footpath.bridge.wiki.messages import DiscardEvent, Event, PageEvent, ViewsEvent
from footpath.learner.records import Mark, View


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
        pages.want(transaction, changed, pages.Waiting.EVENT)
        keep_views(transaction, arrived, now)
        if arrived and facts.RECORDING_SINCE.read(transaction) is None:
            facts.RECORDING_SINCE.write(transaction, min(view.time for view in arrived))


def keep_views(transaction: Transaction, arrived: Sequence[View], now: float) -> Counter[str]:
    """Views may arrive after an admin has discarded their time. Returns what was tallied."""
    kept = arrived
    for start, end in facts.DISCARDED.read(transaction):
        kept = [view for view in kept if not start <= view.time < end]
    counts = views.add(transaction, kept, now) + Counter(discarded=len(arrived) - len(kept))
    tallies.add(transaction, counts, now)
    return counts


def source_reader(digest: int) -> int:
    """Sources are negative, so that none can be taken for a member's id."""
    return -1 - (digest & (1 << 63) - 1)


def _views_of(event: ViewsEvent) -> Iterator[View]:
    reader = event.member or source_reader(int(event.source, 16))
    for sent in event.views:
        flags = {
            Mark.PRINTED: sent.printed,
            Mark.WATCHED: sent.watched,
            Mark.BOX_SHOWN: sent.box_shown,
            Mark.FROM_BOX: sent.from_box,
        }
        marks = sum(mark.value for mark, present in flags.items() if present)
        # A member is one person in any browser, with or without JavaScript, so only pauses part their visits.
        visit = 0 if event.member else _signed(sent.visit)
        yield View(reader, _signed(sent.id), visit, sent.page, sent.time, sent.seconds, marks)


def _signed(digits: str) -> int:
    return int.from_bytes(bytes.fromhex(digits), signed=True)


def _discard(transaction: Transaction, event: DiscardEvent, now: float) -> None:
    facts.DISCARDED.write(transaction, (*facts.DISCARDED.read(transaction), (event.start, event.end)))
    if count := views.discard(transaction, event.start, event.end):
        tallies.add(transaction, Counter(discarded=count), now)
        facts.demand_fit(transaction)
