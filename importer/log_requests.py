"""Tells people's views of wiki pages from an access log's other requests. It never learns who made them."""

import re
from collections.abc import Sequence
from functools import lru_cache

from crawlerdetect import CrawlerDetect

from footpath.importer.log_line import Request, read_stamp
from footpath.importer.titles import MEDIA, SPECIAL, Titles
from footpath.importer.urls import split_url, written_title
from footpath.learner.records import Site

AGENT_LENGTH = 512

Finding = tuple[float, str] | str | None
"""A view's time and title, or the reason why a request is no view, or None for a line that cannot be read."""

_NOT_A_VIEW = {"curid", "diff", "direction", "oldid", "printable", "redirect", "redlink", "search", "veaction"}
_SCRIPT = re.compile(r"(?:^|/)(?!index\.)[a-z][\w-]*\.php5?(?:/|$)")
_ASSET = re.compile(
    r"(?:extensions|images|resources|skins)/"
    r"|(?![A-Z%]).*\.(?:css|eot|gif|ico|jpe?g|js|json|map|mp[34]|pdf|png|svg|ttf|txt|web[mp]|woff2?|xml|gz|zip)$"
)
_SERVER_ESCAPE = re.compile(r"\\x(?=[\da-fA-F]{2})")


class Sieve:
    """Remembers the URLs and user agents that it has met, in whichever process it is."""

    def __init__(self, site: Site) -> None:
        self._site, titles = site, Titles(site)
        self._is_crawler = lru_cache(1 << 14)(CrawlerDetect().is_crawler)
        self._page_at = lru_cache(1 << 16)(lambda url: _page(url, titles))

    def __reduce__(self) -> tuple[type["Sieve"], tuple[Site]]:
        return Sieve, (self._site,)

    def find(self, request: Request) -> Finding:
        stamp, asked, status, agent = request
        if (time := read_stamp(stamp)) is None:
            return None
        method, _, rest = asked.partition(" ")
        if method != "GET":
            return "not GET"
        if status[0] == "3" and status != "304":
            return "redirect"
        title, reason = self._page_at(rest.partition(" ")[0])
        if reason or status not in ("200", "304"):
            return reason or "error"
        if agent is not None and (agent in ("", "-") or self._is_crawler(agent[:AGENT_LENGTH])):
            return "crawler"
        return time, title


def sift(sieve: Sieve, block: Sequence[Request | None]) -> list[Finding]:
    return [request and sieve.find(request) for request in block]


def _page(url: str, titles: Titles) -> tuple[str, str]:
    """The title that a URL plainly shows, or else the reason why it shows none."""
    path, query = split_url(_SERVER_ESCAPE.sub("%", url).replace('\\"', '"'))
    written = written_title(path, query, titles.site.article_path)
    if _SCRIPT.search(path) or _ASSET.match(path.lstrip("/") if written is None else written):
        return "", "asset or script"
    if written is None:
        return "", "outside the wiki"
    if query.get("action", "view") != "view" or not _NOT_A_VIEW.isdisjoint(query):
        return "", "not a plain view"
    namespace, title = titles.parse(written or titles.site.main_page)
    if namespace in (MEDIA, SPECIAL):
        return "", "special page"
    return title, "" if title else "outside the wiki"
