"""What the spider reads, from bytes alone."""

from footpath.importer.spider.reading import read
from footpath.importer.spider.rules import read_rules
from tests.fuzz.limits.trial import trial, whole
from tests.fuzz.targets.pages import TITLES
from tests.fuzz.targets.spider import response

SITE = "https://example.org/"
TEXT = "<p>" + "Figs ripen late in a cool summer. " * 20


def _rules(wikitext):
    return "".join(mistake.reason for mistake in read_rules(wikitext, TITLES)[1])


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
