"""The extension's API modules, as methods."""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from pydantic.alias_generators import to_camel
from pydantic_core import to_json, to_jsonable_python

from footpath.bridge.wiki.messages import (
    Histories,
    HistoryQuestion,
    Listing,
    Preview,
    PublishedList,
    Pull,
    Rendering,
    SentImportance,
    SentRating,
    Status,
    Stretch,
)
from footpath.bridge.wiki.tenure import SidecarSession
from footpath.config.settings import WikiSettings
from footpath.learner.records import Importance, Rating

MOST_EVENTS = 1000
MOST_LISTINGS = 5000
MOST_PAGES = 100
MOST_LISTS = 200
MOST_NOTICES = 100


class Wiki:
    def __init__(self, settings: WikiSettings) -> None:
        self.session = SidecarSession(settings)

    def pull(self, limit: int = MOST_EVENTS) -> Pull:
        """Answers even when the two halves are out of step."""
        return Pull.model_validate(self.session.call("footpathpull", limit=limit, mark=0))

    def reaches_service(self) -> bool:
        return bool(self.session.call("footpathpull", limit=0, probe=1)["service"])

    def acknowledge(self, events: Sequence[str], status: Status | None = None, mark: int = 0) -> None:
        figures = {"status": status.model_dump_json(by_alias=True)} if status else {}
        self.session.call("footpathacknowledge", writes=True, events=json.dumps(events), next=mark, **figures)

    def stretch(self, after: int) -> Stretch:
        return Stretch.model_validate(self.session.call("footpathcatalogue", after=after, limit=MOST_LISTINGS))

    def catalogue(self) -> Iterator[Listing]:
        after: int | None = 0
        while after is not None:
            stretch = self.stretch(after)
            yield from stretch.pages
            after = stretch.next

    def render(self, pages: Sequence[int]) -> Rendering:
        """Answers for as many of the pages as the wiki can render in a few seconds."""
        return Rendering.model_validate(self.session.call("footpathpages", pages=json.dumps(pages)))

    def publish(self, lists: Sequence[PublishedList]) -> None:
        body = json.dumps([one.model_dump() for one in lists], ensure_ascii=False)
        self.session.call("footpathpublish", writes=True, lists=body)

    def ratings(self) -> Iterator[Rating]:
        last, more = Rating(0, 0, 0, 0, 0), True
        while more:
            answer = self.session.call("footpathratings", member=last.member, page=last.page, limit=MOST_LISTINGS)
            for sent in answer["ratings"]:
                yield (last := SentRating.model_validate(sent).record())
            more = answer["more"]

    def histories(self, questions: Sequence[HistoryQuestion]) -> Histories:
        """Answers for at least one of the pages."""
        return Histories.model_validate(self.session.call("footpathrevisions", pages=to_json(questions).decode()))

    def importance(self) -> tuple[list[Importance], int]:
        """Also returns when the current round was opened."""
        found: list[Importance] = []
        while True:
            member, page = found[-1][:2] if found else (0, 0)
            answer = self.session.call("footpathimportance", member=member, page=page, limit=MOST_LISTINGS)
            found += (SentImportance.model_validate(sent).record() for sent in answer["ratings"])
            if not answer["more"]:
                return found, answer["round"]

    def publish_scores(self, fewest: int, **lists: Sequence[object]) -> None:
        """Takes `scores`, `gone` and `contributors`. Figures of fewer than `fewest` readers are withheld."""
        self.session.call("footpathscores", writes=True, minreaders=fewest, **encoded(lists))

    def publish_answers(self, **lists: Sequence[object]) -> None:
        """Takes `standings` and `gone`."""
        self.session.call("footpathanswers", writes=True, **encoded(lists))

    def publish_questions(self, **lists: Sequence[object]) -> None:
        """Takes `questions`, `gone`, `groups` and `unreached`."""
        self.session.call("footpathquestions", writes=True, **encoded(lists))

    def publish_filings(self, **lists: Sequence[object]) -> None:
        """Takes `suggestions` and `gone`."""
        self.session.call("footpathfilings", writes=True, **encoded(lists))

    def notify(self, fewest: int, notices: Sequence[object]) -> int:
        """Returns how many were new, and had someone to go to."""
        answer = self.session.call("footpathnotify", writes=True, minreaders=fewest, notices=camel_json(notices))
        return int(answer["created"])

    def preview(self, fewest: int, notices: Sequence[object]) -> list[Preview]:
        body = camel_json(notices)
        answer = self.session.call("footpathnotify", writes=True, minreaders=fewest, notices=body, dryrun=1)
        return list(map(Preview.model_validate, answer["previews"]))

    def deliver(self) -> tuple[int, int]:
        """Has the wiki send some waiting mail. Returns how much was sent, and how much the mail server did not take."""
        answer = self.session.call("footpathdeliver", writes=True)
        return answer["sent"], answer["failed"]


def encoded(lists: dict[str, Sequence[object]]) -> dict[str, Any]:
    return {name: camel_json(records) for name, records in lists.items()}


def camel_json(records: Sequence[object]) -> str:
    """Only a record's own fields have names of several words."""
    camel, plain = cache(to_camel), to_jsonable_python(records)
    return json.dumps([{camel(name): one[name] for name in one} if isinstance(one, dict) else one for one in plain])
