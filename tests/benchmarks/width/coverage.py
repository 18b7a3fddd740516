"""All cases, and whether they cover what the extension and the command line register."""

import re

import typer

from demo.wiki import Wiki
from footpath.bridge.cli import app
from tests.benchmarks.width import api_cases, command_cases, edit_cases, form_cases, page_cases

REQUESTS = [*page_cases.CASES, *form_cases.CASES, *api_cases.CASES, *edit_cases.CASES]
CASES = [*command_cases.READING, *REQUESTS, *command_cases.WRITING]


def registered(wiki: Wiki, stock: Wiki) -> set[str]:
    """What a wiki with every feature on has and a stock one lacks, and the commands."""
    return (_offered(wiki) - _offered(stock)) | set(_commands(typer.main.get_command(app), "footpath"))


def uncovered(names: set[str]) -> list[str]:
    return sorted(
        name for name in names if not any(re.search(rf"(^|, ){re.escape(name)}($|[ ,/])", one.name) for one in CASES)
    )


def _offered(wiki: Wiki) -> set[str]:
    session = wiki.session()
    site = session.call("query", meta="siteinfo", siprop="specialpagealiases|functionhooks|extensiontags")["query"]
    modules = session.call("paraminfo", modules="main|query")["paraminfo"]["modules"]
    return {
        *(f"Special:{page['realname']}" for page in site["specialpagealiases"]),
        *(f"#{name.strip('<>')}" for name in site["functionhooks"] + site["extensiontags"]),
        *(name for module in modules for one in module["parameters"] for name in one.get("submodules", ())),
    }


def _commands(command, path: str) -> list[str]:
    below = getattr(command, "commands", {})
    return [name for word, one in below.items() for name in _commands(one, f"{path} {word}")] or [path]
