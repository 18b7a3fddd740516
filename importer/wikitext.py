"""Reduces the wikitext of an export to page records."""

from collections.abc import Container, Iterable
from dataclasses import replace

from footpath.importer.disambiguation import lists_meanings
from footpath.importer.expand import Expander, Source
from footpath.importer.layout import lay_out
from footpath.importer.links import read_links
from footpath.importer.prose import parse_html, read_prose
from footpath.importer.titles import Titles
from footpath.learner.records import Page


class WikitextReader:
    """Reads pages of one export, whose other pages serve as templates."""

    def __init__(self, titles: Titles, source: Source, existing: Container[str]) -> None:
        self._titles, self._existing = titles, existing
        self._expander = Expander(titles, source)

    def read(self, page: Page, wikitext: str) -> Page:
        """Fills in all that the page's wikitext says."""
        expansion = self._expander.expand(page.title, wikitext)
        linked = read_links(expansion.text, page.title, self._titles, self._existing)
        text, description = read_prose(parse_html(lay_out(linked.text)), page.title)
        return replace(
            page,
            text=text,
            description=description,
            links=linked.links,
            categories=linked.categories,
            templates=tuple(expansion.templates),
            disambiguation="__DISAMBIG__" in expansion.text or lists_meanings(page.title, text),
            pins=_each_once(expansion.pins),
            vetoes=_each_once(expansion.vetoes),
            hidden="__HIDDENCAT__" in expansion.text,
            box_off="__NOFOOTPATH__" in expansion.text,
        )


def _each_once(titles: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, titles)))
