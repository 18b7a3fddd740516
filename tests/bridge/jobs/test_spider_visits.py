import time
from itertools import pairwise

import pytest
import sqlalchemy as sa

from footpath.bridge.jobs import spider_plan, spider_report
from footpath.bridge.jobs.spider_visits import Visitor
from footpath.bridge.store import documents, frontier, schema
from footpath.bridge.store.database import open_store
from footpath.config.settings import Settings, SpiderSettings
from footpath.importer.spider.fetch import Fetcher
from footpath.importer.spider.reader import Reader
from footpath.importer.spider.records import MOST_FAILURES
from tests.web import article, serving

HOST = "http://pears.test"
RULE = f"{HOST}/guide/*"


class Crawl:
    def __init__(self, site, store, reader):
        self.site, self.store, self._reader = site, store, reader

    def run(self, rules=RULE, **settings):
        """Until nothing is due soon. Returns the paths that were requested."""
        self.site.requests.clear()
        settings = SpiderSettings(**{"delay_seconds": 0.001} | settings)
        adopted = spider_plan.adopt(self.store, settings, rules)
        fetcher = Fetcher(settings, self.site.guard(), "http://wiki.test/")
        Visitor(settings, self.store, fetcher, self._reader, adopted).work(30)
        return self.site.paths

    def later(self, rules=RULE):
        with self.store.writing() as transaction:
            transaction.connection.execute(sa.update(schema.address).values(due=0))
            transaction.connection.execute(sa.update(schema.origin).values(expires=0, ready=0))
        return self.run(rules)

    def since(self, generation=0):
        with self.store.reading() as transaction:
            return *documents.since(transaction, generation), transaction.generation

    def kept(self):
        return {page.title: page for page in self.since()[0]}

    def wait(self):
        with self.store.reading() as transaction:
            return frontier.upcoming(transaction)[0] - time.time()

    def why(self, path):
        outcome = spider_report.explain(self.store, HOST + path, 200)
        return f"{outcome.state}: {outcome.reason}"


def moved(to):
    return 301, {"Location": to}, ""


@pytest.fixture(scope="module")
def reader():
    return Reader()


@pytest.fixture
def crawl(tmp_path, request, reader):
    url = request.getfixturevalue("mariadb_store_url") if hasattr(request, "param") else ""
    store = open_store(Settings(home=tmp_path, store={"url": url}))
    with serving() as site:
        site.pages["/guide/"] = (200, {"ETag": '"1"'}, article("Guide", ["pear", "/shop", "http://plums.test/guide/a"]))
        site.pages["/guide/pear"] = article("Pear")
        yield Crawl(site, store, reader)
    store.close()


@pytest.mark.parametrize("crawl", ["mariadb"], indirect=True)
def test_documents_follow_the_rules(crawl):
    assert crawl.run(f"{RULE} Category:Fruit") == ["/robots.txt", "/guide/", "/guide/pear"]
    pear = crawl.kept()["Pear"]
    assert (pear.url, pear.categories, pear.revision) == (f"{HOST}/guide/pear", ("Fruit",), 0)
    assert 2**40 <= pear.id < 2**52
    assert crawl.run(f"{RULE} Category:Trees") == []
    assert crawl.kept()["Pear"].categories == ("Trees",)
    generation = crawl.since()[2]
    crawl.run(f"{HOST}/guide/")
    assert crawl.since(generation)[1] == [pear.id]
    crawl.run()
    assert crawl.kept()["Pear"].id == pear.id
    spider_plan.abandon(crawl.store)
    assert not crawl.kept()


def test_revisits_are_conditional_and_report_only_changes(crawl):
    date = "Mon, 01 Jan 2024 00:00:00 GMT"
    crawl.site.pages["/guide/pear"] = (200, {"Last-Modified": date}, article("Pear"))
    crawl.run()
    assert crawl.run() == []
    generation = crawl.since()[2]
    crawl.later()
    sent = {request.path: request.headers for request in crawl.site.requests}
    assert (sent["/guide/"]["If-None-Match"], sent["/guide/pear"]["If-Modified-Since"]) == ('"1"', date)
    assert crawl.since(generation)[:2] == ([], [])
    crawl.site.pages["/guide/pear"] = article("Nashi")
    crawl.later()
    assert [page.title for page in crawl.since(generation)[0]] == ["Nashi"]
    crawl.site.pages["/guide/"][1]["X-Robots-Tag"] = "noindex"
    crawl.later()
    assert crawl.kept().keys() == {"Nashi"}


def test_a_page_that_is_gone_is_forgotten(crawl):
    crawl.run()
    del crawl.site.pages["/guide/pear"]
    crawl.later()
    assert (crawl.kept().keys(), crawl.why("/guide/pear")) == ({"Guide"}, "gone: The site answered 404.")
    crawl.later()
    assert "/guide/pear" not in crawl.later()


def test_a_failing_page_is_tried_ever_more_rarely_and_kept_for_a_while(crawl):
    crawl.run()
    crawl.site.pages["/guide/pear"], waits = (500, {}, ""), []
    for _ in range(MOST_FAILURES):
        assert "Pear" in crawl.kept()
        crawl.later()
        waits.append(crawl.wait())
    assert waits == pytest.approx([900 * 2**number for number in range(MOST_FAILURES)], abs=30)
    assert "Pear" not in crawl.kept()


