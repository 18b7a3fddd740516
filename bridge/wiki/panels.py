"""The modules for panels, as `docs/protocol-panels.md` describes them."""

from collections.abc import Mapping
from typing import Any

from pydantic_core import to_json

from footpath.bridge.wiki.client import Wiki
from footpath.bridge.wiki.messages import Message
from footpath.learner.consensus.panel import Item, Result


class Ballot(Message):
    member: int
    fresh: bool
    """Whether it has changed since the published result."""
    items: str
    options: str

    def answers(self) -> dict[str, str]:
        return dict(zip(self.items.split(), self.options.split(), strict=True))


class Panel(Message):
    page: int
    version: int
    items: list[Item]
    ballots: list[Ballot]
    counted: int
    """The ballots behind the published result, or 0 while that shows no answer."""


def next_changed(wiki: Wiki, after: int) -> Panel | None:
    sent = wiki.session.call("footpathpanelstate", after=after)["panel"]
    return Panel.model_validate(sent) if sent else None


def publish(wiki: Wiki, panel: Panel, competences: Mapping[int, int], result: Result | None, awaited: int) -> None:
    """Without a result the published one stays, until `awaited` more members have answered."""
    members = [{"member": member, "percent": percent} for member, percent in competences.items()]
    fields: dict[str, Any] = {
        "page": panel.page,
        "version": panel.version,
        "awaited": awaited,
        "competences": to_json(members).decode(),
    }
    if result:
        fields |= {"result": to_json(result).decode(), "counted": 0 if result.view == "few" else len(panel.ballots)}
    wiki.session.call("footpathpanel", writes=True, **fields)
