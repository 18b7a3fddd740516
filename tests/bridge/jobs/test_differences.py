from footpath.bridge.jobs.differences import difference, note_sending
from footpath.bridge.store import archives
from footpath.bridge.store.database import open_store
from footpath.config.settings import Settings


def test_what_may_have_reached_the_wiki_is_sent_again_when_it_changes_back(tmp_path):
    store, first = open_store(Settings(home=tmp_path)), [(1, "kept"), (2, "old"), (3, "withdrawn")]
    published = difference(None, first, 0).digests
    with store.writing() as transaction:
        archives.write(transaction, "scores", {"pages": published})
    note_sending(store, "scores", pages=difference(published, [(1, "kept"), (2, "new"), (4, "added")], 0))
    with store.reading() as transaction:
        again = difference(archives.read(transaction, "scores")["pages"], first, 0)
    assert (again.changed, again.gone) == (["old", "withdrawn"], [4])
