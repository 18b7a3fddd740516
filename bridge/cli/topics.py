"""`footpath topics`."""

import json
from typing import Annotated

import typer

from footpath.bridge.cli.terminal import AsJson, count, current_model, notes, open_home


def topics(
    limit: Annotated[int, typer.Option(min=0, help="Pages to list for each topic, the most authoritative first.")] = 5,
    as_json: AsJson = False,
) -> None:
    """Show the topics that the pages fall into."""
    import numpy as np

    from footpath.bridge.jobs.topics import as_shown
    from footpath.recommender.topics.atlas import FEWEST_PAGES

    store, settings = open_home()
    model = current_model(store, settings)
    atlas, catalogue = as_shown(store, settings, model), model.catalogue
    if not atlas.topics:
        notes.print(f"There are no topics yet. It takes {FEWEST_PAGES} pages with text or links.")
    ids = [one.page for one in atlas.members] + [one.overview for one in atlas.topics]
    places = zip(ids, catalogue.positions(np.array(ids, np.int64)).tolist(), strict=True)
    titles, listed = {page: catalogue.page(place).title for page, place in places if place >= 0}, atlas.by_topic()
    for topic in atlas.topics:
        best = [titles[page] for page in listed[topic.id] if page in titles][:limit]
        if as_json:
            facts = {"topic": topic.id, "parent": topic.parent or None, "name": topic.name, "size": topic.pages}
            more = {"overview": titles.get(topic.overview), "unwritten": topic.unwritten, "pages": best}
            print(json.dumps(facts | more))
        elif topic.parent:
            note = ", and no overview yet" * topic.unwritten
            typer.echo(f"  {topic.name} (topic {topic.id}: {count(topic.pages, 'page')}{note})")
            typer.secho(f"    {' · '.join(best)}\n" * bool(best), dim=True, nl=False)
        else:
            typer.secho(f"{topic.name} (topic {topic.id}: {count(topic.pages, 'page')})", bold=True)
