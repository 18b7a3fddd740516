"""The API's modules. The sidecar's batches have one size on every wiki, and start from its middle."""

import secrets
from types import SimpleNamespace

from demo.mail import MailSink
from footpath.bridge.wiki.tenure import sidecar_name
from tests.benchmarks.width.cases import NOTIFYING, PARSING, Case, Need, call, sync
from tests.benchmarks.width.world import ANSWERS, ARTICLES, BUSIEST, FIRST, QUESTIONS
from tests.extension import authors, protocol
from tests.extension.demand import ranked

BATCH = 200
FEW = 20
HOLDINGS = ("scores", "contributors", "answers", "questions", "topics", "filings", "corrections")


def batch(stage, places=ARTICLES, size=BATCH) -> list[int]:
    pages = stage.world.ids(places)
    return pages[max(0, len(pages) // 2 - size) :][:size]


def middle(stage) -> int:
    return FIRST + stage.world.size // 2 - BATCH


def member(stage) -> int:
    return stage.world.members[len(stage.world.members) // 4]


def visit(stage) -> list[dict]:
    return [{"page": page, "seconds": 30, "age": 60} for page in batch(stage, size=5)]


def views(stage) -> list[dict]:
    return [protocol.view(page) for page in batch(stage, size=4)]


def lists(stage) -> list[dict]:
    pages, turn = batch(stage, size=BATCH + 50), stage["new"] % 30
    return [
        protocol.listing(page, *pages[place + turn + 1 :][:16], description=f"Said {turn}.", revision=page)
        for place, page in enumerate(pages[:BATCH])
    ]


def scores(stage) -> list[dict]:
    return [authors.score(page, SimpleNamespace(id=FIRST + 3), readers=stage["new"]) for page in batch(stage)]


def digests(stage) -> list[dict]:
    return [authors.digest(SimpleNamespace(id=one), FIRST + 7) for one in stage.world.members[2 : 2 * FEW + 2 : 2]]


def deliver(stage):
    sink = stage.cleaning.enter_context(MailSink())
    stage.wiki.configure(sink.settings)
    sync("notify", notices=digests)(stage)()
    return sync("deliver")(stage)


def standings(stage) -> list[dict]:
    attached = [{"page": FIRST + ANSWERS[0], "weak": False, "fresh": True}]
    return [{"page": page, "dispute": "", "restsOn": 0, "attached": attached} for page in batch(stage, QUESTIONS)]


def questions(stage) -> list[dict]:
    return [ranked(page, stage["new"] % 10, importance=4, ratings=stage["new"]) for page in batch(stage, QUESTIONS)]


def memberships(stage) -> list[dict]:
    place = {"topics": [stage["lower_topic"]], "question": False, "authority": stage["new"] % 1000}
    return [{"page": page, **place} for page in batch(stage)]


def topics(stage) -> list[dict]:
    held = stage.wiki.sql("SELECT fto_id, fto_parent, fto_name, fto_pages FROM footpath_topic ORDER BY fto_position")
    same = {"x": 0.5, "y": 0.5, "links": [], "overview": 0, "unwritten": False}
    return [{"id": one, "parent": up, "name": name.decode(), "pages": size, **same} for one, up, name, size in held]


def filings(stage) -> list[dict]:
    likely = [{"category": stage["category"], "probability": 0.5}]
    return [{"page": page, "misfiled": "", "categories": likely} for page in batch(stage)]


def publish_panel(stage):
    page = stage["panel_id"]
    stage.wiki.sql(f"UPDATE footpath_panel SET fpl_version = fpl_version + 1 WHERE fpl_page = {page}")
    version, result = (
        stage.value(f"SELECT fpl_{name} FROM footpath_panel WHERE fpl_page = {page}") for name in ("version", "result")
    )
    competences = [{"member": one, "percent": 30 + one % 60} for one in stage.world.members[:100]]
    return sync("panel", page=page, version=version, result=lambda _: result, recounted=1, competences=competences)(
        stage
    )


def panel_state(stage):
    stage.wiki.sql("UPDATE footpath_panel SET fpl_changed = 1")
    return sync("panelstate", after=0)(stage)


def oldest_events(stage) -> list[str]:
    return [event["id"] for event in stage.bot.pull(FEW)["events"]]


def histories(stage) -> list[dict]:
    return [{"title": stage.world.title(page), "after": 0, "seal": ""} for page in batch(stage, size=100)]


def arms(stage) -> list[dict]:
    return [{"page": page, "learned": [], "rival": [FIRST + 2], "random": [FIRST + 3]} for page in batch(stage)]


def ledger_keys(stage) -> dict:
    return {"keys": [f"{page:032x}" for page in batch(stage, ANSWERS) if stage.world.is_imported(page)]}


def accept(stage):
    page, category = stage.suggestion()
    return call("footpathfile", BUSIEST, pageid=page, decision="accept", categories=category)(stage)


def exposure(_) -> str:
    return secrets.token_hex(8)


def reader(module: str, expected: str, least: int = 1, user: str | None = None, **parameters) -> Case:
    return Case(
        f"footpath{module}{', member' * bool(user)}", call(f"footpath{module}", user, **parameters), expected, least
    )


def sidecar(name: str, expected: str, least: int = 1, /, *, repeats: str = Case.repeats, **parameters) -> Case:
    return Case(f"footpath{name}", sync(name.partition(",")[0], **parameters), expected, least, repeats=repeats)


ARTICLE = {"pageid": "{article_id}"}
CASES = [
    reader("beacon", '"recorded": 4', views=views),
    reader("beacon", '"recorded": 4', 1, BUSIEST, views=views, member=FIRST),
    reader("related", '"reason"', 3, **ARTICLE),
    reader("foryou", '"reading"', 3, visit=visit, **ARTICLE),
    reader("foryou", '"reading"', 3, BUSIEST, visit=visit, **ARTICLE),
    reader("rate", '"rating": 4', 1, BUSIEST, pageid="{article_id}", rating=4),
    reader("rateimportance", '"rating": 4', 1, BUSIEST, pageid="{imported_id}", rating=4),
    reader("similar", "<li>", text="{words}"),
    reader("explore", '"snippet"', 10, q="{words}"),
    Case("footpathfile", accept, '"outcome"'),
    reader("triallist", "footpath-trial-entry", 3, kind="related", id=exposure, **ARTICLE),
    reader("triallist", "footpath-trial-entry", 3, BUSIEST, kind="personal", id=exposure, visit=visit, **ARTICLE),
    reader("trialreaction", '"taken": true', trial=1, id="ab" * 8, reaction="click"),
    sidecar("pull", '"kind": "views"', BATCH, limit=BATCH),
    sidecar("acknowledge", f'"deleted": {FEW}', events=oldest_events),
    sidecar("catalogue", '"stamp"', BATCH, after=middle, limit=BATCH),
    sidecar("pages", '"html": "<', FEW, repeats=PARSING, pages=lambda stage: batch(stage, range(30, 48), FEW)),
    sidecar("revisions", '"text": "', 100, pages=histories),
    sidecar("ratings", '"rating"', BATCH // 2, member=member, limit=BATCH),
    sidecar("importance", '"rating"', BATCH // 4, member=member, limit=BATCH),
    sidecar("publish", '"purged": [1-9]', lists=lists),
    sidecar("scores", '"purged"', scores=scores),
    sidecar("notify", '"created": [1-9]', repeats=NOTIFYING, notices=digests),
    sidecar("notify, dry run", '"subject"', FEW // 2, repeats=PARSING, notices=digests, dryrun=1),
    Case("footpathdeliver", deliver, '"sent": [1-9]', repeats=NOTIFYING),
    sidecar("report", '"name"', 50, users=lambda stage: list(stage.world.members[:100])),
    sidecar("answers", '"stored": [1-9]', standings=standings),
    sidecar("questions", '"purged": [1-9]', questions=questions),
    sidecar("topicstate", '"topic"', BATCH // 2, after=middle, limit=BATCH),
    sidecar("topics, members", f'"members": {BATCH}', members=memberships),
    sidecar("topics, tree", '"topics": [1-9]', topics=topics),
    sidecar("filings", f'"suggestions": {BATCH}', suggestions=filings),
    *(sidecar(f"holdings, {kind}", r"\[\d", 5, kind=kind, limit=BATCH) for kind in HOLDINGS),
    sidecar("claim", '"mark"', name=lambda stage: sidecar_name(stage.site.home), takeover=1),
    sidecar("spider", "No address"),
    Case("footpathpanelstate", panel_state, '"member"', 5),
    Case("footpathpanel", publish_panel, '"published": true'),
    sidecar("trialstate", '"reader"', 50, trial=1, after="8", limit=BATCH, results=1),
    sidecar("trials", '"taken": true', trial=1, lists=arms),
    sidecar("import, titles", "Answer:", FEW, step="titles", order=ledger_keys),
    sidecar("unimport, identify", "[0-9a-f]{32}", step="identify", order=lambda stage: {"page": stage["imported"]}),
    Case("footpathunimport, runs", sync("unimport", step="runs"), '"pages": [1-9]', need=Need.LINEAR),
]
