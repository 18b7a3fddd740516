"""How the running sidecar is doing, for monitoring. All of it is totals: nothing names a reader or a page."""

import time
from dataclasses import dataclass, field
from typing import Literal

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

STALLED_SECONDS = 900
"""No single piece of the loop's work takes this long, even at a million pages."""
Part = Literal["loop", "worker"]

disable_created_metrics()  # type: ignore[no-untyped-call]
EVENTS = Counter("footpath_events", "Events pulled from the wiki's outbox.")
BACKLOG = Gauge("footpath_outbox_events", "Events that waited in the outbox at the last pull.")
PAGES_WAITING = Gauge("footpath_pages_waiting", "Pages that wait to be fetched.")
LISTS_WAITING = Gauge("footpath_lists_waiting", "Lists that wait to be checked and published.")
PAGES = Gauge("footpath_model_pages", "Pages in the model.")
FITTED_AT = Gauge("footpath_fit_timestamp_seconds", "When the last full fit began.")
FIT_SECONDS = Gauge("footpath_fit_duration_seconds", "How long the last full fit took.")
FAILURES = Counter("footpath_failures", "Rounds of work that failed.", ["part"])
QUERIES = Histogram(
    "footpath_query_duration_seconds",
    "Requests to the query service.",
    ["path", "status"],
    buckets=(0.002, 0.01, 0.05, 0.25, 1),
)
HEALTHY = Gauge("footpath_healthy", "1 while /health answers 200.")


@dataclass
class Health:
    failing: set[Part] = field(default_factory=set)
    turned_at: float = field(default_factory=time.monotonic)

    def note(self, part: Part, *, failed: bool) -> None:
        FAILURES.labels(part).inc(failed)
        self.failing = self.failing | {part} if failed else self.failing - {part}
        if part == "loop":
            self.turned_at = time.monotonic()

    def problems(self, poll_seconds: float) -> list[str]:
        stalled = time.monotonic() - self.turned_at > STALLED_SECONDS + poll_seconds
        return [*(f"the {part} is failing" for part in sorted(self.failing)), *["the loop has stalled"] * stalled]


HEALTH = Health()
