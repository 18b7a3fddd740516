"""Times every page, API module and command on wikis of several sizes: `python -m tests.benchmarks.width`.

It prints the times, then the gaps, the worst first: a query that scans, sorts a growing set or is repeated for each
row, and work that grows faster than its job needs. Any gap makes the exit status 1.
"""

import argparse
import secrets
import sys
import tempfile
import textwrap
from collections.abc import Mapping, Sequence
from pathlib import Path

from rich.console import Console
from rich.table import Column, Table

from tests.benchmarks.width import coverage
from tests.benchmarks.width.building import build
from tests.benchmarks.width.cases import Case
from tests.benchmarks.width.hosting import copied
from tests.benchmarks.width.judging import gaps
from tests.benchmarks.width.measuring import Measure, measure
from tests.benchmarks.width.stage import Stage
from tests.benchmarks.width.world import World


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, nargs="+", default=[500, 10_000, 100_000], help="500 or more each")
    parser.add_argument("--only", nargs="+", default=[""], metavar="NAME", help="cases with one of these in their name")
    parser.add_argument("--seed", type=int, help="by default a fresh one, or that of the wikis which are kept")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="where built wikis wait for the next run")
    options = parser.parse_args()
    cases = [case for case in coverage.CASES if any(part in case.name for part in options.only)]
    if not cases or min(options.pages) < 500:
        parser.error("it takes at least one case, and 500 pages")
    kept = sorted(options.keep.glob("*-*")) if options.keep else []
    fallback = int(kept[0].name.partition("-")[2]) if kept else secrets.randbelow(10**6)
    seed = fallback if options.seed is None else options.seed
    print(f"Seed {seed}")
    measures, missing = {}, []
    for size in sorted(options.pages):
        with tempfile.TemporaryDirectory(prefix="footpath-width-") as scratch:
            world, original = World(size, seed), (options.keep or Path(scratch)).absolute() / f"{size}-{seed}"
            build(original, world)
            with copied(original, Path(scratch, "site")) as site:
                missing = coverage.uncovered(coverage.registered(site.wiki, site.stock))
                measures[size] = measure(Stage(site, world), cases)
    by_case = {case: {size: measures[size][case.name] for size in measures} for case in cases}
    _show_times(by_case, list(measures))
    found = sorted((gap for case, by_size in by_case.items() for gap in gaps(case, by_size)), reverse=True)
    for name in missing:
        print(f"NO CASE for {name}")
    for gap in found:
        print(f"GAP {gap.case}: {gap.what}\n{textwrap.indent(gap.detail, '    ')}".rstrip())
    print(f"{len(cases)} cases, {len(found) + len(missing)} gaps")
    return 1 if found or missing else 0


def _show_times(by_case: Mapping[Case, Mapping[int, Measure]], sizes: Sequence[int]) -> None:
    heads = [*(f"{size:,}" for size in sizes), "× stock", "Growth", "Need", "Queries", "Rows"]
    caption = (
        "Milliseconds, the best of the rounds. Then, on the largest wiki: the time in stock views, the work against "
        "that on the next largest, and Footpath's queries with the rows that they examined."
    )
    table = Table("Case", *(Column(head, justify="right") for head in heads), box=None, caption=caption)
    for case, by_size in by_case.items():
        if any(one.fault for one in by_size.values()):
            continue
        *smaller, last = by_size.values()
        own = [query for query in last.laps[-1].queries if query.is_footpaths]
        table.add_row(
            case.name,
            *(f"{1000 * one.seconds:,.0f}" for one in by_size.values()),
            f"{last.seconds / last.stock_seconds:.1f}" if last.stock_seconds else "",
            f"{last.work / smaller[-1].work:.1f}" if smaller else "",
            case.need.name.lower(),
            str(len(own)),
            f"{sum(query.examined for query in own):,}",
        )
    Console(width=140, markup=False, highlight=False).print(table)


if __name__ == "__main__":
    sys.exit(main())