def test_a_busy_host_is_left_alone_while_others_go_on(crawl):
    crawl.site.pages["/guide/"] = (429, {"Retry-After": "7200"}, "")
    crawl.run()
    crawl.run(f"{RULE}\n{HOST}:81/guide/pear\nhttp://plums.test/guide/pear")
    assert {request.headers["Host"] for request in crawl.site.requests} == {"plums.test"}
    assert crawl.wait() == pytest.approx(7200, abs=30)


@pytest.mark.parametrize(("robots", "delay"), [("", 0.15), ("User-agent: *\nCrawl-delay: 0.15", 0.001)])
def test_requests_to_a_host_keep_their_distance(crawl, robots, delay):
    crawl.site.pages["/robots.txt"] = robots
    assert len(crawl.run(delay_seconds=delay)) == 3
    assert min(second.time - first.time for first, second in pairwise(crawl.site.requests)) >= 0.15


def test_a_new_ban_in_robots_txt_removes_the_document(crawl):
    crawl.run()
    crawl.site.pages["/robots.txt"] = "\ufeffUser-agent: footpath\nDisallow: /*pear\n\nUser-agent: *\nDisallow: /"
    assert crawl.later() == ["/robots.txt", "/guide/"]
    assert (crawl.kept().keys(), crawl.why("/guide/pear")) == ({"Guide"}, "refused: robots.txt forbids it.")


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [
        ((403, {}, "User-agent: *\nDisallow: /"), "kept"),
        ((429, {}, ""), "waiting: robots.txt answered 429"),
        ((503, {}, ""), "waiting: robots.txt answered 503"),
        (moved("/robots.txt"), "waiting: robots.txt redirects more than 5"),
        (moved("/guide/robots"), "refused: robots.txt forbids"),
        (moved("http://plums.test/robots.txt"), "refused: robots.txt redirects to http://plums.test"),
    ],
)
def test_the_answer_for_robots_txt_decides(crawl, answer, outcome):
    crawl.site.pages |= {"/robots.txt": answer, "/guide/robots": "User-agent: *\nDisallow: /"}
    assert ("/guide/" in crawl.run()) == (outcome == "kept")
    assert crawl.why("/guide/").startswith(outcome)


def test_redirects_pass_the_rules_the_guard_and_a_limit(crawl):
    crawl.site.answers["inside.test"] = ["10.0.0.1"]
    crawl.site.pages |= {f"/guide/{number}": moved(str(number + 1)) for number in range(20)} | {
        "/guide/": article("Guide", ["old", "out", "in", "file", "0"]),
        "/guide/old": moved("pear"),
        "/guide/out": moved("/guide/%2e%2e/shop"),
        "/guide/in": moved("http://inside.test/a"),
        "/guide/file": moved("file:///notes"),
    }
    paths = crawl.run(f"{RULE}\nhttp://inside.test/*")
    assert crawl.kept()["Pear"].url == f"{HOST}/guide/pear"
    assert crawl.why("/guide/out") == f"refused: It redirects to {HOST}/shop, which no rule approves."
    assert "bad address" in crawl.why("/guide/file")
    assert "not public" in spider_report.explain(crawl.store, "http://inside.test/a", 200).reason
    assert ("10.0.0.1", 80) not in crawl.site.connections
    assert {"/shop", "/guide/5", "/guide/6"} & set(paths) == {"/guide/5"}


def test_a_host_that_moves_to_a_private_address_is_not_followed(crawl):
    crawl.run()
    crawl.site.answers["pears.test"] = ["192.168.0.1"]
    assert (crawl.later(), crawl.kept()) == ([], {})
    assert "192.168.0.1" in crawl.why("/guide/")


def test_junk_is_dropped_but_its_links_are_followed(crawl):
    crawl.site.pages |= {
        "/guide/": "".join(f'<a href="{name}">{name}</a>' for name in ("pear", "copy", "scan", "huge", "members")),
        "/guide/copy": article("Pear"),
        "/guide/scan": (200, {"Content-Type": "application/pdf"}, article("Scan")),
        "/guide/huge": article("Huge") + " " * 5000,
        "/guide/members": (401, {}, article("Members")),
    }
    crawl.run(page_kilobytes=5)
    assert crawl.kept().keys() == {"Pear"}
    assert "same text" in crawl.why("/guide/copy") + crawl.why("/guide/pear")
    for name, reason in {"": "of links", "scan": "application/pdf", "huge": "larger", "members": "401"}.items():
        assert reason in crawl.why(f"/guide/{name}")


def test_a_rule_has_a_number_of_pages(crawl):
    crawl.site.pages |= {f"/guide/{day}": article(f"Day {day}", [day + 1, day + 2]) for day in range(20)}
    crawl.site.pages["/guide/"] = moved("0")
    for most in (3, 6, 2):
        crawl.run(pages_per_rule=most)
        assert len(crawl.kept()) == most
        assert spider_report.report(crawl.store, most)[0][0].full
