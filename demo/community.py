"""The made-up members of the demo wiki: who wrote what and when, and what they have read and rated."""

import json
import secrets
import time
from collections.abc import Iterator, Mapping

from demo import faq, orchard
from demo.wiki import ADMIN, Save, Wiki
from footpath.learner.records import DAY

MEMBERS = ("Ada", "Ben", "Cleo")
WRITERS = (*MEMBERS, ADMIN)
FOUNDED_DAYS_AGO = 150
EXPANDED_DAYS_AGO = 16
EXPANDED = ("Cherry", "Blueberry", "Grafting", "Quince")
"""These began as a single paragraph. The first two have been read for longer since they grew."""
FRESHLY_CHANGED = "Plum"
OWNERS = dict(zip(EXPANDED, WRITERS, strict=True)) | dict(
    zip(("Apricot", "Strawberry", "Jam", "Plum"), WRITERS, strict=True)
)
READ = {
    "Ada": ("Plum", "Damson", "Wasps", "Jam"),
    "Ben": ("Cider", "Perry", "Apple juice", "Plum"),
    "Cleo": ("Plum", "Raspberry", "Gooseberry", "Netting"),
    ADMIN: ("Rootstock", "Espalier", "Compost"),
}
RATED = {"Cherry": 5, "Grafting": 4, "Apricot": 4, "Jam": 2}
HOUR = 3600


def found(wiki: Wiki) -> dict[str, int]:
    """Makes the accounts and the pages with their histories. Returns the pages' ids."""
    now = int(time.time())
    wiki.add_accounts(MEMBERS)
    wiki.settle_accounts(WRITERS, registered=now - FOUNDED_DAYS_AGO * DAY)
    return wiki.add_history(sorted([*_saves(now), *faq.saves(now)], key=lambda save: save.time))


def take_part(wiki: Wiki, ids: Mapping[str, int]) -> None:
    """Each member reads a few pages some hours back, rates others', and asks for alerts."""
    for name, titles in READ.items():
        session, visit = wiki.session(name), secrets.token_hex(8)
        session.http.headers["Origin"] = wiki.url
        session.write("options", optionname="footpath-alerts", optionvalue=1)
        views = [
            {
                "id": secrets.token_hex(8),
                "visit": visit,
                "page": ids[title],
                "age": 5 * HOUR - 200 * n,
                "seconds": 170 - 25 * n,
            }
            for n, title in enumerate(titles)
        ]
        member = session.call("query", meta="userinfo")["query"]["userinfo"]["id"]
        session.call("footpathbeacon", member=member, views=json.dumps(views))
        faq.rate(wiki, name, ids)
        for title, rating in RATED.items():
            if OWNERS[title] != name:
                session.write("footpathrate", pageid=ids[title], rating=rating)


def _saves(now: int) -> Iterator[Save]:
    for number, (title, text) in enumerate(orchard.pages().items()):
        writer = OWNERS.get(title, WRITERS[number % len(WRITERS)])
        made = now - FOUNDED_DAYS_AGO * DAY + number * HOUR
        if title in (*EXPANDED, FRESHLY_CHANGED):
            yield Save(title, text.partition("\n")[0], writer, made)
            made = now - (2 * HOUR if title == FRESHLY_CHANGED else EXPANDED_DAYS_AGO * DAY)
        yield Save(title, text, writer, made)
