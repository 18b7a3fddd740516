"""Reads a page as a live wiki rendered it, with the legacy parser or with Parsoid."""

import re
from dataclasses import dataclass
from typing import cast
from urllib.parse import unquote

from lxml import etree

from footpath.importer.description import HOLE
from footpath.importer.links import NOT_PAGES
from footpath.importer.prose import blank, parse_html, read_prose
from footpath.importer.titles import TEMPLATE, Titles
from footpath.importer.urls import split_url, written_title

MAX_HTML = 20_000_000
"""Characters. The rest of a longer page is not read."""

_ELSEWHERE = re.compile(r"\b(?:external|extiw|internal|mw-magiclink-\w+|mw:ExtLink|mw:MediaLink|Interwiki)\b")
_TOP_LISTS = etree.XPath("//div[starts-with(@class, 'footpath-top ')]")


@dataclass(frozen=True, slots=True)
class Content:
    text: str
    links: tuple[str, ...]
    description: str


def read_html(html: str, title: str, titles: Titles) -> Content:
    root = parse_html(html[:MAX_HTML])
    for top_list in cast("list[etree._Element]", _TOP_LISTS(root)):
        blank(top_list)  # or a high score would earn a page links, and those a higher score
    links: dict[str, None] = {}
    for anchor in list(root.iter("a")):
        namespace, page = titles.parse(_target(anchor, titles))
        if namespace == TEMPLATE and "new" in anchor.get("class", "").split() and anchor.text == page:
            # This is how the wiki shows a call to a template that does not exist.
            blank(anchor, HOLE)
        elif page and page != title and namespace not in NOT_PAGES:
            links[page] = None
    text, description = read_prose(root, title)
    return Content(text, tuple(links), description)


def _target(anchor: etree._Element, titles: Titles) -> str:
    href = anchor.get("href", "")
    if href[:1] in "#" or _ELSEWHERE.search(f"{anchor.get('class')} {anchor.get('rel')}"):
        return ""
    path, query = split_url(href)
    if "action" in query and "redlink" not in query:
        return ""
    if path.startswith("./"):
        return path[2:]
    # The tooltip names the page whatever the URL style, except on a red link or an image.
    tooltip = anchor.get("title", "")
    if tooltip and unquote(path).replace("_", " ").endswith("/" + tooltip):
        return tooltip
    return query.get("title") or written_title(path, query, titles.site.article_path) or tooltip
