"""Made-up threads, and a wiki to import them into."""

import itertools
from collections import Counter

import lxml.html

from demo.wiki import ADMIN, BOT_LOGIN
from footpath.bridge.jobs.archiving import import_threads
from footpath.bridge.wiki.archive import ArchiveWiki
from footpath.bridge.wiki.session import Session
from footpath.config.settings import WikiSettings
from footpath.importer.archive.records import Author, Post, Thread, key_of
from tests.extension.protocol import Sidecar

MARCH_2014 = 1_393_632_000


def archive_of(wiki):
    return ArchiveWiki(Session(WikiSettings(api_url=wiki.api_url, user=BOT_LOGIN, password=wiki.bot_password)))


class Source:
    """An archive whose posts and people are apart from those of any other name."""

    def __init__(self, name):
        self.name = name
        self._times = itertools.count(MARCH_2014, 600)

    def key(self, label):
        return key_of(self.name, label)

    def post(self, label, kind="question", parent="", by="Ann", text=None, profile="", **fields):
        author = Author(key=self.key(by), name=by, url=profile)
        fields = {"time": next(self._times), "text": text or f"Words of {label}.", "author": author} | fields
        return Post(key=self.key(label), kind=kind, parent=parent and self.key(parent), **fields)

    def thread(self, title, *posts, **fields):
        return Thread(source=self.name, title=title, posts=posts, **fields)


class Library:
    def __init__(self, wiki):
        self.wiki, self.archive = wiki, archive_of(wiki)
        self.admin, self.sidecar = wiki.session(ADMIN), Sidecar(wiki)

    def take(self, *threads):
        return import_threads(self.archive, threads, lambda _: None)

    def undo(self, run):
        return {one.page: one.outcome for one in self.archive.undo(run)}

    def forget(self, overwrite=False, **who):
        people = self.archive.identify(**who)
        assert people
        return Counter(one.outcome for one in self.archive.forget(people, overwrite=overwrite))

    def history(self, title):
        """As an admin gets it, the newest first. It is empty for a missing page."""
        asked = {"prop": "revisions", "rvprop": "content|user|timestamp|comment", "rvslots": "main", "rvlimit": 50}
        return self.admin.call("query", titles=title, **asked)["query"]["pages"][0].get("revisions", [])

    def text(self, title):
        return self.history(title)[0]["slots"]["main"]["content"]

    def id(self, title):
        return self.admin.call("query", titles=title)["query"]["pages"][0].get("pageid")

    def contribution(self, title):
        return self.sidecar.page(self.id(title))["contribution"]

    def html(self, title):
        return lxml.html.fromstring(self.wiki.session().view(title).text)

    def count(self, table):
        return self.wiki.sql(f"SELECT COUNT(*) FROM {table}")[0][0]
