"""Tunes on the store's views, and keeps what is adopted."""

import time
from collections.abc import Callable

from footpath.bridge.jobs.learning import parameters, read_writing
from footpath.bridge.store import facts, totals, views
from footpath.bridge.store.database import Store
from footpath.config.settings import Settings
from footpath.lab import tuning


def tune(
    store: Store, settings: Settings, progress: Callable[[float], None] = lambda share: None, *, adopt: bool = True
) -> tuning.Outcome | None:
    with store.reading() as transaction:
        learning = parameters(transaction, settings)
        evidence = read_writing(transaction, learning), views.current(transaction), totals.read(transaction)
    outcome = tuning.tune(*evidence, learning, settings.learning.chosen(), progress)
    if adopt:
        with store.writing() as transaction:
            facts.TUNED.write(transaction, facts.TUNED.read(transaction) | (outcome.adopted if outcome else {}))
            facts.TUNED_AT.write(transaction, time.time())
    return outcome
