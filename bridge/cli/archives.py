"""`footpath import mail` and `footpath import stackexchange`."""

import math
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from footpath.bridge.cli.archive_report import report
from footpath.bridge.cli.imports import skipped_lines
from footpath.bridge.cli.terminal import AsJson, agree, progress
from footpath.config.errors import FootpathError
from footpath.config.home import home_folder

if TYPE_CHECKING:
    from footpath.bridge.jobs.archiving import Imported
    from footpath.bridge.jobs.archiving_selection import Filters, Selection
    from footpath.bridge.wiki.archive import ArchiveWiki
    from footpath.importer.archive.records import Thread

DAYS = ["%Y-%m-%d"]
Since = Annotated[
    datetime | None, typer.Option(formats=DAYS, metavar="DAY", help="Only threads begun from YYYY-MM-DD.")
]
Until = Annotated[datetime | None, typer.Option(formats=DAYS, metavar="DAY", help="Only threads begun up to that day.")]
Answered = Annotated[bool, typer.Option("--answered", help="Only threads that have an answer.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Say what would be made, with samples. Needs no wiki.")]
Yes = Annotated[bool, typer.Option("--yes", help="Go ahead without asking.")]
Source = Annotated[
    str, typer.Option(metavar="NAME", help="What readers see as the archive's name.", show_default="guessed")
]


def mail(
    files: Annotated[list[Path], typer.Argument(metavar="FILE…", help="mbox files or Maildir folders.")],
    source: Source = "",
    since: Since = None,
    until: Until = None,
    answered: Answered = False,
    dry_run: DryRun = False,
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Make the FAQ's pages from a mailing list's or a newsgroup's archive."""
    from footpath.importer.mail import read_mail

    filters = _filters(since, until, answered)
    with ExitStack() as stack:
        wiki = None if dry_run else stack.enter_context(hold_archive())
        skip_in = stack.enter_context(skipped_lines(_home()))
        with progress("Reading mail") as told:
            reader = read_mail(files, lambda path, line, cause: skip_in(path)(line, cause), told, source=source.strip())
            box = stack.enter_context(reader)
        if wiki and not (source.strip() or yes):
            _confirm_guess(wiki, box.source)
        selection, imported = _import(wiki, box.read(), filters)
    found = {"messages": box.messages, "duplicates": box.duplicates, "threads": box.threads}
    report(box.source, found, box.skipped, selection, imported, as_json)


def stackexchange(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="The unpacked dump, with Posts.xml.")],
    site: Annotated[str, typer.Option(metavar="HOST", help="The site's host name.", show_default="guessed")] = "",
    source: Source = "",
    since: Since = None,
    until: Until = None,
    answered: Answered = False,
    dry_run: DryRun = False,
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Make the FAQ's pages from a Stack Exchange site's dump."""
    from footpath.importer.stackexchange import read_dump

    filters = _filters(since, until, answered)
    with ExitStack() as stack:
        wiki = None if dry_run else stack.enter_context(hold_archive())
        skip_in = stack.enter_context(skipped_lines(_home()))
        with progress(f"Reading {folder}") as told:
            reader = read_dump(folder, lambda path, line, cause: skip_in(path)(line, cause), told, site=site)
            dump = stack.enter_context(reader)
        if wiki and not (source.strip() or site or yes):
            _confirm_guess(wiki, dump.source)
        source = source.strip() or dump.source
        selection, imported = _import(wiki, (replace(one, source=source) for one in dump.read()), filters)
    report(source, {"threads": dump.threads}, dump.skipped, selection, imported, as_json)


@contextmanager
def hold_archive() -> Iterator["ArchiveWiki"]:
    """For one command at a time, since each would drop or remove what another has planned."""
    from filelock import FileLock, Timeout

    try:
        held = FileLock(_home() / "archive.lock").acquire(timeout=0)
    except Timeout:
        raise FootpathError(
            f"Another `footpath import` is changing the wiki from {_home()}. Run this one when that has ended."
        ) from None
    with held:
        yield open_archive()


def open_archive() -> "ArchiveWiki":
    """Asks the wiki at once, so that a fault shows before a long read."""
    from footpath.bridge.wiki.archive import ArchiveWiki
    from footpath.bridge.wiki.client import Wiki
    from footpath.config.settings import load_settings

    wiki = ArchiveWiki(Wiki(load_settings().wiki).session)
    wiki.check()
    return wiki


def _confirm_guess(wiki: "ArchiveWiki", guess: str) -> None:
    """One list's months can give different guesses. The wiki drops some punctuation from names."""
    known = sorted({run.source for run in wiki.runs()})
    if known and re.findall(r"\w+", guess) not in [re.findall(r"\w+", name) for name in known]:
        agree(
            f"This archive's name is guessed to be {guess}, which is new. The wiki has imports from "
            f"{', '.join(known)}. To add to one of those, or to choose a name, give --source NAME.",
            yes=False,
        )


def _home() -> Path:
    (home := home_folder()).mkdir(mode=0o700, parents=True, exist_ok=True)
    return home


def _filters(since: datetime | None, until: datetime | None, answered: bool) -> "Filters":
    from footpath.bridge.jobs.archiving_selection import Filters
    from footpath.learner.records import DAY

    if since and until and since > until:
        raise FootpathError("--since is after --until, so nothing would be imported.")
    return Filters(
        since=since.replace(tzinfo=UTC).timestamp() if since else -math.inf,
        until=until.replace(tzinfo=UTC).timestamp() + DAY if until else math.inf,
        answered=answered,
    )


def _import(
    wiki: "ArchiveWiki | None", threads: Iterable["Thread"], filters: "Filters"
) -> tuple["Selection", "Imported | None"]:
    from footpath.bridge.jobs.archiving import import_threads
    from footpath.bridge.jobs.archiving_selection import Selection
    from footpath.bridge.wiki.errors import UnreachableError

    selection = Selection()
    chosen = selection.choose(threads, filters)
    with progress("Importing" if wiki else "Sorting the posts") as told:
        if not wiki:
            deque(chosen, maxlen=0)
            return selection, None
        try:
            return selection, import_threads(wiki, chosen, told)
        except UnreachableError as error:
            raise FootpathError(f"{error} The same command carries on from where this one stopped.") from error
