"""The spider between a real wiki and a site on loopback, which is the only one that its rules name."""

import json
import os
import shutil
import signal
import subprocess
import threading
import time

import pytest

from demo.sidecar import FOOTPATH
from footpath.bridge.jobs import spider
from footpath.bridge.store import documents, pages
from footpath.bridge.store.database import open_store
from footpath.config.settings import load_settings
from tests.web import article, serving

PAGE = "MediaWiki:Footpath-spider"


@pytest.fixture(scope="module")
def approved(open_wiki):
    with open_wiki(settings="$wgFootpathSpider = true;") as wiki, serving() as site:
        site.pages |= {
            "/guide/": article("Guide", ["pear", "stub"]),
            "/guide/pear": article("Pear"),
            "/guide/stub": "Hi",
        }
        wiki.add_pages({PAGE: f"* http://127.0.0.1:{site.port}/guide/* [[Category:Fruit]]\npears"})
        yield wiki, site


@pytest.fixture
def home(approved, monkeypatch):
    """Empty, but always in the same place, since the wiki serves one sidecar."""
    wiki, site = approved
    shutil.rmtree(folder := wiki.folder / "home", ignore_errors=True)
    site.requests.clear()
    own = {"HOME": str(folder), "SPIDER__ALLOWED_NETWORKS": '["127.0.0.1"]', "SPIDER__DELAY_SECONDS": "0.01"}
    for name, value in (wiki.sidecar_environment | {f"FOOTPATH_{name}": own[name] for name in own}).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("FOOTPATH_SCHEDULE__POLL_SECONDS", "0.05")
    settings = load_settings()
    store = open_store(settings)
    yield settings, store
    store.close()


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def titles(store, kind=documents):
    with store.reading() as transaction:
        return {page.title for page in kind.since(transaction)[0]}


def footpath(*words):
    done = subprocess.run([FOOTPATH, *words], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_a_run_fetches_what_the_wiki_approves_and_the_command_tells_of_it(approved, home):
    (wiki, site), (settings, store) = approved, home
    footpath("run", "--once")
    assert titles(store) == {"Guide", "Pear"}
    assert wiki.url in site.requests[0].headers["User-Agent"]
    guide = f"http://127.0.0.1:{site.port}/guide/"
    assert footpath("spider").splitlines() == [
        f"{guide}*  Category:Fruit",
        "  2 kept, 1 dropped.",
        f"  dropped {guide}stub  It has too little text.",
        "Line 2 is ignored: pears",
        "  The address must start with https:// or http://.",
    ]
    assert json.loads(footpath("spider", f"{guide}../shop", "--json"))["reason"] == "No rule approves it."
    spider.Spider(settings, store).run_once(on=False)
    assert not titles(store)


def test_only_admins_write_the_rules_and_only_the_sidecar_asks_for_them(approved):
    reader = approved[0].session()
    with pytest.raises(Exception, match="protectednamespace"):
        reader.call("edit", title=PAGE, text="", token=reader.token())
    with pytest.raises(Exception, match="permissiondenied"):
        reader.call("footpathspider", protocol=1)


def test_the_sidecar_goes_on_while_a_site_hangs_and_the_switch_removes_the_documents(approved, home, monkeypatch):
    (wiki, site), store, released = approved, home[1], threading.Event()
    monkeypatch.setitem(site.pages, "/guide/pear", lambda _: released.wait(120))
    monkeypatch.setenv("FOOTPATH_SPIDER__TIMEOUT_SECONDS", "120")
    process = subprocess.Popen([FOOTPATH, "run"], start_new_session=True)
    try:
        wait_until(lambda: "/guide/pear" in site.paths)
        wiki.add_pages({"Quince": "A hard, fragrant pome."})
        wait_until(lambda: "Quince" in titles(store, pages))
        assert titles(store) == {"Guide"}
        wiki.configure("$wgFootpathSpider = false;")
        released.set()
        wait_until(lambda: not titles(store))
    finally:
        released.set()
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        wiki.configure("$wgFootpathSpider = true;")


def test_without_the_extra_one_line_says_what_to_install(approved, home, monkeypatch, caplog):
    monkeypatch.setattr(spider, "find_spec", lambda _: None)
    running = spider.Spider(*home)
    running.run_once(on=True)
    running.run_once(on=True)
    [line] = caplog.messages
    assert "pip install" in line
    assert not approved[1].requests
