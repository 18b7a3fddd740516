"""The extension's tests share one wiki for each kind of database, and keep apart by making pages of their own."""

import itertools
import secrets
from contextlib import ExitStack

import lxml.html
import pytest

from demo.wiki import ADMIN
from tests.extension.protocol import Sidecar, status
from tests.extension.service import StandIn

SETTINGS = """
$wgCdnServersNoPurge = [ '127.0.0.1' ];
$wgUseFileCache = true;
$wgFileCacheDirectory = "$throwawayFolder/html";
$wgRateLimits = [];
$wgFootpathServiceTimeout = 5;
foreach ( [ 'deleterevision', 'hideuser', 'suppressrevision' ] as $right ) {
    $wgGroupPermissions['sysop'][$right] = true;
}
$wgHooks['getUserPermissionsErrors'][] = static function ( $title, $user, $action, &$result ) {
    if ( $action === 'read' && str_starts_with( $title->getText(), 'Secret' ) && !$user->isAllowed( 'delete' ) ) {
        $result = 'badaccess-group0';
        return false;
    }
};
"""


class Orchard:
    """A wiki with the file cache on, behind a trusted proxy, where only admins may read titles that start "Secret"."""

    def __init__(self, wiki):
        self.wiki = wiki
        ids = wiki.add_pages({f"Fruit {number}": f"Fruit number {number}." for number in range(16)})
        self.fruit = [ids[f"Fruit {number}"] for number in range(16)]
        """The ids of "Fruit 0" to "Fruit 15", which no test changes."""
        wiki.add_accounts(["Ada", "Bo"])
        self.admin = wiki.session(ADMIN)
        self.ada = wiki.session("Ada")
        self.sidecar = Sidecar(wiki)
        self._token = self.admin.token()
        self._numbers = itertools.count()
        self._spare_members = []

    def title(self, stem="Page"):
        return f"{stem} {next(self._numbers)}"

    def act(self, action, **parameters):
        return self.admin.call(action, token=self._token, **parameters)

    def edit(self, title, text):
        return self.act("edit", title=title, text=text)["edit"]

    def page(self, text="Some text.", stem="Page"):
        """Makes a page, and returns its title and id."""
        title = self.title(stem)
        return title, self.edit(title, text)["pageid"]

    def member(self):
        """A new account's name and session, for a test that leaves a history or changes preferences."""
        if not self._spare_members:
            self._spare_members = [self.title("Member") for _ in range(20)]
            self.wiki.add_accounts(self._spare_members)
        name = self._spare_members.pop()
        return name, self.wiki.session(name)

    def anonymous(self):
        """A reader from a network of its own, so that tests share no rate limit."""
        session = self.wiki.session()
        session.http.headers["X-Forwarded-For"] = f"2001:db8:{secrets.token_hex(2)}:{secrets.token_hex(2)}::1"
        return session

    def html(self, title, reader=None, **query):
        return lxml.html.fromstring((reader or self.wiki.session()).view(title, **query).text)

    def box(self, title, reader=None, **query):
        return self.html(title, reader, **query).xpath("//nav[contains(@class, 'footpath-box')]//a/bdi/text()")

    def api_box(self, title, reader=None, **parameters):
        answer = (reader or self.wiki.session()).call("footpathrelated", title=title, **parameters)
        return [page["title"] for page in answer["footpathrelated"]["pages"]]

    def tally(self, reason):
        rows = self.wiki.sql(f"SELECT SUM(fpt_views) FROM footpath_tally WHERE fpt_reason = '{reason}'")
        return int(rows[0][0] or 0)


@pytest.fixture(scope="session")
def orchards(open_wiki):
    with ExitStack() as stack:
        opened = {}

        def of_kind(database):
            if database not in opened:
                opened[database] = Orchard(stack.enter_context(open_wiki(database, settings=SETTINGS)))
            return opened[database]

        yield of_kind


def borrow(orchard):
    """Undoes the test's settings afterwards, and fails it for any PHP error or deprecation notice."""
    settings = orchard.wiki.settings_file.read_text()
    orchard.sidecar.take("views")
    yield orchard
    if orchard.wiki.settings_file.read_text() != settings:
        orchard.wiki.settings_file.write_text(settings)
    assert not orchard.wiki.take_errors()


@pytest.fixture
def orchard(orchards):
    """For behaviour that does not depend on the database. The outbox starts empty."""
    yield from borrow(orchards("sqlite"))


@pytest.fixture
def each_orchard(orchards, database):
    yield from borrow(orchards(database))


def serve(orchard):
    service = StandIn(orchard.wiki.secret)
    service.announce(orchard.sidecar, starters=orchard.fruit[10:])
    yield service
    service.stop()
    orchard.sidecar.acknowledge([], status())


@pytest.fixture
def service(orchard):
    """A query service for `orchard`, where the pages for newcomers are "Fruit 10" to "Fruit 15"."""
    yield from serve(orchard)


@pytest.fixture
def each_service(each_orchard):
    yield from serve(each_orchard)
