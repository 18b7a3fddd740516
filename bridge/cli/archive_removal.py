"""`footpath import runs`, `undo` and `forget`."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from footpath.bridge.cli.archive_report import day_of
from footpath.bridge.cli.archives import Yes, hold_archive, open_archive
from footpath.bridge.cli.terminal import AsJson, agree, count, notes, progress, results
from footpath.config.errors import FootpathError

if TYPE_CHECKING:
    from footpath.bridge.wiki.archive import Removal, Trace

KEPT = {
    "edited": "Kept, as someone has edited it",
    "answered": "Kept, as it has a response that stays",
    "discussed": "Kept, as its talk page stays",
    "used": "Kept, as pages are still in it",
    "marked": "Kept, as an edited question names it as the solution",
    "refused": "Kept, as the wiki refused to delete it",
    "unclear": "Kept, as the comment is not as it was imported",
}
EMPTIED = {
    "emptied": "Emptied, to keep what hangs from it",
    "overwritten": "Emptied, with edits that people had made to it",
    "edited": "Yours to decide, as people have edited it and it may still hold the post",
    "history": "Yours to decide, as people's past revisions still hold the comment",
    "unclear": "Check by hand, as it was moved or reworked",
    "renamed": "Renamed, with its responses, to",
    "titled": "Still has or names the question's title, as renaming was not safe",
}

Overwrite = Annotated[
    bool, typer.Option("--overwrite", help="Also empty pages that people have edited, and suppress their revisions.")
]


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
    run: Annotated[
        int | None, typer.Argument(metavar="[RUN]", min=1, help="A number from `footpath import runs`.")
    ] = None,
    source: Annotated[str, typer.Option(metavar="NAME", help="Undo every run of this archive.")] = "",
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Delete the pages that an import made, except those that people have edited or answered."""
    if (run is None) == (not source):
        raise FootpathError("Name either a run or --source NAME. `footpath import runs` lists both.")
    with hold_archive() as wiki:
        chosen = wiki.runs(source=source) if run is None else wiki.runs(run=run)
        if not chosen:
            which = f"of {source}" if source else run
            raise FootpathError(f"There is no run {which}. `footpath import runs` lists them.")
        if not yes:
            pages = count(sum(one.pages for one in chosen), "page")
            agree(f"This deletes up to {pages} from {chosen[0].source} for good, with their ratings.", yes)
        with progress("Undoing"):
            outcomes = _tell((removal for one in chosen for removal in wiki.undo(one.run)), KEPT, as_json)
    if not as_json:
        categories = f" and {count(outcomes['unused'], 'category page')}," if outcomes["unused"] else ""
        kept = sum(outcomes[reason] for reason in KEPT)
        typer.echo(f"Removed {count(outcomes['removed'], 'post')}{categories} and kept {kept:,}.")


def forget(
    person: Annotated[
        str,
        typer.Argument(metavar="PERSON", help="A mail address, a profile's URL, or the title of a page they wrote."),
    ],
    overwrite: Overwrite = False,
    yes: Yes = False,
    as_json: AsJson = False,
) -> None:
    """Remove one person's imported posts and comments, and keep them out of later imports."""
    who = _identify(person.strip())
    with hold_archive() as wiki:
        if not (people := wiki.identify(**who)):
            raise FootpathError(f"{person} is no mail address, no profile's URL, and no imported question or answer.")
        traces = list(wiki.preview(people))
        plan = _plan(person, traces, overwrite)
        if not yes:
            agree(plan, yes)
        else:
            typer.echo(plan, err=as_json)
        with progress("Removing"):
            outcomes = _tell(wiki.forget(people, overwrite=overwrite), EMPTIED, as_json)
    if not as_json:
        removed = sum(outcomes[outcome] for outcome in ("removed", "history", "emptied", "overwritten"))
        done = f"Removed {count(removed, 'post')}." if traces or removed else "Nothing was removed."
        typer.echo(f"{done} Later imports leave this person out.")
        if outcomes["edited"] or outcomes["history"]:
            typer.echo("Edit those pages yourself, or run this again with --overwrite.")


def _plan(person: str, traces: Sequence["Trace"], overwrite: bool) -> str:
    if not traces:
        return f"No imported post in the wiki matches {person}. Check the spelling. This only bars later imports."
    names = ", ".join(sorted({trace.author for trace in traces} - {""})) or person
    lines = [f"This removes {count(len(traces), 'imported post')} by {names} for good. No import can bring them back."]
    if edited := sorted({trace.page for trace in traces if trace.edited}):
        fate = "will be overwritten or suppressed" if overwrite else "stay, and may still hold the person's words"
        lines += [f"People have edited these pages. Their edits {fate}:", *(f"  {page}" for page in edited)]
    return "\n".join(lines)


def _identify(person: str) -> dict[str, str | tuple[str, ...]]:
    from footpath.importer import mail, stackexchange

    if re.match(r"https?://|[\w.-]+/u(sers)?/", person, re.IGNORECASE):
        return {"keys": (stackexchange.person_key(person),)}
    if re.search(r"\S ?(@| at ) ?\S+\.\S", person) and not re.match("(question|answer):", person, re.IGNORECASE):
        return {"keys": mail.person_keys(person)}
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
