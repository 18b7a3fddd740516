"""`footpath learn` and `footpath tune`."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from footpath.bridge.cli.terminal import AsJson, count, open_home, progress, results
from footpath.config.errors import FootpathError

if TYPE_CHECKING:
    from footpath.lab.tuning import Outcome


def learn() -> None:
    """Fit the model to all stored pages and views. A running sidecar does this by itself."""
    from footpath.bridge.jobs.learning import refit, require_pages

    store, settings = open_home()
    require_pages(store)
    with progress("Learning"):
        learned = refit(store, settings)
    model = learned.model
    pages, links = count(len(model.catalogue), "page"), count(model.links.nnz, "link")
    pairs = count(len(model.strengths.pairs.targets), "pair")
    typer.echo(f"Learned {pages}, {links} and {pairs} read together in {learned.fit_seconds:.1f} s.")


def tune(
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the result, and adopt nothing.")] = False,
    as_json: AsJson = False,
) -> None:
    """Fit the parameters to this wiki's latest visits, and show the gain over plain lists."""
    from footpath.bridge.jobs import learning, tuning
    from footpath.lab.tuning import FEWEST_READERS

    store, settings = open_home()
    learning.require_pages(store)
    with progress("Tuning") as told:
        outcome = tuning.tune(store, settings, told, adopt=not dry_run)
        if outcome is None:
            raise FootpathError(
                f"There is too little reading to tune on. It takes {FEWEST_READERS} readers of two pages or more "
                "in the latest fifth of the views. The defaults serve until then."
            )
        if outcome.adopted and not dry_run:
            learning.refit(store, settings)
    if as_json:
        figures = {name: figures._asdict() for name, figures in outcome.figures.items()}
        typer.echo(
            json.dumps(
                {"readers": outcome.readers, "steps": outcome.moments, "adopted": outcome.adopted, "lists": figures}
            )
        )
    else:
        _show(outcome, dry_run)


def _show(outcome: "Outcome", dry_run: bool) -> None:
    from rich.table import Column, Table

    table = Table("Lists", Column("Next page listed", justify="right"), Column("Discovery", justify="right"), box=None)
    for name, figures in outcome.figures.items():
        table.add_row(name.capitalize(), f"{figures.next:.1f}%", f"{figures.discover:.1f}%")
    typer.echo(f"Replayed the latest {count(outcome.moments, 'step')} of {count(outcome.readers, 'reader')}.\n")
    results.print(table)
    typer.echo(
        "\nLists hold ten pages, and the box six. Discovery counts later pages that are neither linked nor hubs."
    )
    if changes := ", ".join(f"{name} = {value:g}" for name, value in outcome.adopted.items()):
        typer.echo(f"{'Would adopt' if dry_run else 'Adopted'} {changes}.")
    else:
        typer.echo("No change won clearly, so the parameters stay.")
