"""Reads a CSV of visits: `visit,time,page` and optionally `seconds`."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from operator import itemgetter
from pathlib import Path
from sys import intern
from typing import NamedTuple

from bs4 import UnicodeDammit

from footpath.config.errors import FootpathError
from footpath.importer.durations import decimal_marks, read_seconds
from footpath.importer.files import MAX_LINE, Meter, Progress, Skip, excerpt, read_blocks
from footpath.importer.times import AmbiguousDateError, day_comes_first, read_time
from footpath.learner.records import VISIT_GAP, LoggedView

MAX_BYTES = 500_000_000
"""Unpacked; about ten million rows. The rows of a visit may be anywhere in the file, so all are held in memory."""
MAX_PREAMBLE = 50
"""Lines above the header."""

_COLUMNS = ("visit", "time", "page")
_ACCESS_LOG = re.compile(r'\[\d\d/\w{3}/\d{4}:[^\]]{8,20}\] "')

_Row = tuple[int, str, str, str, str]
"""Line, visit, time, title and seconds, as written."""
_View = tuple[float, int, str, float | None]
"""Time, line, title and seconds."""


class _Header(NamedTuple):
    line: int
    separator: str
    names: list[str]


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
    lines = _lines(path)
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


def _rows(lines: list[str], header: _Header, skip: Skip, progress: Progress) -> Iterator[_Row]:
    columns = [header.names.index(name) for name in _COLUMNS]
    pick, needed, width = itemgetter(*columns), max(columns) + 1, len(header.names)
    timed = header.names.index("seconds") if "seconds" in header.names else MAX_LINE
    separator, heading = header.separator, lines[header.line - 1]
    for number, line in enumerate(islice(lines, header.line, None), header.line + 1):
        if not number % 8192:
            progress(number / len(lines))
        try:
            cells = line.split(separator) if '"' not in line and len(line) <= MAX_LINE else _cells(line, separator)
            if len(cells) != width and (len(cells) < needed or "".join(cells[width:]).strip()):
                raise ValueError(f"{len(cells)} fields where the header has {width}")
            visit, time, title = pick(cells)
            # A data frame writes whole numbers with a fraction once their column has a gap.
            visit, time, title = visit.strip().removesuffix(".0"), time.strip(), title.strip()
            if not (visit and time and title):
                raise ValueError(f"no {_COLUMNS[(visit, time, title).index('')]}")
        except ValueError as error:
            if line.strip(f' \t"{separator}'):
                skip(number, str(error))
            continue
        if line != heading:
            yield number, intern(visit), time, intern(title), cells[timed].strip() if timed < len(cells) else ""


def _lines(path: Path) -> list[str]:
    blocks = read_blocks(path, lambda share: None)
    data = bytearray()
    for block in blocks:
        data += block
        if len(data) > MAX_BYTES:
            raise FootpathError(f"{path} is larger than {MAX_BYTES // 10**6} MB. Split it between visits.")
    decoded = UnicodeDammit(bytes(data), user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if decoded is None:
        raise FootpathError(f"{path} is not text. Save it as CSV in UTF-8.")
    return decoded.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def _header(path: Path, lines: list[str]) -> _Header:
    closest: list[str] = []
    for number, line in enumerate(lines[:MAX_PREAMBLE], 1):
        for separator in ",;\t|":
            names = [name.strip(" \t\xa0\"'#\ufeff").lower() for name in line[:MAX_LINE].split(separator)]
            found = [name for name in _COLUMNS if name in names]
            if len(found) == len(_COLUMNS):
                if twice := [name for name in (*_COLUMNS, "seconds") if names.count(name) > 1]:
                    raise FootpathError(f"{path}, line {number}: two columns are called {twice[0]}. Rename one.")
                return _Header(number, separator, names)
            closest = max(closest, found, key=len)
    first = next((line for line in lines if line.strip()), "")
    if _ACCESS_LOG.search(first[:MAX_LINE]):
        raise FootpathError(f"{path} is a web server's access log, not a CSV of visits. Use `footpath import log`.")
    if "<mediawiki" in "".join(lines[:2]):
        raise FootpathError(f"{path} is a MediaWiki export, not a CSV of visits. Use `footpath import dump`.")
    missing = " or ".join(name for name in _COLUMNS if name not in closest)
    cause = f"has no column called {missing}" if closest else f"has no header: it begins with {excerpt(first)}"
    raise FootpathError(f"{path} {cause}. Its first line should be visit,time,page or visit,time,page,seconds.")


def _cells(line: str, separator: str) -> list[str]:
    """No title holds a line break, so each line is read alone and a stray quote spoils only its own."""
    if len(line) > MAX_LINE:
        raise ValueError(f"longer than {MAX_LINE:,} characters")
    if line.count('"') % 2 and f'{separator}"' in separator + line:
        raise ValueError("a quote is not closed")
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
