"""Mail archives in, threads of questions and answers out."""

import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from footpath.config.errors import FootpathError
from footpath.importer.archive.contacts import without_contacts
from footpath.importer.archive.records import Thread
from footpath.importer.files import Meter, Progress
from footpath.importer.mail.boilerplate import list_in_footer, without_attachments
from footpath.importer.mail.conversation import Conversation
from footpath.importer.mail.habits import Habits
from footpath.importer.mail.message import Message, parse
from footpath.importer.mail.people import person_keys
from footpath.importer.mail.quotes import quoted_in
from footpath.importer.mail.sources import BrokenMessageError, SkipMessage, raw_messages
from footpath.importer.mail.spool import Spool
from footpath.importer.mail.subjects import read_subject
from footpath.importer.mail.threads import NONE, Forest

__all__ = ["Mailbox", "person_keys", "read_mail"]


class Mailbox:
    """`messages`, `duplicates` and `threads` count all that was found. `skipped` is whole when `read` has ended."""

    def __init__(self, spool: Spool, source: str, messages: int, broken: int) -> None:
        self._spool, self._forest = spool, Forest(spool)
        self._unread = +Counter(broken=broken)
        self.source = source
        self.messages = messages
        self.duplicates = messages - broken - spool.size
        self.threads = len(self._forest)
        self.skipped = self._unread.copy()

    def read(self) -> Iterator[Thread]:
        """Yields threads from the oldest, the same each time."""
        self.skipped = self._unread.copy()
        for numbers in self._forest:
            is_new_subject = numbers[0] in self._forest.new_subjects
            conversation = Conversation(
                self.source, self.skipped, is_new_subject=is_new_subject, has_replies=len(numbers) > 1
            )
            for number in numbers:
                habits = Habits(*(self._spool.nearby(number, same_author=same) for same in (True, False)))
                parent = self._forest.parents[number]
                conversation.add(number, parent, self._restored(number), self._spool.ids(number), habits)
            if thread := conversation.thread():
                yield thread

    def _restored(self, number: int) -> Message:
        """Pipermail scrubs the whole text of some questions, which then survives only where replies quote it."""
        message = self._spool[number]
        message = message._replace(subject=self._forest.new_subjects.get(number, message.subject))
        if message.references or without_attachments(message.text).strip():
            return message
        is_first = self._forest.parents[number] == NONE
        replies = enumerate(self._spool[child] for child in self._forest.children(number))
        # A later reply that does not name the message may quote another, whose words must not become this author's.
        copies = (
            quoted_in(reply.text)
            for at, reply in replies
            if (is_first and not at) or reply.references == message.id != ""
        )
        return message._replace(text=max(copies, key=len, default=""))


@contextmanager
def read_mail(paths: Sequence[Path], skip: SkipMessage, progress: Progress, *, source: str = "") -> Iterator[Mailbox]:
    """Without `source`, the list is named by List-Id, Newsgroups, its footer, its subject tag or the first file."""
    with closing(Spool()) as spool:
        try:
            mailbox = _fill(spool, paths, skip, Meter(progress, 0, 0.9), source)
        except sqlite3.OperationalError as error:
            raise FootpathError(f"The mail cannot be spooled: {error}. Set TMPDIR to a folder with room.") from error
        progress(1.0)
        yield mailbox


def _fill(spool: Spool, paths: Sequence[Path], skip: SkipMessage, progress: Progress, source: str) -> Mailbox:
    messages = broken = 0
    names: Counter[str] = Counter()
    footers: Counter[str] = Counter()
    tags: Counter[str] = Counter()
    for raw in raw_messages(paths, skip, progress):
        messages += 1
        try:
            message = parse(raw)
        except BrokenMessageError as error:
            broken += 1
            skip(raw.path, raw.line, str(error))
            continue
        if spool.add(message):
            names.update([message.list_name] if message.list_name else [])
            footers.update(filter(None, [list_in_footer(message.text)]))
            tags.update(read_subject(message.subject).tags[:1])
    # An archive may hold the footer only where replies quote it.
    shares = (names, 0.5), (footers, 0.1), (tags, 0.5)
    usual = [name for counts, share in shares for name, count in counts.most_common(1) if count >= share * spool.size]
    source = source or without_contacts(usual[0] if usual else paths[0].resolve().name.lstrip(".").partition(".")[0])
    return Mailbox(spool, source, messages, broken)
