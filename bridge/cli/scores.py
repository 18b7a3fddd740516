"""`footpath scores` and `footpath notify`."""

import csv
import json
import math
import sys
from enum import StrEnum
from typing import Annotated

import typer

from footpath.bridge.cli.terminal import AsJson, count, current_model, notes, open_home, progress, results
from footpath.config.errors import FootpathError


class Measure(StrEnum):
    SCORE = "score"
    READERS = "readers"
    SECONDS = "seconds"
    KEPT = "kept"
    RATING = "rating"
    RATINGS = "ratings"
    PAGERANK = "pagerank"
    HITS = "hits"
    ACTIVATION = "activation"


DECIMALS = {Measure.RATING: 1, Measure.PAGERANK: 2, Measure.HITS: 2, Measure.ACTIVATION: 2}
TABLE_ROWS = 30


def scores(
    by: Annotated[Measure, typer.Option(case_sensitive=False, help="The measure to rank by.")] = Measure.SCORE,
    limit: Annotated[int | None, typer.Option(min=1, show_default=f"{TABLE_ROWS} in a table, else all")] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    as_json: AsJson = False,
) -> None:
    """Rank the pages by their readers, ratings and authority."""
    import numpy as np

    from footpath.bridge.jobs import scoring
    from footpath.bridge.jobs.outputs import as_text

    if as_csv and as_json:
        raise FootpathError("Choose --csv or --json.")
    store, settings = open_home()
    model = current_model(store, settings)
    with progress("Scoring"):
        measured = scoring.measure(store, model).scores
    order = np.lexsort((-measured.score, -getattr(measured, by)))
    order = order[model.catalogue.id_at[order] >= 0][: limit or (None if as_csv or as_json else TABLE_ROWS)]
    titles = [model.catalogue.page(position).title for position in order.tolist()]
    columns = [
        [
            None if math.isnan(value) else round(value, DECIMALS.get(name))
            for value in getattr(measured, name)[order].tolist()
        ]
        for name in Measure
    ]
    names = ["page", *Measure]
    if as_json:
        sys.stdout.writelines(
            json.dumps(dict(zip(names, row, strict=True))) + "\n" for row in zip(titles, *columns, strict=True)
        )
    elif as_csv:
        csv.writer(sys.stdout).writerows([names, *zip(map(as_text, titles), *columns, strict=True)])
    else:
        _show(titles, columns, model.learning.min_readers)


def _show(titles: list[str], columns: list[list[float | None]], fewest: int) -> None:
    from rich.table import Column, Table

    heads = ("Score", "Readers", "Time", "Kept", "Rating", "Of", "PageRank", "HITS", "Spread")
    numbers = (Column(head, justify="right", no_wrap=True) for head in heads)
    table = Table(Column("Page", overflow="fold"), *numbers, box=None, padding=(0, 0, 0, 1), pad_edge=False)
    for title, *row in zip(titles, *columns, strict=True):
        cells = zip(Measure, row, strict=True)
        table.add_row(title, *("–" if value is None else f"{value:.{DECIMALS.get(name, 0)}f}" for name, value in cells))
    results.print(table)
    notes.print(
        f"\nReading is that of the last 30 days, with time in seconds. A dash stands for fewer than {fewest} people."
    )


def notify(
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what is due, and send nothing.")] = False,
) -> None:
    """Publish the scores, and send the digests, comparisons and alerts that are due. A running sidecar does this."""
    from footpath.bridge.jobs import marks, notifying, scoring, upkeep
    from footpath.bridge.store import authors

    store, settings = open_home()
    wiki = marks.wiki_for(store, settings)
    model = current_model(store, settings)
    with store.reading() as transaction:
        if left := authors.count_due(transaction):
            raise FootpathError(
                f"The authors of {count(left, 'page')} are not known yet. Run `footpath run --once` first."
            )
    if not dry_run:
        created, sent, failed = upkeep.score_and_notify(store, settings, wiki, model)
        typer.echo(f"Created {count(created, 'notice')} and sent {count(sent, 'mail')}.")
        if failed:
            raise FootpathError(f"The wiki's mail server did not take {count(failed, 'mail')}. It will be tried again.")
        return
    scored = scoring.measure(store, model)
    due = notifying.due(store, scored, wiki, scored.impacts(), settings.notices)
    alerts = {key: due.pop(key) for key in list(due) if key.startswith(notifying.ALERT)}
    for one in (previews := notifying.previews(wiki, scored, due)):
        results.print(f"To {one.user}, {'by mail and ' if one.mail else ''}on the wiki: {one.subject}", style="bold")
        results.print(one.text.strip() + "\n", soft_wrap=True)
    to_authors, to_readers = (
        count(len(previews), "notice"),
        count(len(notifying.previews(wiki, scored, alerts)), "alert"),
    )
    typer.echo(f"Due: {to_authors} to authors, and {to_readers}. Alerts tell what members read, so they are not shown.")
