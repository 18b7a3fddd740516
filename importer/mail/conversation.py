"""Turns the messages of one thread into its posts."""

from collections import Counter
from dataclasses import dataclass, field, replace

from footpath.importer.archive.records import Author, Kind, Post, Thread, key_of
from footpath.importer.archive.titles import valid_title
from footpath.importer.mail.body import Body, clean
from footpath.importer.mail.habits import Habits
from footpath.importer.mail.junk import WITHHELD, junk_by_text
from footpath.importer.mail.message import Message
from footpath.importer.mail.people import UNNAMED
from footpath.importer.mail.reading import Reading
from footpath.importer.mail.said import Said
from footpath.importer.mail.subjects import read_subject
from footpath.importer.mail.threads import is_reply
from footpath.importer.mail.titles import headline


@dataclass(slots=True)
class _Entry:
    post: Post
    answer: "_Entry | None" = None
    """The answer that it is, or under which it hangs."""
    thankers: set[str] = field(default_factory=set)
    addresses: set[str] = field(default_factory=set)
    """The keys of further addresses from which it was sent."""

    def is_by(self, message: Message) -> bool:
        """People write from several addresses, so a full name counts too."""
        author = self.post.author
        same_name = author.name == message.name != UNNAMED and " " in author.name
        return same_name or message.author == author.key or message.author in self.addresses


