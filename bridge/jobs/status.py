"""The figures that the sidecar reports to `Special:Footpath`, and to its monitors."""

from importlib.metadata import version

from footpath.bridge import vitals
from footpath.bridge.store import pages, tallies
from footpath.bridge.store.database import Store
from footpath.bridge.store.model_file import Learned
from footpath.bridge.wiki.messages import Status

_VERSION = version("footpath")


def status(
    store: Store, learned: Learned | None, lists_waiting: int, service_port: int, starters: list[int], now: float
) -> Status:
    with store.reading() as transaction:
        counts, pages_waiting = tallies.recent(transaction, now), pages.count_waiting(transaction)
    vitals.PAGES_WAITING.set(pages_waiting)
    vitals.LISTS_WAITING.set(lists_waiting)
    if learned:
        vitals.PAGES.set(len(learned.model.catalogue))
        vitals.FITTED_AT.set(learned.fitted_at)
        vitals.FIT_SECONDS.set(learned.fit_seconds)
    return Status(
        version=_VERSION,
        learned_at=int(learned.fitted_at) if learned else 0,
        pages_waiting=pages_waiting,
        lists_waiting=lists_waiting,
        days=tallies.DAYS,
        views=counts["views"],
        imported=counts["imported"],
        box_shown=counts["box_shown"],
        box_clicks=counts["box_clicks"],
        discounted={reason: counts[reason] for reason in ("flood", "discarded")},
        service_port=service_port,
        starters=tuple(starters),
    )
