"""Wikis with comments and pseudonyms on, and forms that are filled in as a browser without JavaScript would.

Test files load this as a plugin after importing from it, hence PYTEST_DONT_REWRITE.
"""

from contextlib import ExitStack

import lxml.html
import pytest

from demo.mail import MailSink
from tests.extension.authors import ECHO, Press, borrow
from tests.extension.conftest import SETTINGS

SWITCHES = """
$wgFootpathComments = $wgFootpathPseudonyms = $wgFootpathFaq = $wgFootpathContributors = true;
$wgForceDeferredUpdatesPreSend = true;
"""
DISCUSSIONS = """
wfLoadExtensions( [ 'VisualEditor', 'Linter', 'DiscussionTools', 'AbuseFilter', 'ConfirmEdit' ] );
wfLoadExtension( 'ConfirmEdit/QuestyCaptcha' );
$wgCaptchaClass = 'QuestyCaptcha';
$wgCaptchaQuestions = [ 'Which fruit?' => 'pear' ];
$wgCaptchaTriggers = array_fill_keys( [ 'addurl', 'badlogin', 'badloginperuser' ], false );
$wgDefaultUserOptions['echo-subscriptions-email-dt-subscription'] = true;
"""
NAME = "wpfootpath-as"
ARTICLE = "Pears keep badly.\n== Picking ==\nPick early.\n== Cold & dark ==\nStore cool."


class Form:
    """`page` is the HTML that holds the form, or that a successful submission led to."""

    def __init__(self, session, response):
        self.session = session
        self.response = response
        self.page = lxml.html.fromstring(response.text)
        self.text = " ".join(self.page.get_element_by_id("content").text_content().split())
        self.form = next(iter(self.page.xpath("//form[contains(@class, 'mw-htmlform')]")), None)

    @property
    def chosen(self):
        """The pseudonym that is selected, or "self"."""
        return dict(self.form.form_values())[NAME].removeprefix("pseudonym:")

    @property
    def offered(self):
        return [value.removeprefix("pseudonym:") for value in self.form.xpath(f".//input[@name = '{NAME}']/@value")]

    @property
    def saved(self):
        return bool(self.response.history)

    def send(self, under=None, **fields):
        choice = {NAME: under if under == "self" else f"pseudonym:{under}"} if under else {}
        values = dict(self.form.form_values()) | fields | choice
        return Form(self.session, self.session.http.post(self.session.url + self.form.action, data=values))


def form(member, special, **query):
    return Form(member.session, member.session.view(f"Special:{special}", **query))


def criticise(member, title, text="This is wrong.", **query):
    """Comments under the pseudonym that the form proposes, and returns its name."""
    blank = form(member, "Comment", page=title, critical=1, **query)
    sent = blank.send(wpsubject="A doubt", wptext=text)
    assert sent.saved, sent.text
    return blank.chosen


def claim(member, pseudonym):
    assert form(member, f"ClaimPseudonym/{pseudonym}").send(wpsure=1).saved


def latest(forum, title):
    query = forum.admin.call("query", prop="revisions", titles=title, rvprop="user|userid|content|ids", rvslots="main")
    [revision] = query["query"]["pages"][0].get("revisions", [None])
    return revision and revision | {"text": revision["slots"]["main"]["content"]}


@pytest.fixture(scope="session")
def forums(open_wiki):
    """The one on SQLite has DiscussionTools and spam filters, and the one on MariaDB has plain talk pages."""
    with ExitStack() as stack:
        opened = {}

        def of_kind(database):
            if database not in opened:
                sink = stack.enter_context(MailSink())
                tools = ECHO + DISCUSSIONS if database == "sqlite" else ""
                settings = "\n".join([SETTINGS, SWITCHES, tools, sink.settings])
                wiki = stack.enter_context(open_wiki(database, settings=settings))
                if tools:
                    wiki.maintenance("update", "--quick")
                opened[database] = Press(wiki, sink)
            return opened[database]

        yield of_kind


@pytest.fixture
def forum(forums):
    yield from borrow(forums("sqlite"))


@pytest.fixture
def each_forum(forums, database):
    yield from borrow(forums(database))
