"""Reads the times in a column, however they are spelled. A time without a zone is UTC."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime

from dateutil import parser

_EPOCH = datetime(1970, 1, 1)  # noqa: DTZ001
_NUMERIC_DATE = re.compile(r"(\d{1,2})([./-])(\d{1,2})\2(\d{4}|\d{2})\b,?(.*)")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_LOG_CLOCK = re.compile(r"(?<=/\d{4}):")
_SPREADSHEET_EPOCH = 25569
"""1970-01-01 as spreadsheets count days."""
_EARLIEST, _LATEST = 0, 4102444800
"""1970 and 2100."""


class AmbiguousDateError(Exception):
    """A column does not show whether its dates put the day or the month first. Holds the index of one of them."""


def day_comes_first(column: Iterable[str]) -> bool:
    """Whether 01/02/2024 is in February, going by the column's other dates."""
    orders: set[bool] = set()
    doubtful = None
    for index, text in enumerate(column):
        if date := _NUMERIC_DATE.match(text):
            first, second = int(date[1]), int(date[3])
            if date[2] == "." or first > 12 >= second:
                orders.add(True)
            elif second > 12 >= first:
                orders.add(False)
            if doubtful is None and first != second and max(first, second) <= 12:
                doubtful = index
    if len(orders) != 1 and doubtful is not None:
        raise AmbiguousDateError(doubtful)
    return False not in orders


def read_time(text: str, day_first: bool) -> float | None:
    """Unix seconds, or None for what is not a time."""
    try:
        if text[4:5] == "-" or not _NUMBER.fullmatch(text):
            moment = _moment(text, day_first)
            time = moment.timestamp() if moment.tzinfo else (moment - _EPOCH).total_seconds()
        else:
            time = _count(text)
    except (ValueError, ArithmeticError):
        return None
    return time if _EARLIEST <= time < _LATEST else None


def _count(text: str) -> float:
    """The kinds of number lie far apart for any date on which there were wikis."""
    if len(text) == 14 and text.isdigit():
        return datetime.strptime(text, "%Y%m%d%H%M%S").replace(tzinfo=UTC).timestamp()
    number = float(text.replace(",", "."))
    if 30_000 < number < 80_000:
        return round((number - _SPREADSHEET_EPOCH) * 86400)
    if number < 1e8:
        raise ValueError(text)
    return number if number < 1e11 else number / 1000


def _moment(text: str, day_first: bool) -> datetime:
    if date := _NUMERIC_DATE.match(text):
        day, month = (date[1], date[3]) if day_first else (date[3], date[1])
        century = "" if len(date[4]) == 4 else "20" if date[4] < "70" else "19"
        text = f"{century}{date[4]}-{month:0>2}-{day:0>2}{date[5]}"
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        if len(text) > 64:
            raise
    # A missing year stays 1, which is out of range, instead of becoming the current one.
    return parser.parse(_LOG_CLOCK.sub(" ", text.strip("[]")), default=datetime.min, tzinfos=_zone)  # noqa: DTZ901


def _zone(name: str | None, offset: int | None) -> int:
    if name and offset is None:
        raise ValueError(f"{name} means different offsets in different countries")
    return offset or 0
