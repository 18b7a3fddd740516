"""Takes Footpath off a wiki without editing any page."""

import time
from dataclasses import dataclass

from footpath.bridge.install.extension_folder import table_names
from footpath.bridge.install.local_settings import OPCACHE_SECONDS
from footpath.bridge.install.php import php_string
from footpath.bridge.install.site import SCRIPTS, OutOfReachError
from footpath.bridge.install.survey import Survey
from footpath.config.errors import FootpathError


def remnant_lines() -> str:
    return (SCRIPTS / "remnant.php").read_text().removeprefix("<?php\n")


@dataclass(frozen=True)
class Removal:
    survey: Survey
    drop_tables: bool

    @property
    def new_settings(self) -> str:
        facts = self.survey.facts
        kept = [
            f"$wgExtraNamespaces[{number}] = {php_string(name)};\n" for number, name in facts.faq_namespaces.items()
        ]
        return self.survey.block.write(self.survey.settings, "".join([*kept, remnant_lines()]), facts.wiki_id)

    def check(self) -> None:
        if self.survey.obstacle:
            raise OutOfReachError(self.survey.obstacle)
        if self.survey.facts.loads_footpath:
            raise OutOfReachError("The wiki loads Footpath in a line that `footpath install` did not write.")
        if not self.survey.block.read(self.survey.settings):
            raise FootpathError(
                f"Footpath is not installed in {self.survey.site.settings_file}. "
                "If you installed it with --wiki or --conf, give the same options now."
            )

    def describe(self) -> str:
        lines = [
            f"For the wiki {self.survey.facts.name}, this will:",
            "- delete the sidecar's bot password and take its account out of the group `footpath`",
            "- delete Footpath's tables for good"
            if self.drop_tables
            else "- keep Footpath's tables (see --drop-tables)",
            self.survey.announce(self.new_settings),
        ]
        return "\n".join(lines)

    def carry_out(self) -> None:
        site = self.survey.site
        with site.trying(self.new_settings) as trial:
            trial.run_own("Retire.php")
            self.survey.adopt(trial)
        if self.drop_tables:
            time.sleep(OPCACHE_SECONDS)
            site.run_own("Retire.php", "--drop-tables", stdin=",".join(table_names()))
