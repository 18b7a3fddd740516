"""Charts the topics when pages have changed or the model is new, and publishes what differs."""

import time
from dataclasses import replace

from footpath.bridge.jobs.differences import difference, note_sending
from footpath.bridge.jobs.pace import Pace
from footpath.bridge.store import archives, facts, topics
from footpath.bridge.store.database import Store, in_parts
from footpath.bridge.wiki import topics as on_wiki
from footpath.bridge.wiki.client import Wiki
from footpath.bridge.wiki.clock import CLOCK
from footpath.bridge.wiki.topics import Choice
from footpath.config.settings import Settings
from footpath.learner.model import Model
from footpath.recommender.topics.atlas import Atlas, chart

PUBLISHED = "topics"
REST_PER_CHART = 20
CHOICE_SECONDS = 20
NEED_TOPICS = frozenset({"topics", "filing", "explore", "trials"})


class TopicPublisher:
    def __init__(self, store: Store, wiki: Wiki) -> None:
        self._store, self._wiki, self._pace = store, wiki, Pace(REST_PER_CHART)
        self._charted, self._ask_at = Atlas(), 0.0
        self.latest = Atlas()
        """As the editors have it."""

    def update(self, model: Model, *, publishing: bool) -> None:
        """Topics that are not published still serve as the tree of a wiki without categories."""
        if self._pace.is_due(model.catalogue, publishing):
            with self._pace.run(model.catalogue, publishing):
                self._charted, self._ask_at = recharted(self._store, model, self._wiki if publishing else None), 0
                if publishing:
                    self._publish(self._charted)
        if time.monotonic() >= self._ask_at:
            shown = _chosen(self._charted, on_wiki.state(self._wiki).choices if publishing else [])
            self.latest, self._ask_at = (
                self.latest if shown == self.latest else shown,
                time.monotonic() + CHOICE_SECONDS,
            )

    def _publish(self, atlas: Atlas) -> None:
        with self._store.reading() as transaction:
            last = archives.read(transaction, PUBLISHED)
        members = difference(last.get("members"), ((one.page, one) for one in atlas.members), CLOCK.now())
        note_sending(self._store, PUBLISHED, members=members)
        on_wiki.publish(self._wiki, topics=atlas.topics)
        for part in in_parts(members.changed):
            on_wiki.publish(self._wiki, members=part)
        for ids in in_parts(members.gone):
            on_wiki.publish(self._wiki, gone=ids)
        with self._store.writing() as transaction:
            archives.write(transaction, PUBLISHED, {"members": members.digests})


def recharted(store: Store, model: Model, wiki: Wiki | None = None) -> Atlas:
    """A wiki that knows of later topics than the store gives back the identities that the store has lost."""
    with store.reading() as transaction:
        before = topics.read(transaction)
    if wiki and (last_id := on_wiki.state(wiki).last_id) > before.last_id:
        before = replace(before, last_id=last_id) if before.topics else on_wiki.published(wiki)
    atlas = chart(model, before)
    with store.writing() as transaction:
        topics.write(transaction, atlas)
    return atlas


def as_shown(store: Store, settings: Settings, model: Model) -> Atlas:
    """With the editors' names, and without what they have hidden. A running sidecar's topics are left as they are."""
    with store.reading() as transaction:
        atlas, live = topics.read(transaction), facts.FOLLOWS_WIKI.read(transaction)
    if not live:
        return recharted(store, model)
    wiki = Wiki(settings.wiki)
    features = wiki.pull(0).features
    atlas = atlas if features & NEED_TOPICS and atlas.topics else chart(model, atlas)
    return _chosen(atlas, on_wiki.state(wiki).choices) if "topics" in features else atlas


def _chosen(atlas: Atlas, choices: list[Choice]) -> Atlas:
    """A page whose main topic is hidden has none."""
    names, hidden = {one.id: one.name for one in choices}, {one.id for one in choices if one.hidden}
    shown = [one for one in atlas.topics if hidden.isdisjoint((one.id, one.parent))]
    ids, members = {one.id for one in shown}, atlas.members
    if hidden:
        members = [
            replace(one, topics=tuple(filter(ids.__contains__, one.topics))) for one in members if one.topics[0] in ids
        ]
    return replace(atlas, topics=[replace(one, name=names.get(one.id) or one.name) for one in shown], members=members)
