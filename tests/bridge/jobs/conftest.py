"""A real wiki with the demo's pages, and a sidecar for it."""

import os
import signal
import subprocess
import time
from contextlib import contextmanager

import lxml.html
import pytest

from demo import orchard
from demo.sidecar import FOOTPATH
from demo.wiki import ADMIN
from footpath.bridge.jobs.sidecar import Sidecar
from footpath.bridge.store import tallies, views
from footpath.bridge.store.database import open_store
from footpath.bridge.wiki.client import Wiki
from footpath.config.settings import Settings
from tests.extension.protocol import account_id, beacon, view

SETTINGS = """
$wgCdnServersNoPurge = [ '127.0.0.1' ];
$wgUseFileCache = true;
$wgFileCacheDirectory = "$throwawayFolder/html";
$wgRateLimits = [];
$wgFootpathServiceTimeout = 20;
"""
TITLES = (
    "Apple, Pear, Quince, Medlar, Fig, Cherry, Plum, Damson, Apricot, Peach, Perry, Cider, Netting, Grafting, "
    "Rootstock, Blackcurrant, Redcurrant, Gooseberry, Raspberry, Blueberry, Sandbox, Quince/Draft"
)


class Pair:
    """The two halves."""

    def __init__(self, wiki, home, store_url, titles=TITLES):
        self.wiki = wiki
        wanted = titles.split(", ")
        pages = {title: text for title, text in orchard.pages().items() if title in wanted or "Template:" in title}
        self.ids = wiki.add_pages(pages)
        self.environment = wiki.sidecar_environment | {"FOOTPATH_HOME": str(home), "FOOTPATH_STORE__URL": store_url}
        login = {
            name.removeprefix("FOOTPATH_WIKI__").lower(): value for name, value in wiki.sidecar_environment.items()
        }
        self.settings = Settings(home=home, wiki=login, store={"url": store_url})
        self.store = open_store(self.settings)
        self.admin = wiki.session(ADMIN)

    def run_once(self):
        Sidecar(self.settings, self.store, Wiki(self.settings.wiki)).run_once()

    @contextmanager
    def running(self, poll_seconds=0.2):
        environment = os.environ | self.environment | {"FOOTPATH_SCHEDULE__POLL_SECONDS": str(poll_seconds)}
        with (self.settings.home / "log").open("ab") as log:
            process = subprocess.Popen([FOOTPATH, "run"], env=environment, stderr=log, start_new_session=True)
        try:
            yield process
            assert process.poll() is None, self.log()
        finally:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def log(self):
        return (self.settings.home / "log").read_text()

    def box(self, title, session=None):
        """The text of each entry, by its title."""
        page = lxml.html.fromstring((session or self.wiki.session()).view(title).text)
        return {
            item.findtext(".//a/bdi"): item.text_content()
            for item in page.xpath("//nav[contains(@class, 'footpath-box')]//li")
        }

    def visit(self, *titles):
        views = [view(self.ids[title], age=20 * (len(titles) - place)) for place, title in enumerate(titles)]
        return [one | {"visit": views[0]["visit"]} for one in views]

    def read(self, address, *titles, member=None):
        session = self.wiki.session(member)
        return beacon(session, self.visit(*titles), account_id(session) if member else 0, {"X-Forwarded-For": address})

    def stored_views(self):
        with self.store.reading() as transaction:
            return views.current(transaction)

    def tallies(self):
        with self.store.reading() as transaction:
            return tallies.recent(transaction, time.time())

    def backlog(self):
        return self.wiki.sql("SELECT COUNT(*) FROM footpath_outbox")[0][0]

    def wait_until(self, condition, seconds=45, pause=0.2):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, self.log()
            time.sleep(pause)


@pytest.fixture
def pair(make_wiki, tmp_path):
    """On SQLite."""
    return Pair(make_wiki(settings=SETTINGS), tmp_path / "home", "")


@pytest.fixture
def each_pair(make_wiki, database, store_url, tmp_path):
    """With the wiki and the store on each kind of database."""
    both = Pair(make_wiki(database, settings=SETTINGS), tmp_path / "home", store_url)
    yield both
    both.store.close()
