"""Runs the spider beside the sidecar's loop."""

import sys
import time
from importlib.util import find_spec
from threading import Thread

from footpath.bridge.jobs import spider_plan
from footpath.bridge.jobs.setbacks import Setbacks
from footpath.bridge.store.database import Store
from footpath.bridge.wiki.client import Wiki
from footpath.bridge.wiki.spider import approval
from footpath.config.errors import FootpathError
from footpath.config.settings import Settings
from footpath.importer.spider.fetch import Fetcher
from footpath.importer.spider.guard import Guard
from footpath.importer.spider.reader import Reader

ONCE_SECONDS = 30
POLLS_PER_ROUND = 6
"""The rules are read anew for each round."""


def require_extra() -> None:
    if not (find_spec("trafilatura") and find_spec("protego")):
        raise FootpathError(f"The spider needs its extra. Run `{sys.executable} -m pip install trafilatura protego`.")


class Spider:
    def __init__(self, settings: Settings, store: Store) -> None:
        self._settings, self._store = settings, store
        self._wiki = Wiki(settings.wiki)  # a login of its own, since a session serves one thread
        self._thread = Thread(target=self._loop, daemon=True)
        self._reader = Reader()
        self._on = False
        self._setbacks = Setbacks("Outside pages have to wait.")

    def run_once(self, on: bool) -> None:
        self._on = on
        self._round(ONCE_SECONDS)

    def keep_running(self, on: bool) -> None:
        """Returns at once. The work is done in a thread, so that nothing waits for a slow site."""
        self._on = on
        if not self._thread.ident:
            self._thread.start()

    def _loop(self) -> None:
        seconds = POLLS_PER_ROUND * self._settings.schedule.poll_seconds
        while True:
            end = time.monotonic() + seconds
            self._round(seconds)
            time.sleep(max(0, end - time.monotonic()))

    def _round(self, seconds: float) -> None:
        with self._setbacks.endured():
            if self._on:
                self._crawl(seconds)
            else:
                spider_plan.abandon(self._store)

    def _crawl(self, seconds: float) -> None:
        settings, approved = self._settings.spider, approval(self._wiki)
        rules = spider_plan.adopt(self._store, settings, approved.rules)
        require_extra()
        if rules.all:
            from footpath.bridge.jobs.spider_visits import Visitor

            fetcher = Fetcher(settings, Guard(settings.allowed_networks), approved.contact)
            Visitor(settings, self._store, fetcher, self._reader, rules).work(seconds)
