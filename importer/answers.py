"""Reads members' answers from CSV: rows of `item,member,answer`, or a sheet of members by items."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from footpath.config.errors import FootpathError
from footpath.importer.files import Skip, excerpt
from footpath.importer.sheets import COLUMNS, Row, composed, layout_of, sheet_rows, tidy
from footpath.importer.tables import (
    SEPARATORS,
    Header,
    cell_at,
    find_header,
    join_broken_cells,
    table_lines,
    table_rows,
)
from footpath.learner.arrays import Ids
from footpath.learner.consensus.analysis import FEWEST_MEMBERS
from footpath.learner.consensus.answers import FIVE_POINT, OWN_OPTIONS, POINTS, Answers

MAX_BYTES, MAX_ANSWERS = 100_000_000, 1_000_000
MOST_SHARED_OPTIONS = 12
FIVE_POINTS = [str(point + 1) for point in range(POINTS)]

_UNANSWERED = {"n/a", "#n/a", "null", "\\n"}
_UNANSWERED_AS_SPELLED = {"NA", "na", "NaN", "nan"}
"""Na is sodium, and Nan a name."""
_DASHES = {"-", "–"}
_PLUS = re.compile(f'(?:^|[{SEPARATORS}])[ "]*\\+[ "]*(?:[{SEPARATORS}]|$)')
_FAULTS = {"#div/0!", "#name?", "#null!", "#num!", "#ref!", "#value!"}
_POINT = re.compile(r"[-+]?(\d|10)([.,]\d+)?")


class Sheet(NamedTuple):
    answers: Answers
    items: list[str]
    members: list[str]
    options: list[list[str]]
    """By item."""
    notes: list[str]
    """What was assumed of the file."""


def read_answers(path: Path, skip: Skip, *, ordinal: bool = False) -> Sheet:
    """With `ordinal`, items whose answers are all from 1 to 5 are five-point items."""
    lines = table_lines(path, MAX_BYTES, "Split it between items.")
    join_broken_cells(lines)
    if header := find_header(path, lines, COLUMNS):
        rows, notes = _long_rows(lines, header, skip), []
    else:
        layout = layout_of(path, lines)
        rows, notes = sheet_rows(path, lines, layout, skip), [layout.described()]
    items: dict[str, int] = {}
    members: dict[str, int] = {}
    labels: dict[str, tuple[int, str]] = {}
    given: dict[tuple[int, int], int] = {}
    tidied, unanswered = cache(tidy), Counter[str]()
    for line, item, member, answer in _answered(rows, _marks(lines), unanswered, skip):
        label = labels.setdefault(answer.casefold(), (len(labels), answer))[0]
        pair = items.setdefault(tidied(item), len(items)), members.setdefault(tidied(member), len(members))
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
    label_of = np.array(list(given.values()))
    used = sparse.csr_matrix((np.ones(len(numbers)), (numbers, label_of)))
    got = [[names[one] for one in row] for row in np.split(used.indices, used.indptr[1:-1])]
    scale, options = _scales(numbers, label_of, got, names, ordinal)
    if ordinal:
        _check_points(path, items, scale, got)
    if unanswered:
        cells = ", ".join(f"{count:,} with {mark!r}" for mark, count in unanswered.most_common())
        notes.append(f"Cells taken as no answer: {cells}.")
    places = [{name: place for place, name in enumerate(own)} for own in options]
    chosen = np.array([places[item][names[label]] for (item, _), label in given.items()])
    counts = np.array([max(len(own), 2) for own in options])
    answers = Answers(numbers, who, chosen, counts, scale, len(members))
    return Sheet(answers, list(items), list(members), options, notes)


def lookalikes(names: Iterable[str]) -> tuple[str, str] | None:
    """Two names that may be one, typed in two ways. They may as well be two, so they are not merged."""
    seen: dict[str, str] = {}
    for name in names:
        if (other := seen.setdefault(composed("NFKC", name).casefold().strip(".?!\0"), name)) != name:
            return other, name
    return None


def _marks(lines: list[str]) -> set[str]:
    """Of no answer. Beside a plus, a dash is a minus."""
    signed = any("+" in line and _PLUS.search(line) for line in lines)
    return _UNANSWERED_AS_SPELLED | (set() if signed else _DASHES)


def _answered(rows: Iterable[Row], marks: set[str], unanswered: Counter[str], skip: Skip) -> Iterator[Row]:
    """Counts the cells that say there is no answer in `unanswered`."""
    tidied = cache(tidy)
    for line, item, member, written in rows:
        if (answer := tidied(written)) in marks or answer.lower() in _UNANSWERED:
            unanswered[answer] += 1
        elif answer.lower() in _FAULTS:
            skip(line, f"the spreadsheet's error {answer} for {excerpt(item)}")
        elif answer:
            yield line, item, member, answer


def _long_rows(lines: list[str], header: Header, skip: Skip) -> Iterator[Row]:
    item, member, answer = map(header.names.index, COLUMNS)
    for line, cells in table_rows(lines, header, COLUMNS[:2], skip):
        yield line, cells[item], cells[member], cell_at(cells, answer)


def _check_points(path: Path, items: Iterable[str], scale: Ids, given: list[list[str]]) -> None:
    """On a longer scale, only the items that happened to get 1 to 5 would be taken as points."""
    for item, kind, own in zip(items, scale, given, strict=True):
        if kind != FIVE_POINT and all(map(_POINT.fullmatch, own)):
            odd = next(one for one in own if one not in FIVE_POINTS)
            raise FootpathError(
                f"{path} has the answer {odd} to {excerpt(item)}: --ordinal is for answers from 1 to 5."
            )
    if FIVE_POINT not in scale:
        raise FootpathError(f"{path} has no five-point item: --ordinal is for answers from 1 to 5.")


def _scales(
    item: Ids, label: Ids, own: list[list[str]], names: list[str], ordinal: bool
) -> tuple[Ids, list[list[str]]]:
    """Items that have answers in common share their options, unless that makes too many for one list."""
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
