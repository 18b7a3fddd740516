"""The commands that put Footpath on a wiki, take it off, and check it."""

import shlex
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from footpath.bridge.cli.terminal import agree
from footpath.config.errors import FootpathError

if TYPE_CHECKING:
    from footpath.bridge.install.findings import Finding

Tree = Annotated[Path | None, typer.Argument(metavar="PATH", help="The wiki's folder, which holds index.php.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask before changing the wiki.")]
Steps = Annotated[bool, typer.Option("--steps", help="Leave the wiki alone and print the steps to do by hand.")]
Conf = Annotated[
    Path | None, typer.Option(envvar="MW_CONFIG_FILE", help="The wiki's settings, if not PATH/LocalSettings.php.")
]
WikiName = Annotated[
    str | None, typer.Option(help="Which of the wikis that share these settings, as for maintenance scripts.")
]
Php = Annotated[str, typer.Option(help="The PHP program.")]
RunAs = Annotated[
    str | None,
    typer.Option(help="Under sudo, the account that runs PHP.", show_default="the owner of the wiki's data folders"),
]

COLOURS = {"ok": "green", "warning": "yellow", "broken": "red"}


def install(
    tree: Tree = None,
    yes: Yes = False,
    steps: Steps = False,
    api_url: Annotated[
        str | None, typer.Option(help="Where the sidecar reaches api.php, if not at the wiki's public address.")
    ] = None,
    ca_file: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="The certificate of a private CA.")
    ] = None,
    bot: Annotated[str | None, typer.Option(help="The sidecar's account on the wiki.", show_default="Footpath")] = None,
    mail: Annotated[
        Literal["editors", "opt-in", "off"] | None,
        typer.Option(
            help="Who gets score mail: those who edit from now on, those who opt in, or nobody.", show_default="editors"
        ),
    ] = None,
    conf: Conf = None,
    wiki: WikiName = None,
    php: Php = "php",
    run_as: RunAs = None,
) -> None:
    """Set up Footpath on a wiki, or upgrade it. Safe to repeat."""
    from footpath.bridge.install.home import choose_login
    from footpath.bridge.install.installation import Installation
    from footpath.bridge.install.service import write_unit
    from footpath.bridge.install.site import OutOfReachError, find_site
    from footpath.bridge.install.steps import prepare_installation
    from footpath.bridge.install.survey import survey_site
    from footpath.config.settings import load_settings

    settings = load_settings()
    address = api_url or settings.wiki.api_url
    login = choose_login(settings.wiki, api_url=address, bot=bot, ca_file=ca_file)
    try:
        if steps:
            raise OutOfReachError
        survey = survey_site(find_site(_required(tree), conf, wiki, php, run_as))
        login = choose_login(login, api_url=address or survey.facts.api_url, secret=survey.secret)
        installation = Installation(survey, settings.home, login, mail or "")
        installation.check()
    except OutOfReachError as reason:
        typer.echo(f"{reason}\n{prepare_installation(settings.home, login, wiki, mail or '')}".lstrip())
        typer.echo(_how_to_start(write_unit(settings.home)))
        return
    agree(installation.describe(), yes)
    installation.carry_out(lambda step: typer.echo(step, err=True))
    typer.echo(f"Footpath is installed on {survey.facts.name}.")
    working = _report(installation.verify())
    typer.echo(_how_to_start(write_unit(settings.home)))
    if not working:
        raise FootpathError("The sidecar cannot work yet. Mend the broken link, then run `footpath doctor`.")


def uninstall(
    tree: Tree = None,
    yes: Yes = False,
    steps: Steps = False,
    drop_tables: Annotated[bool, typer.Option("--drop-tables", help="Also delete the extension's tables.")] = False,
    conf: Conf = None,
    wiki: WikiName = None,
    php: Php = "php",
    run_as: RunAs = None,
) -> None:
    """Take Footpath off a wiki. No page is edited, and its wikitext shows as nothing."""
    from footpath.bridge.install.removal import Removal
    from footpath.bridge.install.run_lock import sidecar_runs
    from footpath.bridge.install.site import OutOfReachError, find_site
    from footpath.bridge.install.steps import removal_steps
    from footpath.bridge.install.survey import survey_site
    from footpath.config.home import home_folder

    home = home_folder()
    try:
        if steps:
            raise OutOfReachError
        removal = Removal(survey_site(find_site(_required(tree), conf, wiki, php, run_as)), drop_tables)
        removal.check()
    except OutOfReachError as reason:
        typer.echo(f"{reason}\n{removal_steps()}".lstrip())
        return
    if sidecar_runs(home):
        raise FootpathError(f"A sidecar is running in {home}. Stop it, and disable its service or cron job, first.")
    agree(removal.describe(), yes)
    removal.carry_out()
    typer.echo(
        "Footpath is uninstalled. Two folders are left for you to delete:\n"
        f"  {removal.survey.facts.extensions / 'Footpath'}, once no other wiki loads it\n"
        f"  {home}, which holds the views and what was learned from them"
    )


def take_over(yes: Yes = False) -> None:
    """Have the wiki serve the sidecar of this home and machine, in place of the one that it serves now."""
    from footpath.bridge.wiki import recovery
    from footpath.bridge.wiki.client import Wiki
    from footpath.bridge.wiki.tenure import sidecar_name
    from footpath.config.settings import load_settings

    settings = load_settings()
    wiki, name = Wiki(settings.wiki), sidecar_name(settings.home)
    if (served := wiki.pull(0).sidecar) not in ("", name):
        agree(
            f"{settings.wiki.api_url} serves the sidecar in {served}, which will be refused from now on.\n"
            "The reading history is in that sidecar's store. `footpath backup` and `footpath restore` bring it here.",
            yes,
        )
    recovery.take_over(wiki, name)
    typer.echo(f"The wiki serves the sidecar in {name}.")


def doctor() -> None:
    """Check each link from the settings to the boxes, and name the fix for any that is broken."""
    from footpath.bridge.install.doctor import examine

    if not _report(examine()):
        raise typer.Exit(1)


def _required(tree: Path | None) -> Path:
    if tree is None:
        raise FootpathError("Name the wiki's folder. For a wiki in a container or on another host, use --steps.")
    return tree


def _report(findings: Iterable["Finding"]) -> bool:
    working = True
    for link, verdict, text in findings:
        typer.echo(f"{typer.style(f'{verdict.value:8}', fg=COLOURS[verdict.value])} {link:12} {text}")
        working &= verdict.value != "broken"
    return working


def _how_to_start(unit: Path) -> str:
    return (
        "\nStart the sidecar with `footpath run`, or restart it if it is running. To have systemd run it:\n"
        f"  sudo cp {shlex.quote(str(unit))} /etc/systemd/system/ && sudo systemctl enable --now {unit.name}"
    )
