"""Streams the XML of an export, and refuses what is not one."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple, cast
from zlib import crc32

from lxml import etree

from footpath.config.errors import FootpathError
from footpath.importer.files import Progress, excerpt, read_blocks
from footpath.importer.titles import Titles
from footpath.importer.urls import split_url, written_title
from footpath.learner.records import Namespace, Page, Site

_ADVICE = "Make one with Special:Export or dumpBackup.php."
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_REDIRECT = re.compile(r"\s*+#(\w++)\s*+:?\s*+\[\[([^\[\]|\n]++)")
_SAMPLE = 1 << 12


class Entry(NamedTuple):
    """A page's latest revision. The record holds only what the XML says about it."""

    page: Page
    saved: str
    wikitext: str


class _Revision(NamedTuple):
    saved: str
    id: int
    model: str
    wikitext: str


def read_entries(path: Path, progress: Progress) -> tuple[Site, Iterator[Entry]]:
    elements = _elements(path, progress)
    root, first = next(elements), next(elements, None)
    site = Site(language=root.get(_LANGUAGE) or "en")
    if first is not None and _kind(first) == "siteinfo":
        site = _site(first, site.language)
    return site, _entries(path, chain([] if first is None else [first], elements), Titles(site))


def _elements(path: Path, progress: Progress) -> Iterator[etree._Element]:
    """The root as it opens, then the elements that matter as they close."""
    tags = ["{*}mediawiki", "{*}siteinfo", "{*}page", "{*}revision", "{*}upload", "{*}logitem"]
    parser = etree.XMLPullParser(("start", "end"), tag=tags, remove_comments=True)
    blocks = read_blocks(path, progress)
    head = next(blocks).lstrip()
    root = None
    try:
        # The root is checked on a small first piece, before the parser can meet any use of an entity.
        for block in chain([head[:_SAMPLE], head[_SAMPLE:]], blocks):
            try:
                parser.feed(block)
            finally:
                events = cast("list[tuple[str, etree._Element]]", list(parser.read_events()))
                if root is None:
                    root = _root(path, events[0][1] if events else None, head)
                    events[0] = ("end", root)
            yield from (element for event, element in events if event == "end")
        try:
            parser.close()
        except etree.XMLSyntaxError:
            raise FootpathError(f"{path} is cut short: it ends before </mediawiki>. Export or copy it again.") from None
    except etree.XMLSyntaxError as error:
        if re.search("huge|too long|limit|depth", error.msg, re.I):
            raise FootpathError(
                f"{path}, line {error.lineno}: past the limits of 10 MB for a page's text and 256 nested elements."
            ) from None
        raise FootpathError(f"{path} is not well-formed XML: {' '.join(error.msg.split())}. Export it again.") from None


def _root(path: Path, first: etree._Element | None, head: bytes) -> etree._Element:
    start = head[:_SAMPLE].decode(errors="replace")
    if first is not None and first.getparent() is None and _kind(first) == "mediawiki":
        if not first.getroottree().docinfo.internalDTD:
            return first
    elif re.search(r"<(?:!doctype )?html", start, re.I):
        raise FootpathError(f"{path} is a web page (HTML), not a MediaWiki XML export. {_ADVICE}")
    elif "<!ENTITY" not in start:
        raise FootpathError(f"{path} is not a MediaWiki XML export: it begins with {excerpt(start)}. {_ADVICE}")
    raise FootpathError(f"{path} declares a document type or entities, which no MediaWiki export does. {_ADVICE}")


def _site(info: etree._Element, language: str) -> Site:
    case = info.findtext("{*}case")
    namespaces = tuple(
        Namespace(number, (space.text or "").strip(), capitalised=space.get("case", case) != "case-sensitive")
        for space in info.iterfind("{*}namespaces/{*}namespace")
        if (number := _number(space.get("key"))) is not None
    )
    path, query = split_url(_field(info, "base"))
    written = query.get("title") or written_title(path, query, "") or path.rpartition("/")[2]
    main_page = Titles(Site(namespaces=namespaces)).normalise(written)
    article_path = f"{path}?title=$1" if "title" in query else f"{path.removesuffix(written)}$1"
    return Site(
        name=_field(info, "sitename"),
        language=language,
        main_page=main_page or Site().main_page,
        namespaces=namespaces,
        article_path=article_path if main_page else Site().article_path,
    )


def _entries(path: Path, elements: Iterator[etree._Element], titles: Titles) -> Iterator[Entry]:
    latest: _Revision | None = None
    pages, with_text = 0, False
    for element in elements:
        kind = _kind(element)
        if kind == "revision":
            revision = _revision(element)
            latest = latest if latest and latest[:2] > revision[:2] else revision
        elif kind == "page":
            pages += 1
            if latest and latest.model in ("", "wikitext"):
                with_text = with_text or bool(latest.wikitext)
                yield Entry(_page(path, element, latest, titles), latest.saved, latest.wikitext)
            latest = None
        if (parent := element.getparent()) is not None:
            parent.remove(element)
    if not with_text:
        cause = "pages without their wikitext, as a stub dump does" if pages else "no pages"
        raise FootpathError(f"{path} holds {cause}. Export the pages with their current revisions.")


def _revision(element: etree._Element) -> _Revision:
    fields = {_kind(child): child.text or "" for child in element.iterchildren("{*}*")}
    saved, model = fields.get("timestamp", "").strip(), fields.get("model", "").strip()
    return _Revision(saved, _number(fields.get("id")) or 0, model, fields.get("text", ""))


def _page(path: Path, element: etree._Element, revision: _Revision, titles: Titles) -> Page:
    title = _field(element, "title")
    if not title:
        raise FootpathError(f"{path}, line {element.sourceline}: a page has no title. Export it again.")
    namespace = _number(_field(element, "ns"))
    # A converter may write a title that the wiki would respell on import, and links use the wiki's spelling.
    prefixed, spelled = titles.parse(title)
    title = spelled if spelled and namespace in (None, prefixed) else title
    marker = element.find("{*}redirect")
    redirect = "" if marker is None else marker.get("title", "")
    # Older exports do not name the target, and the keyword before it may be in the wiki's language.
    written = None if redirect else _REDIRECT.match(revision.wikitext)
    if written and (marker is not None or written[1].upper() == "REDIRECT"):
        redirect = written[2]
    return Page(
        # An export written by a converter may have no ids. One made from the title is the same at every import.
        id=_number(_field(element, "id")) or crc32(title.encode()) >> 2 | 1 << 30,
        title=title,
        namespace=prefixed if namespace is None else namespace,
        revision=revision.id,
        redirect=titles.normalise(redirect),
    )


def _kind(element: etree._Element) -> str:
    return element.tag.rpartition("}")[2]


def _field(element: etree._Element, name: str) -> str:
    return (element.findtext("{*}" + name) or "").strip()


def _number(text: str | None) -> int | None:
    return int(text) if text and re.fullmatch(r"\s*-?[0-9]{1,18}\s*", text) else None
