"""Looks a wiki over before anything is changed."""

import os
import pwd
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from footpath.bridge.install.local_settings import Block, show_change
from footpath.bridge.install.site import Facts, OutOfReachError, Site
from footpath.config.errors import FootpathError


@dataclass(frozen=True)
class Survey:
    site: Site
    settings: str
    block: Block
    # As the wiki would be without Footpath's block, which tells what the admin has set by hand.
    facts: Facts
    # Why the wiki cannot be changed from here, if it cannot.
    obstacle: str

    @property
    def secret(self) -> str:
        return self.facts.secret or self.block.secret(self.settings)

    def announce(self, settings: str) -> str:
        change = show_change(str(self.site.settings_file), self.settings, settings)
        return f"- change the wiki's settings:\n\n{change}\n" if change else "- leave the wiki's settings as they are"

    def adopt(self, trial: Site) -> None:
        """Makes the settings that were tried the wiki's own, in one step."""
        if self.site.read_settings() != self.settings:
            raise FootpathError(f"{self.site.settings_file} was edited meanwhile. Run the command again.")
        if trial.read_settings() != self.settings:
            # MediaWiki drops cached pages that are older than its settings file.
            trial.settings_file.touch()
            trial.settings_file.replace(self.site.settings_file)


def survey_site(site: Site) -> Survey:
    settings = site.read_settings()
    block = Block(site.wiki)
    bare = block.write(settings, "")
    obstacle = _obstacle(site.settings_file)
    try:
        with ExitStack() as drafts:
            # After an upgrade of MediaWiki the block may name an extension folder that was left behind.
            trial = site if bare == settings or obstacle else drafts.enter_context(site.trying(bare))
            account = site.account or _web_account(trial.describe(connect=False))
            facts = replace(trial, account=account).describe(connect=True)
    except FootpathError as error:
        raise OutOfReachError(obstacle or f"The wiki does not start from here. {error}") from error
    if facts.read_only:
        obstacle = "The wiki is in read-only mode."
    return Survey(replace(site, account=account), settings, block, facts, obstacle)


def _obstacle(settings_file: Path) -> str:
    if not all(os.access(path, os.W_OK) for path in (settings_file, settings_file.parent)):
        return f"This account cannot replace {settings_file}. If only permission is missing, use sudo."
    if os.geteuid() not in (0, settings_file.stat().st_uid):
        return f"{settings_file} belongs to another account. Run this as that account, or with sudo."
    return ""


def _web_account(facts: Facts) -> pwd.struct_passwd | None:
    """Cache and database files that root made would lock the web server out, so PHP runs as their folder's owner."""
    if os.geteuid() != 0:
        return None
    owners = [folder.stat() for folder in facts.written_folders if folder.exists()]
    owner = next((owner for owner in owners if owner.st_uid != 0), None)
    if not owner:
        return None
    try:
        return pwd.getpwuid(owner.st_uid)
    except KeyError:
        # A volume that a container writes has an owner without a name here.
        return pwd.struct_passwd((str(owner.st_uid), "", owner.st_uid, owner.st_gid, "", "", ""))
