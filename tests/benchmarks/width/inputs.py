"""Files for the commands to read. Each grows with the wiki, but for the archives, whose posts become real pages."""

import csv
import itertools
import random
import time
from pathlib import Path
from urllib.parse import quote
from xml.sax.saxutils import escape

from demo.api import USER_AGENT
from footpath.bridge.store import frontier
from footpath.bridge.store.database import open_store
from footpath.config.settings import Settings
from footpath.importer.spider.rules import Rule
from tests.benchmarks.mail_memory import messages
from tests.benchmarks.width.home import views
from tests.benchmarks.width.stage import Stage
from tests.benchmarks.width.world import FIRST

POSTS = 6


def dump(stage: Stage) -> Path:
    """Of one page in twenty."""
    pages = "".join(
        f"<page><title>{escape(page.title)}</title><ns>0</ns><id>{page.id}</id><revision><id>{page.id}</id>"
        f"<text>{escape(stage.world.wikitext(page))}</text></revision></page>\n"
        for page in stage.world.pages[: stage.world.size // 20]
        if not page.namespace
    )
    return _written(
        stage, "pages.xml", f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">{pages}</mediawiki>'
    )


def visits(stage: Stage) -> Path:
    return _table(stage, "visits.csv", "visit,time,page", _reading(stage, 1))


def access_log(stage: Stage) -> Path:
    lines = (
        f"10.{visit % 256}.{visit // 256 % 256}.1 - - [{time.strftime('%d/%b/%Y:%H:%M:%S', time.gmtime(when))} +0000] "
        f'"GET /index.php/{quote(title.replace(" ", "_"))} HTTP/1.1" 200 9000 "-" "{USER_AGENT}"\n'
        for visit, when, title in _reading(stage, 2)
    )
    return _written(stage, "access.log", "".join(lines))


def mbox(stage: Stage) -> Path:
    return _written(stage, "list.mbox", "".join(itertools.islice(messages(random.Random(stage.world.seed)), POSTS)))


def stack_exchange(stage: Stage) -> Path:
    rows = (
        f'<row Id="{post}" PostTypeId="{2 - post % 2}" ParentId="{post - 1}" Score="1" OwnerUserId="{post}" '
        f'CreationDate="2020-03-0{post}T10:00:00.000" Title="Why {post}?" '
        f'Body="{" ".join(stage.world.words(FIRST + post, 40))}" />\n'
        for post in range(1, POSTS + 1)
    )
    return _written(stage, "dump/Posts.xml", f"<posts>\n{''.join(rows)}</posts>\n").parent


def answers(stage: Stage) -> Path:
    """Of a member for each hundred pages."""
    chance, members = stage.world.random("answers"), range(20 + stage.world.size // 100)
    rows = ((f"Item {item}", one, "AB"[item % 2 ^ (chance.random() < 0.2)]) for item in range(40) for one in members)
    return _table(stage, "answers.csv", "item,member,answer", rows)


def studies(stage: Stage) -> Path:
    chance = stage.world.random("studies")
    rows = (
        (one, chance.binomial(300, 0.3), 300, chance.binomial(300, 0.2), 300) for one in range(stage.world.size // 100)
    )
    return _table(stage, "studies.csv", "study,events,total,control_events,control_total", rows)


def spider_home(stage: Stage) -> Path:
    """With addresses that wait. No sidecar ever runs there."""
    home, rule = stage.site.folder / "spider", Rule("https://example.org/guide/", prefix=True)
    store = open_store(Settings(home=home))
    with store.writing() as transaction:
        frontier.PLAN.write(transaction, frontier.Plan((rule,)))
        urls = (f"{rule.url}{number}" for number in range(stage.world.size // 10))
        frontier.save(transaction, [frontier.new_address(url, rule, 0) for url in urls])
    store.close()
    return home


def _reading(stage: Stage, turn: int) -> list[tuple[int, int, str]]:
    made, pages = views(stage.world, stage.world.size // 2, stage.world.seed + turn), stage.world.pages
    seen = zip(made.visit.tolist(), made.time.tolist(), made.page.tolist(), strict=True)
    # The wiki's own recording covers the latest months, and a log of those would be left out.
    return [(-visit, int(when) - 100 * 86_400, pages[page - FIRST].title) for visit, when, page in seen]


def _table(stage: Stage, name: str, header: str, rows) -> Path:
    with (path := stage.site.folder / name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header.split(","), *rows])
    return path


def _written(stage: Stage, name: str, text: str) -> Path:
    (path := stage.site.folder / name).parent.mkdir(exist_ok=True)
    path.write_text(text, "utf-8")
    return path
