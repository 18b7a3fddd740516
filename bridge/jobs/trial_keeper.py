"""Keeps running trials supplied with lists, and publishes their results."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field

from footpath.bridge.store import facts, pages, views
from footpath.bridge.store.database import Store, Transaction, in_parts
from footpath.bridge.store.trials import RESULTS
from footpath.bridge.wiki import trials as on_wiki
from footpath.bridge.wiki.client import Wiki
from footpath.bridge.wiki.clock import CLOCK
from footpath.lab.trials.analysis import analyse
from footpath.lab.trials.arms import Arms, most_read
from footpath.lab.trials.records import Trial
from footpath.learner.model import Model
from footpath.learner.records import Page
from footpath.recommender.exclusions import CATEGORY
from footpath.recommender.topics.atlas import Atlas

LOOK_SECONDS, COUNT_SECONDS, LIST_SECONDS = 15, 300, 3600
REST_PER_COUNT, LONG_PASS_SECONDS = 20, 15


@dataclass(slots=True)
class _Work:
    """What is known of one trial. A restart loses nothing, since it can all be done again."""

    count_at: float = 0
    list_at: float = 0
    began_at: float = 0
    arms: Arms | None = None
    position: int = 0
    """The next page whose lists are to be checked, while there are `arms`."""
    digests: dict[int, int] = field(default_factory=dict)


class TrialKeeper:
    def __init__(self, store: Store, wiki: Wiki) -> None:
        self._store, self._wiki = store, wiki
        self._trials: dict[Trial, _Work] = {}
        self._look_at, self._mirrored = 0.0, False

    def update(self, model: Model, atlas: Atlas) -> bool:
        """Sends a batch of lists for each trial. Returns whether any are left."""
        if time.monotonic() >= self._look_at:
            self._look()
        for trial, work in self._trials.items():
            if trial.state == "running":
                self._list(trial, work, model, atlas)
            if time.monotonic() >= work.count_at:
                self._count(trial, work, model, atlas)
        return any(work.arms for work in self._trials.values())

    def _look(self) -> None:
        """The wiki has the last word on results, which mends a lost store and a failure between the two writes."""
        state = on_wiki.state(self._wiki, results=not self._mirrored)
        if not self._mirrored:
            with self._store.writing() as transaction:
                RESULTS.write(transaction, state.results)
        self._trials = {trial: self._trials.get(trial) or _Work() for trial in state.trials}
        self._look_at, self._mirrored = time.monotonic() + LOOK_SECONDS, True

    def _count(self, trial: Trial, work: _Work, model: Model, atlas: Atlas) -> None:
        began, exposures = time.monotonic(), on_wiki.exposures(self._wiki, trial.id)
        result = analyse(trial, exposures, dict(_topics(atlas)), CLOCK.now(), model.learning.min_readers)
        self._look_at, self._mirrored = 0, False
        on_wiki.publish_result(self._wiki, result)
        work.count_at = time.monotonic() + max(COUNT_SECONDS, REST_PER_COUNT * (time.monotonic() - began))
        self._look()

    def _list(self, trial: Trial, work: _Work, model: Model, atlas: Atlas) -> None:
        if not work.arms:
            if time.monotonic() < work.list_at:
                return
            with self._store.reading() as transaction:
                if 0 <= (age := CLOCK.now() - facts.TRIALS_LISTED.read(transaction).get(trial.id, 0)) < LIST_SECONDS:
                    work.list_at = time.monotonic() + LIST_SECONDS - age
                    return
                popular = most_read(model, views.current(transaction)) if trial.kind == "personal" else []
                categories = _categories(transaction) if trial.kind == "topics" else []
            work.arms, work.position = Arms(model, atlas, popular, categories), 0
            work.began_at = time.monotonic()
        batch = work.arms.pages[work.position : work.position + on_wiki.MOST_PAGES]
        lists = {page: work.arms.of(trial, position) for position, page in batch}
        digests = {page: hash(repr(one)) for page, one in lists.items()}
        if changed := [page for page in lists if digests[page] != work.digests.get(page)]:
            gone = [page for page in changed if not lists[page]]
            on_wiki.publish_lists(self._wiki, trial.id, list(filter(None, map(lists.get, changed))), gone)
        work.digests |= digests
        work.position += len(batch)
        if work.position == len(work.arms.pages):
            work.arms, work.list_at = None, time.monotonic() + LIST_SECONDS
            if time.monotonic() - work.began_at > LONG_PASS_SECONDS:
                with self._store.writing() as transaction:
                    facts.TRIALS_LISTED.write(
                        transaction, facts.TRIALS_LISTED.read(transaction) | {trial.id: CLOCK.now()}
                    )


def _categories(transaction: Transaction) -> list[Page]:
    """Found by title, so that no article's text is loaded."""
    prefixes = tuple(f"{one.name}:" for one in facts.SITE.read(transaction).namespaces if one.id == CATEGORY)
    ids = [page for title, page in pages.ids_by_title(transaction).items() if title.startswith(prefixes)]
    return [page for part in in_parts(ids) for page in pages.named(transaction, part)]


def _topics(atlas: Atlas) -> Iterator[tuple[int, str]]:
    """Each page with the name of its main topic on the upper level."""
    known = {topic.id: topic for topic in atlas.topics}
    for member in atlas.members:
        home = known[member.topics[0]]
        yield member.page, known.get(home.parent, home).name
