"""A dump's tables in a temporary database, so that threads can be put together in little memory."""

import re
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from footpath.config.errors import FootpathError
from footpath.importer.files import Meter, Progress, Skip
from footpath.importer.stackexchange.rows import Row, find_table, read_rows

QUESTION, ANSWER, COMMENT = 1, 2, 0
LINKED, DUPLICATE = 1, 3

_SCHEMA = """
CREATE TABLE post (
    kind INTEGER, id INTEGER, parent INTEGER, time INTEGER, score INTEGER, user INTEGER, name TEXT, licence TEXT,
    body TEXT, title TEXT, tags TEXT, accepted INTEGER, UNIQUE (id, kind)
);
CREATE INDEX by_parent ON post (parent, kind);
CREATE TABLE user (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE link (post INTEGER, kind INTEGER, related INTEGER, UNIQUE (post, kind, related));
"""
_Values = tuple[object, ...]


def fill(database: sqlite3.Connection, folder: Path, skip: Callable[[Path, int, str], None], progress: Progress) -> int:
    """Returns how many rows were broken. Only the posts must be there."""
    if not folder.is_dir():
        raise FootpathError(f"{folder} is not a folder. Unpack the dump, and name the folder that holds Posts.xml.")
    tables = {"posts": _post, "comments": _comment, "users": _user, "postlinks": _link}
    paths = {table: path for table in tables if (path := find_table(folder, table))}
    if "posts" not in paths:
        raise FootpathError(f"{folder} holds no Posts.xml. Unpack the site's dump there.")
    database.executescript(_SCHEMA)
    whole, done, broken = sum(path.stat().st_size for path in paths.values()) + 1, 0, Counter[Path]()

    def note(path: Path, line: int, cause: str) -> None:
        broken[path] += 1
        skip(path, line, cause)

    for table, path in paths.items():
        meter = Meter(progress, done / whole, (done := done + path.stat().st_size) / whole)
        into, width = {"users": ("user", 2), "postlinks": ("link", 3)}.get(table, ("post", 12))
        rows = read_rows(path, table, partial(note, path), meter)
        statement = f"INSERT OR IGNORE INTO {into} VALUES ({', '.join('?' * width)})"
        database.executemany(statement, _values(rows, tables[table], partial(note, path)))
    return broken.total()


def _values(rows: Iterator[tuple[int, Row]], read: Callable[[Row], _Values], skip: Skip) -> Iterator[_Values]:
    for line, row in rows:
        try:
            if values := read(row):
                yield values
        except KeyError as missing:
            skip(line, f"the row has no {missing.args[0]}")
        except ValueError as fault:
            skip(line, str(fault))


def _post(row: Row) -> _Values:
    """Tag wikis and the like are left out."""
    kind = _number(row, "PostTypeId")
    if kind not in (QUESTION, ANSWER) or "DeletionDate" in row:
        return ()
    parent, title = (0, row["Title"]) if kind == QUESTION else (_number(row, "ParentId"), "")
    content = row["Body"], title, row.get("Tags", ""), _number(row, "AcceptedAnswerId", 0)
    return kind, _number(row, "Id"), parent, *_credit(row, "OwnerUserId", "OwnerDisplayName"), *content


def _comment(row: Row) -> _Values:
    credit = _credit(row, "UserId", "UserDisplayName")
    return COMMENT, _number(row, "Id"), _number(row, "PostId"), *credit, row["Text"], "", "", 0


def _user(row: Row) -> _Values:
    return _number(row, "Id"), row.get("DisplayName", "")


def _link(row: Row) -> _Values:
    return _number(row, "PostId"), _number(row, "LinkTypeId"), _number(row, "RelatedPostId")


def _credit(row: Row, user: str, name: str) -> _Values:
    try:
        written = datetime.fromisoformat(row["CreationDate"].strip())
    except ValueError:
        raise ValueError("its CreationDate is not like 2014-01-21T20:26:05") from None
    time = int(written.replace(tzinfo=written.tzinfo or UTC).timestamp())
    return time, _number(row, "Score", 0), _number(row, user, 0), row.get(name, ""), row.get("ContentLicense", "")


def _number(row: Row, name: str, default: int | None = None) -> int:
    if default is not None and not row.get(name):
        return default
    if not re.fullmatch(r"\s*-?[0-9]{1,18}\s*", row[name]):
        raise ValueError(f"its {name} is not a number")
    return int(row[name])
