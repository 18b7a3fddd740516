"""Finds a model's pages by titles as people type them."""

from difflib import get_close_matches

from footpath.config.errors import FootpathError
from footpath.importer.files import excerpt
from footpath.importer.titles import Titles
from footpath.learner.catalogue import Catalogue


class Lookup:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, self._titles = catalogue, Titles(catalogue.site)

    def everything(self) -> list[int]:
        titled = [(page.title, position) for position, page in enumerate(self._catalogue.pages) if page]
        return [position for _, position in sorted(titled)]

    def find(self, typed: str) -> int | None:
        return self._catalogue.by_title.get(self._titles.normalise(typed))

    def require(self, typed: str) -> int:
        if (position := self.find(typed)) is not None:
            return position
        if self._titles.parse(typed)[0] not in self._catalogue.site.related_namespaces:
            raise FootpathError(f"{excerpt(typed)} is not in a namespace that gets related pages.")
        spellings = {title.casefold(): title for title in self._catalogue.by_title}
        close = [repr(spellings[match]) for match in get_close_matches(typed[:255].casefold(), spellings, cutoff=0.8)]
        raise FootpathError(f"No page is called {excerpt(typed)}." + (f" Try {' or '.join(close)}." if close else ""))
