"""Reads a sheet of answers that has a row a member and a column an item, or the other way round."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple

from footpath.config.errors import FootpathError
from footpath.importer.files import Skip, excerpt
from footpath.importer.tables import (
    MAX_PREAMBLE,
    SEPARATORS,
    Header,
    cell_at,
    cells_of,
    header_fault,
    possible_headers,
    table_rows,
)

COLUMNS = ("item", "member", "answer")

_FORMS = "It should have the columns item,member,answer, or a column called member and then one for each item."
_LONGEST_COMPOSED = 1000
_TURNED = {"item", "items", "question", "questions"}
_NAMING = re.compile(r"((your |full |user)?name|e-?mail( address)?)[:?]?")
_SUMMARIES = {"total", "totals", "grand total", "sum", "mean", "average"}
_WHOLE = re.compile(r"(-?\d{1,15})[.,]00?")
_WIDE_DIGITS = str.maketrans({0xFF10 + digit: str(digit) for digit in range(10)})

Row = tuple[int, str, str, str]
"""Line, item, member and answer."""


class Layout(NamedTuple):
    header: Header
    naming: int
    """The column that names the rows."""
    answering: list[int]
    turned: bool
    """Whether the rows are items."""

    def described(self) -> str:
        name = self.header.names[self.naming]
        column = f"the column {excerpt(name)}" if name else "the first column"
        used = {self.naming, *self.answering}
        left = [one for at, one in enumerate(self.header.names) if one and at not in used]
        members = f"that line, and items by {column}" if self.turned else column
        rest = f" Left out: {', '.join(map(excerpt, left))}." if left else ""
        return f"The header is line {self.header.line}. Members are named by {members}.{rest}"


def composed(form: Literal["NFC", "NFKC"], cell: str) -> str:
    """A long cell stays as it is, since putting a run of accents in order takes quadratic time."""
    return unicodedata.normalize(form, cell) if len(cell) <= _LONGEST_COMPOSED else cell


def tidy(cell: str) -> str:
    """A data frame writes whole numbers with a fraction once their column has a gap."""
    text = " ".join(composed("NFC", cell).translate(_WIDE_DIGITS).split())
    return whole[1] if (whole := _WHOLE.fullmatch(text)) else text


def layout_of(path: Path, lines: list[str]) -> Layout:
    """A form's export begins with the time, and may then say who answered."""
    header = _header(lines)
    if not header or any(len(set(COLUMNS) & set(one.names)) > 1 for one in possible_headers(lines)):
        raise FootpathError(f"{path} {header_fault(lines, COLUMNS)}. {_FORMS}")
    lowered = [name.lower() for name in header.names]
    personal = [at for at, name in enumerate(lowered) if _NAMING.fullmatch(name)] if lowered[0] == "timestamp" else []
    naming = lowered.index("member") if "member" in lowered else next(iter(personal), 0)
    left = {naming, *personal, *([0] if lowered[0] == "timestamp" else [])}
    answering = [at for at, name in enumerate(lowered) if name and at not in left]
    if twice := [name for name, count in Counter(header.names[at] for at in answering).items() if count > 1]:
        raise FootpathError(f"{path}, line {header.line}: two columns are called {excerpt(twice[0])}. Rename one.")
    return Layout(header, naming, answering, lowered[naming] in _TURNED)


def sheet_rows(path: Path, lines: list[str], layout: Layout, skip: Skip) -> Iterator[Row]:
    seen: dict[str, int] = {}
    for line, cells in table_rows(lines, layout.header, [], skip):
        if not (row := cell_at(cells, layout.naming).strip()):
            if "".join(cells).strip():
                skip(line, "no item" if layout.turned else "no member")
        elif row.lower().rstrip(":") in _SUMMARIES:
            skip(line, f"{excerpt(row)} sums up the other rows")
        elif seen.setdefault(row, line) == line:
            for at in layout.answering[: bisect_left(layout.answering, len(cells))]:
                column = layout.header.names[at]
                yield (line, row, column, cells[at]) if layout.turned else (line, column, row, cells[at])
        elif lines[line - 1] != lines[seen[row] - 1]:
            raise FootpathError(f"{path}, line {line}: {excerpt(row)} is on line {seen[row]} too. {_FORMS}")


def _header(lines: list[str]) -> Header | None:
    """The first line that has a column called member, or else the first that is about as full as any and no title."""
    # Text is likelier to hold commas than the other separators, so they lose a tie.
    rows = max((_split(lines, separator) for separator in reversed(SEPARATORS)), key=_likelihood)
    if named := next(filter(_names_members, rows), None):
        return named
    most = max(map(_filled, rows), default=0)
    full = [one for one in rows if _filled(one) >= max(2, most - 1)]
    if len(full) < 2 or not full[0].names[0] or _filled(full[0]) == most:
        return next(iter(full), None)
    first, second, *_ = full
    below = rows[rows.index(second) + 1 :]
    heads = second.names[1:]
    if len(set(heads)) == len(heads) and set(heads).isdisjoint(cell for one in below for cell in one.names if cell):
        return second
    # R writes no heading over the names of the rows.
    short = all(len(one.names) == len(first.names) + 1 for one in full[1:])
    return first._replace(names=["", *first.names]) if short else first


def _split(lines: list[str], separator: str) -> list[Header]:
    """The first lines, as far as they hold the separator."""
    rows = []
    for number, line in enumerate(islice(lines, MAX_PREAMBLE), 1):
        with suppress(ValueError):
            if len(cells := cells_of(line, separator)) > 1:
                rows.append(Header(number, separator, [tidy(cell) for cell in cells]))
    return rows


def _likelihood(rows: list[Header]) -> tuple[bool, int]:
    """The right separator gives most lines the same width."""
    return any(map(_names_members, rows)), max(Counter(len(one.names) for one in rows).values(), default=0)


def _names_members(row: Header) -> bool:
    return _filled(row) > 1 and "member" in map(str.lower, row.names)


def _filled(row: Header) -> int:
    return sum(map(bool, row.names))
