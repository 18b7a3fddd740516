"""Which pages may be offered on which."""

from collections.abc import Callable
from typing import NamedTuple

from footpath.learner.model import Model
from footpath.learner.patched import columns_of
from footpath.learner.records import Page
from footpath.recommender.exclusions import Exclusions
from footpath.recommender.translations import translation_of

NEAR_COPY = 0.8
"""The cosine of terms from which one page is a copy of another, if there are enough terms to tell."""
ENOUGH_TERMS = 25


class _Facts(NamedTuple):
    page: Page
    offered: bool
    source: str
    """The page's own title, unless it is a translation."""
    language: str


class Offers:
    def __init__(self, model: Model) -> None:
        self.catalogue, self._site = model.catalogue, model.catalogue.site
        self._words, self._links = model.text.word_rows, model.link_rows
        self._language = self._site.language.partition("-")[0]
        self._exclusions = Exclusions(self._site)
        self._known: dict[int, _Facts | None] = {}

    def on(self, position: int) -> Callable[[int, float], bool]:
        """A test for one page's lists. It takes a target and the cosine of the two pages' terms."""
        here = self._facts(position)
        if here is None:
            return lambda target, cosine: False
        barred = {self.catalogue.by_title.get(title) for title in (*here.page.vetoes, *here.page.templates)}
        wordy = len(columns_of(self._words, position)) >= ENOUGH_TERMS

        def offered(target: int, cosine: float) -> bool:
            there = self._facts(target)
            return (
                there is not None
                and there.offered
                and target not in barred
                and there.source != here.source
                and there.language in (here.language, self._language)
                and here.page.title not in there.page.templates
                and not (wordy and cosine >= NEAR_COPY)
            )

        return offered

    def anywhere(self, position: int) -> bool:
        """For a list that belongs to no page."""
        there = self._facts(position)
        return there is not None and there.offered and there.language == self._language

    def _facts(self, position: int) -> _Facts | None:
        """`functools.cache` would make a cycle, which keeps an old model in memory until a full collection."""
        if (facts := self._known.get(position)) is None:
            facts = self._known[position] = self._find_facts(position)
        return facts

    def _find_facts(self, position: int) -> _Facts | None:
        page = self.catalogue.pages[position]
        if page is None:
            return None
        if self._exclusions.exceptions.cover(page) and not page.is_response:
            return _Facts(page, True, page.title, self._language)
        translation = translation_of(page, self.catalogue.by_title)
        source, language = translation or (page.title, self._language)
        excluded = (
            self._exclusions.cover(page)
            or page.is_response
            or source == self._site.main_page
            or self._is_part(page, position)
            or (translation is not None and language == self._language)
        )
        return _Facts(page, not excluded, source, language)

    def _is_part(self, page: Page, position: int) -> bool:
        """A piece of its parent: transcluded there, or left unlinked by a parent that is made of its subpages."""
        above = self.catalogue.by_title.get(page.title.rpartition("/")[0])
        if above is None or not (parent := self.catalogue.pages[above]):
            return False
        parts = [title for title in parent.templates if title.startswith(f"{parent.title}/")]
        return page.title in parent.templates or (len(parts) > 1 and position not in columns_of(self._links, above))
