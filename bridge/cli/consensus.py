"""`footpath consensus`."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.cells import cell_len, set_cell_size

from footpath.bridge.cli.imports import SHOWN_SKIPS
from footpath.bridge.cli.terminal import AsJson, count, notes

if TYPE_CHECKING:
    from footpath.importer.answers import Sheet
    from footpath.learner.consensus.analysis import Consensus, Key

WIDEST_CELL = 50
VIEWS = {
    "shared": "They share one view.",
    "camps": "They fall into camps, so read each camp's answers before the overall ones.",
    "unclear": "They show neither one view nor clear camps, so treat the answers with care. More items would help.",
}


def consensus(
    file: Annotated[Path, typer.Argument(help="CSV: item,member,answer, or a row a member and a column an item.")],
    ordinal: Annotated[bool, typer.Option("--ordinal", help="Answers from 1 to 5 are points on a scale.")] = False,
    as_json: AsJson = False,
) -> None:
    """Infer the best answers, and who knows most, from how members agree."""
    from footpath.importer.answers import read_answers
    from footpath.learner.consensus.analysis import analyse

    skipped = 0

    def skip(line: int, cause: str) -> None:
        nonlocal skipped
        if (skipped := skipped + 1) <= SHOWN_SKIPS:
            notes.print(f"{file}, line {line} skipped: {cause}")

    sheet = read_answers(file, skip, ordinal=ordinal)
    if skipped > SHOWN_SKIPS:
        notes.print(f"{skipped:,} were skipped in all.")
    _note_doubts(sheet, ordinal)
    report = _report(sheet, analyse(sheet.answers))
    if as_json:
        print(json.dumps(report))
    else:
        _show(report)


def _note_doubts(sheet: "Sheet", ordinal: bool) -> None:
    from footpath.importer.answers import FIVE_POINTS, MOST_SHARED_OPTIONS, lookalikes

    for note in sheet.notes:
        notes.print(note)
    labels = dict.fromkeys(label for options in sheet.options for label in options)
    for kind, names in {"members": sheet.members, "items": sheet.items, "answers": list(labels)}.items():
        if pair := lookalikes(names):
            notes.print(f"{pair[0]!r} and {pair[1]!r} count as two {kind}. If they are one, spell them alike.")
    for item, options, answers in zip(sheet.items, sheet.options, sheet.answers.by_item(), strict=True):
        if len(options) == answers > MOST_SHARED_OPTIONS:
            notes.print(f"No two members answered {item!r} alike. If it is not a question, take it out.")
            break
    if not ordinal and FIVE_POINTS in sheet.options:
        notes.print("The answers 1 to 5 are taken as separate options. If they are points on a scale, add --ordinal.")


def _report(sheet: "Sheet", found: "Consensus") -> dict[str, Any]:
    def items(key: "Key") -> list[dict[str, Any]]:
        figures = key.probability.tolist(), key.answers.tolist(), key.divided.tolist()
        return [
            {"item": item, "answer": options[best], "probability": round(chance, 4), "answers": n, "divided": split}
            for item, options, best, chance, n, split in zip(
                sheet.items, sheet.options, key.option, *figures, strict=True
            )
            if n
        ]

    members = zip(sheet.members, found.factors.competence.tolist(), sheet.answers.by_member(), strict=True)
    return {
        "items": items(found.key),
        "members": [{"member": name, "competence": round(own, 4), "answers": int(n)} for name, own, n in members],
        "eigenvalue_ratio": round(found.factors.ratio, 3),
        "view": found.view,
        "camps": [
            {"members": [sheet.members[one] for one in camp.members], "items": items(camp.key)} for camp in found.camps
        ],
        "dividing": [item for item, divides in zip(sheet.items, found.dividing, strict=True) if divides],
    }


def _show(report: dict[str, Any]) -> None:
    items, members, camps = report["items"], report["members"], report["camps"]
    typer.echo(f"{count(len(members), 'member')} answered {count(len(items), 'item')}. {VIEWS[report['view']]}")
    typer.echo(f"Eigenvalue ratio: {report['eigenvalue_ratio']:.2f} (one view needs more than 3).")
    if camps:
        keys = [{one["item"]: one["answer"] for one in camp["items"]} for camp in camps]
        heads = [f"Camp {number} ({len(camp['members'])})" for number, camp in enumerate(camps, 1)]
        _table(["Dividing item", *heads], ([item, *(key.get(item, "") for key in keys)] for item in report["dividing"]))
    _table(
        ["Item", "Best answer", "Probability", "Answers"],
        ([one["item"], *_best(one), f"{one['answers']:7,}"] for one in items),
    )
    camp_of = {member: str(number) for number, camp in enumerate(camps, 1) for member in camp["members"]}
    _table(
        ["Member", "Competence", "Answers", "Camp" if camps else ""],
        (
            [one["member"], f"{one['competence']:10.2f}", f"{one['answers']:7,}", camp_of.get(one["member"], "")]
            for one in sorted(members, key=lambda one: -one["competence"])
        ),
    )


def _best(item: dict[str, Any]) -> tuple[str, str]:
    return ("Divided", "") if item["divided"] else (item["answer"], _percent(item["probability"]))


def _percent(probability: float) -> str:
    return (">99%" if probability > 0.99 else f"{probability:.0%}").rjust(len("Probability"))


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Rich's tables take seconds for thousands of rows."""
    lines = [[cell if cell.isprintable() else ascii(cell) for cell in row] for row in (heads, *rows)]
    widths = [min(max(map(cell_len, column)), WIDEST_CELL) for column in zip(*lines, strict=True)]

    def fitted(cell: str, width: int) -> str:
        return set_cell_size(cell, width) if cell_len(cell) <= width else set_cell_size(cell, width - 1) + "…"

    head, *body = ("  ".join(map(fitted, line, widths)).rstrip() for line in lines)
    typer.secho(f"\n{head}", bold=True)
    typer.echo("\n".join(body))
