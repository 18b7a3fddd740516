"""The `footpath` command. Each command imports what it needs when it runs, so that `--help` is instant."""

import os
import sys
from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated

import typer

from footpath.bridge.cli import (
    archive_removal,
    archives,
    backups,
    classify,
    consensus,
    export,
    imports,
    learn,
    lists,
    pool,
    report,
    run,
    scores,
    search,
    setup,
    simulate,
    spider,
    topics,
    trials,
)
from footpath.config.errors import FootpathError
from footpath.config.home import home_folder

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

command: Callable[..., None]
for command in (setup.install, run.run, scores.notify, spider.spider, setup.doctor, setup.take_over, setup.uninstall):
    app.command(rich_help_panel="On a wiki")(command)
for archival in (
    archives.mail,
    archives.stackexchange,
    archive_removal.runs,
    archive_removal.undo,
    archive_removal.forget,
):
    imports.app.command(rich_help_panel="Archives")(archival)
app.add_typer(imports.app, name="import", rich_help_panel="With or without one")
for command in (
    learn.learn,
    learn.tune,
    simulate.simulate,
    lists.related,
    lists.recommend,
    search.search,
    classify.classify,
    topics.topics,
    scores.scores,
    report.report,
    export.export,
    trials.trials,
    pool.pool,
    consensus.consensus,
    backups.backup,
    backups.restore,
):
    app.command(rich_help_panel="With or without one")(command)


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(version("footpath"))
        raise typer.Exit


@app.callback()
def _footpath(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Make a MediaWiki organise itself from how it is read. FOOTPATH_HOME names the folder of settings and data."""


def main() -> None:
    # Numba keeps compiled code here when the package's own folder is read-only.
    os.environ.setdefault("XDG_CACHE_HOME", str(home_folder() / "cache"))
    try:
        app(prog_name="footpath")
    except FootpathError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Cannot use {error.filename or 'a file'}: {error.strerror}.")
