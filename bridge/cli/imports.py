"""`footpath import`."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from footpath.bridge.cli.terminal import count, notes, open_home, progress

if TYPE_CHECKING:
    from footpath.bridge.store.database import Store
    from footpath.config.settings import Settings
    from footpath.learner.spread import Spread

SHOWN_SKIPS = 20
LEFT_OUT = {
    "unknown page": "of unknown pages",
    "future": "from the future",
    "flood": "past one reader's daily limit",
    "discarded": "from a discarded time",
}

app = typer.Typer(no_args_is_help=True, help="Read an export or visits into the store, or an archive into the FAQ.")
Files = Annotated[list[Path], typer.Argument(metavar="FILE…", help="Plain, .gz, .bz2 or .xz.")]
Cluster = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="The Dask scheduler to spread the work over, instead of cluster.address."),
]


@app.command()
def dump(files: Files) -> None:
    """Read pages from a MediaWiki XML export."""
    from footpath.bridge.jobs.importing import import_dump

    store, _ = open_home()
    for path in files:
        with progress(f"Reading {path}") as told:
            counts = import_dump(store, path, told)
        typer.echo(f"{path}: {count(counts['pages'], 'page')}, {counts['changed']:,} new or changed.")


@app.command()
def visits(files: Files) -> None:
    """Read views from a CSV of visit,time,page and maybe seconds."""
    from footpath.bridge.jobs.importing import import_visits

    store, settings = open_home()
    with skipped_lines(settings.home) as skip_in:
        for path in files:
            with progress(f"Reading {path}") as told:
                counts = import_visits(store, settings, path, skip_in(path), told)
            typer.echo(_summary(path, counts))


@app.command()
def log(files: Files, cluster: Cluster = None) -> None:
    """Read views from an Apache or nginx access log."""
    from footpath.bridge.jobs.cluster import connected

    store, settings = open_home()
    with connected(settings.cluster, cluster) as spread:
        import_logs(store, settings, files, spread)


def import_logs(store: "Store", settings: "Settings", files: list[Path], spread: "Spread | None") -> None:
    from footpath.bridge.jobs.importing import import_log
    from footpath.learner.spread import in_turn

    with skipped_lines(settings.home) as skip_in:
        for path in files:
            dropped: Counter[str] = Counter()
            with progress(f"Reading {path}") as told:
                counts = import_log(store, settings, path, skip_in(path), told, dropped, spread or in_turn)
            typer.echo(_summary(path, counts))
            if dropped:
                typer.echo(
                    "Dropped requests: " + ", ".join(f"{n:,} {reason}" for reason, n in dropped.most_common()) + "."
                )


def _summary(path: Path, counts: Counter[str]) -> str:
    others = {words: counts[reason] for reason, words in LEFT_OUT.items()}
    others["already there"] = counts["read"] - counts["imported"] - sum(others.values())
    parts = [
        count(counts["imported"], "new view"),
        *(f"{number:,} {words}" for words, number in others.items() if number),
    ]
    return f"{path}: {', '.join(parts)}."


@contextmanager
def skipped_lines(home: Path) -> Iterator[Callable[[Path], Callable[[int, str], None]]]:
    """Shows the first few, and lists them all in a file."""
    listing, total = home / "skipped.txt", 0

    def skip(path: Path, line: int, cause: str) -> None:
        nonlocal total
        total += 1
        print(message := f"{path}, line {line} skipped: {cause}", file=file)
        if total <= SHOWN_SKIPS:
            notes.print(message)

    with listing.open("w", encoding="utf-8", errors="replace") as file:
        yield lambda path: lambda line, cause: skip(path, line, cause)
    if total > SHOWN_SKIPS:
        notes.print(f"{total:,} lines were skipped in all. {listing} lists them.")
    else:
        listing.unlink(missing_ok=True)
