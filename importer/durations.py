"""Reads a column of seconds, written with a decimal point or a decimal comma."""

import re
import unicodedata
from collections.abc import Iterable

_LONGEST = 64
_UNMEASURED = {"", "-", "n/a", "#n/a", "na", "nan", "none", "null", "\\n"}
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_FRACTION = re.compile(r"(?:\d+|\d{1,3}(?:[., '’\xa0\u202f]\d{3})+)([.,])\d+")
_GROUPED = re.compile(r"\d{1,3}(?:[.,]\d{3})+")


def decimal_marks(column: Iterable[str]) -> tuple[set[str], str]:
    """The decimal marks that the column's values prove, and a value such as 1.200 that depends on them, if any."""
    marks, doubtful = set(), ""
    for text in column:
        if _EITHER_WAY.fullmatch(text):
            doubtful = doubtful or text
        elif (fraction := _FRACTION.fullmatch(text)) and text.count(fraction[1]) == 1:
            marks.add(fraction[1])
    return marks, doubtful


def read_seconds(text: str, mark: str) -> float | None:
    """None where nothing was measured. Raises `ValueError` for what is not a length of time."""
    if text.lower() in _UNMEASURED:
        return None
    if len(text) > _LONGEST:
        raise ValueError(text)
    number = "".join(unicodedata.normalize("NFKC", text).split()).replace("'", "").replace("’", "").removesuffix("s")
    if not _GROUPED.fullmatch(number) or number[0] == "0":
        mark = "," if number.rfind(",") > number.rfind(".") else "."
    elif "," in number and "." in number:
        mark = number[-4]
    seconds = float(number.replace("." if mark == "," else ",", "").replace(",", "."))
    if not 0 <= seconds < 1e9:
        raise ValueError(text)
    return seconds
