"""A second sidecar, a lost or older store, and a wiki restored from a backup, with every feature on."""

import shutil
import subprocess
import time
from contextlib import closing

import pytest
import sqlalchemy as sa

from demo import faq
from demo.mail import MailSink
from demo.server import HOST
from demo.wiki import Save
from footpath.bridge.cli import backups, setup
from footpath.bridge.install.doctor import examine
from footpath.bridge.install.run_lock import sole_sidecar
from footpath.bridge.jobs import marks
from footpath.bridge.jobs.sidecar import Sidecar
from footpath.bridge.store import archives, authors, importance, pages, ratings, receipts, schema, topics
from footpath.bridge.store.contact import CONTACT, Contact
from footpath.bridge.store.database import open_store
from footpath.bridge.wiki.client import Wiki
from footpath.bridge.wiki.tenure import MismatchError, OutOfStepError
from footpath.learner.records import DAY
from tests.bridge.jobs.conftest import SETTINGS, Pair
from tests.extension.protocol import account_id, rate, submit

FEATURES = "Contributors Faq Comments Pseudonyms Topics Filing Explore Spider Panels Trials"
MEMBERS = ["Ada", "Ben", "Cleo", "Dov", "Eve"]
TITLES = "Apple, Pear, Quince, Fig, Cherry, Plum, Damson, Apricot, Peach, Perry, Cider, Blackcurrant, Redcurrant"
BULLACE = "The bullace is a wild [[plum]] like the [[damson]]: a small tree whose stone fruit makes jam."
MORE = "".join(f" Tip {number} is to pick plums in week {number + 30}." for number in range(8))
PUBLISHED = {
    "entry": "fpe_page, fpe_rank, fpe_target",
    "score": "fpsc_page, fpsc_score, fpsc_rating",
    "author": "fpa_page, fpa_user",
    "contributor": "fpcr_user, fpcr_pages",
    "standing": "fst_page, fst_dispute, fst_attached",
    "question": "fqu_page, fqu_importance, fqu_group, RANK() OVER (ORDER BY fqu_demand)",
    "topic": "fto_id, fto_name",
    "topic_member": "ftm_page, ftm_topic, ftm_main",
    "filing": "ffi_page",
}


class Town(Pair):
    def __init__(self, wiki, home, store_url):
        super().__init__(wiki, home, store_url, TITLES)
        wiki.configure("".join(f"$wgFootpath{name} = true;" for name in FEATURES.split()))
        wiki.add_accounts(MEMBERS)
        wiki.settle_accounts(MEMBERS, 10**9)
        now = int(time.time())
        posts = [save for save in faq.saves(now) if "plum tree" in save.title or "pears rot" in save.title]
        edits = [Save("Bullace", BULLACE, "Ada", now - 99 * DAY), Save("Bullace", BULLACE + MORE, "Ada", now - DAY)]
        self.ids |= wiki.add_history([*posts, *edits])
        for name in MEMBERS[:3]:
            member = wiki.session(name)
            rate(member, self.ids["Fig"], 4)
            asked = next(save for save in posts if save.title.startswith("Question:") and save.user != name)
            member.write("footpathrateimportance", pageid=self.ids[asked.title], rating=len(name))
        submit(member, "Special:MyInterests", correct=f"{self.ids['Bullace']}:5")
        member.write("options", optionname="footpath-alerts", optionvalue=1)
        self.sidecar = Sidecar(self.settings, self.store, Wiki(self.settings.wiki))
        """Lasts, like one that is running."""

    def published(self):
        return {table: set(self.wiki.sql(f"SELECT {row} FROM footpath_{table}")) for table, row in PUBLISHED.items()}

    def known(self):
        with self.store.reading() as transaction:
            return {
                "pages": pages.since(transaction)[0],
                "ratings": set(ratings.everything(transaction)),
                "importance": set(importance.everything(transaction)),
                "authors": authors.shares(transaction),
                "topics": {(one.id, one.name) for one in topics.read(transaction).topics},
            }

    def history(self, name):
        member, titles, read = (
            account_id(self.wiki.session(name)),
            {v: k for k, v in self.ids.items()},
            self.stored_views(),
        )
        return {titles[page] for page in read.page[read.reader == member].tolist()}

    def spoil_publications(self):
        for statement in (
            "UPDATE footpath_score SET fpsc_score = 1",
            "UPDATE footpath_question SET fqu_importance = 1",
            "INSERT INTO footpath_contributor VALUES (999, 1, 1)",
            "INSERT INTO footpath_topic_member VALUES (999, 1, 1, 0, 1)",
            *(f"DELETE FROM footpath_{table}" for table in ("entry", "page", "standing", "filing")),
        ):
            self.wiki.sql(statement)


