"""The whole path from writing to scores and mail."""

import time

import pytest

from demo.mail import MailSink, body
from demo.wiki import Save
from footpath.bridge.jobs import importing, learning, upkeep
from footpath.bridge.store import authors, receipts
from footpath.bridge.wiki.client import Wiki
from footpath.config.settings import NoticeSettings
from footpath.learner.records import DAY
from footpath.recommender.weeks import WEEK, week_of
from tests.bridge.jobs.proxy import proxy_for
from tests.extension.protocol import account_id, beacon, submit, view
from tests.extension.test_browser import ready

WRITERS = ["Ada", "Ben", "Cleo", "Dov"]
MORE = " ".join(f"Tip {number} is to prune in week {number + 20}." for number in range(8))


def text_of(title):
    return f"{title} is a rare kind of fruit that is grown in walled gardens, and it is picked in late autumn."


@pytest.fixture
def sink():
    with MailSink() as running:
        yield running


def settle(pair, sink, pages):
    """Gives the wiki a mail server, and members who wrote the pages long ago."""
    pair.wiki.configure(sink.settings)
    pair.wiki.add_accounts(WRITERS)
    pair.wiki.settle_accounts(WRITERS, 10**9)
    then = int(time.time()) - 100 * DAY
    pair.ids |= pair.wiki.add_history(Save(title, text_of(title), user, then) for title, user in pages.items())


def import_readers(pair, rows):
    path = pair.settings.home / "visits.csv"
    path.write_text(
        "visit,time,page,seconds\n" + "".join(f"{n},{t:.0f},{page},{s}\n" for n, (t, page, s) in enumerate(rows))
    )
    importing.import_visits(pair.store, pair.settings, path, lambda *skipped: pytest.fail(str(skipped)), lambda _: None)


def surge(pair, titles):
    """Few read the pages in the week before last, and many last week."""
    last = week_of(time.time()) - WEEK
    import_readers(pair, [(last + n * 600 - WEEK * (n < 3), title, 30) for title in titles for n in range(25)])


def score(pair):
    model = learning.stored_model(pair.store, pair.settings).model
    return upkeep.score_and_notify(pair.store, pair.settings, Wiki(pair.settings.wiki), model)


def test_an_edit_then_readers_then_mail(pair, sink, new_reader):
    settle(pair, sink, {"Azarole": "Ada"})
    import_readers(pair, [(time.time() - DAY * (n + 1), "Azarole", 100 + n) for n in range(12)])
    pair.environment |= {"FOOTPATH_NOTICES__EDIT_READERS": "6", "FOOTPATH_NOTICES__SETTLE_MINUTES": "0"}
    ben = pair.wiki.session("Ben")
    ben.write("options", optionname="footpath-alerts", optionvalue=1)
    beacon(ben, [view(pair.ids["Azarole"], seconds=170, age=600)], account_id(ben))

    ada = new_reader(pair.wiki.session("Ada"))
    ada.goto(pair.wiki.page_url("Azarole") + "?action=edit")
    ada.fill("#wpTextbox1", f"{text_of('Azarole')} {MORE}")
    with ada.expect_navigation():
        ada.click("#wpSave")
    time.sleep(1)
    for number in range(6):
        with proxy_for(pair.wiki, f"198.51.100.{number + 1}") as proxy:
            tab = new_reader(proxy=proxy)
            tab.goto(pair.wiki.page_url("Azarole"))
            ready(tab)
            before = pair.backlog()
            tab.goto("about:blank")
            pair.wait_until(lambda before=before: pair.backlog() > before)
    with pair.running():
        pair.wait_until(lambda: sink.to("ada@example.org") and sink.to("ben@example.org"))

    [comparison], [alert] = sink.to("ada@example.org"), sink.to("ben@example.org")
    assert "Azarole" in comparison["Subject"]
    assert "Azarole" in alert["Subject"]
    assert "Readers leave sooner" in body(comparison)
    ada.goto(pair.wiki.page_url("Special:MyImpact"))
    assert "Azarole" in ada.inner_text("#mw-content-text")
    assert len(sink.taken) == 2


