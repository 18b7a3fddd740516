"""The modules for panels, as `docs/protocol-panels.md` describes them."""

from pydantic import TypeAdapter
from pydantic_core import to_json

from footpath.bridge.wiki.client import Wiki
from footpath.bridge.wiki.messages import Message
from footpath.learner.consensus.panel import Item
from footpath.learner.consensus.release import Choice, Ledger, Release

_LEDGER = TypeAdapter(Ledger)


class Ballot(Message):
    member: int
    items: str
    options: str
    versions: str

    def choices(self) -> dict[str, Choice]:
        rows = zip(self.items.split(), self.options.split(), self.versions.split(), strict=True)
        return {item: Choice(option, int(version)) for item, option, version in rows}


class Panel(Message):
    page: int
    version: int
    items: list[Item]
    ballots: list[Ballot]
    ledger: str

    def kept(self) -> Ledger:
        return _LEDGER.validate_json(self.ledger) if self.ledger else Ledger()


def next_changed(wiki: Wiki, after: int) -> Panel | None:
    sent = wiki.session.call("footpathpanelstate", after=after)["panel"]
    return Panel.model_validate(sent) if sent else None


def publish(wiki: Wiki, panel: Panel, found: Release) -> None:
    members = [{"member": member, "percent": percent} for member, percent in found.competences.items()]
    wiki.session.call(
        "footpathpanel",
        writes=True,
        page=panel.page,
        version=panel.version,
        awaited=found.awaited,
        recounted=int(found.recounted),
        result=to_json(found.result).decode(),
        ledger=to_json(found.ledger).decode(),
        competences=to_json(members).decode(),
    )
