"""What a site asks of crawlers: robots.txt as in RFC 9309, and the tags of single pages."""

import time
from collections.abc import Iterable
from functools import lru_cache

from protego import Protego

from footpath.importer.spider.errors import FetchError, RefusedError
from footpath.importer.spider.fetch import AGENT, MOST_REDIRECTS, Fetcher
from footpath.importer.spider.rules import Rules
from footpath.importer.spider.urls import host_of, origin_of

MOST_BYTES = 500 * 1024
_VALUED = ("max-image-preview", "max-snippet", "max-video-preview", "unavailable_after")
_parsed = lru_cache(16)(Protego.parse)


def fetch_robots(fetcher: Fetcher, origin: str, rules: Rules, pause: float) -> str:
    """A site that has none allows everything. One that cannot say allows nothing, so that is an error."""
    url = f"{origin}/robots.txt"
    for _ in range(MOST_REDIRECTS + 1):
        response = fetcher.get(url, MOST_BYTES, {})
        if response.is_failure:
            raise FetchError(f"robots.txt answered {response.status}.")
        if not response.is_redirect:
            # Half a line could allow more than the whole.
            body = response.body.rpartition(b"\n")[0] if response.cut else response.body
            return body.decode("utf-8-sig", "replace")
        url = response.target()
        if not (rules.approving(url) or (url == f"{origin_of(url)}/robots.txt" and host_of(url) in rules.hosts)):
            raise RefusedError(f"robots.txt redirects to {url}, which no rule approves.")
        time.sleep(pause)
    raise FetchError(f"robots.txt redirects more than {MOST_REDIRECTS} times.")


def allows(robots: str, url: str) -> bool:
    return _parsed(robots).can_fetch(url, AGENT)


def crawl_delay(robots: str) -> float:
    return _parsed(robots).crawl_delay(AGENT) or 0


def directives(tags: Iterable[str]) -> set[str]:
    """What the values of robots tags and X-Robots-Tag headers say to this spider."""
    found = set()
    for tag in tags:
        ours = True
        for part in tag.lower().split(","):
            name, colon, rest = map(str.strip, part.partition(":"))
            if colon and name not in _VALUED and " " not in name:
                ours, part = name == AGENT.lower(), rest
            if ours and ":" not in part:
                found.update(part.split())
    return found | {"noindex", "nofollow"} if "none" in found else found
