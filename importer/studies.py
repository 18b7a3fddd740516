"""Reads two-by-two tables, one study a row. A wrong row stops the reading, since leaving it out would bias the rest."""

import re
from pathlib import Path
from typing import NoReturn

from footpath.config.errors import FootpathError
from footpath.importer.files import excerpt
from footpath.importer.tables import MAX_PREAMBLE, Header, find_header, header_fault, table_lines, table_rows

COLUMNS = ("study", "events", "total", "control_events", "control_total")
MAX_BYTES, MAX_COUNT = 1_000_000, 10**12
_SUM = re.compile(r"(grand )?totals?:?|sum:?", re.IGNORECASE)
_GROUPED = re.compile(r"[1-9]\d{0,2}([,.'’\s])\d{3}(\1\d{3})*")
_PLAIN = re.compile(r"\+?(\d{1,15})([.,]0{1,2})?")

Row = tuple[str, int, int, int, int]


def read_studies(path: Path) -> list[Row]:
    def refuse(line: int, fault: str) -> NoReturn:
        raise FootpathError(f"{path}, line {line}: {fault}. Correct or remove the line.")

    lines = table_lines(path, MAX_BYTES, "Split it, and name all the parts.")
    header, rows = _header(path, lines), list[Row]()
    columns = [header.names.index(name) for name in COLUMNS]
    for line, cells in table_rows(lines, header, COLUMNS, refuse):
        name, *counts = (" ".join(cells[column].split()) for column in columns)
        if _SUM.fullmatch(name):
            continue
        try:
            events, total, control_events, control_total = map(_count, COLUMNS[1:], counts)
            _check("", events, total)
            _check("control_", control_events, control_total)
        except ValueError as error:
            refuse(line, str(error))
        rows.append((name, events, total, control_events, control_total))
    if not rows:
        raise FootpathError(f"{path} has a header but no studies.")
    return rows


def _header(path: Path, lines: list[str]) -> Header:
    """People also write "Control events"."""
    spelled = [re.sub(r"(?i)(?<=control)[ -]?(?=events|total)", "_", line) for line in lines[:MAX_PREAMBLE]]
    if header := find_header(path, spelled, COLUMNS):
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
