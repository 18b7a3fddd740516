"""A real MediaWiki on loopback, on SQLite or MariaDB, that keeps everything it writes in one folder."""

import contextlib
import json
import os
import secrets
import shutil
import sqlite3
import subprocess
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, Self
from urllib.parse import quote

from demo.api import ApiSession
from demo.mariadb import MariaDB
from demo.mediawiki import CACHE, CHECKOUT
from demo.server import HOST, Server, free_port
from footpath.bridge.install.php import php_string
from footpath.config.errors import FootpathError

ADMIN = "Admin"
PASSWORD = "windfall-apples"
BOT = "Footpath"
BOT_LOGIN = f"{BOT}@sidecar"
SKINS = ("vector-2022", "vector", "minerva", "timeless")
SCRIPTS = CHECKOUT / "demo/php"


class Save(NamedTuple):
    title: str
    text: str
    user: str
    time: int


@dataclass
class Wiki:
    """Made by `install` or `copy`; serves between `start` and `stop`. Every account's password is `PASSWORD`.

    Jobs wait for `run_jobs`. A setting takes effect on the next request.
    """

    folder: Path
    mediawiki: Path
    port: int
    mariadb: MariaDB | None
    database_name: str
    # MediaWiki takes only the digits and the letters a to w in a bot password.
    bot_password: str = field(default_factory=lambda: secrets.token_hex(16))
    secret: str = field(default_factory=lambda: secrets.token_hex(32))
    _server: Server | None = field(default=None, init=False)

    @classmethod
    def install(
        cls,
        folder: Path,
        mediawiki: Path,
        mariadb: MariaDB | None = None,
        *,
        name: str = "Orchard",
        language: str = "en",
        port: int = 0,
    ) -> Self:
        """Runs MediaWiki's own installer. The wiki has `ADMIN`, a main page and `SKINS`, and no extension."""
        wiki = cls(folder, mediawiki, free_port(port), mariadb, mariadb.new_database() if mariadb else "wiki")
        (folder / "tmp").mkdir(parents=True, exist_ok=True)
        database = (
            ["--dbtype=mysql", f"--dbserver={HOST}:{mariadb.port}", "--dbuser=root"]
            if mariadb
            else ["--dbtype=sqlite", f"--dbpath={folder / 'data'}"]
        )
        site = [f"--confpath={folder}", f"--server={wiki.url}", "--scriptpath=", f"--lang={language}"]
        skins = "--skins=Vector,MinervaNeue,Timeless"
        account = [f"--pass={PASSWORD}", "--", name, ADMIN]
        wiki.maintenance("install", *database, f"--dbname={wiki.database_name}", *site, skins, *account)
        wiki.configure(
            f"$throwawayFolder = {php_string(str(folder))};\n"
            f"$throwawayCache = {php_string(str(CACHE))};\n"
            f"require {php_string(str(SCRIPTS / 'throwaway.php'))};"
        )
        return wiki

    def load_footpath(self) -> None:
        """Loads the checkout's extension in place, and makes its tables and its bot."""
        manifest = php_string(str(CHECKOUT / "extension/extension.json"))
        self.configure(f"wfLoadExtension( 'Footpath', {manifest} );\n$wgFootpathSecret = '{self.secret}';")
        self.maintenance("update", "--quick")
        self.add_accounts([BOT], groups=["footpath"])
        self.maintenance("createBotPassword", "--appid=sidecar", "--grants=basic,footpath", BOT, self.bot_password)

    def copy(self, folder: Path) -> Self:
        """An independent wiki with the same content and accounts, in a fraction of the time that installing takes."""
        shutil.copytree(self.folder, folder, symlinks=True, dirs_exist_ok=True)
        database = self.mariadb.copy_database(self.database_name) if self.mariadb else self.database_name
        twin = replace(self, folder=folder, port=free_port(), database_name=database)
        settings = self.settings_file.read_text()
        for old, new in ((str(self.folder), str(folder)), (self.url, twin.url), (self.database_name, database)):
            settings = settings.replace(old, new)
        twin.settings_file.write_text(settings)
        return twin

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.port}"

    @property
    def api_url(self) -> str:
        return f"{self.url}/api.php"

    @property
    def settings_file(self) -> Path:
        return self.folder / "LocalSettings.php"

    @property
    def sidecar_environment(self) -> dict[str, str]:
        """With `FOOTPATH_HOME`, all that a sidecar needs."""
        return {
            "FOOTPATH_WIKI__API_URL": self.api_url,
            "FOOTPATH_WIKI__USER": BOT_LOGIN,
            "FOOTPATH_WIKI__PASSWORD": self.bot_password,
            "FOOTPATH_WIKI__SECRET": self.secret,
        }

    def page_url(self, title: str) -> str:
        return f"{self.url}/index.php/{quote(title.replace(' ', '_'), safe='/:')}"

    def start(self) -> None:
        caches = ["-dapc.enable_cli=1", "-dopcache.enable_cli=1", "-dopcache.revalidate_freq=0"]
        command = [*self._php(), *caches, "-S", f"{HOST}:{self.port}", "-t", str(self.mediawiki)]
        environment = os.environ | {"MW_CONFIG_FILE": str(self.settings_file), "PHP_CLI_SERVER_WORKERS": "4"}
        self._server = Server(command, self.port, self.folder / "server.log", environment)

    def stop(self) -> None:
        if self._server:
            self._server.stop()
            self._server = None

    def restart(self) -> None:
        self.stop()
        self.start()

    def configure(self, php: str) -> None:
        """Appends to LocalSettings.php, so that a later setting overrides an earlier one."""
        draft = self.folder / "LocalSettings.draft"
        draft.write_text(f"{self.settings_file.read_text()}\n{php}\n")
        draft.replace(self.settings_file)

    def maintenance(self, script: str, *arguments: str, stdin: str = "") -> str:
        """Runs one of core's scripts by name, or any other by its path, and returns what it printed."""
        command = self.maintenance_command(script, *arguments)
        done = subprocess.run(command, input=stdin, capture_output=True, text=True)
        (self.folder / "script-ran").write_text(secrets.token_hex())
        if done.returncode:
            raise FootpathError(f"MediaWiki's {script} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
        return done.stdout

    def maintenance_command(self, script: str, *arguments: str) -> list[str]:
        run = self.mediawiki / "maintenance/run.php"
        return ["env", f"MW_CONFIG_FILE={self.settings_file}", *self._php(), str(run), script, *arguments]

    def run_jobs(self) -> None:
        self.maintenance("runJobs")

    def add_pages(self, pages: Mapping[str, str]) -> dict[str, int]:
        """Creates or edits pages as `ADMIN`, with all hooks, and returns their ids by title."""
        return self._populate(pages=dict(pages))

    def add_history(self, saves: Iterable[Save]) -> dict[str, int]:
        """Saves revisions as their users and at their times. Returns the pages' ids."""
        return self._populate(saves=[save._asdict() for save in saves])

    def settle_accounts(self, names: Iterable[str], registered: int) -> None:
        """Dates the accounts back, and gives each the confirmed address name@example.org, in lower case."""
        self._populate(settled=dict.fromkeys(names, registered))

    def add_accounts(self, names: Iterable[str], groups: Iterable[str] = ()) -> None:
        self._populate(accounts=dict.fromkeys(names, tuple(groups)), password=PASSWORD)

    def session(self, user: str | None = None) -> ApiSession:
        """Anonymous, or logged in as `ADMIN`, `BOT_LOGIN` or an added account."""
        session = ApiSession(self.url)
        if user:
            session.log_in(user, self.bot_password if user == BOT_LOGIN else PASSWORD)
        return session

    def end_logins(self) -> None:
        self.configure(f"$wgAuthenticationTokenVersion = '{secrets.token_hex(4)}';")

    def sql(self, statement: str) -> list[tuple[Any, ...]]:
        """MariaDB returns MediaWiki's text columns as bytes."""
        if self.mariadb:
            return self.mariadb.sql(statement, database=self.database_name)
        with contextlib.closing(sqlite3.connect(self.folder / "data/wiki.sqlite", timeout=30)) as database, database:
            return database.execute(statement).fetchall()

    def take_errors(self) -> str:
        """PHP's errors, uncaught exceptions and deprecation notices since the last call."""
        log = self.folder / "errors.log"
        errors = log.read_text(errors="replace") if log.exists() else ""
        log.unlink(missing_ok=True)
        return errors

    def _populate(self, **order: object) -> dict[str, int]:
        return dict(json.loads(self.maintenance(str(SCRIPTS / "Populate.php"), stdin=json.dumps(order))))

    def _php(self) -> list[str]:
        return ["php", "-derror_reporting=-1", f'-derror_log="{self.folder / "errors.log"}"']
