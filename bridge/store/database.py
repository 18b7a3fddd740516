"""Opens the store, keeps its format current, and hands out transactions."""

import json
import secrets
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import sqlalchemy as sa
from filelock import FileLock

from footpath.bridge.store import engines
from footpath.bridge.store.engines import StoreError, begun
from footpath.bridge.store.schema import clock, fact
from footpath.config.settings import Settings

FORMAT = "0001"
VERSION_TABLE = "store_version"
BACKUP_TABLE = "store_backup"
IDENTITY_NAME = "identity"
T = TypeVar("T")
_FORMAT = sa.select(sa.column("version_num", sa.String)).select_from(sa.table(VERSION_TABLE))
_GENERATION = sa.select(clock.c.generation)
_IDENTITY = sa.select(fact.c.value).where(fact.c.name == IDENTITY_NAME)


@dataclass(frozen=True, slots=True)
class Transaction:
    """Sees the store at one moment."""

    connection: sa.Connection
    generation: int


class Store:
    def __init__(self, url: sa.URL, lock: Path) -> None:
        self._engine, self._lock = engines.store_engine(url), lock
        self.file, self.place = engines.file_of(url), engines.place_of(url)
        self._unscrubbed = False
        self._open()

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        with begun(self._engine) as connection:
            yield Transaction(connection, connection.execute(_GENERATION).scalar_one())

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        """What a process worked out before a restore must not get into the store after it."""
        with begun(self._engine) as connection:
            connection.execute(sa.update(clock).values(generation=clock.c.generation + 1))
            generation, identity = connection.execute(_GENERATION.add_columns(_IDENTITY.scalar_subquery())).one()
            if identity != self._identity:
                raise StoreError(f"The store at {self.place} was restored while this work was under way.")
            yield Transaction(connection, generation)
        if self._unscrubbed:
            self.scrub()

    @contextmanager
    def renewing(self) -> Iterator[Transaction]:
        """Writing that leaves the store with a new identity, which outdates every fit and every other process."""
        identity = json.dumps(secrets.token_hex(8))
        with self.writing() as transaction:
            yield transaction
            transaction.connection.execute(sa.update(fact).filter_by(name=IDENTITY_NAME).values(value=identity))
        self._identity = identity
        self.scrub()

    def follow_replacement(self) -> bool:
        """Whether another process has renewed the store, or its file has gone. Writing works again afterwards."""
        if self._inode == _inode_of(self.file):
            with self.reading() as transaction:
                if transaction.connection.scalar(_IDENTITY) == self._identity:
                    return False
        self.close()
        self._open()
        return True

    def scrub(self) -> None:
        """SQLite's log keeps copies of deleted rows until they happen to be written over.

        Emptying it has to wait for every reader, such as a fit or a backup, and would keep writers out meanwhile. So
        it is tried again after each write.
        """
        if self.file:
            self._unscrubbed = True
            with suppress(sqlite3.OperationalError), closing(sqlite3.connect(self.file, timeout=0)) as connection:
                self._unscrubbed = bool(connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0])

    def close(self) -> None:
        self._engine.dispose()

    def _open(self) -> None:
        with FileLock(self._lock):
            found = self._format()
            if found and found > FORMAT:
                self.close()
                raise StoreError(
                    f"The store at {self.place} has format {found}, and this Footpath reads up to {FORMAT}. "
                    "Upgrade Footpath. The store was left untouched."
                )
            with begun(self._engine) as connection:
                if found != FORMAT:
                    _upgrade(connection)
                identity = connection.scalar(_IDENTITY)
        self._identity, self._inode = identity, _inode_of(self.file)

    def _format(self) -> str | None:
        """An ordinary connection would set SQLite's journal mode, and on closing fold a log into the file."""
        engine = self._engine
        if self.file and self.file.exists():
            engine = engines.sqlite_engine(self.file, "ro" if Path(f"{self.file}-wal").exists() else "rw")
        try:
            with begun(engine) as connection:
                tables = sa.inspect(connection).get_table_names()
                if BACKUP_TABLE in tables:
                    raise StoreError(f"{self.place} is a backup. Move it away, and give it to `footpath restore`.")
                return connection.scalar(_FORMAT) if VERSION_TABLE in tables else None
        finally:
            if engine is not self._engine:
                engine.dispose()


def open_store(settings: Settings) -> Store:
    try:
        settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        return Store(engines.url_of(settings), settings.home / "store.lock")
    except OSError as error:
        raise StoreError(f"Cannot use {settings.home} as the home: {error.strerror}. Set FOOTPATH_HOME.") from error


def in_parts(items: Sequence[T], size: int = 900) -> Iterator[Sequence[T]]:
    """For `IN (…)`, which takes a limited number of values."""
    return (items[start : start + size] for start in range(0, len(items), size))


def _upgrade(connection: sa.Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection, "version_table": VERSION_TABLE})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    command.upgrade(config, FORMAT)


def _inode_of(file: Path | None) -> int | None:
    return file.stat().st_ino if file and file.exists() else None
