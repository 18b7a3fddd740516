"""What commands tell people. Results go to standard output, and everything else to standard error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console

from footpath.config.errors import FootpathError

if TYPE_CHECKING:
    from footpath.bridge.store.database import Store
    from footpath.bridge.wiki.client import Wiki
    from footpath.config.settings import Settings
    from footpath.learner.model import Model

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace files that are already there.")]

results = Console(markup=False, highlight=False, emoji=False)
notes = Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)


def open_home() -> tuple["Store", "Settings"]:
    from footpath.bridge.store.database import open_store
    from footpath.config.settings import load_settings

    settings = load_settings()
    return open_store(settings), settings


def followed_wiki(store: "Store", settings: "Settings") -> "Wiki | None":
    """None for a trial on files."""
    from footpath.bridge.store import facts
    from footpath.bridge.wiki.client import Wiki

    with store.reading() as transaction:
        return Wiki(settings.wiki) if facts.FOLLOWS_WIKI.read(transaction) else None


def current_model(store: "Store", settings: "Settings") -> "Model":
    from footpath.bridge.jobs.learning import refit, require_pages, stored_model

    require_pages(store)
    if learned := stored_model(store, settings):
        return learned.model
    with progress("Learning"):
        return refit(store, settings).model


@contextmanager
def progress(label: str) -> Iterator[Callable[[float], None]]:
    """A bar on a terminal, which pulses until the first share is told. Elsewhere, a line for each quarter."""
    if notes.is_terminal:
        from rich.markup import escape
        from rich.progress import Progress

        with Progress(console=notes, transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(escape(label), total=None)
            yield lambda share: bar.update(task, total=1, completed=share)
        return
    quarters = [0.75, 0.5, 0.25]
    began = notes.get_time()

    def tell(share: float) -> None:
        if quarters and share >= quarters[-1] and quarters.pop() and notes.get_time() - began > 2:
            notes.print(f"{label}: {share:.0%}")

    yield tell


def agree(plan: str, yes: bool) -> None:
    typer.echo(plan)
    try:
        agreed = yes or typer.confirm("Go ahead?")
    except typer.Abort:
        agreed = False
    if not agreed:
        raise FootpathError("Nothing was changed. To go ahead without being asked, add --yes.")


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
