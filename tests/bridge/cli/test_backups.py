import random
import shutil
import sqlite3
import time
from contextlib import closing, contextmanager

import pytest
import sqlalchemy as sa

from footpath.bridge.store import archives, arrivals, backup_file, facts, forgetting, pages, schema, totals, views
from footpath.bridge.store.contact import CONTACT, Contact
from footpath.bridge.store.database import open_store
from footpath.config.settings import load_settings
from footpath.learner.records import DAY, Page, View
from tests.making import topical_pages

NOW = int(time.time())


@contextmanager
def writing():
    with closing(open_store(load_settings())) as store, store.writing() as transaction:
        yield transaction


def read(transaction, reader, *ids, age=0):
    visit = [View(reader, page, 0, page, NOW - age - 99.125 + page, page / 4 or None, 0) for page in ids]
    arrivals.add(transaction, visit, NOW - age)


def contents():
    with writing() as transaction:
        found = {
            table.name: set(transaction.connection.execute(sa.select(table))) for table in schema.metadata.sorted_tables
        }
    found["store_fact"] = {row for row in found["store_fact"] if row.name not in ("identity", "contact")}
    return {name: rows for name, rows in found.items() if name != "store_clock"}


def readings():
    return {(row.reader, row.page) for row in contents()["store_view"]}


@pytest.fixture
def saved(footpath, tmp_path):
    with writing() as transaction:
        odd = Page(id=2**62, title="Quiñce 🍐 ' \" %s ?", text="\\ü" * 100_000)
        pages.save(transaction, [(page, "1") for page in (*topical_pages(), odd)])
        archives.write(transaction, "bytes", {"all": list(range(256)) * 600})
        for reader in (1, 2, 3, -(2**63)):
            read(transaction, reader, 1, 7)
        CONTACT.write(transaction, Contact(founded=5))
    path = tmp_path / "a ?b%20.db"
    assert "8 views" in footpath("backup", path)
    return path


def test_a_store_moves_to_mariadb_and_back(footpath, saved, mariadb_store_url, tmp_path, monkeypatch):
    original = contents()
    monkeypatch.setenv("FOOTPATH_STORE__URL", mariadb_store_url)
    footpath("restore", saved)
    assert contents() == original
    footpath("backup", saved, "--overwrite")
    monkeypatch.setenv("FOOTPATH_STORE__URL", f"sqlite:///{tmp_path}/back.db")
    footpath("restore", saved)
    assert contents() == original


def test_a_backup_is_private_and_replaces_nothing_unasked(footpath, saved, tmp_path, monkeypatch):
    assert saved.stat().st_mode & 0o777 == 0o600
    assert "--overwrite" in footpath.refusal("backup", saved)
    assert "no folder" in footpath.refusal("backup", tmp_path / "unmounted/footpath.db")
    assert "store itself" in footpath.refusal("backup", tmp_path / "home/store.db", "--overwrite")
    monkeypatch.setenv("FOOTPATH_HOME", str(tmp_path / "wrong"))
    assert "is empty" in footpath.refusal("backup", saved, "--overwrite")
    shutil.copy(saved, tmp_path / "wrong/copy.db")
    monkeypatch.setenv("FOOTPATH_STORE__URL", f"sqlite:///{tmp_path}/wrong/copy.db")
    assert "is a backup" in footpath.refusal("learn")


def test_a_backup_is_of_one_moment_and_holds_up_no_writer(footpath, saved, tmp_path):
    def meanwhile(_):
        with writing() as transaction:
            read(transaction, 9, 2)

    with closing(open_store(load_settings())) as store:
        assert backup_file.write(store, tmp_path / "second.db", NOW, meanwhile) == 8
    assert (9, 2) in readings()


def test_a_restore_asks_and_outdates_every_fit(footpath, saved):
    with writing() as transaction:
        read(transaction, 9, 2)
        identity = facts.IDENTITY.read(transaction)
    assert "--yes" in footpath.refusal("restore", saved)
    assert (9, 2) in readings()
    assert "holds 9 views" in footpath("restore", saved, given="y\n")
    assert (9, 2) not in readings()
    with writing() as later:
        assert later.generation > transaction.generation
        assert facts.IDENTITY.read(later) != identity


def test_a_wrong_file_or_an_interruption_leaves_the_store_as_it_was(footpath, saved, tmp_path, monkeypatch):
    with writing() as transaction:
        read(transaction, 9, 2)
    before, data, chance = contents(), saved.read_bytes(), random.Random(1)

    def refusal(content):
        (path := tmp_path / "wrong").write_bytes(content)
        return footpath.refusal("restore", path, "--yes")

    for foreign in (b"", b"visit,time,page", (tmp_path / "home/store.db").read_bytes()):
        assert "not a file that `footpath backup` wrote" in refusal(foreign)
    for place in [16, 60, 101, *chance.sample(range(100, len(data)), 15)]:
        assert "damaged" in refusal(data[:place] + bytes([data[place] ^ 4]) + data[place + 1 :])
        assert "untouched" in refusal(data[:place])
    assert "No such file" in footpath.refusal("restore", tmp_path / "missing")

    with monkeypatch.context() as patch:
        patch.setattr(forgetting, "catch_up", lambda *_: open(tmp_path / "no/room"))  # noqa: PTH123, SIM115
        footpath.refusal("restore", saved, "--yes")
    with writing() as transaction:
        CONTACT.write(transaction, Contact(founded=6))
    assert "another wiki" in refusal(data)
    with closing(sqlite3.connect(saved)) as newer, newer:
        newer.execute("UPDATE store_backup SET format = '9999'")
    assert "Upgrade Footpath" in refusal(saved.read_bytes())
    assert contents() == before


def test_what_members_have_erased_or_removed_since_stays_gone(footpath, saved):
    with writing() as transaction:
        views.forget(transaction, 1, 0)
        views.forget(transaction, 2, 7)
        forgetting.note(transaction, {1: NOW, 2: NOW}, NOW)
    footpath("restore", saved, "--yes")
    assert {one for one in readings() if one[0] > 0} == {(2, 1), (3, 1), (3, 7)}


def test_views_past_their_ninety_days_come_back_only_as_totals(footpath, saved):
    with writing() as transaction:
        read(transaction, 9, 2, 8, age=91 * DAY)
    footpath("backup", saved, "--overwrite")
    assert "with 8 views" in footpath("restore", saved, "--yes")
    with writing() as transaction:
        assert totals.read(transaction).ids.tolist() == [2, 8]
