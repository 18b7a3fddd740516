"""A MediaWiki on this machine, reached through its files and its maintenance scripts."""

import os
import pwd
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel

from footpath.bridge.install.files import draft_of
from footpath.config.errors import FootpathError

SCRIPTS = Path(__file__).parent / "scripts"
OLDEST_MEDIAWIKI = (1, 43)


class OutOfReachError(FootpathError):
    """The wiki cannot be changed from here, though someone with more access could do it."""


class Facts(BaseModel, frozen=True):
    """What `scripts/Describe.php` prints."""

    name: str
    wiki_id: str
    database_type: str
    database_place: str
    api_url: str
    extensions: Path
    written_folders: tuple[Path, ...]
    loads_footpath: bool
    secret: str
    bot_passwords: bool
    schema_updates: bool
    manual_recache: bool
    read_only: bool
    faq_namespaces: dict[int, str]
    """Once they have held a page."""

    @property
    def identity(self) -> str:
        return f"{self.wiki_id} ({self.database_type}, {self.database_place})"


@dataclass(frozen=True)
class Site:
    tree: Path
    settings_file: Path
    wiki: str | None = None
    php: str = "php"
    account: pwd.struct_passwd | None = None

    def read_settings(self) -> str:
        try:
            return self.settings_file.read_bytes().decode(errors="surrogateescape")
        except OSError as error:
            raise OutOfReachError(f"Cannot read {self.settings_file}: {error.strerror}.") from error

    @contextmanager
    def trying(self, settings: str) -> Iterator[Self]:
        """The same wiki under other settings, which its readers do not get."""
        with draft_of(self.settings_file, settings) as draft:
            original = self.settings_file.stat()
            os.chown(draft, original.st_uid, original.st_gid)
            shutil.copystat(self.settings_file, draft)
            yield replace(self, settings_file=draft)

    def describe(self, *, connect: bool) -> Facts:
        printed = self.run_own("Describe.php", *(["--connect"] if connect else []))
        _, found, facts = printed.rpartition("footpath-facts ")
        if not found:
            raise FootpathError(f"The wiki's settings stopped MediaWiki before it started:\n{printed.strip()[-1000:]}")
        return Facts.model_validate_json(facts.splitlines()[0])

    def run_own(self, script: str, *arguments: str, stdin: str = "") -> str:
        # The web server's account often cannot look into the folder where Footpath is installed.
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(shutil.copyfile(SCRIPTS / script, Path(folder, script)))
            copy.chmod(0o644)
            copy.parent.chmod(0o755)
            return self.run(str(copy), *arguments, stdin=stdin)

    def run(self, script: str, *arguments: str, stdin: str = "") -> str:
        wiki = [f"--wiki={self.wiki}"] if self.wiki else []
        command = [self.php, str(self.tree / "maintenance/run.php"), script, *wiki, *arguments]
        environment = {**os.environ, "MW_INSTALL_PATH": str(self.tree), "MW_CONFIG_FILE": str(self.settings_file)}
        try:
            done: subprocess.CompletedProcess[str] = subprocess.run(
                command,
                cwd=self.tree,
                env=environment,
                input=stdin,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                **self._credentials(),
            )
        except OSError as error:
            raise OutOfReachError(f"Cannot run {self.php}: {error.strerror}. Name PHP with --php.") from error
        if done.returncode:
            lines = f"{done.stdout}\n{done.stderr}".splitlines()
            said = [line for line in lines if line.strip() and not re.match(r"#\d+ |\.\.\.|Backtrace", line)]
            raise FootpathError("\n  ".join([f"The maintenance script {Path(script).stem} failed:", *said[-8:]]))
        return done.stdout

    def _credentials(self) -> dict[str, Any]:
        if not self.account or self.account.pw_uid == os.geteuid():
            return {}
        groups = os.getgrouplist(self.account.pw_name, self.account.pw_gid)
        return {"user": self.account.pw_uid, "group": self.account.pw_gid, "extra_groups": groups}


def find_site(tree: Path, settings_file: Path | None, wiki: str | None, php: str, account: str | None) -> Site:
    tree = tree.absolute()
    try:
        defines = (tree / "includes/Defines.php").read_text()
    except OSError as error:
        raise FootpathError(
            f"{tree} is not a MediaWiki folder ({error.strerror}: includes/Defines.php). Name the folder that holds "
            "index.php. For a wiki in a container or on another host, use --steps."
        ) from error
    version = re.search(r"'MW_VERSION', '(\d+)\.(\d+)", defines)
    if not version or (int(version[1]), int(version[2])) < OLDEST_MEDIAWIKI:
        raise FootpathError(f"The MediaWiki in {tree} is older than 1.43, which Footpath needs. Upgrade it first.")
    settings_file = (settings_file or tree / "LocalSettings.php").resolve()
    if not os.path.lexists(settings_file):
        raise FootpathError(f"There is no {settings_file}. Set up the wiki first, or name its settings with --conf.")
    try:
        return Site(tree, settings_file, wiki, php, pwd.getpwnam(account) if account else None)
    except KeyError as error:
        raise FootpathError(f"This machine has no account {account!r} to run PHP as.") from error
