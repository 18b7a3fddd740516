"""The sidecar's side of the ranking in docs/protocol-faq.md, and wikis with the FAQ on for the tests that play it.

Test files load this as a plugin after importing from it, hence PYTEST_DONT_REWRITE.
"""

import json
import time
from contextlib import ExitStack

import pytest

from tests.extension.conftest import SETTINGS, Orchard

FAQ = "$wgFootpathFaq = true;"


def ranked(page, demand=5, **fields):
    figures = {"importance": None, "ratings": 0, "answers": 0, "group": 0, "duplicate": 0}
    return {"page": page, "demand": demand, "wanted": False, "retire": False} | figures | fields


def eventually(observe, expected):
    """For what the wiki does after it has answered."""
    deadline = time.monotonic() + 10
    while (seen := observe()) != expected and time.monotonic() < deadline:
        time.sleep(0.05)
    assert seen == expected


class Forum(Orchard):
    def __init__(self, wiki):
        super().__init__(wiki)
        titles = [f"Question:Why {number}?" for number in range(8)]
        ids = wiki.add_pages(dict.fromkeys(titles, "Details."))
        self.why = [ids[title] for title in titles]
        """The ids of "Question:Why 0?" to "Question:Why 7?", which the admin asked and no test changes."""

    def question(self, stem="Query", text="Details."):
        """Asks as the admin, and returns the title without its namespace, and the id."""
        title, page = self.page(text, f"Question:{stem}")
        return title.removeprefix("Question:"), page

    def rank(self, *questions, **parameters):
        encoded = {name: json.dumps(value) for name, value in (parameters | {"questions": questions}).items()}
        return self.sidecar.call("questions", token=self.sidecar.token, **encoded)

    def ratings(self):
        listed = self.sidecar.call("importance")["ratings"]
        return [(rating["page"], rating["rating"]) for rating in listed]

    def listed(self, title="Special:FAQ", reader=None, **query):
        return [item.text_content() for item in self.html(title, reader, **query).find_class("footpath-faq-subject")]

    def placed(self, title, reader=None):
        return self.html(title, reader).xpath("//div[contains(@class, 'footpath-placed-faq')]//li/a/bdi/text()")

    def text(self, title):
        return self.admin.view(title, action="raw").text


def rate(session, page, rating):
    return session.write("footpathrateimportance", pageid=page, rating=rating)["footpathrateimportance"]


@pytest.fixture(scope="session")
def forums(open_wiki):
    with ExitStack() as stack:
        opened = {}

        def of_kind(database):
            if database not in opened:
                opened[database] = Forum(stack.enter_context(open_wiki(database, settings=SETTINGS + FAQ)))
            return opened[database]

        yield of_kind


def borrow(forum):
    """Starts with nothing listed or rated, undoes the test's settings, and fails it for any PHP error or notice."""
    for table in ("question", "group", "unreached", "importance", "missed_search", "outbox"):
        forum.wiki.sql(f"DELETE FROM footpath_{table}")
    forum.wiki.sql("DELETE FROM footpath_status WHERE fps_name IN ('round', 'sidecar')")
    forum.wiki.sql("DELETE FROM page_props WHERE pp_propname LIKE 'footpath-faq-%'")
    settings = forum.wiki.settings_file.read_text()
    yield forum
    if forum.wiki.settings_file.read_text() != settings:
        forum.wiki.settings_file.write_text(settings)
    assert not (errors := forum.wiki.take_errors()), errors


@pytest.fixture
def forum(forums):
    yield from borrow(forums("sqlite"))


@pytest.fixture
def each_forum(forums, database):
    yield from borrow(forums(database))
