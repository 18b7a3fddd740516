"""`footpath pool`."""

import json
from contextlib import nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from footpath.bridge.cli.terminal import AsJson, Overwrite, notes, results
from footpath.config.errors import FootpathError

if TYPE_CHECKING:
    from footpath.lab.pooling import Pooled, Study


def pool(
    files: Annotated[list[Path], typer.Argument(help="CSV: study,events,total,control_events,control_total.")],
    measure: Annotated[
        Literal["OR", "RR", "RD"], typer.Option(case_sensitive=False, help="Odds ratio, risk ratio or risk difference.")
    ] = "OR",
    table: Annotated[
        str | None, typer.Option(help="Which table of an export's trials.csv, such as related-rival-weeks.")
    ] = None,
    plots: Annotated[Path | None, typer.Option(help="Write forest and funnel plots to this .html file.")] = None,
    overwrite: Overwrite = False,
    as_json: AsJson = False,
) -> None:
    """Pool the tables of several studies, such as one trial on several wikis."""
    from footpath.bridge.jobs.outputs import drafts
    from footpath.lab import pooling

    if plots and plots.suffix.lower() not in (".html", ".htm"):
        raise FootpathError(f"The plots make a web page, so name a file that ends in .html, and not {plots}.")
    with drafts(plots.parent, [plots.name], overwrite=overwrite) if plots else nullcontext() as folder:
        studies = _studies(files, table)
        pooled = pooling.pool(studies, measure)
        if as_json:
            typer.echo(json.dumps(_fields(pooled)))
        else:
            _show(pooled, len(studies))
        if plots and folder:
            (folder / plots.name).write_text(_page(pooled, len(studies)), "utf-8")
    if plots:
        notes.print(f"Wrote the plots to {plots}.")


def _studies(files: list[Path], table: str | None) -> list["Study"]:
    from footpath.importer.studies import read_studies
    from footpath.lab.pooling import Study

    if len({path.resolve() for path in files}) < len(files):
        raise FootpathError("A file is named twice, which would count its studies twice.")
    labels = [path.stem for path in files]
    if len(set(labels)) < len(files):
        labels = [str(path.with_suffix("")) for path in files]
    return [
        Study(f"{label}: {name}" if len(files) > 1 else name, *counts)
        for label, rows in zip(labels, read_studies(files, table, notes.print), strict=True)
        for name, *counts in rows
    ]


def _fields(pooled: "Pooled") -> dict[str, object]:
    return {
        "measure": pooled.measure,
        "model": pooled.model,
        "fixed": asdict(pooled.fixed),
        "random": asdict(pooled.random) | {"tau2": pooled.tau2},
        "heterogeneity": asdict(pooled.heterogeneity),
        "egger": asdict(pooled.egger) if pooled.egger else {"t": None, "p": None},
        "studies": [{"study": study.name} | asdict(effect) for study, effect in pooled.effects],
    }


def _show(pooled: "Pooled", studies: int) -> None:
    from rich.table import Column, Table

    from footpath.lab.pooled_words import sentences, table

    columns, rows = table(pooled)
    shown = Table(columns[0], *(Column(name, justify="right", no_wrap=True) for name in columns[1:]), box=None)
    for row in rows:
        shown.add_row(*row)
    results.print(shown)
    typer.echo("\n" + "\n".join(sentences(pooled, studies)))


def _page(pooled: "Pooled", studies: int) -> str:
    from footpath.lab.pooled_words import sentences, table
    from footpath.lab.sheet import Note, Paragraph, Picture, Section, Table, render
    from footpath.lab.trials.plots import MOST_ROWS, forest, funnel

    conclusion, *rest = sentences(pooled, studies)
    cut = f" Only the {MOST_ROWS} most precise studies are drawn." if len(pooled.effects) > MOST_ROWS else ""
    trees = (
        "Each square is a study, larger if it is more precise, and its line is its 95% interval. The diamond is all of "
        f"them together: if it does not touch the dashed line, the difference is clear.{cut}"
    )
    dots = (
        "Each dot is a study. If they all measure the same thing, most fall in the grey funnel, evenly on both sides. "
        "An empty lower corner suggests that small studies went unreported."
    )
    sections = [
        Section("Result", [Note(conclusion), *map(Paragraph, rest), Picture(forest(pooled), trees)]),
        Section("Are studies missing?", [Picture(funnel(pooled), dots)]),
        Section("The studies", [Table("Events and effects", *table(pooled))]),
    ]
    return render("Pooled studies", "Brackets hold 95% intervals.", sections)
