"""The query service, and the store's intake."""

import json
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from footpath.bridge.jobs.intake import keep_views
from footpath.bridge.store.database import open_store
from footpath.config.settings import Settings
from footpath.learner.records import View
from tests.fuzz.limits.trial import trial
from tests.fuzz.targets.service import ask


def _each(item):
    return lambda count: [item(number) for number in range(1, count + 1)]


def _words(size):
    return ("s0w1 common2 " * size)[:size]


FIELDS = {
    "recommend": {
        "interests": _each(lambda page: {"page": page, "level": 4}),
        "visit": _each(lambda page: {"page": page}),
        "limit": int,
    },
    "nudge": {"pages": _each(int)},
    "similar": {"text": _words},
    "explore": {"text": _words, "removed": _each(str), "offset": int}
    | dict.fromkeys(("relevant", "notRelevant", "barred"), _each(int)),
}


def _asked(name, field, make, size):
    return ask(name, f'"member": 5, "{field}": {json.dumps(make(size))}').json.get("error", "")


def warm_up():
    """Compiles the kernels once, outside the caps."""
    for name, fields in FIELDS.items():
        for field, make in fields.items():
            _asked(name, field, make, 20)


for _name, _fields in FIELDS.items():
    for _field, _make in _fields.items():
        trial(f"`/{_name}` `{_field}`", f"{_field}: ", far=8)(partial(_asked, _name, _field, _make))


@trial("A request to the service", "exceeds the capacity", slack=0.001)
def request(size):
    return _asked("views", "padding", lambda size: "a" * size, size)


@trial("A reader's views in a day", "flood")
def daily_views(count):
    views = [View(5, number, 0, 1, 1_700_000_000 + number / 100, None, 0) for number in range(count)]
    with (
        TemporaryDirectory() as home,
        open_store(Settings(home=Path(home), store={"url": ""})).writing() as transaction,
    ):
        return "flood" * bool(keep_views(transaction, views, time.time())["flood"])
