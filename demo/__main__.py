"""`./run demo`: a real wiki with Footpath on loopback, which is gone when the command ends."""

import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import FrameType
from typing import Annotated

import rich.progress
import typer
from rich.console import Console

from demo import community, panels, readers
from demo.export import check_export, load_export
from demo.mail import MailSink, body
from demo.mediawiki import find_mediawiki
from demo.server import free_port
from demo.sidecar import Sidecar
from demo.wiki import ADMIN, PASSWORD, Wiki
from footpath.config.errors import FootpathError
from footpath.importer.files import Progress

SIMULATED = "The readers and members of this demo wiki are simulated. Your own reading counts too."
EVERYTHING_ON = """
wfLoadExtension( 'Echo' );
$wgAllowHTMLEmail = $wgFootpathContributors = true;
$wgFootpathFaq = $wgFootpathComments = $wgFootpathPseudonyms = true;
$wgFootpathTopics = $wgFootpathFiling = $wgFootpathExplore = $wgFootpathPanels = $wgFootpathTrials = true;
// Making the wiki links hundreds of pages, and being told of each would bury Footpath's notices.
$wgHooks['BeforeEchoEventInsert'][] = static fn ( $event ) => $event->getType() !== 'page-linked';
"""
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)
app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def demo(
    dump: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="A MediaWiki XML export to load.")
    ] = None,
    visits: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="A CSV of visit,time,page and maybe seconds.")
    ] = None,
    mediawiki: Annotated[Path | None, typer.Option(help="A folder with MediaWiki 1.43 or later.")] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, show_default="any free port")] = 0,
) -> None:
    """Start a throwaway wiki with Footpath. Ctrl-C stops it and deletes it."""
    for number in STOP_SIGNALS:
        signal.signal(number, _stop)
    try:
        with ExitStack() as running:
            port = free_port(port)
            folder = Path(running.enter_context(tempfile.TemporaryDirectory(prefix="footpath-demo-")))
            wiki, ids = _make_wiki(folder / "wiki", find_mediawiki(mediawiki), port, dump)
            sink = running.enter_context(MailSink())
            wiki.configure(sink.settings)
            simulated = not dump and not visits
            if simulated:
                console.print("Simulating readers")
                visits = folder / "simulated-visits.csv"
                readers.write_visits(visits)
                wiki.configure(f"$wgSiteNotice = '{SIMULATED}';")
            running.callback(wiki.stop)
            wiki.start()
            if simulated:
                community.take_part(wiki, ids)
                panels.hold(wiki)

            sidecar = Sidecar(wiki, folder / "sidecar")
            if visits:
                console.print("Importing visits")
                sidecar.run("import", "visits", str(visits.absolute()))
            console.print("Learning and publishing the first lists and scores")
            sidecar.run("run", "--once")
            process = running.enter_context(sidecar.running("run"))
            _welcome(wiki, simulated=simulated, imported=dump is not None)
            _show_mail(sink, folder / "mail", process)
            raise FootpathError("The sidecar stopped.")
    except KeyboardInterrupt:
        console.print("\nStopped. The wiki is deleted.")
    except FootpathError as error:
        console.print(str(error), style="red")
        raise typer.Exit(1) from None


def _make_wiki(folder: Path, mediawiki: Path, port: int, dump: Path | None) -> tuple[Wiki, dict[str, int]]:
    """Also returns the ids of the fruit-growers' pages."""
    ids = {}
    if dump:
        with _progress(f"Checking {dump}") as progress:
            site = check_export(dump, progress)
        wiki = Wiki.install(folder, mediawiki, name=site.name or "Wiki", language=site.language.lower(), port=port)
        with _progress("Loading its pages into a new wiki") as progress:
            load_export(wiki, site, dump, progress)
        wiki.configure(EVERYTHING_ON)
        wiki.load_footpath()
        wiki.add_accounts(community.MEMBERS)
    else:
        console.print("Making the fruit-growers' wiki")
        wiki = Wiki.install(folder, mediawiki, port=port)
        wiki.configure(EVERYTHING_ON)
        wiki.load_footpath()
        ids = community.found(wiki)
        wiki.run_jobs()
    wiki.configure("$wgJobRunRate = 1;")
    return wiki, ids


def _show_mail(sink: MailSink, folder: Path, sidecar: "subprocess.Popen[bytes]") -> None:
    """Until the sidecar stops."""
    folder.mkdir()
    shown = 0
    while sidecar.poll() is None:
        for mail in sink.taken[shown:]:
            shown, html = shown + 1, body(mail, "html")
            path = folder / f"{shown}.{'html' if html else 'txt'}"
            path.write_text(html or body(mail), "utf-8")
            print(f"Mail to {mail['To']}: {mail['Subject']}\n  {path.as_uri()}", flush=True)
        time.sleep(0.5)


def _welcome(wiki: Wiki, *, simulated: bool, imported: bool) -> None:
    notes = [SIMULATED] if simulated else []
    if imported:
        notes.append("Category listings and “What links here” are empty, which made the import quicker.")
    lines = [
        f"\nThe wiki is ready: {wiki.url}/",
        f"  A page with its box: {wiki.page_url('Special:Random')}",
        f"  How it is doing:     {wiki.page_url('Special:Footpath')}",
        f"  The FAQ:             {wiki.page_url('Special:FAQ')}",
        f"  Topics, and search:  {wiki.page_url('Special:Topics')}  {wiki.page_url('Special:Explore')}",
        f"  For a member:        {wiki.page_url('Special:MyInterests')}",
        f"  For an author:       {wiki.page_url('Special:MyImpact')}",
        f"  Logins: {ADMIN} and the members {', '.join(community.MEMBERS)}, all with the password {PASSWORD}",
        *notes,
        "Mail goes nowhere, and is listed below. Ctrl-C stops everything and deletes the wiki.",
    ]
    print("\n".join(lines), flush=True)


@contextmanager
def _progress(label: str) -> Iterator[Progress]:
    console.print(label)
    with rich.progress.Progress(console=console, transient=True) as bar:
        task = bar.add_task("", total=1)
        yield lambda share: bar.update(task, completed=share)


def _stop(_number: int, _frame: FrameType | None) -> None:
    # A second Ctrl-C must not cut the clearing up short.
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


app(prog_name="./run demo")
