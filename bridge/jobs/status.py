"""The figures that the sidecar reports to `Special:Footpath`."""

from importlib.metadata import version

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
