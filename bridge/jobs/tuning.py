"""Tunes on the store's views, and keeps what is adopted."""

from collections.abc import Callable
from typing import NamedTuple

from footpath.bridge.jobs.learning import parameters, read_writing
from footpath.bridge.store import facts, totals, views
from footpath.bridge.store.database import Store
from footpath.bridge.store.trials import RESULTS
from footpath.bridge.wiki.clock import CLOCK
from footpath.config.settings import Settings
from footpath.lab import tuning
from footpath.lab.replay import latest
from footpath.lab.trials.lesson import Lesson, lesson


class Tuned(NamedTuple):
    replay: tuning.Outcome | None
    """None if too few have read."""
    lesson: Lesson | None
    """None without a complete trial of related pages, or if the admin has set `box_click`."""
    adopted: dict[str, float]


def tune(
    store: Store, settings: Settings, progress: Callable[[float], None] = lambda share: None, *, adopt: bool = True
) -> Tuned:
    fixed = settings.learning.chosen()
    with store.reading() as transaction:
        learning = parameters(transaction, settings)
        read = latest(views.current(transaction))
        evidence = read_writing(transaction, learning), read, totals.read(transaction)
        taught = None if "box_click" in fixed else lesson(RESULTS.read(transaction), learning.box_click)
    adopted = {"box_click": taught.box_click} if taught and taught.box_click != learning.box_click else {}
    if replay := tuning.tune(*evidence, learning.model_copy(update=adopted), fixed, progress):
        adopted |= replay.adopted
    if adopt:
        with store.writing() as transaction:
            facts.TUNED.write(transaction, facts.TUNED.read(transaction) | adopted)
            facts.TUNED_AT.write(transaction, CLOCK.now())
    return Tuned(replay, taught, adopted)
