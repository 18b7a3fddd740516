"""When a panel's answers may reach its result.

The difference between two results shows what those who answered in between said. So the changes to an item are held
back until enough members have made one. What was last counted of an item is remembered while the item is off the page
or short of answers, or one editor could have it counted afresh.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from footpath.learner.consensus.panel import FEWEST_ANSWERS, FEWEST_ITEMS, Finding, Item, Result, conclude

MOST_SET_ASIDE = 300
"""Items that are remembered after they have left the page."""


class Choice(NamedTuple):
    option: str
    version: int
    """The panel's, when the member chose it."""


Ballots = Mapping[int, Mapping[str, Choice]]


@dataclass(frozen=True, slots=True)
class Tally:
    """An item as it was last counted."""

    version: int
    answers: int
    finding: Finding


@dataclass(frozen=True, slots=True)
class Ledger:
    version: int = 0
    """The latest that was seen."""
    tallies: dict[str, Tally] = field(default_factory=dict)
    overview: Result = field(default_factory=lambda: Result("few", 0, []))
    """The result without its findings."""
    viewed: list[str] = field(default_factory=list)
    """The items that the overview rests on."""


class Release(NamedTuple):
    result: Result
    ledger: Ledger
    competences: dict[int, int]
    recounted: bool
    """Whether the competences are those of all members."""
    awaited: int
    """The fewest members whose answers would let a held change through, or 0 if none is held."""


def release(items: Sequence[Item], ballots: Ballots, version: int, before: Ledger, fewest: int) -> Release:
    given = {item.key: [own[item.key] for own in ballots.values() if item.key in own] for item in items}
    ready = [item for item in items if len(given[item.key]) >= FEWEST_ANSWERS]
    known = {item.key: before.tallies[item.key] for item in ready if item.key in before.tallies}
    changes = {key: _changes(given[key], tally) for key, tally in known.items()}
    held = {key: tally for key, tally in known.items() if changes[key] < fewest}

    def is_held(key: str, choice: Choice) -> bool:
        return key in held and choice.version > held[key].version

    def answers(also: int | None = None) -> dict[int, dict[str, str]]:
        return {
            member: {key: one.option for key, one in own.items() if member == also or not is_held(key, one)}
            for member, own in ballots.items()
        }

    ledger, competences, recounted = before, dict[int, int](), False
    # The second case is a panel that was rewritten, counted, and then put back.
    if len(held) < len(ready) or (ready and held.keys().isdisjoint(before.viewed)):
        result, competences = conclude(ready, answers())
        if recounted := result.view != "few":
            ledger = _entered(before, result, given, held, version)
    for member, own in ballots.items():
        waiting = [one.version for key, one in own.items() if is_held(key, one)]
        if waiting and len(own) >= FEWEST_ITEMS and (recounted or max(waiting) > before.version):
            # Without the others' held answers, which a member could else read from their own competence.
            competences |= {who: one for who, one in conclude(ready, answers(member))[1].items() if who == member}
    aside = [key for key in ledger.tallies if key not in given][-MOST_SET_ASIDE:]
    tallies = {key: ledger.tallies[key] for key in (*aside, *given) if key in ledger.tallies}
    short = {key: Finding(key, lack) for key, own in given.items() if (lack := FEWEST_ANSWERS - len(own)) > 0}
    findings = {key: tally.finding for key, tally in tallies.items()} | short
    return Release(
        replace(ledger.overview, findings=list(findings.values())),
        replace(ledger, version=version, tallies=tallies),
        competences,
        recounted,
        min((fewest - changes[key] for key in held if changes[key]), default=0),
    )


def _changes(choices: Sequence[Choice], tally: Tally) -> int:
    """At least this many members have given, changed or lost an answer."""
    kept = _kept(choices, tally)
    return max(len(choices) - kept, abs(tally.answers - kept))


def _kept(choices: Sequence[Choice], tally: Tally) -> int:
    return sum(one.version <= tally.version for one in choices)


def _entered(
    before: Ledger, result: Result, given: Mapping[str, Sequence[Choice]], held: Mapping[str, Tally], version: int
) -> Ledger:
    """A held item that has lost an answer keeps its finding, since a new one would show that answer."""
    tallies = {key: replace(tally, finding=_without_camps(tally.finding)) for key, tally in before.tallies.items()}
    for finding in result.findings:
        if (key := finding.item) not in held:
            tallies[key] = Tally(version, len(given[key]), finding)
        elif _kept(given[key], held[key]) == held[key].answers:
            tallies[key] = replace(held[key], finding=finding)
    return Ledger(version, tallies, replace(result, findings=[]), [one.item for one in result.findings])


def _without_camps(finding: Finding) -> Finding:
    """Camps are numbered anew at each count."""
    return Finding(finding.item, 0, divided=True) if finding.camps else finding
