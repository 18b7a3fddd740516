"""A backup: the store's tables in one SQLite file, without their indexes and with a checksum."""

import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import sqlalchemy as sa

from footpath.bridge.store import engines, schema
from footpath.bridge.store.database import BACKUP_TABLE, FORMAT, Store, Transaction
from footpath.config.errors import FootpathError

Progress = Callable[[float], None]

# SQLite leaves two numbers in its header to the application: `user_version` and `application_id`.
CHECKSUM, SIGNATURE = slice(60, 64), slice(68, 72)
FOOTPATH = b"Foot"
SMALL_ROWS, LARGE_ROWS = 20_000, 50

_LABEL = sa.Table(BACKUP_TABLE, sa.MetaData(), sa.Column("format", sa.String), sa.Column("time", sa.Integer))
_ROWS = {
    table: sa.select(table).where(*([table.c.ended.is_(None)] if table is schema.view else []))
    for table in schema.metadata.sorted_tables
}
"""Ended views are those that were replaced, removed or erased."""


def write(store: Store, path: Path, now: float, progress: Progress) -> int:
    """Of one moment, and without holding up a sidecar. Returns the number of views."""
    path.touch(0o600)
    engine = engines.sqlite_engine(path, "rw", ("journal_mode = OFF", "synchronous = OFF"))
    try:
        with store.reading() as transaction, engines.begun(engine) as file:
            for table in (_LABEL, *_ROWS):
                file.execute(sa.schema.CreateTable(table))
            file.execute(sa.insert(_LABEL), {"format": FORMAT, "time": int(now)})
            copied = copy_tables(transaction.connection, file, list(_ROWS), progress)
    finally:
        engine.dispose()
    with path.open("r+b") as raw:
        os.pwrite(raw.fileno(), FOOTPATH, SIGNATURE.start)
        os.pwrite(raw.fileno(), _checksum(raw), CHECKSUM.start)
    return copied[schema.view]


@contextmanager
def opened(path: Path) -> Iterator[tuple[Transaction, int]]:
    """Reads like a store. Also gives the time when it was made."""
    damaged = FootpathError(f"{path} is damaged or cut short. Take another backup. The store was left untouched.")
    with path.open("rb") as raw:
        header = raw.read(SIGNATURE.stop)
        if header[SIGNATURE] != FOOTPATH:
            raise FootpathError(f"{path} is not a file that `footpath backup` wrote. The store was left untouched.")
        intact = header[CHECKSUM] == _checksum(raw)
    engine = engines.sqlite_engine(path, "ro&immutable=1")
    try:
        with engine.begin() as file:
            try:
                found, made = file.execute(sa.select(_LABEL.c.format, _LABEL.c.time)).one()
            except sa.exc.SQLAlchemyError as error:
                raise damaged from error
            if found != FORMAT:
                raise FootpathError(
                    f"{path} has format {found}, and this Footpath reads {FORMAT}. "
                    "Upgrade Footpath. The store was left untouched."
                )
            if not intact:
                raise damaged
            yield Transaction(file, file.execute(sa.select(schema.clock.c.generation)).scalar_one()), made
    finally:
        engine.dispose()


def copy_tables(
    source: sa.Connection, target: sa.Connection, tables: list[sa.Table], progress: Progress
) -> dict[sa.Table, int]:
    """A few megabytes at a time. Returns the numbers of rows."""
    total = sum(source.execute(sa.select(sa.func.count()).select_from(table)).scalar_one() for table in tables)
    copied = dict.fromkeys(tables, 0)
    for table in tables:
        large = any(isinstance(column.type, sa.Text | sa.LargeBinary) for column in table.c)
        marker = "?" if target.dialect.paramstyle == "qmark" else "%s"
        names = ", ".join(target.dialect.identifier_preparer.quote(column.name) for column in table.c)
        insert = f"INSERT INTO {table.name} ({names}) VALUES ({', '.join([marker] * len(table.c))})"
        with source.execute(_ROWS[table].execution_options(yield_per=LARGE_ROWS if large else SMALL_ROWS)) as result:
            for rows in result.partitions():
                target.exec_driver_sql(insert, list(map(tuple, rows)))
                copied[table] += len(rows)
                progress(sum(copied.values()) / total)
    return copied


def _checksum(raw: BinaryIO) -> bytes:
    """Of all but its own place."""
    raw.seek(0)
    value = zlib.crc32(raw.read(CHECKSUM.start))
    raw.seek(CHECKSUM.stop)
    while block := raw.read(1 << 20):
        value = zlib.crc32(block, value)
    return value.to_bytes(4)
