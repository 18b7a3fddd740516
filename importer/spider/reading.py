"""Takes the title, main text and links from a fetched page, and tells junk."""

import re
from contextlib import suppress
from dataclasses import replace
from urllib.parse import unquote

import lxml.html
import trafilatura
from bs4 import UnicodeDammit
from lxml.etree import ParserError

from footpath.importer.spider.errors import RefusedError
from footpath.importer.spider.fetch import AGENT, Response
from footpath.importer.spider.records import NOINDEX, TYPES, Reading
from footpath.importer.spider.robots import directives
from footpath.importer.spider.urls import normalised

MOST_ELEMENTS = 30_000
MOST_LINKS = 5000
LONGEST_TITLE = 200
# Lengths are in bytes of UTF-8, which say about as much in any script.
SHORTEST_TEXT = 250
LONGEST_NOTICE = 1500
"""A longer text is an article, even with a login form beside it or an error in its title."""
LINK_SHARE = 0.6
LINK_SAMPLE = 20_000
_ERROR = re.compile(
    r"\b(?:40[34]|(?:error|http) [45]\d\d|not found|access denied|(?:server|database) error|service unavailable"
    r"|just a moment|nicht gefunden|introuvable|no encontrada|не найдена)\b",
    re.I,
)
_MEDIA = re.compile(r"\.(?:css|docx?|exe|gif|gz|ico|iso|jpe?g|mp[34]|pdf|png|pptx?|svg|web[mp]|xlsx?|zip)$", re.I)
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def read(response: Response) -> Reading:
    if response.media_type not in TYPES:
        return Reading(junk=f"It is not text but {response.media_type[:80]!a}.")
    if response.cut:
        return Reading(junk="It is larger than spider.page_kilobytes.")
    is_html, charsets = response.media_type != "text/plain", [response.charset] if response.charset else []
    content = UnicodeDammit(response.body, user_encodings=charsets, is_html=is_html).unicode_markup or ""
    if "\0" in content:
        return Reading(junk="It is not text.")
    content, tags = _CONTROLS.sub(" ", content), response.headers.getlist("X-Robots-Tag")
    if is_html:
        reading, own_tags = _read_html(content, response.url)
        tags += own_tags
    else:
        reading = Reading(text=content.strip())
    title = " ".join((reading.title or _CONTROLS.sub("", unquote(response.url.partition("://")[2]))).split())
    asked = directives(tags)
    return replace(
        reading,
        title=title[:LONGEST_TITLE],
        links=() if "nofollow" in asked else reading.links,
        junk=NOINDEX if "noindex" in asked else reading.junk or _shortness(reading.text),
    )


def _read_html(content: str, url: str) -> tuple[Reading, list[str]]:
    """Also returns the page's robots tags."""
    try:
        tree = lxml.html.document_fromstring(content.encode(errors="replace"), lxml.html.HTMLParser(encoding="utf-8"))
    except ParserError:
        return Reading(), []
    ours = ("robots", AGENT.lower())
    tags = [meta.get("content", "") for meta in tree.iter("meta") if meta.get("name", "").strip().lower() in ours]
    if sum(1 for _ in tree.iter()) > MOST_ELEMENTS:
        return Reading(junk=f"It has more than {MOST_ELEMENTS:,} elements."), tags
    title = tree.xpath("normalize-space(//title[not(ancestor::svg)])") or tree.xpath("normalize-space(//h1)")
    anchors = tree.findall(".//a[@href]")[:MOST_LINKS]
    labels = {str(anchor.xpath("normalize-space()")) for anchor in anchors}
    followed = [anchor.get("href", "") for anchor in anchors if "nofollow" not in anchor.get("rel", "").lower()]
    links = _links(followed, str(tree.xpath("string(//base/@href)")), url)
    has_login = any(field.get("type", "").lower() == "password" for field in tree.iter("input"))
    text = trafilatura.extract(tree, fast=True, include_comments=False) or ""
    return Reading(str(title), text, links, _junk(str(title), text, labels, has_login)), tags


def _links(written: list[str], base: str, url: str) -> tuple[str, ...]:
    with suppress(RefusedError):
        url = normalised(base, url)
    links = {}
    for link in dict.fromkeys(written):
        with suppress(RefusedError):
            links[normalised(link, url)] = True
    return tuple(link for link in links if not _MEDIA.search(link.partition("?")[0]))


def _junk(title: str, text: str, labels: set[str], has_login: bool) -> str:
    if len(text.encode()) <= LONGEST_NOTICE:
        if has_login:
            return "It is a login page."
        if _ERROR.search(title):
            return "It is an error page."
    sample = " ".join(text[:LINK_SAMPLE].split())
    # Longest first, so that a label inside another counts once.
    unlinked = sample
    for label in sorted(labels, key=lambda label: (-len(label), label)):
        unlinked = unlinked.replace(label, "", 1)
    return "It is a list of links." if len(unlinked) < (1 - LINK_SHARE) * len(sample) else ""


def _shortness(text: str) -> str:
    return "It has too little text." if len(text.encode()) < SHORTEST_TEXT else ""
