"""The outbox stays bounded while the sidecar is away, and accounts for every view."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.extension.conftest import borrow
from tests.extension.protocol import account_id, beacon, rate, submit, view

FLOOD = r"""
$outbox = MediaWiki\MediaWikiServices::getInstance()->getService( 'Footpath.Outbox' );
$db = MediaWiki\MediaWikiServices::getInstance()->getConnectionProvider()->getPrimaryDatabase();
mt_srand( 1 );
for ( $sent = 0; $sent < 2000; $sent++ ) { $outbox->addViews( 0, 'source', [ [ 'page' => 1 ] ] ); }
$outbox->remove( array_column( $outbox->batch( 1000 )['events'], 'id' ) );
$reads = iterator_to_array( $db->query( "SHOW SESSION STATUS LIKE 'Handler_read%'", 'test' ) );
echo array_sum( array_column( $reads, 'Value' ) );
"""


@pytest.fixture
def on_mariadb(orchards):
    yield from borrow(orchards("mariadb"))


def pages_read(events):
    return [event["views"][0]["page"] for event in events if event["kind"] == "views"]


def test_of_what_a_member_says_again_and_again_only_the_latest_waits(each_orchard):
    orchard, (page, other) = each_orchard, each_orchard.fruit[:2]
    (_, member), (_, second) = orchard.member(), orchard.member()
    rate(second, page, 1)
    rate(member, other, 2)
    for level in (5, 4, 3):
        submit(member, "Special:MyInterests", remove=page)
        rate(member, page, level)
        submit(member, "Special:MyInterests", correct=f"{page}:{level}")
    said = [
        (event["kind"], event["page"], event.get("rating", event.get("level")))
        for event in orchard.sidecar.pull()["events"]
        if event["kind"] in ("rating", "correction", "forget")
    ]
    assert said[:3] == [("rating", page, 1), ("rating", other, 2), ("forget", page, None)]
    assert said[3:] == [("rating", page, 3), ("correction", page, 3)]
    for level in (1, 2):
        rate(member, page, level)
        submit(member, "Special:MyInterests", correct=f"{page}:{level}")
    assert orchard.sidecar.pull()["backlog"] == 5
    for one in (member, second):
        submit(one, "Special:MyInterests/erase")


def test_a_member_cannot_fill_the_outbox_by_removing_made_up_pages_but_can_still_erase(orchard):
    _, member = orchard.member()
    orchard.wiki.sql(
        "WITH RECURSIVE pages(id) AS (SELECT 1 UNION SELECT id + 1 FROM pages WHERE id < 1000) "
        "INSERT INTO footpath_outbox "
        f"SELECT NULL, id, 0, 'forget', id, {account_id(member)}, json_object('page', id) FROM pages"
    )
    assert submit(member, "Special:MyInterests", remove=5000).status_code == 429
    submit(member, "Special:MyInterests/erase")
    assert [event["page"] for event in orchard.sidecar.take("forget")] == [0]


def test_a_loss_is_told_to_the_sidecar_and_logged_once_without_a_word_about_readers(orchard):
    log = orchard.wiki.folder / "outbox.log"
    orchard.wiki.configure(
        "$wgFootpathOutboxLimit = 2; $wgMainStash = CACHE_ACCEL;"
        f"$wgDebugLogGroups['Footpath'] = $wgDebugLogGroups['api'] = '{log}';"
    )
    member = account_id(orchard.ada)
    before = orchard.sidecar.pull(0)["overflow"]["views"]
    for _ in range(5):
        beacon(orchard.ada, [view(7654321)], member)
    assert orchard.sidecar.pull(0)["overflow"] == {"views": before + 3, "day": time.time() // 86400}
    assert log.read_text().count("$wgFootpathOutboxLimit from 2") == 1
    assert "action=footpathbeacon" in log.read_text()
    assert "7654321" not in log.read_text()


def test_other_events_take_no_room_from_views_but_age_does(orchard):
    orchard.wiki.configure("$wgFootpathOutboxLimit = 3;")
    reader = orchard.anonymous()
    beacon(reader, [view(1)])
    orchard.wiki.sql("UPDATE sqlite_sequence SET seq = seq + 1000 WHERE name = 'footpath_outbox'")
    _, edited = orchard.page()
    beacon(reader, [view(2)])
    assert orchard.sidecar.pull(0)["backlog"] == 3
    orchard.wiki.sql(f"UPDATE footpath_outbox SET fpo_time = {int(time.time()) - 91 * 86400}")
    beacon(reader, [view(3)])
    events = orchard.sidecar.pull()["events"]
    assert (events[0]["page"], pages_read(events)) == (edited, [3])


def test_each_view_is_taken_or_counted_as_dropped_while_both_happen_at_once(on_mariadb):
    orchard, taken = on_mariadb, []
    orchard.wiki.configure("$wgFootpathOutboxLimit = 4;")
    before = orchard.tally("overflow")

    def read(first):
        reader = orchard.anonymous()
        return sum(beacon(reader, [view(page), view(page)])["recorded"] for page in range(first, first + 20))

    with ThreadPoolExecutor(3) as readers:
        sent = [readers.submit(read, first) for first in (100, 200, 300)]
        while not all(one.done() for one in sent):
            events = orchard.sidecar.pull(2)["events"]
            time.sleep(0.05)
            orchard.sidecar.acknowledge([event["id"] for event in events])
            taken += pages_read(events)
    taken += pages_read(orchard.sidecar.take("views"))
    dropped = orchard.tally("overflow") - before
    assert dropped > 0
    assert len(taken) == len(set(taken))
    assert sum(one.result() for one in sent) == 120
    # Now and then a beacon that was taken is counted as dropped too, as docs/outbox.md says. None goes unreported.
    assert 120 <= 2 * len(taken) + dropped <= 128


def test_trimming_overtakes_a_flood_and_neither_it_nor_a_pull_reads_the_whole_outbox(on_mariadb):
    wiki, before = on_mariadb.wiki, on_mariadb.tally("overflow")
    wiki.configure("$wgFootpathOutboxLimit = 30000;")
    wiki.sql(
        "INSERT INTO footpath_outbox (fpo_event, fpo_time, fpo_kind, fpo_fields) "
        """SELECT LPAD(seq, 32, 0), UNIX_TIMESTAMP(), 'views', '{"views":[{}]}' FROM seq_1_to_32000"""
    )
    try:
        rows_read = int(wiki.maintenance("eval", stdin=FLOOD.replace("\n", " ")))
        [(left,)] = wiki.sql("SELECT COUNT(*) FROM footpath_outbox")
    finally:
        wiki.sql("DELETE FROM footpath_outbox")
    assert 29_000 <= left < 29_600
    assert left + 1000 + on_mariadb.tally("overflow") - before == 34_000
    # One count of all, and about 20 trims.
    assert rows_read < 32_000 + 60_000
