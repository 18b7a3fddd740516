"""What the spider knows of pages, addresses and sites."""

from dataclasses import dataclass, replace
from enum import StrEnum

from footpath.learner.records import DAY

TYPES = ("text/html", "application/xhtml+xml", "text/plain")
NOINDEX = "It asks not to be indexed."
FIRST_RETRY_SECONDS = 900
MOST_FAILURES = 10
"""In a row, which takes five days. Then the page counts as gone."""


class State(StrEnum):
    WAITING = "waiting"
    KEPT = "kept"
    DROPPED = "dropped"
    REFUSED = "refused"
    MOVED = "moved"
    GONE = "gone"


@dataclass(frozen=True, slots=True)
class Reading:
    title: str = ""
    text: str = ""
    links: tuple[str, ...] = ()
    """Those that may be followed. Junk has them too: a list of links is the way to the articles."""
    junk: str = ""
    """Why the page is not worth keeping."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Address:
    """An approved URL that the spider knows of."""

    id: int
    url: str
    rule: int
    origin: int
    due: float
    state: str = State.WAITING
    reason: str = ""
    fault: str = ""
    """Why the last visit failed. The state is that of the visit before."""
    failures: int = 0
    redirects: int = 0
    """How many led here."""
    etag: str = ""
    modified: str = ""
    digest: str = ""
    """Of the text, if it is kept or repeats one that is."""

    @property
    def conditions(self) -> dict[str, str]:
        headers = {"If-None-Match": self.etag, "If-Modified-Since": self.modified}
        return {name: value for name, value in headers.items() if value}

    def settled(self, state: str, reason: str, due: float) -> "Address":
        return replace(self, state=state, reason=reason, due=due, fault="", failures=0, etag="", modified="", digest="")

    def failed(self, fault: str, now: float) -> "Address":
        failures = self.failures + 1
        due = now + min(FIRST_RETRY_SECONDS * 2 ** min(self.failures, MOST_FAILURES), 7 * DAY)
        known = self.settled(State.GONE, "It keeps failing.", due) if failures >= MOST_FAILURES else self
        return replace(known, fault=fault, failures=failures, due=due)


@dataclass(frozen=True, slots=True, kw_only=True)
class Origin:
    """A scheme, host and port, which has one robots.txt."""

    id: int
    host: str
    robots: str = ""
    expires: float = 0
    """When robots.txt is to be read again."""
    problem: str = ""
    """Why it could not be read."""
    refused: bool = False
    """The problem is no passing failure."""
