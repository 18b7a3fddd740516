"""`footpath import runs`, `undo` and `forget`."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Annotated

import typer

from footpath.bridge.cli.archive_report import day_of
from footpath.bridge.cli.archives import open_archive
from footpath.bridge.cli.terminal import AsJson, agree, count, notes, progress, results
from footpath.config.errors import FootpathError

if TYPE_CHECKING:
    from footpath.bridge.wiki.archive import Removal

KEPT = {
    "edited": "Kept, as someone has edited it",
    "answered": "Kept, as it has a response that stays",
    "discussed": "Kept, as its talk page stays",
    "marked": "Kept, as an edited question names it as the solution",
    "refused": "Kept, as the wiki refused to delete it",
    "unclear": "Kept, as the comment is not as it was imported",
}
EMPTIED = {
    "emptied": "Emptied, to keep what hangs from it",
    "overwritten": "Emptied, with edits that people had made to it",
    "unclear": "Check by hand, as it was moved or reworked",
}

Yes = Annotated[bool, typer.Option("--yes", help="Go ahead without asking.")]


def runs(as_json: AsJson = False) -> None:
    """List the imports of archives, with what each still has in the wiki."""
    from rich.table import Column, Table

    found = open_archive().runs()
    if as_json:
        for run in found:
            typer.echo(run.model_dump_json())
        return
    if not found:
        notes.print("Nothing is imported. `footpath import mail` and `footpath import stackexchange` make runs.")
        return
    numbers = (Column(name, justify="right") for name in ("Pages", "Comments"))
    table = Table(Column("Run", justify="right"), "Source", "Started", *numbers, "", box=None, pad_edge=False)
    for run in found:
        state = "" if run.finished else "unfinished"
        table.add_row(str(run.run), run.source, day_of(run.started), f"{run.pages:,}", f"{run.comments:,}", state)
    results.print(table)


def undo(
    run: Annotated[int | None, typer.Argument(metavar="[RUN]", help="A number from `footpath import runs`.")] = None,
    source: Annotated[str, typer.Option(metavar="NAME", help="Undo every run of this archive.")] = "",
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Delete the pages that an import made, except those that people have edited or answered."""
    if (run is None) == (not source):
        raise FootpathError("Name either a run or --source NAME. `footpath import runs` lists both.")
    wiki = open_archive()
    chosen = [one for one in wiki.runs() if one.run == run or one.source.casefold() == source.casefold()]
    if not chosen:
        raise FootpathError(f"There is no run {f'of {source}' if source else run}. `footpath import runs` lists them.")
    if not yes:
        pages = count(sum(one.pages for one in chosen), "page")
        agree(f"This deletes up to {pages} from {chosen[0].source} for good, with their ratings.", yes)
    with progress("Undoing"):
        outcomes = _tell((removal for one in chosen for removal in wiki.undo(one.run)), KEPT, as_json)
    if not as_json:
        typer.echo(f"Removed {count(outcomes['removed'], 'post')} and kept {outcomes.total() - outcomes['removed']:,}.")


def forget(
    person: Annotated[
        str,
        typer.Argument(metavar="PERSON", help="A mail address, a profile's URL, or the title of a page they wrote."),
    ],
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Remove one person's imported posts and comments, and keep them out of later imports."""
    who, wiki = _identify(person.strip()), open_archive()
    if not yes:
        whose = f"the author of {person}" if "page" in who else person
        agree(f"This removes all imported posts of {whose} for good. No import can bring them back.", yes)
    known = wiki.forget(**who)
    with progress("Removing"):
        outcomes = _tell(wiki.withhold(), EMPTIED, as_json)
    if not known and not outcomes:
        raise FootpathError(f"{person} is no mail address, no profile's URL, and no imported question or answer.")
    if not as_json:
        typer.echo(
            f"Removed {count(outcomes.total() - outcomes['unclear'], 'post')}. Later imports leave this person out."
        )


def _identify(person: str) -> dict[str, str]:
    from footpath.importer import mail, stackexchange

    if re.match(r"https?://|[\w.-]+/u(sers)?/", person, re.IGNORECASE):
        return {"person": stackexchange.person_key(person)}
    if re.search(r"\S ?(@| at ) ?\S+\.\S", person) and not re.match("(question|answer):", person, re.IGNORECASE):
        return {"person": mail.person_key(person)}
    return {"page": person}


def _tell(removals: Iterable["Removal"], wording: Mapping[str, str], as_json: bool) -> Counter[str]:
    """Names the pages that stay."""
    outcomes: Counter[str] = Counter()
    last = None
    for removal in removals:
        outcomes[removal.outcome] += 1
        if as_json:
            typer.echo(json.dumps(removal.model_dump()))
        elif removal.outcome in wording and removal != last:
            typer.echo(f"{wording[removal.outcome]}: {removal.page}")
        last = removal
    return outcomes
