"""Finds the gaps in what was measured."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tests.benchmarks.width.cases import Case, Need
from tests.benchmarks.width.measuring import Measure
from tests.benchmarks.width.queries import Query

MOST_REPEATS = 9
FEW_ROWS = 400
MOST_WASTE = 25
"""Rows examined for each that is sent or changed."""
ROW_GROWTH, TIME_GROWTH, TIME_NOISE = 3, 1.7, 0.02
"""Beyond what the job needs, between the two largest wikis."""
CAPPED = {
    "SELECT footpath_ballot in Footpath\\Panels\\BallotStore::query": 2000,
    "SELECT footpath_missed_search in Footpath\\Demand\\MissedSearchStore::bound": 5500,
    "SELECT footpath_outbox in Footpath\\Outbox\\Outbox::backlog": 2 * 5000,
    "SELECT footpath_rating in Footpath\\Interests\\StatementStore::latest": 1000,
    "SELECT footpath_interest in Footpath\\Interests\\StatementStore::latest": 1000,
    "SELECT page in Footpath\\Status\\ReportLookup::coverage": 2.5 * 2000,
    "SELECT footpath_topic in Footpath\\Topics\\TopicStore::tree": 2 * 1000,
    "UPDATE footpath_ballot in Footpath\\Panels\\PanelStore::saveCompetences": 2000,
    # A full batch of lists or of topics' members, which only a large wiki may happen to send.
    "SELECT footpath_entry in Footpath\\Related\\ListStore::held": 200 * 16,
    "SELECT footpath_topic_member in Footpath\\Topics\\MemberStore::held": 2 * 900 * 3,
    "DELETE footpath_topic_member in Footpath\\Topics\\MemberStore::save": 900 * 3,
}
"""Queries that may read up to a fixed limit."""


class Gap(NamedTuple):
    excess: float
    """How many times over its bound."""
    case: str
    what: str
    detail: str = ""


def gaps(case: Case, by_size: Mapping[int, Measure]) -> list[Gap]:
    if faults := [
        Gap(float("inf"), case.name, f"at {size:,}: {one.fault}") for size, one in by_size.items() if one.fault
    ]:
        return faults
    *smaller, size = sorted(by_size)
    measure, before = by_size[size], by_size[smaller[-1]] if smaller else None
    allowed = (size / smaller[-1]) ** case.need.value if smaller else 1
    found = [*_repeats(case, measure), *_reads(case, measure, before, allowed)]
    if before and (excess := measure.work / (TIME_GROWTH * allowed * before.work + TIME_NOISE)) > 1:
        growth = f"takes {measure.work / before.work:.1f} times the work, where its job takes {allowed:.0f}"
        found.append(Gap(excess, case.name, growth))
    return found


def _repeats(case: Case, measure: Measure) -> Iterator[Gap]:
    """MediaWiki's own queries count once its caches are warm."""
    most = Counter(query.name for query in measure.laps[-1].queries)
    for lap in measure.laps:
        most |= Counter(query.name for query in lap.queries if query.is_footpaths)
    for name, count in most.items():
        if count > MOST_REPEATS and not re.search(case.repeats, name):
            yield Gap(count / MOST_REPEATS, case.name, f"repeats {name} {count} times")


def _reads(case: Case, measure: Measure, before: Measure | None, allowed: float) -> Iterator[Gap]:
    earlier = _heaviest(before) if before else {}
    for name, query in _heaviest(measure).items():
        if query.examined <= CAPPED.get(name, FEW_ROWS):
            continue
        bounds = [MOST_WASTE * (query.used + 1)] if case.need is Need.CONSTANT else []
        if name in earlier:
            bounds.append(ROW_GROWTH * allowed * earlier[name].examined)
        if bounds and query.examined > (bound := max(min(bounds), FEW_ROWS)):
            verb = "scans" if query.scans else "sorts" if query.sorts else "reads"
            was = f", up from {earlier[name].examined:,}" if name in earlier else ""
            what = f"{name} {verb} {query.examined:,} rows for {query.used:,}{was}"
            yield Gap(query.examined / bound, case.name, what, query.text)


def _heaviest(measure: Measure) -> dict[str, Query]:
    queries = sorted((query for lap in measure.laps for query in lap.queries), key=lambda query: query.examined)
    return {query.name: query for query in queries}
