"""`footpath backup` and `footpath restore`."""

import time
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from footpath.bridge.cli.setup import Yes
from footpath.bridge.cli.terminal import Overwrite, agree, count, notes, open_home, progress
from footpath.config.errors import FootpathError

if TYPE_CHECKING:
    from footpath.bridge.store.database import Store, Transaction
    from footpath.config.settings import Settings


def backup(file: Annotated[Path, typer.Argument(help="The file to write.")], overwrite: Overwrite = False) -> None:
    """Copy the store into one file. The sidecar may keep running."""
    from footpath.bridge.jobs.outputs import drafts
    from footpath.bridge.store import backup_file, restoring

    if not file.parent.is_dir():  # making it would hide a disk that is not mounted
        raise FootpathError(f"There is no folder {file.parent}.")
    with closing(open_home()[0]) as store:
        if store.file and str(file.resolve()) in {f"{store.file.resolve()}{end}" for end in ("", "-wal", "-shm")}:
            raise FootpathError(f"{file} is part of the store itself. Give another name.")
        with store.reading() as transaction:
            if not restoring.holds_data(transaction):  # or a wrong home would replace a good backup with nothing
                raise FootpathError(f"The store at {store.place} is empty. Check FOOTPATH_HOME and store.url.")
        with drafts(file.parent, [file.name], overwrite=overwrite) as folder, progress("Copying") as tell:
            views = backup_file.write(store, folder / file.name, time.time(), tell)
    typer.echo(f"Wrote {file}, with {count(views, 'view')}. It tells what members read, so keep it private.")


def restore(file: Annotated[Path, typer.Argument(help="From `footpath backup`.")], yes: Yes = False) -> None:
    """Replace the store with a backup, from either kind of database. The sidecar may keep running."""
    from footpath.bridge.store import backup_file, restoring

    with backup_file.opened(file) as (saved, made):
        store, settings = open_home()
        with closing(store):
            _agree(store, saved, f"the backup of {time.strftime('%Y-%m-%d %H:%M UTC', time.gmtime(made))}", yes)
            forgot = _forgotten_since(saved, settings)
            with progress("Restoring") as tell:
                restoring.restore(store, saved, forgot, time.time(), tell)
            _seal_overdue(store, settings)
            with store.reading() as transaction:
                kept = count(restoring.count_views(transaction), "view")
    typer.echo(f"Restored {store.place}, with {kept}. The sidecar brings it in step with the wiki.")


def _agree(store: "Store", saved: "Transaction", label: str, yes: bool) -> None:
    from footpath.bridge.store import facts, restoring
    from footpath.bridge.store.contact import CONTACT

    with store.reading() as present:
        if len({CONTACT.read(one).founded for one in (present, saved)} - {0}) > 1:
            raise FootpathError(
                f"That is a backup of another wiki, {facts.SITE.read(saved).name}. Nothing was changed."
            )
        if not restoring.holds_data(present):
            return
        now, then = (count(restoring.count_views(one), "view") for one in (present, saved))
    agree(f"The store at {store.place} holds {now}. All in it will give way to {label}, which has {then}.", yes)


def _forgotten_since(saved: "Transaction", settings: "Settings") -> dict[int, int]:
    from footpath.bridge.store import forgetting
    from footpath.bridge.store.contact import CONTACT
    from footpath.bridge.wiki import recovery
    from footpath.bridge.wiki.client import Wiki
    from footpath.bridge.wiki.errors import WikiError

    if not (offered := CONTACT.read(saved).offered):
        return {}
    try:
        wiki = Wiki(settings.wiki)
        return forgetting.latest(*recovery.forgettings(wiki)) if wiki.pull(0).mark > offered else {}
    except WikiError as error:
        notes.print(f"{error}\nWhat members have erased since the backup goes when the sidecar reaches the wiki.")
        return {}


def _seal_overdue(store: "Store", settings: "Settings") -> None:
    from footpath.bridge.jobs import learning
    from footpath.bridge.store import restoring, views

    with store.reading() as transaction:
        overdue = restoring.holds_views_from(transaction, time.time() - views.RETAINED_SECONDS)
    if overdue:
        with progress("Folding views that are past their 90 days into the totals"):
            learning.refit(store, settings)
        store.scrub()