@pytest.fixture(scope="module")
def shared(open_wiki, tmp_path_factory):
    with open_wiki(settings=SETTINGS) as wiki:
        town = Town(wiki, tmp_path_factory.mktemp("home"), "")
        town.sidecar.run_once()
        town.first = town.published(), town.known()
        assert all(town.first[0].values())
        assert all(town.first[1].values())
        yield town


@pytest.fixture
def town(shared, monkeypatch):
    for name, value in shared.environment.items():
        monkeypatch.setenv(name, value)
    return shared


@pytest.mark.parametrize("lost", ["store.db*", "*"])
def test_a_lost_store_or_home_is_rebuilt_and_no_notice_is_doubled(town, lost, caplog):
    notices = town.wiki.sql("SELECT * FROM footpath_notice")
    for path in town.settings.home.glob(lost):
        path.unlink()
    town.spoil_publications()
    town.sidecar.run_once()
    assert (town.published(), town.known()) == town.first
    assert town.wiki.sql("SELECT * FROM footpath_notice") == notices != []
    assert "The store is new" in caplog.text


def test_a_copy_of_the_home_is_refused_until_it_takes_over(town, tmp_path, monkeypatch):
    staging = town.settings.model_copy(update={"home": shutil.copytree(town.settings.home, tmp_path / "staging")})
    town.read("198.51.100.1", "Fig", "Perry")
    status = town.wiki.sql("SELECT * FROM footpath_status")
    with closing(open_store(staging)) as store, monkeypatch.context() as patch:
        second = Sidecar(staging, store, Wiki(staging.wiki))
        with pytest.raises(MismatchError, match=f"another sidecar.*{town.settings.home}.*footpath take-over"):
            second.run_once()
        with pytest.raises(MismatchError):
            marks.wiki_for(store, staging).deliver()
        assert (town.backlog(), town.wiki.sql("SELECT * FROM footpath_status")) == (1, status)
        patch.setenv("FOOTPATH_HOME", str(staging.home))
        assert [one.link for one in examine() if one.verdict.value == "broken"] == ["served"]
        setup.take_over(yes=True)
        assert marks.wiki_for(store, staging).deliver() == (0, 0)
    with pytest.raises(MismatchError, match="staging"):
        town.sidecar.run_once()
    setup.take_over(yes=True)
    town.sidecar.run_once()
    with sole_sidecar(town.settings.home):
        found = {one.link: one.verdict.value for one in examine()}
    assert (town.backlog(), found["served"], found["service"]) == (0, "ok", "warning")
    assert str(town.settings.home) in town.admin.view("Special:Footpath").text


def test_the_store_of_another_wiki_is_refused(town, tmp_path):
    settings = town.settings.model_copy(
        update={"store": type(town.settings.store)(url=f"sqlite:///{tmp_path}/other.db")}
    )
    with closing(open_store(settings)) as store:
        with store.writing() as transaction:
            CONTACT.write(transaction, Contact(7, 7, founded=5))
        with pytest.raises(MismatchError, match="belongs to another wiki"):
            Sidecar(settings, store, Wiki(settings.wiki)).run_once()


def test_an_older_store_comes_back_in_step_without_what_members_took_back(town, tmp_path, caplog):
    for name in ("Cleo", "Dov", "Eve"):
        town.read("198.51.100.1", "Fig", "Perry", member=name)
    town.sidecar.run_once()
    backups.backup(tmp_path / "backup")
    town.store.close()
    copy = shutil.copy(town.store.file, tmp_path)
    submit(town.wiki.session("Dov"), "Special:MyInterests/erase")
    submit(town.wiki.session("Eve"), "Special:MyInterests", remove=town.ids["Perry"])
    town.sidecar.run_once()

    backups.restore(tmp_path / "backup", yes=True)
    town.sidecar.run_once()
    assert [town.history(name) for name in ("Cleo", "Dov", "Eve")] == [{"Fig", "Perry"}, set(), {"Fig"}]

    town.store.close()
    shutil.copy(copy, town.store.file)
    town.spoil_publications()
    town.sidecar.run_once()
    assert [town.history(name) for name in ("Cleo", "Dov", "Eve")] == [{"Fig", "Perry"}, set(), set()]
    assert "older than the wiki" in caplog.text
    assert town.published()["contributor"] == town.first[0]["contributor"]
    assert "footpath-restored" not in town.admin.view("Special:Footpath").text


