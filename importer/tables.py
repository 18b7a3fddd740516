"""Reads CSV as people save it: any common separator and encoding, lines above the header, columns in any order."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from bs4 import UnicodeDammit

from footpath.config.errors import FootpathError
from footpath.importer.files import MAX_LINE, Progress, Skip, excerpt, read_blocks

MAX_PREAMBLE = 50
"""Lines above the header."""
SEPARATORS = ",;\t|"
MAX_CELL_LINES = 20

_OPENS = re.compile(f'(?:^|[{SEPARATORS}])"(?:[^"]|"")*$')
_CLOSES = re.compile(f'(?:[^"]|"")*"(?:[{SEPARATORS}]|$)')


class Header(NamedTuple):
    line: int
    separator: str
    names: list[str]


def table_lines(path: Path, max_bytes: int, if_too_large: str) -> list[str]:
    data = bytearray()
    for block in read_blocks(path, lambda share: None):
        data += block
        if len(data) > max_bytes:
            raise FootpathError(f"{path} is larger than {max_bytes // 10**6} MB. {if_too_large}")
    decoded = UnicodeDammit(bytes(data), user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if decoded is None:
        raise FootpathError(f"{path} is not text. Save it as CSV in UTF-8.")
    return decoded.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def join_broken_cells(lines: list[str]) -> None:
    """Puts a quoted cell with line breaks on its first line. Its other lines become empty, so that numbers hold."""
    for first, line in enumerate(lines):
        if line.count('"') % 2 and len(line) <= MAX_LINE and _OPENS.search(line):
            quotes = 1
            for last in range(first + 1, min(first + MAX_CELL_LINES, len(lines))):
                quotes += lines[last].count('"')
                if not quotes % 2:
                    if _CLOSES.match(lines[last][:MAX_LINE]):
                        lines[first : last + 1] = [" ".join(lines[first : last + 1]), *[""] * (last - first)]
                    break


def find_header(path: Path, lines: list[str], columns: Sequence[str], optional: Sequence[str] = ()) -> Header | None:
    """The first line that names all the columns. Names are in lower case."""
    for header in possible_headers(lines):
        if set(columns) <= set(header.names):
            if twice := [name for name in (*columns, *optional) if header.names.count(name) > 1]:
                raise FootpathError(f"{path}, line {header.line}: two columns are called {twice[0]}. Rename one.")
            return header
    return None


def possible_headers(lines: list[str]) -> Iterator[Header]:
    for number, line in enumerate(lines[:MAX_PREAMBLE], 1):
        for separator in SEPARATORS:
            names = [name.strip(" \t\xa0\"'#\ufeff").lower() for name in line[:MAX_LINE].split(separator)]
            yield Header(number, separator, names)


def header_fault(lines: list[str], columns: Sequence[str]) -> str:
    """Why `find_header` found none, in words that follow the file's name."""
    missing = min(([name for name in columns if name not in one.names] for one in possible_headers(lines)), key=len)
    if len(missing) < len(columns):
        return f"has no column called {' or '.join(missing)}"
    return f"has no header: it begins with {excerpt(first_line(lines))}"


def first_line(lines: list[str]) -> str:
    return next((line for line in lines if line.strip()), "")[:MAX_LINE]


def table_rows(
    lines: list[str], header: Header, needed: Sequence[str], skip: Skip, progress: Progress = lambda share: None
) -> Iterator[tuple[int, list[str]]]:
    """Each line's number and its cells, not stripped. The `needed` ones are filled, but later ones may be missing.

    Empty lines and repeats of the header are passed over.
    """
    columns, width = [header.names.index(name) for name in needed], len(header.names)
    shortest, separator, heading = max(columns, default=0) + 1, header.separator, lines[header.line - 1]
    for number, line in enumerate(islice(lines, header.line, None), header.line + 1):
        if not number % 8192:
            progress(number / len(lines))
        try:
            cells = cells_of(line, separator)
            if len(cells) != width and (len(cells) < shortest or "".join(cells[width:]).strip()):
                raise ValueError(f"{len(cells)} fields where the header has {width}")
            for column in columns:
                if not cells[column].strip():
                    raise ValueError(f"no {header.names[column]}")
        except ValueError as error:
            if line.strip(f' \t"{separator}'):
                skip(number, str(error))
            continue
        if line != heading:
            yield number, cells


def cell_at(cells: list[str], column: int) -> str:
    """Short rows are not padded, or each would cost as much as the header is wide."""
    return cells[column] if column < len(cells) else ""


def cells_of(line: str, separator: str) -> list[str]:
    """Each line is read alone, so that a stray quote spoils only its own. Raises `ValueError`."""
    if len(line) > MAX_LINE:
        raise ValueError(f"longer than {MAX_LINE:,} characters")
    if '"' not in line:
        return line.split(separator)
    if line.count('"') % 2 and f'{separator}"' in separator + line:
        raise ValueError("a quote is not closed")
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
