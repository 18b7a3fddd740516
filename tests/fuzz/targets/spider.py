"""What the spider reads. Nothing here opens a connection."""

import math
from contextlib import suppress

from urllib3 import HTTPHeaderDict

from footpath.importer.spider.errors import RefusedError
from footpath.importer.spider.fetch import Response
from footpath.importer.spider.reading import LONGEST_TITLE, read
from footpath.importer.spider.robots import allows, crawl_delay, directives
from footpath.importer.spider.rules import Rules, read_rules
from footpath.importer.spider.urls import host_of, normalised, origin_of
from tests.fuzz.target import FIELDS, as_bytes, fields, target
from tests.fuzz.targets.pages import TITLES

BASE = "https://example.org/guide/a"
PAGE = f"""<!doctype html><meta charset="utf-8"><meta name="robots" content="footpath: all"><base href="/b/">
<title>Not found</title><h1>Figs</h1><article><p>{"Figs ripen late in a cool summer. " * 9}</p>
<a href="../c?d#e" rel="x">Pears</a><a href="f.png">g</a><table><tr><td>h</table></article><input type="password">"""


def response(body, media_type="text/html", charset=None):
    return Response(BASE, 200, HTTPHeaderDict(), media_type, charset, body, cut=False)


@target(
    "User-agent: *\nDisallow: /a*b$ # c\nAllow: /%61é?\n\nUser-agent: Footpath\nCrawl-delay: 1.5\nDisallow: /*a*a/\n"
    "Request-rate: 1/5m 0800-0900\nVisit-time: 0800-0900\nSitemap: https://example.org/s"
)
def robots(text):
    for url in (BASE, "https://example.org/" + "a" * 1900):
        allows(text, url)
    assert 0 <= crawl_delay(text) < math.inf
    directives(text.split("\n"))


@target(
    "== A ==\n* https://example.org/guide/* [[Kategorie:Pests]] # b\n<!-- c -->\n"
    ":[http://bücher.example:8080/d?e f] Category:G\n<pre>https://example.org/*/h</pre>"
)
def spider_rules(text):
    rules, _ = read_rules(text, TITLES)
    approved = Rules(rules)
    assert all(approved.approving(rule.url) for rule in rules)
    assert not approved.approving(BASE) or "example.org" in approved.hosts


@target(
    "HTTPS://Bücher.example:443/a/./%2e%2E/b%7e c;d?e=%zz&f#g", "../é//..?", "//[2001:DB8::1]:80/", "http://192.0.2.1"
)
def spider_urls(text):
    with suppress(RefusedError):
        url = normalised(text, BASE)
        assert url.isascii()
        assert url.startswith(f"{origin_of(url)}/")
        assert host_of(url)
        try:
            assert normalised(url) == url, url
        except RefusedError as error:
            raise AssertionError(url) from error


@target(PAGE, f"Plain caf\udce9.{FIELDS}windows-1252", raw=True)
def spider_page(text):
    body, charset = fields(text, 2)
    kind = "text/html" if "<" in body else "text/plain"
    reading = read(response(as_bytes(body), kind, charset if charset.isascii() else None))
    (reading.title + reading.text).encode()
    assert len(reading.title) <= LONGEST_TITLE