def test_authors_are_those_whose_words_survive_also_through_a_transclusion(each_pair, sink):
    pair = each_pair
    settle(pair, sink, {"Azarole": "Ada", "Template:Loquat": "Cleo"})
    ids = {name: account_id(pair.wiki.session(name)) for name in WRITERS}
    pair.wiki.session("Ben").edit("Azarole", text_of("Azarole").replace("rare", "scarce"))
    loquat = pair.wiki.session("Ben").edit("Loquat", "{{Loquat}}")
    pair.run_once()

    def shares(page):
        with pair.store.reading() as transaction:
            return list(authors.shares(transaction).get(page, ()))

    assert (shares(pair.ids["Azarole"]), shares(loquat)) == ([ids["Ada"]], [ids["Cleo"]])
    assert "Loquat" in pair.wiki.session("Cleo").view("Special:MyImpact").text
    pair.wiki.session("Dov").edit("Azarole", MORE)
    pair.run_once()
    assert shares(pair.ids["Azarole"]) == [ids["Dov"]]


def test_a_digest_outlasts_the_mail_server_and_names_no_page_that_has_gone_since(each_pair, sink):
    pair = each_pair
    settle(pair, sink, {"Azarole": "Ada", "Loquat": "Ada", "Jujube": "Ada"})
    surge(pair, ["Azarole", "Loquat", "Jujube"])
    sink.stop()
    pair.run_once()
    pair.admin.write("delete", title="Loquat")
    pair.wiki.configure(
        "$wgHooks['getUserPermissionsErrors'][] = static fn ( $title, $user, $action, &$result ) =>"
        " $title->getText() !== 'Jujube' || !( $result = 'badaccess-group0' );"
    )
    sink.start()
    pair.wiki.sql("UPDATE footpath_notice SET fpn_due = 1 WHERE fpn_due > 0")
    pair.run_once()
    [digest] = sink.taken
    assert [title in digest.as_string() + body(digest) for title in ("Azarole", "Loquat", "Jujube")] == [
        True,
        False,
        False,
    ]
    assert score(pair) == (0, 0, 0)


def test_killing_the_sidecar_while_it_notifies_sends_no_mail_twice_and_drops_none(pair, sink, monkeypatch):
    pages = {f"Loquat {name}": name for name in WRITERS}
    settle(pair, sink, pages)
    surge(pair, pages)
    sink.delay = 0.5

    claim = receipts.claim
    with monkeypatch.context() as patch:  # after the wiki has the notices, and before the store knows
        patch.setattr(receipts, "claim", lambda *given: claim(*given) if len(given) == 3 else pytest.exit("killed"))
        with pytest.raises(pytest.exit.Exception):
            pair.run_once()
    assert not sink.taken
    with pair.running():
        assert sink.reached.wait(45), pair.log()
    assert len(sink.taken) < len(WRITERS)
    pair.run_once()
    pair.wait_until(lambda: len(sink.taken) >= len(WRITERS))
    assert score(pair) == (0, 0, 0)
    assert [len(sink.to(f"{name.lower()}@example.org")) for name in WRITERS] == [1] * 4


def test_a_history_that_the_wiki_cannot_give_holds_up_no_other(pair, sink):
    settle(pair, sink, {"Azarole": "Ada", "Loquat": "Ben"})
    pair.wiki.configure(
        "if ( ( $_POST['action'] ?? '' ) === 'footpathrevisions' && str_contains( $_POST['pages'], 'Loquat' ) ) {"
        " http_response_code( 500 ); exit; }"
    )
    pair.run_once()
    assert "Azarole" in pair.wiki.session("Ada").view("Special:MyImpact").text


def test_no_alert_rests_on_a_history_whose_erasure_is_still_in_the_outbox(pair, sink):
    settle(pair, sink, {"Azarole": "Ada"})
    members = {name: pair.wiki.session(name) for name in ("Ben", "Cleo")}
    for member in members.values():
        member.write("options", optionname="footpath-alerts", optionvalue=1)
        beacon(member, [view(pair.ids["Azarole"], seconds=170, age=600)], account_id(member))
    pair.wiki.session("Ada").edit("Azarole", MORE)
    pair.run_once()
    pair.settings = pair.settings.model_copy(update={"notices": NoticeSettings(settle_minutes=0)})
    submit(members["Cleo"], "Special:MyInterests/erase")
    assert score(pair)[0] == 0
    pair.run_once()
    assert score(pair) == (1, 1, 0)
    assert sink.to("ben@example.org")
