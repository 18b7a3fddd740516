"""Stores that are too new, damaged, half made, or replaced under a running process."""

import shutil
import sqlite3
import time
from contextlib import closing

import numpy as np
import pytest
import sqlalchemy as sa

from footpath.bridge.store import facts, histories, schema
from footpath.bridge.store.database import VERSION_TABLE, open_store
from footpath.bridge.store.engines import StoreError
from footpath.config.settings import Settings
from footpath.learner.blame import Blame

NEWER = f"UPDATE {VERSION_TABLE} SET version_num = '9999'"


@pytest.fixture
def settings(tmp_path):
    return Settings(home=tmp_path / "home")


def refused(settings, words):
    with pytest.raises(StoreError, match=words):
        open_store(settings)


@pytest.mark.parametrize("journal", ["wal", "delete"])
@pytest.mark.parametrize("killed", [False, True])
def test_a_newer_store_keeps_every_byte(settings, tmp_path, journal, killed):
    open_store(settings).close()
    home = tmp_path / "copy" if killed else settings.home
    with closing(sqlite3.connect(settings.home / "store.db", isolation_level=None)) as newer:
        newer.executescript(f"PRAGMA journal_mode = {journal}; {NEWER}")
        if killed:
            shutil.copytree(settings.home, home)

    def contents():
        return {path.name: path.read_bytes() for path in home.glob("store.db*") if not path.name.endswith("-shm")}

    before = contents()
    assert ("store.db-wal" in before) == (killed and journal == "wal")
    refused(Settings(home=home), r"format 9999.*Upgrade Footpath")
    assert contents() == before


@pytest.mark.parametrize("spoil", [lambda data: b"rubbish" * 999, lambda data: data[:100] + bytes(len(data) - 100)])
def test_a_damaged_file_is_left_and_the_way_out_is_named(settings, spoil):
    open_store(settings).close()
    path = settings.home / "store.db"
    path.write_bytes(spoiled := spoil(path.read_bytes()))
    refused(settings, r"store.db is damaged.*move that file away.*footpath restore")
    assert path.read_bytes() == spoiled


def test_a_process_cannot_write_across_a_restore_and_follows_a_deleted_file(settings):
    with closing(open_store(settings)) as store, closing(open_store(settings)) as other:
        with other.renewing() as transaction:
            facts.ROUND.write(transaction, 5)
        with pytest.raises(StoreError, match="was restored"), store.writing():
            pass
        assert [store.follow_replacement(), store.follow_replacement()] == [True, False]
        other.close()
        (settings.home / "store.db").unlink()
        assert store.follow_replacement()
        with store.writing() as transaction:
            assert facts.ROUND.read(transaction) == 0


def test_scrubbing_waits_for_no_reader_and_is_made_up_for(settings):
    with closing(open_store(settings)) as store:
        with store.reading():
            with store.writing() as transaction:
                facts.ROUND.write(transaction, 5)
            began = time.monotonic()
            store.scrub()
            assert time.monotonic() - began < 5
            assert (settings.home / "store.db-wal").stat().st_size
        with store.writing():
            pass
        assert not (settings.home / "store.db-wal").stat().st_size


def test_mariadb_finishes_a_killed_migration_takes_a_long_history_and_refuses_a_newer_store(mariadb, tmp_path):
    name = mariadb.new_database()
    settings = Settings(home=tmp_path, store={"url": mariadb.store_url(name)})

    def die(_connection, _cursor, statement, *_):
        if "ix_store_view_page" in statement:
            raise KeyboardInterrupt

    sa.event.listen(sa.Engine, "before_cursor_execute", die)
    try:
        with pytest.raises(KeyboardInterrupt):
            open_store(settings)
    finally:
        sa.event.remove(sa.Engine, "before_cursor_execute", die)

    [(packet,)] = mariadb.sql("SELECT @@max_allowed_packet")
    long = Blame(np.arange(packet // 12, dtype=np.uint32), np.zeros(packet // 12, np.int32), Blame.empty().revisions)
    with closing(open_store(settings)) as store, store.writing() as transaction:
        assert len(sa.inspect(transaction.connection).get_indexes(schema.view.name)) == len(schema.view.indexes)
        histories.write(transaction, {"Ab": histories.Known("1", long), "AB": histories.Known("2", Blame.empty())})
        [(seal, blame)] = histories.read(transaction, ["Ab"]).values()
    assert (seal, np.array_equal(blame.phrases, long.phrases)) == ("1", True)

    mariadb.sql(NEWER, database=name)
    checksums = f"CHECKSUM TABLE {', '.join([*schema.metadata.tables, VERSION_TABLE])}"
    before = mariadb.sql(checksums, database=name), mariadb.sql("SHOW TABLES", database=name)
    refused(settings, r"format 9999.*Upgrade Footpath")
    assert (mariadb.sql(checksums, database=name), mariadb.sql("SHOW TABLES", database=name)) == before
