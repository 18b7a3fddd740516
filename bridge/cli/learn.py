"""`footpath learn` and `footpath tune`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from footpath.bridge.cli.imports import Cluster, import_logs
from footpath.bridge.cli.terminal import AsJson, count, open_home, progress, results
from footpath.config.errors import FootpathError

if TYPE_CHECKING:
    from footpath.bridge.jobs.tuning import Tuned
    from footpath.bridge.store.model_file import Learned
    from footpath.lab.tuning import Outcome


def learn(
    files: Annotated[list[Path] | None, typer.Argument(metavar="[FILE…]", help="The logs, with --log.")] = None,
    log: Annotated[bool, typer.Option("--log", help="First import these access logs.")] = False,
    index: Annotated[
        bool | None,
        typer.Option(help="Fit the search index too. By default, with --cluster or if there is one to replace."),
    ] = None,
    cluster: Cluster = None,
) -> None:
    """Fit the model to all stored pages and views. A running sidecar does this by itself."""
    from footpath.bridge.jobs import indexing, learning
    from footpath.bridge.jobs.cluster import connected
    from footpath.learner.spread import over_threads

    if log != bool(files):
        raise FootpathError("To import access logs before learning, name them after --log: --log FILE…")
    store, settings = open_home()
    with connected(settings.cluster, cluster) as spread:
        if files:
            import_logs(store, settings, files, spread)
        learning.require_pages(store)
        with progress("Learning"):
            learned = learning.refit(store, settings, spread or over_threads)
        _tell_learned(learned)
        del learned  # the index needs the memory
        if index or (index is None and (cluster or indexing.FILE.stamp(settings.home))):
            with progress("Indexing"):
                indexed = indexing.refit(store, settings, spread or over_threads)
            documents, spaces = (
                count(len(indexed.library.cards), "document"),
                count(len(indexed.library.spaces.rows), "part"),
            )
            typer.echo(f"Indexed {documents} in {spaces} in {indexed.fit_seconds:.1f} s.")


def _tell_learned(learned: "Learned") -> None:
    model = learned.model
    pages, links = count(len(model.catalogue), "page"), count(model.links.nnz, "link")
    pairs = count(len(model.strengths.pairs.targets), "pair")
    typer.echo(f"Learned {pages}, {links} and {pairs} read together in {learned.fit_seconds:.1f} s.")


def tune(
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the result, and adopt nothing.")] = False,
    as_json: AsJson = False,
) -> None:
    """Fit the parameters to this wiki's latest visits and trials, and show the gain over plain lists."""
    from footpath.bridge.jobs import learning, tuning
    from footpath.lab.tuning import FEWEST_READERS

    store, settings = open_home()
    learning.require_pages(store)
    with progress("Tuning") as told:
        tuned = tuning.tune(store, settings, told, adopt=not dry_run)
        if not (tuned.replay or tuned.lesson):
            raise FootpathError(
                f"There is too little reading to tune on. It takes {FEWEST_READERS} readers of two pages or more "
                "in the latest fifth of the views. The defaults serve until then."
            )
        if tuned.adopted and not dry_run:
            learning.refit(store, settings)
    if as_json:
        typer.echo(json.dumps(_fields(tuned)))
        return
    if tuned.replay:
        _show(tuned.replay)
    else:
        typer.echo("There is too little reading to replay.")
    if lesson := tuned.lesson:
        typer.echo(
            f"Trial {lesson.trial} shows that {lesson.low:.0%} to {lesson.high:.0%} of the box's clicks are owed to "
            f"what it lists: random pages get the rest. A click in the box counts {lesson.box_click:g} of another."
        )
    if changes := ", ".join(f"{name} = {value:g}" for name, value in tuned.adopted.items()):
        typer.echo(f"{'Would adopt' if dry_run else 'Adopted'} {changes}.")
    else:
        typer.echo("No change won clearly, so the parameters stay.")


def _fields(tuned: "Tuned") -> dict[str, object]:
    replay = tuned.replay
    return {
        "readers": replay.readers if replay else 0,
        "steps": replay.moments if replay else 0,
        "adopted": tuned.adopted,
        "lists": {name: figures._asdict() for name, figures in replay.figures.items()} if replay else {},
        "trial": tuned.lesson._asdict() if tuned.lesson else None,
    }


def _show(outcome: "Outcome") -> None:
    from rich.table import Column, Table

    table = Table("Lists", Column("Next page listed", justify="right"), Column("Discovery", justify="right"), box=None)
    for name, figures in outcome.figures.items():
        table.add_row(name.capitalize(), f"{figures.next:.1f}%", f"{figures.discover:.1f}%")
    typer.echo(f"Replayed the latest {count(outcome.moments, 'step')} of {count(outcome.readers, 'reader')}.\n")
    results.print(table)
    typer.echo(
        "\nLists hold ten pages, and the box six. Discovery counts later pages that are neither linked nor hubs."
    )
