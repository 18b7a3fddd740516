"""Reads a MediaWiki XML export.

A template may come after the pages that use it, so the latest text of each page goes to a temporary file first.
That pass also finds a damaged export before any page is handed on.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from footpath.importer.export_xml import Entry, read_entries
from footpath.importer.files import Meter, Progress
from footpath.importer.titles import FILE, INTERFACE, TEMPLATE, USER, Titles
from footpath.importer.wikitext import WikitextReader
from footpath.learner.records import Page, Site

_BACKSTAGE = (USER, FILE, INTERFACE, TEMPLATE)
_COMMENT = re.compile(r"#.*")


class _Place(NamedTuple):
    page: Page
    saved: str
    offset: int
    size: int


class _Spool:
    """The wikitext of an export's pages, on disk and found by title."""

    def __init__(self) -> None:
        self.places: dict[str, _Place] = {}
        self.size = 0
        self.file = TemporaryFile()  # noqa: SIM115

    def add(self, entry: Entry) -> None:
        known = self.places.get(entry.page.title)
        if not known or (known.saved, known.page.revision) <= (entry.saved, entry.page.revision):
            size = self.file.write(entry.wikitext.encode())
            self.places[entry.page.title] = _Place(entry.page, entry.saved, self.size, size)
            self.size += size

    def wikitext(self, place: _Place) -> str:
        self.file.seek(place.offset)
        return self.file.read(place.size).decode()

    def follow(self, title: str) -> tuple[str, str] | None:
        """What transcluding a title brings in. Like a wiki, it follows two redirects at most."""
        for _ in range(3):
            place = self.places.get(title)
            if not place:
                break
            if not place.page.redirect:
                return title, self.wikitext(place)
            title = place.page.redirect
        return None


def read_export(path: Path, progress: Progress) -> tuple[Site, Iterator[Page]]:
    """The wiki, and the latest revision of each wikitext page in it."""
    site, entries = read_entries(path, Meter(progress, 0.0, 0.5))
    spool = _Spool()
    try:
        for entry in entries:
            spool.add(entry)
    except BaseException:
        spool.file.close()
        raise
    _, rules = spool.follow(Titles(site).normalise("MediaWiki:Footpath-exclude")) or ("", "")
    site = replace(site, exclusions=_exclusions(rules))
    return site, _pages(site, spool, Meter(progress, 0.5, 1.0))


def _exclusions(rules: str) -> tuple[str, ...]:
    lines = (_COMMENT.sub("", line).strip() for line in rules.splitlines())
    return tuple(line.removeprefix("* ").lstrip() for line in lines if line not in ("", "*"))


def _pages(site: Site, spool: _Spool, progress: Progress) -> Iterator[Page]:
    reader = WikitextReader(Titles(site), spool.follow, spool.places)
    with spool.file:
        for done, place in enumerate(spool.places.values(), 1):
            page = place.page
            talk = page.namespace % 2 == 1
            unread = page.redirect or talk or page.namespace in _BACKSTAGE
            yield page if unread else reader.read(page, spool.wikitext(place))
            progress(done / len(spool.places))
