"""A made-up wiki of any size: pages in topics, Zipf popularity, and readers who mostly follow links."""

import time

import numpy as np

from footpath.bridge.store import arrivals
from footpath.bridge.store import pages as stored_pages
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
    for position, targets in enumerate(links.tolist()):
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
    columns = (views.reader, np.arange(len(views)), views.visit, views.page, views.time, views.seconds, views.marks)
    return list(map(View, *(column.tolist() for column in columns)))


def fill_store(store, links, views):
    with store.writing() as transaction:
        stored_pages.save(transaction, [(page, "") for page in make_pages(links)])
        for part in np.array_split(np.argsort(views.reader, kind="stable"), len(views) // 50_000 + 1):
            # Whole readers may straddle two parts, so ids come from the views' places and not from the parts'.
            records = [
                one._replace(id=place) for one, place in zip(as_records(views[part]), part.tolist(), strict=True)
            ]
            arrivals.add(transaction, records, time.time())
