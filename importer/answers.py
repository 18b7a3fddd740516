"""Reads members' answers from CSV: rows of `item,member,answer`, or a sheet of members by items."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from footpath.config.errors import FootpathError
from footpath.importer.files import Skip, excerpt
from footpath.importer.tables import (
    MAX_PREAMBLE,
    SEPARATORS,
    Header,
    cells_of,
    find_header,
    header_fault,
    join_broken_cells,
    possible_headers,
    table_lines,
    table_rows,
)
from footpath.learner.arrays import Ids
from footpath.learner.consensus.analysis import FEWEST_MEMBERS
from footpath.learner.consensus.answers import FIVE_POINT, OWN_OPTIONS, POINTS, Answers

MAX_BYTES, MAX_ANSWERS = 100_000_000, 1_000_000
MOST_SHARED_OPTIONS = 12
FIVE_POINTS = [str(point + 1) for point in range(POINTS)]

_COLUMNS = ("item", "member", "answer")
_FORMS = "It should have the columns item,member,answer, or a column called member and then one for each item."
_UNANSWERED = {"", "-", "–", "n/a", "#n/a", "na", "nan", "null", "\\n"}
_FAULTS = {"#div/0!", "#name?", "#null!", "#num!", "#ref!", "#value!"}
_SUMMARIES = {"total", "totals", "grand total", "sum", "mean", "average"}
_WHOLE = re.compile(r"(-?\d{1,15})[.,]00?")
_WIDE_DIGITS = str.maketrans({0xFF10 + digit: str(digit) for digit in range(10)})

_Row = tuple[int, str, str, str]
"""Line, item, member and answer."""


class Sheet(NamedTuple):
    answers: Answers
    items: list[str]
    members: list[str]
    options: list[list[str]]
    """By item."""


def read_answers(path: Path, skip: Skip, *, ordinal: bool = False) -> Sheet:
    """With `ordinal`, items whose answers are all from 1 to 5 are five-point items."""
    lines = table_lines(path, MAX_BYTES, "Split it between items.")
    join_broken_cells(lines)
    header = find_header(path, lines, _COLUMNS)
    rows = _long_rows(lines, header, skip) if header else _sheet_rows(path, lines, skip)
    items: dict[str, int] = {}
    members: dict[str, int] = {}
    labels: dict[str, tuple[int, str]] = {}
    given: dict[tuple[int, int], int] = {}
    tidy = cache(_tidy)
    for line, item, member, written in rows:
        if (answer := tidy(written)).lower() in _UNANSWERED:
            continue
        if answer.lower() in _FAULTS:
            skip(line, f"the spreadsheet's error {answer} for {excerpt(item)}")
            continue
        label = labels.setdefault(answer.casefold(), (len(labels), answer))[0]
        pair = items.setdefault(tidy(item), len(items)), members.setdefault(tidy(member), len(members))
        if given.get(pair, label) != label:
            skip(line, f"the earlier answer of {excerpt(member)} to {excerpt(item)}, which this line replaces")
        given[pair] = label
        if len(given) > MAX_ANSWERS:
            raise FootpathError(f"{path} holds more than {MAX_ANSWERS:,} answers. Split it between items.")
    if not given:
        raise FootpathError(f"{path} holds no answers below its header.")
    if len(members) < FEWEST_MEMBERS:
        raise FootpathError(f"{path} has answers from {len(members)} of the {FEWEST_MEMBERS} members that it takes.")
    if len(given) == len(items):
        raise FootpathError(f"{path} has no item that two members answered, so there is no agreement to measure.")
    numbers, who = np.array(list(given)).T
    names = [name for _, name in labels.values()]
    scale, options = _scales(numbers, np.array(list(given.values())), names, ordinal)
    if ordinal and FIVE_POINT not in scale:
        raise FootpathError(f"{path} has no five-point item: --ordinal is for answers from 1 to 5.")
    places = [{name: place for place, name in enumerate(own)} for own in options]
    chosen = np.array([places[item][names[label]] for (item, _), label in given.items()])
    counts = np.array([max(len(own), 2) for own in options])
    return Sheet(Answers(numbers, who, chosen, counts, scale, len(members)), list(items), list(members), options)


def lookalikes(names: Iterable[str]) -> tuple[str, str] | None:
    """Two names that may be one, typed in two ways. They may as well be two, so they are not merged."""
    seen: dict[str, str] = {}
    for name in names:
        if (other := seen.setdefault(unicodedata.normalize("NFKC", name).casefold().strip(".?!\0"), name)) != name:
            return other, name
    return None


def _tidy(cell: str) -> str:
    """A data frame writes whole numbers with a fraction once their column has a gap."""
    text = " ".join(unicodedata.normalize("NFC", cell).translate(_WIDE_DIGITS).split())
    return whole[1] if (whole := _WHOLE.fullmatch(text)) else text


def _long_rows(lines: list[str], header: Header, skip: Skip) -> Iterator[_Row]:
    item, member, answer = map(header.names.index, _COLUMNS)
    for line, cells in table_rows(lines, header, _COLUMNS[:2], skip):
        yield line, cells[item], cells[member], cells[answer]


def _sheet_rows(path: Path, lines: list[str], skip: Skip) -> Iterator[_Row]:
    """One whose first column is called item or question has a row an item, and a column a member."""
    if any(len(set(_COLUMNS) & set(one.names)) > 1 for one in possible_headers(lines)):
        raise FootpathError(f"{path} {header_fault(lines, _COLUMNS)}. {_FORMS}")
    header = _sheet_header(path, lines)
    lowered = [name.lower() for name in header.names]
    who = lowered.index("member") if "member" in lowered else 0
    turned = lowered[who] in ("item", "question")
    items = [(column, name) for column, name in enumerate(header.names) if name and column != who]
    if twice := [name for name, count in Counter(name for _, name in items).items() if count > 1]:
        raise FootpathError(f"{path}, line {header.line}: two columns are called {excerpt(twice[0])}. Rename one.")
    seen: dict[str, int] = {}
    for line, cells in table_rows(lines, header, [], skip):
        if not (member := cells[who].strip()):
            if "".join(cells).strip():
                skip(line, "no member")
        elif member.lower().rstrip(":") in _SUMMARIES:
            skip(line, f"{excerpt(member)} sums up the other rows")
        elif seen.setdefault(member, line) == line:
            for column, name in items:
                yield (line, member, name, cells[column]) if turned else (line, name, member, cells[column])
        elif lines[line - 1] != lines[seen[member] - 1]:
            raise FootpathError(f"{path}, line {line}: {excerpt(member)} is on line {seen[member]} too. {_FORMS}")


def _sheet_header(path: Path, lines: list[str]) -> Header:
    """The first line that has a column called member, or else the first that is about as full as any."""
    found = []
    for number, line in enumerate(islice(lines, MAX_PREAMBLE), 1):
        for separator in SEPARATORS:
            with suppress(ValueError):
                found.append(Header(number, separator, [_tidy(name) for name in cells_of(line, separator)]))
    filled = [sum(map(bool, one.names)) for one in found]
    full = [one for one, count in zip(found, filled, strict=True) if count >= max(2, max(filled) - 1)]
    if not full:
        raise FootpathError(f"{path} {header_fault(lines, _COLUMNS)}. {_FORMS}")
    return next((one for one in full if "member" in map(str.lower, one.names)), full[0])


def _scales(item: Ids, label: Ids, names: list[str], ordinal: bool) -> tuple[Ids, list[list[str]]]:
    """Items that have answers in common share their options, unless that makes too many for one list."""
    used = sparse.csr_matrix((np.ones(len(item)), (item, label)))
    own = [[names[one] for one in row] for row in np.split(used.indices, used.indptr[1:-1])]
    rated = np.array([ordinal and set(row) <= set(FIVE_POINTS) for row in own])
    size, chosen = len(own) + len(names), ~rated[item]
    ties = sparse.csr_matrix((np.ones(chosen.sum()), (item[chosen], len(own) + label[chosen])), (size, size))
    group = connected_components(ties, directed=False)[1].tolist()
    shared: dict[int, list[str]] = {}
    for number, name in sorted(zip(group[len(own) :], names, strict=True)):
        shared.setdefault(number, []).append(name)
    scales = [
        FIVE_POINT if points else number if 2 <= len(shared[number]) <= MOST_SHARED_OPTIONS else OWN_OPTIONS
        for number, points in zip(group, rated, strict=False)
    ]
    shared[FIVE_POINT] = FIVE_POINTS
    return np.array(scales), [shared.get(scale) or sorted(row) for scale, row in zip(scales, own, strict=True)]
