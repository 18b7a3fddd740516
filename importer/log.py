"""Finds people's views of wiki pages in an Apache or nginx access log."""

import heapq
import re
from collections import Counter, OrderedDict
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from crawlerdetect import CrawlerDetect

from footpath.config.errors import FootpathError
from footpath.importer.files import MAX_LINE, Progress, Skip, excerpt, read_lines
from footpath.importer.log_line import Request, read_request, source
from footpath.importer.titles import MEDIA, SPECIAL, Titles
from footpath.importer.urls import split_url, written_title
from footpath.learner.records import VISIT_GAP, LoggedView, Site

MAX_PREAMBLE = 100
"""A file with this many unreadable lines before its first request is not a log."""
DISORDER = 3600
"""Seconds by which a line may come late and still be put in order."""
MAX_WAITING = 200_000
"""Views held back for ordering. A busier hour gets a shorter window."""

_AGENT_LENGTH = 512
_NOT_A_VIEW = {"curid", "diff", "direction", "oldid", "printable", "redirect", "redlink", "search", "veaction"}
_SCRIPT = re.compile(r"(?:^|/)(?!index\.)[a-z][\w-]*\.php5?(?:/|$)")
_ASSET = re.compile(
    r"(?:extensions|images|resources|skins)/"
    r"|(?![A-Z%]).*\.(?:css|eot|gif|ico|jpe?g|js|json|map|mp[34]|pdf|png|svg|ttf|txt|web[mp]|woff2?|xml|gz|zip)$"
)
_SERVER_ESCAPE = re.compile(r"\\x(?=[\da-fA-F]{2})")


def read_log(path: Path, site: Site, skip: Skip, progress: Progress, dropped: Counter[str]) -> Iterator[LoggedView]:
    """Yields views in about their order in time, and counts every other request in `dropped` under its reason."""
    return _timed(_in_order(_views(_requests(path, skip, progress), Titles(site), dropped)))


def _requests(path: Path, skip: Skip, progress: Progress) -> Iterator[tuple[int, Request]]:
    # Until a line has been read as a request the whole file may be wrong, which deserves one message, not many.
    preamble: list[tuple[int, str]] | None = []
    for number, line in enumerate(read_lines(path, progress), 1):
        request = read_request(line) if len(line) <= MAX_LINE else None
        if request:
            for early in preamble or ():
                skip(early[0], _fault(early[1]))
            preamble = None
            yield number, request
        elif not line.strip():
            continue
        elif preamble is None:
            skip(number, _fault(line))
        elif len(preamble) < MAX_PREAMBLE:
            preamble.append((number, line))
        else:
            break
    if preamble is not None:
        raise _not_a_log(path, preamble[0][1] if preamble else "")


def _fault(line: str) -> str:
    """Does not quote the line, which holds an address."""
    return (
        f"longer than {MAX_LINE:,} characters" if len(line) > MAX_LINE else "not in the common or combined log format"
    )


def _not_a_log(path: Path, first: str) -> FootpathError:
    if first.lstrip().startswith(("<mediawiki", "<?xml")):
        return FootpathError(f"{path} is XML, not an access log. For a MediaWiki export, use `footpath import dump`.")
    if all(name in first.lower() for name in ("visit", "time", "page")):
        return FootpathError(f"{path} is a CSV of visits, not an access log. Use `footpath import visits`.")
    return FootpathError(
        f"{path} is not an access log in the common or combined format: it begins with {excerpt(first)}."
    )


def _views(requests: Iterator[tuple[int, Request]], titles: Titles, dropped: Counter[str]) -> Iterator[LoggedView]:
    is_crawler = lru_cache(1 << 14)(CrawlerDetect().is_crawler)
    page_at = lru_cache(1 << 14)(lambda url: _page(url, titles))
    for number, request in requests:
        title, reason = page_at(request.url)
        agent = (request.agent or "")[:_AGENT_LENGTH]
        if request.method != "GET":
            reason = "not GET"
        elif request.status not in (200, 304):
            reason = "redirect" if 300 <= request.status < 400 else reason or "error"
        elif not reason and request.agent is not None and (agent in ("", "-") or is_crawler(agent)):
            reason = "crawler"
        if reason:
            dropped[reason] += 1
        else:
            reader = f"{source(request.client, request.forwarded_for)} {request.time // 86400:.0f}"
            yield LoggedView(reader, f"{reader} {agent}", request.time, title, None, number)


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


def _in_order(views: Iterator[LoggedView]) -> Iterator[LoggedView]:
    """A server writes a line when the response is done, but may stamp it with when the request came."""
    waiting: list[tuple[float, int, LoggedView]] = []
    for view in views:
        heapq.heappush(waiting, (view.time, view.line, view))
        while waiting[0][0] < view.time - DISORDER or len(waiting) > MAX_WAITING:
            yield heapq.heappop(waiting)[2]
    yield from (view for _, _, view in sorted(waiting))


def _timed(views: Iterator[LoggedView]) -> Iterator[LoggedView]:
    """Holds each visit's latest view until the next one gives its reading time, or the visit is over."""
    latest: OrderedDict[str, LoggedView] = OrderedDict()
    for view in views:
        if previous := latest.pop(view.visit, None):
            gap = view.time - previous.time
            yield previous._replace(seconds=gap) if 0 <= gap <= VISIT_GAP else previous
        latest[view.visit] = view
        # Logs joined newest first jump back in time. A visit from the later one is over too.
        while not -2 * DISORDER <= view.time - next(iter(latest.values())).time <= VISIT_GAP:
            yield latest.popitem(last=False)[1]
    yield from latest.values()
