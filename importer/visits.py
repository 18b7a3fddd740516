"""Reads a CSV of visits: `visit,time,page` and optionally `seconds`."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from io import StringIO
from itertools import islice
from operator import itemgetter
from pathlib import Path
from sys import intern
from typing import NamedTuple

from charset_normalizer import from_bytes

from footpath.config.errors import FootpathError
from footpath.importer.files import MAX_LINE, Meter, Progress, Skip, excerpt, read_blocks
from footpath.importer.times import AmbiguousDateError, day_comes_first, read_time
from footpath.learner.records import VISIT_GAP, LoggedView

MAX_BYTES = 500_000_000
"""Unpacked; about ten million rows. The rows of a visit may be anywhere in the file, so all are held in memory."""
MAX_PREAMBLE = 50
"""Lines above the header."""

_COLUMNS = ("visit", "time", "page")
_UNMEASURED = {"", "-", "n/a", "#n/a", "na", "nan", "none", "null", "\\n"}
_THOUSANDS = re.compile(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?")
_ACCESS_LOG = re.compile(r'\[\d\d/\w{3}/\d{4}:[^\]]{8,20}\] "')

_Row = tuple[int, str, str, str, float | None]
"""Line, visit, time as written, title and seconds."""
_View = tuple[float, int, str, float | None]
"""Time, line, title and seconds."""


class _Header(NamedTuple):
    line: int
    separator: str
    names: list[str]


def read_visits(path: Path, skip: Skip, progress: Progress) -> Iterator[LoggedView]:
    """Yields one visit after another, each in time order, once the whole file has been checked."""
    visits = _group(path, list(_rows(path, skip, Meter(progress, 0.0, 0.4))), skip)
    if not visits:
        raise FootpathError(f"{path} holds no views: no line below the header has a visit, a time and a page.")
    meter = Meter(progress, 0.4, 1.0)
    for done, (name, views) in enumerate(visits.items(), 1):
        views.sort()
        # Files number their visits from 1, so a name alone does not tell visits apart.
        visit = f"{name}@{views[0][0]:.0f}"
        for index, (time, line, title, seconds) in enumerate(views, 1):
            if seconds is None and index < len(views) and views[index][0] - time <= VISIT_GAP:
                seconds = views[index][0] - time
            yield LoggedView(visit, visit, time, title, seconds, line)
        meter(done / len(visits))


def _group(path: Path, rows: list[_Row], skip: Skip) -> dict[str, list[_View]]:
    try:
        day_first = day_comes_first(map(itemgetter(2), rows))
    except AmbiguousDateError as error:
        line, _, written, _, _ = rows[error.args[0]]
        raise FootpathError(
            f"{path}, line {line}: {excerpt(written)} may have the day or the month first, and the other dates do "
            "not settle it. Write dates as 2024-02-01."
        ) from None
    visits: dict[str, list[_View]] = defaultdict(list)
    for line, visit, written, title, seconds in rows:
        time = read_time(written, day_first)
        if time is None:
            skip(line, f"{excerpt(written)} is not a date and time such as 2024-02-01T09:30:00Z")
        else:
            visits[visit].append((time, line, title, seconds))
    return visits


def _rows(path: Path, skip: Skip, progress: Progress) -> Iterator[_Row]:
    lines = _lines(path)
    header = _header(path, lines)
    columns = [header.names.index(name) for name in _COLUMNS]
    pick, needed, width = itemgetter(*columns), max(columns) + 1, len(header.names)
    timed = header.names.index("seconds") if "seconds" in header.names else MAX_LINE
    for number, line in enumerate(islice(lines, header.line, None), header.line + 1):
        if not number % 8192:
            progress(number / len(lines))
        try:
            cells = _cells(line, header.separator)
            if len(cells) < needed or (len(cells) > width and "".join(cells[width:]).strip()):
                raise ValueError(f"{len(cells)} fields where the header has {width}")
            visit, time, title = map(str.strip, pick(cells))
            if not (visit and time and title):
                raise ValueError(f"no {_COLUMNS[(visit, time, title).index('')]}")
            seconds = _seconds(cells[timed], header.separator) if timed < len(cells) else None
        except ValueError as error:
            if line.strip(f' \t"{header.separator}') and line != lines[header.line - 1]:
                skip(number, str(error))
            continue
        if line != lines[header.line - 1]:
            yield number, intern(visit), time, intern(title), seconds


def _lines(path: Path) -> list[str]:
    blocks = read_blocks(path, lambda share: None)
    data = bytearray()
    for block in blocks:
        data += block
        if len(data) > MAX_BYTES:
            raise FootpathError(f"{path} is larger than {MAX_BYTES // 10**6} MB. Split it between visits.")
    decoded = from_bytes(data, cp_isolation=["utf_8", "utf_16", "utf_16_le", "cp1252"], threshold=1.0).best()
    if decoded is None:
        raise FootpathError(f"{path} is not text. Save it as CSV in UTF-8.")
    return StringIO(str(decoded), newline=None).read().split("\n")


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
    if '"' not in line:
        return line.split(separator)
    if line.count('"') % 2 and f'{separator}"' in separator + line:
        raise ValueError("a quote is not closed")
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _seconds(text: str, separator: str) -> float | None:
    try:
        seconds = float(text)
    except ValueError:
        seconds = _spelled_seconds("".join(text.split()), separator)
    if not 0 <= seconds < 1e9:
        if text.strip().lower() in _UNMEASURED:
            return None
        raise ValueError(f"{excerpt(text)} is not a number of seconds")
    return seconds


def _spelled_seconds(text: str, separator: str) -> float:
    """Where commas separate the fields, numbers have a decimal point; elsewhere a comma is the decimal mark."""
    text = text.replace("'", "").replace("’", "").removesuffix("s")
    if _THOUSANDS.fullmatch(text) and (separator == "," or "." in text):
        text = text.replace(",", "")
    elif "," in text:
        text = text.replace(".", "").replace(",", ".")
    try:
        return float(text)
    except ValueError:
        return -1.0
