"""`footpath spider`."""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from footpath.bridge.cli.terminal import AsJson, notes, open_home

if TYPE_CHECKING:
    from footpath.bridge.jobs.spider_report import Outcome, RuleReport

SHOWN = 10


def spider(
    url: Annotated[str | None, typer.Argument(help="Tell what became of this address alone.")] = None,
    every: Annotated[bool, typer.Option("--all", help=f"List every address, not {SHOWN} problems a rule.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show each of the spider's rules, and why an address was refused or dropped. It fetches nothing."""
    from footpath.bridge.jobs import spider_report
    from footpath.bridge.jobs.spider import require_extra

    store, settings = open_home()
    if url is not None:
        outcome = spider_report.explain(store, url, settings.spider.pages_per_rule)
        typer.echo(json.dumps(asdict(outcome)) if as_json else _line(outcome))
        return
    reports, mistakes = spider_report.report(store, settings.spider.pages_per_rule)
    for report in reports:
        typer.echo(json.dumps(asdict(report)) if as_json else "\n".join(_lines(report, every)))
    for mistake in mistakes:
        told = f"Line {mistake.line} is ignored: {mistake.text}\n  {mistake.reason}"
        typer.echo(json.dumps(asdict(mistake)) if as_json else told)
    if not reports:
        notes.print("No address is approved yet. List some on the wiki's page MediaWiki:Footpath-spider.")
    require_extra()


def _lines(report: "RuleReport", every: bool) -> list[str]:
    listed = [one for one in report.addresses if every or (one.reason and one.state != "moved")]
    listed = listed or [one for one in report.addresses if one.reason and "kept" not in report.states]
    shown = listed if every else listed[:SHOWN]
    counts = ", ".join(f"{number:,} {state}" for state, number in report.states.items())
    return [
        report.rule + (f"  Category:{report.category}" if report.category else ""),
        f"  {counts or 'No pages'}." + (" It has reached spider.pages_per_rule." if report.full else ""),
        *(f"  {_line(one)}" for one in shown),
        *([f"  {len(listed) - len(shown):,} more: see --all."] if len(listed) > len(shown) else []),
    ]


def _line(outcome: "Outcome") -> str:
    return f"{outcome.state:<8}{outcome.url}  {outcome.reason}".rstrip()
