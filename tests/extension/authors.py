"""The sidecar's side of docs/protocol-scores.md, and wikis with a mail server for the tests that play it.

Test files load this as a plugin after importing from it, hence PYTEST_DONT_REWRITE.
"""

import itertools
import json
import re
import secrets
from contextlib import ExitStack

import lxml.html
import pytest

from demo.mail import MailSink, body
from tests.extension.conftest import SETTINGS, Orchard
from tests.extension.protocol import account_id

ECHO = "wfLoadExtension( 'Echo' );"
MONDAY = 1798416000
"""28 December 2026."""
WEEK = 7 * 86400


class Member:
    def __init__(self, wiki, name):
        self.name = name
        self.session = wiki.session(name)
        self.id = account_id(self.session)
        self.address = f"member{self.id}@example.org"

    def prefer(self, option, value):
        answer = self.session.write("options", optionname=option, optionvalue=value)
        assert "warnings" not in answer, answer

    def option(self, name):
        return self.session.call("query", meta="userinfo", uiprop="options")["query"]["userinfo"]["options"].get(name)

    def notifications(self):
        answer = self.session.call("query", meta="notifications", notformat="model")["query"]["notifications"]
        return [entry["*"] for entry in answer["list"] if entry["type"].startswith("footpath")]


class Press(Orchard):
    """An orchard that sends mail. Each test makes members of its own."""

    def __init__(self, wiki, sink):
        super().__init__(wiki)
        self.sink = sink
        self._spare = []
        self._names = (f"Member {number}" for number in itertools.count())

    def member(self, *, confirmed=True, edits=False):
        if not self._spare:
            self._spare = list(itertools.islice(self._names, 30))
            self.wiki.add_accounts(self._spare)
        name = self._spare.pop()
        date = "'20260101000000'" if confirmed else "NULL"
        [(number,)] = self.wiki.sql(f"SELECT user_id FROM user WHERE user_name = '{name}'")
        address = f"user_email = 'member{number}@example.org', user_email_authenticated = {date}"
        self.wiki.sql(f"UPDATE user SET {address} WHERE user_id = {number}")
        member = Member(self.wiki, name)
        if edits:
            member.session.edit(self.title(), "Written after Footpath was installed.")
        return member

    def write(self, module, **parameters):
        encoded = {name: json.dumps(value) for name, value in parameters.items()}
        return self.sidecar.call(module, token=self.sidecar.token, **encoded)

    def score(self, *scores, **parameters):
        return self.write("scores", scores=scores, **parameters)

    def notify(self, *notices):
        return self.write("notify", notices=notices)["created"]

    def preview(self, *notices):
        return self.write("notify", notices=notices, dryrun=1)["previews"]

    def deliver(self):
        return self.write("deliver")

    def mail(self, member, *notices):
        """Creates the notices, delivers, and returns all the mail that the member has had."""
        self.notify(*notices)
        self.deliver()
        return self.sink.to(member.address)

    def parsed(self, response):
        return lxml.html.fromstring(response.text)

    def end_pauses(self):
        self.wiki.sql("UPDATE footpath_notice SET fpn_due = 0 WHERE fpn_due IS NOT NULL")

    def revised(self, stem="Page"):
        """Makes a page with two revisions, and returns its title, its id and theirs."""
        title, page = self.page(stem=stem)
        edit = self.edit(title, "Other text.")
        return title, page, edit["oldrevid"], edit["newrevid"]

    def hide_text(self, title, revision):
        self.act("revisiondelete", type="revision", target=title, ids=revision, hide="content", suppress="yes")

    def hide_user(self, member):
        self.act("block", user=member.name, expiry="infinite", hidename=1)

    def restrict(self, title):
        """Returns the page's new title, under which only admins may read it."""
        secret = self.title("Secret")
        self.act("move", to=secret, noredirect=1, **{"from": title})
        return secret


def score(page, *authors, **fields):
    figures = {"score": 50, "readers": 10, "seconds": 52, "kept": None, "rating": None, "ratings": 0}
    lists = {name: [] for name in ("trend", "edits", "sources", "destinations", "wanted")}
    shares = [{"user": author.id, "share": 0.8 / len(authors)} for author in authors]
    return {"page": page, "authors": shares, "pagerank": 1, "hits": 1, "activation": 1} | figures | lists | fields


def trend(*readers):
    """Ends with the week of `MONDAY`."""
    weeks = range(MONDAY - (len(readers) - 1) * WEEK, MONDAY + 1, WEEK)
    return [{"week": week, "readers": count, "score": None} for week, count in zip(weeks, readers, strict=True)]


def notice(kind, member, **fields):
    return {"key": f"{kind}/{secrets.token_hex(8)}", "kind": kind, "user": member.id} | fields


def digest(member, *rose, fell=(), tips=()):
    return notice(
        "digest",
        member,
        week=MONDAY,
        rose=[{"page": page, "before": 10, "after": 31} for page in rose],
        fell=[{"page": page, "before": 25, "after": None} for page in fell],
        tips=[{"kind": kind, "page": page, "target": target} for kind, page, target in tips],
    )


def comparison(member, page, revision, seconds="up", daily="noise"):
    figures = {
        "readersBefore": 44,
        "readersAfter": 21,
        "seconds": seconds and {"before": 31, "after": 78, "verdict": seconds},
        "daily": {"before": 1.6, "after": 1.9, "verdict": daily},
    }
    return notice("edit", member, page=page, revision=revision, time=MONDAY + 86400, **figures)


def alert(member, page, since, revision):
    return notice("change", member, page=page, since=since, revision=revision)


def prose(mail):
    """The text of a mail or of a preview, on one line."""
    return " ".join((mail["text"] if isinstance(mail, dict) else body(mail)).split())


def unsubscribe_link(mail):
    """From the header as it was sent, since mail programs do not decode this one."""
    return re.fullmatch(r"<(\S+)>", dict(mail.raw_items())["List-Unsubscribe"])[1]


@pytest.fixture(scope="session")
def presses(open_wiki):
    with ExitStack() as stack:
        opened = {}

        def of_kind(database, echo=False):
            if (database, echo) not in opened:
                sink = stack.enter_context(MailSink())
                settings = "\n".join([SETTINGS, ECHO if echo else "", sink.settings])
                wiki = stack.enter_context(open_wiki(database, settings=settings))
                wiki.maintenance("update", "--quick")
                opened[database, echo] = Press(wiki, sink)
            return opened[database, echo]

        yield of_kind


def borrow(press):
    """Starts without scores or notices, undoes the test's settings, and fails it for any PHP error or notice."""
    for table in ("score", "author", "contributor", "notice"):
        press.wiki.sql(f"DELETE FROM footpath_{table}")
    settings = press.wiki.settings_file.read_text()
    yield press
    press.sink.refusing, press.sink.delay = False, 0
    press.sink.reached.clear()
    press.sink.start()
    if press.wiki.settings_file.read_text() != settings:
        press.wiki.settings_file.write_text(settings)
    assert not (errors := press.wiki.take_errors()), errors


@pytest.fixture
def press(presses):
    yield from borrow(presses("sqlite"))


@pytest.fixture
def each_press(presses, database):
    yield from borrow(presses(database))


@pytest.fixture
def echo_press(presses):
    yield from borrow(presses("sqlite", echo=True))


@pytest.fixture
def each_echo_press(presses, database):
    yield from borrow(presses(database, echo=True))
