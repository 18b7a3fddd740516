from contextlib import closing

from footpath.bridge.store import arrivals, views
from footpath.bridge.store.database import open_store
from footpath.config.settings import Settings
from footpath.learner.records import View

NOW = 1_800_000_000.0


def test_a_known_reader_may_send_one_view_both_with_and_without_its_seconds(tmp_path):
    untimed = View(reader=5, id=1, visit=0, page=7, time=NOW, seconds=None, marks=0)
    with closing(open_store(Settings(home=tmp_path, store={"url": ""}))) as store, store.writing() as transaction:
        arrivals.add(transaction, [untimed], NOW)
        arrivals.add(transaction, [untimed, untimed._replace(seconds=30.0)], NOW)
        assert views.current(transaction).seconds.tolist() == [30]
