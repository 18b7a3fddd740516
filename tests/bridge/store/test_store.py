import time
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from footpath.bridge.jobs import learning
from footpath.bridge.store import arrivals, fitted, model_file, pages, ratings, schema, totals, views
from footpath.bridge.store.database import VERSION_TABLE, StoreError, open_store
from footpath.config.settings import Settings
from footpath.learner.records import DAY, RATING_SHIFT, Mark, Page, Rating, View
from footpath.learner.strengths import READERS
from tests.making import dense, topical_pages

NOW = 1_800_000_000


@pytest.fixture
def settings(store_url, tmp_path):
    return Settings(home=tmp_path, store={"url": store_url}, learning={"old_view": 1})


@pytest.fixture
def store(settings):
    with closing(open_store(settings)) as opened:
        with opened.writing() as transaction:
            pages.save(transaction, [(page, "") for page in topical_pages()])
        yield opened


def read(store, reader, *ids, start=NOW, arrived=None):
    visit = [View(reader, int(start) + place, 0, page, start + place, None, 0) for place, page in enumerate(ids)]
    with store.writing() as transaction:
        return arrivals.add(transaction, visit, arrived or time.time())


def counts(learned):
    return dense(learned.model.strengths + learned.model.recent, 18)


def test_the_migrations_make_the_schema(store):
    with store.reading() as transaction:
        # MariaDB reports a long TEXT or BLOB under another name than the one that made it.
        options = {"version_table": VERSION_TABLE, "compare_type": transaction.connection.dialect.name == "sqlite"}
        context = MigrationContext.configure(transaction.connection, opts=options)
        assert compare_metadata(context, schema.metadata) == []


@pytest.mark.parametrize("url", ["postgresql://a:hunter2@b/c", "nonsense", "sqlite://", "sqlite:////nowhere/at/all.db"])
def test_a_wrong_address_is_explained_without_its_password(url, tmp_path):
    with pytest.raises(StoreError) as caught:
        open_store(Settings(home=tmp_path, store={"url": url}))
    assert "hunter2" not in str(caught.value)


def test_pages_come_back_whole_and_only_changes_are_news(store):
    page = Page(id=2**62, title="Quiñce 🍐 ' \"", text="ü" * 100_000, links=("A", "a"), box_off=True)
    with store.writing() as transaction:
        assert pages.save(transaction, [(page, "1"), (topical_pages()[0], "2")]) == 1
        pages.remove(transaction, [3])
        assert pages.since(transaction, transaction.generation - 1) == ([page], [3])


def test_a_view_that_comes_again_keeps_the_longer_time_and_all_marks(store):
    view = View(-(2**63), 2**63 - 1, -5, 1, NOW + 0.25, 8, Mark.BOX_SHOWN.value)
    tallied = []
    for again in (view, view._replace(seconds=40, marks=Mark.PRINTED.value), view):
        with store.writing() as transaction:
            tallied.append(+arrivals.add(transaction, [again], NOW))
            stored = views.current(transaction)
    assert (stored.time.tolist(), stored.seconds.tolist(), stored.marks.tolist()) == ([NOW + 0.25], [40], [5])
    assert tallied == [{"views": 1, "box_shown": 1}, {}, {}]


def test_one_reader_stores_only_so_many_views_a_day(store):
    assert read(store, 1, *[1, 2] * 400) == {"views": 800}
    assert read(store, 1, *[1, 2] * 400, start=NOW + 1000) == {"views": 200, "flood": 600}


def test_mirroring_ratings_keeps_corrections_and_marks_the_views(store):
    read(store, 1, 1, 2, 3)
    with store.writing() as transaction:
        ratings.change(transaction, 1, 1, rating=2, correction=4)
        ratings.change(transaction, 1, 2, rating=3)
        ratings.mirror(transaction, [Rating(1, 3, 5, 0, 9), Rating(2, 3, 1, 0, 9)])
        assert set(ratings.everything(transaction)) == {(1, 1, 0, 4, 0), (1, 3, 5, 0, 9), (2, 3, 1, 0, 9)}
        own = views.of_member(transaction, 1)
    assert dict(zip(own.page.tolist(), (own.marks >> RATING_SHIFT).tolist(), strict=True)) == {1: 0, 2: 0, 3: 5}


