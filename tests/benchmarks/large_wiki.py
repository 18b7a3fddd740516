"""A made-up wiki of any size: pages in topics, Zipf popularity, and readers who mostly follow links."""

import json
import time
from itertools import islice, repeat

import numpy as np

from footpath.bridge.store import pages as stored_pages
from footpath.bridge.store import schema
from footpath.learner.records import DAY, Page, View
from footpath.learner.views import Views

LINKS, WORDS, VOCABULARY, TOPIC_SIZE = 20, 120, 60_000, 200
MEAN_VISIT = 5


def zipf(random, size, shape):
    return (size ** random.random(shape)).astype(np.int64) - 1


def make_links(size, seed=0):
    """Pages × links. Most lead within the topic, and the rest to well-known pages."""
    random = np.random.default_rng(seed)
    near = np.arange(size)[:, None] // TOPIC_SIZE * TOPIC_SIZE + zipf(random, TOPIC_SIZE, (size, LINKS))
    far = random.permutation(size)[zipf(random, size, (size, LINKS))]
    return np.where(random.random((size, LINKS)) < 0.7, near % size, far)


def make_pages(links, seed=0):
    random = np.random.default_rng(seed)
    for position, targets in enumerate(map(np.ndarray.tolist, links)):
        own = (position // TOPIC_SIZE * 97 + zipf(random, 400, WORDS // 2)) % VOCABULARY
        words = np.concatenate([own, zipf(random, VOCABULARY, WORDS // 2)]).tolist()
        yield Page(
            id=position + 1,
            title=f"Page {position}",
            text=" ".join(f"w{word}" for word in words),
            links=tuple(dict.fromkeys(f"Page {target}" for target in targets)),
        )


def make_views(links, count, seed=0, days=80):
    """In order of time, as they would arrive. Each visit has a reader of its own."""
    random, size = np.random.default_rng(seed), len(links)
    fame = np.random.default_rng(0).permutation(size)
    readers = random.integers(-(2**62), -1, int(1.1 * count / MEAN_VISIT) + 50)
    page, when = fame[zipf(random, size, len(readers))], time.time() - DAY * days * random.random(len(readers))
    steps = []
    while len(readers):
        seconds = random.lognormal(3.3, 1, len(readers))
        steps.append((readers, page + 1, when, seconds.astype(np.float32)))
        going = random.random(len(readers)) > 1 / MEAN_VISIT
        readers, page, when = readers[going], page[going], (when + seconds)[going]
        followed = links[page, zipf(random, LINKS + 1, len(page))]
        page = np.where(random.random(len(page)) < 0.8, followed, fame[zipf(random, size, len(page))])
    reader, page, when, seconds = (np.concatenate(column) for column in zip(*steps, strict=True))
    order = np.argsort(when)[:count]
    return Views(reader[order], reader[order], page[order], when[order], seconds[order], np.zeros(len(order), np.uint8))


def as_records(views):
    return list(map(View, *(column.tolist() for column in _columns(views, np.arange(len(views))))))


def _columns(views, ids):
    return views.reader, ids, views.visit, views.page, views.time, views.seconds, views.marks


def fill_store(store, links, views):
    with store.writing() as transaction:
        pages, connection = make_pages(links), transaction.connection
        while some := list(islice(pages, 10_000)):
            stored_pages.save(transaction, [(page, "") for page in some])
        # Rows go in by their key and the indexes are built afterwards, which is many times as quick as the intake.
        for index in schema.view.indexes:
            index.drop(connection)
        mark = "?" if connection.dialect.name == "sqlite" else "%s"
        insert = f"INSERT INTO store_view ({', '.join(View._fields)}, added, arrived) VALUES ({', '.join([mark] * 9)})"
        for part in np.array_split(np.argsort(views.reader, kind="stable"), len(views) // 50_000 + 1):
            columns = [column.tolist() for column in _columns(views[part], part)]
            if rows := list(zip(*columns, repeat(transaction.generation), repeat(int(time.time())), strict=False)):
                connection.exec_driver_sql(insert, rows)
        for index in schema.view.indexes:
            index.create(connection)


def fill_authors(store, size, seed=0):
    """Two authors and two edits for each page, from a member for every twenty pages."""
    random, now = np.random.default_rng(seed), int(time.time())
    with store.writing() as transaction:
        for part in np.array_split(np.arange(1, size + 1), size // 10_000 + 1):
            edited, shares = [], []
            for page, first, age in zip(
                part.tolist(),
                (zipf(random, size // 20 + 2, len(part)) + 1).tolist(),
                random.integers(DAY, 2000 * DAY, len(part)).tolist(),
                strict=True,
            ):
                made = [first, 0, 2 * page, 2 * page, now - 2 * age, now - 2 * age]
                edits = [made, [first + 1, 2 * page, 2 * page + 1, 2 * page + 1, now - age, now - age]]
                edited.append({"page": page, "due": False, "edits": json.dumps(edits)})
                shares += [{"page": page, "member": first + n, "share": share} for n, share in enumerate((0.7, 0.3))]
            transaction.connection.execute(schema.credit.insert(), edited)
            transaction.connection.execute(schema.author.insert(), shares)
