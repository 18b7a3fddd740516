"""The whole path of a member's own reading: recommendations, interests, erasing."""

import json

import sqlalchemy as sa
from playwright.sync_api import expect

from footpath.bridge.store import ratings, schema
from tests.extension.protocol import account_id, beacon, for_you, rate, submit, view

expect.set_options(timeout=20_000)


def serving(pair):
    return any(one.get("because") for one in for_you(pair.wiki.session(), pair.ids["Fig"]))


def test_an_anonymous_reader_is_told_why_and_gets_the_newcomers_list_without_the_sidecar(pair, new_reader):
    tab = new_reader()

    def reasons(title):
        tab.goto(pair.wiki.page_url(title))
        tab.keyboard.press("End")
        expect(tab.locator(".footpath-foryou-reason").first).to_be_visible()
        return set(tab.locator(".footpath-foryou-reason").all_inner_texts())

    with pair.running():
        pair.wait_until(lambda: serving(pair), pause=1.5)
        reasons("Raspberry")
        assert "because you read Raspberry" in reasons("Cider")
        assert "Raspberry" not in tab.locator(".footpath-foryou li a").all_inner_texts()
        assert "does not answer" not in pair.admin.view("Special:Footpath").text
    assert "does not answer" in pair.admin.view("Special:Footpath").text
    assert reasons("Fig") == {"a good place to start"}


def test_a_member_sees_corrects_exports_and_erases_their_own_history(each_pair):
    pair, ids = each_pair, each_pair.ids
    pair.wiki.add_accounts(["Ada", "Ben"])
    ada, ben = pair.wiki.session("Ada"), pair.wiki.session("Ben")

    def because(session):
        return json.dumps([one.get("because") for one in for_you(session, ids["Fig"])])

    def rows_of(member):
        with pair.store.reading() as transaction:
            own = transaction.connection.execute(sa.select(schema.view).where(schema.view.c.reader == member)).all()
            return [*own, *ratings.of(transaction, [member])]

    with pair.running():
        beacon(ada, [view(ids["Raspberry"], seconds=170, age=7200)], account_id(ada))
        beacon(ben, [view(ids["Grafting"], seconds=170, age=7200)], account_id(ben))
        rate(ada, ids["Perry"], 2)
        pair.wait_until(lambda: len(rows_of(account_id(ada))) == 2 and "Raspberry" in because(ada), pause=1.5)
        assert "Raspberry" not in because(ben) + ben.view("Special:MyInterests").text
        assert [one["title"] for one in ada.view("Special:MyInterests/export").json()["views"]] == ["Raspberry"]

        submit(ada, "Special:MyInterests", correct=f"{ids['Raspberry']}:1")
        assert "Raspberry" not in because(ada)
        pair.wait_until(lambda: (account_id(ada), ids["Raspberry"], 0, 1) in [r[:4] for r in rows_of(account_id(ada))])

        submit(ada, "Special:MyInterests/erase")
        pair.wait_until(lambda: not rows_of(account_id(ada)) and not pair.backlog())
        assert ada.view("Special:MyInterests/export").json()["views"] == []
        assert len(rows_of(account_id(ben))) == 1
