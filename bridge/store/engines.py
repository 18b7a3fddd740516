"""Connections to SQLite and MariaDB, set up alike, and their failures in words."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote

import sqlalchemy as sa

from footpath.config.errors import FootpathError
from footpath.config.settings import Settings

BUSY_SECONDS = 60
# An event is acknowledged once it is committed, so a commit must reach the disk; a dropped view must leave it.
_STORE_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "secure_delete = ON",
    "cache_size = -32000",
    "journal_size_limit = 67108864",
)


class StoreError(FootpathError):
    """The database failed. The running sidecar logs it and tries again later."""


class DamagedError(StoreError):
    pass


def url_of(settings: Settings) -> sa.URL:
    written = settings.store.url.get_secret_value()
    try:
        url = sa.make_url(written) if written else sa.URL.create("sqlite", database=str(settings.home / "store.db"))
    except (sa.exc.ArgumentError, ValueError):
        url = sa.URL.create("")
    if url.get_backend_name() not in ("sqlite", "mysql", "mariadb") or url.database in (None, "", ":memory:"):
        raise StoreError("store.url must look like mariadb://user:password@host/database or sqlite:////path/file.")
    if url.get_backend_name() == "sqlite":
        return url
    return url.set(drivername="mysql+pymysql").update_query_dict({"charset": "utf8mb4"})


def file_of(url: sa.URL) -> Path | None:
    return Path(url.database or "").absolute() if url.get_backend_name() == "sqlite" else None


def place_of(url: sa.URL) -> str:
    """Without a password, which a query may hold too."""
    return str(file_of(url) or url.set(drivername="mariadb", query={}))


def store_engine(url: sa.URL) -> sa.Engine:
    if path := file_of(url):
        return sqlite_engine(path, "rwc", _STORE_PRAGMAS)
    return sa.create_engine(url, pool_pre_ping=True, isolation_level="REPEATABLE READ", hide_parameters=True)


def sqlite_engine(path: Path, mode: str, pragmas: Sequence[str] = ()) -> sa.Engine:
    def connect() -> Any:
        # With an isolation level, the driver would begin no transaction for reads.
        address = f"file:{quote(bytes(path.absolute()))}?mode={mode}"
        connection = sqlite3.connect(address, BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True)
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}")
        return connection

    engine = sa.create_engine(sa.URL.create("sqlite", database=str(path)), creator=connect, hide_parameters=True)
    sa.event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    return engine


@contextmanager
def begun(engine: sa.Engine) -> Iterator[sa.Connection]:
    try:
        with engine.begin() as connection:
            yield connection
    except sa.exc.DBAPIError as error:
        raise explained(error, engine.url) from error


def explained(error: sa.exc.DBAPIError, url: sa.URL) -> StoreError:
    if getattr(error.orig, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return DamagedError(
            f"The store at {place_of(url)} is damaged. Stop the sidecar and move that file away, with any -wal and "
            "-shm beside it. Then run `footpath restore FILE`, or start the sidecar to rebuild it from the wiki."
        )
    reason = str(error.orig)
    if not isinstance(error, sa.exc.OperationalError):  # MariaDB quotes the row, which may name a member
        reason = re.sub(r"'.*'", "'…'", reason, flags=re.DOTALL)
    return StoreError(f"The store at {place_of(url)} cannot be used: {reason}")
