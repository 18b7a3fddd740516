"""The store that a sidecar would have after following the world for some months."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import sqlalchemy as sa

from footpath.bridge.store import arrivals, facts, pages, schema
from footpath.bridge.store.database import Transaction, in_parts, open_store
from footpath.config.settings import Settings
from footpath.learner.records import DAY
from footpath.learner.views import Views
from tests.benchmarks.large_wiki import as_records, make_views
from tests.benchmarks.width.core_rows import REGISTERED_DAYS_AGO
from tests.benchmarks.width.loading import timestamp
from tests.benchmarks.width.member_rows import ratings
from tests.benchmarks.width.world import ANSWERS, BLOCK, FIRST, World

VIEWS_A_PAGE = 10


def fill_home(home: Path, world: World) -> None:
    store = open_store(Settings(home=home))
    catalogued = [page for page in world.pages if not page.title.startswith("Talk:")]
    with store.writing() as transaction:
        facts.FOLLOWS_WIKI.write(transaction, True)
        facts.RECORDING_SINCE.write(transaction, world.now - 80 * DAY)
        pages.save(transaction, [(page, f"{timestamp(world.now - DAY)}/{page.id}") for page in catalogued])
        written = [page.id for page in catalogued if not page.redirect]
        edits = ((page, False, _edits(world, page)) for page in written)
        _insert(transaction, schema.credit, "page due edits", edits)
        shares = ((page, world.author(page), 1) for page in written if not world.is_imported(page))
        _insert(transaction, schema.author, "page member share", shares)
        registered = world.now - REGISTERED_DAYS_AGO * DAY
        rated = ((*one[:3], 0, registered) for one in ratings(world))
        _insert(transaction, schema.rating, "member page rating correction registered", rated)
        for part in in_parts(sorted(as_records(views(world, VIEWS_A_PAGE * world.size, world.seed))), 50_000):
            arrivals.add(transaction, part, world.now)
    store.close()


def views(world: World, count: int, seed: int) -> Views:
    """Of articles and questions. A tenth of the visits are members'."""
    made = make_views(world.links, count, seed)
    made = replace(made, page=made.page - 1 + FIRST)[(made.page - 1) % BLOCK < ANSWERS[0]]
    members = FIRST + (len(world.members) * (made.visit // 10 % 9973 / 9973) ** 2).astype(np.int64)
    return replace(made, reader=np.where(made.visit % 10, made.reader, members))


def _edits(world: World, page: int) -> str:
    return str([[world.author(page), 0, page, page, world.written(page), world.written(page)]])


def _insert(transaction: Transaction, table: sa.Table, columns: str, rows) -> None:
    transaction.connection.execute(sa.insert(table), [dict(zip(columns.split(), row, strict=True)) for row in rows])
