"""A wiki on MariaDB with every feature on, the same wiki without Footpath, and a sidecar's home, in one folder."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from demo.mariadb import MariaDB
from demo.mediawiki import find_mediawiki
from demo.server import HOST, free_port
from demo.wiki import Wiki
from tests.benchmarks.archive_import import METER

SWITCHES = (
    "Contributors",
    "Faq",
    "Comments",
    "Pseudonyms",
    "Topics",
    "Filing",
    "Explore",
    "Spider",
    "Panels",
    "Trials",
)
EVERYTHING_ON = "".join(f"$wgFootpath{name} = true;\n" for name in SWITCHES)
UNHURRIED = """
wfLoadExtension( 'Echo' );
$wgGroupPermissions['*']['noratelimit'] = $wgGroupPermissions['sysop']['footpath-unmask'] = true;
$wgFootpathViewsPerMinute = $wgFootpathForYouPerMinute = PHP_INT_MAX;
// A slow answer is to show as time, and not as a fallback.
$wgFootpathServiceTimeout = 30;
"""
QUIET_SIDECAR = {"POLL_SECONDS": 86_400, "LISTS_PER_SECOND": 10**6, "REFIT_MINUTES": 10**6, "SCORE_MINUTES": 10**6}
"""It works without pauses, then sleeps, and does nothing merely because time has passed."""
DESCRIPTION = "site.json"


@dataclass
class Site:
    folder: Path
    wiki: Wiki
    stock: Wiki

    @property
    def home(self) -> Path:
        return self.folder / "home"

    def environment(self) -> dict[str, str]:
        return environment(self.home) | self.wiki.sidecar_environment


def environment(home: Path) -> dict[str, str]:
    """For a command that knows of no wiki."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("FOOTPATH_")}
    schedule = {f"FOOTPATH_SCHEDULE__{name}": str(value) for name, value in QUIET_SIDECAR.items()}
    return inherited | schedule | {"FOOTPATH_HOME": str(home), "COLUMNS": "200"}


@contextmanager
def installed(folder: Path) -> Iterator[Site]:
    with _running(MariaDB(folder / "mariadb")) as server:
        wiki = Wiki.install(folder / "wiki", find_mediawiki(), server)
        wiki.configure(UNHURRIED + METER)
        (folder / "stock/tmp").mkdir(parents=True)
        stock_settings = wiki.settings_file.read_text().replace(str(wiki.folder), str(folder / "stock"))
        (folder / "stock/LocalSettings.php").write_text(stock_settings)
        wiki.configure(EVERYTHING_ON)
        wiki.load_footpath()
        with _serving(folder, wiki) as site:
            yield site
        known = {name: getattr(wiki, name) for name in ("database_name", "bot_password", "secret")}
        (folder / DESCRIPTION).write_text(json.dumps(known))


@contextmanager
def copied(original: Path, folder: Path) -> Iterator[Site]:
    server = MariaDB(folder / "mariadb")
    shutil.rmtree(server.folder)
    shutil.copytree(original, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.sock", "begun", "cpu"))
    for settings in folder.glob("*/LocalSettings.php"):
        settings.write_text(settings.read_text().replace(str(original), str(folder)))
    wiki = Wiki(folder / "wiki", find_mediawiki(), 0, server, **json.loads((folder / DESCRIPTION).read_text()))
    with _running(server), _serving(folder, wiki) as site:
        yield site


@contextmanager
def _running(server: MariaDB) -> Iterator[MariaDB]:
    server.start()
    try:
        server.sql("SET GLOBAL innodb_buffer_pool_size = 1 << 30", "SET GLOBAL innodb_log_file_size = 1 << 28")
        yield server
    finally:
        server.stop()


@contextmanager
def _serving(folder: Path, wiki: Wiki) -> Iterator[Site]:
    site = Site(folder, wiki, replace(wiki, folder=folder / "stock"))
    with ExitStack() as stack:
        for one in (site.wiki, site.stock):
            one.port = free_port()
            one.configure(f"$wgServer = '{one.url}';\n$wgDBserver = '{HOST}:{wiki.mariadb.port}';")
            for meter in ("begun", "cpu"):
                (one.folder / meter).touch()
            one.start()
            stack.callback(one.stop)
        yield site
