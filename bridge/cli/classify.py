"""`footpath classify`."""

import json
from typing import Annotated

import typer

from footpath.bridge.cli.terminal import AsJson, current_model, notes, open_home, progress
from footpath.config.errors import FootpathError


def classify(
    title: Annotated[str | None, typer.Argument(help="A page's title.")] = None,
    uncategorised: Annotated[bool, typer.Option("--uncategorised", help="Every page without a category.")] = False,
    misfiled: Annotated[bool, typer.Option("--misfiled", help="Every page that is probably in a wrong one.")] = False,
    as_json: AsJson = False,
) -> None:
    """Suggest categories. A page is judged without its own, and a wiki without any gets topics."""
    from footpath.bridge.jobs import filing, topics
    from footpath.bridge.jobs.lookup import Lookup
    from footpath.bridge.store import facts
    from footpath.bridge.store import topics as stored_topics

    if (title is not None) == (uncategorised or misfiled):
        raise FootpathError("Name one page, or use --uncategorised or --misfiled.")
    store, settings = open_home()
    model = current_model(store, settings)
    wanted = None if title is None else model.catalogue.page(Lookup(model.catalogue).require(title))
    with store.reading() as transaction:
        atlas, live = stored_topics.read(transaction), facts.FOLLOWS_WIKI.read(transaction)
        steady = not (live or filing.is_outdated(transaction, settings, atlas))
    atlas = atlas if steady else topics.as_shown(store, settings, model)
    with store.reading() as transaction:
        filed = None if filing.is_outdated(transaction, settings, atlas) else filing.FILE.read(settings.home)
    with progress("Learning the categories"):
        filings = filed.filings if filed else filing.refile(store, settings, atlas)
    chosen = [
        one
        for one in sorted(filings, key=lambda one: one.title)
        if (one.page == wanted.id if wanted else (uncategorised and one.uncategorised) or (misfiled and one.misfiled))
    ]
    if wanted and not chosen:
        raise FootpathError(f"{wanted.title!r} is not filed: it is an answer, or a page that is offered nowhere.")
    if not chosen:
        notes.print("Every page seems well filed.")
    for one in chosen:
        if as_json:
            categories = [{"category": choice.category, "score": choice.probability} for choice in one.suggestions]
            print(json.dumps({"page": one.title, "categories": categories, "misfiled": one.misfiled or None}))
        else:
            likely = [choice for choice in one.suggestions if choice.probability >= 0.01]
            choices = " · ".join(f"{choice.category} {choice.probability:.0%}" for choice in likely)
            typer.echo(f"{one.title}{f' (now in {one.misfiled})' * bool(one.misfiled)}: {choices or 'no suggestion'}")
