"""Keeps parsed messages on disk, so that memory does not grow with the archive's text."""

import sqlite3
from collections.abc import Iterator
from functools import lru_cache

from footpath.importer.archive.records import key_of
from footpath.importer.mail.message import Message
from footpath.importer.mail.subjects import read_subject

_ENDS = 8000
"""Characters at each end of a text. A signature is near one of them."""
_SCHEMA = f"""
PRAGMA journal_mode = OFF;
PRAGMA cache_size = -32000;
CREATE TABLE message (number INTEGER PRIMARY KEY, {", ".join(f'"{name}"' for name in Message._fields)});
CREATE TABLE head (number INTEGER PRIMARY KEY, key UNIQUE, content UNIQUE, opening, time, author, topic);
CREATE INDEX head_by_author ON head (author, number, topic);
CREATE TABLE name (id, number, time, PRIMARY KEY (id, time, number)) WITHOUT ROWID;
CREATE INDEX name_by_number ON name (number);
CREATE TABLE note (key PRIMARY KEY, number) WITHOUT ROWID;
"""


class Spool:
    """Messages are numbered from 0. SQLite unlinks its file at once, so not even a kill leaves mail behind."""

    def __init__(self) -> None:
        self._db = sqlite3.connect("", check_same_thread=False)
        self._db.executescript(_SCHEMA)
        self._ends = lru_cache(1 << 9)(self._read_ends)
        self.size = 0

    def close(self) -> None:
        self._db.close()

    def add(self, message: Message) -> bool:
        """False for a copy of an earlier message, or one sent again. Its id then leads to the earlier one."""
        letters = "".join(message.text.split())
        parent = message.references.partition(" ")[0]
        topic = read_subject(message.subject).topic
        content = key_of(message.author, topic, parent, letters)
        opening = key_of(message.author, letters[:20])
        twin = self._one("SELECT number FROM head WHERE content = ?", content)
        if twin is None and self._one("SELECT number FROM head WHERE key = ?", message.key) is not None:
            # Copies from two lists differ in their footers.
            twin = self._one("SELECT number FROM head WHERE key = ? AND opening = ?", message.key, opening)
            message = message._replace(key=key_of(message.key, content))
        number = self.size if twin is None else twin
        if message.id:
            self._db.execute("INSERT OR IGNORE INTO name VALUES (?, ?, ?)", (message.id, number, message.time))
        if twin is None:
            self._db.execute(f"INSERT INTO message VALUES (?{', ?' * len(message)})", (number, *message))
            self._db.execute(
                "INSERT INTO head VALUES (?, ?, ?, ?, ?, ?, ?)",
                (number, message.key, content, opening, message.time, message.author, key_of(topic)),
            )
            self.size += 1
        return twin is None

    def __getitem__(self, number: int) -> Message:
        return Message(*self._db.execute("SELECT * FROM message WHERE number = ?", (number,)).fetchone()[1:])

    def nearby(self, number: int, *, same_author: bool) -> Iterator[str]:
        """The texts of a few messages that were filed near this one, each under a subject of its own."""
        author, topic = self._db.execute("SELECT author, topic FROM head WHERE number = ?", (number,)).fetchone()
        seen, whose = {topic}, "author = :author AND" if same_author else ""
        for side in ("< :number ORDER BY number DESC", "> :number ORDER BY number"):
            query = f"SELECT number, topic FROM head WHERE {whose} number {side} LIMIT {5 if same_author else 3}"
            for other, subject in self._db.execute(query, {"author": author, "number": number}).fetchall():
                if subject not in seen:
                    seen.add(subject)
                    yield self._ends(other)

    def by_time(self) -> Iterator[int]:
        return (number for (number,) in self._db.execute("SELECT number FROM head ORDER BY time, key"))

    def named(self, message_id: str, time: int) -> int | None:
        """Of messages that share an id, the last before `time`, or else the first."""
        found = self._one("SELECT number FROM name WHERE id = ? AND time <= ? ORDER BY time DESC", message_id, time)
        return self._one("SELECT number FROM name WHERE id = ? ORDER BY time", message_id) if found is None else found

    def ids(self, number: int) -> list[str]:
        return [found for (found,) in self._db.execute("SELECT id FROM name WHERE number = ? ORDER BY id", (number,))]

    def note(self, key: str, number: int) -> None:
        self._db.execute("INSERT OR REPLACE INTO note VALUES (?, ?)", (key, number))

    def noted(self, key: str) -> int | None:
        return self._one("SELECT number FROM note WHERE key = ?", key)

    def _read_ends(self, number: int) -> str:
        text: str = self._db.execute("SELECT text FROM message WHERE number = ?", (number,)).fetchone()[0]
        return text if len(text) <= 2 * _ENDS else text[:_ENDS] + text[-_ENDS:]

    def _one(self, query: str, *values: str | int) -> int | None:
        row = self._db.execute(f"{query} LIMIT 1", values).fetchone()
        return row[0] if row else None
