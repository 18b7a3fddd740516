"""Reads a Stack Exchange site's dump into threads."""

import re
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path

from footpath.importer.archive import markup
from footpath.importer.archive.contacts import without_contacts
from footpath.importer.archive.records import Author, Kind, Post, Thread, key_of
from footpath.importer.archive.titles import valid_title
from footpath.importer.files import Progress
from footpath.importer.stackexchange import body
from footpath.importer.stackexchange.site import Origin, guess_origin, licence_at, named_origin, question_links
from footpath.importer.stackexchange.site import person_key as person_key
from footpath.importer.stackexchange.spool import ANSWER, COMMENT, DUPLICATE, LINKED, QUESTION, fill

LINKS_FOR_A_GUESS = 200

_KINDS: dict[int, Kind] = {QUESTION: "question", ANSWER: "answer", COMMENT: "comment"}
_POSTS = "SELECT post.*, coalesce(user.name, post.name) AS author FROM post LEFT JOIN user ON user.id = post.user"
# The site itself writes these notices, and the wiki has its own.
_DUPLICATE_NOTICE = re.compile(r"\A\s*+<blockquote>\s*+<p><strong>Possible Duplicates?:.*?</blockquote>", re.DOTALL)


class Dump:
    def __init__(self, database: sqlite3.Connection, origin: Origin, broken: int) -> None:
        self._database, self._origin = database, origin
        self.source = origin.host
        self.threads: int = database.execute("SELECT count(*) FROM post WHERE kind = ?", [QUESTION]).fetchone()[0]
        orphans = "SELECT count(*) FROM post WHERE kind != ? AND parent NOT IN (SELECT id FROM post WHERE kind != ?)"
        self.skipped = +Counter(broken=broken, orphaned=database.execute(orphans, [QUESTION, COMMENT]).fetchone()[0])

    def read(self) -> Iterator[Thread]:
        """By rising id."""
        for question in self._database.execute(f"{_POSTS} WHERE kind = ? ORDER BY post.id", [QUESTION]):
            rows = [question, *self._below(question, ANSWER)]
            comments = [comment for row in rows for comment in self._below(row, COMMENT)]
            accepted = any(row["id"] == question["accepted"] for row in rows[1:])
            originals = self._related(question, DUPLICATE)
            yield Thread(
                source=self.source,
                title=valid_title(without_contacts(question["title"]) or f"Question {question['id']}"),
                posts=tuple(map(self._post, rows + comments)),
                tags=tuple(re.findall(r"[^<>|\s]+", question["tags"])),
                solution=self._origin.post_key(question["accepted"]) if accepted else "",
                linked=tuple(key for key in self._related(question, LINKED) if key not in originals),
                duplicate_of=originals[0] if originals else "",
                scored=True,
            )

    def _below(self, row: sqlite3.Row, kind: int) -> list[sqlite3.Row]:
        query = f"{_POSTS} WHERE parent = ? AND kind = ? ORDER BY time, post.id"
        return self._database.execute(query, [row["id"], kind]).fetchall()

    def _related(self, question: sqlite3.Row, kind: int) -> list[str]:
        query = (
            "SELECT related FROM link JOIN post ON post.id = related AND post.kind = ? "
            "WHERE link.post = ? AND link.kind = ? AND related != link.post ORDER BY related"
        )
        return [
            self._origin.post_key(row[0]) for row in self._database.execute(query, [QUESTION, question["id"], kind])
        ]

    def _post(self, row: sqlite3.Row) -> Post:
        origin, comment = self._origin, row["kind"] == COMMENT
        path = {QUESTION: "q", ANSWER: "a", COMMENT: "posts/comments"}[row["kind"]]
        convert = body.from_comment if comment else body.from_html
        return Post(
            key=key_of(origin.host, "comment", str(row["id"])) if comment else origin.post_key(row["id"]),
            kind=_KINDS[row["kind"]],
            parent=origin.post_key(row["parent"]) if row["parent"] else "",
            author=self._author(row),
            time=row["time"],
            text=convert(_DUPLICATE_NOTICE.sub("", row["body"]), self._link),
            url=f"https://{origin.host}/{path}/{row['id']}",
            licence=row["licence"] or licence_at(row["time"]),
            votes=row["score"],
        )

    def _author(self, row: sqlite3.Row) -> Author:
        """A deleted account leaves only a name."""
        name = without_contacts(row["author"]).strip() or f"user{row['user'] or ''}"
        if not row["user"]:
            return Author(key=key_of(self._origin.host, "name", name), name=name)
        url = f"https://{self._origin.host}/users/{row['user']}"
        return Author(key=person_key(url), name=name, url=url)

    def _link(self, address: str, label: str) -> str:
        url = self._origin.absolute(address.strip())
        if number := self._origin.post_in(url):
            return markup.post_link(self._origin.post_key(number), label, url)
        return markup.web_link(url, label) or markup.prose(address)


@contextmanager
def read_dump(
    folder: Path, skip: Callable[[Path, int, str], None], progress: Progress, *, site: str = ""
) -> Iterator[Dump]:
    origin = named_origin(site) if site else None
    with closing(sqlite3.connect("")) as database:
        database.row_factory = sqlite3.Row
        broken = fill(database, folder, skip, progress)
        origin = origin or guess_origin(folder.resolve().name, islice(_own_links(database), LINKS_FOR_A_GUESS))
        yield Dump(database, origin, broken)


def _own_links(database: sqlite3.Connection) -> Iterator[tuple[str, str, str]]:
    """The host and slug of each link to a question, with the title that its id has here."""
    for (text,) in database.execute("SELECT body FROM post WHERE body LIKE '%/questions/%'"):
        for host, number, slug in question_links(text):
            for (title,) in database.execute(
                "SELECT title FROM post WHERE id = ? AND kind = ?", [int(number), QUESTION]
            ):
                yield host, slug, title
