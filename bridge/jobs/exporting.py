"""Writes the link matrix, the topics and the trials' tables into a folder."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from footpath.bridge.jobs import topics, trials
from footpath.bridge.jobs.graphml import Elements, write_graph
from footpath.bridge.jobs.outputs import write_table
from footpath.bridge.store.database import Store
from footpath.bridge.wiki.client import Wiki
from footpath.config.settings import Settings
from footpath.lab.pooling import Study
from footpath.lab.report.on_trials import topic_name
from footpath.learner.model import Model
from footpath.learner.pairs import Pairs
from footpath.learner.strengths import READERS, STRENGTH
from footpath.recommender.topics.atlas import Atlas

FILES = ("pages.csv", "links.csv", "links.graphml", "topics.csv", "topic-pages.csv", "topics.graphml", "trials.csv")
BLOCK = 500
"""Pages whose pairs are in memory at once."""


class Written(NamedTuple):
    pages: int
    links: int
    topics: int
    trial_rows: int


class Link(NamedTuple):
    source: int
    target: int
    linked: int
    strength: float | None
    readers: int | None


def export(store: Store, settings: Settings, model: Model, wiki: Wiki | None, folder: Path) -> Written:
    titles = {page.id: page.title for page in model.catalogue.pages if page}
    if wiki:  # the store lags behind deletions and moves while the sidecar is down
        titles = {one.id: one.title for one in wiki.catalogue() if one.id in titles}
    names = _write_topics(folder, topics.as_shown(store, settings, model), titles)
    rows = _trial_rows(trials.rows_for_export(store, settings), set(names))
    return Written(
        pages=write_table(folder / "pages.csv", ("id", "title"), titles.items()),
        links=_write_links(folder, model, titles),
        topics=len(names),
        trial_rows=write_table(folder / "trials.csv", trials.COLUMNS, rows),
    )


def links(model: Model, titles: Mapping[int, str]) -> Iterator[Link]:
    """A pair that too few have read has no counts, and no row either unless an author linked it."""
    ids = model.catalogue.id_at.tolist()
    for start in range(0, len(ids), BLOCK):
        block = np.arange(start, min(start + BLOCK, len(ids)))
        pairs = Pairs.summed(len(block), [part.pairs[block].entries() for part in (model.strengths, model.recent)])
        for row, source in enumerate(block.tolist()):
            targets, values = pairs.row(row)
            enough = values[:, READERS] >= model.learning.min_readers
            counts = {
                target: (round(max(strength, 0), 3), round(readers))
                for target, (strength, readers) in zip(
                    targets[enough].tolist(), values[enough][:, [STRENGTH, READERS]].tolist(), strict=True
                )
            }
            linked = set(model.links_of(source))
            for target in sorted(linked.union(counts)):
                if ids[source] in titles and ids[target] in titles:
                    yield Link(ids[source], ids[target], int(target in linked), *counts.get(target, (None, None)))


def _write_links(folder: Path, model: Model, titles: Mapping[int, str]) -> int:
    write_graph(
        folder / "links.graphml",
        Elements({"label": "string"}, titles.items()),
        Elements({"linked": "boolean", "strength": "double", "readers": "int"}, links(model, titles)),
        directed=True,
    )
    rows = ((titles[one.source], titles[one.target], *one[2:]) for one in links(model, titles))
    return write_table(folder / "links.csv", Link._fields, rows)


def _write_topics(folder: Path, atlas: Atlas, titles: Mapping[int, str]) -> list[str]:
    """Returns their names. One that has lost a page goes by its number, since its name may have come from that page."""
    listed = atlas.by_topic()
    held = {one.id: [page for page in listed[one.id] if page in titles] for one in atlas.topics}
    names = {one.id: one.name if held[one.id] == listed[one.id] else f"Topic {one.id}" for one in atlas.topics}
    rows = [(one.id, names[one.id], one.parent or None, len(held[one.id]), one.x, one.y) for one in atlas.topics]
    ties = {
        (min(one.id, link.topic), max(one.id, link.topic)): link.strength
        for one in atlas.topics
        for link in one.links
        if link.topic in names
    }
    write_graph(
        folder / "topics.graphml",
        Elements({"label": "string", "parent": "int", "pages": "int", "x": "double", "y": "double"}, rows),
        Elements({"strength": "double"}, ((*pair, strength) for pair, strength in ties.items())),
        directed=False,
    )
    members = ((topic, names[topic], titles[page]) for topic, pages in held.items() for page in pages)
    write_table(folder / "topic-pages.csv", ("topic", "name", "page"), members)
    write_table(folder / "topics.csv", ("id", "name", "parent", "pages", "x", "y"), rows)
    return list(names.values())


def _trial_rows(tables: Mapping[str, list[Study]], shown: set[str]) -> Iterator[tuple[object, ...]]:
    for table, studies in tables.items():
        for study in studies:
            trial, colon, stratum = study.name.partition(": ")
            name = topic_name(stratum, shown) if table.endswith("-topics") else stratum
            yield trial + colon + name, *study[1:], table
