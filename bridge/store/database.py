"""Opens the store, keeps its format current, and hands out transactions."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import sqlalchemy as sa
from filelock import FileLock

from footpath.bridge.store import schema
from footpath.config.errors import FootpathError
from footpath.config.settings import Settings

FORMAT = "0001"
VERSION_TABLE = "store_version"
BUSY_SECONDS = 60
T = TypeVar("T")
_GENERATION = sa.select(schema.clock.c.generation)


class StoreError(FootpathError):
    """The database failed. The running sidecar logs it and tries again later."""


@dataclass(frozen=True, slots=True)
class Transaction:
    """Sees the store at one moment."""

    connection: sa.Connection
    generation: int


class Store:
    def __init__(self, engine: sa.Engine) -> None:
        self._engine = engine

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        with self._begun() as connection:
            yield Transaction(connection, connection.execute(_GENERATION).scalar_one())

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        with self._begun() as connection:
            connection.execute(sa.update(schema.clock).values(generation=schema.clock.c.generation + 1))
            yield Transaction(connection, connection.execute(_GENERATION).scalar_one())

    def scrub(self) -> None:
        """SQLite's log keeps copies of deleted rows until they happen to be written over."""
        if self._engine.dialect.name == "sqlite":
            with closing(self._engine.raw_connection()) as connection:
                connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self._engine.dispose()

    def migrate(self) -> None:
        with self._begun() as connection:
            found = None
            if sa.inspect(connection).has_table(VERSION_TABLE):
                found = connection.scalar(sa.select(sa.column("version_num")).select_from(sa.table(VERSION_TABLE)))
            if found and found > FORMAT:
                raise StoreError(
                    f"The store at {self._engine.url} has format {found}, and this Footpath reads up to {FORMAT}. "
                    "Upgrade Footpath. The store was left untouched."
                )
            if found != FORMAT:
                _upgrade(connection)

    @contextmanager
    def _begun(self) -> Iterator[sa.Connection]:
        try:
            with self._engine.begin() as connection:
                yield connection
        except sa.exc.DBAPIError as error:
            raise StoreError(f"The store at {self._engine.url} cannot be used: {error.orig}") from error


def open_store(settings: Settings) -> Store:
    try:
        settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        store = Store(_engine(settings))
        with FileLock(settings.home / "store.lock"):
            store.migrate()
    except OSError as error:
        raise StoreError(f"Cannot use {settings.home} as the home: {error.strerror}. Set FOOTPATH_HOME.") from error
    return store


def in_parts(items: Sequence[T], size: int = 900) -> Iterator[Sequence[T]]:
    """For `IN (…)`, which takes a limited number of values."""
    return (items[start : start + size] for start in range(0, len(items), size))


def _engine(settings: Settings) -> sa.Engine:
    written = settings.store.url.get_secret_value()
    try:
        url = sa.make_url(written) if written else sa.URL.create("sqlite", database=str(settings.home / "store.db"))
    except (sa.exc.ArgumentError, ValueError):
        url = sa.URL.create("")
    if url.get_backend_name() in ("mysql", "mariadb"):
        url = url.set(drivername="mysql+pymysql").update_query_dict({"charset": "utf8mb4"})
        return sa.create_engine(url, pool_pre_ping=True, isolation_level="REPEATABLE READ", hide_parameters=True)
    if url.get_backend_name() != "sqlite":
        raise StoreError("store.url must look like mariadb://user:password@host/database or sqlite:////path/file.")
    engine = sa.create_engine(url, connect_args={"timeout": BUSY_SECONDS}, hide_parameters=True)
    sa.event.listen(engine, "connect", _prepare_sqlite)
    sa.event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    return engine


def _prepare_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = None  # or the driver would begin no transaction for reads
    # An event is acknowledged once it is committed, so a commit must reach the disk; a dropped view must leave it.
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "secure_delete = ON", "cache_size = -32000"):
        connection.execute(f"PRAGMA {pragma}")


def _upgrade(connection: sa.Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection, "version_table": VERSION_TABLE})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    command.upgrade(config, FORMAT)