def test_a_wiki_reloaded_from_a_dump_passes_nothing_to_new_members_and_pages(
    make_wiki, mariadb, mariadb_store_url, tmp_path, caplog, monkeypatch
):
    wiki = make_wiki("mariadb", settings=SETTINGS)
    town = Town(wiki, tmp_path / "home", mariadb_store_url)
    for name, value in town.environment.items():
        monkeypatch.setenv(name, value)
    client = ["--no-defaults", f"--host={HOST}", f"--port={mariadb.port}", "--user=root", wiki.database_name]
    town.sidecar.run_once()
    town.read("198.51.100.1", "Fig", "Perry", member="Dov")
    wiki.sql("UPDATE footpath_outbox SET fpo_time = fpo_time - 9 * 86400")
    [(old_event,)] = wiki.sql("SELECT fpo_event FROM footpath_outbox")
    town.read("198.51.100.2", "Fig", "Perry")
    town.spoil_publications()
    wiki.sql("UPDATE footpath_notice SET fpn_due = 1")
    dump = subprocess.run(["mariadb-dump", *client], check=True, capture_output=True).stdout

    def join_and_write(name, title):
        wiki.add_accounts([name])
        town.ids[title] = page = wiki.session(name).edit(title, f"{title} is all that {name} grows on the far slope.")
        return account_id(wiki.session(name)), page, wiki.sql("SELECT MAX(rev_id) FROM revision")[0][0]

    member, page, revision = join_and_write("Gone", "Lost quince")
    town.read("198.51.100.3", "Fig", "Cider", member="Gone")
    town.read("198.51.100.4", "Lost quince")
    submit(wiki.session("Dov"), "Special:MyInterests/erase")
    town.sidecar.run_once()
    with town.store.writing() as transaction:
        transaction.connection.execute(sa.delete(schema.receipt).filter_by(id=old_event.decode()))
        receipts.claim(transaction, keys := [f"change/{revision - 1}", f"change/{revision}"], time.time())
        archives.write(transaction, "scores/0", {"ids": [1, page]})
    backups.backup(tmp_path / "backup")
    worker = marks.wiki_for(town.store, town.settings)

    subprocess.run(["mariadb", *client], input=dump, check=True)
    wiki.restart()
    assert join_and_write("New", "New pear") == (member, page, revision)
    town.read("198.51.100.5", "Plum", member="New")
    with MailSink() as sink:
        wiki.configure(sink.settings)
        with pytest.raises(OutOfStepError):
            worker.deliver()
        town.sidecar.run_once()
        with pytest.raises(OutOfStepError):
            worker.deliver()
        assert not sink.taken
        wiki.sql("UPDATE footpath_notice SET fpn_due = 1")
        assert marks.wiki_for(town.store, town.settings).deliver() == (1, 0)

    assert (town.history("New"), town.history("Dov")) == ({"Plum"}, set())
    assert sorted(town.stored_views().page) == sorted(town.ids[title] for title in ("Fig", "Perry", "Plum"))
    with town.store.reading() as transaction:
        assert receipts.unseen(transaction, keys) == {keys[1]}
        assert archives.read(transaction, "scores/0")["ids"].tolist() == [1, -1 - page]
        assert [one.title for one in pages.named(transaction, [page])] == ["New pear"]
    published = town.published()
    assert all(published.values())
    assert (page, member) in published["author"]
    assert not any(row[0] == 999 for rows in published.values() for row in rows)
    assert len({row[1] for row in published["score"]}) > 1
    assert "The wiki was restored from a backup of" in caplog.text
    assert "The wiki was restored from a backup" in town.admin.view("Special:Footpath").text

    backups.restore(tmp_path / "backup", yes=True)
    town.sidecar.run_once()
    assert (town.history("New"), page in town.stored_views().page) == (set(), False)
    town.store.close()
