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

    def runs(self) -> list[Run]:
        """The newest first."""
        return list(map(Run.model_validate, self._call("unimport", "runs")["runs"]))

    def undo(self, run: int) -> Iterator[Removal]:
        return self._remove("undo", run=run)

    def forget(self, **who: str) -> bool:
        """Takes `person` or `page`. Returns whether that names anyone. Their posts stay until `withhold`."""
        return bool(self._call("unimport", "forget", **who)["known"])

    def withhold(self) -> Iterator[Removal]:
        return self._remove("withhold")

    def _remove(self, step: str, **order: int) -> Iterator[Removal]:
        before = 0
        while before := (answer := self._call("unimport", step, before=before, **order))["before"]:
            yield from map(Removal.model_validate, answer["posts"])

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
