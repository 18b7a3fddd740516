"""Decides when to refit, tune, index, file, score and report, and does so."""

import logging
from enum import Enum, auto

from filelock import FileLock

from footpath.bridge.jobs import (
    cluster,
    delivery,
    filing,
    indexing,
    learning,
    notifying,
    scoring,
    topics,
    tuning,
)
from footpath.bridge.store import authors, facts, histories
from footpath.bridge.store.database import Store
from footpath.bridge.store.model_file import Learned
from footpath.bridge.wiki.client import Wiki
from footpath.bridge.wiki.clock import CLOCK
from footpath.config.settings import Settings
from footpath.learner.model import Model
from footpath.learner.records import DAY
from footpath.recommender.faq.unreached import unreached
from footpath.recommender.weeks import WEEK

CHANGED_SHARE = 0.1
REST_PER_FIT = 10
"""Scheduled fits take at most a tenth of the time."""

log = logging.getLogger(__name__)


class Task(Enum):
    FIT = auto()
    INDEX = auto()
    FILE = auto()
    SUGGEST = auto()
    """To file, and to publish the suggestions."""
    SCORE = auto()
    REPORT = auto()


def fit_is_due(learned: Learned | None, settings: Settings, now: float) -> bool:
    """The times are stored ones, so the schedule holds across restarts and under cron.

    One in the future was stored by a wrong clock. Here and below, it counts as being as far in the past.
    """
    if learned is None:
        return True
    age = abs(now - learned.fitted_at)
    if age < REST_PER_FIT * learned.fit_seconds:
        return False
    news = learned.pages_changed or len(learned.model.recent.totals)
    return (
        age > DAY  # old views must be sealed on a quiet wiki too
        or learned.pages_changed > CHANGED_SHARE * len(learned.model.catalogue)
        or (bool(news) and age > 60 * settings.schedule.refit_minutes)
    )


def fit_and_tune(store: Store, settings: Settings) -> None:
    learned = cluster.preferred(learning.refit, store, settings)
    log.info("Learned %s pages in %.1f s.", f"{len(learned.model.catalogue):,}", learned.fit_seconds)
    if _tuning_is_due(store, settings) and (outcome := tuning.tune(store, settings)).adopted:
        log.info("Tuning adopted %s.", ", ".join(f"{name} = {value:g}" for name, value in outcome.adopted.items()))
        cluster.preferred(learning.refit, store, settings)


def _tuning_is_due(store: Store, settings: Settings) -> bool:
    now = CLOCK.now()
    with store.writing() as transaction:
        if not (last := facts.TUNED_AT.read(transaction)):
            facts.TUNED_AT.write(transaction, now)  # the first lists should not wait for tuning
    return bool(last) and 0 < settings.schedule.tune_days * DAY < abs(now - last)


def scoring_is_due(store: Store, settings: Settings, now: float) -> bool:
    """Not while the authors of some pages are unknown, or their own reading would count."""
    with store.reading() as transaction:
        rested = abs(now - facts.SCORED_AT.read(transaction)) > 60 * settings.schedule.score_minutes
        return rested and not authors.count_due(transaction)


def report_is_due(store: Store, now: float) -> bool:
    """The first one waits a day, until there is some reading."""
    with store.reading() as transaction:
        due = facts.REPORT_DUE.read(transaction)
    if not due:
        _report_tomorrow(store, now)
    return 0 < due <= now or due > now + WEEK + DAY


def _report_tomorrow(store: Store, now: float) -> None:
    with store.writing() as transaction:
        facts.REPORT_DUE.write(transaction, now + DAY)


def _report(store: Store, settings: Settings, wiki: Wiki, model: Model) -> None:
    from footpath.bridge.jobs import reporting  # the sidecar itself has no use for Matplotlib

    _report_tomorrow(store, CLOCK.now())  # a report that fails must not keep the worker from its other tasks
    reporting.publish(store, wiki, reporting.compose(store, settings, model, wiki))


def score_and_notify(store: Store, settings: Settings, wiki: Wiki, model: Model) -> tuple[int, int, int]:
    """Returns the counts of notices created, mail sent, and mail that the server did not take."""
    with FileLock(settings.home / "score.lock"):
        switches, scored = wiki.pull(0), scoring.measure(store, model)
        impacts = scored.impacts() if switches.scores else []
        scoring.keep(store, scored)
        if switches.faq:
            wiki.publish_questions(
                unreached=unreached(model, scored.views, scored.scores.pagerank, scored.edits, scored.now)
            )
        if switches.scores:
            scoring.publish(store, wiki, scored, impacts)
        due = notifying.due(store, scored, wiki, impacts, settings.notices)
        created = notifying.give(store, wiki, scored, due)
        with store.writing() as transaction:
            in_use = {title for page in model.catalogue.pages if page for title in (page.title, *page.templates)}
            histories.keep_only(transaction, in_use)
            facts.SCORED_AT.write(transaction, scored.now)
    return created, *delivery.deliver(wiki)


def perform(store: Store, settings: Settings, wiki: Wiki, tasks: set[Task]) -> None:
    if Task.FIT in tasks:
        fit_and_tune(store, settings)
    if Task.INDEX in tasks:
        cluster.preferred(indexing.refit, store, settings)
    if tasks - {Task.FIT, Task.INDEX} and (learned := learning.stored_model(store, settings)):
        if Task.SCORE in tasks:
            score_and_notify(store, settings, wiki, learned.model)
        if tasks & {Task.FILE, Task.SUGGEST}:
            atlas = topics.as_shown(store, settings, learned.model)
            filing.refile(store, settings, atlas, wiki if Task.SUGGEST in tasks else None)
        if Task.REPORT in tasks:
            _report(store, settings, wiki, learned.model)
