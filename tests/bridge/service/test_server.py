import hmac
import json
import time
from contextlib import closing

import pytest
import requests
import sqlalchemy as sa

from footpath.bridge.jobs import learning
from footpath.bridge.jobs.intake import take_events
from footpath.bridge.service.answers import Answers
from footpath.bridge.service.explore import ExploreAnswers
from footpath.bridge.service.faq import FaqAnswers
from footpath.bridge.service.server import application, serve
from footpath.bridge.store import authors, pages, schema
from footpath.bridge.store.database import open_store
from footpath.bridge.wiki.messages import ForgetEvent, RatingEvent, ViewsEvent
from footpath.config.errors import FootpathError
from footpath.config.settings import Settings
from footpath.learner.strengths import STRENGTH
from footpath.recommender.offers import Offers
from tests.making import dense, topical_pages

SECRET = "medlar"
ADA, BEN = 987654321, 5
TREE, DRINK, PEST = 1, 7, 13


def signed(name, secret=SECRET, **question):
    body = json.dumps({"time": time.time()} | question).encode()
    signature = hmac.new(secret.encode(), f"/{name}\n".encode() + body, "sha256").hexdigest()
    return {"data": body, "headers": {"X-Footpath-Signature": signature}}


class Service:
    def __init__(self, settings, store):
        self.settings, self.store, self.events = settings, store, 0
        with store.writing() as transaction:
            pages.save(transaction, [(page, "") for page in topical_pages()])
        self.learned = learning.refit(store, settings)
        self.answers = Answers(store, lambda: (self.learned.model, Offers(self.learned.model)))
        self.faq = FaqAnswers(store, lambda: None)
        self.directory = None
        self.parts = self.answers, self.faq, ExploreAnswers(self.store, lambda: self.directory)
        self.client = application(*self.parts, SECRET).test_client()

    def ask(self, name, **question):
        [answer] = self.client.post(f"/{name}", **signed(name, **question)).json.values()
        return answer

    def happen(self, kind, **fields):
        self.events += 1
        name = kind.model_fields["kind"].annotation.__args__[0]
        take_events(self.store, [kind(id=str(self.events), kind=name, time=int(time.time()), **fields)], time.time())
        self.learned, _ = learning.catch_up(self.store, self.settings, self.learned)

    def read(self, member, *ids, seconds=60, ago=100):
        flags = dict.fromkeys(("printed", "watched", "boxShown", "fromBox"), False)
        views = [
            {
                "id": f"{self.events:08x}{n:08x}",
                "visit": "",
                "page": page,
                "time": time.time() - ago + n,
                "seconds": seconds,
            }
            for n, page in enumerate(ids)
        ]
        self.happen(ViewsEvent, member=member, source="", views=[view | flags for view in views])

    def strengths(self):
        return dense(self.learned.model.strengths + self.learned.model.recent, 18)[:, :, STRENGTH]

    def rows(self):
        with self.store.reading() as transaction:
            tables = (schema.view, schema.rating, schema.receipt)
            return repr([transaction.connection.execute(sa.select(table)).all() for table in tables])


@pytest.fixture
def service(store_url, tmp_path):
    settings = Settings(home=tmp_path, store={"url": store_url}, wiki={"secret": SECRET})
    with closing(open_store(settings)) as store:
        yield Service(settings, store)


def test_a_member_gets_picks_from_their_own_history_but_not_their_own_pages(service):
    service.read(ADA, DRINK)
    service.read(BEN, PEST)
    assert {"page": DRINK + 2, "because": DRINK} in service.ask("recommend", member=ADA, limit=2)
    with service.store.writing() as transaction:
        authors.save(transaction, DRINK + 2, {ADA: 1}, [])
    entries = service.ask("recommend", member=ADA, limit=50)
    assert {DRINK, DRINK + 2}.isdisjoint(entry["page"] for entry in entries)
    assert {entry["because"] for entry in entries} == {DRINK, 0}
    assert {entry["because"] for entry in service.ask("recommend", visit=[{"page": 999}])} == {0}


def test_statements_take_effect_before_the_store_hears_of_them(service):
    service.read(ADA, DRINK, PEST, seconds=90)
    said = {"member": ADA, "interests": [{"page": DRINK, "level": 0}, {"page": TREE, "level": 5}]}
    listed = service.ask("interests", **said)
    assert [(one["page"], round(one["interest"], 2), one["views"]) for one in listed] == [(TREE, 1, 0), (PEST, 0.63, 1)]
    assert [view["page"] for view in service.ask("views", **said)] == [PEST]
    assert service.ask("recommend", **said)[0]["because"] == TREE
    assert service.ask("nudge", pages=[999, TREE + 1], **said) == [TREE + 1, 999]
    assert service.ask("views", member=BEN) == service.ask("interests") == []


def test_a_rating_replaces_reading_time_in_old_views_and_new(service):
    service.read(ADA, TREE, DRINK, seconds=30, ago=9000)
    plain = service.strengths()[TREE - 1, DRINK - 1]
    for page in (DRINK, PEST):
        service.happen(RatingEvent, member=ADA, page=page, rating=1, registered=0)
    service.read(ADA, TREE, PEST, seconds=30)
    assert service.strengths()[TREE - 1, [DRINK - 1, PEST - 1]] == pytest.approx([plain / 10] * 2)
    service.happen(RatingEvent, member=ADA, page=DRINK, rating=0, registered=0)
    assert service.strengths()[TREE - 1, DRINK - 1] == pytest.approx(plain)


def test_erasing_leaves_no_row_of_the_member_and_no_strength(service, tmp_path):
    service.read(ADA, TREE, DRINK, PEST)
    service.happen(RatingEvent, member=ADA, page=DRINK, rating=5, registered=0)
    service.happen(ForgetEvent, member=ADA, page=PEST)
    assert [view["page"] for view in service.ask("views", member=ADA)] == [TREE, DRINK]
    assert str(ADA) in service.rows()
    service.happen(ForgetEvent, member=ADA, page=0)
    service.read(ADA, TREE, PEST)  # from before the erasure, and still in a browser's queue
    assert str(ADA) not in service.rows()
    assert not [file for file in tmp_path.iterdir() if ADA.to_bytes(4) in file.read_bytes()]
    assert service.strengths() == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize("store_url", [""])
def test_over_http_only_fresh_signed_and_sound_requests_are_answered(service):
    url = f"http://127.0.0.1:{(port := serve(*service.parts, service.settings))}"
    with requests.Session() as session:
        session.trust_env = False

        def status(name, request):
            return session.post(f"{url}/{name}", **request).status_code

        assert status("views", signed("views", member=ADA)) == 200
        assert status("views", signed("views", secret="guess")) == status("views", signed("recommend")) == 403
        assert status("views", signed("views", time=time.time() - 600)) == status("views", {"data": b"{}"}) == 403
        assert status("recommend", signed("recommend", visit=[{"page": 1}] * 51)) == 400
        assert status("recommend", signed("recommend", padding="x" * 300_000)) == 413
    with pytest.raises(FootpathError, match=f"port {port}"):
        serve(*service.parts, Settings(home=".", wiki={"secret": SECRET}, service={"port": port}))
