"""Installs or upgrades Footpath on a wiki whose files and database are in reach."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from footpath.bridge.install import extension_folder
from footpath.bridge.install.findings import Finding, Verdict
from footpath.bridge.install.home import require_own_home, save_login
from footpath.bridge.install.local_settings import OPCACHE_SECONDS, loading_lines
from footpath.bridge.install.site import OutOfReachError
from footpath.bridge.install.survey import Survey
from footpath.bridge.install.wiki_checks import check_connection
from footpath.bridge.wiki.client import Wiki
from footpath.config.errors import FootpathError
from footpath.config.settings import SETTINGS_FILE, WikiSettings

MAIL_PLANS = {
    "editors": "mail their scores to people who edit from now on, unless they opt out (or use `--mail opt-in`)",
    "opt-in": "mail their scores only to authors who opt in",
    "off": "send no mail",
}


@dataclass(frozen=True)
class Installation:
    survey: Survey
    home: Path
    login: WikiSettings
    chosen_mail: str = ""

    @property
    def mail(self) -> str:
        """An upgrade keeps what was chosen before."""
        return self.chosen_mail or self.survey.block.mail(self.survey.settings)

    @property
    def folder(self) -> Path:
        return self.survey.facts.extensions / "Footpath"

    @property
    def new_settings(self) -> str:
        facts = self.survey.facts
        secret = "" if facts.secret else self.login.secret.get_secret_value()
        lines = loading_lines(load=not facts.loads_footpath, secret=secret, mail=self.mail)
        return self.survey.block.write(self.survey.settings, lines, facts.wiki_id)

    def check(self) -> None:
        facts = self.survey.facts
        require_own_home(self.home, facts.identity)
        if facts.database_type not in ("mysql", "sqlite"):
            raise FootpathError(f"This wiki runs on {facts.database_type}. Footpath needs MariaDB, MySQL or SQLite.")
        if not facts.bot_passwords:
            raise FootpathError(
                "The sidecar logs in with a bot password, which this wiki forbids. "
                f"Set `$wgEnableBotPasswords = true;` in {self.survey.site.settings_file}."
            )
        if self.survey.obstacle:
            raise OutOfReachError(self.survey.obstacle)
        if not facts.schema_updates:
            raise OutOfReachError("The wiki forbids creating tables this way ($wgAllowSchemaUpdates).")
        if not extension_folder.is_current(self.folder) and not os.access(facts.extensions, os.W_OK):
            raise OutOfReachError(f"This account cannot write to {facts.extensions}.")

    def describe(self) -> str:
        site = self.survey.site
        php = f", as {site.account.pw_name}" if site.account else ""
        lines = [f"For the wiki {self.survey.facts.name}, this will:"]
        if not extension_folder.is_current(self.folder):
            verb = "replace the extension in" if self.folder.exists() else "copy the extension to"
            lines.append(f"- {verb} {self.folder}")
        lines += [
            f"- run MediaWiki's update.php{php}, for Footpath's tables and any other pending update",
            f"- set the bot password {self.login.user} to the one in {self.home / SETTINGS_FILE}",
            f"- have the sidecar reach the wiki at {self.login.api_url}",
            f"- {MAIL_PLANS.get(self.mail, MAIL_PLANS['editors'])}",
            self.survey.announce(self.new_settings),
        ]
        return "\n".join(lines)

    def carry_out(self, report: Callable[[str], None]) -> None:
        """Everything is tried under a draft of the settings, so readers meet the extension only once it works."""
        site = self.survey.site
        save_login(self.home, self.login, self.survey.facts.identity)
        try:
            with extension_folder.replacing(self.folder), site.trying(self.new_settings) as trial:
                report("Creating or updating the tables")
                trial.run("update", "--quick")
                if self.survey.facts.manual_recache:
                    report("Rebuilding the localisation cache")
                    trial.run("rebuildLocalisationCache")
                report("Setting up the bot")
                trial.run_own("SetUpBot.php", stdin=bot_lines(self.login))
                self.survey.adopt(trial)
        except FootpathError as error:
            raise FootpathError(f"{error}\nThe wiki's settings and extensions are as they were.") from error

    def verify(self) -> list[Finding]:
        """Asks the wiki as the sidecar will. Returns only what needs attention."""
        if not self._faults():
            return []
        time.sleep(OPCACHE_SECONDS)
        return self._faults()

    def _faults(self) -> list[Finding]:
        return [found for found in check_connection(Wiki(self.login), self.login) if found.verdict is not Verdict.OK]


def bot_lines(login: WikiSettings) -> str:
    return f"{login.user}\n{login.password.get_secret_value()}\n"