class Conversation:
    """Takes messages with parents first, and counts in `skipped` those that make no post."""

    def __init__(self, source: str, skipped: Counter[str], *, is_new_subject: bool, has_replies: bool) -> None:
        self._skipped, self._is_new_subject, self._has_replies = skipped, is_new_subject, has_replies
        self._source, self._said = source, Said()
        self._entries: list[_Entry] = []
        self._stands_for: dict[int, _Entry | None] = {}
        self._answer_by: dict[str, _Entry] = {}
        self._aliases: dict[str, str] = {}
        self._joined: set[str] = set()
        self._headline = ""
        self._follows: tuple[str, ...] = ()
        self._question: _Entry | None = None
        self._is_announcement = False
        self._solution = (False, 0, "")

    def add(self, number: int, parent: int, message: Message, ids: list[str], habits: Habits) -> None:
        """`ids` are those of the message and its copies. The first message's `parent` is no number of the thread."""
        if self._is_announcement:
            self._skipped["announcement"] += 1
            return
        opens = parent not in self._stands_for and (self._is_new_subject or not is_reply(message))
        body = clean(message.text, message.name, None if opens and not self._is_new_subject else self._said, habits)
        reading, above = Reading(body), self._above(parent, message)
        reason = message.junk or junk_by_text(message.subject, reading, opens=opens, has_replies=self._has_replies)
        reason = reason or self._flaw(message, body, above)
        self._said.add(message.text, message.name)
        if reason == WITHHELD:
            self._said.withhold(message.text)
        if reason:
            self._skipped[reason] += 1
            self._is_announcement = reason == "announcement"
            entry = above
        elif self._entries:
            entry = self._respond(message, reading, above)
        else:
            entry = self._open(message, reading, opens=opens)
        self._stands_for[number] = entry
        if entry:
            self._aliases |= {_id_key(message_id): entry.post.key for message_id in ids}
            if self._question and entry.post.key == message.key and entry.answer is entry:
                asker = self._question.post.author.key
                self._aliases |= {_thanks_key(message_id, asker): message.key for message_id in ids}

    def thread(self) -> Thread | None:
        if not self._entries and not self._solution[2]:
            return None
        posts = [
            replace(entry.post, votes=len(self._joined if entry is self._question else entry.thankers))
            for entry in self._entries
        ]
        return Thread(
            source=self._source,
            title=valid_title(self._headline) if posts else "",
            posts=tuple(posts),
            solution=self._solution[2],
            follows=self._follows,
            aliases=self._aliases,
        )

    def _above(self, parent: int, message: Message) -> _Entry | None:
        nearest = message.references.partition(" ")[0]
        if not self._question and _id_key(nearest) not in self._aliases:
            # It was put under another reply only because both respond to something absent.
            return None
        return self._stands_for.get(parent) or self._question

    def _flaw(self, message: Message, body: Body, above: _Entry | None) -> str:
        if not body.blocks:
            return "empty"
        # Code that is sent again with a small change is a correction.
        if not above or (share := self._said.share(body.text)) <= (0.99 if body.has_code else 0.8):
            return ""
        if share > 0.95 and above is self._question and len(body.prose.split()) > 30:
            above.addresses.add(message.author)
        return "sent again" if above.is_by(message) else ""

    def _open(self, message: Message, reading: Reading, *, opens: bool) -> _Entry | None:
        subject = read_subject(message.subject)
        subject_keys = [key_of("subject", self._source, subject.topic)] if subject.words else []
        self._headline = headline(subject, reading.body.prose, message.time)
        if not opens:
            self._follows = (*map(_id_key, message.references.split()), *subject_keys)
            if not reading.asks or reading.approves:
                return self._respond(message, reading, None)
        self._aliases |= dict.fromkeys(subject_keys, message.key)
        self._question = self._file(message, reading.body, "question", None)
        return self._question

    def _respond(self, message: Message, reading: Reading, above: _Entry | None) -> _Entry | None:
        by_asker = bool(self._question and self._question.is_by(message))
        if not by_asker:
            self._joined.add(message.author)
        if above and above.answer and not above.answer.is_by(message) and reading.approves:
            above.answer.thankers.add(message.author)
            if by_asker and reading.accepts:
                self._solution = max(self._solution, (reading.confirms, message.time, above.answer.post.key))
        elif not above and message.references and reading.accepts:
            thanked = _thanks_key(message.references.partition(" ")[0], message.author)
            self._solution = max(self._solution, (reading.confirms, message.time, thanked))
        thanks_asker = above is not None and above is self._question and not by_asker
        if reading.only_thanks and not (thanks_asker and reading.says_more):
            self._skipped["thanks"] += 1
            return above
        kind = _askers_kind(reading, above) if by_asker else self._helpers_kind(message, reading, above)
        if kind == "answer" and (earlier := self._answer_by.get(message.author)) and not reading.offers_another:
            kind, above = "elaboration", above if above and above.answer else earlier
        return self._file(message, reading.body, kind, self._question if kind == "answer" else above)

    def _helpers_kind(self, message: Message, reading: Reading, above: _Entry | None) -> Kind:
        if above and above.answer and not (self._question and self._question.post.author == above.post.author):
            if above.is_by(message):
                return "elaboration"
            if reading.disputes:
                return "rebuttal"
            return "answer" if reading.offers_another or self._turns_to_question(reading, above) else "elaboration"
        is_follow_up = above is None and reading.thanks
        return "elaboration" if reading.only_asks or is_follow_up else "answer"

    def _turns_to_question(self, reading: Reading, above: _Entry) -> bool:
        """People reply to the latest message of a thread, whomever they mean."""
        if reading.names(above.post.author.name):
            return False
        greets_asker = self._question and reading.greets(self._question.post.author.name)
        return reading.stands_alone or bool(greets_asker and reading.advises)

    def _file(self, message: Message, body: Body, kind: Kind, parent: _Entry | None) -> _Entry:
        entry = _Entry(
            Post(
                key=message.key,
                kind=kind,
                parent=parent.post.key if parent else "",
                author=Author(key=message.author, name=message.name),
                time=message.time,
                text=body.wikitext,
                url=message.url,
            )
        )
        entry.answer = entry if kind == "answer" else parent.answer if parent else None
        if kind == "answer":
            self._answer_by[message.author] = entry
        self._entries.append(entry)
        return entry


def _askers_kind(reading: Reading, above: _Entry | None) -> Kind:
    responds_to_help = bool(above and above.answer)
    if reading.solves and not (responds_to_help and reading.thanks):
        return "answer"
    return "rebuttal" if responds_to_help and reading.disputes else "elaboration"


def _id_key(message_id: str) -> str:
    return key_of("id", message_id)


def _thanks_key(answer_id: str, asker: str) -> str:
    """An alias of an answer that only its asker's thanks lead to, also when they come in a later run."""
    return key_of("thanks", answer_id, asker)
