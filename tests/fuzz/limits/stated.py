"""Reads the tables of docs/limits.md."""

import re
from typing import NamedTuple

from demo.mediawiki import CHECKOUT

_UNITS = {"": 1, " kB": 10**3, " MB": 10**6, " KiB": 2**10, " MiB": 2**20}
_ROW = re.compile(r"^\| (.+?) \| (\d[\d,]*)( [kKM]i?B|)(.*) \|$", re.MULTILINE)


class Limit(NamedTuple):
    figure: int
    last_cell: str


def _limits(text: str) -> dict[str, Limit]:
    rows = _ROW.findall(text)
    assert len(rows) == text.count("\n| ") - text.count("\n| What |") == len({row[0] for row in rows})
    return {
        what: Limit(int(digits.replace(",", "")) * _UNITS[unit], rest.rpartition("| ")[2].strip("`"))
        for what, digits, unit, rest in rows
    }


TRIED, NOT_TRIED = map(_limits, (CHECKOUT / "docs/limits.md").read_text().split("\n## Not tried\n"))
