"""The sidecar's work for the features that wait for an admin. Each runs only while the wiki has it on."""

import math
from typing import TYPE_CHECKING

from footpath.bridge.jobs import filing, upkeep
from footpath.bridge.jobs.exploring import Explorer
from footpath.bridge.jobs.faq import FaqPublisher
from footpath.bridge.jobs.spider import Spider
from footpath.bridge.jobs.topics import NEED_TOPICS, TopicPublisher
from footpath.bridge.jobs.trial_keeper import TrialKeeper
from footpath.bridge.jobs.upkeep import Task
from footpath.bridge.store.database import Store
from footpath.bridge.wiki.client import Wiki
from footpath.bridge.wiki.messages import Pull
from footpath.config.settings import Settings
from footpath.learner.model import Model

if TYPE_CHECKING:
    from footpath.bridge.jobs.panels import PanelPublisher


class Features:
    def __init__(self, settings: Settings, store: Store, wiki: Wiki) -> None:
        self._settings, self._store, self._wiki = settings, store, wiki
        self._spider = Spider(settings, store)
        self.start_afresh()

    def start_afresh(self) -> None:
        """Forgets all that was worked out and published, as after a restore."""
        settings, store, wiki = self._settings, self._store, self._wiki
        self.faq = FaqPublisher(store, wiki)
        self.explorer = Explorer(store, settings)
        self._topics = TopicPublisher(store, wiki)
        self._panels: PanelPublisher | None = None
        self._trials = TrialKeeper(store, wiki)

    def run_once(self, pull: Pull, model: Model | None) -> None:
        self._spider.run_once("spider" in pull.features)
        self._count_panels(pull, math.inf)
        if model is None:
            return
        self.organise(pull, model, serving=False)
        while self.keep_trials(pull, model):
            pass
        if "filing" in pull.features and filing.is_due(
            self._store, self._settings, self._topics.latest, publishing=True, rest=0
        ):
            upkeep.perform(self._store, self._settings, self._wiki, {Task.SUGGEST})

    def attend(self, pull: Pull, seconds: float) -> None:
        """To those that need no model."""
        self._spider.keep_running("spider" in pull.features)
        self._count_panels(pull, seconds)

    def organise(self, pull: Pull, model: Model, *, serving: bool) -> None:
        if pull.faq:
            self.faq.update(model)
        if pull.features & NEED_TOPICS:
            self._topics.update(model, publishing="topics" in pull.features)
        if "explore" in pull.features and serving:
            self.explorer.update(model, self._topics.latest)

    def keep_trials(self, pull: Pull, model: Model) -> bool:
        """Returns whether work is left."""
        return "trials" in pull.features and self._trials.update(model, self._topics.latest)

    def due(self, pull: Pull, now: float, *, serving: bool) -> set[Task]:
        """For the worker. Explore needs filing only for the spider's documents."""
        exploring, suggesting = serving and "explore" in pull.features, "filing" in pull.features
        tasks = {Task.INDEX} if exploring and self.explorer.fit_is_due(now) else set()
        files = suggesting or (exploring and "spider" in pull.features)
        if files and filing.is_due(self._store, self._settings, self._topics.latest, publishing=suggesting):
            tasks.add(Task.SUGGEST if suggesting else Task.FILE)
        return tasks

    def _count_panels(self, pull: Pull, seconds: float) -> None:
        if "panels" in pull.features:
            from footpath.bridge.jobs.panels import PanelPublisher  # its parts of SciPy take 20 MB

            self._panels = self._panels or PanelPublisher(self._wiki, self._settings.learning.min_readers)
            self._panels.update(seconds)
