"""Reads two-by-two tables, one study a row. A wrong row stops the reading, since leaving it out would bias the rest."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from operator import add, sub
from pathlib import Path
from typing import NoReturn

from footpath.config.errors import FootpathError
from footpath.importer.files import excerpt
from footpath.importer.tables import MAX_PREAMBLE, Header, find_header, header_fault, table_lines, table_rows

COLUMNS = ("study", "events", "total", "control_events", "control_total")
TABLE = "table"
"""An optional column. Only rows that agree in it are pooled."""
MAX_BYTES, MAX_COUNT, MAX_LISTED = 1_000_000, 10**12, 12
_SUM = re.compile(r"((grand |sub-?)?totals?|sum)( \(\d+% CI\))?:?", re.IGNORECASE)
_GROUPED = re.compile(r"[1-9]\d{0,2}([,.'’\s])\d{3}(\1\d{3})*")
_PLAIN = re.compile(r"\+?(\d{1,15})([.,]0{1,2})?")

Row = tuple[str, int, int, int, int]


def read_studies(paths: Sequence[Path], table: str | None, tell: Callable[[str], None]) -> list[list[Row]]:
    """The rows of each file. A file that names no tables is taken whole. `tell` hears of each sum that is left out."""
    files = [_tables(path) for path in paths]
    named = {name for tables in files for name in tables if name}
    if table is None and len(named) > 1:
        raise FootpathError(
            f"These are {len(named)} tables, which may count the same people or have different controls. "
            f"Choose one with --table: {_listed(named)}."
        )
    if table is not None and not named:
        raise FootpathError(f"No file has a column called {TABLE}. Leave out --table.")
    chosen, studies = min(named, default="") if table is None else table, []
    for path, tables in zip(paths, files, strict=True):
        if not (rows := tables.get("") or tables.get(chosen)):
            raise FootpathError(f"{path} has no table {excerpt(chosen)}. It has {_listed(tables)}.")
        studies.append(list(_without_sums(path, rows, tell)))
    return studies


def _tables(path: Path) -> dict[str, dict[int, Row]]:
    """Rows by their table, which may have no name, and by their line."""

    def refuse(line: int, fault: str) -> NoReturn:
        raise FootpathError(f"{path}, line {line}: {fault}. Correct or remove the line.")

    lines = table_lines(path, MAX_BYTES, "Split it, and name all the parts.")
    header, tables = _header(path, lines), dict[str, dict[int, Row]]()
    needed = (*COLUMNS, TABLE) if TABLE in header.names else COLUMNS
    columns = [header.names.index(name) for name in needed]
    for line, cells in table_rows(lines, header, needed, refuse):
        name, *counts = (" ".join(cells[column].split()) for column in columns)
        table = counts.pop() if TABLE in needed else ""
        try:
            events, total, control_events, control_total = map(_count, COLUMNS[1:], counts)
            _check("", events, total)
            _check("control_", control_events, control_total)
        except ValueError as error:
            refuse(line, str(error))
        tables.setdefault(table, {})[line] = name, events, total, control_events, control_total
    if not tables:
        raise FootpathError(f"{path} has a header but no studies.")
    return tables


def _without_sums(path: Path, rows: Mapping[int, Row], tell: Callable[[str], None]) -> Iterator[Row]:
    """A sum is named as one, or adds up two or more studies: all those above it, or those since the last sum."""
    running, kept = [0, 0, 0, 0], 0
    before, kept_before = running, 0
    for line, row in rows.items():
        name, *counts = row
        if (
            _SUM.fullmatch(name)
            or (kept > 1 and counts == running)
            or (kept - kept_before > 1 and counts == list(map(sub, running, before)))
        ):
            tell(f"{path}, line {line}: passed over {excerpt(name)} as a sum of other rows.")
            before, kept_before = running, kept
        else:
            running, kept = list(map(add, running, counts)), kept + 1
            yield row
    if not kept:
        raise FootpathError(f"{path} has sums but no studies.")


def _listed(tables: Collection[str]) -> str:
    return ", ".join(map(excerpt, sorted(tables)[:MAX_LISTED])) + " and more" * (len(tables) > MAX_LISTED)


def _header(path: Path, lines: list[str]) -> Header:
    """People also write "Control events"."""
    spelled = [re.sub(r"(?i)(?<=control)[ -]?(?=events|total)", "_", line) for line in lines[:MAX_PREAMBLE]]
    if header := find_header(path, spelled, COLUMNS, [TABLE]):
        return header
    raise FootpathError(f"{path} {header_fault(spelled, COLUMNS)}. It needs the columns {', '.join(COLUMNS)}.")


def _count(column: str, text: str) -> int:
    """A count is whole, so 1,234 and 1.234 can only group thousands. 12.000 could be 12."""
    if plain := _PLAIN.fullmatch(text):
        digits = plain[1]
    elif _GROUPED.fullmatch(text) and not re.fullmatch(r"\d+\.000", text):
        digits = re.sub(r"\D", "", text)
    else:
        raise ValueError(f"{column} is {excerpt(text)}, where a whole number from 0, in plain digits, is needed")
    if len(digits) > 15 or int(digits) > MAX_COUNT:
        raise ValueError(f"{column} is more than {MAX_COUNT:,}")
    return int(digits)


def _check(group: str, events: int, total: int) -> None:
    if not total:
        raise ValueError(f"{group}total is 0, so there is nobody to compare")
    if events > total:
        raise ValueError(f"{group}events ({events:,}) is more than {group}total ({total:,})")
