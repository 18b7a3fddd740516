"""Signed requests to the query service, answered from a small model without a socket."""

import hmac
import json
import time
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from footpath.bridge.service.answers import Answers
from footpath.bridge.service.explore import ExploreAnswers
from footpath.bridge.service.faq import FaqAnswers
from footpath.bridge.service.server import application
from footpath.bridge.store import pages as stored
from footpath.bridge.store.database import open_store
from footpath.config.settings import Settings
from footpath.learner.library.index import Library
from footpath.learner.records import Contribution, Page
from footpath.recommender.explore.directory import Directory
from footpath.recommender.explore.shelving import category_tree
from footpath.recommender.faq.ranking import Evidence, rank
from footpath.recommender.offers import Offers
from tests.fuzz.target import as_bytes, target
from tests.making import model_of, subject_pages

SECRET = "medlar"
MEMBER = '"member": 5, "interests": [{"page": 2, "level": 4}, {"page": 3, "level": 0}]'
REQUESTS = (
    f'recommend {MEMBER}, "limit": 5, '
    f'"visit": [{{"page": 1, "seconds": 4.5e1, "age": 60}}, {{"page": 4, "seconds": null}}]',
    f'nudge {MEMBER}, "pages": [1, 1001, 9]',
    f"interests {MEMBER}",
    f"views {MEMBER}",
    f"answerable {MEMBER}",
    'similar "text": "s0w1 caf\\u00e9?"',
    'explore "text": "s0w1 common2", "relevant": [1], "notRelevant": [2], "barred": [3], "removed": ["s0w2"], '
    '"weights": {"query": 0.5, "relevant": 2, "notRelevant": 0}, "branch": "Subject 0", "sense": 1, "offset": 1',
)


@cache
def _service():
    home = TemporaryDirectory()
    asked = Page(
        id=99, title="Question:Why", namespace=3100, text="s0w1 s0w2", contribution=Contribution(kind="question")
    )
    pages = [*subject_pages(2, 10), asked]
    store = open_store(Settings(home=Path(home.name), store={"url": ""}))
    with store.writing() as transaction:
        stored.save(transaction, [(page, "") for page in pages])
    model = model_of(pages, [[page.title for page in pages[:5]]] * 3)
    faq = rank(model, Evidence((), (), 0, {}, {}, {}, {}), 0)
    directory = Directory(Library.fit(pages, "en"), category_tree(pages, ()), np.ones(len(pages), np.float32))
    parts = Answers(store, lambda: (model, Offers(model))), FaqAnswers(store, lambda: faq)
    app = application(*parts, ExploreAnswers(store, lambda: directory), SECRET)
    app.testing = True
    return home, app.test_client()


def ask(name, written):
    """`written` is JSON for the fields besides the time."""
    body = as_bytes(f'{{"time": {time.time():.0f}, {written}}}')
    signature = hmac.new(SECRET.encode(), f"/{name}\n".encode() + body, "sha256").hexdigest()
    return _service()[1].post(f"/{name}", data=body, headers={"X-Footpath-Signature": signature})


def _not_json(constant):
    raise AssertionError(f"PHP cannot read {constant}")


@target(*REQUESTS, raw=True)
def service(text):
    name, _, written = text.partition(" ")
    answer = ask(name if name.isascii() and name.isalpha() else "explore", written)
    assert answer.status_code in (200, 400, 403, 404, 413)
    assert ("error" in json.loads(answer.data, parse_constant=_not_json)) == (answer.status_code != 200)
