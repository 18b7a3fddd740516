"""`footpath export`."""

from pathlib import Path
from typing import Annotated

import typer

from footpath.bridge.cli.terminal import Overwrite, count, current_model, followed_wiki, open_home, progress


def export(
    folder: Annotated[Path, typer.Argument(help="Made if it is not there.")] = Path("footpath-export"),
    overwrite: Overwrite = False,
) -> None:
    """Write the link matrix, the topics and the trials' tables, as CSV and GraphML."""
    from footpath.bridge.jobs import exporting
    from footpath.bridge.jobs.outputs import drafts

    store, settings = open_home()
    model = current_model(store, settings)
    with drafts(folder, exporting.FILES, overwrite=overwrite) as draft, progress("Exporting"):
        written = exporting.export(store, settings, model, followed_wiki(store, settings), draft)
    typer.echo(
        f"Wrote {count(written.pages, 'page')}, {count(written.links, 'pair')}, {count(written.topics, 'topic')} "
        f"and {count(written.trial_rows, 'row')} of trials to {folder}."
    )
