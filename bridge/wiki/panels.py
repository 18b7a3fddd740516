"""The modules for panels, as `docs/protocol-panels.md` describes them."""

from collections.abc import Mapping

from pydantic_core import to_json

from footpath.bridge.wiki.client import Wiki
from footpath.bridge.wiki.messages import Message
from footpath.learner.consensus.panel import Item, Result


class Ballot(Message):
    member: int
    fresh: bool
    """Whether it has changed since the published result."""
    answers: list[tuple[str, str]]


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
    outcome = {"result": result, "competences": members, "ballots": len(panel.ballots), "awaited": awaited}
    body = to_json({"page": panel.page, "version": panel.version} | outcome).decode()
    wiki.session.call("footpathpanel", writes=True, outcome=body)
