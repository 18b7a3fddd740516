"""Real wikis, databases and a browser, for every test that needs one.

    def test_a_member_reads_a_page(make_wiki, database):
        wiki = make_wiki(database, settings="$wgSitename = 'Pears';")
        ids = wiki.add_pages({"Quince": "A hard, fragrant pome."})
        wiki.add_accounts(["Ada"])
        assert "fragrant" in wiki.session("Ada").view("Quince").text

`demo.wiki.Wiki` lists what a wiki can do. Each xdist worker has servers of its own.
"""

import functools
import os
import shutil
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from demo.api import USER_AGENT
from demo.mariadb import MariaDB
from demo.mediawiki import find_mediawiki
from demo.wiki import Wiki

CHROMIUM = "chromium-headless-shell"
# An empty entry stands for PHP's own folder.
os.environ["PHP_INI_SCAN_DIR"] = f"{os.environ.get('PHP_INI_SCAN_DIR', '')}:{Path(__file__).with_name('php')}"


@pytest.fixture(scope="session", params=["sqlite", "mariadb"])
def database(request):
    """Runs a test once for each kind of database. Fixtures of any scope may use it."""
    return request.param


@pytest.fixture(scope="session")
def mariadb(tmp_path_factory):
    """The running server that all tests share. A test that stops a server makes its own `MariaDB`."""
    server = MariaDB(tmp_path_factory.mktemp("mariadb"))
    server.start()
    yield server
    server.stop()
    shutil.rmtree(server.folder)


@pytest.fixture
def mariadb_store_url(mariadb):
    """An empty database, as a value for `FOOTPATH_STORE__URL`."""
    return mariadb.store_url(mariadb.new_database())


@pytest.fixture
def store_url(database, request, tmp_path):
    """An empty store of the kind that `database` names."""
    return request.getfixturevalue("mariadb_store_url") if database == "mariadb" else f"sqlite:///{tmp_path}/store.db"


@pytest.fixture(scope="session")
def open_wiki(request, tmp_path_factory):
    """`with open_wiki(database, extension=True, settings="") as wiki`, for fixtures of any scope.

    The wiki is new and running. `settings` is PHP for the end of LocalSettings.php. Without `extension` it is a stock
    wiki. Leaving the block fails on any PHP error or deprecation notice that `wiki.take_errors()` has not claimed.
    """

    @functools.cache
    def original(database, extension):
        folder = tmp_path_factory.mktemp("original")
        if extension:
            wiki = original(database, False).copy(folder)
            wiki.load_footpath()
        else:
            server = request.getfixturevalue("mariadb") if database == "mariadb" else None
            wiki = Wiki.install(folder, find_mediawiki(), server)
        return wiki

    @contextmanager
    def opened(database="sqlite", *, extension=True, settings=""):
        wiki = original(database, extension).copy(tmp_path_factory.mktemp("wiki"))
        wiki.configure(settings)
        wiki.start()
        try:
            yield wiki
        finally:
            wiki.stop()
        if errors := wiki.take_errors():
            pytest.fail(f"The wiki in {wiki.folder} logged:\n{errors[:6000]}", pytrace=False)

    return opened


@pytest.fixture
def make_wiki(open_wiki):
    """Takes the arguments of `open_wiki` and returns a wiki that lasts for the test."""
    with ExitStack() as wikis:
        yield lambda *arguments, **options: wikis.enter_context(open_wiki(*arguments, **options))


@pytest.fixture
def wiki(make_wiki, database):
    """A new wiki with the extension, once on each kind of database."""
    return make_wiki(database)


@pytest.fixture(scope="session")
def browser():
    """Playwright's `Browser` for the machine's Chromium, which passes for one that a person uses.

    The full browser spends a second on each reader's window, so this is the build without any.
    """
    chromium = shutil.which(CHROMIUM) or pytest.fail(f"{CHROMIUM} is not on the path. `./run test` installs it.")
    with sync_playwright() as playwright:
        flags = [f"--user-agent={USER_AGENT}", "--disable-blink-features=AutomationControlled", "--disable-quic"]
        launched = playwright.chromium.launch(executable_path=chromium, args=flags)
        yield launched
        launched.close()


@pytest.fixture
def new_reader(browser):
    """Returns a Playwright `Page` with cookies and storage of its own, which is closed after the test.

    `new_reader(wiki.session("Ada"))` is logged in. Keywords go to `Browser.new_context`: `viewport`, `color_scheme`,
    `extra_http_headers` and so on.
    """
    with ExitStack() as contexts:

        def opened(session=None, **options):
            context = contexts.enter_context(browser.new_context(**options))
            if session:
                cookies = session.http.cookies.items()
                context.add_cookies([{"name": name, "value": value, "url": session.url} for name, value in cookies])
            return context.new_page()

        yield opened