def test_catching_up_agrees_with_a_refit(store, settings):
    for reader in range(1, 5):
        read(store, reader, 1, 7, 13)
    learned = learning.refit(store, settings)
    read(store, 1, 2, 8, start=NOW + 60)
    read(store, 9, 1, 7)
    with store.writing() as transaction:
        arrivals.add(transaction, [View(2, NOW, 0, 1, NOW, 170, Mark.WATCHED.value)], time.time())
    learned, touched = learning.catch_up(store, settings, learned)
    assert touched == [0, 1, 6, 7, 12]
    assert counts(learned) == pytest.approx(counts(learning.stored_model(store, settings)), abs=1e-5)
    assert counts(learned) == pytest.approx(counts(learning.refit(store, settings)), abs=1e-5)


def test_views_are_dropped_ninety_days_after_they_arrive_and_leave_their_totals(store, settings):
    for reader in range(1, 4):
        read(store, reader, 1, 7, arrived=time.time() - 91 * DAY)
    read(store, 1, 1, 7, start=NOW + 80 * DAY, arrived=time.time() - 89 * DAY)
    before, after = counts(learning.refit(store, settings)), counts(learning.refit(store, settings))
    with store.reading() as transaction:
        assert transaction.connection.scalar(sa.select(sa.func.count()).select_from(schema.view)) == 2
        assert totals.read(transaction).ids.tolist() == [1, 7]
    assert after == pytest.approx(before, abs=1e-5)
    assert after[0, 6, READERS] == 3


def test_sealing_goes_in_batches_and_leaves_out_what_is_erased_meanwhile(store, settings, monkeypatch):
    for reader in range(1, 9):
        read(store, reader, 1, 7, 2, arrived=time.time() - 91 * DAY)
    monkeypatch.setattr(views, "MOST_COUNTED", 10)
    erasing, expiring = [8], views.expiring

    def interrupted(*arguments):
        yield from expiring(*arguments)
        while erasing:
            with store.writing() as transaction:
                views.forget(transaction, erasing.pop(), 0)

    monkeypatch.setattr(views, "expiring", interrupted)
    learning.refit(store, settings)
    with store.reading() as transaction:
        assert transaction.connection.scalar(sa.select(sa.func.count()).select_from(schema.view)) == 0
    assert counts(learning.refit(store, settings))[0, 6, READERS] == 7


def test_too_many_changed_pages_take_a_new_fit(store, settings, monkeypatch):
    monkeypatch.setattr(learning, "MOST_FOLDED", 3)
    learned = learning.refit(store, settings)
    for start, folded in ((0, True), (2, False)):
        with store.writing() as transaction:
            pages.save(transaction, [(replace(page, revision=9), "") for page in topical_pages()[start : start + 2]])
        caught = learning.catch_up(store, settings, learned)
        assert bool(caught) == folded
        learned = caught and caught[0]


def test_a_model_is_used_only_with_its_store_and_parameters(store, settings, tmp_path, monkeypatch):
    monkeypatch.setattr(fitted, "ITEMS", 5)
    learned = learning.refit(store, settings)
    loaded = model_file.MODEL.read(tmp_path)
    assert loaded.model.catalogue == learned.model.catalogue
    assert np.array_equal(loaded.model.priors.whole.values, learned.model.priors.whole.values)
    assert learning.stored_model(store, settings)
    assert not learning.stored_model(store, Settings(home=tmp_path, learning={"min_readers": 1}))
    other = settings.model_copy(update={"store": type(settings.store)(url=f"sqlite:///{tmp_path}/other.db")})
    assert not learning.catch_up(open_store(other), other, replace(learned, generation=0))
