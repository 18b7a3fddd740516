"""What the spider reads, and what it fetches from a server of the trial's own on loopback."""

import time
from contextlib import contextmanager

from footpath.config.settings import SpiderSettings
from footpath.importer.spider.errors import FetchError
from footpath.importer.spider.fetch import Fetcher
from footpath.importer.spider.reading import read
from footpath.importer.spider.robots import fetch_robots
from footpath.importer.spider.rules import Rules, read_rules
from tests.fuzz.limits.trial import trial, whole
from tests.fuzz.targets.pages import TITLES
from tests.fuzz.targets.spider import response
from tests.web import serving

SITE = "https://example.org/"
TEXT = "<p>" + "Figs ripen late in a cool summer. " * 20


def _rules(wikitext):
    return "".join(mistake.reason for mistake in read_rules(wikitext, TITLES)[1])


@contextmanager
def _fetcher(path, page):
    with serving() as site:
        site.pages[path] = page
        yield Fetcher(SpiderSettings(), site.guard(), "https://wiki.test/")


def _fetched(page):
    with _fetcher("/", page) as fetcher:
        try:
            return read(fetcher.get("http://pears.test/", 1000 * SpiderSettings().page_kilobytes, {})).junk
        except FetchError as error:
            return str(error)


@trial("robots.txt", megabytes=600, quick=False)
def robots(size):
    with _fetcher("/robots.txt", ("Disallow: /a\n" * (size // 10))[:size]) as fetcher:
        return whole(len(fetch_robots(fetcher, "http://pears.test", Rules(()), 0)) == size)


@trial("One fetch", "took more than", slack=0.2, far=1000, megabytes=600, quick=False)
def fetch_time(seconds):
    def dribble(line):
        line.write(f"HTTP/1.0 200 OK\r\n\r\n{TEXT}".encode())
        for _ in range(seconds):
            time.sleep(1)
            line.write(b" ")

    return _fetched(dribble)


@trial("A fetched page", "larger than", megabytes=600, seconds=10, quick=False)
def page_size(size):
    return _fetched((TEXT * (size // 600))[:size])


@trial("Rules", "Only 500 rules count", far=200)
def rules(count):
    return _rules("\n".join(f"{SITE}{number}" for number in range(count)))


@trial("A rule's line", "line is longer", far=800)
def rule_line(size):
    return _rules(f"{SITE} #".ljust(size, "a"))


@trial("An address", "is longer than", far=1000)
def address(size):
    return _rules(SITE.ljust(size, "a"))


@trial("Elements in a fetched page", "elements", far=8, seconds=10, quick=False)
def elements(count):
    return read(response(f"<html><body>{TEXT}{'<b>a</b>' * (count - 3)}".encode())).junk


@trial("Links in a fetched page", far=5, seconds=10, quick=False)
def links(count):
    page = TEXT + "".join(f"<a href='/{number}'>a</a>" for number in range(count))
    return whole(len(read(response(page.encode())).links) == count)


@trial("A fetched page's title", far=5000)
def title(size):
    return whole(len(read(response(f"<title>{'a' * size}</title>{TEXT}".encode())).title) == size)
