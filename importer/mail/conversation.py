"""Turns the messages of one thread into its posts."""

from collections import Counter
from dataclasses import dataclass, field, replace

from footpath.importer.archive.records import Author, Kind, Post, Thread, key_of
from footpath.importer.mail.body import Body, clean
from footpath.importer.mail.junk import junk_by_text
from footpath.importer.mail.kinds import Reading, opens_with_question, read_prose
from footpath.importer.mail.message import Message
from footpath.importer.mail.people import UNNAMED
from footpath.importer.mail.quotes import Said
from footpath.importer.mail.subjects import read_subject
from footpath.importer.mail.threads import is_reply
from footpath.importer.mail.titles import Titles


@dataclass(slots=True)
class _Entry:
    post: Post
    answer: "_Entry | None"
    """The answer under which it hangs."""
    thankers: set[str] = field(default_factory=set)

    @property
    def branch(self) -> "_Entry | None":
        return self if self.post.kind == "answer" else self.answer


class Conversation:
    """Takes messages with parents first, and counts in `skipped` those that make no post."""

    def __init__(self, skipped: Counter[str], *, is_new_subject: bool) -> None:
        self._skipped, self._is_new_subject = skipped, is_new_subject
        self._said = Said()
        self._entries: list[_Entry] = []
        self._stands_for: dict[int | None, _Entry | None] = {None: None}
        self._aliases: dict[str, str] = {}
        self._people: set[str] = set()
        self._first: tuple[Message, Body] | None = None
        self._follows: tuple[str, ...] = ()
        self._question: _Entry | None = None
        self._is_announcement = False
        self._solution = (0, 0, "")

    def add(self, number: int, parent: int | None, message: Message, ids: list[str]) -> None:
        if self._is_announcement:
            self._skipped["announcement"] += 1
            return
        replies = parent is not None or (is_reply(message) and not self._is_new_subject)
        body = clean(message.text, message.name, self._said if replies else None)
        self._said.add(message.text)
        above = self._stands_for[parent]
        asks = self._first is None and opens_with_question(body.text)
        reason = message.junk or junk_by_text(message.subject, body.text, opens=not replies, asks=asks)
        if reason or not body.blocks:
            self._skipped[reason or "empty"] += 1
            self._is_announcement = reason == "announcement"
            entry = above
        elif self._first is None:
            entry = self._open(message, body, replies=replies, asks=asks)
        else:
            entry = self._respond(message, body, above or self._question)
        self._stands_for[number] = entry
        if entry:
            self._aliases |= {_id_key(message_id): entry.post.key for message_id in ids}

    def thread(self, source: str, titles: Titles) -> Thread | None:
        if not self._first:
            return None
        message, body = self._first
        subject = read_subject(message.subject)
        posts = [replace(entry.post, votes=len(entry.thankers)) for entry in self._entries]
        if self._question:
            posts[0] = replace(posts[0], votes=len(self._people - {message.author}))
            self._aliases |= dict.fromkeys(_subject_keys(message), message.key)
        return Thread(
            source=source,
            title=titles.claim(subject, body.prose, message.time),
            posts=tuple(posts),
            solution=self._solution[2],
            follows=self._follows,
            aliases=self._aliases,
        )

    def _open(self, message: Message, body: Body, *, replies: bool, asks: bool) -> _Entry | None:
        kind: Kind = "question"
        if replies:
            reading = read_prose(body)
            if not asks and reading.only_thanks:
                self._skipped["thanks"] += 1
                return None
            self._follows = (*map(_id_key, message.references.split()), *_subject_keys(message))
            if not asks or reading.thanks:
                kind = "elaboration" if reading.thanks else _kind(reading, by_asker=False, above=None, author="")
        self._first = message, body
        entry = self._file(message, body, kind, None)
        self._question = entry if kind == "question" else None
        return entry

    def _respond(self, message: Message, body: Body, above: _Entry | None) -> _Entry | None:
        reading = read_prose(body)
        by_asker = bool(self._question and _same_person(self._question.post.author, message))
        self._people.add(message.author)
        answer = above.branch if above else None
        if answer and answer.post.author.key != message.author and reading.approves:
            answer.thankers.add(message.author)
            if by_asker:
                self._solution = max(self._solution, (reading.confirms, message.time, answer.post.key))
        if reading.only_thanks:
            self._skipped["thanks"] += 1
            return above
        kind = _kind(reading, by_asker=by_asker, above=above, author=message.author)
        return self._file(message, body, kind, self._question if kind == "answer" else above)

    def _file(self, message: Message, body: Body, kind: Kind, parent: _Entry | None) -> _Entry:
        post = Post(
            key=message.key,
            kind=kind,
            parent=parent.post.key if parent else "",
            author=Author(key=message.author, name=message.name),
            time=message.time,
            text=body.wikitext,
            url=message.url,
        )
        self._entries.append(_Entry(post, parent.branch if parent else None))
        return self._entries[-1]


def _kind(reading: Reading, *, by_asker: bool, above: _Entry | None, author: str) -> Kind:
    if above is None or above.post.kind == "question":
        if by_asker:
            return "answer" if reading.solves else "elaboration"
        return "elaboration" if reading.only_asks else "answer"
    if above.post.author.key == author:
        return "elaboration"
    if reading.disputes and above.branch:
        return "rebuttal"
    if by_asker:
        return "answer" if reading.solves and not reading.thanks else "elaboration"
    # Help for an asker who has only added to the question is still an answer to it.
    return "elaboration" if above.branch or reading.only_asks else "answer"


def _same_person(author: Author, message: Message) -> bool:
    """People write from several addresses."""
    return author.key == message.author or (
        author.name == message.name and " " in author.name and author.name != UNNAMED
    )


def _id_key(message_id: str) -> str:
    return key_of("id", message_id)


def _subject_keys(message: Message) -> list[str]:
    subject = read_subject(message.subject)
    return [key_of("subject", subject.topic)] if subject.words else []
