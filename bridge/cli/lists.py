"""`footpath related` and `footpath recommend`."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.cells import cell_len, set_cell_size

from footpath.bridge.cli.batches import are_titles, queries
from footpath.bridge.cli.terminal import AsJson, current_model, notes, open_home
from footpath.config.errors import FootpathError

if TYPE_CHECKING:
    from footpath.bridge.jobs.lookup import Lookup
    from footpath.learner.model import Model
    from footpath.recommender.personal import Pick

Row = tuple[int, float, str]
"""A position, its score, and why it is listed."""
Limit = Annotated[int, typer.Option(min=1, help="Entries in each list.")]
HEADINGS = {"box": "In the box", "next": "Where readers go next", "discover": "What they would miss"}


def related(
    title: Annotated[str | None, typer.Argument(help="A page's title.")] = None,
    every: Annotated[bool, typer.Option("--all", help="Every page, by title.")] = False,
    limit: Limit = 10,
    as_json: AsJson = False,
) -> None:
    """Show a page's box, and the two ranked lists that it is drawn from."""
    from footpath.bridge.jobs.lookup import Lookup
    from footpath.recommender.box import displayed
    from footpath.recommender.offers import Offers
    from footpath.recommender.related import related

    if every == (title is not None):
        raise FootpathError("Name one page, or use --all.")
    model = current_model(*open_home())
    offers, lookup = Offers(model), Lookup(model.catalogue)
    for page in lookup.everything() if title is None else [lookup.require(title)]:
        lists = {"box": displayed(model, offers, page)} | related(model, offers, page, limit)._asdict()
        rows = {name: [entry[:3] for entry in entries] for name, entries in lists.items()}
        _print(model, {"page": model.catalogue.page(page).title}, rows, as_json)


def recommend(
    titles: Annotated[list[str] | None, typer.Argument(metavar="TITLE…", help="The pages read, oldest first.")] = None,
    batch: Annotated[
        typer.FileBinaryRead | None, typer.Option(help='Lines of {"pages": […]}, or - for standard input.')
    ] = None,
    limit: Limit = 10,
    as_json: AsJson = False,
) -> None:
    """Show what to offer someone who has read these pages."""
    from footpath.bridge.jobs.lookup import Lookup
    from footpath.recommender.offers import Offers
    from footpath.recommender.personal import recommend
    from footpath.recommender.profile import Step, profile

    if bool(titles) == (batch is not None):
        raise FootpathError("Name the pages that were read, or use --batch.")
    model = current_model(*open_home())
    offers, lookup = Offers(model), Lookup(model.catalogue)
    if batch is None:
        visits: Iterator[list[int] | None] = iter([[lookup.require(title) for title in titles or ()]])
    else:
        lines = queries(batch, _pages, '{"pages": ["Quince", "Fig"]}')
        visits = (None if line is None else _known(lookup, number, line) for number, line in lines)
    for read in visits:
        picks = recommend(model, offers, profile(list(map(Step, read or ()))), 0 if read is None else limit)._asdict()
        _print(model, {}, {name: [_explain(model, pick) for pick in some] for name, some in picks.items()}, as_json)


def _explain(model: "Model", pick: "Pick") -> Row:
    if pick.because is None:
        return pick.position, pick.score, "a good place to start"
    return pick.position, pick.score, f"because you read {model.catalogue.page(pick.because).title}"


def _known(lookup: "Lookup", number: int, titles: list[str]) -> list[int]:
    found = [lookup.find(title) for title in titles]
    if None in found:
        notes.print(f"Line {number} of the batch: no page is called {titles[found.index(None)][:80]!r}.")
    return [page for page in found if page is not None]


def _pages(line: Any) -> list[str] | None:
    return line["pages"] if isinstance(line, dict) and are_titles(line.get("pages")) else None


def _print(model: "Model", head: dict[str, str], lists: Mapping[str, Sequence[Row]], as_json: bool) -> None:
    page = model.catalogue.page
    if as_json:
        body = {
            name: [
                {"page": page(position).title, "score": round(score, 6), "why": why} for position, score, why in rows
            ]
            for name, rows in lists.items()
        }
        print(json.dumps(head | body), flush=not head)
        return
    width = max((cell_len(page(row[0]).title) for rows in lists.values() for row in rows), default=0)
    for title in head.values():
        typer.secho(title, bold=True)
    for name, rows in lists.items():
        lines = [
            f"  {set_cell_size(page(position).title, width)}  {score:7.4f}  {why}" for position, score, why in rows
        ]
        typer.echo("\n".join([f"{HEADINGS[name]}:", *(lines or ["  nothing"]), ""]))
