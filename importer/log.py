"""Finds people's views of wiki pages in an Apache or nginx access log."""

import heapq
from collections import Counter, OrderedDict, deque
from collections.abc import Iterator
from pathlib import Path

from footpath.config.errors import FootpathError
from footpath.importer.files import MAX_LINE, Progress, Skip, excerpt, read_lines
from footpath.importer.log_line import Fields, Request, source, split_line
from footpath.importer.log_requests import AGENT_LENGTH, Finding, Sieve, sift
from footpath.learner.records import DAY, VISIT_GAP, LoggedView, Site
from footpath.learner.spread import Spread, in_turn

MAX_PREAMBLE = 100
"""A file with this many unreadable lines before its first request is not a log."""
DISORDER = 3600
"""Seconds by which a line may come late and still be put in order."""
MAX_WAITING = 200_000
"""Views held back for ordering. A busier hour gets a shorter window."""
BLOCK_LINES, BLOCK_CHARACTERS = 20_000, 4_000_000

_Line = tuple[str, Fields | None]


def read_log(
    path: Path, site: Site, skip: Skip, progress: Progress, dropped: Counter[str], spread: Spread = in_turn
) -> Iterator[LoggedView]:
    """Yields views in about their order in time, and counts every other request in `dropped` under its reason."""
    return _timed(_in_order(_views(path, _sifted(read_lines(path, progress), site, spread), skip, dropped)))


def _sifted(lines: Iterator[str], site: Site, spread: Spread) -> Iterator[tuple[_Line, Finding]]:
    """Only the requests are spread. Who made them waits here, and so does any line that is not in the format."""
    waiting: deque[list[_Line]] = deque()

    def requests() -> Iterator[list[Request | None]]:
        while block := _block(lines):
            waiting.append(block)
            yield [fields and fields[1:5] for _, fields in block]

    for findings in spread(sift, Sieve(site), requests()):
        yield from zip(waiting.popleft(), findings, strict=True)


def _block(lines: Iterator[str]) -> list[_Line]:
    block, characters = [], 0
    for line in lines:
        block.append((line, split_line(line) if len(line) <= MAX_LINE else None))
        characters += len(line)
        if len(block) == BLOCK_LINES or characters > BLOCK_CHARACTERS:
            break
    return block


def _views(
    path: Path, sifted: Iterator[tuple[_Line, Finding]], skip: Skip, dropped: Counter[str]
) -> Iterator[LoggedView]:
    # Until a line has been read as a request the whole file may be wrong, which deserves one message, not many.
    preamble: list[tuple[int, str]] | None = []
    for number, ((line, fields), finding) in enumerate(sifted, 1):
        if fields and finding:
            for early in preamble or ():
                skip(early[0], _fault(early[1]))
            preamble = None
            if isinstance(finding, str):
                dropped[finding] += 1
            else:
                yield _view(fields, *finding, number)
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


def _view(fields: Fields, time: float, title: str, number: int) -> LoggedView:
    client, *_, agent, forwarded_for = fields
    reader = f"{source(client, forwarded_for or '')} {time // DAY:.0f}"
    return LoggedView(reader, f"{reader} {(agent or '')[:AGENT_LENGTH]}", time, title, None, number)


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
