"""`footpath simulate`."""

import json
from collections.abc import Iterator
from contextlib import nullcontext
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from footpath.bridge.cli.terminal import AsJson, Overwrite, notes, open_home, progress, results
from footpath.config.errors import FootpathError

if TYPE_CHECKING:
    from footpath.lab.sheet import Table
    from footpath.lab.simulation.comparison import Estimate
    from footpath.lab.simulation.findings import Study


def simulate(
    wishes: Annotated[
        list[str] | None,
        typer.Option("--try", metavar="NAME=VALUE", help="A change to compare. Repeat it, or join several by commas."),
    ] = None,
    community: Annotated[
        Literal["small", "large"] | None, typer.Option(help="Make a community up, in place of this wiki.")
    ] = None,
    experiment: Annotated[
        Literal["classic", "structures", "reading-time", "box", "search"] | None,
        typer.Option(help="Run a standing experiment, in place of this wiki."),
    ] = None,
    seeds: Annotated[
        int | None, typer.Option(min=2, max=100, help="Runs of each setting.", show_default="6, or 20 if small")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**31, help="The first run's seed.")] = 1,
    pages: Annotated[int, typer.Option(min=20, max=2000, help="How many of the most-read pages take part.")] = 400,
    html: Annotated[Path | None, typer.Option(dir_okay=False, help="Also write a page with charts.")] = None,
    overwrite: Overwrite = False,
    as_json: AsJson = False,
) -> None:
    """Try settings on simulated readers before real ones meet them."""
    if not find_spec("mesa"):
        raise FootpathError("Simulation needs Mesa. Install it with: pip install 'footpath[simulation]'")
    if community and experiment:
        raise FootpathError("An experiment has its own community. Leave out --community or --experiment.")
    if html and not html.parent.is_dir():
        raise FootpathError(f"Cannot write {html}: there is no folder {html.parent}.")
    from footpath.bridge.jobs import simulating
    from footpath.bridge.jobs.outputs import drafts
    from footpath.lab.simulation.page import page

    runs = simulating.Seeds(seed, seeds)
    with drafts(html.parent, [html.name], overwrite=overwrite) if html else nullcontext() as folder:
        with progress("Simulating") as told:
            if experiment:
                study = simulating.experiment(experiment, wishes or (), runs, told)
            else:
                study = simulating.try_settings(*open_home(), wishes or (), runs, community, pages, told)
        if as_json:
            for record in _records(study):
                typer.echo(json.dumps(record))
        else:
            _show(study)
        if html and folder:
            (folder / html.name).write_text(page(study), "utf-8")
    if html:
        notes.print(f"Wrote {html}.")


def _show(study: "Study") -> None:
    from footpath.lab.simulation import findings

    results.print(f"{study.setting} {len(study.seeds)} runs of each.")
    said = findings.findings(study)
    if study.calibration:
        _print(findings.fit_table(study.calibration))
        said.insert(0, findings.fit_verdict(study.calibration))
    for one in study.comparisons:
        for table in findings.tables(one):
            _print(table)
    results.print("", *(f"{finding.lead} {finding.text}" for finding in said), sep="\n")
    if advice := findings.advice(study):
        results.print(f"\n{advice}")


def _print(table: "Table") -> None:
    from rich.table import Column, Table

    columns = (Column(name, justify="right", overflow="fold") for name in table.columns[1:])
    shown = Table(Column(no_wrap=max(len(row[0]) for row in table.rows) < 30, overflow="fold"), *columns, box=None)
    for row in table.rows:
        shown.add_row(*row)
    results.print(f"\n{table.caption}", shown)


def _records(study: "Study") -> Iterator[dict[str, object]]:
    if fit := study.calibration:
        simulated, real = (fit.fit_of(reading)._asdict() for reading in (fit.simulated, fit.fitted))
        yield {"calibration": {"pages": fit.pages, "simulated": simulated, "real": real}}
    for one in study.comparisons:
        for arm in one.runs:
            rival, names = arm != one.baseline, {measure.name.lower(): measure for measure in one.measures}
            yield {
                "condition": one.plan.title,
                "arm": arm,
                "seeds": list(study.seeds),
                "verdict": one.verdict(arm).name.lower() if rival else None,
                "levels": {name: _rounded(one.level(arm, measure)) for name, measure in names.items()},
                "changes": {name: _rounded(one.change(arm, measure)) for name, measure in names.items() if rival},
                "curve": dict(zip(one.plan.stages, map(_rounded, one.curve(arm)), strict=True)),
            }


def _rounded(estimate: "Estimate | None") -> dict[str, float] | None:
    return estimate and {name: round(value, 2) for name, value in estimate._asdict().items()}
