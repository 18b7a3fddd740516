"""`footpath report`."""

from pathlib import Path
from typing import Annotated

import typer

from footpath.bridge.cli.terminal import Overwrite, followed_wiki, notes, open_home, progress, results
from footpath.config.errors import FootpathError


def report(
    file: Annotated[Path, typer.Argument(help="The page to write.")] = Path("footpath-report.html"),
    overwrite: Overwrite = False,
) -> None:
    """Write a page on whether Footpath helps this wiki, and put its headlines on Special:Footpath."""
    from footpath.bridge.jobs import learning, marks, reporting
    from footpath.bridge.jobs.outputs import drafts

    store, settings = open_home()
    wiki = followed_wiki(store, settings)
    with drafts(file.parent, [file.name], overwrite=overwrite) as folder, progress("Measuring"):
        learned = learning.stored_model(store, settings) or learning.refit(store, settings)
        found = reporting.compose(store, settings, learned.model, wiki)
        (folder / file.name).write_text(found.html, "utf-8")
    for headline in found.headlines:
        results.print(headline.finding, style="bold")
        results.print(f"{headline.detail}\n")
    typer.echo(f"Wrote {file}. Open it in a browser.")
    if not len(learned.model.catalogue):
        notes.print(f"There are no pages yet. {learning.HOW_TO_GET_PAGES}")
    if wiki:
        try:
            reporting.publish(store, marks.wiki_for(store, settings), found)
        except FootpathError as error:
            raise FootpathError(f"The headlines are not on Special:Footpath. {error}") from error
        typer.echo("The headlines are on Special:Footpath.")
