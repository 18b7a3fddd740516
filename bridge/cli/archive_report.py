"""What the import of an archive tells its user."""

import json
import textwrap
from collections import Counter
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, Any

import typer

from footpath.bridge.cli.terminal import count

if TYPE_CHECKING:
    from footpath.bridge.jobs.archiving import Imported
    from footpath.bridge.jobs.archiving_selection import Selection
    from footpath.importer.archive.records import Thread

PAGES = {kind: kind for kind in ("question", "answer", "elaboration", "rebuttal")}
PAGES |= {"talk": "talk page", "category": "category page"}
LEFT_OUT = {
    "present": "already imported",
    "deleted": "deleted from the wiki",
    "forgotten": "by forgotten people",
    "unattached": "in reply to something that the wiki lacks",
}
SAMPLE_POSTS = 3
SAMPLE_LENGTH = 200


def report(
    source: str,
    found: Mapping[str, int],
    skipped: Counter[str],
    selection: "Selection",
    imported: "Imported | None",
    as_json: bool,
) -> None:
    """Without `imported`, it was a dry run."""
    made = imported.outcomes if imported else selection.kinds + Counter(unattached=selection.continuing)
    figures: dict[str, Any] = {
        "source": source,
        **found,
        "skipped": skipped.total(),
        "skipped_as": dict(skipped.most_common()),
        "filtered": dict(selection.filtered),
        "pages": sum(made[kind] for kind in PAGES),
        "kinds": {kind: made[kind] for kind in PAGES},
        "comments": made["comment"],
        "newly_solved": made["solved"],
        "left_out": {reason: made[reason] for reason in LEFT_OUT if made[reason]},
        "oversized": selection.oversized,
    }
    figures |= {"runs": imported.runs} if imported else {"samples": list(map(_sample, selection.samples))}
    if as_json:
        typer.echo(json.dumps(figures))
        return
    typer.echo(f"Found {', '.join(count(number, name[:-1]) for name, number in found.items())}.")
    typer.echo(f"Source: {source}")
    _tally("Skipped", figures["skipped_as"])
    _tally("Threads filtered out", figures["filtered"])
    kinds = ", ".join(count(made[kind], noun) for kind, noun in PAGES.items() if made[kind])
    comments = f", with {count(made['comment'], 'comment')}" if made["comment"] else ""
    typer.echo(
        f"{'Made' if imported else 'Would make'} {count(figures['pages'], 'page')}{kinds and ': '}{kinds}{comments}."
    )
    _tally("Posts left out", {LEFT_OUT[reason]: number for reason, number in figures["left_out"].items()})
    _tally("Also", {"marked as solved": made["solved"], "too long to import in full": selection.oversized})
    for run in figures.get("runs", ()):
        typer.echo(f"This was run {run}. `footpath import undo {run}` takes it out again.")
    for sample in figures.get("samples", ()):
        typer.echo(f"\n{sample['page']}")
        for post in sample["posts"]:
            typer.echo(f"  {post['kind'].capitalize()} by {post['author']}, {post['date']}")
            typer.echo(textwrap.fill(post["text"], 100, initial_indent="    ", subsequent_indent="    "))


def _tally(label: str, numbers: Mapping[str, int]) -> None:
    if parts := [f"{number:,} {words}" for words, number in numbers.items() if number]:
        typer.echo(f"{label}: {', '.join(parts)}.")


def _sample(thread: "Thread") -> dict[str, object]:
    from footpath.importer.archive.markup import with_titles

    posts = [
        {
            "kind": post.kind,
            "author": "".join(filter(str.isprintable, post.author.name)),
            "date": day_of(post.time),
            "text": textwrap.shorten(with_titles(post.text, {}), SAMPLE_LENGTH, placeholder=" …"),
        }
        for post in thread.posts[:SAMPLE_POSTS]
    ]
    return {"page": f"Question:{thread.title}", "source": thread.source, "posts": posts}


def day_of(time: int) -> str:
    return (datetime.fromtimestamp(0, UTC) + timedelta(seconds=time)).date().isoformat()
