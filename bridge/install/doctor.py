"""Follows the chain from the sidecar's settings to the boxes on the wiki."""

import os
import pwd
import stat
import time
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path

from footpath.bridge.install.findings import Finding, Verdict
from footpath.bridge.install.run_lock import sidecar_runs
from footpath.bridge.install.wiki_checks import check_connection
from footpath.bridge.store import tallies
from footpath.bridge.store.database import open_store
from footpath.bridge.store.engines import DamagedError
from footpath.bridge.wiki.client import MOST_LISTINGS, Wiki
from footpath.bridge.wiki.messages import Pull, ViewsEvent
from footpath.bridge.wiki.tenure import HOW_TO_MOVE, sidecar_name
from footpath.config.errors import FootpathError
from footpath.config.settings import SETTINGS_FILE, Settings, load_settings

# Long enough for a host that runs `footpath run --once` from cron every hour.
PATIENCE_MINUTES = 90


def examine() -> Iterator[Finding]:
    try:
        settings = load_settings()
        wiki = Wiki(settings.wiki)
    except FootpathError as error:
        yield Finding("settings", Verdict.BROKEN, str(error))
        return
    yield _check_settings_file(settings.home / SETTINGS_FILE)
    home = _check_home(settings.home)
    yield home
    # Opening the store as the wrong account would leave files there that the sidecar cannot write.
    views = (yield from _check_store(settings)) if home.verdict is Verdict.OK else None
    pull = yield from check_connection(wiki, settings.wiki)
    if not pull:
        return
    yield (served := _check_served(pull, settings.home))
    if home.verdict is served.verdict is Verdict.OK:
        yield (sidecar := _check_sidecar(settings.home))
        if sidecar.verdict is Verdict.OK:
            yield _check_service(wiki)
    yield _check_backlog(pull)
    if pull.overflow.views:
        yield Finding("overflow", Verdict.WARNING, str(pull.overflow))
    yield _check_lists(wiki)
    if views is not None:
        yield _check_views(views, pull)


def _check_settings_file(path: Path) -> Finding:
    if not path.exists():
        return Finding("settings", Verdict.OK, "from the environment")
    if path.stat().st_mode & stat.S_IROTH:
        return Finding("settings", Verdict.WARNING, f"Every account here may read {path}. Run `chmod 600` on it.")
    return Finding("settings", Verdict.OK, str(path))


def _check_home(home: Path) -> Finding:
    if not home.exists():
        return Finding("home", Verdict.OK, str(home))
    owner = home.stat().st_uid
    if os.geteuid() == 0 and owner != 0:
        name = next((account.pw_name for account in pwd.getpwall() if account.pw_uid == owner), f"user {owner}")
        return Finding("home", Verdict.WARNING, f"Run this as {name}, who owns {home}, to check the store too.")
    if locked := [path for path in (home, *home.iterdir()) if not os.access(path, os.R_OK | _writes(path))]:
        fix = "Give the folder back to the sidecar's account with `chown -R`."
        return Finding("home", Verdict.BROKEN, f"This account cannot use {locked[0]}. {fix}")
    return Finding("home", Verdict.OK, str(home))


def _writes(path: Path) -> int:
    """Settings and certificates may be mounted read-only."""
    return 0 if path.suffix in (".toml", ".pem", ".crt") else os.W_OK


def _check_store(settings: Settings) -> Generator[Finding, None, int | None]:
    """Returns how many views have lately come from the wiki, unless the store is broken."""
    try:
        with closing(open_store(settings)) as store, store.reading() as transaction:
            counts = tallies.recent(transaction, time.time())
    except FootpathError as error:
        fix = "" if isinstance(error, DamagedError) else " Check store.url and its database."
        yield Finding("store", Verdict.BROKEN, f"{str(error).removesuffix('.')}.{fix}")
        return None
    yield Finding("store", Verdict.OK, "opens")
    return counts["views"]


def _check_served(pull: Pull, home: Path) -> Finding:
    if pull.sidecar in ("", sidecar_name(home)):
        return Finding("served", Verdict.OK, f"this sidecar, in {pull.sidecar}" if pull.sidecar else "no sidecar yet")
    return Finding("served", Verdict.BROKEN, f"The wiki serves the sidecar in {pull.sidecar}. {HOW_TO_MOVE}")


def _check_service(wiki: Wiki) -> Finding:
    """The wiki does the asking, since it is the one that has to get through."""
    try:
        if wiki.reaches_service():
            return Finding("service", Verdict.OK, "answers the wiki")
    except FootpathError as error:
        return Finding("service", Verdict.BROKEN, str(error))
    fix = (
        "It needs `footpath run` without --once, and a first fit. "
        "For a wiki on another host, set service.host, service.port and $wgFootpathServiceUrl."
    )
    return Finding("service", Verdict.WARNING, f"The wiki gets no answer from the query service. {fix}")


def _check_sidecar(home: Path) -> Finding:
    if sidecar_runs(home):
        return Finding("sidecar", Verdict.OK, "running")
    fix = "Unless cron runs `footpath run --once`, start `footpath run` or its service."
    return Finding("sidecar", Verdict.WARNING, f"It is not running just now. {fix}")


def _check_backlog(pull: Pull) -> Finding:
    oldest = min((event.time for event in pull.events if isinstance(event, ViewsEvent)), default=time.time())
    minutes = (time.time() - oldest) / 60
    if minutes < PATIENCE_MINUTES:
        return Finding("backlog", Verdict.OK, f"events waiting: {pull.backlog:,}")
    fix = "Start `footpath run`, or see what its log says."
    return Finding("backlog", Verdict.BROKEN, f"Events have waited for {minutes / 60:,.1f} hours. {fix}")


def _check_lists(wiki: Wiki) -> Finding:
    try:
        published = [bool(listing.digest) for listing in islice(wiki.catalogue(), MOST_LISTINGS)]
    except FootpathError as error:
        return Finding("lists", Verdict.BROKEN, str(error))
    if not published:
        fix = "Check $wgFootpathNamespaces, and that every reader of the wiki may read those pages."
        return Finding("lists", Verdict.WARNING, f"The wiki offers no pages. {fix}")
    if not any(published):
        fix = "They come once `footpath run` has made its first fit, which takes a minute or more."
        return Finding("lists", Verdict.WARNING, f"None is published yet. {fix}")
    among = f" of the first {MOST_LISTINGS:,}" if len(published) == MOST_LISTINGS else ""
    return Finding("lists", Verdict.OK, f"published: {sum(published):,}{among}")


def _check_views(stored: int, pull: Pull) -> Finding:
    waiting = sum(len(event.views) for event in pull.events if isinstance(event, ViewsEvent))
    if stored or waiting:
        return Finding("views", Verdict.OK, "arriving")
    fix = "Read two pages in a browser that sends no Do Not Track. Special:Footpath says why views are turned away."
    return Finding("views", Verdict.WARNING, f"None has arrived in the last {tallies.DAYS} days. {fix}")
