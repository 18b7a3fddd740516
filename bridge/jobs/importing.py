"""Reads outside files into the store. Each file is one transaction, so a refused one changes nothing."""

import secrets
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from hashlib import blake2b
from itertools import groupby, islice
from operator import attrgetter
from pathlib import Path

from footpath.bridge.jobs import catalogue, marks
from footpath.bridge.jobs.intake import keep_views, source_reader, take_events
from footpath.bridge.jobs.learning import HOW_TO_GET_PAGES
from footpath.bridge.store import facts, pages, views
from footpath.bridge.store.database import Store, Transaction
from footpath.config.errors import FootpathError
from footpath.config.settings import Settings
from footpath.importer.export import read_export
from footpath.importer.files import Progress, Skip, excerpt
from footpath.importer.log import read_log
from footpath.importer.titles import Titles
from footpath.importer.visits import read_visits
from footpath.learner.records import DAY, LoggedView, Mark, View
from footpath.learner.spread import Spread, in_turn

PAGE_BATCH, VIEW_BATCH = 500, 20_000
_IMPORTED = Mark.IMPORTED.value


def import_dump(store: Store, path: Path, progress: Progress) -> Counter[str]:
    """Returns the counts of `pages` read and `changed`."""
    with store.reading() as transaction:
        if facts.FOLLOWS_WIKI.read(transaction):
            raise FootpathError(
                "This home follows a live wiki, which supplies its pages. "
                "To try an export, set FOOTPATH_HOME to another folder."
            )
    site, records = read_export(path, progress)
    counts: Counter[str] = Counter()
    with store.writing() as transaction:
        while batch := list(islice(records, PAGE_BATCH)):
            stamped = [(replace(page, id=_trial_id(page.title)), "") for page in batch]
            counts.update(pages=len(batch), changed=pages.save(transaction, stamped))
        known = facts.SITE.read(transaction)
        facts.SITE.write(transaction, replace(site, exclusions=site.exclusions or known.exclusions))
        if counts["changed"]:
            facts.demand_fit(transaction)
    return counts


def import_visits(store: Store, settings: Settings, path: Path, skip: Skip, progress: Progress) -> Counter[str]:
    """Returns counts of views: those `read`, those `imported`, and the others by reason."""
    _ask_wiki(store, settings)
    with store.writing() as transaction:
        return _import_views(transaction, _key(settings.home), path, read_visits(path, skip, progress), skip)


def import_log(
    store: Store,
    settings: Settings,
    path: Path,
    skip: Skip,
    progress: Progress,
    dropped: Counter[str],
    spread: Spread = in_turn,
) -> Counter[str]:
    """Like `import_visits`. Requests that are not views to import are counted in `dropped`."""

    def unrecorded(logged: Iterable[LoggedView], since: float | None) -> Iterator[LoggedView]:
        for view in logged:
            if since is None or view.time < since:
                yield view
            else:
                dropped["after recording began"] += 1

    _ask_wiki(store, settings)
    with store.writing() as transaction:
        logged = read_log(path, facts.SITE.read(transaction), skip, progress, dropped, spread)
        logged = unrecorded(logged, facts.RECORDING_SINCE.read(transaction))
        return _import_views(transaction, _key(settings.home), path, logged, skip)


def _ask_wiki(store: Store, settings: Settings) -> None:
    """For its titles, and for when it began recording. The events stay in the outbox for the sidecar."""
    if settings.wiki.api_url:
        wiki = marks.wiki_for(store, settings)
        pull = wiki.pull()
        catalogue.note_site(store, pull)
        catalogue.sweep(store, wiki)
        take_events(store, pull.events, time.time())


def _import_views(
    transaction: Transaction, key: bytes, path: Path, logged: Iterable[LoggedView], skip: Skip
) -> Counter[str]:
    now, counts = time.time(), Counter[str]()
    titles, ids = Titles(facts.SITE.read(transaction)), pages.ids_by_title(transaction)
    if not ids:
        raise FootpathError(f"There are no pages for the views in {path} yet. {HOW_TO_GET_PAGES}")
    batch, digest = [], 0
    for line, title, view in _numbered(logged, titles, key):
        counts["read"] += 1
        digest ^= view.id
        if title not in ids:
            counts["unknown page"] += 1
            skip(line.line, f"no page is called {excerpt(line.title)}")
        elif view.time > now + DAY:
            counts["future"] += 1
            skip(line.line, "its time lies in the future")
        else:
            batch.append(view._replace(page=ids[title]))
        if len(batch) == VIEW_BATCH:
            counts, batch = counts + keep_views(transaction, batch, now), []
    counts += keep_views(transaction, batch, now)
    if counts["read"] == counts["unknown page"] > 0:
        raise FootpathError(f"{path} names none of this wiki's pages. Is it from another site?")
    if counts["read"]:
        _note_file(transaction, path, f"{digest:x}", now)
    if counts["imported"]:
        facts.demand_fit(transaction)
    return counts


def _numbered(logged: Iterable[LoggedView], titles: Titles, key: bytes) -> Iterator[tuple[LoggedView, str, View]]:
    """The same line always gives the same view, which is how a repeated or overlapping file adds nothing."""

    def number(text: str) -> int:
        return int.from_bytes(blake2b(text.encode(), digest_size=8, key=key).digest(), signed=True)

    named = lru_cache(1 << 16)(number)
    for _, simultaneous in groupby(logged, attrgetter("visit", "time")):
        for order, line in enumerate(simultaneous):
            title, when = titles.normalise(line.title), line.time + order / 1000  # equal times keep the file's order
            reader, own = source_reader(named(line.reader)), number(f"{line.visit}\n{line.time:.3f}\n{title}")
            yield line, title, View(reader, own, named(line.visit), 0, when, line.seconds, _IMPORTED)


def _note_file(transaction: Transaction, path: Path, digest: str, now: float) -> None:
    """Once a file's views are sealed, only this can tell that they have been counted."""
    imported = facts.IMPORTED.read(transaction)
    if now - imported.setdefault(digest, now) > views.RETAINED_SECONDS:
        day = time.strftime("%Y-%m-%d", time.gmtime(imported[digest]))
        raise FootpathError(f"{path} was imported on {day}, and its views are in the totals. Nothing was changed.")
    facts.IMPORTED.write(transaction, imported)


def _trial_id(title: str) -> int:
    """An export's own ids may be missing or repeated. These are above any that a wiki gives."""
    return 1 << 62 | int.from_bytes(blake2b(title.encode(), digest_size=7).digest())


def _key(home: Path) -> bytes:
    """Kept apart from the store, so that a copy of the store gives no way to test for an address."""
    path = home / "import.key"
    if not path.exists() or not path.stat().st_size:
        path.touch(0o600)
        path.write_bytes(secrets.token_bytes(32))
    return path.read_bytes()
