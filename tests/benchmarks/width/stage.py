"""A running site as the cases see it: its people, its notable pages, and its sidecar."""

import itertools
import json
import time
from contextlib import ExitStack
from functools import cache, cached_property

import psutil

from demo.api import ApiSession
from demo.server import process_group
from demo.sidecar import FOOTPATH
from footpath.bridge.wiki.tenure import sidecar_name
from tests.benchmarks.archive_import import php_seconds
from tests.benchmarks.width.building import PANEL
from tests.benchmarks.width.hosting import Site
from tests.benchmarks.width.member_rows import add_backlog
from tests.benchmarks.width.world import ANSWERS, BLOCK, FIRST, QUESTIONS, TALK, World
from tests.extension.protocol import Sidecar

PAGES = {
    "article": FIRST + 3 * BLOCK + 20,
    "hub": FIRST,
    "pinning": FIRST + BLOCK + 1,
    "redirect": FIRST + BLOCK - 1,
    "question": FIRST + QUESTIONS[0],
    "answer": FIRST + ANSWERS[1],
    "imported": FIRST + 2 * BLOCK + QUESTIONS[0],
    "talk": FIRST + TALK,
}
HOLDERS = {
    "Best pages": "{{#footpath-top:score}} {{#footpath-top:readers}}",
    "Best questions": "{{#footpath-faq:important}} {{#footpath-faq:groups}}",
    "MediaWiki:Footpath-spider": "# No address is approved, so nothing is fetched.",
}
SETTLED_SECONDS, IDLE_WORK = 1.5, 0.01


def _processor_seconds(pid: int) -> float:
    """By Linux's clock of a process's processor time, which is finer than its ticks."""
    return time.clock_gettime(~pid << 3 | 2)


class Stage:
    """`"{article}".format_map(stage)` is a title, and `{article_id}` its id. `{new}` is another number each time."""

    def __init__(self, site: Site, world: World) -> None:
        self.site, self.wiki, self.world = site, site.wiki, world
        self.session = cache(self._log_in)
        self.cleaning = ExitStack()
        self._sidecar = self.cleaning.enter_context(ExitStack())
        self._numbers, self._suggested, self._unused, self._pid = itertools.count(1), itertools.count(), {}, 0
        self.bot = Sidecar(self.wiki)
        # The wiki was built with a home in another folder.
        self.bot.call("claim", name=sidecar_name(site.home), takeover=1, token=self.bot.token)

    def __getitem__(self, name: str) -> object:
        if (role := name.removesuffix("_id")) in PAGES:
            return self.world.title(PAGES[role]) if role == name else PAGES[role]
        return next(self._numbers) if name == "new" else self._looked_up[name]

    def unused(self, place: int) -> int:
        """Another page in this place of a block each time, and none that was imported."""
        pages = (page for page in self.world.ids([place])[::-1] if not self.world.is_imported(page))
        return next(self._unused.setdefault(place, pages))

    def suggestion(self) -> tuple[int, str]:
        """Another page without a category each time, with the likeliest one."""
        where = f"ffi_misfiled = '' ORDER BY ffi_sureness DESC LIMIT 1 OFFSET {next(self._suggested)}"
        [(page, categories)] = self.wiki.sql(f"SELECT ffi_page, ffi_categories FROM footpath_filing WHERE {where}")
        return page, json.loads(categories)[0][0]

    def value(self, query: str) -> object:
        found = self.wiki.sql(f"{query} LIMIT 1")[0][0]
        return found.decode() if isinstance(found, bytes) else found

    def start_sidecar(self) -> str:
        """Returns its status once it has nothing left to do. It then only answers the wiki's questions."""
        log = self.site.folder / "sidecar.log"
        output = self._sidecar.enter_context(log.open("wb"))
        process = self._sidecar.enter_context(process_group([str(FOOTPATH), "run"], self.site.environment(), output))
        self._pid, spent = process.pid, -1.0
        while process.poll() is None and spent + IDLE_WORK < (spent := self._all_work()):
            time.sleep(SETTLED_SECONDS)
        status = self.value("SELECT fps_value FROM footpath_status WHERE fps_name = 'sidecar'")
        if process.poll() is not None or not json.loads(status)["starters"]:
            raise SystemExit(f"The sidecar has stopped, or has no model:\n{log.read_text()}")
        return status

    def stop_sidecar(self) -> None:
        self._sidecar.close()
        self._pid = 0

    def sidecar_seconds(self) -> float:
        return _processor_seconds(self._pid) if self._pid else 0

    def open_to_readers(self) -> None:
        """With a sidecar that answers, and what gathers while it takes nothing in."""
        if not self._pid:
            self.start_sidecar()
        self.wiki.configure("$wgGroupPermissions['sysop']['deleterevision'] = true;")
        add_backlog(self.wiki, self.world)
        self.wiki.add_pages(HOLDERS | {"A topic": f"{{{{#footpath-topic:{self['upper_topic']}}}}}"})
        repeating = ", ".join(map(str, self.world.ids(QUESTIONS[-1:])[::2]))
        duplicates = "fqu_repeats = 1, fqu_duplicate = fqu_page - 1"
        self.wiki.sql(f"UPDATE footpath_question SET {duplicates} WHERE fqu_page IN ({repeating})")
        self.wiki.sql("ANALYZE TABLE footpath_outbox")

    def _all_work(self) -> float:
        """With that of the sidecar's workers, whether they run or have ended, and of the wiki."""
        sidecar = psutil.Process(self._pid)
        workers = sum(_processor_seconds(one.pid) for one in sidecar.children()) + sum(sidecar.cpu_times()[2:4])
        return self.sidecar_seconds() + workers + php_seconds(self.wiki)

    def _log_in(self, user: str | None) -> ApiSession:
        session = self.wiki.session(user)
        session.http.headers["Origin"] = self.wiki.url
        return session

    @cached_property
    def _looked_up(self) -> dict[str, object]:
        largest = "SELECT fto_id FROM footpath_topic WHERE fto_parent {} 0 ORDER BY fto_pages DESC"
        queries = {
            "upper_topic": largest.format("="),
            "lower_topic": largest.format(">"),
            "group": "SELECT fqu_group FROM footpath_question WHERE fqu_group GROUP BY 1 ORDER BY COUNT(*) DESC",
            "panel_id": f"SELECT page_id FROM page WHERE page_namespace = 0 AND page_title = '{PANEL}'",
            "claimed_post_id": "SELECT rev_page FROM footpath_pseudonym, revision "
            "WHERE rev_actor = fpy_actor AND fpy_claimed",
            "unfiled_id": "SELECT ffi_page FROM footpath_filing ORDER BY ffi_page",
        }
        found = {name: self.value(query) for name, query in queries.items()}
        return found | {
            **{role: self.world.title(found[f"{role}_id"]) for role in ("unfiled", "claimed_post")},
            "category": self.world.category(PAGES["article"]),
            "words": " ".join(self.world.words(PAGES["question"], 4)),
            "pseudonym": self.world.name(self.world.pseudonyms[1]),
            "claimed": self.world.name(next(one for one in self.world.pseudonyms if one % 4 == 0)),
        }
