"""Chooses an archive's threads, and keeps them in a file for the import's two passes."""

import math
import pickle
import random
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import IO

from footpath.bridge.wiki.archive import MOST_TEXT_BYTES
from footpath.importer.archive.records import Post, Thread

SAMPLES = 3


@dataclass(frozen=True, slots=True, kw_only=True)
class Filters:
    since: float = -math.inf
    until: float = math.inf
    answered: bool = False

    def objection(self, thread: Thread) -> str:
        """Replies to an earlier run's question are not held to `answered`, since its answers are not here."""
        if not thread.posts:
            return ""
        first = thread.posts[0]
        if not self.since <= first.time < self.until:
            return "outside the dates"
        return "unanswered" if self.answered and first.kind == "question" and not thread.answered else ""


@dataclass(slots=True)
class Selection:
    """What the chosen threads would make in an empty wiki."""

    threads: int = 0
    kinds: Counter[str] = field(default_factory=Counter)
    """Posts by kind, and `talk` and `category` pages."""
    continuing: int = 0
    """Posts of threads without a question, which can only join an earlier run's."""
    filtered: Counter[str] = field(default_factory=Counter)
    oversized: int = 0
    samples: list[Thread] = field(default_factory=list)
    _tags: set[str] = field(default_factory=set)
    _chance: random.Random = field(default_factory=lambda: random.Random(0))

    def choose(self, threads: Iterable[Thread], filters: Filters) -> Iterator[Thread]:
        for thread in threads:
            if objection := filters.objection(thread):
                self.filtered[objection] += 1
                continue
            fitting = replace(thread, posts=tuple(map(self._fit, thread.posts)))
            self._count(fitting)
            yield fitting

    def _fit(self, post: Post) -> Post:
        """An oversized post keeps its page, which its responses need."""
        if len(post.text.encode(errors="replace")) <= MOST_TEXT_BYTES:
            return post
        self.oversized += 1
        return replace(post, text="''This post was too long to import.''")

    def _count(self, thread: Thread) -> None:
        if not thread.posts:
            return
        self.threads += 1
        if thread.posts[0].kind != "question":
            self.continuing += len(thread.posts)
            return
        self.kinds.update(post.kind for post in thread.posts)
        self.kinds["talk"] += len(comments_by_subject(thread))
        self._tags.update(thread.tags)
        self.kinds["category"] = len(self._tags)
        if len(self.samples) < SAMPLES:
            self.samples.append(thread)
        elif (place := self._chance.randrange(self.kinds["question"])) < SAMPLES:
            self.samples[place] = thread


class Spool:
    """Threads in a nameless file that only this process can reach."""

    def __init__(self, file: IO[bytes], threads: Iterable[Thread]) -> None:
        self._file = file
        self._sources: Counter[str] = Counter()
        for thread in threads:
            pickle.dump(thread, file)
            self._sources[thread.source] += 1

    @property
    def sources(self) -> list[str]:
        return list(self._sources)

    def __len__(self) -> int:
        return self._sources.total()

    def __iter__(self) -> Iterator[Thread]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(len(self)))


@contextmanager
def spooled(threads: Iterable[Thread]) -> Iterator[Spool]:
    with tempfile.TemporaryFile() as file:
        yield Spool(file, threads)


def comments_by_subject(thread: Thread) -> list[list[Post]]:
    """A comment on a comment goes with it."""
    subjects: dict[str, str] = {}
    groups: dict[str, list[Post]] = {}
    for post in thread.posts:
        if post.kind == "comment":
            subjects[post.key] = subjects.get(post.parent, post.parent)
            groups.setdefault(subjects[post.key], []).append(post)
    return list(groups.values())
