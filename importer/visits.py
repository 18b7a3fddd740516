"""Reads a CSV of visits: `visit,time,page` and optionally `seconds`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from operator import itemgetter
from pathlib import Path
from sys import intern

from footpath.config.errors import FootpathError
from footpath.importer.durations import decimal_marks, read_seconds
from footpath.importer.files import Meter, Progress, Skip, excerpt
from footpath.importer.tables import Header, cell_at, find_header, first_line, header_fault, table_lines, table_rows
from footpath.importer.times import AmbiguousDateError, day_comes_first, read_time
from footpath.learner.records import VISIT_GAP, LoggedView

MAX_BYTES = 500_000_000
"""Unpacked; about ten million rows. The rows of a visit may be anywhere in the file, so all are held in memory."""

_COLUMNS = ("visit", "time", "page")
_ACCESS_LOG = re.compile(r'\[\d\d/\w{3}/\d{4}:[^\]]{8,20}\] "')

_Row = tuple[int, str, str, str, str]
"""Line, visit, time, title and seconds, as written."""
_View = tuple[float, int, str, float | None]
"""Time, line, title and seconds."""


def read_visits(path: Path, skip: Skip, progress: Progress) -> Iterator[LoggedView]:
    """Yields one visit after another, each in time order, once the whole file has been checked."""
    visits = _read(path, skip, progress)
    if not visits:
        raise FootpathError(f"{path} holds no views: no line below the header has a visit, a time and a page.")
    meter = Meter(progress, 0.5, 1.0)
    for done, (name, views) in enumerate(visits.items(), 1):
        views.sort()
        # Files number their visits from 1, so a name alone does not tell visits apart.
        visit = f"{name}@{views[0][0]:.0f}"
        for index, (time, line, title, seconds) in enumerate(views, 1):
            if seconds is None and index < len(views) and views[index][0] - time <= VISIT_GAP:
                seconds = views[index][0] - time
            yield LoggedView(visit, visit, time, title, seconds, line)
        meter(done / len(visits))


def _read(path: Path, skip: Skip, progress: Progress) -> dict[str, list[_View]]:
    lines = table_lines(path, MAX_BYTES, "Split it between visits.")
    header = _header(path, lines)
    rows = list(_rows(lines, header, skip, Meter(progress, 0.0, 0.25)))
    del lines
    day_first, durations = _day_first(path, rows), _durations(path, rows, header.separator)
    visits: dict[str, list[_View]] = defaultdict(list)
    meter = Meter(progress, 0.25, 0.5)
    for line, visit, written, title, seconds in rows:
        if not line % 8192:
            meter(line / rows[-1][0])
        time = read_time(written, day_first)
        if time is None:
            skip(line, f"{excerpt(written)} is not a date and time such as 2024-02-01T09:30:00Z")
        elif seconds not in durations:
            skip(line, f"{excerpt(seconds)} is not a number of seconds")
        else:
            visits[visit].append((time, line, title, durations[seconds]))
    return visits


def _day_first(path: Path, rows: list[_Row]) -> bool:
    try:
        return day_comes_first(map(itemgetter(2), rows))
    except AmbiguousDateError as error:
        line, _, written, _, _ = rows[error.args[0]]
        raise FootpathError(
            f"{path}, line {line}: {excerpt(written)} may have the day or the month first, and the other dates do "
            "not settle it. Write dates as 2024-02-01."
        ) from None


def _durations(path: Path, rows: list[_Row], separator: str) -> dict[str, float | None]:
    """What each readable value of the `seconds` column means."""
    column = dict.fromkeys(map(itemgetter(4), rows))
    marks, doubtful = decimal_marks(column)
    # Commas separate the fields only where numbers are written with a decimal point.
    if doubtful and len(marks) != 1 and separator != ",":
        line = next(row[0] for row in rows if row[4] == doubtful)
        raise FootpathError(
            f"{path}, line {line}: {excerpt(doubtful)} may be thousands of seconds or a fraction, and the other "
            "values do not settle it. Write whole seconds, without a thousands mark."
        )
    durations = {}
    for text in column:
        with suppress(ValueError):
            durations[text] = read_seconds(text, "," if marks == {","} else ".")
    return durations


def _rows(lines: list[str], header: Header, skip: Skip, progress: Progress) -> Iterator[_Row]:
    pick = itemgetter(*map(header.names.index, _COLUMNS))
    timed = header.names.index("seconds") if "seconds" in header.names else None
    for number, cells in table_rows(lines, header, _COLUMNS, skip, progress):
        visit, time, title = pick(cells)
        seconds = "" if timed is None else cell_at(cells, timed).strip()
        # A data frame writes whole numbers with a fraction once their column has a gap.
        yield number, intern(visit.strip().removesuffix(".0")), time.strip(), intern(title.strip()), seconds


def _header(path: Path, lines: list[str]) -> Header:
    if header := find_header(path, lines, _COLUMNS, ["seconds"]):
        return header
    if _ACCESS_LOG.search(first_line(lines)):
        raise FootpathError(f"{path} is a web server's access log, not a CSV of visits. Use `footpath import log`.")
    if "<mediawiki" in "".join(lines[:2]):
        raise FootpathError(f"{path} is a MediaWiki export, not a CSV of visits. Use `footpath import dump`.")
    raise FootpathError(
        f"{path} {header_fault(lines, _COLUMNS)}. Its first line should be visit,time,page or visit,time,page,seconds."
    )
