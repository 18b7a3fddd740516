import time
from dataclasses import replace

import pytest

from footpath.bridge.jobs import tuning, upkeep
from footpath.bridge.store import facts
from footpath.bridge.store.database import open_store
from footpath.bridge.store.model_file import Learned
from footpath.config.settings import Settings
from footpath.learner.records import DAY
from tests.making import model_of, topical_pages


@pytest.mark.parametrize(
    ("age", "facts", "due"),
    [
        (7200, {}, False),
        (600, {"pages_changed": 1}, False),
        (7200, {"pages_changed": 1}, True),
        (600, {"pages_changed": 5}, True),
        (7200, {"pages_changed": 5, "fit_seconds": 1000}, False),
        (2 * DAY, {}, True),
        (-120 * DAY, {}, True),
    ],
)
def test_a_fit_is_due_for_news_or_once_a_day(age, facts, due, tmp_path):
    learned = replace(Learned(model_of(topical_pages()), 1, "", fitted_at=0, fit_seconds=1), **facts)
    assert upkeep.fit_is_due(learned, Settings(home=tmp_path), age) == due


@pytest.mark.parametrize(
    ("days_ago", "tune_days", "tunes"), [(8, 7, True), (6, 7, False), (8, 0, False), (-120, 7, True)]
)
def test_tuning_follows_its_schedule(days_ago, tune_days, tunes, tmp_path, monkeypatch):
    settings, calls = Settings(home=tmp_path, schedule={"tune_days": tune_days}), []
    monkeypatch.setattr(tuning, "tune", lambda *arguments: calls.append(arguments) or tuning.Tuned(None, None, {}))
    store = open_store(settings)
    with store.writing() as transaction:
        facts.TUNED_AT.write(transaction, time.time() - days_ago * DAY)
    upkeep.fit_and_tune(store, settings)
    assert bool(calls) == tunes


@pytest.mark.parametrize(("days_ahead", "due"), [(0.01, False), (120, True)])
def test_times_that_a_wrong_clock_stored_do_not_stop_the_schedule(days_ahead, due, tmp_path):
    settings, now = Settings(home=tmp_path), time.time()
    store = open_store(settings)
    with store.writing() as transaction:
        for fact in (facts.SCORED_AT, facts.REPORT_DUE):
            fact.write(transaction, now + days_ahead * DAY)
    assert (upkeep.scoring_is_due(store, settings, now), upkeep.report_is_due(store, now)) == (due, due)
