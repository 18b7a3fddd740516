"""Builds the site of a world: rows in bulk for what people did, and a real sidecar for what is learned from it."""

import shutil
import subprocess
import sys
from pathlib import Path

from demo.sidecar import FOOTPATH
from tests.benchmarks.width import core_rows, member_rows
from tests.benchmarks.width.home import fill_home
from tests.benchmarks.width.hosting import DESCRIPTION, Site, environment, installed
from tests.benchmarks.width.world import FIRST, World

PANEL = "Claims"


def build(folder: Path, world: World) -> None:
    """One that is there already only has its models fitted again, if they are outdated."""
    if not (folder / DESCRIPTION).exists():
        print(f"Building a wiki of {world.size:,} pages", file=sys.stderr)
        shutil.rmtree(folder, ignore_errors=True)
        with installed(folder) as site:
            _fill_wiki(site, world)
            fill_home(site.home, world)
            subprocess.run([FOOTPATH, "run", "--once"], env=site.environment(), check=True)
            site.wiki.sql("DELETE FROM job")
            _analyse(site)
    for command in ("related", "search"):
        line = [FOOTPATH, command, world.title(FIRST)]
        subprocess.run(line, env=environment(folder / "home"), check=True, stdout=subprocess.DEVNULL)


def _fill_wiki(site: Site, world: World) -> None:
    for add in (
        core_rows.add_accounts,
        core_rows.add_pages,
        core_rows.add_links,
        member_rows.add_statements,
        member_rows.add_faq,
        member_rows.add_archive,
        member_rows.add_pseudonyms,
        member_rows.add_research,
        member_rows.add_trials,
        member_rows.add_notices,
    ):
        add(site.wiki, world)
    # A wiki notes the FAQ's namespaces when they get their first page.
    namespaces = '{"3100":"Question","3101":"Question_talk","3102":"Answer","3103":"Answer_talk"}'
    site.wiki.sql(f"REPLACE INTO footpath_status VALUES ('faq-namespaces', '{namespaces}')")
    items = "\n".join(f"{text} [yes/no]" for text in member_rows.PANEL_ITEMS)
    ids = site.wiki.add_pages({PANEL: f"<footpath-panel>\n{items}\n</footpath-panel>"})
    member_rows.add_ballots(site.wiki, world, ids[PANEL])
    _analyse(site)


def _analyse(site: Site) -> None:
    """A server keeps its statistics current by itself, but only after a while."""
    site.wiki.sql("ANALYZE TABLE " + ", ".join(f"`{table}`" for (table,) in site.wiki.sql("SHOW TABLES")))
