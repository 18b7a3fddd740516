"""One run's wiki, store, mail server, proxy and sidecar."""

import time
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass

from demo.mail import MailSink
from demo.mediawiki import find_mediawiki
from demo.server import HOST
from demo.wiki import BOT_LOGIN, Wiki
from footpath.bridge.install.php import php_string
from footpath.bridge.store import authors, facts, model_file, pages
from footpath.bridge.store.database import Store, open_store
from footpath.config.settings import Settings
from footpath.learner.records import DAY
from tests.soak.players import Players
from tests.soak.process import INJECTED, SidecarProcess
from tests.soak.proxy import Proxy, proxy_for
from tests.soak.script import EDIT_READERS, MEMBERS, WATCHER

SCORE_MINUTES = 1
HASTE = {
    "wiki": {"timeout_seconds": 5},
    "schedule": {"poll_seconds": 0.2, "refit_minutes": 1, "score_minutes": SCORE_MINUTES},
    "notices": {"edit_readers": EDIT_READERS, "settle_minutes": 0},
}


def prepare_wiki(folder, mariadb, script):
    """Returns the wiki of which each run gets a copy, and its pages' ids."""
    wiki = Wiki.install(folder, find_mediawiki(), mariadb)
    wiki.configure(f"require {php_string(str(INJECTED / 'settings.php'))};")
    wiki.load_footpath()
    wiki.add_accounts([*MEMBERS, WATCHER])
    wiki.settle_accounts([*MEMBERS, WATCHER], 10**9)
    today = int(time.time() // DAY)
    for day in (today, today + 1):  # so that an address is the same reader in both runs
        wiki.sql(f"INSERT INTO footpath_source_key VALUES ({day}, REPEAT('k', 64))")
    return wiki, wiki.add_history(script.saves)


@dataclass
class Rig:
    wiki: Wiki
    players: Players
    sink: MailSink
    proxy: Proxy
    settings: Settings
    store: Store
    environment: dict[str, str]
    sidecar: SidecarProcess

    def is_caught_up(self):
        assert self.sidecar.process.poll() is None, f"The sidecar ended by itself:\n{self.sidecar.log()[-3000:]}"
        if self.wiki.sql("SELECT 1 FROM footpath_outbox LIMIT 1"):
            return False
        with self.store.reading() as transaction:
            return not (pages.count_waiting(transaction) or authors.count_due(transaction))

    def hasten_scoring(self):
        """As though its interval had passed."""
        with self.store.writing() as transaction:
            overdue = time.time() - 60 * SCORE_MINUTES - 5
            facts.SCORED_AT.write(transaction, min(facts.SCORED_AT.read(transaction), overdue))

    def hasten_fit(self):
        """Returns a condition, which holds once a new fit has been scored."""
        began = time.time()
        with self.store.writing() as transaction:
            facts.demand_fit(transaction)
        stamp = model_file.MODEL.stamp(self.settings.home)

        def is_scored():
            with self.store.reading() as transaction:
                scored_at = facts.SCORED_AT.read(transaction)
            fitted = model_file.MODEL.stamp(self.settings.home)
            if not (scored := fitted != stamp and scored_at > max(began, fitted / 1e9)):
                self.hasten_scoring()
            return scored

        return is_scored


@contextmanager
def open_rig(folder, original, ids, store_url):
    with ExitStack() as stack:
        wiki, sink = original.copy(folder / "wiki"), stack.enter_context(MailSink())
        wiki.configure(sink.settings)
        wiki.start()
        stack.callback(wiki.stop)
        proxy = stack.enter_context(proxy_for(wiki))
        login = {"user": BOT_LOGIN, "password": wiki.bot_password, "secret": wiki.secret}
        address = {"api_url": f"http://{HOST}:{proxy.server_port}/api.php"}
        sections = HASTE | {"wiki": HASTE["wiki"] | login | address, "store": {"url": store_url}}
        settings = Settings(home=folder / "home", **sections)
        environment = {"FOOTPATH_HOME": str(settings.home)} | {
            f"FOOTPATH_{section}__{name}".upper(): str(value)
            for section, values in sections.items()
            for name, value in values.items()
        }
        store = stack.enter_context(closing(open_store(settings)))
        sidecar = stack.enter_context(SidecarProcess(folder / "sidecar", environment))
        yield Rig(wiki, Players(wiki, ids), sink, proxy, settings, store, environment, sidecar)
