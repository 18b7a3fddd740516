"""Streams the rows of a dump. Each is parsed alone, so a broken one costs no other, and no entity is defined."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import cast

from lxml import etree

from footpath.config.errors import FootpathError
from footpath.importer.files import Progress, Skip, excerpt, read_text

LONGEST_ROW = 1 << 20
"""Characters. The network allows a post 30,000."""

_START = re.compile(r"<row(?=[\s/])")
_ROW = re.compile(r"""(?:[^"'>]++|"[^"]*+"|'[^']*+')*+>""")
# Older dumps hold control characters, which XML forbids.
_FORBIDDEN = re.compile(r"&#x0*(?:[0-8BCEF]?|1[0-9A-F]|FFF[EF]);", re.IGNORECASE)

Row = dict[str, str]


def find_table(folder: Path, table: str) -> Path | None:
    pattern = re.compile(rf"{table}\.xml(\.(gz|bz2|xz))?", re.IGNORECASE)
    return next((path for path in sorted(folder.iterdir()) if pattern.fullmatch(path.name)), None)


def read_rows(path: Path, table: str, skip: Skip, progress: Progress) -> Iterator[tuple[int, Row]]:
    """With the number of the line on which each starts."""
    pieces = _pieces(path, progress)
    last = next(pieces)
    if "<!DOCTYPE" in last.upper():
        raise FootpathError(f"{path} declares a document type or entities, which no Stack Exchange dump does.")
    if not re.search(rf"<{table}[\s/>]", last, re.IGNORECASE):
        raise FootpathError(f"{path} is not a dump's table of {table}: it begins with {excerpt(last)}.")
    line = 1 + last.count("\n")
    for last in pieces:
        if row := _parse(last):
            yield line, row
        else:
            skip(line, "the row is not well-formed XML")
        line += last.count("\n")
    if not re.search(rf"</{table}\s*>|<{table}\s*/>", last, re.IGNORECASE):
        raise FootpathError(f"{path} is cut short: it ends before </{table}>. Unpack or copy it again.")


def _pieces(path: Path, progress: Progress) -> Iterator[str]:
    """What comes before the first row, and then each row without its name."""
    rest = ""
    for text in read_text(path, progress):
        *whole, rest = _START.split(rest + text)
        yield from whole
        if len(rest) > LONGEST_ROW:
            raise FootpathError(f"{path} is not a Stack Exchange dump: it goes on for over 1 MB without a row.")
    yield rest


def _parse(piece: str) -> Row:
    if not (tag := _ROW.match(piece)):
        return {}
    try:
        return cast("Row", dict(etree.fromstring(f"<row{_FORBIDDEN.sub('', tag[0][:-1].rstrip('/'))}/>").items()))
    except etree.XMLSyntaxError:
        return {}
