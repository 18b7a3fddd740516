"""Joins messages into threads: by header, and by subject and date where headers are missing."""

import re
from array import array
from collections.abc import Iterator
from heapq import heappop, heappush

from footpath.importer.mail.body import clean
from footpath.importer.mail.habits import Habits
from footpath.importer.mail.message import Message
from footpath.importer.mail.phrases import QUESTION_MARK
from footpath.importer.mail.quotes import looks_like_reply
from footpath.importer.mail.reading import Reading
from footpath.importer.mail.said import Said
from footpath.importer.mail.spool import Spool
from footpath.importer.mail.subjects import read_subject

NONE = -1
DAY = 86400
REPLY_DAYS = 30
"""How long after the last message of its subject an evident reply still joins it."""
SAME_SUBJECT_DAYS = 3
"""The same for a message that shows no sign of being a reply, since pipermail removes "Re:"."""
_LONG_WORD = re.compile(r"[^\W\d_]{5,}")


class Forest:
    """Every message's parent, in a few bytes a message."""

    def __init__(self, spool: Spool) -> None:
        self._spool = spool
        self.parents = array("i", [NONE]) * spool.size
        self._leaders = array("i", range(spool.size))
        self.new_subjects: dict[int, str] = {}
        """Messages that were sent as replies only to save typing the list's address, each with its subject if any."""
        order = array("i", spool.by_time())
        self._ranks = array("i", [0]) * spool.size
        for rank, number in enumerate(order):
            self._ranks[number] = rank
            self._place(number, spool[number])
        self._roots = array("i", (number for number in order if self.parents[number] == NONE))
        self._first_child, self._next_sibling = array("i", [NONE]) * spool.size, array("i", [NONE]) * spool.size
        for number in reversed(order):
            if (parent := self.parents[number]) != NONE:
                self._next_sibling[number], self._first_child[parent] = self._first_child[parent], number

    def __len__(self) -> int:
        return len(self._roots)

    def __iter__(self) -> Iterator[list[int]]:
        """Threads from the oldest, each in the order of time, except that parents come before their children."""
        for root in self._roots:
            thread, waiting = [], [(0, root)]
            while waiting:
                thread.append(heappop(waiting)[1])
                for child in self.children(thread[-1]):
                    heappush(waiting, (self._ranks[child], child))
            yield thread

    def children(self, number: int) -> Iterator[int]:
        child = self._first_child[number]
        while child != NONE:
            yield child
            child = self._next_sibling[child]

    def _place(self, number: int, message: Message) -> None:
        references = message.references.split()
        named = (self._spool.named(reference, message.time) for reference in references)
        parent = next((found for found in named if found is not None and found != number), None)
        topic = read_subject(message.subject).topic
        if parent is None:
            parent = self._by_absent_ancestor(number, message, references)
            if parent is None and (parent := self._by_subject(message, topic)) is None:
                self._spool.note(f"first {topic}", number)
        elif _changes_subject(message, self._spool[parent]):
            self.new_subjects[number] = message.subject
            self._spool.note(f"first {topic}", number)
            parent = None
        if parent is not None and _ignores(message, self._spool[parent]):
            self.new_subjects[number] = ""
            return
        self._spool.note(f"last {topic}", number)
        if parent is not None and (leader := self._leader(parent)) != number:
            self.parents[number], self._leaders[number] = parent, leader

    def _by_absent_ancestor(self, number: int, message: Message, references: list[str]) -> int | None:
        for reference in references:
            sibling = self._spool.noted(f"absent {reference}")
            if sibling is None:
                self._spool.note(f"absent {reference}", number)
            elif not _changes_subject(message, self._spool[sibling]):
                return sibling
        return None

    def _by_subject(self, message: Message, topic: str) -> int | None:
        if (last := self._spool.noted(f"last {topic}")) is None:
            return None
        subject, previous = read_subject(message.subject), self._spool[last]
        age = (message.time - previous.time) / DAY
        if is_reply(message):
            joins = age <= (REPLY_DAYS if subject.words else SAME_SUBJECT_DAYS)
        else:
            joins = bool(subject.words) and age <= SAME_SUBJECT_DAYS
            if joins and len(subject.words) < 2 and message.author != previous.author:
                joins = not _asks(message)
        if not joins:
            return None
        first = self._spool.noted(f"first {topic}")
        if first is None or self._leader(first) != self._leader(last):
            return last
        # An asker who writes again responds to the latest message; anyone else is taken to answer the first.
        return last if self._spool[first].author == message.author else first

    def _leader(self, number: int) -> int:
        while (above := self._leaders[number]) != number:
            self._leaders[number] = self._leaders[above]
            number = above
        return number


def is_reply(message: Message) -> bool:
    return bool(message.references) or read_subject(message.subject).is_reply or looks_like_reply(message.text)


def _changes_subject(message: Message, parent: Message) -> bool:
    new, old = read_subject(message.subject), read_subject(parent.subject)
    if new.topic == old.topic or not new.topic or 2 * len(new.words & old.words) > min(len(new.words), len(old.words)):
        return False
    return _asks(message) or (not new.is_reply and not new.words & old.words and _is_fresh(message))


def _is_fresh(message: Message) -> bool:
    """It quotes nothing, and has a question."""
    return not looks_like_reply(message.text) and bool(QUESTION_MARK.search(message.text))


def _ignores(message: Message, parent: Message) -> bool:
    """Whether a question keeps another's subject, but quotes nothing and has hardly a word in common with it."""
    if "\n>" in message.text or message.author == parent.author or looks_like_reply(message.text):
        return False
    own, theirs = (set(_LONG_WORD.findall(text[:5000].lower())) for text in (message.text, parent.text))
    if len(own) < 15 or len(theirs) < 15 or 7 * len(own & theirs) > len(own):
        return False
    return not any(word in message.text.lower() for word in read_subject(message.subject).words) and _asks(message)


def _asks(message: Message) -> bool:
    return Reading(clean(message.text, message.name, Said(), Habits())).asks
