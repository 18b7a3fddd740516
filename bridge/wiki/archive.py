"""The modules that import an archive's posts and take them out again, as `docs/protocol-faq.md` describes them."""

import json
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, TypeVar

from footpath.bridge.wiki.errors import NoExtensionError, ReadOnlyError, WikiError
from footpath.bridge.wiki.messages import Message
from footpath.bridge.wiki.session import Session

MOST_ITEMS = 500
MOST_TEXT_BYTES = 450_000
"""Leaves room for links to grow into titles."""
BATCH_BYTES = 200_000

T = TypeVar("T")


class Outline(Message):
    key: str
    kind: str
    parents: Sequence[str]
    joins: bool = False
    title: str = ""
    person: str = ""
    time: int = 0
    votes: int = 0
    scored: bool = False


class SentPost(Message):
    key: str
    text: str
    time: int
    author: str
    profile: str
    url: str
    licence: str
    tags: Sequence[str] = ()
    linked: Sequence[str] = ()
    duplicate_of: str | None = None
    solution: str | None = None


class Comments(Message):
    comments: Sequence[SentPost]


class Solution(Message):
    solution: str


class Run(Message):
    run: int
    source: str
    started: int
    finished: bool
    pages: int
    comments: int


class Trace(Message):
    page: str
    author: str
    edited: bool


class Removal(Message):
    page: str
    outcome: str


class ArchiveWiki:
    def __init__(self, session: Session) -> None:
        self._session = session

    def check(self) -> None:
        self._call("import", "titles", keys=[])

    def begin(self, source: str) -> None:
        self._call("import", "begin", source=source)

    def plan(self, source: str, outlines: Iterable[Outline]) -> None:
        deque(self._send("plan", source, outlines), maxlen=0)

    def titles(self, keys: Iterable[str]) -> dict[str, str]:
        """Of those that have a page, or are planned to get one."""
        found: dict[str, str] = {}
        for batch in batches(keys, len):
            found |= zip(batch, self._call("import", "titles", keys=batch)["titles"], strict=True)
        return {key: title for key, title in found.items() if title}

    def write(self, source: str, items: Iterable[SentPost | Comments | Solution]) -> Iterator[str]:
        """Yields the outcomes."""
        return (outcome for answer in self._send("write", source, items) for outcome in answer["outcomes"])

    def finish(self, source: str) -> int:
        """Returns the run, or 0 if it made nothing."""
        return int(self._call("import", "finish", source=source)["run"])

    def runs(self, **which: int | str) -> list[Run]:
        """The newest first. Takes a `run` or a `source`, or else gives all."""
        return list(map(Run.model_validate, self._call("unimport", "runs", **which)["runs"]))

    def undo(self, run: int) -> Iterator[Removal]:
        for categories in (False, True):
            yield from map(Removal.model_validate, self._posts("undo", run=run, categories=categories))

    def identify(self, **who: str | Sequence[str]) -> list[str]:
        """Takes one person's `keys`, or a `page`. Returns the wiki's digests, or none for a page that is no post."""
        return list(self._call("unimport", "identify", **who)["people"])

    def preview(self, people: Sequence[str]) -> Iterator[Trace]:
        """Their posts that are in the wiki."""
        return map(Trace.model_validate, self._posts("preview", people=people))

    def forget(self, people: Sequence[str], *, overwrite: bool = False) -> Iterator[Removal]:
        self._call("unimport", "forget", people=people)
        return map(Removal.model_validate, self._posts("withhold", people=people, overwrite=overwrite))

    def _posts(self, step: str, **order: object) -> Iterator[Any]:
        before = 0
        while before := (answer := self._call("unimport", step, before=before, **order))["before"]:
            yield from answer["posts"]

    def _send(self, step: str, source: str, items: Iterable[Message]) -> Iterator[Any]:
        """The wiki takes as many as it has time for. The rest go again, with enough new ones to fill the request."""
        fresh = (item.model_dump(by_alias=True) for item in items)
        waiting: list[Any] = []
        while waiting := next(batches(chain(waiting, fresh), lambda item: len(str(item))), []):
            answer = self._call("import", step, source=source, items=waiting)
            del waiting[: answer["done"]]
            yield answer

    def _call(self, module: str, step: str, **order: object) -> Any:
        body = json.dumps(order, ensure_ascii=False).encode(errors="replace").decode()
        try:
            return self._session.call(f"footpath{module}", writes=True, step=step, order=body)
        except NoExtensionError as error:
            raise WikiError(
                "The wiki's FAQ is off, or it lacks this version of Footpath. Set $wgFootpathFaq = true; "
                "`footpath doctor` checks the rest."
            ) from error
        except ReadOnlyError as error:
            raise WikiError("The wiki is read-only. Run the same command again when that has ended.") from error


def batches(items: Iterable[T], size: Callable[[T], int]) -> Iterator[list[T]]:
    """Each ends with the item that takes it past `BATCH_BYTES`, so no item is read ahead."""
    rest = iter(items)
    while True:
        batch, total = [], 0
        for item in islice(rest, MOST_ITEMS):
            batch.append(item)
            if (total := total + size(item)) > BATCH_BYTES:
                break
        if not batch:
            return
        yield batch
