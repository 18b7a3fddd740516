"""Sets a simulation up from the store and the admin's wishes. It changes nothing."""

import math
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from pydantic import ValidationError

from footpath.bridge.jobs.learning import parameters
from footpath.bridge.store import facts, pages, views
from footpath.bridge.store.database import Store
from footpath.config.errors import FootpathError
from footpath.config.learning import PRESETS, Learning
from footpath.config.settings import Settings
from footpath.lab.simulation import calibration, classic, plans
from footpath.lab.simulation.community import WEEKS
from footpath.lab.simulation.comparison import compare
from footpath.lab.simulation.findings import Study
from footpath.lab.simulation.world import SIZES, Size

MOST_TRIED = 12
RUNS, SMALL_RUNS = 6, 20
"""A small community is quicker to run, and more of what happens in it is luck."""

Progress = Callable[[float], None]


class Seeds(NamedTuple):
    first: int
    runs: int | None

    def each(self, usual: int = RUNS) -> range:
        return range(self.first, self.first + (self.runs or usual))


def try_settings(
    store: Store,
    settings: Settings,
    wishes: Sequence[str],
    asked: Seeds,
    size: str | None,
    most_pages: int,
    progress: Progress,
) -> Study:
    """On this wiki, unless a made-up community's `size` is given or there is too little to go by."""
    with store.reading() as transaction:
        current = parameters(transaction, settings)
        tried = read_wishes(wishes, current)
        stored = (
            None if size else (facts.SITE.read(transaction), pages.since(transaction)[0], views.current(transaction))
        )
    if stored and (calibrated := calibration.calibrate(*stored, most_pages, asked.first)):
        (world, fit), seeds = calibrated, asked.each()
        plan = plans.settings("This wiki", lambda seed: world, current, tried)
        setting = f"This wiki's most-read pages, with readers like its own: {_described(world.size)}."
        return Study(setting, seeds, compare([plan], seeds, progress), tried, fit)
    setting = f"A made-up {size or 'small'} community: {_described(SIZES[size or 'small'])}."
    if not size:
        least = f"{calibration.FEWEST_PAGES} pages and {calibration.FEWEST_VISITS} visits"
        setting += f" To simulate your own wiki, the home needs {least}."
    plan = plans.made_up_settings(size or "small", current, tried)
    seeds = asked.each(RUNS if size == "large" else SMALL_RUNS)
    return Study(setting, seeds, compare([plan], seeds, progress), tried)


def experiment(name: str, wishes: Sequence[str], asked: Seeds, progress: Progress) -> Study:
    """From the defaults, whatever the home holds."""
    tried, seeds = read_wishes(wishes, Learning()), asked.each()
    setting = (
        f"A made-up community: {_described(plans.BUSY)}."
        if name in ("box", "reading-time")
        else f"{classic.PAGES} pages with no text show their {classic.LINKS} strongest links, which begin at random. "
        f"Readers make {classic.CLICKS:,} clicks."
    )
    chosen = plans.EXPERIMENTS[name]
    return Study(f"{chosen.question} {setting}", seeds, compare(chosen.plans(tried), seeds, progress), tried)


def read_wishes(wishes: Sequence[str], current: Learning) -> dict[str, Learning]:
    """Each wish is `name=value`, or several of those with commas between."""
    if len(wishes) > MOST_TRIED:
        raise FootpathError(f"Try at most {MOST_TRIED} changes in one run.")
    tried = {}
    for wish in wishes:
        changes = dict(map(_change, wish.split(",")))
        try:
            learning = Learning.model_validate(_under_preset(current, changes.get("preset")) | changes)
        except ValidationError as error:
            fault = error.errors()[0]
            raise FootpathError(f"Cannot try {fault['loc'][0]}={fault['input']}. {fault['msg']}.") from None
        if math.inf in learning.model_dump().values():
            raise FootpathError(f"Cannot try {wish}. Input should be a finite number.")
        tried[", ".join(map("=".join, changes.items()))] = learning
    return tried


def _under_preset(current: Learning, preset: str | None) -> dict[str, object]:
    """Another preset takes the current one's values away, and brings its own."""
    if preset is None:
        return current.model_dump()
    return current.model_dump(exclude=set(PRESETS[current.preset])) | PRESETS.get(preset, {})


def _change(text: str) -> tuple[str, str]:
    name, _, value = (part.strip() for part in text.partition("="))
    name, names = name.removeprefix("learning."), list(Learning.model_fields)
    if not name or not value:
        raise FootpathError(f"Cannot try {text!r}. Write a name and a value, such as --try symmetry=0.6.")
    if name not in names:
        close = get_close_matches(name, names, 1)
        hint = f"Did you mean {close[0]}?" if close else f"There are {', '.join(names)}."
        raise FootpathError(f"There is no setting {name!r} under [learning]. {hint}")
    if name == "memory":
        raise FootpathError(f"Cannot try memory. It acts on views over 90 days old, and a run lasts {WEEKS} weeks.")
    return name, value


def _described(size: Size) -> str:
    return f"{size.pages:,} pages, {size.members} members and {size.visits:,} visits over {WEEKS} weeks"
