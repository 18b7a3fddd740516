"""The extension's five API modules, as methods."""

import json
from collections.abc import Iterator, Sequence

from footpath.bridge.wiki.messages import Listing, PublishedList, Pull, Rendering, Status
from footpath.bridge.wiki.session import Session
from footpath.config.settings import WikiSettings

MOST_EVENTS = 1000
MOST_LISTINGS = 5000
MOST_PAGES = 100
MOST_LISTS = 200


class Wiki:
    def __init__(self, settings: WikiSettings) -> None:
        self._session = Session(settings)

    def pull(self, limit: int = MOST_EVENTS) -> Pull:
        return Pull.model_validate(self._session.call("footpathpull", limit=limit))

    def acknowledge(self, events: Sequence[str], status: Status | None = None) -> None:
        figures = {"status": status.model_dump_json(by_alias=True)} if status else {}
        self._session.call("footpathacknowledge", writes=True, events=json.dumps(events), **figures)

    def catalogue(self) -> Iterator[Listing]:
        after = 0
        while after is not None:
            answer = self._session.call("footpathcatalogue", after=after, limit=MOST_LISTINGS)
            yield from map(Listing.model_validate, answer["pages"])
            after = answer["next"]

    def render(self, pages: Sequence[int]) -> Rendering:
        """Answers for as many of the pages as the wiki can render in a few seconds."""
        return Rendering.model_validate(self._session.call("footpathpages", pages=json.dumps(pages)))

    def publish(self, lists: Sequence[PublishedList]) -> None:
        body = json.dumps([one.model_dump() for one in lists], ensure_ascii=False)
        self._session.call("footpathpublish", writes=True, lists=body)
